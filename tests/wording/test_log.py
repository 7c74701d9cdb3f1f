"""What the gamemaster and the players each read of the log."""

import json
from typing import get_args

import pytest

from stormtable import menus
from stormtable.formats import recap
from stormtable.formats.saves import backup
from stormtable.game.campaign import clock, story
from stormtable.game.campaign.calls import CallForRoll, CallInSecret, EnterInSecret
from stormtable.game.campaign.outline import Moment, Outline
from stormtable.game.characters import roster, sheet
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.entry import Entry
from stormtable.game.core.secrecy import Reader
from stormtable.game.core.viewer import GAMEMASTER_VIEW, PUBLIC_VIEW, player_of
from stormtable.game.events.kinds import Event
from stormtable.game.events.story import ActBegan, NoteWritten, OldLine, SceneBegan
from stormtable.game.events.tasks import TimeRanOut
from stormtable.game.fight import lifecycle
from stormtable.game.fight.figures import figures_of
from stormtable.game.fight.rounds import TurnCard
from stormtable.game.fight.showing import RevealName, ShowDefences
from stormtable.game.systems.d20.blows import ApplyResult
from stormtable.game.systems.d20.rolling import ClearDice, SpendOnDie, ThrowD20
from stormtable.game.systems.pool.rolling import ThrowSets
from stormtable.rules.pool.sets import Set
from stormtable.wording import events
from tests.cases import FIXTURES
from tests.formats.stored_names import unusual
from tests.game.campaign.support import Evening
from tests.game.fight.support import Melee
from tests.game.support import JUNO, SCARAB, THUG_1, Fight, Torglike


def public(table):
    lines = (events.render(table.game, entry, PUBLIC_VIEW) for entry in table.journal.log)
    return [str(line) for line in lines if line]


def last_line(table):
    """As the gamemaster reads it."""
    return str(events.for_gamemaster(table.game, table.entries()[-1]))


def newest(table):
    return next(reversed(table.game.characters))


@pytest.mark.parametrize("kind", get_args(Event), ids=lambda kind: kind.__name__)
def test_every_event_has_words_for_both_readers(kind):
    for is_gamemaster in (True, False):
        text = events.describe(unusual(kind), Reader(Fight().game, is_gamemaster))
        assert text or kind is OldLine


def test_events_and_moves_are_equal_only_to_their_own_kind():
    assert SceneBegan(2) != ActBegan(2)
    assert SceneBegan(2) == SceneBegan(2)
    assert ledger.SpendByHand(JUNO) != ledger.CounterElsewhere(JUNO)


def test_a_villain_who_was_entered_as_a_hero_is_unknown_even_after_he_leaves():
    table = Fight().play(roster.AddHero())
    krantz = newest(table)
    table.play(sheet.SetText(krantz, "name", "Krantz"), ledger.SpendByHand(krantz))
    table.play(ApplyResult(krantz, "taunt", 3), sheet.SetKind(krantz, "stormer"))
    assert "Krantz" not in str(public(table))
    table.play(lifecycle.StartFight((JUNO, krantz)))
    assert "Krantz" not in str(public(table))
    table.play(lifecycle.EndFight())
    assert "Krantz" not in str(public(table))


def test_so_is_one_in_a_table_that_format_2_saved():
    saved = json.loads((FIXTURES / "format-2/former-hero.stormtable.json").read_text("utf-8"))
    journal = backup.read(saved)
    table = Fight()
    table.journal = journal
    assert [name for name in ("Krantz", "New hero") if name in str(public(table))] == []
    table.play(roster.RemoveCharacter(newest(table)))
    assert [name for name in ("Krantz", "New hero") if name in str(public(table))] == []
    assert "Juno Harrow: joins the table (+10)" in public(table)
    written = [
        line["text"] for key, page in saved["records"].items() if "log/" in key for line in page
    ]
    assert [events.for_gamemaster(table.game, e).text for e in journal.log][:-1] == written


@pytest.mark.parametrize("name", ["Glory", "Round"])
def test_a_hidden_foes_name_garbles_no_other_line(name):
    fight = Melee().play(roster.AddFoes(name, "ord", 1, (6, 5, 2)))
    fight.play(lifecycle.Join(newest(fight), "foes", hidden=True)).card()
    text = " ".join(public(fight.attack(JUNO, SCARAB, 20, 20, 20, 5)))
    assert ("Round 1: heroes first." in text, ", Glory" in text, "someone" in text) == (
        True,
        True,
        False,
    )


def test_a_fights_name_is_not_read_as_a_round():
    table = Fight().play(lifecycle.StartFight((JUNO, SCARAB), "Round 2: foes first"))
    log = table.journal.log
    assert Outline(log).moment_of(len(log) - 1) == Moment(fight="Round 2: foes first", round=1)
    assert public(table)[-1] == "The fight begins."


def test_an_earlier_line_has_the_heros_present_name():
    table = Fight().play(roster.AddHero())
    table.play(sheet.SetText(newest(table), "name", "Vera"))
    assert public(table)[-1] == "Vera: joins the table (+10)"


