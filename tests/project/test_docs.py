"""The README's examples run, and the docs name what exists."""

import doctest
import re

import pytest

from builder.site import ROOT
from stormtable.calculators.catalogue import CALCULATORS
from stormtable.rules.rulings import RULINGS

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_example():
    assert doctest.testfile(str(README), module_relative=False, encoding="utf-8") == (0, 5)


def test_the_example_links(player):
    examples = re.findall(r"^\| `(#.+)` \| (.+) \|$", README.read_text("utf-8"), re.M)
    assert len(examples) == 6
    for link, answer in examples:
        assert answer in player.open(link).text


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_and_pictures_lead_somewhere(doc):
    targets = re.findall(r'(?:\]\(|src=")([\w./-]+)[)"#]', doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


def test_every_field_output_and_ruling_is_documented():
    names = {name for form in CALCULATORS.values() for name in (*form.fields, *form.outputs)}
    names -= set(RULINGS)
    for page, wanted in (("links.md", names), ("rules.md", RULINGS)):
        text = (ROOT / "docs" / page).read_text("utf-8")
        assert [name for name in wanted if f"`{name}`" not in text] == []
