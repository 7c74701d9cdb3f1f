"""Acts, adventures and their awards; the bench; and cosms that a table makes its own."""

import pytest

from stormtable.formats import links, sharing
from stormtable.formats.saves import backup
from stormtable.game.campaign import clock, story, world
from stormtable.game.campaign.story import EndAct, EndAdventure, Share
from stormtable.game.cards import hands
from stormtable.game.cards.named_cards import AwardGlory
from stormtable.game.characters import roster, sheet
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.state import Place
from stormtable.game.events.characters import Awarded
from stormtable.game.events.parts import FactChange
from stormtable.game.events.story import NoteWritten
from stormtable.game.events.table import CosmEdited, SetupAdopted
from stormtable.game.fight.lifecycle import Join, StartFight
from stormtable.game.systems import spending
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20.action import BuyOffPlan
from stormtable.game.systems.d20.buyoff import PlanBuyOff
from stormtable.rules.d20.damage import Blow
from tests.game.support import IBIS, JUNO, RAIN, SCARAB, WRENNA, Fight

HEROES = (JUNO, IBIS, WRENNA, RAIN)


@pytest.fixture
def table():
    return Fight()


def with_glories(table, glories):
    table.journal.game = spending.count_glory(table.game, glories)
    return table


def gains(table, move):
    before = table.points(*HEROES)
    return [now - was for was, now in zip(before, table.play(move).points(*HEROES), strict=True)]


def as_proposed(table):
    return EndAdventure(story.proposed_shares(table.game, True), story.proposed_glories(table.game))


def test_an_act_pays_two_and_one_for_each_subplot_and_one_undo_takes_all_back(table):
    before = with_glories(table.play(clock.NewScene(), clock.NextRound()), 1).game
    juno, *others = story.proposed_shares(before, False)
    assert gains(table, EndAct((juno._replace(subplots=2), *others))) == [4, 2, 2, 2]
    assert table.events(Awarded, JUNO) == [Awarded("act", 1, subplots=2)]
    now = table.game.table
    assert (now.story.act, now.clock, now.glories) == (2, (1, 1), 1)
    assert story.proposed_shares(table.game, False)[0] == Share(JUNO, 2, 2)
    assert table.play(Undo()).game == before


def test_an_adventure_pays_for_glory_and_the_cards_in_hand(table):
    table.play(world.TrackHands(True), story.NameAdventure("The Sun Ring"))
    table.play(hands.CountCard(JUNO, "possibility", True), hands.CountCard(IBIS, "special", True))
    assert gains(table, EndAct(story.proposed_shares(table.game, False))) == [2, 3, 2, 2]
    assert gains(table, as_proposed(with_glories(table, 2))) == [9 + 6 + 3, 9 + 6 + 1, 15, 15]
    assert table.events(Awarded, JUNO)[-1] == Awarded("adventure", 1, glories=2, dramas=1)
    assert (table[JUNO].hand.possibility, table[IBIS].hand.special) == (0, 0)
    assert (table.game.table.story, table.game.table.glories) == ((2, 1, "", ()), 0)


@pytest.mark.parametrize(
    ("ruling", "choice", "award"),
    [("adventure-award", "6", 6 + 6), ("last-act", "both", 9 + 2 + 6), ("glory-award", "once", 12)],
)
def test_rulings_decide_the_proposal(table, ruling, choice, award):
    with_glories(table.play(world.SetRuling(ruling, choice)), 2)
    assert gains(table, as_proposed(table)) == [award] * 4


def test_a_glory_that_was_awarded_early_is_not_paid_again(table):
    assert gains(with_glories(table, 1), AwardGlory()) == [3] * 4
    assert gains(table, as_proposed(table)) == [9] * 4


def test_an_award_that_cannot_be_given_whole_is_refused(table):
    table.refuses(EndAct((Share(JUNO, 1), Share(IBIS, 999))), "more than 999")
    table.refuses(EndAct((Share(JUNO, 1), Share(JUNO, 1))), "two shares")
    table.refuses(EndAct((Share(JUNO, -1),)), "out of range")
    table.refuses(EndAct((Share(JUNO, 1, dramas=1),)), "when the adventure ends")
    table.refuses(EndAct((Share(SCARAB, 1),)), "not in the party")
    table.play(StartFight((JUNO, SCARAB))).refuses(EndAct(()), "End The fight first")


def test_the_benched_are_left_out_of_awards_rounds_and_fights(table):
    table.play(roster.Bench(RAIN), clock.NextRound("up"), sheet.SetText(RAIN, "notes", "Away"))
    assert (table[RAIN].conditions, table[JUNO].conditions) == ((), ("up",))
    assert gains(table, ledger.Award(1)) == [1, 1, 1, 0]
    assert gains(table, as_proposed(table)) == [9, 9, 9, 0]
    assert list(table.play(StartFight((JUNO, RAIN, SCARAB))).game.combatants) == [JUNO, SCARAB]
    table.refuses(Join(RAIN, "heroes"), "sitting out").refuses(roster.Bench(JUNO), "in the fight")
    assert RAIN in table.play(roster.Bench(RAIN, False), Join(RAIN, "heroes")).game.combatants


def test_the_bench_is_no_way_out_of_a_blow(table):
    table.play(PlanBuyOff(NEW, JUNO, BuyOffPlan(Blow(4, 1))))
    table.refuses(roster.Bench(JUNO), "a blow to take")


def test_a_note_is_an_entry_of_its_own_kind(table):
    note = table.play(story.AddNote(" The butler lies. ")).journal.log[-1]
    assert (note.event, note.is_public) == (NoteWritten("The butler lies."), False)
    table.refuses(story.AddNote(" "), "write something").refuses(story.AddNote("x" * 2001), "2,000")


def test_a_cosm_is_not_mixed_with_itself_but_a_table_that_has_that_plays_on(table):
    twice = Place("Aysle", "Aysle")
    table.refuses(world.MoveTo(twice), "Aysle cannot be mixed with itself")
    table.play(world.MoveTo(Place("2", "2")))
    table.play(world.AdoptSetup(world.setup_of(table.game)._replace(place=twice)))
    assert table.play(clock.NextRound(), world.ShiftAtRandom(), dice=(1,)).game.cant == 3


def test_world_laws_travel_with_a_set_up_and_a_backup(table):
    aysle = table.game.cosm("Aysle")._replace(laws="Honour shows.\nSo does its lack.")
    table.play(world.SaveCosm("Aysle", aysle))
    assert [each.label for each in table.events(CosmEdited)[0].changes] == ["Aysle: World Laws"]
    link = sharing.write(sharing.Shared(setup=world.setup_of(table.game)))
    other = Fight().play(world.AdoptSetup(sharing.read(links.parse(link)).setup))
    assert other.game.cosm("Aysle") == aysle
    assert other.events()[-1] == SetupAdopted((FactChange("Aysle: World Laws", None, None),))
    assert "Honour shows." in backup.write(table.journal)
    table.refuses(world.SaveCosm("Aysle", aysle._replace(laws="x" * 2001)), "2,000")
