"""The party, the log, the cosms and the reference, as a gamemaster uses them."""

import re

import pytest

from stormtable.game.characters import roster, sheet
from stormtable.game.characters.character import Power, Tool
from stormtable.game.core.entry import Entry
from stormtable.game.events.story import NoteWritten
from stormtable.game.events.table import SystemChosen
from stormtable.game.systems import spending
from stormtable.game.systems.d20.house_options import SetOption
from stormtable.rules.d20.options import Edge
from tests.cases import FIXTURES
from tests.support import Player, numbers_in


def balances(player):
    return [hero.possibilities for hero in player.game.characters.values() if hero.is_hero]


def headings(player):
    """The level of each of the log's headings, and the numbers in it."""
    found = re.findall(r"<h([234])>(.*?)</h", player.screen.regions.get("log-entries", ""))
    kinds = {"2": "act", "3": "scene", "4": "round"}
    return [(kinds[level], *numbers_in(text)) for level, text in found]


@pytest.fixture
def table(party):
    return party.open("#table")


def test_an_acts_award_is_proposed_changed_given_and_undone(table):
    juno, rain = table.id("Juno"), table.id("Rain")
    assert numbers_in(table.tap("End act").region("table-ending")).count(12) == 4
    table.type(**{"ending-award": 3, f"ending-subplots-{juno}": 1, f"ending-award-{rain}": 0})
    assert balances(table.tap("Give the award")) == [14, 13, 13, 10]
    assert (table.game.table.story.act, table.game.table.clock.scene) == (2, 1)
    assert not table.offers("Give the award")
    assert table.tap("End act").screen.values[f"ending-subplots-{juno}"] == "1"
    assert balances(table.tap("Not yet").tap("Undo")) == [10] * 4


def test_an_adventures_award_has_glory_and_held_drama(table):
    table.app.journal.game = spending.count_glory(table.game, 1)
    table.open("#table?end=adventure").type(**{f"ending-dramas-{table.id('Ibis')}": 2})
    assert balances(table.tap("Give the award")) == [22, 28, 22, 22]
    assert table.host.history[-1] == "#table"


def test_a_bad_number_bars_the_award_and_says_whose_it_is(table):
    table.tap("End act").type(**{f"ending-subplots-{table.id('Juno')}": "one"})
    (warning,) = table.elements("warning")
    assert "Juno Harrow" in warning and "“one”" in warning
    assert not any(button.name.startswith("Give") for button in table.buttons)


def test_the_bench_is_a_list_of_its_own(table):
    table.tap("Sit out: Tall Rain")
    assert "Tall Rain" not in table.region("table-heroes") + table.region("table-recipient")
    assert "Tall Rain" in table.region("table-benched")
    assert "Tall Rain" not in table.open("#fight").region("fight-fighters")
    assert "Tall Rain" not in table.open("#print").type(what="heroes").text
    assert "Tall Rain" in table.open("#table").tap("Bring back").region("table-heroes")


def test_a_crowd_of_foes_is_lines_and_the_heroes_keep_their_cards(table):
    table.type(name="Ninja", how_many=33, skill=9, toughness=9, damage=9).press("add-foes")
    assert table.markup.count("<article") == 4
    assert numbers_in(table.region("table-foe-count")) == [37]
    assert table.region("table-foes-lines").count("Ninja") == 33


def test_a_crowd_of_heroes_has_a_few_cards_and_loses_nobody(table):
    for _ in range(16):
        table.app.send(roster.AddHero())
    assert numbers_in(table.open("#table").region("table-hero-count")) == [15]
    assert [hero.name in table.region("table-heroes") for hero in table.game.party] == [True] * 20
    assert table.offers("Roll: Juno")


def test_one_hero_has_no_gamemasters_tools_until_they_are_asked_for(player):
    player.open("#table").tap("New hero").open("#table")
    tools = ("Award", "Next round", "End act")
    assert not any(map(player.offers, tools))
    assert balances(player.choose("award-one")) == [11]
    assert all(map(player.tap("The gamemaster’s tools").offers, tools))


def test_the_log_is_grouped_searched_and_cut_to_an_act(table):
    table.type(title="Sun Ring").tap("New scene").press("next-round").tap("Spend one Poss")
    table.tap("End act").tap("Give the award").tap("Spend one Possibility: Tall").open("#log")
    first, second = ("act", 1, 1), ("act", 1, 2)
    scene_1, scene_2, round_2 = ("scene", 1), ("scene", 2), ("round", 2)
    assert headings(table) == [second, scene_1, first, scene_2, round_2, scene_1]
    assert table.region("log-entries").count("Sun Ring") >= 2
    assert headings(table.type(search="SPENDS juno")) == [first, scene_2, round_2]
    assert not table.type(search="zeppelin").region("log-entries") and table.region("log-answer")
    assert "Tall Rain" not in table.type(search="spends", when="act-0").region("log-entries")


def test_the_logs_headings_follow_undo(table):
    table.tap("New scene").open("#log")
    assert ("scene", 2) in headings(table)
    assert ("scene", 2) not in headings(table.tap("Undo"))


def test_notes_are_copied_only_when_that_is_asked_for(party):
    party.open("#log").type(note="The butler lies").tap("Add note")
    assert "The butler lies" in party.region("log-entries")
    assert party.screen.values["note"] == ""
    for button in ("Copy a recap", "Copy as text"):
        assert "butler" not in party.open("#log").tap(button).host.clipboard
        assert "butler" in party.type(with_notes="yes").tap(button).host.clipboard


