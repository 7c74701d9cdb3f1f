"""Torglike tables and links as format 2 stored them."""

import json

import pytest

from stormtable.formats import links, sharing
from stormtable.formats.saves import backup, records
from stormtable.formats.saves.codec import to_json
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.resolving import Redirect, Resolve
from tests.cases import FIXTURES
from tests.game.support import Fight, Torglike


def restored(name):
    table = Fight("pool")
    table.journal = backup.read(json.loads((FIXTURES / name).read_text("utf-8")))
    return table


def every_game(table):
    """From the oldest that Undo reaches to the newest that Redo does."""
    while table.journal.can_undo:
        table.play(Undo())
    games = [table.game]
    while table.journal.can_redo:
        games.append(table.play(Redo()).game)
    return games


@pytest.mark.parametrize(
    "name", ["format-2/pool-fight.stormtable.json", "format-2/torglike/target-removed.json"]
)
def test_the_old_default_of_stagger_goes_from_the_table_and_its_steps(name):
    for game in every_game(restored(name)):
        assert '"pool-stagger":"yes"' not in to_json(game)


@pytest.mark.parametrize(("name", "now"), [("chosen", "yes"), ("undone", "no")])
def test_stagger_stays_from_the_moment_that_it_was_chosen(name, now):
    """The moves set the edition, stagger to no, stagger to yes, and the cap."""
    table = restored(f"format-2/torglike/stagger-{name}.json")
    assert table.game.table.rulings.of("pool-stagger") == now
    choices = [game.table.rulings.of("pool-stagger") for game in every_game(table)]
    assert choices == ["no", "no", "no", "yes", "yes"]


def test_a_set_up_link_loses_the_old_default_of_stagger():
    link = json.loads((FIXTURES / "frozen/2/pool.links.json").read_text("utf-8"))["setup"]
    assert sharing.read(links.parse(link)).setup.rulings.of("pool-stagger") == "no"


def test_a_declaration_at_a_removed_target_is_mended_and_can_be_played_on():
    table = restored("format-2/torglike/target-removed.json")
    assert Torglike.THUG_1 not in to_json(table.game._replace(entrants={}))
    table.journal = records.load(records.all_records(table.journal))
    assert order.attempts(table.play(Undo()).game)[0].target == Torglike.THUG_1
    table.play(Redo(), Redo(), Undo())
    assert Torglike.THUG_1 not in to_json(table.game._replace(entrants={}))
    table.play(Redirect(Torglike.RAIN, Torglike.THUG_2), Resolve(Torglike.RAIN))
    assert table[Torglike.THUG_2].damage == (3, 0)
