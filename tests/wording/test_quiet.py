"""At the table, what did not happen is not announced. A scratch calculator shows every output."""

import re

import pytest

from tests.support import Player, text_of


def on_show(player):
    markup = player.screen.regions[f"{player.screen.view}-answer"]
    return text_of(re.sub(r"<(div|span) hidden>.*?</\1>", "", markup))


@pytest.mark.parametrize(
    ("view", "fields", "faces", "nothings"),
    [
        (
            "roll",
            {"value": 14, "dn": 10},
            [15],
            ["Glory no", "Disconnects no", "With a Poss. 100%"],
        ),
        ("pool", {"size": 2}, [3, 3, 12], ["Disconnected no"]),
        ("buyoff", {"shock": 12}, [], ["Wounds 0", "Has a K no", "Conscious yes", "down no"]),
        ("pool-buyoff", {"shock": 6}, [], ["Killing 0"]),
        ("many", {"count": 3, "value": 9, "dn": 8, "dice": 15}, [], ["Glory no", "Disconnects no"]),
    ],
)
def test_only_a_scratch_says_what_did_not_happen(view, fields, faces, nothings):
    query = "&".join(f"{name}={value}" for name, value in fields.items())
    scratch = Player(f"#{view}?{query}").throw(*faces)
    table = Player(f"#{view}").type(**fields).throw(*faces)
    assert [words for words in nothings if words in on_show(scratch)] == nothings
    assert [words for words in nothings if words in on_show(table)] == []
    assert table.outputs == scratch.outputs


def test_what_did_happen_is_said():
    assert "Wounds 1" in on_show(Player("#buyoff").type(wounds=4))
    assert "Glory!" in on_show(Player("#roll").throw(20, 20, 20, 5))


def test_a_bought_die_is_priced_by_what_it_may_bring_and_not_by_what_it_must(player):
    """Superior is sure. Spectacular needs 16 more: a 16 to 20, or a 10 and then 6 or more."""
    assert "28.8% for spectacular" in on_show(player.type(value=14, dn=12).throw(15))
