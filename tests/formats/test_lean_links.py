"""A link leaves out what is empty, so those defaults are a part of its format."""

import json

from stormtable.formats import links, sharing
from tests.cases import FIXTURES


def test_a_link_without_its_empty_fields_says_the_same_as_one_with_them():
    full = json.loads((FIXTURES / "format-2/links.json").read_text())["character"]
    lean = (FIXTURES / "lean-link.txt").read_text().strip()
    shared = sharing.read(links.parse(full))
    assert sharing.read(links.parse(lean)) == shared
    assert len(sharing.write(shared)) < len(full)
