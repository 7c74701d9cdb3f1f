import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.rules.d20 import dice as d20
from stormtable.rules.d20 import roll
from stormtable.rules.d20.dice import Dice
from stormtable.rules.d20.roll import Setup, ValueAndDn
from stormtable.rules.errors import Illegal, Malformed
from stormtable.rules.rulings import DEFAULT_RULINGS

ANY = DEFAULT_RULINGS.having("stymie", "any")
PLAIN = Setup().dice_rules
setups = st.builds(
    Setup,
    cant=st.integers(1, 5),
    high_lord=st.booleans(),
    tasks=st.just((ValueAndDn(10, 12),)),
    stymied=st.booleans(),
    defence=st.booleans(),
    contradiction=st.just("none"),
    rulings=st.sampled_from([DEFAULT_RULINGS, ANY]),
)


def rolled_out(rules, dice, seed):
    faces = random.Random(seed)
    while d20.read(rules, dice).waiting is not None:
        dice = d20.with_face(rules, dice, faces.choice([10, 20, *range(1, 21)]))
    return dice


@given(setups, st.booleans(), st.integers(), st.sampled_from([d20.with_possibility, d20.with_card]))
def test_a_bought_die_adds_at_least_ten_unless_swallowed(setup, up, seed, buy):
    rules = setup.dice_rules
    before = rolled_out(rules, Dice(up=() if up else None), seed)
    was, now = d20.read(rules, before), d20.read(rules, rolled_out(rules, buy(rules, before), seed))
    if was.stymied and setup.rulings == ANY:
        assert now.die_total == was.die_total
    else:
        assert now.die_total >= was.die_total + 10
    assert roll.outcome(setup, now).results[0].total >= roll.outcome(setup, was).results[0].total


def test_faces_go_to_the_dice_in_their_order():
    dice = Dice(up=(), possibility=(), cards=((), ()))
    for face in (10, 3, 20, 1, 4, 10, 2, 15):
        dice = d20.with_face(PLAIN, dice, face)
    assert dice == Dice((10, 3), (20, 1), (4,), False, ((10, 2), (15,)))
    thrown = [" ".join(map(str, die)) for die in d20.read(PLAIN, dice).thrown]
    assert thrown == [
        *("dice 10 10 again", "dice 3 3 stops", "up 20 20 again", "up 1 1 stops"),
        *("possibility 4 10 stops", "card 10 10 again", "card 2 2 stops", "card 15 15 stops"),
    ]


def test_a_stymie_bites_once():
    rules = Setup(stymied=True).dice_rules
    assert d20.read(rules, Dice((7,))).stymied is True
    bitten = d20.read(rules, Dice((10,), possibility=(10,)))
    assert ([die.fate for die in bitten.thrown], bitten.waiting, bitten.stymied) == (
        ["stymied", "again"],
        1,
        False,
    )


def test_a_swallowed_die_is_named():
    rules = Setup(stymied=True, rulings=ANY).dice_rules
    assert d20.read(rules, Dice((7,), up=()))[1:4] == (None, False, "up")
    assert d20.read(rules, Dice((7,), up=(), cards=((),)))[1:4] == (2, False, "up")
    assert d20.read(rules, Dice((7,))).swallowed is None


def test_a_disconnection_ends_the_action():
    rules = Setup(contradiction="four", stymied=True).dice_rules
    assert d20.read(rules, Dice((4,), up=())) == (
        (("dice", 4, 4, "stops"),),
        None,
        True,
        None,
        True,
    )
    assert not d20.read(rules, Dice((5,))).disconnected


RISKY = Setup(contradiction="one").dice_rules


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (
            lambda: d20.read(Setup(2).dice_rules, Dice((20, 4))),
            "Dice: a face too many: a 20 does not roll again at Cant 2",
        ),
        (
            lambda: d20.read(Setup(unskilled=True).dice_rules, Dice((10, 4))),
            "Dice: a face too many: a 10 does not roll again when stymied",
        ),
        (
            lambda: d20.read(Setup(2).dice_rules, Dice((10, 20, 4))),
            "Dice: a face too many: a 20 does not roll again at Cant 2",
        ),
        (
            lambda: d20.read(PLAIN, Dice(cards=((10, 3, 7),))),
            "Card: a face too many: 3 does not roll again",
        ),
        (
            lambda: d20.read(PLAIN, Dice((5,), None, (5,), True)),
            "Countered: a countered Possibility",
        ),
        (lambda: d20.read(RISKY, Dice((1,), up=(5,))), "Up: no die can be bought"),
        (lambda: d20.read(RISKY, Dice((1,), possibility=())), "Possibility: no die can be bought"),
        (lambda: d20.read(RISKY, Dice((1,), cards=((),))), "Card: no die can be bought"),
        (
            lambda: d20.read(Setup(stymied=True, rulings=ANY).dice_rules, Dice((5,), (5,))),
            "Up: the stymie swallows",
        ),
        (
            lambda: d20.with_face(PLAIN, Dice((5,)), 6),
            "Dice: a face too many: the 5 does not roll again",
        ),
        (lambda: d20.with_possibility(PLAIN, Dice((5,), None, (5,))), "Only one Possibility"),
        (
            lambda: d20.with_possibility(PLAIN, Dice((5,), cards=((5,),))),
            "A Possibility comes before",
        ),
        (lambda: d20.with_possibility(PLAIN, Dice((10,))), "Finish the die"),
        (lambda: d20.with_card(RISKY, Dice((1,))), "No die can be bought"),
        (
            lambda: d20.with_counter(PLAIN, Dice((5,), None, (), True)),
            "This Possibility is already",
        ),
        (lambda: d20.with_counter(PLAIN, Dice((5,), None, (5,))), "Too late"),
        (lambda: d20.with_counter(PLAIN, Dice((5,), None, (), False, ((),))), "Too late"),
    ],
)
def test_what_the_rules_forbid(attempt, message):
    with pytest.raises(Illegal, match="^" + message):
        attempt()


