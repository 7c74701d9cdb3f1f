"""Correcting a character before it is imported."""

import io
import re
import zipfile

import pytest

from stormtable.formats import intake
from stormtable.game.characters import sheet
from tests.support import Player
from tests.ui.test_sharing import link_from

VERA = """Vera Stone
DEX 1, STR 8, TOU 9, PER 9, MIN 8, CHA 8, SPI 9
Skills: dodge 12, fire combat +2, reality 11
Possibilities: 7
"""
BRAM = VERA.replace("Vera Stone", "Bram Holt")


def pasted(player, text):
    return player.open("#import").type(text=text)


def correct(player, at=0, **fields):
    return player.type(**{f"{at}:{name}": text for name, text in fields.items()})


def shown(player, field):
    return re.search(f'name="0:{field}" value="([^"]*)"', player.markup)[1]


@pytest.mark.parametrize(
    "edits",
    [
        [VERA + " "],
        [VERA.replace("Stone", "Ston"), VERA.replace("Stone", "Stork")],
        ["Vera Stone", VERA],
        [BRAM.replace("DEX 1", "DEX 7") + "\n" + VERA],
    ],
    ids=["a space", "the name", "unreadable for a moment", "another in front"],
)
def test_corrections_outlast_typing_in_the_paste_box(player, edits):
    correct(pasted(player, VERA), STR=13)
    for text in edits:
        player.key("text", text)
    strengths = {
        c.name[:4]: c.attributes["STR"] for c in player.tap("Import").game.characters.values()
    }
    assert strengths.items() - {("Bram", 8)} == {("Vera", 13)}


def test_a_correction_gives_way_to_one_in_the_text_and_is_not_handed_on(player):
    correct(pasted(player, VERA), STR=13, MIN=12).type(text=VERA.replace("STR 8", "STR 11"))
    assert (shown(player, "STR"), shown(player, "MIN")) == ("11", "12")
    assert shown(pasted(player.tap("Import"), VERA), "MIN") == "8"


def test_correcting_an_attribute_keeps_values_as_values_and_adds_as_adds(player):
    correct(pasted(player, VERA.replace("TOU 9", "TOU 1 (12)")), DEX=10, TOU=9)
    assert shown(player, "armour") == "3"
    vera = player.tap("Import").sheet("Vera")
    assert (vera.value("dodge"), vera.value("fire combat"), vera.armoured_toughness) == (12, 12, 12)


def test_a_value_below_its_corrected_attribute_is_asked_about_and_one_equal_to_it_is_not(player):
    correct(pasted(player, VERA), DEX=13)
    assert "say whether dodge 12" in player.tap("Import").alert
    assert correct(player, DEX=12).tap("Import").sheet("Vera").value("dodge") == 12


def test_a_number_that_is_left_open_must_be_filled_in(player):
    pasted(player, VERA.replace("DEX 1", "DEX ?").replace(": 7", ": TBD"))
    assert (shown(player, "DEX"), shown(player, "possibilities")) == ("", "")
    assert "Possibilities is given as “TBD”" in player.text
    assert "for now" not in player.text
    assert "DEX: it is given as “?”" in player.tap("Import").alert
    assert "“TBD”" in correct(player, DEX=11).tap("Import").alert
    vera = correct(player, possibilities=4).tap("Import").sheet("Vera")
    assert (vera.skill("dodge").adds, vera.possibilities) == (1, 4)


@pytest.mark.parametrize(("typed", "adds"), [({}, 3), ({"armour": 1}, 1), ({"armour": 5}, 5)])
def test_armour_is_shown_as_what_counts(player, typed, adds):
    assert shown(pasted(player, VERA + "Equipment: kevlar (TOU+3/22)"), "armour") == "3"
    assert correct(player, **typed).tap("Import").sheet("Vera").armour_adds == adds


def test_replacing_shows_the_differences_first_and_keeps_the_gamemasters_notes(player):
    who = pasted(player, VERA).tap("Import").id("Vera")
    player.app.send(sheet.SetText(who, "gm_notes", "A spy"))
    pasted(player, VERA.replace(": 7", ": 10").replace("STR 8", "STR 9"))
    assert "What updating would change Possibilities 7 → 10 STR 8 → 9" in player.text
    assert correct(player, clash="replace").tap("Import").sheet("Vera").gm_notes == "A spy"


def test_a_link_with_words_around_it(party):
    phone = pasted(Player(), f"Here is Juno for tonight: {link_from(party, 'Juno')} See you!")
    assert phone.tap("Open it").tap("Add to").sheet("Juno") == party.sheet("Juno")


def test_a_docx_is_not_taken_for_a_spreadsheet(player):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", VERA)
    assert player.receive(file.getvalue()).alert.endswith("copy the stat block, and paste it here.")


def test_a_value_that_the_game_does_not_allow_is_corrected_or_confirmed(player):
    text = VERA.replace("DEX 1", "DEX 10").replace("TOU 9", "TOU 91")
    assert not pasted(player, text).tap("Import").game.characters
    assert correct(player, TOU=9).tap("Import").sheet("Vera").attributes["TOU"] == 9
    correct(pasted(player, text.replace("Vera", "Bram")), **{"value Toughness 91": "yes"})
    assert player.tap("Import").sheet("Bram").attributes["TOU"] == 91


@pytest.mark.parametrize(("answer", "value"), [("", 10), ("no", None)])
def test_an_unknown_skill_is_asked_about(player, answer, value):
    pasted(player, VERA.replace("fire combat", "juggling"))
    assert 'name="0:skill juggling"' in player.markup
    correct(player, **{"skill juggling": answer})
    assert player.tap("Import").sheet("Vera").value("juggling") == value


def test_the_source_is_shown_with_what_was_taken_marked(player):
    pasted(player, VERA + "Born in 1961 <b>&lt;here&gt;</b>")
    assert '<span class="taken">dodge 12</span>' in player.markup
    assert re.findall(r"<mark>(\d+)", player.markup) == ["1961"]
    assert "<here>" not in player.markup


def test_a_small_file_can_be_corrected_in_the_box(player):
    assert player.receive(VERA.encode()).screen.values["text"] == VERA


def test_a_long_text_is_read_when_pasted_and_when_left_but_not_at_each_key(player, monkeypatch):
    reads, read_text = [], intake.read_text
    monkeypatch.setattr(intake, "read_text", lambda text: reads.append(text) or read_text(text))
    long = VERA + "\n" * 20_000
    player.open("#import").key("text", long).key("text", long + "A").key("text", long + "An")
    assert (reads, player.offers("Import")) == ([long], False)
    assert player.type(text=long + "An").tap("Import").sheet("Vera").notes == "An"