def test_a_recap_keeps_preparation_and_a_foes_numbers_back_until_asked(party):
    party.open("#bestiary").type(name="Traitor Bob", skill=9, toughness=9, damage=9).tap(
        "Add it to the bestiary"
    )
    party.tap("Make a scene").edit("Juno", DEX=12).open("#fight").type(title="Ambush")
    party.tap("Start the fight").tap("Juno").tap("Doctor Scarab").throw(15).open("#log")
    secrets = ("Traitor Bob", "DEX 11 → 12", "against DN 12", "Ambush")
    told = party.tap("Copy as text").host.clipboard
    assert ("service pistol" in told, [each for each in secrets if each in told]) == (True, [])
    told = party.type(with_notes="yes").tap("Copy as text").host.clipboard
    assert [each for each in secrets if each not in told] == []


def test_the_lines_of_a_release_that_judged_none_count_as_secrets(player):
    player.receive((FIXTURES / "format-2/fight.stormtable.json").read_bytes()).press("restore")
    assert "Scarab" not in player.open("#log").tap("Copy a recap").host.clipboard
    assert "Scarab" in player.type(with_notes="yes").tap("Copy as text").host.clipboard


def test_a_heros_balance_is_plotted(table):
    table.tap("Award one Possibility: Juno").tap("Spend one Poss").tap("Spend one Poss")
    table.tap("Spend one Poss").tap("Undo")
    assert "<svg" not in table.open("#log").screen.regions["log-answer"]
    plot = table.open(f"#log?who={table.id('Juno')}").screen.regions["log-answer"]
    assert numbers_in(re.search('<svg[^>]* aria-label="([^"]*)"', plot)[1])[-2:] == [11, 9]
    assert table.numbers("facts") == [1, 2, 9]  # Gained, spent, and left.


def test_a_cosm_is_added_and_its_laws_are_shown_with_the_place(party):
    party.open("#cosms").tap("Add a cosm").type(name="Moon", laws="Nothing falls.\nAll hush.")
    assert party.tap("Add it").game.cosm("Moon").laws == "Nothing falls.\nAll hush."
    party.type(name="Dark Moon").tap("Add as a new cosm")
    assert [cosm.name for cosm in party.game.cosms[-2:]] == ["Moon", "Dark Moon"]
    assert "Nothing falls" not in party.open("#zone").text
    (laws,) = party.type(second="Moon").elements("laws")
    assert "Moon" in laws and "Nothing falls." in laws


def test_a_cosm_is_not_offered_to_mix_with_itself_but_a_link_is_answered(party):
    assert "Core Earth" not in party.open("#zone").region("zone-second")
    assert party.type(second="Aysle", first="Aysle").screen.values["second"] == ""
    assert party.open("#zone?first=Nile&second=Nile").outputs["cant"] == "4"
    assert ["Nile Empire" in each for each in party.elements("warning")] == [True]


def test_a_change_of_system_does_not_list_what_the_other_lacks():
    assert Player("#settings").type(system="pool").events() == [SystemChosen("pool")]


@pytest.mark.parametrize(
    ("search", "said"),
    [
        ("bonus chart", "1 -12 17 +4"),
        ("bonus chart", "46-50 +13"),
        ("success", "7-11 superior"),
        ("damage", "15 4 wounds"),
        ("taunt", "15-16 break up/setback setback/fatigued"),
        ("multi action", "3-4 +6 +3"),
        ("many on one", "7-10 +5 8"),
        ("value chart", "2 2.5 12 250 22 25000"),
        ("sweep", "Sweep +5 -5"),
        ("first aid", "3 wounds 15"),
        ("mixed", "2 2 2 3 3 4"),
        ("reconnection", "Core Earth - 6 8 11"),
        ("improvement", "No unskilled use 5 10"),
    ],
)
def test_the_reference_finds_each_chart(party, search, said):
    assert said in party.open("#reference").type(search=search).text
    assert len(party.elements("topic")) < len(party.type(search="").elements("topic")) / 2


def test_the_reference_follows_the_table(party):
    party.app.send(SetOption("sweep", Edge(4, -4)))
    party.open("#settings").type(edition="1.0").go_to("Nippon Tech").open("#reference")
    assert "0-4 unskilled" in party.text and re.search(r"Sweep\D*\+4 -4", party.text)
    assert not party.type(search="zeppelin").elements("topic")
    assert "zeppelin" in party.region("reference-answer")


def test_the_torglike_reference():
    text = Player("#settings").type(system="pool").open("#reference").text
    assert "2 10% 16.7%" in text
    assert "4 4 shock 4 shock, 2 killing" in text
    assert "46-50 +13" not in text  # The last row of the d20 bonus chart.


def test_a_printed_sheet_has_its_powers(party):
    spell = Tool("Gale", 15, "magic", 9, power=Power("dodge", 11, "Lasts a round."))
    party.app.send(sheet.SaveTool(party.id("Juno"), spell))
    text = party.open("#print").type(what="heroes").text
    assert re.search(r"Gale dodge \d+ 11 15 magic 9 Gale. Lasts a round.", text)


def test_the_recap_is_of_the_latest_evening_of_a_long_log_and_is_copied_in_parts(party):
    log, week = party.app.journal.log, 604_800
    notes = (NoteWritten(f"line {n}") for n in range(10_000))
    log += [Entry(note, at=log[0].at + (1 + n // 1000) * week) for n, note in enumerate(notes)]
    parts = [party.open("#log").type(with_notes="yes").tap("Copy a recap").host.clipboard]
    while party.offers(f"Copy part {len(parts) + 1} of"):
        parts.append(party.tap(f"Copy part {len(parts) + 1} of").host.clipboard)
    assert re.findall(r"line (\d+)", "\n".join(parts)) == [str(n) for n in range(9000, 10_000)]
    assert max(map(len, parts)) <= 2000
    assert party.screen.regions["log-entries"].count("<li") == 40
