import pytest
from hypothesis import HealthCheck, Phase, settings

from stormtable.game.core import state
from tests.support import Player

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def player():
    return Player()


@pytest.fixture
def party(player):
    """A player at a d20 table with the example party."""
    player.open("#table").tap("Add example party").open("#")
    return player


@pytest.fixture
def pool_party(player):
    """The same at a Torglike table."""
    player.open("#settings").type(system="pool")
    return player.open("#table").tap("Add example party").open("#")


@pytest.fixture
def trying():
    return Player().press("try-a-fight")


@pytest.fixture
def pool_fight():
    return Player().press("try-a-fight", "pool")


@pytest.fixture(autouse=True)
def real_cards_unless_dealt(request, monkeypatch):
    """A random hand would get in the way of a test that is about something else."""
    if not request.node.get_closest_marker("dealt"):
        monkeypatch.setattr(state, "_NEW_TABLE", state.Table(""))
