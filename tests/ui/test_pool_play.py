"""An evening of Torglike, move by move."""

import pytest


@pytest.fixture
def party(player):
    return player.open("#settings").type(system="pool").press("example-party").open("#")


def test_the_table_opens_on_its_own_dice_and_keeps_its_system(party):
    assert party.screen.view == "pool"
    assert "Start a new table" in party.open("#settings").type(system="d20").alert


def test_a_possibility_turns_the_pool_into_d6s_once(party):
    party.attack("Juno").press("spend")
    assert "Only one" in party.press("spend").alert
    assert "a d6 has no 7" in party.throw(7).alert
    party.throw(6, 6, 1, 2, 3, 4, 5)
    assert (party.outputs["sets"], party.sheet("Juno").possibilities) == ("2x6", 9)
    assert party.throw(9).outputs["sides"] == "10"


def test_a_paid_possibility_stays_when_the_skill_is_corrected(party):
    party.attack("Juno").press("spend").type(skill="Sense", tool="")
    assert party.press("roll").outputs["sides"] == "6"
    assert len(party.game.play.pool.dice.faces) == 3


def test_a_counter_keeps_the_d10s(party):
    party.attack("Juno", "Scarab").press("spend").press("counter")
    assert party.outputs["sides"] == "10"
    assert [party.sheet(name).possibilities for name in ("Juno", "Scarab")] == [9, 5]


def test_it_is_too_late_after_a_die(party):
    assert "before the pool is rolled" in party.attack("Juno").throw(4).press("spend").alert


@pytest.mark.parametrize(("difficulty", "warning"), [(5, "worse bet"), (7, "sure to fail")])
def test_a_bad_bet_is_flagged_before_it_is_made(party, difficulty, warning):
    assert warning not in party.attack("Juno").text
    assert warning in party.type(difficulty=difficulty).text


def test_the_torg_die_disconnects(party):
    party.go_to("Living Land").attack("Juno").throw(5, 5, 5, 1, 2, 3, 4)
    assert "Roll the TORG die" in party.text
    assert party.throw(1).outputs["success"] == "no"
    assert "disconnected" in party.type(tool="").press("spend").alert


def test_the_target_defends_and_then_takes_the_blow(party):
    party.attack("Juno", "Scarab").throw(5, 5, 5, 1, 2, 3, 4).press("oppose", "defend")
    party.type(skill="dodge/escape").throw(9, 9, 1, 2, 3)
    assert "The attack gets through" in party.text
    party.press("blow", party.id("Scarab")).type(shock=4, killing=1).press("take", 1)
    assert (party.sheet("Scarab").state, party.sheet("Scarab").possibilities) == (
        "unconscious, 4 shock",
        5,
    )
    assert party.open("#pool").screen.values["against"] == ""


def test_a_group_rolls_in_one_step(party):
    party.attack("group:Thug", "Juno").press("roll")
    assert [line.split(":")[0] for line in party.log[-3:]] == ["Thug 1", "Thug 2", "Thug 3"]


def test_typed_faces_are_the_whole_pool_when_no_size_is_given(player):
    assert "Size:" in player.open("#pool").throw(3).alert
    assert player.type(die="3 3 8").press("typed-faces").outputs["sets"] == "2x3"
