"""Every backup that Stormtable writes can be restored, however large it is."""

import pytest

from stormtable.formats import intake
from stormtable.formats.saves import backup
from tests.formats.frozen import FIRST
from tests.support import Player


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    """So that an ordinary backup is over it."""
    monkeypatch.setattr(intake, "LARGEST_FILE", 1000)
    monkeypatch.setattr(intake.check_size, "__defaults__", (1000,))


def test_a_backup_over_the_limit_is_restored_from_a_file_or_a_paste():
    table = Player("#table").tap("Add example party")
    text = backup.write(table.app.journal)
    assert Player().receive(text.encode()).press("restore").game == table.game
    assert intake.read_text(text).game == table.game


def test_so_is_one_of_format_2():
    data = (FIRST / "d20.stormtable.json").read_bytes()
    assert Player().receive(data).press("restore").game.table.story.act == 2


def test_other_json_over_the_limit_is_refused():
    assert "too large" in Player().receive(b'{"name": "%s"}' % (b"x" * 1000)).alert
