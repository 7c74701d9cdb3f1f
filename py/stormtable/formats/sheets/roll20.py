"""Roll20's classic Torg sheet, as the VTT Enhancement Suite exports it."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from stormtable.formats.sheets import equipment, lookalikes, markup
from stormtable.formats.sheets.assembly import Assembly, Found
from stormtable.formats.sheets.rows import Piece
from stormtable.formats.sheets.vocabulary import ATTRIBUTE_NAMES, count_in
from stormtable.game.core.limits import check_name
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
_OUR_FIELD = re.compile(r"skillname\d+|skill\d+(?:adds|mod)|weapon\d+value|armor\d+worn")
_RANGES = ("short", "medium", "long")
_TOOL_ROW = re.compile(r"(weapon\d+|equip\d+)|(armor\d+)worn")
_ESCAPED = re.compile(r"[\w@*+./%-]*", re.ASCII)
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|(?:%[0-9A-Fa-f]{2})+")


def _character_in(data: Any) -> Any:
    return data.get("character", data) if isinstance(data, dict) else None


def is_export(data: Any) -> bool:
    character = _character_in(data)
    return isinstance(character, dict) and isinstance(character.get("attribs"), list)


def _text(value: Any) -> str:
    text = "" if value is None or isinstance(value, list | dict) else str(value)
    return text.encode(errors="replace").decode().strip()


def _unescaped(codes: re.Match[str]) -> str:
    """A run of `%XX`: Latin-1 from JavaScript's `escape()`, or UTF-8 from scripts that write it."""
    with suppress(UnicodeDecodeError):
        return unquote(codes[0], errors="strict")
    return unquote(codes[0], "latin-1")


def _prose(value: Any) -> str:
    text = _text(value)
    if "%3C" in text or "%20" in text or _ESCAPED.fullmatch(text):
        text = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _unescaped(m), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return markup.without_blocks(f"<p>{text}").strip()


def _number(fields: dict[str, str], name: str) -> str:
    text = fields.pop(name, "0")
    if count_in(text) is None:
        raise Malformed(f"The Roll20 field {name} holds {quoted(text)}, not a whole number.")
    return str(count_in(text))


def read(data: Any) -> Found:
    """Each field is taken out of `fields` as it is used. Those that are left become notes."""
    character = _character_in(data)
    attribs = [each for each in character["attribs"] if isinstance(each, dict)]
    titled = {_text(each.get("name")): _text(each.get("current")) for each in attribs}
    given = {title.lower(): text for title, text in titled.items() if text}
    lookalikes.check_not_eternity({ATTRIBUTE_NAMES.get(name) for name in given if len(name) > 3})
    if given and not any(name in _DEFAULTS or _OUR_FIELD.fullmatch(name) for name in given):
        raise Malformed("This Roll20 character is not on the classic Torg sheet.")
    fields = {**_DEFAULTS, **given, "skillname1": "reality"}
    harm = [name for name in ("shock", "wounds") if count_in(fields.get(name, "")) is not None]
    values = {
        "name": fields.pop("name", "") or _text(character.get("name")),
        "cosm": fields.pop("cosm"),
        "possibilities": _number(fields, "possib"),
        **{name: _number(fields, name.lower()) for name in D20_ATTRIBUTES},
        "state": ", ".join(f"{name} {_number(fields, name)}" for name in harm),
        "notes": _prose(character.get("bio")),
        "gm notes": f"{_prose(character.get('gmnotes'))}\n{_prose(fields.pop('gmnotes', ''))}",
    }
    if equipment.has_numbers(fields.get("talents", "")):  # The box for Natural Tools.
        values["equipment"] = fields.pop("talents")
    sheet = Assembly([Piece("", label, value) for label, value in values.items() if value])
    for row in _SKILL_ROWS:
        _put_skill(sheet, fields, row)
    for row_name in filter(None, map(_TOOL_ROW.fullmatch, list(fields))):
        with suppress(Malformed):  # The fields of a row that makes no sense become notes.
            _put_tool(sheet, fields, row_name[0], row_name[1] or row_name[2])
    source = []
    for title, text in titled.items():
        name, line = title.lower(), f"{title}: {text}"
        is_blank = not text or (text == "0" and name.startswith(("weapon", "armor", "equip")))
        if not is_blank and name != "gmnotes":
            source.append(line)
            (sheet.keep if name in fields else sheet.taken.append)(line)
    abilities = character.get("abilities")
    if isinstance(abilities, list) and abilities:
        sheet.notices.append(f"Roll20 macros are not imported; there are {len(abilities)}.")
    return sheet.finish("\n".join(source))


def _put_tool(sheet: Assembly, fields: dict[str, str], name_field: str, row: str) -> None:
    """Value is what the attribute and Modifier come to, or else the most that they can."""
    name = " ".join(fields[name_field].split())
    check_name(name)
    has_ranges = all(fields.get(row + key, "0") != "0" for key in _RANGES)
    keys = ("mod", "value", "axiom", "note", *(_RANGES if has_ranges else ()))
    cells = {key: text for key in keys if (text := fields.get(row + key, "0")) != "0"}
    modifier, value, axiom, note, *ranges = (cells.get(key, "") for key in keys)
    if not all(re.fullmatch(r"(?i)(?:str|tou)?[\d +/-]*", text) for text in (modifier, value)):
        raise Malformed("These are no numbers.")
    word, attribute = ("armour", "TOU") if row.startswith("armor") else ("damage", "STR")
    adds, details = count_in(modifier), []
    if modifier and "+" not in value and not (value and equipment.GUN.search(name)):
        details.append(f"{word} {modifier if adds is None else f'+{adds}'}")
        if value and value != str(sheet.scores[attribute] + (adds or 0)):
            details.append(f"max {value}")
    elif value:
        details.append(f"{word} {value}")
        cells.pop("mod", None)
    details += [axiom and f"axiom {axiom}", "/".join(ranges), note]
    sheet.tools.append(equipment.described(name, ", ".join(details), sheet.scores, sheet))
    for field in (name_field, *(row + key for key in cells)):
        del fields[field]


def _put_skill(sheet: Assembly, fields: dict[str, str], row: int) -> None:
    name = " ".join(fields.pop(f"skillname{row}", "").lower().split())
    adds = f"+{_number(fields, f'skill{row}adds')}"
    modifier = fields.pop(f"skill{row}mod", "@{DEX}")
    attribute = ATTRIBUTE_NAMES.get(modifier.strip("@{}").lower())
    if name:
        sheet.put(Piece(f"{name} {adds}", "skill", adds, skill=name, attribute=attribute))
        if attribute is None:
            sheet.keep(f"{name}: {modifier}", "Not an attribute")
    elif adds != "+0":
        sheet.keep(f"Skill {row} has {adds} and no name")
