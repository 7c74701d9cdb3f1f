from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.rules.d20.buyoff import Allocation, BuyOff, packets_for
from stormtable.rules.d20.damage import Blow, Health, take
from stormtable.rules.errors import Illegal
from stormtable.rules.pool import damage as pool
from stormtable.rules.rulings import DEFAULT_RULINGS

questions = st.builds(
    BuyOff,
    st.builds(
        Blow,
        st.integers(0, 15),
        st.integers(0, 5),
        st.sampled_from(["none", "K", "O", "K/O", "KO"]),
        st.booleans(),
    ),
    st.integers(0, 6),
    st.builds(Health, st.integers(0, 9), st.integers(0, 3), st.booleans()),
    st.none() | st.integers(5, 13),
    st.sampled_from([DEFAULT_RULINGS, DEFAULT_RULINGS.having("knockdown-packet", "yes")]),
)


@pytest.mark.parametrize(
    ("knockout", "unheld", "held"),
    [
        # (shock, K held, knocked out) without and with a K held before
        ("none", (0, False, False), (0, True, False)),
        ("K", (0, True, False), (2, True, False)),
        ("O", (0, False, False), (0, True, True)),
        ("K/O", (0, True, False), (0, True, True)),
        ("KO", (0, True, True), (0, True, True)),
    ],
)
def test_knockouts(knockout, unheld, held):
    afters = [take(Health(k=k), Blow(knockout=knockout)) for k in (False, True)]
    assert [(after.shock, after.k, after.knocked_out) for after in afters] == [unheld, held]


def test_damage_adds_up_and_stays():
    assert take(Health(2, 1, False, True, True), Blow(3, 2)) == (5, 3, False, True, True)
    assert take(Health(), Blow(knockdown=True)).knocked_down


@pytest.mark.parametrize(
    ("health", "toughness", "words"),
    [
        (Health(), 0, "unhurt"),
        (Health(1), 1, "unconscious, 1 shock"),
        (Health(8, 1), 9, "wounded, 8 shock"),
        (Health(9, 2), 9, "unconscious, heavily wounded, 9 shock"),
        (
            Health(50, 3, True, False, True),
            None,
            "mortally wounded, 50 shock, half knocked out (K), knocked down",
        ),
        (Health(knocked_out=True), 9, "unconscious"),
        (Health(0, 4), 9, "dead"),
    ],
)
def test_states(health, toughness, words):
    assert health.describe(toughness) == words
    assert health.conscious(toughness) == (not words.startswith(("unconscious", "dead")))


def test_blows_in_words():
    assert [str(Blow()), str(Blow(4, 2, "K/O", True))] == [
        "no damage",
        "2 wounds, knockdown, K/O, 4 shock",
    ]
    assert [str(pool.Damage()), str(pool.Damage(4, 1))] == ["no damage", "4 shock, 1 killing"]


def every_remainder(question):
    """What can be left of the blow, found by removing one packet at a time."""
    found = {question.blow}
    for _ in range(question.packets):
        for blow in list(found):
            found.add(blow._replace(shock=max(0, blow.shock - 3)))
            found.add(blow._replace(wounds=max(0, blow.wounds - 1)))
            found.add(blow._replace(knockout="none"))
            if question.rulings.changed:
                found.add(blow._replace(knockdown=False))
    return found


@given(questions)
def test_the_advice_is_never_beaten_by_brute_force(question):
    def welfare(after):
        awake = after.conscious(question.toughness)
        return (
            after.wounds < 4,
            after.wounds < 3,
            awake,
            -after.wounds,
            not after.k,
            -after.shock,
            not after.knocked_down,
        )

    possible = every_remainder(question)
    choices = question.choices()
    assert {question.left(question.checked(choice)) for choice in choices} <= possible
    assert welfare(question.after(choices[0])) == max(
        welfare(take(question.health, left)) for left in possible
    )


@given(questions)
def test_a_buy_off_never_heals(question):
    for choice in question.choices():
        after = question.after(choice)
        assert all(now >= was for now, was in zip(after, question.health, strict=True))


def test_the_other_choices_are_all_there():
    question = BuyOff(Blow(4, 1, "KO"), 2, Health(), None, DEFAULT_RULINGS)
    assert question.choices() == [(0, 1, 1, 0), (1, 0, 1, 0), (1, 1, 0, 0), (2, 0, 0, 0)]


def test_a_blow_has_no_packet_of_what_it_lacks():
    assert BuyOff(Blow(1), 5, Health(), None, DEFAULT_RULINGS).choices() == [(1, 0, 0, 0)]


def test_life_and_wounds_come_before_staying_awake():
    for wounds in (3, 4):
        question = BuyOff(Blow(0, wounds, "KO"), 1, Health(), None, DEFAULT_RULINGS)
        assert question.choices()[0] == Allocation(wounds=1)


def test_choices_that_are_refused():
    question = BuyOff(Blow(4, 2), 2, Health(), None, DEFAULT_RULINGS)
    with pytest.raises(Illegal, match=r"^Buy-shock: this blow has 2 packets of shock"):
        question.checked(Allocation(3))
    with pytest.raises(Illegal, match=r"^Buy-shock: the choice takes 3 packets, of 2"):
        question.checked(Allocation(1, 2))
    assert [packets_for(2, False, 3), packets_for(2, True, 1)] == [6, 5]


@pytest.mark.parametrize(
    ("shock", "killing", "spent"), list(product((0, 3, 4, 9), range(3), range(4)))
)
def test_pool_buy_off(shock, killing, spent):
    question = pool.BuyOff(pool.Damage(shock, killing), spent, DEFAULT_RULINGS)
    possible = {(max(0, shock - 4 * (spent - n)), max(0, killing - n)) for n in range(spent + 1)}
    unbeaten = [
        a for a in possible if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in possible)
    ]
    assert [question.left(n) for n in question.choices()] == sorted(unbeaten, reverse=True)
    both = question._replace(rulings=DEFAULT_RULINGS.having("pool-buyoff", "both"))
    assert [both.left(n) for n in both.choices()] == [
        (max(0, shock - 4 * spent), max(0, killing - spent))
    ]
    with pytest.raises(Illegal, match=f"^Buy-killing: {spent + 1} is more"):
        question.left(spent + 1)


def test_pool_shock_knocks_out_at_body_plus_armour():
    assert [pool.Damage(shock).knocks_out(3 + 2) for shock in (4, 5)] == [False, True]
    assert [pool.Damage(shock).knocks_out(0) for shock in (0, 1)] == [False, True]
    assert pool.Damage(1, 2).plus(pool.Damage(3, 5)) == (4, 7)
