"""A gamemaster who plays the sample adventure's fights to their end, as a sensible table would."""

import random

from stormtable.game.fight import turns
from tests.storage.support import MemoryStore
from tests.support import MemoryHost, Player

_MOST_STEPS_IN_A_ROUND = 150
_ROUND_OF_THE_AMBUSH = 3
_TO_GO_ON = ("buy-off", "take-all", "deal", "resolve", "go-on", "stand", "end", "declare")


class Evening:
    always_rolls = ""
    """A set that is entered for every pool that can make it."""

    def __init__(self, system, seed, is_a_laptop):
        self.random, self.is_a_laptop, self.chosen = random.Random(seed), is_a_laptop, []
        host = MemoryHost(MemoryStore())
        host._random.seed(seed)
        self.gm = Player("#settings", host=host).type(system=system)
        self.gm.app.wide = is_a_laptop
        self.gm.open("#start").tap("Try the sample adventure").tap("Start: ")

    def _live(self, *prefixes):
        """The ids of the choices on show that start so, in the order in which they are drawn."""
        choices = self.gm.choices.items()
        return [id for id, each in choices if each.is_live and id.startswith(prefixes)]

    def _choose(self, id):
        self.chosen.append(id.partition(":")[0])
        self.gm.choose(id)

    def _use_a_card(self):
        gm = self.gm
        if gm.offers("Card pool: "):
            gm.tap("Card pool: ")
        cards = [each for each in gm.buttons if each.do == "card-choice" and each.is_live]
        if cards:
            self.chosen.append("pool")
            gm.push(self.random.choice(cards))
        if gm.offers("Close"):
            gm.tap("Close")
        return bool(cards)

    def _attack(self):
        game, actor = self.gm.game, self.gm.prompt.actor
        self.gm.press("row", self.random.choice(list(turns.opponents(game, actor))).id)

    def take_a_step(self):
        gm, prompt = self.gm, self.gm.prompt
        if self._use_a_card():
            return
        is_failing = prompt.tone == "bad" or prompt.stage == "dice"
        helps = self._live("card", "add-card", "spend") if is_failing else []
        steps = [] if "task" in self.chosen[-1:] else self._live("task:")
        if helps and self.random.random() < 0.3:
            self._choose(self.random.choice(helps))
        elif steps:
            self._choose(steps[-1])
        elif going_on := [id for id in self._live("") if id in _TO_GO_ON]:
            self._choose(going_on[0])
        elif prompt.stage in ("target", "declare") and turns.opponents(gm.game, prompt.actor):
            self._attack()
        elif self.always_rolls and gm.offers(self.always_rolls):
            gm.tap(self.always_rolls)
        elif prompt.stage == "dice" and "roll" in self._live("roll"):
            self._choose("roll")
        else:
            self._choose(self._live("pass", "give-up", "hold-back")[0])
        assert not gm.alert

    def change_my_mind(self):
        """Undo takes back the last tap and no more, and Redo makes it again."""
        before = self.gm.game
        self.take_a_step()
        after = self.gm.game
        if after != before:
            assert self.gm.tap("Undo").game == before
            assert self.gm.tap("Redo").game == after

    def reload(self):
        before = self.gm.game
        self.gm = self.gm.reloaded("#fight")
        self.gm.app.wide = self.is_a_laptop
        assert self.gm.settled().game == before

    def play_the_round(self):
        for _ in range(_MOST_STEPS_IN_A_ROUND):
            if self.gm.offers("Lives"):
                self.gm.tap("Lives")
            if not self.gm.prompt.actor or self.gm.offers("End fight"):
                return
            if self.random.random() < 0.1:
                self.change_my_mind()
            else:
                self.take_a_step()
        raise AssertionError(f"The round does not end: {self.gm.text}")

    def play_the_fight(self, most_rounds):
        """Until the page proposes to end it, or its task is over. Gives the rounds that it took."""
        while True:
            if self.gm.game.fight.round == _ROUND_OF_THE_AMBUSH and self.gm.offers("Reveal"):
                self.gm.tap("Reveal")
            self.play_the_round()
            fight = self.gm.game.fight
            if self.gm.offers("End fight") or not fight.has_open_task or fight.round == most_rounds:
                return fight.round
            self.gm.tap("Next round")
            if fight.round == 2:
                self.reload()

    def next_scene(self):
        if "next-scene" not in self.gm.choices:
            self.gm.tap("Menu")
        self.gm.choose("next-scene")