def test_the_players_get_a_foes_shock_in_quarters_until_his_defences_are_shown():
    """3 points are an O and 2 shock to an ord, who has Toughness 9."""
    fight = Melee().play(ApplyResult(THUG_1, "ord", 3))
    assert (
        last_line(fight)
        == "Thug 1: takes an O result and 2 shock (an O does nothing without a K); now 2 shock"
    )
    assert (
        public(fight)[-1]
        == "Thug 1: takes an O result and shock (an O does nothing without a K); now a little shock"
    )
    fight.play(Undo(), ShowDefences(THUG_1), ApplyResult(THUG_1, "ord", 3))
    assert public(fight)[-1] == last_line(fight)


def test_the_players_know_a_foe_by_his_alias_until_it_is_revealed():
    fight = Melee().play(sheet.SetText(SCARAB, "alias", "a masked man")).attack(JUNO, SCARAB, 5)
    assert "at a masked man" in public(fight)[-1]
    assert "Scarab" not in str((public(fight), figures_of(fight.game, for_players=True)))
    assert "at Doctor Scarab" in last_line(fight)
    assert (
        public(fight.play(RevealName(SCARAB)))[-1]
        == "Doctor Scarab: is the one you knew as a masked man"
    )
    assert "Scarab" not in str(public(fight.play(Undo(), lifecycle.EndFight())))


def test_a_recap_is_the_story_and_not_the_arithmetic():
    table = Fight().play(story.NameAdventure("The Sun Ring"), story.AddNote("He lies."))
    table.play(lifecycle.StartFight((JUNO, THUG_1), "Docks"), TurnCard(), TurnCard())
    table.play(ledger.SpendByHand(JUNO), ledger.SpendByHand(JUNO), Undo())
    table.play(ApplyResult(THUG_1, "ord", 8), ApplyResult(THUG_1, "ord", 8), lifecycle.EndFight())
    table.play(clock.NewScene(), story.EndAct((story.Share(JUNO, 3),)))
    log = table.journal.log
    (told,) = recap.write(table.game, log, range(len(log)), "Friday", PUBLIC_VIEW)
    assert told.splitlines()[:12] == [
        "**My table, Friday**",
        "",
        "**Adventure 1: The Sun Ring, act 1, scene 1**",
        "- The fight begins.",
        "- Thug 1 falls unconscious.",
        "- The fight ends after 2 rounds.",
        "",
        "**Act 1, scene 2**",
        "- Juno Harrow: award for act 1 (+3)",
        "",
        "**Possibilities**",
        "- Juno Harrow: 12 (gained 3, spent 1)",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("*a* _b_ `c` ~~d~~", r"\*a\* \_b\_ \`c\` \~\~d\~\~"),
        ("![x](y) <img> &amp; a|b \\", r"!\[x\](y) \<img\> \&amp; a\|b \\"),
        ("one\n\n# two", r"one \# two"),
    ],
)
def test_users_text_stays_text_in_a_recap(text, written):
    (told,) = recap.write(Fight().game, [Entry(NoteWritten(text))], range(1), "", GAMEMASTER_VIEW)
    assert told.splitlines()[-1] == f"- Note: {written}"


def test_a_recap_tells_how_a_task_ended_and_titles_a_scene_only_for_the_gamemaster():
    log = [Entry(SceneBegan(2, "The trap")), Entry(TimeRanOut("The bomb"), is_public=True)]
    told = {
        viewer: recap.write(Fight().game, log, range(2), "", viewer)[0].splitlines()[2:]
        for viewer in (PUBLIC_VIEW, GAMEMASTER_VIEW)
    }
    assert told[PUBLIC_VIEW] == ["**Adventure 1, act 1, scene 2**", "- The bomb: time has run out."]
    assert told[GAMEMASTER_VIEW][0] == "**Adventure 1, act 1, scene 2: The trap**"


def test_a_possibility_that_is_taken_back_is_neither_gained_nor_spent():
    table = Fight().play(ThrowD20(JUNO, (5,)), SpendOnDie(JUNO), ClearDice(JUNO))
    log = table.journal.log
    assert [entry.amount for entry in log if entry.who == JUNO and entry.amount] == [10, -1, 1]
    (told,) = recap.write(table.game, log, range(len(log)), "", PUBLIC_VIEW)
    assert "- Juno Harrow: 10 (gained 0, spent 0)" in told.splitlines()


@pytest.mark.parametrize(
    ("difficulty", "is_shown", "headline", "ending"),
    [
        (3, False, "Rolled 2x2 (two 2s)", "d10s; 2x2"),
        (1, False, "Rolled 2x2 (two 2s)", "d10s; 2x2"),
        (3, True, "Failure", "2x2 at difficulty 3: failure"),
    ],
)
def test_a_hidden_difficulty_gives_a_set_no_verdict(difficulty, is_shown, headline, ending):
    juno = Torglike.JUNO
    table = Evening("", "pool").play(CallForRoll("Sense", difficulty, is_dn_shown=is_shown))
    offer = menus.menu(table.game, juno, player_of(juno)).find("spend").choice
    assert ("%" in offer.note) == is_shown
    table.play(ThrowSets(juno, (Set(2, 2),)))
    assert menus.menu(table.game, juno, player_of(juno)).prompt.headline == headline
    assert str(events.for_gamemaster(table.game, table.journal.log[-1])).endswith(ending)


def test_the_log_judges_a_secret_roll_as_the_results_do():
    juno = Torglike.JUNO
    table = Evening("", "pool").play(
        CallInSecret("Sense", 3), EnterInSecret(juno, sets=(Set(2, 2),))
    )
    assert table.journal.log[-1].event.successes == 0
