"""Scenes that cross several views."""

from stormtable.game.events.characters import BubbleEnded
from tests.support import Player, numbers_in
from tests.ui.test_sharing import link_from


def balances(player):
    return [each.possibilities for each in player.game.characters.values()]


def test_a_torglike_scene_in_a_foreign_cosm(pool_party):
    table = pool_party.go_to("Living Land").open("#table").tap("Reality bubble: Juno")
    table.attack("Juno", "Scarab").choose("spend").tap("Counter it")
    assert table.throw(8, 8, 8, 1, 2, 3, 10).outputs["success"] == "yes"
    assert table.events()[-1].sets == ((3, 8),)
    table.tap("Blow to Doctor Scarab").type(shock=3, killing=1).choose("buy-off")
    table.open("#table").type(minutes=15).tap("Let them pass")
    assert [entry.who for entry in table.entries(BubbleEnded)] == [table.id("Juno")]
    assert table.tap("Roll: Juno").throw(4, 4, 1, 2, 3, 5, 6).next_die == 20
    assert table.throw(1).outputs["disconnected"] == "yes"
    assert "disconnected" in table.open("#table").insist("Reality bubble: Juno").alert
    table.tap("Reconnect: Juno").throw(7, 7, 1, 2).open("#table")
    assert (balances(table), table.offers("Reconnect")) == ([8, 10, 10, 4, 0, 0, 0], False)


def test_awards_are_spent_on_a_sheet_that_then_goes_to_its_player(party):
    party.open("#table").type(amount=12).tap("Award", exact=True)
    party.open(f"#sheet?who={party.id('Wrenna')}").tap("Improve")
    party.type(what="land vehicles", foreign="yes").tap("Buy land vehicles 1").type(what="STR")
    assert numbers_in(party.button("Buy STR").name)[-2:] == [18, 24] and not party.offers("Buy STR")
    party.open("#table").type(amount=6).tap("Award", exact=True).open("#improve").tap("Buy STR 8")
    assert balances(party) == [28, 28, 0, 28, 6, 0, 0, 0]
    phone = Player(link_from(party, "Wrenna"))
    assert ("STR 8" in phone.text, "land vehicles +1" in phone.text) == (True, True)
    assert balances(phone.tap("Add to My table")) == [0]


def test_mistakes_are_taken_back_and_nothing_paid_is_dropped(party):
    party.attack("Juno", "Scarab").throw(6).choose("spend").throw(12).choose("deal")
    party.tap("Undo").tick("Thug 1").attack("Tall", "Thug 2").throw(3).tap("Undo").throw(2)
    later = party.reloaded().tap("Juno Harrow: a blow to deal").choose("deal")
    assert later.sheet("Thug 1").health.wounds == 2
    assert balances(later) == [9, 10, 10, 10, 6, 0, 0, 0]
