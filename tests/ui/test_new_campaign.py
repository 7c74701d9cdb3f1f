"""Starting a campaign from the front page."""

from tests.support import Player


def test_the_choices_become_the_table_in_one_step():
    gm = Player("#start").type(system="pool").open("#campaign")
    before = gm.game
    gm.type(name="The Long Storm", place="Aysle", pool_threat="no").tap("Start the campaign")
    table = gm.reloaded("#table").game.table
    assert (table.name, table.system, table.place.first) == ("The Long Storm", "pool", "Aysle")
    assert table.rulings.changed == (("pool-threat", "no"),)
    assert "campaign-started" in gm.screen.flags
    assert gm.tap("Undo").game == before


def test_no_choice_is_needed(player):
    assert player.open("#campaign").tap("Start the campaign").game.table.name == "My campaign"


def test_a_table_that_is_in_use_is_kept(party):
    old, slot = party.game, party.app.storage.slot
    party.open("#campaign").type(system="pool").tap("Start the campaign")
    assert (party.game.table.system, party.game.characters) == ("pool", {})
    assert party.open("#tables").press("open", slot).game == old
