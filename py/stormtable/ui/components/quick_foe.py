"""The fields that make a foe from a name and three numbers."""

from stormtable.formats.fields import Draft, FieldList, MaybeNumber, OneOf, Text
from stormtable.game.characters.character import Kind
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.rules.skills import System

NAME, KIND = Text("name"), OneOf[Kind]("kind", ("ord", "stormer", "high-lord"))
_NUMBERS = {
    "d20": [MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("skill", "toughness", "damage")],
    "pool": [MaybeNumber(name, 0, HIGHEST_SCORE) for name in ("pool", "body", "armour")],
}
FIELDS: FieldList = (NAME, KIND, *_NUMBERS["d20"], *_NUMBERS["pool"])


def name_in(draft: Draft) -> str:
    return NAME(draft) or "Foe"


def read(draft: Draft, system: System) -> tuple[str, Kind, tuple[int, int, int]]:
    texts = {**draft, "armour": draft.get("armour", "").strip() or "0"}
    first, second, third = (field.needed(texts) for field in _NUMBERS[system])
    return name_in(draft), KIND(draft), (first, second, third)
