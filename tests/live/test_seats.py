"""Whose link shows the table, which table it shows, and what an error at one seat does."""

import pytest

from stormtable.formats.saves import backup
from stormtable.game.characters import roster
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.fight.lifecycle import EndFight
from stormtable.live import orders
from stormtable.live.player_view import Views
from tests.live.support import Tab


def balance(tab):
    return tab.sheet("Juno").possibilities


def restore(gm, text):
    return gm.receive(text.encode()).soon().tap("Restore this backup").soon(5)


def test_the_seats_follow_a_restored_backup_and_a_copy_that_is_brought_back(gm, juno):
    saved = backup.write(gm.app.journal)
    juno.open("#sheet").tap("Spend one").soon()
    gm.make(ledger.Award(3)).make(ledger.Award(2))
    assert balance(juno) == 14
    assert not restore(gm, saved).offers("Back to that table")
    assert balance(juno) == balance(gm) == 10
    juno.tap("Spend one").soon()
    assert balance(juno) == balance(gm) == 9
    gm.open("#tables").soon().tap("Bring back").soon(5)
    assert balance(juno) == balance(gm) == 14
    juno.tap("Spend one").soon()
    assert balance(juno) == balance(gm.reloaded().soon()) == 13


def test_bringing_back_a_copy_revives_no_withdrawn_link(gm, juno):
    restore(gm, backup.write(gm.app.journal)).open("#live").tap("Withdraw: Juno").tap("Withdraw it")
    gm.open("#tables").soon().tap("Bring back").soon(5).make(ledger.Award(1)).soon(5)
    assert (balance(gm), balance(juno)) == (11, 10)


def test_a_hero_who_is_only_in_the_backup_gets_a_seat(gm):
    gm.open("#live").tap("Stop sharing").make(roster.AddHero())
    saved = backup.write(gm.app.journal)
    gm.make(Undo()).tap("Start sharing")
    assert len(restore(gm, saved).app.shared.sharing.seats) == len(gm.game.party) + 1


@pytest.mark.parametrize("is_open", [True, False])
def test_there_is_no_way_back_to_a_deleted_table(gm, juno, is_open):
    shared = gm.app.storage.slot
    gm.open("#tables")
    if not is_open:
        assert gm.press("new-table").soon().offers("Back to that table")
    assert not gm.open("#tables").press("delete", shared).soon().offers("Back to that table")
    assert not gm.press("erase", shared).soon().offers("Back to that table")


@pytest.mark.parametrize("leave", [roster.Bench, roster.RemoveCharacter])
def test_the_link_of_a_hero_who_is_out_of_the_party_shows_nothing(gm, juno, leave):
    gm.make(EndFight())
    juno.open("#sheet")
    gm.make(leave(gm.id("Juno"))).make(ledger.Award(1)).soon(1)
    assert (juno.settled().player.view, juno.game.characters) == (None, {})
    assert juno.player.trouble and "Ibis" not in str(juno.browser.kept)
    assert Tab(gm.evening, str(juno.player.link)).soon().player.view is None
    juno = juno.reloaded().soon()
    gm.make(Undo(), Undo())
    assert (balance(juno.soon()), juno.player.trouble) == (10, "")


def test_a_benched_heros_link_can_be_withdrawn(gm, juno):
    gm.make(EndFight(), roster.Bench(gm.id("Juno")))
    gm.open("#live").tap("Withdraw: Juno").tap("Withdraw it").make(Undo())
    assert juno.soon(5).player.view is None


@pytest.mark.parametrize("label", ["Leave the table", "Forget it"])
def test_leaving_erases_the_view_and_the_waiting_orders(gm, juno, label):
    link = str(juno.player.link)
    gm.evening.set_relay(False)
    juno.open("#sheet").tap("Spend one").soon(1)
    if label == "Forget it":
        juno.close()
        juno = Tab(gm.evening, "", juno.browser)
    juno.open("#more").press("leave-seat").soon(1)
    assert not any(juno.browser.kept.values())
    gm.evening.set_relay(True)
    assert balance(juno.open(link).soon(5)) == balance(gm) == 10


def test_an_error_in_one_view_is_reported_and_silences_no_other(gm, juno, monkeypatch):
    ibis, for_seat, broken = gm.seat("Ibis"), Views.for_seat, gm.id("Juno")
    before = ibis.sheet("Ibis").possibilities

    def failing(views, hero):
        if hero == broken:
            raise KeyError("Mobius")
        return for_seat(views, hero)

    with monkeypatch.context() as patch:
        patch.setattr(Views, "for_seat", failing)
        gm.make(ledger.Award(1))
        assert (ibis.sheet("Ibis").possibilities, ibis.player.trouble) == (before + 1, "")
        assert "Juno" in gm.soon(20).alert and "KeyError" in gm.alert
        assert "error" in juno.settled().alert and balance(juno) == 10
        assert "Mobius" not in "".join(gm.evening.texts_to_seats())
    assert (balance(juno.soon(5)), juno.player.trouble, gm.settled().alert) == (11, "", "")


def test_an_error_in_an_order_is_reported_and_the_seat_plays_on(gm, juno, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(orders, "move_for", lambda *_: {}["Mobius"])
        juno.open("#sheet").tap("Spend one").soon()
    assert "error" in juno.alert and not juno.player.waiting
    assert "KeyError" in gm.settled().alert and balance(gm) == 10
    assert "Mobius" not in "".join(gm.evening.texts_to_seats())
    assert balance(juno.tap("Spend one").soon()) == 9
    assert not gm.tap("Close").alert
