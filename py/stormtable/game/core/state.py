"""The game: everything at one table, but for its log."""

from typing import NamedTuple

from stormtable.game.campaign.adventure import Adventure, Person, Scene, SceneInPlay
from stormtable.game.campaign.call_state import Call, UnaskedRoll
from stormtable.game.cards.state import Deck
from stormtable.game.characters.character import Character
from stormtable.game.characters.links.lineage import Lineage
from stormtable.game.characters.links.sheet_history import SheetHistory
from stormtable.game.core.entry import Entry
from stormtable.game.core.place import Place as Place
from stormtable.game.events import Event
from stormtable.game.events.parts import Known, Mention
from stormtable.game.fight.state import Combatant, Entrant, Fight
from stormtable.game.systems.action import NOBODY
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.pool import action as pool
from stormtable.rules.cosms import BARE_REALMS, COSMS, Cosm
from stormtable.rules.d20.options import HouseOption
from stormtable.rules.errors import Illegal, quoted
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings
from stormtable.rules.skills import System
from stormtable.rules.zone import Zone


class Clock(NamedTuple):
    scene: int = 1
    round: int = 1


class Story(NamedTuple):
    """Where the campaign stands. The clock counts the scenes of the act."""

    adventure: int = 1
    act: int = 1
    title: str = ""
    subplots: tuple[tuple[str, int], ...] = ()
    """For each hero, the number of subplots that were paid for when the last act ended."""

    @property
    def heading(self) -> str:
        return f"Adventure {self.adventure}" + (f": {self.title}" if self.title else "")


class Settings(NamedTuple):
    """The parts of a set-up that change in play."""

    place: Place
    rulings: Rulings
    options: tuple[HouseOption, ...]


class Table(NamedTuple):
    id: str
    name: str = "My table"
    system: System = "d20"
    place: Place = Place()
    rulings: Rulings = DEFAULT_RULINGS
    clock: Clock = Clock()
    track_hands: bool = False
    follows: str = ""
    """The id of the table whose set-up this one took from a link."""
    follows_as_of: int = 0
    """When that table had last been played."""
    options: tuple[HouseOption, ...] = ()
    """The combat options whose numbers this table has changed."""
    glories: int = 0
    """The Glory cards that were played in this adventure, and are not yet awarded."""
    story: Story = Story()
    followed: Settings | None = None
    """The settings as they were when they were taken from the table that this one follows."""
    deals_cards: bool = False
    """The page deals the Drama Deck. Otherwise the players have a real one."""

    @property
    def counts_hands(self) -> bool:
        """Whether the page keeps count of a real deck's hands."""
        return self.track_hands and not self.deals_cards

    @property
    def settings(self) -> Settings:
        return Settings(self.place, self.rulings, self.options)


_NEW_TABLE = Table("", deals_cards=True)


def new_table(id: str, name: str = _NEW_TABLE.name, system: System = "d20") -> Table:
    """A new table, which deals its own cards.

    The default in `Table` is real cards, because that is what a table saved before there was a deck
    used.
    """
    return _NEW_TABLE._replace(id=id, name=name, system=system)


class Acting(NamedTuple):
    """The actor who is selected on each system's roll form. Either form works at any table."""

    d20: str = NOBODY
    pool: str = NOBODY


class Game(NamedTuple):
    table: Table
    cosms: tuple[Cosm, ...] = COSMS
    characters: dict[str, Character] = {}
    acting: Acting = Acting()
    actions: dict[str, d20.Action] = {}
    """By actor: a character's id, a mob, or nobody."""
    blows: tuple[d20.WaitingBlow, ...] = ()
    pools: dict[str, pool.Action] = {}
    pool_blows: tuple[pool.WaitingBlow, ...] = ()
    lineages: dict[str, Lineage] = {}
    """By character, for those who have come in a link."""
    sheet_histories: dict[str, SheetHistory] = {}
    """By character."""
    fight: Fight | None = None
    combatants: dict[str, Combatant] = {}
    entrants: dict[str, Entrant] = {}
    """The combatants as they entered the fight, for a reset. Latecomers are marked as fled."""
    aftermath: tuple[Entry, ...] = ()
    """What the end of the last fight did, apart from healing."""
    former_heroes: tuple[str, ...] = ()
    """Foes who were entered as heroes first. What they did as heroes is kept from the players."""
    bestiary: dict[str, Character] = {}
    adventures: dict[str, Adventure] = {}
    scenes: dict[str, Scene] = {}
    """Those of every adventure, and those that stand alone."""
    playing: SceneInPlay | None = None
    people: dict[str, Person] = {}
    """By `name_key`."""
    shown_text: str = ""
    """What the gamemaster has put on the players' screens."""
    call: Call | None = None
    unasked: dict[str, UnaskedRoll] = {}
    """By hero."""
    deck: Deck = Deck()
    news: tuple[Entry, ...] = ()
    """What the move being made has recorded so far. The journal moves it to the log."""

    def cosm(self, name: str) -> Cosm | None:
        return next((cosm for cosm in self.cosms + BARE_REALMS if cosm.name == name), None)

    def zone_of(self, place: Place) -> Zone:
        first, second = self.cosm(place.first), self.cosm(place.second) if place.second else None
        if first is None or (place.second and second is None):
            missing = place.second if first else place.first
            raise Illegal(f"This table has no cosm called {quoted(missing)}.")
        return Zone(first, second, place.pick, place.pure)

    @property
    def zone(self) -> Zone:
        return self.zone_of(self.table.place)

    @property
    def cant(self) -> int:
        return self.zone.cant(self.table.rulings)

    @property
    def current_scene(self) -> Scene | None:
        return self.scenes[self.playing.key] if self.playing and not self.playing.is_over else None

    @property
    def in_play(self) -> list[Character]:
        """All but the benched."""
        return [each for each in self.characters.values() if not each.is_benched]

    @property
    def party(self) -> list[Character]:
        return [each for each in self.in_play if each.is_hero]

    @property
    def owed_blows(self) -> list[d20.WaitingBlow | pool.WaitingBlow]:
        """The blows of either system that wait to be taken."""
        waiting: list[d20.WaitingBlow | pool.WaitingBlow] = [*self.blows, *self.pool_blows]
        return [each for each in waiting if each.is_owed]

    def character(self, who: str) -> Character:
        if who not in self.characters:
            raise Illegal("That character is not at the table." if who else "Choose a character.")
        return self.characters[who]

    def name_of(self, who: str) -> str:
        return self.characters[who].name if who else ""

    def with_character(self, character: Character) -> "Game":
        return self._replace(characters={**self.characters, character.id: character})

    def known_of(self, who: str) -> Known:
        """How much the players know of a character.

        A foe is seen only in a fight, because one who is just at the table may be meant for a later
        scene.
        """
        sheet, combatant = self.characters.get(who), self.combatants.get(who)
        if sheet and sheet.is_hero:
            return "hero"
        if combatant and combatant.presence == "present":
            return "shown" if combatant.is_shown else "seen"
        return "hidden"

    def mention(self, who: str) -> Mention:
        if sheet := self.characters.get(who):
            return Mention(who, sheet.name, sheet.alias, self.known_of(who))
        return Mention(who)

    def record(self, event: Event, who: str = "", amount: int = 0, about: str = "") -> "Game":
        entry = Entry(event, self.mention(who), amount, about=about)
        return self._replace(news=(*self.news, entry))
