"""The sentences of the log, as the gamemaster reads them."""

import pytest

from stormtable.game.core.entry import Entry
from stormtable.game.events import characters, damage, fight, rolls, story, table
from stormtable.game.events.parts import Deed, FactChange, Injuries
from stormtable.game.systems.d20.planning import ToggleTarget
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.pool.rolling import ThrowPool
from stormtable.rules.d20.damage import Health
from stormtable.rules.pool.sets import Set
from stormtable.wording.events import for_gamemaster
from tests.game.support import JUNO, SCARAB, WRENNA, Fight, plan

GAME = Fight().game
juno, wrenna, scarab = map(GAME.mention, (JUNO, WRENNA, SCARAB))
mob = scarab._replace(id="group:Thug", name="Every Thug")


def injured(**health):
    return Injuries(Health(**health), None, knockout_at=9, is_standing=True)


def last_line(table):
    return str(for_gamemaster(table.game, table.entries()[-1]))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (damage.Recovered("waking", injured(shock=8)), "wakes; now 8 shock"),
        (damage.Recovered("recovery roll", injured(wounds=1)), "heals a wound level; now wounded"),
        (damage.InteractionSuffered("setback"), "suffers a setback"),
        (characters.SheetEdited((FactChange("STR", "8", "9"),), "by hand"), "STR 8 → 9 (by hand)"),
        (characters.BubbleEnded(), "the reality bubble ends"),
        (
            rolls.Declared(Deed("brawling", "spear", (scarab,)), False),
            "declares brawling with spear at Doctor Scarab",
        ),
        (rolls.Declared(None, True), "declares a defence"),
        (
            rolls.AttackStopped(Set(2, 8), scarab, Set(2, 9)),
            "stops 2x8 from Doctor Scarab with 2x9",
        ),
        (rolls.Staggered(Set(2, 9), None), "is staggered: 2x9 is lost"),
        (rolls.SetsLost((Set(3, 4),), "out"), "is out, and loses 3x4"),
        (rolls.SetsLost((Set(4, 6),), "time"), "runs out of time, and loses 4x6"),
        (rolls.SetMissed(Set(2, 2), None), "has no target left for 2x2"),
    ],
)
def test_a_characters_line_begins_with_the_name(event, words):
    assert str(for_gamemaster(GAME, Entry(event, juno))) == f"Juno Harrow: {words}"


@pytest.mark.parametrize(
    ("event", "amount", "words"),
    [
        (
            characters.Awarded("act", 1, subplots=2),
            4,
            "award for act 1, with 2 for 2 subplots (+4)",
        ),
        (characters.Refunded(), 1, "takes a Possibility back (+1)"),
        (characters.Countered(scarab), -1, "counters Doctor Scarab's Possibility (-1)"),
        (characters.BalanceSet("from a link"), -3, "balance set from a link (-3)"),
        (characters.LeftTable(), -10, "leaves the table (-10)"),
    ],
)
def test_a_line_of_the_ledger_ends_with_its_amount(event, amount, words):
    assert str(for_gamemaster(GAME, Entry(event, juno, amount))) == f"Juno Harrow: {words}"


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (
            fight.MobAttacked(mob, (juno, wrenna), 3),
            "Every Thug: 2 of 3 hit: Juno Harrow and Wrenna Thistledown.",
        ),
        (fight.MobAttacked(mob, (), 2), "Every Thug: none of 2 hit."),
        (fight.MobAttacked(mob, (juno,) * 4, 6), "Every Thug: 4 of 6 hit: Juno Harrow 4 times."),
        (story.RoundBegan(2), "Round 2."),
        (table.SystemChosen("pool"), "The table plays Torglike."),
    ],
)
def test_a_line_of_the_whole_table(event, line):
    assert str(for_gamemaster(GAME, Entry(event))) == line


@pytest.mark.parametrize(
    ("event", "phrase"),
    [
        (
            characters.Awarded("adventure", 1, glories=2, dramas=1),
            "with 6 for 2 Glories and 3 for 1 held Drama",
        ),
        (characters.Overspent(2), "spent 2 Possibilities too many"),
        (damage.FirstAidGiven(injured(wounds=3), "stops"), "stops bleeding"),
        (rolls.HitNotDealt(juno, (scarab,)), "the hit on Doctor Scarab is not dealt"),
        (
            table.SetupAdopted((FactChange("Aysle: World Laws", None, None),)),
            "Aysle: World Laws changed",
        ),
    ],
)
def test_a_line_gives_the_details(event, phrase):
    assert phrase in str(for_gamemaster(GAME, Entry(event, juno)))


def test_a_d20_roll_shows_its_working():
    rolled = Fight().play(plan("", value=14), ThrowD20("", (10, 20, 4)))
    assert last_line(rolled) == "Roll: rolled 10 + 20 + 4 = 34, bonus +10; value 14 + 10 = total 24"


def test_an_attack_names_its_weapon_and_target_and_any_numbers_set_by_hand():
    rolled = Fight().play(ToggleTarget(JUNO, SCARAB), plan(JUNO, value=9), ThrowD20(JUNO, (5,)))
    line = last_line(rolled)
    assert line.startswith("Juno Harrow: fire combat with service pistol at Doctor Scarab")
    assert "rolled 5, bonus -5; value 9 - 5 = total 4" in line
    assert "numbers set by hand" in line


def test_a_pool_names_its_sets():
    assert "; 3x5" in last_line(Fight("pool").play(ThrowPool(JUNO, (5, 5, 5, 1, 2, 3, 4))))
