"""Roll20's classic Torg sheet, as the VTT Enhancement Suite exports it."""

import html
import re
from typing import Any
from urllib.parse import unquote

from stormtable.formats.sheets.assembly import ETERNITY, Assembly, Found, count_in
from stormtable.formats.sheets.skill_text import Mention
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.skills import D20_ATTRIBUTES

_SKILL_ROWS = range(1, 24)
_DEFAULTS = {
    **{attribute.lower(): "8" for attribute in D20_ATTRIBUTES},
    "possib": "10",
    "cosm": "Core Earth",
    "skill1adds": "1",
    "skill1mod": "@{SPI}",
}
_OUR_FIELD = re.compile(r"skillname\d+|skill\d+(?:adds|mod)")


def _character_in(data: Any) -> Any:
    return data.get("character", data) if isinstance(data, dict) else None


def is_export(data: Any) -> bool:
    character = _character_in(data)
    return isinstance(character, dict) and isinstance(character.get("attribs"), list)


def _text(value: Any) -> str:
    text = "" if value is None or isinstance(value, list | dict) else str(value)
    return text.encode(errors="replace").decode().strip()


def _prose(value: Any) -> str:
    text = _text(value)
    text = unquote(text) if "%3C" in text or "%20" in text else text
    text = re.sub(r"<[^<>]{0,300}>", "", re.sub(r"</p>|<br ?/?>", "\n", text))
    return html.unescape(re.sub(r"&#\d{8,}", "", text)).strip()


def _number(fields: dict[str, str], name: str) -> int:
    text = fields.pop(name, "0")
    number = count_in(text)
    if number is None:
        raise Malformed(f"The Roll20 field {name} holds {quoted(text)}, not a whole number.")
    return number


def read(data: Any) -> Found:
    character = _character_in(data)
    attribs = [each for each in character["attribs"] if isinstance(each, dict)]
    titles = {_text(each.get("name")).lower(): _text(each.get("name")) for each in attribs}
    given = {_text(a.get("name")).lower(): _text(a.get("current")) for a in attribs}
    given = {name: text for name, text in given.items() if text}
    if {"charisma", "dexterity", "mind", "spirit", "strength"} <= given.keys():
        raise Malformed(ETERNITY)
    if given and not any(name in _DEFAULTS or _OUR_FIELD.fullmatch(name) for name in given):
        raise Malformed("This Roll20 character is not on the classic Torg sheet.")
    fields = {**_DEFAULTS, **given, "skillname1": "reality"}
    sheet = Assembly()
    sheet.put("name", _text(character.get("name")))
    sheet.put("cosm", fields.pop("cosm"))
    sheet.put("possibilities", str(_number(fields, "possib")))
    sheet.attributes = {name: _number(fields, name.lower()) for name in D20_ATTRIBUTES}
    for row in _SKILL_ROWS:
        _put_skill(sheet, fields, row)
    for label in ("bio", "gmnotes"):
        if prose := _prose(character.get(label)):
            sheet.put("notes", prose)
    for name, text in fields.items():
        sheet.keep(f"{titles[name]}: {text}")
    abilities = character.get("abilities")
    if isinstance(abilities, list) and abilities:
        sheet.notices.append(f"Roll20 macros are not imported; there are {len(abilities)}.")
    return sheet.finish()


def _put_skill(sheet: Assembly, fields: dict[str, str], row: int) -> None:
    name = " ".join(fields.pop(f"skillname{row}", "").lower().split())
    adds = _number(fields, f"skill{row}adds")
    modifier = fields.pop(f"skill{row}mod", "@{DEX}")
    attribute = ATTRIBUTE_NAMES.get(modifier.strip("@{}").lower())
    if name:
        sheet.mentions.append(Mention(f"{name} +{adds}", name, adds, attribute=attribute))
        if attribute is None:
            sheet.keep(f"{name}: {modifier}", "Not an attribute")
    elif adds:
        sheet.keep(f"Skill {row} has +{adds} and no name")
