"""`#threat`: how high a set must be to hit a Torglike target."""

from typing import Any, NamedTuple

from stormtable.calculators.calculator import Calculator, Outputs, rulings_in
from stormtable.formats.fields import Draft, Field, Flag, Number, OneOf, draft_of
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.rules.pool.threat import (
    ATTACK_KINDS,
    RANGE_THREATS,
    AttackKind,
    Range,
    ThreatFactors,
)
from stormtable.rules.rulings import Rulings

_ATTACK = OneOf("attack", ATTACK_KINDS)
_RANGE = OneOf("range", tuple(RANGE_THREATS))
_ON_THE_SHEET: dict[str, Field[Any]] = {
    "body": Number("body", 0, HIGHEST_SCORE),
    "coordination": Number("coordination", 0, HIGHEST_SCORE),
    "weaponskill": Number("weaponskill", 0, HIGHEST_SCORE),
    "dodge": Number("dodge", 0, HIGHEST_SCORE),
    "armour": Number("armour", 0, HIGHEST_SCORE),
    "knocked_down": Flag("knocked-down"),
}
"""The field for each part of a `ThreatFactors` but the cover."""
COVER = Number("cover", 0, HIGHEST_SCORE)


class ThreatQuery(NamedTuple):
    target: ThreatFactors
    attack: AttackKind
    range: Range
    rulings: Rulings

    def against(self, attack: AttackKind) -> int:
        is_in_use = self.rulings.of("pool-threat") == "yes"
        return self.target.threat(attack, self.range) if is_in_use else 0


def read(draft: Draft) -> ThreatQuery:
    numbers = {part: field(draft) for part, field in _ON_THE_SHEET.items()}
    target = ThreatFactors(**numbers, cover=COVER(draft))
    return ThreatQuery(target, _ATTACK(draft), _RANGE(draft), rulings_in(draft))


def write_sheet(target: ThreatFactors) -> dict[str, str]:
    return draft_of(_ON_THE_SHEET.values(), (getattr(target, part) for part in _ON_THE_SHEET))


def outputs(query: ThreatQuery) -> Outputs:
    return {"threat": str(query.against(query.attack))}


CALCULATOR = Calculator(
    "threat",
    (_ATTACK, *_ON_THE_SHEET.values(), COVER, _RANGE),
    ("threat",),
    lambda draft: outputs(read(draft)),
)
