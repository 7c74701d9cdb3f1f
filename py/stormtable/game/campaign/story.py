"""Acts and adventures, the awards that end them, and the gamemaster's notes."""

from typing import NamedTuple

from stormtable.game.campaign import clock
from stormtable.game.cards import holdings
from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.limits import (
    HIGHEST_SCORE,
    MOST_POSSIBILITIES,
    check_optional_name,
)
from stormtable.game.core.state import Game, Story
from stormtable.game.core.supply import Supply
from stormtable.game.events.characters import Awarded
from stormtable.game.events.story import (
    ActBegan,
    ActEnded,
    AdventureBegan,
    AdventureEnded,
    AdventureNamed,
    NoteWritten,
)
from stormtable.rules import awards
from stormtable.rules.deck import name_of
from stormtable.rules.errors import Illegal, Malformed, check_range

LONGEST_NOTE = 2000


class Share(NamedTuple):
    """One hero's part of an award."""

    who: str
    award: int
    """The basic award, without what subplots, Drama cards and Glories add."""
    subplots: int = 0
    dramas: int = 0
    """Drama cards that are still held. They pay only as an adventure ends."""

    def total(self, glories: int = 0) -> int:
        cards = awards.SUBPLOT_AWARD * self.subplots + awards.DRAMA_AWARD * self.dramas
        return self.award + cards + awards.GLORY_AWARD * glories


def _proposed_share(game: Game, hero: Character, ends_adventure: bool) -> Share:
    """The award to suggest for a hero.

    Where hands are only counted, every special card is taken for a subplot, and every Hero or Drama
    card for a Drama.
    """
    award = awards.usual_award(ends_adventure, game.table.rulings)
    if game.table.deals_cards:
        holding = holdings.of(game, hero.id)
        dramas = sum(name_of(card) == "Drama" for card in holding.cards) if ends_adventure else 0
        return Share(hero.id, award, len(holding.accepted), dramas)
    if game.table.counts_hands:
        return Share(
            hero.id, award, hero.hand.special, hero.hand.possibility if ends_adventure else 0
        )
    return Share(hero.id, award, dict(game.table.story.subplots).get(hero.id, 0))


def proposed_shares(game: Game, ends_adventure: bool) -> tuple[Share, ...]:
    living = (hero for hero in game.party if not hero.health.dead)
    return tuple(_proposed_share(game, hero, ends_adventure) for hero in living)


def proposed_glories(game: Game) -> int:
    return awards.paying_glories(game.table.glories, game.table.rulings)


def _pay(game: Game, shares: tuple[Share, ...], award: Awarded) -> Game:
    if game.fight:
        raise Illegal(f"End {game.fight.name} first.")
    if len({share.who for share in shares}) < len(shares):
        raise Malformed("A hero has two shares of the award.")
    check_range(award.glories, 0, HIGHEST_SCORE, "glories")
    game = game.record(
        ActEnded(award.number) if award.occasion == "act" else AdventureEnded(award.number)
    )
    for share in shares:
        hero = game.character(share.who)
        if hero not in game.party:
            raise Illegal(f"{hero.name} is not in the party.")
        check_range(share.award, 0, MOST_POSSIBILITIES, "award")
        check_range(share.subplots, 0, HIGHEST_SCORE, "subplots")
        check_range(share.dramas, 0, HIGHEST_SCORE, "dramas")
        balance = hero.possibilities + share.total(award.glories)
        own = award._replace(subplots=share.subplots, dramas=share.dramas)
        game = ledger.set_balance(game, hero.id, balance, own)
    return game


def _with_story(game: Game, story: Story) -> Game:
    return game._replace(table=game.table._replace(story=story))


class EndAct(NamedTuple):
    """Gives the act's award, and begins the next act. Subplots stay in play."""

    shares: tuple[Share, ...]

    def apply(self, game: Game, _: Supply) -> Game:
        story = game.table.story
        if any(share.dramas for share in self.shares):
            raise Illegal("A held Drama card pays when the adventure ends.")
        game = _pay(game, self.shares, Awarded("act", story.act))
        subplots = dict(story.subplots) | {share.who: share.subplots for share in self.shares}
        held = tuple((who, n) for who, n in subplots.items() if n and who in game.characters)
        game = _with_story(game, story._replace(act=story.act + 1, subplots=held))
        return clock.begin_scene(game, 1, ActBegan(story.act + 1))


def _discard_paid_cards(game: Game, share: Share) -> Game:
    hero = game.characters[share.who]
    hand = hero.hand._replace(
        possibility=max(0, hero.hand.possibility - share.dramas),
        special=max(0, hero.hand.special - share.subplots),
    )
    return game.with_character(hero._replace(hand=hand))


class EndAdventure(NamedTuple):
    """Gives the adventure's award, and begins the next. The cards that paid leave the hands."""

    shares: tuple[Share, ...]
    glories: int = 0
    """The number of Glories, each of which pays every hero who has a share."""

    def apply(self, game: Game, _: Supply) -> Game:
        number = game.table.story.adventure
        game = _pay(game, self.shares, Awarded("adventure", number, self.glories))
        if game.table.counts_hands:
            for share in self.shares:
                game = _discard_paid_cards(game, share)
        game = game._replace(table=game.table._replace(story=Story(number + 1), glories=0))
        return clock.begin_scene(game, 1, AdventureBegan(number + 1))


class NameAdventure(NamedTuple):
    title: str

    def apply(self, game: Game, _: Supply) -> Game:
        title = " ".join(self.title.split())
        check_optional_name(title, "title")
        story = game.table.story._replace(title=title)
        if story == game.table.story:
            return game
        return _with_story(game, story).record(AdventureNamed(story.heading))


class AddNote(NamedTuple):
    """A line of the gamemaster's own in the log."""

    text: str

    def apply(self, game: Game, _: Supply) -> Game:
        text = self.text.strip()
        if not text:
            raise Malformed("write something first.", "note")
        if len(text) > LONGEST_NOTE:
            raise Malformed(f"it is longer than {LONGEST_NOTE:,} characters.", "note")
        return game.record(NoteWritten(text))
