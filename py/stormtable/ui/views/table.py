"""`#table`: the party and its foes, the clock, and awards."""

from functools import partialmethod
from typing import get_args

from stormtable.formats.fields import Choice, MaybeNumber, Number, Text
from stormtable.game import clock, hands, ledger, roster
from stormtable.game.character import Hand, Kind
from stormtable.game.clock import SideEffect
from stormtable.game.limits import HIGHEST_SCORE, MOST_POSSIBILITIES
from stormtable.rules.d20.damage import Health
from stormtable.rules.errors import Illegal
from stormtable.rules.pool.damage import Damage
from stormtable.ui import casting, party
from stormtable.ui.app import App
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.pool import PoolView
from stormtable.ui.views.roll import RollView

AMOUNT = Number("amount", 1, MOST_POSSIBILITIES, 1)
RECIPIENT, WHY = Text("recipient"), Text("why")
HEROES, FOES = (Choice[SideEffect](side, get_args(SideEffect)) for side in ("heroes", "foes"))
MINUTES = Number("minutes", 1, 999, 5)
NAME, HOW_MANY = Text("name"), Number("how-many", 1, roster.MOST_FOES_AT_ONCE, 1)
KIND = Choice[Kind]("kind", ("ord", "stormer", "high-lord"))
_FOE_NUMBERS = {
    "d20": [MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("skill", "toughness", "damage")],
    "pool": [MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("pool", "body", "armour")],
}


class TableView(View):
    name, title = "table", "Table"
    inputs = (
        *(AMOUNT, RECIPIENT, WHY, HEROES, FOES, MINUTES, NAME, HOW_MANY, KIND),
        *_FOE_NUMBERS["d20"],
        *_FOE_NUMBERS["pool"],
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cards = party.Roster()

    def _recipient(self) -> str:
        who = self.draft.get("recipient", "")
        return who if who in self.game.characters else ""

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game = self.game
        cast = casting.cast_of(game)
        screen.put("table-name", game.table.name)
        screen.put("table-clock", "Scene {}, round {}".format(*game.table.clock))
        screen.regions["table-recipient"] = casting.stormer_options(cast, "Every hero")
        screen.values["recipient"] = self._recipient()
        screen.flag("fallen", any(not (member.standing or member.is_hero) for member in cast))
        self._cards.paint(screen, game, "table-cards", party.card)

    def do_award(self, _: str) -> None:
        game, draft = self.game, self.draft
        heroes = [c.id for c in game.characters.values() if c.is_hero]
        recipients = [self._recipient()] if self._recipient() else heroes
        self.app.move(ledger.award(game, recipients, AMOUNT(draft), WHY(draft)))

    def do_plus_one(self, who: str) -> None:
        self.app.move(ledger.award(self.game, [who], 1, "award"))

    def do_minus_one(self, who: str) -> None:
        self.app.move(ledger.spend(self.game, who, 1, "spends a Possibility, by hand"))

    def do_counter_elsewhere(self, who: str) -> None:
        self.app.move(ledger.counter_elsewhere(self.game, who))

    def do_bubble(self, who: str) -> None:
        self.app.move(clock.raise_bubble(self.game, who))

    def do_heal(self, who: str) -> None:
        """Shock and knockouts first; wounds and killing damage a level at a time."""
        character = self.game.character(who)
        health, damage = Health(wounds=character.health.wounds), Damage(0, character.damage.killing)
        if (health, damage) == (character.health, character.damage):
            health, damage = (
                Health(wounds=max(0, health.wounds - 1)),
                Damage(0, max(0, damage.killing - 1)),
            )
        self.app.move(roster.edit(self.game, character._replace(health=health, damage=damage)))

    def _act(self, who: str, more: dict[str, str]) -> None:
        view = (RollView if self.game.table.system == "d20" else PoolView)(self.app)
        view.choose(who, more)
        self.app.go(f"#{view.name}")

    def do_act(self, who: str) -> None:
        self._act(who, {})

    def do_reconnect(self, who: str) -> None:
        self._act(who, {"skill": "reality", "tool": "", "target": "", "reconnect": "yes"})

    def do_take_a_blow(self, who: str) -> None:
        form = "buyoff" if self.game.table.system == "d20" else "pool-buyoff"
        if not self.game.play.blows:
            self._store(form, {"who": who})
        self.app.go(f"#{form}")

    def _change_hand(self, kind: str, by: int, who: str) -> None:
        character = self.game.character(who)
        cards = character.hand._asdict()
        if cards[kind] + by < 0:
            raise Illegal(f"{character.name} holds no {kind} card.")
        hand = Hand(**{**cards, kind: cards[kind] + by})
        self.app.move(roster.edit(self.game, character._replace(hand=hand)), quiet=True)

    do_draw_ordinary = partialmethod(_change_hand, "ordinary", 1)
    do_drop_ordinary = partialmethod(_change_hand, "ordinary", -1)
    do_draw_possibility = partialmethod(_change_hand, "possibility", 1)
    do_drop_possibility = partialmethod(_change_hand, "possibility", -1)
    do_draw_special = partialmethod(_change_hand, "special", 1)
    do_drop_special = partialmethod(_change_hand, "special", -1)

    def do_refill(self, who: str) -> None:
        self.app.move(hands.refill(self.game, who))

    def do_next_round(self, _: str) -> None:
        self.app.move(clock.next_round(self.game, HEROES(self.draft), FOES(self.draft)))
        self.fill({"heroes": "", "foes": ""})

    def do_minutes(self, _: str) -> None:
        self.app.move(clock.pass_minutes(self.game, MINUTES(self.draft)))

    def do_new_scene(self, _: str) -> None:
        self.app.move(clock.new_scene(self.game))

    def do_new_character(self, _: str) -> None:
        character = roster.blank(self.game, self.app.host.new_id())
        self.app.move(roster.add(self.game, character), quiet=True)
        self.app.go(party.sheet_address(character))

    def do_add_foes(self, _: str) -> None:
        draft = self.draft
        first, second, third = (f.needed(draft) for f in _FOE_NUMBERS[self.game.table.system])
        name, ids = NAME(draft) or "Foe", self.app.host.new_id
        numbers = (first, second, third)
        self.app.move(roster.add_foes(self.game, name, KIND(draft), HOW_MANY(draft), numbers, ids))

    def do_remove_fallen(self, _: str) -> None:
        fallen = [c.id for c in self.game.characters.values() if not (c.standing or c.is_hero)]
        self.app.move(roster.remove(self.game, *fallen))


VIEW = TableView
