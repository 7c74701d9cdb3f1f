"""Tells an adventure from the other things that can be imported. It needs no Markdown library."""

import re

_HEADING = re.compile(r"^\ufeff?[ \t]{0,8}#{1,3}[ \t]+\S|^(?:===+|---+)[ \t]*\r?$", re.MULTILINE)
_SIGN_OF_A_SCENE = re.compile(
    r"^[ \t]{0,8}(?:[-*+•] +)?[*_]{0,3}(?:place|dramatic|foes|people|roll|task|chase)[*_]{0,3} ?:"
    r"|^#{1,3} +(?:(?:act|scene) +(?:[0-9]+|[ivx]+|one)\b|stat blocks\s*$)",
    re.IGNORECASE | re.MULTILINE,
)
_SCORES = re.compile(r"\b(?:dex|dexterity|coordination|coord)\b", re.IGNORECASE)
_NOT_PROSE = re.compile(r"[\ufeff\s]*[{\[]|.*#share\?")


def has_headings(text: str) -> bool:
    return bool(_HEADING.search(text.replace("\r", "\n"))) and not _NOT_PROSE.match(text[:200])


def is_an_adventure(text: str) -> bool:
    """A character sheet can have headings too, but it has scores and no scene's labels."""
    if not has_headings(text):
        return False
    text = text.replace("\r", "\n")
    is_an_outline = len(re.findall(r"(?m)^\ufeff?#{1,3} ", text)) > 1 and not _SCORES.search(text)
    return is_an_outline or bool(_SIGN_OF_A_SCENE.search(text))
