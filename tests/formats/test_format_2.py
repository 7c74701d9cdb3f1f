"""Samples of format 2, which every later release must open whole."""

import json

import pytest

from stormtable.formats.saves.codec import typed
from stormtable.formats.saves.format_2 import encounters
from stormtable.formats.saves.format_2.saved_table import SavedTable
from stormtable.game.campaign.adventure import Scene
from stormtable.game.core import edits
from stormtable.game.core.place import Place
from stormtable.game.core.state import Game
from stormtable.game.fight.state import Band
from tests.cases import FIXTURES
from tests.storage.support import MemoryStore
from tests.support import Player

FORMAT_2 = FIXTURES / "format-2"


def stored():
    store, saved = MemoryStore(), json.loads((FORMAT_2 / "storage.json").read_text())
    store.head_texts, store.records = saved["heads"], saved["records"]
    return Player(store=store)


def restored(name="fight"):
    return Player().receive((FORMAT_2 / f"{name}.stormtable.json").read_bytes()).press("restore")


@pytest.mark.parametrize("opened", [stored, restored])
def test_a_fight_goes_on_from_a_paid_die_with_a_blow_waiting(opened):
    player = opened().open("#fight")
    game = player.game
    assert (game.fight.round, game.fight.line.heroes, game.fight.task.name) == (2, "up", "Bomb")
    assert [each.name for each in game.bestiary.values()] + [
        s.title for s in game.scenes.values()
    ] == ["Guard"] * 2
    assert [game.name_of(blow.owner) for blow in game.blows] == ["Doctor Scarab"]
    assert player.sheet("Juno").possibilities == 9
    assert "2 + 10 (raised from 3) + 15 = 27" in player.throw(15).text
    while player.app.journal.can_undo:
        player.tap("Undo")
    assert (player.game.fight.round, player.game.bestiary) == (1, {})


def test_a_torglike_fight():
    game = restored("pool-fight").game
    assert (game.table.system, len(game.combatants)) == ("pool", 11)


def test_links():
    links = json.loads((FORMAT_2 / "links.json").read_text())
    assert Player(links["character"]).tap("Add to").sheet("Juno").possibilities == 9
    assert "A fight to try" in Player(links["setup"]).text


def test_an_encounter_becomes_a_scene_in_the_game_and_in_every_undo_step():
    band = {"foe": "f", "how_many": 2, "hidden": True}
    first = {"name": "Encounter 1", "bands": [], "dramatic": True, "cosm": ""}
    last = first | {"name": "Raid", "bands": [band], "cosm": "Aysle"}
    changes = [[["encounters", "e", f], first[f], last[f], None] for f in ("name", "bands", "cosm")]
    steps = [{"edits": [[["encounters", "e"], None, first, 0]]}, {"edits": changes}]
    saved = SavedTable({"table": {"id": "t"}, "encounters": {"e": last}}, [], steps)
    encounters.upgrade_table(saved)
    game, (added, changed) = typed(Game, saved.game), (step["edits"] for step in saved.steps)
    assert game.scenes == {"e": Scene("Raid", "", Place("Aysle"), True, (Band("f", 2, True),))}
    game = edits.applied(game, edits.inverse(typed(tuple[edits.Edit, ...], changed)))
    assert game.scenes == {"e": Scene("Encounter 1", dramatic=True)}
    assert edits.applied(game, edits.inverse(typed(tuple[edits.Edit, ...], added))).scenes == {}
