"""The drop-down lists with which a preview asks something."""

from collections.abc import Mapping
from typing import Any

from stormtable.ui import markup as h
from stormtable.ui.markup import Node

UNANSWERED = {"": "Choose…"}


def select(view: str, name: str, label: Node, choices: Mapping[Any, str], chosen: str) -> Node:
    options = (h.option(value=key, selected=key == chosen)[text] for key, text in choices.items())
    return h.label[label, h.select(id=f"{view}-{name}", name=name)[options]]
