"""Emblems and pictures: where they are kept, and where they never go."""

import json

import pytest

from stormtable.formats import links, sharing
from stormtable.formats.saves import backup, records
from stormtable.game.characters.character import EMBLEMS
from stormtable.game.core.limits import LONGEST_PICTURE
from stormtable.rules.errors import Malformed
from stormtable.ui.components.portraits import emblem, portrait
from tests.support import Player
from tests.ui.test_sharing import link_from
from tests.ui.test_sheet import sheet_of

PICTURE = "data:image/jpeg;base64," + "QUJD" * 1000
NOT_PICTURES = [
    "https://example.org/me.png",
    "data:image/svg+xml;base64,QUJD",
    'data:image/png;base64,QUJD" alt="',
    "data:image/png;base64,QUJD\n",
    "data:image/png;base64," + "A" * LONGEST_PICTURE,
]


@pytest.fixture
def pictured(party):
    return sheet_of(party, "Juno").tap("Edit").press("picture", PICTURE).tap("Done")


def test_everyone_has_an_emblem_and_a_mob_shares_one(party):
    drawn = set(map(emblem, EMBLEMS))
    thugs = {portrait(party.sheet(f"Thug {n}")) for n in (1, 2, 3)}
    assert (len(drawn), len(thugs), thugs <= drawn) == (len(EMBLEMS), 1, True)


def test_new_and_imported_heroes_wear_different_emblems_while_there_are_enough(player):
    for _ in range(9):
        player.open("#table").tap("New hero")
    rows = "".join(f"Hero {n},5,8,8,8,8,8,8,8\n" for n in range(len(EMBLEMS) - 8))
    player.receive(f"Name,Possibilities,DEX,STR,TOU,PER,MIN,CHA,SPI\n{rows}".encode()).tap("Import")
    worn = [each.shown_emblem for each in player.game.party]
    assert (sorted(worn[:-1]), worn[-1] in EMBLEMS) == (sorted(EMBLEMS), True)


def test_an_emblem_takes_the_pictures_place_until_undo(pictured):
    assert PICTURE in pictured.reloaded("#sheet").markup
    assert emblem("skull") in pictured.tap("Edit").tap("Emblem: skull").tap("Done").markup
    assert PICTURE not in pictured.markup
    assert PICTURE in pictured.tap("Undo").markup


def test_a_spend_does_not_write_the_picture_again(pictured):
    before = records.all_records(pictured.app.journal)
    after = records.all_records(pictured.tap("Spend one").app.journal)
    written = [text for key, text in after.items() if text != before.get(key)]
    assert written
    assert not [text for text in written if "QUJD" in text]


def test_a_link_carries_the_emblem_and_leaves_the_picture_where_it_is(pictured):
    link = link_from(pictured, "Juno")
    assert "QUJD" not in repr(sharing.read(links.parse(link)))
    phone = Player(link).tap("Add to").edit("Juno", DEX=12)
    assert phone.sheet("Juno").emblem == "compass"
    juno = pictured.open(link_from(phone, "Juno")).tap("Update").sheet("Juno")
    assert (juno.attributes["DEX"], juno.picture) == (12, PICTURE)


def test_an_import_over_a_sheet_keeps_its_portrait(pictured):
    block = pictured.tap("Edit").tap("Copy stat block").host.clipboard
    pictured.open("#import").type(text=block.replace("DEX 11", "DEX 12"))
    juno = pictured.type(**{"0:clash": "replace"}).tap("Import").sheet("Juno")
    assert (juno.attributes["DEX"], juno.picture, juno.emblem) == (12, PICTURE, "compass")


@pytest.mark.parametrize("url", NOT_PICTURES, ids=range(len(NOT_PICTURES)))
def test_only_a_small_raster_image_is_taken_or_drawn(pictured, url):
    assert "PNG, JPEG or WebP" in pictured.tap("Edit").press("picture", url).alert
    assert portrait(pictured.sheet("Juno")._replace(picture=url)) == emblem("compass")
    saved = json.loads(backup.write(pictured.app.journal))
    saved["records"][f"characters/{pictured.id('Juno')}/picture"] = url
    with pytest.raises(Malformed, match="PNG, JPEG or WebP"):
        backup.read(saved)
