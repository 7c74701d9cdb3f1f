"""Moves on the table itself: its place, cosms, rulings and settings."""

from collections.abc import Iterable
from typing import NamedTuple

from stormtable.game.campaign.adventure import Scene
from stormtable.game.cards import hands
from stormtable.game.cards.state import Deck
from stormtable.game.characters.character import Character
from stormtable.game.core.differences import changes, cosm_facts
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game, Place, Table, new_table
from stormtable.game.core.supply import Roller, Supply
from stormtable.game.core.validation import check_cosms
from stormtable.game.events import Event
from stormtable.game.events.cards import HandsTracked
from stormtable.game.events.parts import FactChange
from stormtable.game.events.table import (
    CantChanged,
    CosmAdded,
    CosmEdited,
    CosmRemoved,
    PlaceChanged,
    RulingChanged,
    SetupAdopted,
    StormHeld,
    StormShifted,
    SystemChosen,
    TableRenamed,
)
from stormtable.game.systems.system import system_of
from stormtable.rules.cant import hand_limit
from stormtable.rules.cosms import BARE_REALMS, COSMS, Cosm
from stormtable.rules.d20.options import OPTIONS, HouseOption, edge_of
from stormtable.rules.errors import Illegal
from stormtable.rules.rulings import RULINGS, Rulings
from stormtable.rules.skills import SYSTEM_NAMES, System
from stormtable.rules.words import listed
from stormtable.rules.zone import Zone


class TableSetup(NamedTuple):
    """What a gamemaster sends to the players."""

    id: str
    name: str
    system: System
    cosms: tuple[Cosm, ...]
    place: Place
    rulings: Rulings
    track_hands: bool | None = None
    played: int = 0
    """When the table had last been played; 0 if that is not known."""
    follows: str = ""
    options: tuple[HouseOption, ...] | None = None
    """None in a link from before set-ups had the combat options."""


def _cant_facts(game: Game) -> dict[str, object]:
    hand = hand_limit(game.cant, game.table.rulings)
    return {"Cant": game.cant, **system_of(game).cant_facts(game.cant), "hand": hand}


def _record_change(before: Game, after: Game, event: Event) -> Game:
    """Records what happened, what it does to the Cant, and who must discard."""
    if after == before:
        return before
    after.zone.checked()
    after = after.record(event)
    old, new = _cant_facts(before), _cant_facts(after)
    old, new = ({k: v for k, v in each.items() if k in old and k in new} for each in (old, new))
    if old != new:
        after = after.record(CantChanged(changes(old, new)))
    return hands.after_the_limit_changes(after, hand_limit(before.cant, before.table.rulings))


def _with_table(game: Game, table: Table, event: Event) -> Game:
    return _record_change(game, game._replace(table=table), event)


class MoveTo(NamedTuple):
    place: Place

    def apply(self, game: Game, _: Supply) -> Game:
        if self.place == game.table.place:
            raise Illegal("The table is here.")
        zone = game.zone_of(self.place)
        if zone.first == zone.second and zone.first not in BARE_REALMS:
            raise Illegal(f"{zone.first.name} cannot be mixed with itself.")
        event = PlaceChanged(zone.description)
        return _with_table(game, game.table._replace(place=self.place), event)


def _shift(game: Game, event: StormShifted) -> Game:
    place = game.table.place._replace(pick=event.cant)
    return _with_table(game, game.table._replace(place=place), event)


class ShiftStorm(NamedTuple):
    """The gamemaster picks a mixed zone's Cant."""

    cant: int

    def apply(self, game: Game, _: Supply) -> Game:
        return _shift(game, StormShifted(self.cant))


def random_cant(zone: Zone, roll: Roller) -> int:
    return zone.choices[roll(len(zone.choices)) - 1]