@pytest.mark.parametrize("face", [0, 21])
def test_a_face_that_a_d20_lacks(face):
    with pytest.raises(Malformed, match=f"^Dice: a d20 has no {face}"):
        d20.with_face(PLAIN, Dice(), face)


@pytest.mark.parametrize("before", [Dice((5,)), Dice((5,), possibility=())])
def test_a_counter_uses_up_the_possibility(before):
    assert d20.with_counter(PLAIN, before) == Dice((5,), None, (), True)


@pytest.mark.parametrize(
    ("cant", "ruling", "rises"),
    [
        (3, "uncounted", [[0], [2, 4], [2, 4, 6]]),
        (3, "shifted", [[0], [2, 4], [2, 4, 6]]),
        (4, "uncounted", [[0], [0, 0], [0, 2, 4]]),
        (4, "shifted", [[0], [0, 2], [0, 2, 4]]),
    ],
)
def test_several_actions(cant, ruling, rises):
    rulings = DEFAULT_RULINGS.having("free-action", ruling)
    found = [
        roll.final_dns(Setup(cant, tasks=(ValueAndDn(9, 0),) * n, rulings=rulings))
        for n in (1, 2, 3)
    ]
    assert list(map(list, found)) == rises


def test_a_high_lord_plays_at_cant_5():
    setup = Setup(1, True, (ValueAndDn(9, 5),) * 2)
    assert (roll.final_dns(setup), setup.glory_at) == ((5, 5), 60)
    assert roll.deciding_rulings(setup) == ["free-action"]


def test_each_action_has_its_own_numbers():
    setup = Setup(tasks=(ValueAndDn(12, 10), ValueAndDn(9, None), ValueAndDn(None, 3)), modifier=-1)
    rolled = roll.outcome(setup, d20.read(PLAIN, Dice((15,))))
    assert rolled.results == ((13, 12, 1, "average"), (10, None, None, None), (None, 9, None, None))
    assert [result.succeeded for result in rolled.results] == [True, False, False]
    assert not roll.Result(1, 2, -1, "failure").succeeded
    assert [roll.bonus_needed(setup, place) for place in range(3)] == [1, None, None]


def test_which_rulings_are_named():
    assert roll.deciding_rulings(Setup(tasks=(ValueAndDn(),) * 2)) == []
    assert roll.deciding_rulings(Setup(4, tasks=(ValueAndDn(),) * 3, stymied=True)) == ["stymie"]
    assert roll.deciding_rulings(Setup(unskilled=True)) == ["unskilled-dn", "stymie"]


def test_a_20_rolls_again_at_cant_1_only_when_bought_or_for_a_high_lord():
    assert d20.read(Setup(1).dice_rules, Dice((20,), possibility=(20,))).waiting == 1
    assert d20.read(Setup(1, high_lord=True).dice_rules, Dice((20,))).waiting == 0


def test_unskilled_use_raises_the_dn():
    assert roll.final_dns(Setup(tasks=(ValueAndDn(9, 8),), unskilled=True)) == (10,)


def test_active_defence_is_sure_of_plus_one():
    assert [roll.die_total_needed(Setup(defence=True), bonus) for bonus in (1, 2)] == [1, 15]


def test_a_disconnection_fails_whatever_the_total():
    setup = Setup(tasks=(ValueAndDn(30, 3),), contradiction="one")
    assert roll.outcome(setup, d20.read(RISKY, Dice((1,)))).results[0].success == "failure"


def test_glory_comes_at_the_number_itself():
    readings = (d20.read(PLAIN, Dice((20, 20, 10, 9))), d20.read(PLAIN, Dice((20, 20, 5), (15,))))
    assert [roll.outcome(Setup(), reading).glory for reading in readings] == [False, True]
