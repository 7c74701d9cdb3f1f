"""What format 1 wrote opens whole. The files in fixtures/format-1 must never be changed.

Commit 2c1d7e4 made them. A `.seen.json` has its storage, and what it showed at every undo step.
"""

import json

import pytest

from stormtable.formats.saves.format_1 import shapes
from stormtable.game.characters.character import Tool
from stormtable.game.systems.d20.setup import roll_of
from stormtable.wording.events import for_gamemaster
from tests.cases import FIXTURES
from tests.storage.support import MemoryStore
from tests.support import Player

FORMAT_1 = FIXTURES / "format-1"


def restored(name):
    return Player().receive((FORMAT_1 / name).read_bytes()).press("restore")


def stored(saved=None):
    store, saved = MemoryStore(), saved or json.loads((FORMAT_1 / "storage.json").read_text())
    store.head_texts, store.records = saved["heads"], saved["records"]
    return Player(store=store)


def check_the_ibis(ibis):
    assert (ibis.kind, ibis.cosm, ibis.possibilities) == ("hero", "Nile Empire", 0)
    assert (ibis.notes, ibis.maxima, ibis.hand) == ("Line one\nLine two", {"DEX": 15}, (0, 0, 1))
    assert (ibis.state, ibis.conditions, ibis.value("taunt")) == (
        "3 shock, half knocked out (K)",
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
    assert str(player.game.blows[0].plan.blow) == "1 wound, K, 3 shock"
    assert player.tap("Redo").sheet("Juno").possibilities == 11
    assert player.open("#roll").throw(5).outputs["die-total"] == "21"
    while player.app.journal.can_undo:
        player.tap("Undo")
    assert (player.game.characters, player.alerts) == ({}, [])


def test_a_pool_table():
    player = restored("pool.stormtable.json")
    assert player.sheet("Juno").state == "2 shock, 1 killing"
    outputs = player.open("#pool").throw(1, 1, 1, 2, 3).outputs
    assert (outputs["sides"], outputs["sets"]) == ("6", "3x1,2x6")


def test_sharing_links():
    links = json.loads((FORMAT_1 / "links.json").read_text())
    check_the_ibis(Player(links["character"]).press("add").sheet("Ibis"))
    check_the_setup(Player(links["setup"]).press("update").game)


def test_what_a_record_left_out_keeps_its_meaning():
    released = json.loads((FORMAT_1 / "defaults.json").read_text())
    frozen = {name: getattr(shapes, name)._field_defaults for name in released}
    assert json.loads(json.dumps(frozen)) == released


def seen(name):
    return json.loads((FORMAT_1 / f"{name}.seen.json").read_text())


def facts(game):
    sheets = game.characters
    return {
        "place": game.zone.name,
        "round": game.table.clock.round,
        "sheets": [
            f"{c.name}: {c.possibilities}; {c.state}; {','.join(c.conditions)}"
            for c in sheets.values()
        ],
        "blows": [f"{sheets[each.owner].name}: {each.plan.blow}" for each in game.blows],
    }


@pytest.mark.parametrize("name", ["mob", "countered", "pools"])
@pytest.mark.parametrize("source", ["storage", "backup"])
def test_every_step_of_the_history_is_as_it_was(name, source):
    then = seen(name)
    player = stored(then["storage"]) if source == "storage" else restored(f"{name}.stormtable.json")
    player = player.reloaded("#table")
    assert [str(for_gamemaster(player.game, entry)) for entry in player.app.journal.log] == then[
        "log"
    ]
    assert facts(player.game) == then["states"][then["done"]]
    while player.offers("Undo"):
        player.tap("Undo")
    states = [facts(player.game)]
    while player.offers("Redo"):
        states.append(facts(player.tap("Redo").game))
    assert (states, player.alerts) == (then["states"], [])


def test_a_mob_goes_on_from_its_second_member_with_the_firsts_blow_waiting():
    player = stored(seen("mob")["storage"]).throw(1, 2)
    assert [line.split(":")[0] for line in player.log[-3:]] == ["Thug 2", "Thug 3", "Every Thug"]
    assert player.screen.values["who"] == player.id("Wrenna")
    assert player.tap("Take all of it").open("#buyoff").screen.values["who"] == ""


def test_a_countered_roll_keeps_its_dns_and_can_still_be_paid_back():
    player = stored(seen("countered")["storage"])
    assert player.outputs["dns"] == "7,16"  # The typed 5 was the first target's alone.
    assert roll_of(player.game, player.id("Juno")).dice.countered
    player.tap("Clear")
    assert [player.sheet(name).possibilities for name in ("Juno", "Scarab")] == [10, 6]
    assert player.sheet("Juno").conditions == ("stymied",)


def test_text_that_was_typed_and_not_sent_is_still_there():
    player = stored(seen("countered")["storage"]).open("#table")
    assert player.screen.values["why"] == "for the act"
    assert (
        player.open(f"#edit?who={player.id('Wrenna')}").screen.values["notes"] == "half a thought"
    )


def test_a_countered_pool_is_finished_on_d10s():
    player = stored(seen("pools")["storage"]).throw(9, 1, 2, 3, 4)
    assert (player.outputs["sets"], player.offers("Blow to Doctor Scarab")) == ("2x7", True)
