"""Names with numbers, in other scripts, or changed since."""

import re

import pytest

from stormtable.game.characters.roster import AddFoes, AddHero
from stormtable.ui.components.log_lines import log_line
from stormtable.wording.events import Line


def test_foes_keep_a_number_that_is_part_of_their_name(player):
    player.app.send(AddFoes("Unit 731", "ord", 2, (9, 9, 12)))
    assert [each.name for each in player.settled().game.characters.values()] == [
        "Unit 731 1",
        "Unit 731 2",
    ]


def test_a_download_is_named_in_the_tables_own_script(party):
    party.open("#settings").type(name="Буря").open("#export").tap("Party").tap("Download a backup")
    assert [*party.host.downloads] == ["буря-party.csv", "буря-2027-01-15.stormtable.json"]


@pytest.mark.parametrize("name", ["דני כהן", "ليلى", "علی\u200cرضا"])
def test_a_right_to_left_name_is_isolated(party, name):
    line = log_line(0, Line(f"hits {name}: 3 shock", name=f"{name} 2"))
    assert f"<b><bdi>{name} 2</bdi>: </b>hits <bdi>{name}</bdi>: 3 shock" in line
    party.edit("Juno", name=name).open("#table").tap(f"Spend one Possibility: {name}")
    assert f"<bdi>{name}</bdi>" in party.screen.regions["message"]


def test_the_ledger_opens_with_the_name_that_was_typed_in(player):
    player.app.send(AddHero())
    player.edit("New hero", name="Vera").open("#export").tap("Ledger")
    assert re.search(",Vera,[^,]+,10,10", player.host.downloads["my-table-ledger.csv"])
