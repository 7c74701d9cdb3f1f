"""A tool's numbers as short text: `15`, `STR+6/20`, `W+1 shock`, `3-15/40/100`, `TOU+3/22`."""

import re
import unicodedata
from collections.abc import Mapping

from stormtable.game.characters.character import Tool
from stormtable.game.core.limits import check_tool
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.pool.weapons import read_formula

_BOOST = r"(?P<adds>[+-]\d{1,3})?(?:/(?P<maximum>\d{1,3}))?"
_MUSCLE = re.compile(rf"(?:str(?:ength)?|(?=\+)){_BOOST}")
_ARMOUR = re.compile(rf"(?:tou(?:ghness)?|(?=\+)){_BOOST}")
_DISTANCE = r"(\d{1,6}(?:\.\d{1,3}(?=k)|,\d{3})?k?)(?: ?m\b)?"
RANGES = rf"(?:{_DISTANCE} ?- ?)?{_DISTANCE} ?/ ?{_DISTANCE} ?/ ?{_DISTANCE}"
_RANGES = re.compile(RANGES)
_STARTS_A_FORMULA = re.compile(r"w|\d+(?:in)?[sk]")


def read_numbers(tool: Tool, texts: Mapping[str, str]) -> Tool:
    """The tool with the numbers in these texts, and no others. A refusal names its text."""
    damage, ranges, armour = (_packed(texts.get(key, "")) for key in ("damage", "range", "armour"))
    fixed = re.fullmatch(r"\d{1,3}", damage)
    if armour[:1].isdigit():
        armour = f"+{armour}"

    def matched(pattern: re.Pattern[str], text: str, field: str, example: str) -> re.Match[str]:
        if match := pattern.fullmatch(text):
            return match
        raise Malformed(f"{quoted(texts[field])} is not clear. Write it like {example}.", field)

    bare = tool._replace(damage=None, muscle=None, ranges=None, armour=None, formula=None)
    tool = bare._replace(damage=int(damage)) if fixed else bare
    if _STARTS_A_FORMULA.match(damage):
        tool = tool._replace(formula=read_formula(texts["damage"], "damage"))
    elif damage and not fixed:
        tool = tool._replace(muscle=_boost(matched(_MUSCLE, damage, "damage", "15 or STR+6/20")))
    if ranges:
        least, *ends = map(_metres, matched(_RANGES, ranges, "range", "3-15/40/100").groups("0"))
        tool = tool._replace(ranges=Ranges._make((*ends, least)))
    if armour:
        tool = tool._replace(armour=_boost(matched(_ARMOUR, armour, "armour", "TOU+3/22")))
    return check_tool(tool)


def _packed(text: str) -> str:
    return re.sub("[−–—]", "-", "".join(unicodedata.normalize("NFKC", text).lower().split()))


def _boost(match: re.Match[str]) -> Boost:
    return Boost(int(match["adds"] or 0), int(match["maximum"]) if match["maximum"] else None)


def _metres(text: str) -> int:
    text = text.replace(",", "")
    return round(float(text[:-1]) * 1000) if text.endswith("k") else int(text)
