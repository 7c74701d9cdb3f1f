"""Stormtable: a table companion for the Action Cant and Torglike house rules for Torg.

`answer`, `read_characters` and `Refusal` are the public names. Every submodule is internal.
"""

from typing import Any

from stormtable.rules.errors import Refusal

__all__ = ["Refusal", "answer", "read_characters"]


def answer(link: str) -> dict[str, str]:
    """A calculator link's named outputs, as their `data-value` strings, or a `Refusal`."""
    from stormtable.calculators import catalogue  # Late, as below.

    return catalogue.ask(link).outputs


def read_characters(data: bytes | str) -> list[dict[str, Any]]:
    """The characters in a file or a text, as `stormtable read` prints them, or a `Refusal`."""
    from stormtable.formats import intake, summary  # Late, since the page starts without them.

    contents = intake.read_text(data) if isinstance(data, str) else intake.read_file(data)
    return [summary.of(found) for found in intake.characters_in(contents).found]
