import pytest

from tests.storage.support import MemoryStore, Tab


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def tab(store):
    """A tab at a stored table, in the slot `first`, with the moves `a` and `b`."""
    return Tab(store).play("a", "b")


@pytest.fixture
def other(tab):
    """A second tab at the same table."""
    return Tab(tab.store)
