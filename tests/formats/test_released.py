"""What format 1 wrote opens whole. The files in fixtures/format-1 must never be changed."""

import json

import pytest

from stormtable.formats.codec import plain
from stormtable.game.character import Character, Tool
from stormtable.game.play import Action, Intent, Numbers, Pool
from stormtable.game.state import Table
from stormtable.rules.d20.roll import Setup
from tests.cases import FIXTURES
from tests.storage.support import MemoryStore
from tests.support import Player

FORMAT_1 = FIXTURES / "format-1"


def restored(name):
    return Player().receive((FORMAT_1 / name).read_bytes()).press("restore")


def stored():
    store, saved = MemoryStore(), json.loads((FORMAT_1 / "storage.json").read_text())
    store.head_texts, store.records = saved["heads"], saved["records"]
    return Player(store=store)


def check_the_ibis(ibis):
    assert (ibis.kind, ibis.cosm, ibis.possibilities) == ("hero", "Nile Empire", 0)
    assert (ibis.notes, ibis.maxima, ibis.hand) == ("Line one\nLine two", {"DEX": 15}, (0, 0, 1))
    assert (ibis.state, ibis.conditions, ibis.value("taunt")) == (
        "3 shock, K held",
        ("stymied",),
        10,
    )
    assert ibis.tools == (Tool("shock gauntlet", 16, "tech", 21),)


def check_the_setup(game):
    assert (game.table.name, game.zone.name, game.cant) == ("Fixture", "Nile Empire / Moonside", 4)
    assert (game.table.rulings.of("edition"), game.cosm("Moonside").axioms) == (
        "1.0",
        (1, 2, 3, 30),
    )


@pytest.mark.parametrize("opened", [stored, lambda: restored("d20.stormtable.json")])
def test_a_d20_table(opened):
    player = opened()
    check_the_ibis(player.sheet("Ibis"))
    check_the_setup(player.game)
    assert [c.possibilities for c in player.game.characters.values()] == [10, 0, 9, 9, 6, 0, 0, 0]
    assert (player.sheet("Tall").bubble, player.game.table.clock) == (890, (1, 2))
    assert str(player.game.play.blows[0].blow) == "1 wound, K, 3 shock"
    assert player.press("redo").sheet("Juno").possibilities == 11
    assert player.open("#roll").press("back").throw(5).outputs["die-total"] == "21"
    while player.app.journal.can_undo:
        player.press("undo")
    assert (player.game.characters, player.alerts) == ({}, [])


def test_a_pool_table():
    player = restored("pool.stormtable.json")
    assert player.sheet("Juno").state == "2 shock, 1 killing"
    outputs = player.open("#pool").press("back").throw(1, 1, 1, 2, 3).outputs
    assert (outputs["sides"], outputs["sets"]) == ("6", "3x1,2x6")


def test_sharing_links():
    links = json.loads((FORMAT_1 / "links.json").read_text())
    check_the_ibis(Player(links["character"]).press("add").sheet("Ibis"))
    check_the_setup(Player(links["setup"]).press("update").game)


def test_what_a_record_leaves_out_keeps_its_meaning():
    """A record omits every field that has its default, so no default may change."""
    defaults = {
        kind.__name__: json.loads(json.dumps(kind._field_defaults))
        for kind in (Character, Table, Action, Intent, Numbers, Setup, Pool)
    }
    released = json.loads((FORMAT_1 / "defaults.json").read_text())
    assert {
        name: {key: defaults[name][key] for key in old} for name, old in released.items()
    } == released
    assert plain(Table("t")) == {"id": "t"}
