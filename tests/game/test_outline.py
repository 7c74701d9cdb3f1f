"""The log's parts, and the recap that is written from them."""

import pytest

from stormtable.formats import recap
from stormtable.game.campaign import clock, story
from stormtable.game.campaign.outline import Moment, Outline, evenings
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.entry import Entry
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


def test_a_log_with_no_acts_in_it_has_its_scenes_and_rounds():
    texts = ("Round 2.", "Scene 2.", "Round 3: 2 × Thug.", "Round 4: foes first; heroes up.")
    outline = Outline([Entry(text) for text in texts])
    assert [outline.moment_of(at)[2::2] for at in range(4)] == [(1, 2), (2, 0), (2, 0), (2, 4)]


def test_an_evening_goes_on_past_midnight_and_ends_with_a_long_pause():
    hours = (20, 23, 25, 24 * 7 + 20, 24 * 7 + 21)
    assert evenings([Entry("", at=3600 * hour) for hour in hours]) == [range(3), range(3, 5)]
    assert evenings([]) == []


def test_a_recap():
    table = Fight().play(story.NameAdventure("The Sun Ring"))
    start = len(table.journal.log)
    table.play(SPEND, SPEND, Undo(), story.AddNote("He lies."), clock.NextRound(), SPEND)
    table.play(story.EndAct((story.Share(JUNO, 3),)), clock.NewScene(), SPEND)
    log = table.journal.log
    spend = "- **Juno Harrow:** spends a Possibility, by hand (-1)"
    assert recap.write(table.game, log, range(start, len(log)), "Friday", False).split("\n\n") == [
        "# My table, Friday",
        "| Possibilities | Gained | Spent | Left |\n|---|--:|--:|--:|\n"
        "| Juno Harrow | 3 | 3 | 10 |\n| The Brass Ibis | 0 | 0 | 10 |\n"
        "| Wrenna Thistledown | 0 | 0 | 10 |\n| Tall Rain | 0 | 0 | 10 |",
        *("## Adventure 1: The Sun Ring, act 1", "### Scene 1", spend, "#### Round 2"),
        f"{spend}\n- Act 1 ends.\n- **Juno Harrow:** award for act 1 (+3)",
        *("## Adventure 1: The Sun Ring, act 2", "### Scene 2", spend + "\n"),
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("*a* _b_ `c` ~~d~~", r"\*a\* \_b\_ \`c\` \~\~d\~\~"),
        ("![x](y) <img> &amp; a|b \\", r"!\[x\](y) \<img\> \&amp; a\|b \\"),
        ("one\n\n# two", r"one \# two"),
        ("1. first", r"1\. first"),
        ("- - -", r"\- - -"),
    ],
)
def test_users_text_stays_text_in_a_recap(text, written):
    told = recap.write(Fight().game, [Entry(text)], range(1), "", True)
    assert told.splitlines()[-1] == f"- {written}"
