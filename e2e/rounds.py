"""Plays rounds as a sensible table would, whatever cards and dice the page comes up with."""

from collections import Counter
from itertools import cycle

from playwright.sync_api import Error, expect

_IN_ORDER_OF_PREFERENCE = ("deal", "resolve", "end", "declare")
_MOST_STEPS_IN_A_ROUND = 80


class Table:
    def __init__(self, gm, phones=None, has_real_dice=False):
        """A hero with no phone is played on the gamemaster's screen."""
        self.gm, self.phones = gm, phones or {}
        self.has_real_dice, self.bought_off = has_real_dice, Counter()
        self._faces, self._sets = cycle((14, 6, 17, 12)), cycle(("2x9", "No set", "2x8"))
        self._turn = gm.page.locator(".gm .turn")
        self._state = self._turn.locator("#fight-answer, #fight-latest")

    @property
    def heroes(self):
        rows = self.gm.page.locator('.gm [data-side="heroes"]')
        return rows.evaluate_all("(rows) => rows.map((row) => row.dataset.combatant)")

    def _has(self, selector):
        return self._turn.locator(f"{selector}:visible").count() > 0

    def _choose(self, user, id):
        user.tap_on(user.page.locator(f'[data-choice="{id}"]:visible').first)

    def _take_a_step(self, actor):
        user, is_hero = self.phones.get(actor, self.gm), actor in self.heroes
        blow = self._turn.locator(':is([data-choice="buy-off"], [data-choice="take-all"]):visible')
        if blow.count():
            advised = blow.first.get_attribute("data-choice")
            self.bought_off[actor] += advised == "buy-off"
            return self._choose(user, advised)
        for id in _IN_ORDER_OF_PREFERENCE:
            if self._has(f'[data-choice="{id}"]:not([aria-disabled])'):
                return self._choose(user, id)
        if self._has(":is(.at-target, .at-declare)"):
            side = "foes" if is_hero else "heroes"
            standing = f'[data-side="{side}"]:not(.fallen):visible'
            if not self.gm.page.locator(standing).count():
                return self._choose(user, "pass")
            return user.tap_on(user.page.locator(standing).first)
        if not self._has(".dice-pad button"):
            return self.gm.tap_on(self._turn.locator("button.primary:visible").first)
        if not (is_hero or self.has_real_dice):
            return self.gm.tap_on(self._turn.get_by_role("button", name="Roll").last)
        if self._has('.dice-pad button:text-is("No set")'):
            return user.tap(next(self._sets), exact=True)
        return user.throw(next(self._faces))

    def enter_the_card(self, who_is_first):
        self.gm.tap("Turn a card").tap(who_is_first)
        return self

    def play_the_round(self):
        """Up to the point where nobody is left to act."""
        for _ in range(_MOST_STEPS_IN_A_ROUND):
            names = self._turn.locator(".turn-head b").all_inner_texts()
            if not any(names):
                return self
            before = self._state.all_text_contents()
            try:
                self._take_a_step(names[0])
            except Error as error:
                screens = (
                    user.page.inner_text("main") for user in (self.gm, *self.phones.values())
                )
                error.add_note("\n\n".join(screen.replace("\n", " ") for screen in screens))
                raise
            expect(self._state).not_to_have_text(before, timeout=15_000)
        raise AssertionError(f"The round does not end: {self._turn.inner_text()}")
