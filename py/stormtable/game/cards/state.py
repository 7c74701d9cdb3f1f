"""The dealt deck as values. A card is known by its id, such as `Hero 3`.

The draw pile is not stored: it is every card that is nowhere else, and each draw picks one of those
at random. That deals just as a shuffled pile does, and leaves no order that anyone could learn.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

Spot = Literal["hand", "pool", "table"]
SPOTS: tuple[Spot, ...] = ("hand", "pool", "table")


class Holding(NamedTuple):
    """One hero's cards, and what the hero may do with them just now."""

    hand: tuple[str, ...] = ()
    pool: tuple[str, ...] = ()
    table: tuple[str, ...] = ()
    """Laid down: subplots, and cards that are kept for later."""
    accepted: tuple[str, ...] = ()
    """The subplots that the gamemaster has accepted."""
    permanent: tuple[str, ...] = ()
    """The accepted subplots that carry on into later adventures."""
    may_pool: bool = False
    swaps: int = 0
    swappable: tuple[str, ...] = ()
    """After a refill, `swaps` of these may each be discarded for a new card."""
    gifts: int = 0
    """How many cards Leadership still lets the hero give away."""
    critical_moment: Literal["unused", "now", "used"] = "unused"
    extra_dice: int = 0
    extra_width: int = 0
    """These two are what Torglike's cards add to the next pool, and to the next hit."""

    def at(self, spot: Spot) -> tuple[str, ...]:
        return {"hand": self.hand, "pool": self.pool, "table": self.table}[spot]

    @property
    def cards(self) -> tuple[str, ...]:
        return (*self.hand, *self.pool, *self.table)

    def with_ids(self, new_id: Callable[[str], str | None]) -> "Holding":
        """The holding with each card's id replaced. A card whose new id is None is removed."""

        def replaced(cards: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(filter(None, map(new_id, cards)))

        return self._replace(
            hand=replaced(self.hand),
            pool=replaced(self.pool),
            table=replaced(self.table),
            accepted=replaced(self.accepted),
            permanent=replaced(self.permanent),
            swappable=replaced(self.swappable),
        )

    def without(self, card: str) -> "Holding":
        return self.with_ids(lambda each: None if each == card else each)

    def with_card(self, card: str, spot: Spot) -> "Holding":
        if spot == "hand":
            return self._replace(hand=(*self.hand, card))
        if spot == "pool":
            return self._replace(pool=(*self.pool, card))
        return self._replace(table=(*self.table, card))


class Trade(NamedTuple):
    giver: str
    card: str
    partner: str
    answer: str = ""
    """The card that the partner offers for it."""


class CardCount(NamedTuple):
    name: str
    copies: int


class Layout(NamedTuple):
    """Where the cards were when a fight began, for a reset."""

    holdings: dict[str, Holding]
    discards: tuple[str, ...]


class Deck(NamedTuple):
    counts: tuple[CardCount, ...] = ()
    """The numbers of copies that the table has changed from the default."""
    holdings: dict[str, Holding] = {}
    discards: tuple[str, ...] = ()
    """The last one is on top."""
    trades: tuple[Trade, ...] = ()
    keeps_round_card: bool = False
    last_to_act: str = ""
    before_the_fight: Layout | None = None
    to_draw: tuple[str, ...] = ()
    """The heroes who are due a card from the move being made. `dealing` hands them out."""
