"""A backup of a table that the browser may have already."""

import re

from stormtable.formats.saves import backup
from stormtable.game.core.journal import Journal
from stormtable.game.core.table_comparison import compare_histories
from tests.support import Player
from tests.ui.test_sharing import link_from


def backup_of(player):
    return backup.write(player.app.journal).encode()


def replaces_a_table(player):
    """Whether the preview of a backup has the button that keeps both tables instead."""
    return any(each.argument == "both" for each in player.buttons)


def in_play(player):
    return sorted(slot.head.name for slot in player.app.storage.slots if not slot.kept)


def test_a_players_backup_does_not_displace_the_campaign(party):
    phone = Player(link_from(party)).tap("Use it at").open(link_from(party, "Juno")).tap("Add to")
    assert not replaces_a_table(party.receive(backup_of(phone)))
    assert in_play(party.tap("Restore")) == ["My table", "My table"]


def test_nor_does_one_that_has_the_campaigns_id_as_in_format_1(party):
    game = Player().game
    phone = Player()
    phone.host.spawn(phone.app.storage.add(Journal(game._replace(table=party.game.table))))
    phone.settled().go_to("Aysle")
    assert not replaces_a_table(party.receive(backup_of(phone)))
    assert in_play(party.tap("Restore")) == ["My table", "My table (backup)"]


def test_an_older_backup_says_what_would_be_lost_at_any_table(party):
    old = backup_of(party)
    party.edit("Juno", possibilities=4).open("#tables").type(name="Other").tap("Start it")
    assert replaces_a_table(party.receive(old)) and "My table" in party.elements("warning")[0]
    assert re.search("Juno Harrow.*4 → 10", party.elements("bullets")[-1])
    assert in_play(party.tap("Keep both")) == ["My table", "My table (backup)", "Other"]
    assert party.reloaded().sheet("Juno").possibilities == 10


def test_a_newer_backup_and_one_that_has_parted_are_told_apart(party):
    laptop = Player().receive(backup_of(party)).tap("Restore")

    def standing():
        """How the laptop's backup compares, and whether the preview warns that play is lost."""
        has_warning = bool(party.receive(backup_of(laptop)).elements("warning"))
        return compare_histories(laptop.app.journal, party.app.journal), has_warning

    assert standing() == ("same", False)
    laptop.edit("Juno", possibilities=4)
    assert standing() == ("newer", False)
    party.edit("Ibis", possibilities=1)
    assert standing() == ("parted", True)
    assert in_play(party.tap("Restore")) == ["My table"]
    assert "My table" in party.open("#tables").button("Bring back").name
