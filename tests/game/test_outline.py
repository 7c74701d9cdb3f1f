"""The log's parts."""

from stormtable.formats.saves.format_2 import log_lines
from stormtable.game.campaign import clock, story
from stormtable.game.campaign.outline import Moment, Outline, evenings
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.entry import Entry
from stormtable.game.events.characters import JoinedTable
from stormtable.game.fight.lifecycle import EndFight, StartFight
from stormtable.game.fight.rounds import TurnCard
from tests.game.support import JUNO, SCARAB, Fight

SPEND = ledger.SpendByHand(JUNO)


def moments_of_spends(table):
    log = table.journal.log
    return [Outline(log).moment_of(at) for at, entry in enumerate(log) if entry.amount == -1]


def test_each_line_has_its_adventure_act_scene_fight_and_round():
    table = Fight().play(SPEND, clock.NewScene(), StartFight((JUNO, SCARAB), "Docks"), SPEND)
    table.play(TurnCard(), TurnCard(), SPEND, EndFight(), SPEND, story.EndAct(()))
    table.play(clock.NextRound(), SPEND, clock.PassMinutes(5), SPEND, story.EndAdventure(()), SPEND)
    assert moments_of_spends(table) == [
        Moment(1, 1, 1),
        Moment(1, 1, 2, "Docks", 1),
        Moment(1, 1, 2, "Docks", 2),
        Moment(1, 1, 2),
        Moment(1, 2, 1, "", 2),
        Moment(1, 2, 1),
        Moment(2, 1, 1),
    ]


def test_neither_a_note_nor_what_was_undone_begins_a_part():
    table = Fight().play(story.EndAct(()), Undo(), clock.NewScene(), Undo())
    table.play(story.AddNote("Scene 7."), story.AddNote("Act 2."), SPEND)
    assert moments_of_spends(table) == [Moment()]


def test_an_old_log_has_its_scenes_and_rounds():
    texts = ("Round 2.", "Scene 2.", "Round 3: 2 × Thug.", "Round 4: foes first; heroes up.")
    outline = Outline(log_lines.entries([log_lines.OldEntry(text) for text in texts], {}))
    assert [outline.moment_of(at)[2::2] for at in range(4)] == [(1, 2), (2, 0), (2, 0), (2, 4)]


def test_an_evening_goes_on_past_midnight_and_ends_with_a_long_pause():
    hours = (20, 23, 25, 24 * 7 + 20, 24 * 7 + 21)
    assert evenings([Entry(JoinedTable(), at=3600 * hour) for hour in hours]) == [
        range(3),
        range(3, 5),
    ]
    assert evenings([]) == []
