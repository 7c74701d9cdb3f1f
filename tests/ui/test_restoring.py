"""A backup of a table that the browser may have already."""

from stormtable.formats.saves import backup
from stormtable.game.core.journal import Journal
from tests.support import Player
from tests.ui.test_sharing import link_from


def backup_of(player):
    return backup.write(player.app.journal).encode()


def in_play(player):
    return sorted(slot.head.name for slot in player.app.storage.slots if not slot.kept)


def test_a_players_backup_does_not_displace_the_campaign(party):
    phone = Player(link_from(party)).tap("Use it at").open(link_from(party, "Juno")).tap("Add to")
    assert "No table here changes" in party.receive(backup_of(phone)).text
    assert in_play(party.tap("Restore")) == ["My table", "My table"]


def test_nor_does_one_that_has_the_campaigns_id_as_in_format_1(party):
    game = Player().game
    phone = Player()
    phone.host.spawn(phone.app.storage.add(Journal(game._replace(table=party.game.table))))
    phone.settled().go_to("Aysle")
    assert "No table here changes" in party.receive(backup_of(phone)).text
    assert in_play(party.tap("Restore")) == ["My table", "My table (backup)"]


def test_an_older_backup_says_what_would_be_lost_at_any_table(party):
    old = backup_of(party)
    party.edit("Juno", possibilities=4).open("#tables").type(name="Other").tap("Start it")
    assert "The backup is older than My table" in party.receive(old).text
    assert "What would change at My table Juno Harrow: Possibilities 4 → 10" in party.text
    assert in_play(party.tap("Keep both")) == ["My table", "My table (backup)", "Other"]
    assert party.reloaded().sheet("Juno").possibilities == 10


def test_a_newer_backup_and_one_that_has_parted_are_told_apart(party):
    laptop = Player().receive(backup_of(party)).tap("Restore")
    assert "the same play" in party.receive(backup_of(laptop)).text
    newer = backup_of(laptop.edit("Juno", possibilities=4))
    assert "The backup is newer" in party.receive(newer).text
    assert "gone their own way" in party.edit("Ibis", possibilities=1).text
    assert in_play(party.tap("Restore")) == ["My table"]
    assert party.open("#tables").offers("Bring back In place of My table")
