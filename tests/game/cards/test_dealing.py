"""Dealing, refilling, the round's card, and where every card is under random play."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from stormtable.formats.saves import records
from stormtable.game.campaign import story, world
from stormtable.game.campaign.examples import SetUpFightToTry
from stormtable.game.campaign.world import SetRuling
from stormtable.game.cards import hands, holdings
from stormtable.game.cards.management import SetCardCount, UseDealtCards
from stormtable.game.cards.play import Discard
from stormtable.game.cards.subplots import JudgeSubplot, LayDown
from stormtable.game.characters import roster
from stormtable.game.core.commands import Command, Redo, Undo
from stormtable.game.core.journal import Journal
from stormtable.game.core.moves import with_dice
from stormtable.game.core.place import Place
from stormtable.game.core.state import Game, Table
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import CardPlayed, PossibilityCardPlayed
from stormtable.game.fight.figures import figures_of
from stormtable.game.fight.lifecycle import EndFight, ResetFight, StartFight
from stormtable.game.fight.rounds import DrawCard
from stormtable.rules.deck import conflict_line, name_of
from stormtable.rules.errors import Refusal
from tests.game.cards.support import census, dealt, give, names
from tests.game.fight.support import Melee
from tests.game.random_card_moves import any_card_move
from tests.game.random_fight_moves import any_move_in_a_fight
from tests.game.support import IBIS, JUNO, SCARAB, Fight


def test_each_hero_is_dealt_the_cants_hand_and_nobody_else_any():
    table = Fight().play(UseDealtCards(True))
    assert [len(each.hand) for each in table.game.deck.holdings.values()] == [4] * 4
    assert len(holdings.draw_pile(table.game)) == 140
    table.play(world.MoveTo(Place("Nippon Tech")), roster.AddHero())
    assert len(names(table, next(reversed(table.game.characters)))) == 3


def test_redo_gives_the_same_cards_and_another_try_after_undo_gives_others():
    table = Fight().play(UseDealtCards(True))
    first = table.game.deck
    assert table.play(Undo(), Redo()).game.deck == first
    assert table.play(Undo(), UseDealtCards(True)).game.deck != first


def test_every_card_is_equally_likely_at_the_first_and_the_last_draw_of_a_hand():
    """Chi-squared with 155 degrees of freedom lies from 106 to 215 in 998 of 1,000 trials."""
    start = holdings.update(Game(Table("t", deals_cards=True)), "a")
    seen, deals = (Counter(), Counter()), 3120
    for seed in range(deals):
        game, supply = start, Supply("c", None, str(seed))
        for _ in range(2):
            game, card = holdings.pick(game, supply)
            game = holdings.give(game, card, "a")
        for counter, card in zip(seen, game.deck.holdings["a"].hand, strict=True):
            counter[card] += 1
    for counter in seen:
        assert len(counter) == 156
        assert 106 < sum((count - 20) ** 2 / 20 for count in counter.values()) < 215


def test_the_rounds_card_turns_by_itself_and_is_discarded():
    table = Fight().play(UseDealtCards(True), StartFight((JUNO, SCARAB)))
    for number in (1, 2):
        game = table.game
        assert (game.fight.round, len(game.deck.discards)) == (number, number)
        assert game.fight.line == conflict_line(game.deck.discards[-1], dramatic=False)
        table.play(DrawCard())


def test_an_empty_draw_pile_takes_the_discards_in():
    table = Fight().play(UseDealtCards(True), StartFight((JUNO, SCARAB)))
    while holdings.draw_pile(table.game):
        table.play(DrawCard())
    assert len(table.play(DrawCard()).game.deck.discards) == 1
    assert census(table.game).total() == 156


@pytest.mark.parametrize("seed", range(5))
def test_a_fight_to_try_opens_with_the_heroes_first_and_no_effect(seed):
    table = Fight()
    table.journal = Journal(Game(Table("t", deals_cards=True)))
    table.journal.apply(Command("c", "gamemaster", SetUpFightToTry(), seed=str(seed)), 0)
    assert table.game.fight.line[:3] == ("heroes", "none", "none")


def test_after_a_fight_pools_go_back_hands_refill_and_one_card_may_be_swapped():
    table = dealt(Melee().card())
    give(give(table, JUNO, "hand", "Idea"), JUNO, "pool", "Haste")
    give(give(table, IBIS, "hand", *["Presence"] * 4), IBIS, "pool", "Hero")
    table.play(EndFight())
    assert (names(table, JUNO)[:2], len(names(table, JUNO))) == (["Idea", "Haste"], 4)
    table.play(Discard(JUNO, "Idea")).refuses(Discard(JUNO, "Haste"), "only at a refill")
    assert len(names(table, JUNO)) == 4
    assert len(names(table.play(Discard(IBIS, "Presence")), IBIS)) == 4  # It was one too many.
    assert len(names(table.play(Discard(IBIS, "Presence")), IBIS)) == 4  # This is the swap.


def test_a_reset_puts_every_card_back_where_it_was():
    table = Fight().play(UseDealtCards(True))
    hands = [names(table, who) for who in (JUNO, IBIS)]
    give(table.play(StartFight((JUNO, IBIS, SCARAB)), DrawCard()), JUNO, "pool", "Hero")
    table.play(ResetFight())
    assert [names(table, who) for who in (JUNO, IBIS)] == hands
    assert (names(table, JUNO, "pool"), len(table.game.deck.discards)) == ([], 1)


def test_the_benched_keep_their_cards_and_those_of_the_departed_are_discarded():
    table = Fight().play(UseDealtCards(True))
    juno, ibis = (holdings.of(table.game, who).hand for who in (JUNO, IBIS))
    table.play(roster.Bench(JUNO), roster.RemoveCharacter(IBIS))
    assert (holdings.of(table.game, JUNO).hand, table.game.deck.discards) == (juno, ibis)


def test_counts_can_be_edited_but_no_hero_loses_a_card():
    table = give(dealt(Fight()), JUNO, "hand", "Hero", "Hero", "Hero")
    table.refuses(SetCardCount("Hero", 2), "hold 3").play(SetCardCount("Hero", 3))
    assert (names(table, JUNO), census(table.game)["Hero"]) == (["Hero"] * 3, 3)
    assert census(table.play(SetCardCount("Martyr", 5)).game).total() == 156 - 7 + 4


def test_subplots_and_a_held_drama_card_pay_and_an_adventure_ends_with_a_fresh_deal():
    table = give(dealt(Fight()), JUNO, "hand", "Nemesis", "Romance", "Martyr", "Drama")
    table.play(*(LayDown(JUNO, name) for name in ("Nemesis", "Romance", "Martyr")))
    assert len(names(table, JUNO)) == 4
    table.play(JudgeSubplot(JUNO, "Nemesis", "accepted"), JudgeSubplot(JUNO, "Martyr", "accepted"))
    assert table.play(JudgeSubplot(JUNO, "Romance", "refused")).points(JUNO) == [11]
    dramas = names(table, JUNO).count("Drama")
    assert story.proposed_shares(table.game, False)[0] == story.Share(JUNO, 2, 2, 0)
    assert story.proposed_shares(table.game, True)[0] == story.Share(JUNO, 9, 2, dramas)
    table.play(JudgeSubplot(JUNO, "Nemesis", "permanent"), story.EndAdventure(()))
    assert (names(table, JUNO, "table"), table.game.deck.discards) == (["Nemesis"], ())
    assert [len(each.hand) for each in table.game.deck.holdings.values()] == [4] * 4


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", ["d20", "pool"])
def test_every_card_is_in_one_place_and_none_is_played_unheld_in_random_play(system, seed):
    table, luck, plays = Fight(system).play(UseDealtCards(True)), random.Random(seed), 0
    for turn in range(350):
        before, lines = table.game, len(table.journal.log)
        move = luck.choice((any_move_in_a_fight, any_card_move))(before, luck)
        if move == UseDealtCards(False):
            continue
        with suppress(Refusal):
            command = with_dice(before, table.command(move), lambda sides: luck.randint(1, sides))
            table.journal.apply(command, 0)
        game = table.game
        if not game.table.deals_cards:
            table.play(UseDealtCards(True))
            continue
        assert census(game) == +Counter(holdings.counts(game))
        assert game.deck.to_draw == ()
        for entry in table.journal.log[lines:]:
            if isinstance(entry.event, CardPlayed | PossibilityCardPlayed) and entry.who:
                assert entry.event.card in map(name_of, holdings.playable(before, entry.who))
                plays += 1
        if turn % 100 == 99:
            table.journal = records.load(records.all_records(table.journal))
            assert table.game == game
    assert plays > 2


def test_cards_that_are_about_to_be_drawn_count_towards_the_limit():
    table = give(dealt(Fight()), JUNO, "hand", "Idea", "Haste", "Hero")
    game = table.play(SetRuling("hand-overflow", "no")).game
    twice = hands.draw(hands.draw(game, JUNO, "inspiration"), JUNO, "approved action")
    assert twice.deck.to_draw == (JUNO,)  # The limit is four at Cant 3.


def test_everyone_sees_how_many_cards_a_hero_holds():
    table = give(dealt(Fight()), JUNO, "hand", "Idea", "Haste")
    figures = {each.id: dict(each.numbers) for each in figures_of(table.game, for_players=True)}
    assert (figures[JUNO]["cards"], figures[IBIS]["cards"]) == ("2", "0")