class ShiftAtRandom(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        cant = random_cant(game.zone, supply.roll)
        if cant == game.cant:
            return game.record(StormHeld(cant))
        return _shift(game, StormShifted(cant, is_random=True))


class SetRuling(NamedTuple):
    name: str
    choice: str

    def apply(self, game: Game, _: Supply) -> Game:
        rulings = game.table.rulings.having(self.name, self.choice)
        return _with_table(
            game, game.table._replace(rulings=rulings), RulingChanged(self.name, self.choice)
        )


class RenameTable(NamedTuple):
    name: str

    def apply(self, game: Game, _: Supply) -> Game:
        name = check_name(self.name)
        return _with_table(game, game.table._replace(name=name), TableRenamed(name))


class TrackHands(NamedTuple):
    on: bool

    def apply(self, game: Game, _: Supply) -> Game:
        return _with_table(game, game.table._replace(track_hands=self.on), HandsTracked(self.on))


class SetSystem(NamedTuple):
    system: System

    def apply(self, game: Game, _: Supply) -> Game:
        system = self.system
        if game.characters and system != game.table.system:
            raise Illegal(
                f"this table has characters made for {SYSTEM_NAMES[game.table.system]}. "
                "Start a new table under Tables to play the other system.",
                "system",
            )
        if system != game.table.system:  # The two systems' decks differ.
            game = game._replace(deck=Deck(game.deck.counts))
        return _with_table(game, game.table._replace(system=system), SystemChosen(system))


def _new_laws(old: Iterable[Cosm], new: Iterable[Cosm]) -> tuple[FactChange, ...]:
    laws = {cosm.name: cosm.laws for cosm in old}
    changed = (cosm for cosm in new if cosm.laws != laws.get(cosm.name, ""))
    return tuple(FactChange(f"{cosm.name}: World Laws", None, None) for cosm in changed)


def _with_cosm_renamed(game: Game, old: str, new: str) -> Game:
    """On every sheet, wherever it is kept, and in the scenes."""

    def renamed(sheet: Character) -> Character:
        return sheet._replace(cosm=new) if sheet.cosm == old else sheet

    def moved(scene: Scene) -> Scene:
        if scene.place is None or not scene.place.includes(old):
            return scene
        return scene._replace(place=scene.place.with_cosm_renamed(old, new))

    return game._replace(
        characters={who: renamed(sheet) for who, sheet in game.characters.items()},
        bestiary={key: renamed(block) for key, block in game.bestiary.items()},
        entrants={
            who: each._replace(sheet=renamed(each.sheet)) for who, each in game.entrants.items()
        },
        scenes={key: moved(scene) for key, scene in game.scenes.items()},
    )


class SaveCosm(NamedTuple):
    """Changes the cosm called `old_name`, or adds one. A new name is applied everywhere."""

    old_name: str
    cosm: Cosm

    def apply(self, game: Game, _: Supply) -> Game:
        cosm = self.cosm
        old = next((each for each in game.cosms if each.name == self.old_name), None)
        if old is None:
            after = game._replace(cosms=check_cosms((*game.cosms, cosm)))
            return _record_change(game, after, CosmAdded(cosm.name, cosm.cant))
        is_built_in = any(each.name == old.usual_name for each in COSMS)
        is_renamed = is_built_in and cosm.name != old.usual_name
        cosm = cosm._replace(renamed_from=old.usual_name if is_renamed else "")
        after = game._replace(cosms=check_cosms(tuple(cosm if c is old else c for c in game.cosms)))
        after = _with_cosm_renamed(after, old.name, cosm.name)
        place = game.table.place.with_cosm_renamed(old.name, cosm.name)
        if place.pick not in after.zone_of(place).choices:
            place = place._replace(pick=None)
        renamed = [old._replace(name=cosm.name)]
        edits = changes(cosm_facts(renamed), cosm_facts([cosm])) + _new_laws(renamed, [cosm])
        after = after._replace(table=game.table._replace(place=place))
        name = changes({"name": old.name}, {"name": cosm.name})
        return _record_change(game, after, CosmEdited(cosm.name, name + edits))


class RemoveCosm(NamedTuple):
    name: str

    def apply(self, game: Game, _: Supply) -> Game:
        name = self.name
        if game.table.place.includes(name):
            raise Illegal(f"The table is in {name}. Move it elsewhere first.")
        if natives := [each.name for each in game.characters.values() if each.cosm == name]:
            raise Illegal(f"{name} is the home of {listed(natives)}.")
        after = game._replace(cosms=tuple(cosm for cosm in game.cosms if cosm.name != name))
        return _record_change(game, after, CosmRemoved(name))


def setup_of(game: Game, played: int = 0) -> TableSetup:
    table = game.table
    settings = (table.place, table.rulings, table.track_hands)
    return TableSetup(
        table.id,
        table.name,
        table.system,
        game.cosms,
        *settings,
        played,
        table.follows,
        table.options,
    )


def game_from(setup: TableSetup) -> Game:
    table = new_table(setup.id, setup.name, setup.system)
    table = table._replace(place=setup.place, rulings=setup.rulings)
    return Game(table._replace(options=setup.options or ()), setup.cosms)


def option_facts(house: tuple[HouseOption, ...]) -> dict[str, object]:
    return {f"{option.title}:": edge_of((name,), house) for name, option in OPTIONS.items()}


def setup_differences(old: Game, new: Game) -> list[str]:
    return [str(each) for each in _setup_changes(old, new)]


def _setup_changes(old: Game, new: Game) -> tuple[FactChange, ...]:
    def facts(game: Game) -> dict[str, object]:
        rulings = game.table.rulings
        return {
            "Name": game.table.name,
            "System": SYSTEM_NAMES[game.table.system],
            "Place": game.zone.description,
            "Hands": "tracked" if game.table.track_hands else "not tracked",
            **{f"{r.title}:": r.choices[rulings.of(name)] for name, r in RULINGS.items()},
            **option_facts(game.table.options),
            **cosm_facts(game.cosms),
        }

    return changes(facts(old), facts(new)) + _new_laws(old.cosms, new.cosms)


def with_setup(game: Game, setup: TableSetup) -> Game:
    """The game with a shared set-up.

    The table keeps its id, its characters' home cosms and, once it is in use, its name.
    """
    table = game.table
    is_new = not game.characters and table.name == Table("").name
    table = table._replace(
        name=setup.name if is_new else table.name,
        system=setup.system,
        place=setup.place,
        rulings=setup.rulings,
        track_hands=table.track_hands if setup.track_hands is None else setup.track_hands,
        follows=table.follows if setup.id == table.id else setup.id,
        follows_as_of=setup.played,
        options=table.options if setup.options is None else setup.options,
    )
    if setup.id != table.id:
        table = table._replace(followed=table.settings)
    homes = {character.cosm.casefold() for character in game.characters.values()}
    homes -= {cosm.name.casefold() for cosm in setup.cosms}
    kept = (cosm for cosm in game.cosms if cosm.name.casefold() in homes)
    return game._replace(table=table, cosms=(*setup.cosms, *kept))


class AdoptSetup(NamedTuple):
    """Takes over a shared set-up, and keeps the characters, the clock and the log."""

    setup: TableSetup

    def apply(self, game: Game, supply: Supply) -> Game:
        SetSystem(self.setup.system).apply(game, supply)  # Refuses the other system.
        after = with_setup(game, self.setup)
        return _record_change(game, after, SetupAdopted(_setup_changes(game, after)))
