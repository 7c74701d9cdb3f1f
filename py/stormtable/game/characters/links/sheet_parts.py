"""A sheet split into parts that can change independently, such as a score, a skill or the notes."""

from typing import Any

from stormtable.game.characters.character import CONDITIONS, KIND_NAMES, Character, Skill

Parts = dict[str, Any]
"""By `field` or `field/key`. A part that is blank, such as no wounds, is left out."""

BALANCE = "possibilities"
DAMAGE = ("health/shock", "health/wounds", "damage/shock", "damage/killing")
"""The parts to which blows add."""
_PERMANENT_FIELDS = ("attributes", "maxima", "skills", "tools", "specialisations")
_NEVER_SHARED = ("id", "gm_notes", "picture", "is_benched")
_ROWS = ("skills", "tools", "specialisations")
_LABELS = {
    BALANCE: "Possibilities",
    "cosm": "home",
    "bubble": "bubble seconds",
    "maxima": "{} maximum",
    "skills": "skill {}",
    "tools": "tool {}",
    "specialisations": "specialisation {}",
    "guards": "active defence {}",
    "hand": "{} cards",
    "health/k": "has a K",
}


def parts_of(sheet: Character) -> Parts:
    parts: Parts = {}
    for field, value in sheet._asdict().items():
        if field in _ROWS:
            value = {row.name: row for row in value}
        elif field == "conditions":
            value = dict.fromkeys(value, True)
        elif hasattr(value, "_asdict"):
            blank = value._field_defaults
            value = {key: each for key, each in value._asdict().items() if each != blank[key]}
        if isinstance(value, dict):
            parts |= {f"{field}/{key}": each for key, each in value.items()}
        elif value and field not in _NEVER_SHARED:
            parts[field] = value
    return parts


def with_parts(sheet: Character, parts: Parts) -> Character:
    """The sheet with these parts and no others. One that is None is left out."""
    fields: dict[str, Any] = {}
    inner: dict[str, dict[str, Any]] = {field: {} for field in sheet._fields}
    for part, value in parts.items():
        field, slash, key = part.partition("/")
        if value is not None:
            (inner[field] if slash else fields)[key if slash else field] = value
    for field, blank in Character._field_defaults.items():
        if field in _ROWS:
            fields[field] = tuple(inner[field].values())
        elif field == "conditions":
            fields[field] = tuple(each for each in CONDITIONS if each in inner[field])
        elif isinstance(blank, dict) or hasattr(blank, "_asdict"):
            fields[field] = type(blank)(**inner[field])
    scores = dict.fromkeys(sheet.attributes, 0) | inner["attributes"]
    unshared = {field: getattr(sheet, field) for field in _NEVER_SHARED}
    return Character(**{"name": sheet.name, **fields, **unshared, "attributes": scores})


def is_temporary(part: str) -> bool:
    """Whether the part is temporary, like a wound or a bubble, and unlike a skill."""
    return part.partition("/")[0] not in _PERMANENT_FIELDS


def label_of(part: str) -> str:
    field, _, key = part.partition("/")
    if label := _LABELS.get(part) or _LABELS.get(field):
        return label.format(key).strip()
    return (key or field).replace("_", " ")


def in_words(part: str, value: Any) -> str:
    if isinstance(value, Skill):
        return f"{value.attribute} +{value.adds}"
    if value is None:
        return "none"
    return KIND_NAMES[value] if part == "kind" else "yes" if value is True else str(value)
