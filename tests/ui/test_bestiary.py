"""No foe on file is replaced or lost unless the gamemaster chooses it."""

import pytest

from stormtable.game.campaign import foes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene
from stormtable.game.core.limits import MOST_CHARACTERS
from stormtable.game.fight import lifecycle
from stormtable.game.fight.state import Band
from tests.ui.support import SEFA, lone


def block(name, strength):
    return f"{name}\nDEX 9 STR {strength} TOU 9 PER 9 MIN 9 CHA 9 SPI 9\nPossibilities: 4\n\n"


def on_file(player):
    return {each.name: each.attributes["STR"] for each in player.game.bestiary.values()}


def in_the_raid(player):
    (raid,) = player.game.scenes.values()
    foes = (player.game.bestiary[band.foe] for band in raid.foes)
    return [(each.name, each.attributes["STR"]) for each in foes]


def edit(player, name):
    (key,) = (key for key, each in player.game.bestiary.items() if each.name == name)
    move = foes.TakeOut(key)
    player.open("#bestiary")
    return player.push(next(b for b in player.buttons if b.name == "Edit" and move.foe in b.move))


@pytest.fixture
def gm(player):
    player.open("#import").type(text=block("Ogre", 14) + block("Imp", 5)).tap("Into the bestiary")
    bands = tuple(map(Band, player.game.bestiary))
    player.app.send(AddScene(Scene("Raid", foes=bands)))
    return player


def test_an_import_keeps_both_unless_told_to_update(gm):
    gm.open("#import").type(text=block("ogre", 15)).tap("Into the bestiary")
    assert on_file(gm) == {"Ogre": 14, "Imp": 5, "ogre (2)": 15}
    assert in_the_raid(gm) == [("Ogre", 14), ("Imp", 5)]
    gm.open("#import").type(text=block("Ogre", 16)).type(**{"0:on-file": "replace"})
    assert in_the_raid(gm.tap("Into the bestiary")) == [("Ogre", 16), ("Imp", 5)]


def test_two_blocks_of_one_name_in_one_paste_are_both_filed_once(player):
    for _ in range(2):
        player.open("#import").type(text=block("Ogre", 14) + block("Ogre", 15))
        assert on_file(player.tap("Into the bestiary")) == {"Ogre": 14, "Ogre (2)": 15}


@pytest.mark.parametrize(
    ("button", "expected"),
    [
        ("Move ", {"Ogre": 14, "Imp": 5, "Ogre (2)": 15}),
        ("Move and replace", {"Ogre": 15, "Imp": 5}),
    ],
)
def test_filing_from_the_table(gm, button, expected):
    gm.open("#import").type(text=block("Ogre", 15)).press("import", "foes")
    assert on_file(gm.open("#bestiary").tap(button)) == expected


@pytest.mark.parametrize(
    ("replaces", "names"), [("", ["Ogre", "Imp", "Imp (2)"]), ("yes", ["Ogre", "Imp"])]
)
def test_a_foe_from_three_numbers(gm, replaces, names):
    gm.open("#bestiary").type(name="Imp", skill=10, toughness=8, damage=12, replaces=replaces)
    assert list(on_file(gm.tap("Add it to the bestiary"))) == names


def test_renaming_a_foe_on_file_renames_it_in_its_encounters(gm):
    edit(gm, "Ogre").type(name="Troll").reloaded(f"#edit?who={gm.id('Troll')}").tap("Done")
    gm = gm.reloaded()
    assert (on_file(gm), gm.game.characters) == ({"Troll": 14, "Imp": 5}, {})
    assert in_the_raid(gm) == [("Troll", 14), ("Imp", 5)]


def test_editing_a_foe_whose_name_is_also_at_the_table(gm):
    gm.open("#import").type(text=block("Ogre", 15)).press("import", "foes")
    assert on_file(edit(gm, "Ogre").type(STR=13).tap("Done")) == {"Ogre": 13, "Imp": 5}


@pytest.mark.parametrize(
    ("replaces", "raid"), [("", [("Imp (2)", 14), ("Imp", 5)]), ("yes", [("Imp", 14)] * 2)]
)
def test_renaming_onto_a_name_in_use(gm, replaces, raid):
    assert "name-on-file" in edit(gm, "Ogre").type(name="Imp").screen.flags
    gm.type(replaces=replaces).tap("Done")
    assert (in_the_raid(gm), on_file(gm)) == (raid, dict(raid))


def test_a_fight_ends_with_a_full_bestiary_and_loses_no_foe(party):
    scarab = party.sheet("Scarab")
    extras = (scarab._replace(name=f"Extra {n}") for n in range(MOST_CHARACTERS - 1))
    party.app.send(foes.FileBlocks(tuple(extras)))
    party.app.send(lifecycle.StartFight(tuple(party.game.characters)))
    game = party.open("#fight").tap("Menu").tap("End fight").game
    assert (game.fight, len(game.bestiary)) == (None, MOST_CHARACTERS)
    assert "Doctor Scarab" in on_file(party)
    left = [each.name for each in game.characters.values() if not each.is_hero]
    assert left == ["Thug 1", "Thug 2", "Thug 3"]


def test_a_torglike_foe_needs_no_armour():
    player = lone(SEFA, "#pool").open("#bestiary").type(name="Raider", pool=5, body=3)
    player.tap("Add it to the bestiary")
    (filed,) = player.game.bestiary.values()
    raider = player.tap("Make a scene").tap("Start").sheet("Raider")
    assert (raider.armour, raider.shown_emblem) == (0, filed.shown_emblem)


def test_reinforcements_come_past_an_open_encounter_and_close_the_menu(party):
    party.open("#bestiary").tap("Move ").tap("Make a scene: Thug")
    (scene,) = party.tap("Add to scene: Thug").game.scenes.values()
    assert [(party.game.bestiary[band.foe].name, band.how_many) for band in scene.foes] == [
        ("Thug", 2)
    ]
    assert "Thug" in party.region("bestiary-scenes")
    party.tap("Start").tap("Menu").open("#bestiary")
    assert "preparing" not in party.screen.flags
    assert not party.tap("Join the fight").offers("End fight")
