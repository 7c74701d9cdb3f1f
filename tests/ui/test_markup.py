"""Our HTML builder writes what htpy does."""

import htpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.ui import markup

texts = st.text("<>&\"'a é=/;#", max_size=8)
scalars = texts | st.integers(-9, 9) | st.booleans() | st.none()
attributes = st.dictionaries(st.sampled_from(["id", "data_arg", "aria_label", "for_"]), scalars)
tags = st.sampled_from(["p", "button", "textarea"])
trees = st.recursive(
    scalars | st.tuples(st.just("input"), attributes),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(tags, attributes)
        | st.tuples(tags, attributes, inner)
    ),
)


def built(library, tree):
    if isinstance(tree, list):
        return (built(library, branch) for branch in tree)
    if not isinstance(tree, tuple):
        return tree
    element = getattr(library, tree[0])(**tree[1])
    return element[built(library, tree[2])] if tree[2:] else element


@given(trees)
def test_any_tree(tree):
    assert markup.html(built(markup, tree)) == str(htpy.fragment[built(htpy, tree)])


def test_one_and_true_are_different_attributes():
    written = [markup.html(markup.input(value=value)) for value in (1, True, 0, False)]
    assert written == ['<input value="1">', "<input value>", '<input value="0">', "<input>"]


def test_markup_is_escaped_in_an_attribute():
    assert markup.p(title=markup.b['"'])[None] == '<p title="&lt;b&gt;&amp;#34;&lt;/b&gt;"></p>'


@pytest.mark.parametrize(
    "mix",
    [
        lambda safe, text: safe + text,
        lambda safe, text: text + safe,
        lambda safe, text: f"{safe}{text}",
        lambda safe, text: safe.join([text, text]),
        lambda safe, text: safe.replace("x", text),
    ],
)
def test_markup_mixed_with_text_is_text(mix):
    assert "<" not in markup.html(mix(markup.b["x"], "<img>"))
