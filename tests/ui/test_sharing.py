import base64
import re
import zlib

import pytest

from stormtable.game.events.characters import BalanceSet
from tests.support import Player


def link_from(player, name=None):
    player.open(f"#send?who={player.id(name)}" if name else "#send")
    return player.press("copy").host.clipboard


def test_a_character_is_shown_asked_about_and_kept_in_step(party):
    phone = Player(link_from(party, "Juno") + ").")
    assert "fire combat +3" in phone.text
    assert not phone.game.characters
    assert phone.press("add").sheet("Juno") == party.sheet("Juno")

    party.edit("Juno", possibilities=7, name="Juno H.")
    assert "10 → 7" in phone.open(link_from(party, "Juno")).text
    assert phone.press("update").sheet("Juno") == party.sheet("Juno")
    assert [(e.event.source, e.amount) for e in phone.entries(BalanceSet)] == [("from a link", -3)]
    assert phone.tap("Undo").sheet("Juno").possibilities == 10


def test_a_set_up_is_adopted_and_then_updated(party):
    party.open("#settings").type(edition="1.0").open("#cosms").type(cosm="Aysle", cant=5).press(
        "save"
    )
    phone = Player(link_from(party))
    assert "Edition 1.0" in phone.text
    assert re.search(r"Aysle\D*3\D*→ 5", phone.text)
    assert phone.press("update").game.cosms == party.game.cosms
    assert phone.game.table.rulings == party.game.table.rulings
    assert re.search("Core Earth.*→ Aysle", phone.open(link_from(party.go_to("Aysle"))).text)
    assert (phone.press("update").game.cant, phone.tap("Undo").game.cant) == (5, 3)


def test_a_character_of_the_other_system_gets_a_table_of_their_own(party):
    other = Player("#settings").type(system="pool").open("#table").tap("Add example party")
    party.open(link_from(other, "Tall")).press("new-table")
    assert (party.game.table.system, len(party.game.characters), len(party.store.head_texts)) == (
        "pool",
        1,
        2,
    )


def test_a_link_cut_anywhere_is_refused(party):
    link = link_from(party, "Juno")
    for end in range(link.index("?"), len(link)):
        assert "cut short" in party.open(link[:end]).alert


def packed(text):
    return f"#share?data={base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip('=')}&v=1"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#share?data=eNoBAQ!!&v=1", "damaged"),
        ("#share?data=AAAA&v=4", "newer"),
        (packed(b" " * 10_000_000), "past the limit"),
        (packed(b"[" * 100_000), "damaged"),
        (packed(b"{}"), "neither"),
        (packed(b'{"character":{"id":"a","name":"A","attributes":{"DEX":1}}}'), "Attributes"),
    ],
    ids=range(6),
)
def test_refusals(player, link, cause):
    assert cause in player.open(link).alert


def test_a_saved_copy_of_unknown_origin_makes_links_without_a_path(party):
    party.host.address = ""
    link = link_from(party, "Juno")
    assert link.startswith("index.html#share?")
    assert Player("#import").type(text=link).press("open-link").press("add").sheet("Juno")


def test_a_link_that_opened_in_safari_is_copied_across_to_the_app(party):
    copied = Player(link_from(party, "Juno")).tap("Copy this link").host.clipboard
    app = Player("#import").type(text=copied).tap("Open it").tap("Add to")
    assert app.sheet("Juno") == party.sheet("Juno")
