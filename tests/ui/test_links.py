import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stormtable
from stormtable.calculators.catalogue import CALCULATORS
from stormtable.formats import fields, links
from stormtable.rules.errors import Refusal
from tests import cases
from tests.support import Player


@pytest.mark.parametrize("case", cases.CASES, ids=lambda case: case["link"])
def test_case(case):
    player = Player("#" + case["link"])
    cases.check(case, player.outputs, player.alerts)
    assert not player.store.batches
    try:
        assert stormtable.answer(case["link"]) == player.outputs
    except Refusal as refusal:
        assert case["error"] in str(refusal).lower()


@pytest.mark.parametrize(
    "case", [c for c in cases.CASES if "error" not in c], ids=lambda c: c["link"]
)
def test_a_case_goes_round_through_copy_link(case):
    sender = Player("#" + case["link"]).press("copy-link")
    assert Player(sender.host.clipboard).outputs == sender.outputs


def texts_for(field):
    small = st.sampled_from([1, 2, 3, 4, 5, 10, 13]).map(str)
    faces = st.sampled_from(["3", "7", "10,4", "1", "20", "5,5,2", "12,20,17,21"])
    if isinstance(field, fields.Flag):
        return st.sampled_from(["yes", "no"])
    if isinstance(field, fields.OneOf | fields.MaybeChoice):
        return st.sampled_from(field.options)
    if isinstance(field, fields.BoughtDie | fields.BoughtDice):
        return faces | st.just("?")
    if isinstance(field, fields.Numbers | fields.GappedNumbers):
        return faces
    if field.name == "weapon":
        return st.sampled_from(["W+1 shock", "w shock, 2 killing", "W-3 killing"])
    if isinstance(field, fields.Text):
        return st.sampled_from(["Nile Empire", "Aysle", "Living Land", "2", "5"])
    return small | st.just("2+1")


@pytest.mark.parametrize("form", [name for name in CALCULATORS if name != "odds"])
@pytest.mark.parametrize("at_the_table", [False, True])
@settings(max_examples=60)
@given(data=st.data())
@pytest.mark.slow
def test_every_state_goes_round_through_copy_link(form, at_the_table, data):
    """The sender may have a place, rulings and characters. The reader has none."""
    sender = Player()
    if at_the_table:
        system = "pool" if form.startswith("pool") else "d20"
        sender.open("#settings").type(
            system=system, edition="1.0", stymie="any", torg_die="matches"
        )
        sender.open("#table").tap("Add example party").open("#cosms").type(
            cosm="Aysle", cant=1, tech=30
        ).press("save")
        sender.go_to("Nile Empire")
    sender.open(f"#{form}" if at_the_table else f"#{form}?hand-at-2=4")
    view, linked = sender.router.view, CALCULATORS[form].fields
    hidden = ("cant", "dice", "up", "possibility", "card", "countered", "torg") * at_the_table
    names = [name for name in (view.fields if at_the_table else linked) if name in linked]
    if at_the_table and "who" in view.fields and data.draw(st.booleans()):
        sender.type(who=sender.id("Juno"))
        if "target" in view.fields:
            sender.type(target=f"{sender.id('Scarab')},{sender.id('Thug 1')}")
    for name in data.draw(
        st.lists(st.sampled_from([n for n in names if n not in hidden]), max_size=9)
    ):
        before = sender.screen.values.get(name, "")
        if sender.type(**{name: data.draw(texts_for(linked[name]))}).alerts:
            sender.type(**{name: before})
    if form in ("roll", "pool", "many"):
        for label in data.draw(
            st.lists(st.sampled_from(["Roll", "Spend", "Play", "Defend", "10"]), max_size=4)
        ):
            if sender.offers(label):
                sender.tap(label)
    if not sender.press("copy-link").alerts:
        reader = Player(sender.host.clipboard)
        assert "scratch" in reader.screen.flags
        assert stormtable.answer(sender.host.clipboard) == reader.outputs
        assert (reader.outputs, reader.alerts) == (sender.outputs, [])


@given(st.sampled_from([*CALCULATORS, "share", "sheet", "x"]), st.data())
def test_any_link_gives_an_answer_or_a_message(form, data):
    player = Player(f"#{form}")
    names = st.sampled_from([*player.router.view.fields, "data", "v", "who"])
    texts = st.text("0123456789,+-%;?&=. yesno", max_size=6) | st.text(max_size=4)
    pairs = data.draw(st.lists(st.tuples(names, texts), max_size=5))
    player.open(f"#{form}?" + "&".join(map("=".join, pairs)))
    assert player.text
    assert not (player.alerts and player.outputs)


def test_a_scratch_ignores_the_table_and_leaves_it_alone(party):
    party.go_to("Nippon Tech").attack("Juno", "Thug 1").throw(10)
    game, written = party.game, len(party.store.batches)
    party.open("#roll?value=14&dn=18&dice=20,4").type(dn=20).choose("spend").press("roll")
    assert "scratch" in party.screen.flags
    assert int(party.outputs["die-total"]) >= 34
    assert (party.game, len(party.store.batches)) == (game, written)
    assert (party.press("use-my-table").numbers("die"), party.next_die) == ([10], 20)


def test_use_my_table_answers_the_same_question_here(player):
    player.go_to("Nippon Tech").open("#buyoff?cant=5&wounds=3")
    assert player.outputs["after-wounds"] == "0"
    assert player.press("use-my-table").outputs["after-wounds"] == "1"
    assert "scratch" not in player.screen.flags


def test_an_unknown_field_is_named(player):
    assert "“colour”" in player.open("#roll?colour=red").text


def test_a_hit_leads_to_its_damage_and_on_to_the_buy_off(player):
    player.open("#roll?cant=1&edition=1.0&value=14&dn=8&dice=19&damage=15&toughness=12").press(
        "damage", 0
    )
    assert (player.outputs["wounds"], player.outputs["shock"]) == ("1", "3")
    assert player.tap("Buy it off").outputs == {
        "packets": "1",
        "after-shock": "3",
        "after-wounds": "0",
        "after-k": "yes",
        "after-conscious": "yes",
        "after-knockdown": "no",
    }


def test_bad_input_keeps_the_other_fields(player):
    player.type(value="12+2", dn="lots")
    assert ["“lots”" in each for each in player.alerts] == [True]
    assert (player.screen.values["value"], player.screen.invalid) == ("14", ["dn"])


def test_a_link_past_the_limit():
    with pytest.raises(Refusal, match="longer than 20,000"):
        links.parse("#roll?" + "x" * 20_000)


def test_a_group_is_rolled_for_again_and_again(player):
    player.host.faces += [10, 5, 9]
    assert player.open("#many").type(count=6, value=10, dn=12).press("roll").outputs["hits"] == "4"
    assert player.press("roll").screen.values["dice"] == "9"


def test_first_aid_reads_the_patients_sheet(party):
    party.edit("Juno", wounds=2).open("#aid").type(shock=1, who=party.id("Juno"))
    assert party.outputs == {"dn": "13"}


def test_the_value_chart_answers_what_was_typed_last(player):
    assert player.open("#value").type(measure=11).type(value=5).outputs == {"measure": "10"}


def test_a_card_is_countered_in_a_scratch(player):
    player.open("#roll?value=9&dn=12&dice=5&card=&card-counter=yes").choose("counter:")
    assert player.outputs["die-total"] == "5"
