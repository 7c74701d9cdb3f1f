import pytest

from tests.live.support import shared_fight


@pytest.fixture
def gm():
    return shared_fight()


@pytest.fixture
def juno(gm):
    return gm.seat("Juno")
