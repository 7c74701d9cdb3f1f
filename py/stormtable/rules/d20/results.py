"""The combat and interaction result tables of both editions."""

from typing import Literal, cast

from stormtable.rules.d20.charts import look_up
from stormtable.rules.d20.damage import Blow, Knockout
from stormtable.rules.rulings import Rulings

ResultTable = Literal["ord", "stormer", "intimidate", "taunt", "maneuver"]
DAMAGE_TABLES: tuple[ResultTable, ...] = ("ord", "stormer")

# A row for each number of result points. KD is a knockdown, W wounds, the last number shock.
_DAMAGE = """
     | 1.5 ord  | 1.5 stormer | 1.0 ord   | 1.0 stormer
   0 | 1        | 1           | 1         | 1
   1 | O 1      | 1           | O 1       | 1
   2 | K 1      | O 1         | K 1       | O 1
   3 | O 2      | K 1         | O 2       | K 2
   4 | K 2      | 2           | O 3       | 2
   5 | KD O 3   | O 2         | K 3       | O 2
   6 | KD K 3   | KD K 2      | KD K/O 4  | KD O 2
   7 | KD K/O 4 | KD O 3      | KD K/O 5  | KD K 2
   8 | 1W KO 4  | KD K 3      | 1W K/O 7  | KD K 2
   9 | 1W K/O 5 | KD K/O 3    | 1W K/O 9  | 1W K 3
  10 | 1W KO 5  | 1W K/O 4    | 1W K/O 10 | 1W K 4
  11 | 2W K/O 6 | 1W K/O 4    | 2W K/O 11 | 1W O 4
  12 | 2W KO 6  | 1W KO 4     | 2W KO 12  | 1W K 5
  13 | 3W K/O 7 | 2W K/O 5    | 3W KO 13  | 2W O 4
  14 | 3W KO 7  | 2W KO 5     | 3W KO 14  | 2W KO 5
  15 | 4W KO 8  | 3W KO 5     | 4W KO 15  | 3W KO 5
"""
LAST_DAMAGE_ROW = 15

# A row starts at its number of result points.
_INTERACTION = """
     | 1.5 intimidate | 1.5 taunt     | 1.5 maneuver     | 1.0 intimidate | 1.0 taunt     | 1.0 maneuver
   0 | stymied        | stymied       | fatigued         | unskilled      | unskilled     | unskilled
   5 | unskilled      | unskilled     | stymied          | stymied        | stymied       | fatigued
  10 | setback        | setback       | unskilled        | setback        | setback       | stymied/fatigued
  15 | break          | up/setback    | setback/fatigued | break          | up/setback    | setback/fatigued
  17 | player's call  | player's call | player's call    | player's call  | player's call | player's call
"""  # noqa: E501


def _columns(table: str) -> dict[str, list[tuple[int, str]]]:
    head, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines()[1:])
    return {head[i]: [(int(row[0]), row[i]) for row in rows] for i in range(1, len(head))}


def _blow(cell: str) -> Blow:
    *marks, shock = cell.split()
    wounds = sum(int(mark[:-1]) for mark in marks if mark.endswith("W"))
    knockout = cast(Knockout, marks[-1]) if marks else "none"
    return Blow(int(shock), wounds, knockout, "KD" in marks)


_BLOWS = {name: [_blow(cell) for _, cell in column] for name, column in _columns(_DAMAGE).items()}
_INTERACTIONS = _columns(_INTERACTION)


def blow_for(table: ResultTable, points: int, rulings: Rulings) -> Blow:
    if points < 0:
        return Blow()
    edition = rulings.of("edition")
    blow = _BLOWS[f"{edition} {table}"][min(points, LAST_DAMAGE_ROW)]
    more = max(0, points - LAST_DAMAGE_ROW) // 2
    shock = blow.shock + (more if edition == "1.5" else 0)
    return Blow(shock, blow.wounds + more, blow.knockout, blow.knockdown)


def interaction_rows(table: ResultTable, rulings: Rulings) -> list[tuple[int, str]]:
    return _INTERACTIONS[f"{rulings.of('edition')} {table}"]


def interaction_for(table: ResultTable, points: int, rulings: Rulings) -> str:
    return "failure" if points < 0 else look_up(interaction_rows(table, rulings), points)
