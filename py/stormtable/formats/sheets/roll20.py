"""Roll20's classic Torg sheet, as the VTT Enhancement Suite exports it."""

import re
from typing import Any
from urllib.parse import unquote_to_bytes

from stormtable.formats.sheets import equipment, markup
from stormtable.formats.sheets.assembly import Assembly, Found
from stormtable.formats.sheets.equipment import GUN
from stormtable.formats.sheets.pieces import Figure, Mention
from stormtable.formats.sheets.unrecognised import ETERNITY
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
    data = unquote_to_bytes(codes[0])
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _prose(value: Any) -> str:
    text = _text(value)
    if "%3C" in text or "%20" in text or _ESCAPED.fullmatch(text):
        text = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _unescaped(m), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return markup.without_blocks(f"<p>{text}")[0].strip()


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
    sheet.put("name", fields.pop("name", "") or _text(character.get("name")))
    sheet.put("cosm", fields.pop("cosm"))
    sheet.put("possibilities", str(_number(fields, "possib")))
    sheet.attributes = {name: _number(fields, name.lower()) for name in D20_ATTRIBUTES}
    for row in _SKILL_ROWS:
        _put_skill(sheet, fields, row)
    for field in list(fields):
        if row_name := _TOOL_ROW.fullmatch(field):
            _put_tool(sheet, fields, field, row_name[1] or row_name[2])
    texts = (
        ("notes", character.get("bio")),
        ("gm notes", character.get("gmnotes")),
        ("gm notes", fields.pop("gmnotes", "")),
    )
    for label, text in texts:
        if prose := _prose(text):
            sheet.put(label, prose)
    harm = [name for name in ("shock", "wounds") if count_in(fields.get(name, "")) is not None]
    sheet.put("state", ", ".join(f"{name} {_number(fields, name)}" for name in harm))
    source = {name: f"{titles[name]}: {text}" for name, text in given.items() if name != "gmnotes"}
    sheet.taken += [line for name, line in source.items() if name not in fields]
    for name, text in fields.items():
        if name == "talents" and equipment.has_numbers(text):  # The box for Natural Tools.
            sheet.put("equipment", text)
        elif text != "0" or not name.startswith(("weapon", "armor", "equip")):
            sheet.keep(source[name])
        else:
            del source[name]
    abilities = character.get("abilities")
    if isinstance(abilities, list) and abilities:
        sheet.notices.append(f"Roll20 macros are not imported; there are {len(abilities)}.")
    return sheet.finish("\n".join(source.values()))


def _put_tool(sheet: Assembly, fields: dict[str, str], name_field: str, row: str) -> None:
    """The fields of a row that makes no sense stay where they are, and become notes."""
    name = " ".join(fields[name_field].split())
    keys = ("mod", "value", "axiom", "short", "medium", "long")
    cells = {key: text for key in keys if (text := fields.get(row + key, "0")) != "0"}
    try:
        tool = equipment.with_facts(name, _facts(name, row, cells, sheet), sheet.attributes)
        check_name(name)
    except Malformed:
        return
    used = [key for key in keys if key in keys[:3] or tool.ranges]
    if GUN.search(name) and tool.damage is not None:
        used.remove("mod")
    for field in (name_field, *(row + key for key in used)):
        fields.pop(field, None)
    if note := fields.pop(f"{row}note", ""):
        noted = equipment.read(f"{name}, {note}", sheet.attributes)
        if [each.name for each in noted] == [name]:
            (read,) = equipment.read(f"{name}, {note}", sheet.attributes, sheet)
            tool = read._replace(axiom=tool.axiom, level=tool.level) if tool.axiom else read
        else:
            sheet.keep(f"{name}: {note}")
    sheet.tools.append(tool)


def _facts(name: str, row: str, cells: dict[str, str], sheet: Assembly) -> dict[str, str]:
    """Value is what the attribute and Modifier come to, or else the most that they can."""
    modifier, value = cells.get("mod", ""), cells.get("value", "")
    if not all(re.fullmatch(r"(?i)(?:str|tou)?[\d +/-]*", text) for text in (modifier, value)):
        raise Malformed("These are no numbers.")
    armour = row.startswith("armor")
    boost, attribute = ("armour", "TOU") if armour else ("muscle", "STR")
    facts = {}
    if "+" in value:
        facts[boost] = value
    elif modifier and not (value and GUN.search(name)):
        adds = count_in(modifier)
        facts[boost] = modifier if adds is None else f"+{adds}"
        if value and value != str(sheet.attributes[attribute] + (adds or 0)):
            facts["maximum"] = value
    elif value:
        facts["armour" if armour else "damage"] = value
    if re.search(r"\d", cells.get("axiom", "")):
        facts["axiom"] = cells["axiom"]
    if cells.keys() >= {"short", "medium", "long"}:
        facts["range"] = "/".join(cells[key] for key in ("short", "medium", "long"))
    return facts


def _put_skill(sheet: Assembly, fields: dict[str, str], row: int) -> None:
    name = " ".join(fields.pop(f"skillname{row}", "").lower().split())
    adds = _number(fields, f"skill{row}adds")
    modifier = fields.pop(f"skill{row}mod", "@{DEX}")
    attribute = ATTRIBUTE_NAMES.get(modifier.strip("@{}").lower())
    if name:
        sheet.mentions.append(Mention(f"{name} +{adds}", name, (Figure(adds, True),), attribute))
        if attribute is None:
            sheet.keep(f"{name}: {modifier}", "Not an attribute")
    elif adds:
        sheet.keep(f"Skill {row} has +{adds} and no name")
