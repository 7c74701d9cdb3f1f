"""What leaves the table in copies, files and prints: no secret, no formula and no mention."""

import csv
import io
import re

import pytest

from stormtable import read_characters
from stormtable.game.characters import sheet
from stormtable.game.core import ledger


def downloaded(player, button):
    player.host.downloads.clear()
    (text,) = player.tap(button).host.downloads.values()
    return text


def cells(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def outputs(player, secrets=""):
    player.open("#export").type(secrets=secrets)
    found = {button: downloaded(player, button) for button in ("Party as CSV", "Ledger as CSV")}
    found["blocks"] = player.tap("Copy the stat blocks").host.clipboard
    found["print"] = player.open("#print").type(what="heroes", secrets=secrets).text
    player.open("#log").type(with_notes=secrets)
    for button in ("Copy as text", "Copy a recap"):
        found[button] = player.tap(button).host.clipboard
    return found


def naming(name, found):
    return [what for what, text in found.items() if name in text]


def add_krantz(party):
    party.open("#table").tap("New hero").type(name="Krantz", possibilities=17)
    return party.type(kind="stormer")


def test_a_foe_is_in_no_output_until_one_tick_and_always_in_a_backup(party):
    assert naming("Scarab", outputs(party)) == []
    party.app.send(ledger.Award(1, party.id("Scarab")))
    assert naming("Scarab", outputs(party)) == []
    whole = outputs(party, secrets="yes")
    assert naming("Scarab", whole) == naming("Juno", outputs(party)) == list(whole)
    assert "Scarab" in downloaded(party.open("#export"), "Download a backup")


def test_a_villain_who_was_first_a_hero_is_in_no_output(party):
    assert naming("Krantz", outputs(add_krantz(party))) == []
    assert naming("Krantz", outputs(party.open("#bestiary").tap("Move "))) == []


def test_meeting_that_villain_does_not_give_away_his_balance(party):
    add_krantz(party).open("#fight").tap("Start the fight")
    assert naming("(+7)", outputs(party)) == []
    assert naming("(+7)", outputs(party, secrets="yes")) == ["Copy as text"]


@pytest.mark.parametrize("typed", [4, 14])
def test_a_typed_starting_balance_is_neither_gained_nor_spent(player, typed):
    player.open("#table").tap("New hero").type(name="Vera", possibilities=typed)
    player.app.send(ledger.Award(3))
    player.app.send(ledger.SpendByHand(player.id("Vera")))
    recap = player.open("#log").tap("Copy a recap").host.clipboard
    assert re.search(rf"Vera\D+{typed + 2}\D+3\D+1\b", recap)  # Left, gained and spent.
    assert player.type(who=player.id("Vera")).numbers("facts") == [3, 1, typed + 2]


@pytest.mark.parametrize("button", ["Copy a recap", "Copy as text"])
def test_a_copy_of_the_log_calls_nobody_in_a_chat(party, button):
    party.edit("Juno", name="@here").app.send(ledger.Award(1, why="@everyone <@123> <@&45>"))
    text = party.open("#log").tap(button).host.clipboard
    assert "everyone" in text
    assert [each for each in ("@everyone", "@here", "@123", "@&", "@\\&") if each in text] == []


@pytest.mark.parametrize("sign", "=+-@＝")
@pytest.mark.parametrize("before", ["", " ", "\t ", "\n", "\xa0", "\u3000", "\u200b", " '"])
def test_no_cell_is_a_formula_whatever_stands_before_it(party, before, sign):
    formula = f"{before}{sign}1+1"
    party.app.send(sheet.SetText(party.id("Juno"), "notes", formula))
    party.app.send(ledger.Award(1, party.id("Juno"), formula))
    party.open("#export")
    heroes, accounts = downloaded(party, "Party as CSV"), downloaded(party, "Ledger as CSV")
    for text in (heroes, accounts):
        assert [cell for row in cells(text) for cell in row if "1+1" in cell] == [f"'{formula}"]
    assert read_characters(heroes)[0]["notes"] == formula.strip()
