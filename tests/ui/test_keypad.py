"""An iPhone's number pad has only digits. A field that needs more names it in `data-keys`."""

from html.parser import HTMLParser

import pytest

from stormtable.formats.fields import GappedNumbers, MaybeNumber, Number, Numbers
from stormtable.ui.components.tray import DIE
from stormtable.ui.router import SCRATCHES, VIEWS
from tests.page import PAGE
from tests.support import Player


class Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.typed, self.keys, self._view = [], set(), ""
        self.feed(PAGE)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._view = attributes.get("data-view", self._view)
        self.keys |= set(attributes.get("data-key", ""))
        if tag == "input" and "type" not in attributes:
            self.typed.append(
                pytest.param(self._view, attributes, id=f"{self._view}-{attributes['name']}")
            )


INPUTS = Inputs()


@pytest.fixture(scope="module")
def router():
    return Player().router


def keys_for(field):
    """None for a field that is not of numbers. A skill value, which can be signed, takes a sum."""
    if isinstance(field, Number | MaybeNumber):
        return "-+" if field.low < 0 else ""
    if isinstance(field, GappedNumbers):
        return "-+," if field.low < 0 else ","
    return "," if isinstance(field, Numbers) or field is DIE else None


@pytest.mark.parametrize(("view", "attributes"), INPUTS.typed)
def test_a_field_of_numbers_has_the_number_pad_and_the_keys_that_it_lacks(router, view, attributes):
    views = (router.view_at(paths[view]) for paths in (VIEWS, SCRATCHES) if view in paths)
    needs = [keys_for(each.fields.get(attributes["name"])) for each in views]
    has_pad = attributes.get("inputmode") == "numeric"
    if has_pad:
        assert (
            set("".join(filter(None, needs))) <= set(attributes.get("data-keys", "")) <= INPUTS.keys
        )
    else:
        assert "" not in needs, "A plain count should have the number pad"
