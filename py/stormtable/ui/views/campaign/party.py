"""`#table`: the party, its foes and the benched; the clock; and awards."""

from typing import get_args

from stormtable.formats.fields import Draft, Number, OneOf, Text
from stormtable.game.campaign import clock, story
from stormtable.game.campaign.clock import SideEffect
from stormtable.game.cards import hands
from stormtable.game.characters import roster
from stormtable.game.core import ledger
from stormtable.game.core.commands import Move
from stormtable.game.core.limits import MOST_FOES_AT_ONCE, MOST_POSSIBILITIES
from stormtable.game.systems.d20.buyoff import PlanBuyOff
from stormtable.game.systems.d20.planning import ChooseActor
from stormtable.game.systems.pool.buyoff import PlanPoolBuyOff
from stormtable.game.systems.pool.planning import ChoosePoolActor
from stormtable.rules.words import counted
from stormtable.ui.components import award_form, cards, choosers, fate, quick_foe
from stormtable.ui.layout.notices import offer_backup
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

AMOUNT = Number("amount", 1, MOST_POSSIBILITIES, 1)
RECIPIENT, WHY, TITLE = Text("recipient"), Text("why"), Text("title")
HEROES, FOES = (OneOf[SideEffect](side, get_args(SideEffect)) for side in ("heroes", "foes"))
MINUTES = Number("minutes", 1, clock.MOST_MINUTES, 5)
HOW_MANY = Number("how-many", 1, MOST_FOES_AT_ONCE, 1)
_LEADS_TO: dict[type, str] = {
    ChooseActor: "#roll",
    ChoosePoolActor: "#pool",
    PlanBuyOff: "#buyoff",
    PlanPoolBuyOff: "#pool-buyoff",
}
_MOST_CARDS = 8
"""A longer list is folded away, with a line for each that leads to the sheet."""
_HEROES_BEFORE_A_CROWD = 5
"""So many keep their cards even then."""


class PartyView(View):
    name, title = "table", "Table"
    inputs = (AMOUNT, RECIPIENT, WHY, TITLE, HEROES, FOES, MINUTES, HOW_MANY, *quick_foe.FIELDS)
    parameters = ("end",)
    _shows_tools = False
    """Whether a player with one hero has asked for what a gamemaster uses."""

    def enter(self, carried: Draft) -> None:
        self._shows_tools = False
        if ending := dict(self.app.link.pairs).get("end"):
            self.do_end(ending)

    def _recipient(self) -> str:
        chosen = self.game.characters.get(self.draft.get("recipient", ""))
        return chosen.id if chosen and not chosen.is_benched else ""

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game, told = self.game, self.game.table.story
        screen.put("table-name", game.table.name)
        screen.put("table-story", told.heading)
        screen.put("table-clock", "Act {}, scene {}, round {}".format(told.act, *game.table.clock))
        screen.values[TITLE.name] = self.draft.get(TITLE.name, told.title)
        in_play = choosers.roster_of(game.in_play)
        screen.regions["table-recipient"] = choosers.stormer_options(in_play, "Every hero")
        screen.values["recipient"] = self._recipient()
        screen.flag("fallen", any(not (each.standing or each.is_hero) for each in in_play))
        is_ending = not game.fight and award_form.paint(screen, game, self.draft)
        screen.flag("ending", is_ending)
        screen.flag(
            "lone-hero", cards.has_a_lone_hero(game) and not (self._shows_tools or is_ending)
        )
        screen.put("table-bleeding", fate.of_the_bleeding(game.party))
        self._paint_lists(screen)

    def _paint_lists(self, screen: Screen) -> None:
        game = self.game
        foes = [each for each in game.in_play if not each.is_hero]
        benched = [each for each in game.characters.values() if each.is_benched]
        party, card = game.party, cards.cards_at(game)
        hero_cards = len(party) if len(party) <= _MOST_CARDS else _HEROES_BEFORE_A_CROWD
        foe_cards = len(foes) if len(foes) <= _MOST_CARDS else 0
        for name, sheets, count in (("heroes", party, hero_cards), ("foes", foes, foe_cards)):
            cards.paint_some(screen, f"table-{name}", sheets[:count], card)
            cards.paint_some(screen, f"table-{name}-lines", sheets[count:], cards.line)
            screen.flag(f"{name}-as-lines", sheets[count:])
        screen.flag("foes-as-cards", foe_cards)
        screen.put("table-hero-count", f"{len(party) - hero_cards} more heroes")
        screen.put("table-foe-count", f"{counted(len(foes), 'foe')} at the table")
        screen.put(
            "table-bench-count",
            f"Sitting out: {len(benched)}" if benched else "Let a character sit out",
        )
        cards.paint_some(screen, "table-benched", benched, cards.benched_line)
        free = (
            (each.id, each.name) for each in game.in_play if roster.can_be_benched(game, each.id)
        )
        screen.regions["table-to-bench"] = cards.bench_buttons(tuple(free))
        on_file = f" ({len(game.bestiary)})" if game.bestiary else ""
        screen.put("table-bestiary", f"Bestiary{on_file}")

    def answer(self, screen: Screen) -> None:
        """Only a refusal, of what "Next round" would be refused for."""
        for side in (HEROES, FOES):
            side(self.draft)

    def typed(self, name: str, text: str, finished: bool) -> None:
        self.fill({name: text})
        if name == TITLE.name and finished:
            self.finish_typing()

    def finish_typing(self) -> None:
        if TITLE.name in self.draft:
            title = self.draft[TITLE.name]
            self.forget([TITLE.name])
            self.app.send(story.NameAdventure(title), quiet=True)

    def make(self, move: Move) -> None:
        self.finish_typing_for(move)
        self.app.send(move, quiet=isinstance(move, hands.CountCard | roster.AddHero))
        if isinstance(move, roster.AddHero):
            self.app.go(f"#edit?who={next(reversed(self.game.characters))}")
        elif type(move) in _LEADS_TO:
            self.app.go(_LEADS_TO[type(move)])
        elif isinstance(move, story.EndAct | story.EndAdventure):
            self.do_end("")
            offer_backup(self.app)

    def do_end(self, ending: str) -> None:
        """Opens a fresh proposal for an `act` or an `adventure`. With neither, it closes it."""
        self.forget([name for name in self.draft if award_form.is_its_field(name)])
        if ending:
            self.fill({award_form.ENDING: ending})
        elif self.app.link.pairs:
            self.app.go("#table")

    def do_show_tools(self, _: str) -> None:
        self._shows_tools = True

    def do_award(self, _: str) -> None:
        self.app.send(ledger.Award(AMOUNT(self.draft), self._recipient(), WHY(self.draft)))

    def do_next_round(self, _: str) -> None:
        self.app.send(clock.NextRound(HEROES(self.draft), FOES(self.draft)))
        self.forget(["heroes", "foes"])

    def do_minutes(self, _: str) -> None:
        self.app.send(clock.PassMinutes(MINUTES(self.draft)))

    def do_add_foes(self, _: str) -> None:
        name, kind, numbers = quick_foe.read(self.draft, self.game.table.system)
        self.app.send(roster.AddFoes(name, kind, HOW_MANY(self.draft), numbers))
