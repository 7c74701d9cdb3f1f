"""Random legal and illegal moves, through the same forms and buttons as a user's."""

import json
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from stormtable.formats import backup
from stormtable.ui.screen import Screen
from tests.support import Player

someone = st.integers(0, 20)
amounts = st.sampled_from(["", "0", "1", "2", "4", "9", "13", "40", "-1", "x"])


class RandomPlay(RuleBasedStateMachine):
    kind_of_player = Player

    @initialize(system=st.sampled_from(["d20", "pool"]))
    def sit_down(self, system):
        self.player = self.kind_of_player("#settings")
        self.player.type(system=system, track_hands="yes").press("example-party")
        self.blow_form = "#buyoff" if system == "d20" else "#pool-buyoff"

    def who(self, number):
        ids = [*self.player.game.characters, ""]
        return ids[number % len(ids)]

    def attempt(self, act):
        """A refused move changes nothing, and one that is made is undone and redone exactly."""
        player = self.player
        journal = player.app.journal
        before, entries = player.game, len(journal.log)
        act()
        after = player.game
        if player.app.refusal or len(journal.log) == entries:
            assert (after, len(journal.log)) == (before, entries)
        else:
            assert list(player.press("undo").game.characters.items()) == list(
                before.characters.items()
            )
            assert player.game == before
            assert player.press("redo").game == after

    def tap(self, command, argument=""):
        self.attempt(lambda: self.player.press(command, argument))

    @rule(
        who=someone | st.none(),
        victims=st.lists(someone, max_size=2),
        skill=st.sampled_from(["", "taunt", "maneuver", "dodge"]),
        face=st.integers(1, 20),
    )
    def act(self, who, victims, skill, face):
        self.player.open("#").type(who="group:Thug" if who is None else self.who(who))
        self.player.type(
            target=",".join(map(self.who, victims)), **({"skill": skill} if skill else {})
        )
        self.tap("face", face)

    @rule(
        commands=st.lists(
            st.sampled_from(["roll", "spend", "card", "counter", "deal", "boost", "clear", "back"]),
            max_size=5,
        )
    )
    def go_on(self, commands):
        self.player.open("#")
        for command in commands:
            self.tap(command)

    @rule(who=someone | st.none(), shock=amounts, cards=amounts, pays=st.booleans())
    def take_a_blow(self, who, shock, cards, pays):
        self.player.open(self.blow_form)
        if who is not None:
            self.player.type(who=self.who(who), shock=shock, cards=cards)
        self.tap("take" if pays else "take-all", "1,0,0,0" if self.blow_form == "#buyoff" else 0)

    @rule(
        who=someone,
        command=st.sampled_from(
            [
                "plus-one",
                "minus-one",
                "bubble",
                "refill",
                "heal",
                "drop-special",
                "counter-elsewhere",
                "next-round",
                "new-scene",
                "new-character",
                "remove-fallen",
                "award",
                "reconnect",
            ]
        ),
        amount=amounts,
    )
    def at_the_table(self, who, command, amount):
        self.player.open("#table").type(amount=amount)
        self.tap(command, self.who(who))

    @rule(who=someone, field=st.sampled_from(["possibilities", "armour", "name"]), text=amounts)
    def overrule(self, who, field, text):
        self.player.open(f"#sheet?who={self.who(who)}")
        self.attempt(lambda: self.player.type(**{field: text}))

    @rule(
        who=someone,
        change=st.sampled_from(
            [{"kind": "ord"}, {"kind": "high-lord"}, {"disconnected": "yes"}, {"out": "yes"}]
        ),
    )
    def change(self, who, change):
        self.player.open(f"#sheet?who={self.who(who)}")
        self.attempt(lambda: self.player.type(**change))

    @rule(who=someone, command=st.sampled_from(["remove", "duplicate"]))
    def come_and_go(self, who, command):
        self.player.open(f"#sheet?who={self.who(who)}")
        self.tap(command)

    @rule(
        who=someone,
        what=st.sampled_from(["reality", "DEX", "Body", "dodge", "juggling"]),
        goal=amounts,
    )
    def improve(self, who, what, goal):
        self.player.open("#improve").type(who=self.who(who), what=what, to=goal)
        self.tap("buy")

    @rule(
        first=st.sampled_from(["Living Land", "Nile Empire", "1"]),
        second=st.sampled_from(["", "Nippon Tech"]),
        pure=st.sampled_from(["yes", "no"]),
    )
    def travel(self, first, second, pure):
        self.player.open("#zone").type(first=first, second=second, pure=pure)
        self.tap("go")

    @rule(commands=st.lists(st.sampled_from(["undo", "undo", "redo"]), max_size=3))
    def think_again(self, commands):
        for command in commands:
            self.player.press(command)

    @invariant()
    def balances_are_the_ledger(self):
        sums = Counter()
        for entry in self.player.app.journal.log:
            sums[entry.who] += 0 if entry.undone else entry.amount
            assert sums[entry.who] >= 0
        assert +sums == +Counter(
            {who: c.possibilities for who, c in self.player.game.characters.items()}
        )

    @invariant()
    def the_form_remembers_nothing_stale(self):
        shell = self.player.shell
        used = shell.view_named(shell.frame.dice_view)
        screens = [Screen("", ""), Screen("", "")]
        for view, screen in zip((used, type(used)(shell.app)), screens, strict=True):
            view.controls(screen)
        assert vars(screens[0]) == vars(screens[1])

    def teardown(self):
        if hasattr(self, "player"):
            journal = self.player.app.journal
            assert vars(self.player.reloaded().app.journal) == vars(journal)
            assert vars(backup.read(json.loads(backup.write(journal)))) == vars(journal)


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=60, stateful_step_count=40)
