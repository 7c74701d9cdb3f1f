"""Every chart, against its figures written out another way."""

import pytest

from stormtable.rules import cant, cosms, reality, skills
from stormtable.rules.d20 import charts, results
from stormtable.rules.d20.damage import Blow
from stormtable.rules.rulings import DEFAULT_RULINGS as RULINGS
from stormtable.rules.zone import Zone, chart_cant

BONUS_BY_TOTAL = [-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7]
BONUS_BY_TOTAL += [bonus for bonus in range(8, 60) for _ in range(5)]


def test_bonus_chart():
    assert [charts.bonus_for(n + 1) for n in range(len(BONUS_BY_TOTAL))] == BONUS_BY_TOTAL


@pytest.mark.parametrize("bonus", range(-14, 30))
def test_die_total_for_is_the_first_that_reaches_the_bonus(bonus):
    first = next(n + 1 for n, given in enumerate(BONUS_BY_TOTAL) if given >= bonus)
    assert charts.die_total_for(bonus) == first


def test_success_levels():
    levels = ["failure", "minimal"] + ["average"] * 2 + ["good"] * 4 + ["superior"] * 5
    assert [charts.success_for(n) for n in range(-1, 14)] == levels + ["spectacular"] * 2


def test_one_on_many():
    rises = [
        [charts.look_up(chart, n) for n in range(1, 16)]
        for chart in (charts.DN_RISES, charts.TOUGHNESS_RISES)
    ]
    assert rises == [
        [2, 4, 6, 6, 8, 8] + [10] * 4 + [12] * 5,
        [0, 2, 3, 3, 4, 4] + [5] * 4 + [6] * 5,
    ]


DAMAGE = {
    ("1.5", "ord"): "1|O 1|K 1|O 2|K 2|KD O 3|KD K 3|KD K/O 4|1W KO 4|1W K/O 5|1W KO 5|2W K/O 6|"
    "2W KO 6|3W K/O 7|3W KO 7|4W KO 8|4W KO 8|5W KO 9|5W KO 9|6W KO 10",
    ("1.5", "stormer"): "1|1|O 1|K 1|2|O 2|KD K 2|KD O 3|KD K 3|KD K/O 3|1W K/O 4|1W K/O 4|"
    "1W KO 4|2W K/O 5|2W KO 5|3W KO 5|3W KO 5|4W KO 6|4W KO 6|5W KO 7",
    ("1.0", "ord"): "1|O 1|K 1|O 2|O 3|K 3|KD K/O 4|KD K/O 5|1W K/O 7|1W K/O 9|1W K/O 10|"
    "2W K/O 11|2W KO 12|3W KO 13|3W KO 14|4W KO 15|4W KO 15|5W KO 15|5W KO 15|6W KO 15",
    ("1.0", "stormer"): "1|1|O 1|K 2|2|O 2|KD O 2|KD K 2|KD K 2|1W K 3|1W K 4|1W O 4|1W K 5|"
    "2W O 4|2W KO 5|3W KO 5|3W KO 5|4W KO 5|4W KO 5|5W KO 5",
}


@pytest.mark.parametrize(("edition", "table"), DAMAGE)
def test_damage_tables(edition, table):
    def cell(blow):
        marks = (
            blow.wounds and f"{blow.wounds}W",
            blow.knockdown and "KD",
            blow.knockout,
            blow.shock,
        )
        return " ".join(str(mark) for mark in marks if mark and mark != "none")

    rulings = RULINGS.having("edition", edition)
    assert (
        "|".join(cell(results.blow_for(table, n, rulings)) for n in range(20))
        == DAMAGE[edition, table]
    )
    assert results.blow_for(table, -1, rulings) == Blow(0, 0, "none", False)
    assert results.blow_for(table, 0, rulings) == Blow(1, 0, "none", False)


@pytest.mark.parametrize(
    ("edition", "table", "column"),
    [
        ("1.5", "intimidate", "stymied unskilled setback break"),
        ("1.5", "taunt", "stymied unskilled setback up/setback"),
        ("1.5", "maneuver", "fatigued stymied unskilled setback/fatigued"),
        ("1.0", "intimidate", "unskilled stymied setback break"),
        ("1.0", "taunt", "unskilled stymied setback up/setback"),
        ("1.0", "maneuver", "unskilled fatigued stymied/fatigued setback/fatigued"),
    ],
)
def test_interaction_tables(edition, table, column):
    a, b, c, d = column.split()
    rulings = RULINGS.having("edition", edition)
    found = [results.interaction_for(table, n, rulings) for n in range(-1, 19)]
    assert found == ["failure"] + [a] * 5 + [b] * 5 + [c] * 5 + [d] * 2 + ["player's call"] * 2


@pytest.mark.parametrize("level", range(1, 6))
def test_cant_table(level):
    row = cant.cant_for(level, high_lord=False)
    assert row.packets == level
    assert row.roll_again == ((10,) if level < 3 else (10, 20))
    assert row.glory_at == (50 if level < 3 else 60)
    assert row.free_action == (level > 3)
    assert cant.cant_for(level, high_lord=True).name == "Superheroic"
    assert cant.hand_limit(level, RULINGS) == [3, 3, 4, 4, 5][level - 1]
    assert cant.hand_limit(level, RULINGS.having("hand-at-2", "4")) == [3, 4, 4, 4, 5][level - 1]


def test_the_notation_of_the_tables():
    columns = results._columns("\n | a | b\n 0 | 1 | 2W K/O 5\n 3 | KD O 2 | 4")
    assert columns == {"a": [(0, "1"), (3, "KD O 2")], "b": [(0, "2W K/O 5"), (3, "4")]}
    blows = [results._blow(cell) for cell in ("1", "O 2", "12W KD K/O 5")]
    assert blows == [(1, 0, "none", False), (2, 0, "O", False), (5, 12, "K/O", True)]


def test_mixed_zone_chart():
    def chart(rulings):
        return ["".join(str(chart_cant(a, b, rulings)) for b in range(1, 6)) for a in range(1, 6)]

    assert chart(RULINGS) == ["12233", "22334", "23344", "33445", "34455"]
    assert chart(RULINGS.having("mixed-round", "down")) == [
        "11223",
        "12233",
        "22334",
        "23344",
        "33445",
    ]


COSMS = """
Aysle: 3? 18 18 16 15; 0 14 7 6 13 20 8 17 13 8
Core Earth: 3 7 21 9 23; 11 0 6 8 15 18 6 8 3 4
Cyberpapacy: 3? 10 18 14 26; 12 9 0 9 17 21 8 12 7 3
Orrorsh: 3? 15 20 17 19; 8 11 8 0 15 17 6 15 11 6
Land Below: 3? 12 8 17 10; 4 11 7 3 0 15 3 12 17 3
Living Land: 3? 0 7 24 7; 10 16 12 9 9 0 9 16 12 9
Nile Empire: 4 12 20 17 21; 10 11 8 5 14 16 0 12 8 3
Nippon Tech: 2 2 22 8 24; 11 5 7 8 16 19 7 0 3 5
Space Gods: 3? 7 27 13 30; 16 11 12 13 22 25 12 10 0 10
Tharkold: 3? 12 20 17 26; 14 12 6 9 17 21 8 14 8 0
""".strip().splitlines()


@pytest.mark.parametrize("line", COSMS)
def test_cosms_and_reconnection(line):
    cosm = cosms.find_cosm(line.split(":")[0])
    axioms = " ".join(str(cosm.axiom(name)) for name in ("magic", "social", "spirit", "tech"))
    zones = (Zone(cosms.find_cosm(each.split(":")[0])) for each in COSMS)
    dns = " ".join(str(reality.reconnection_dn(cosm.name, zone)) for zone in zones)
    assert f"{cosm.name}: {cosm.cant}{'?' * cosm.assumed} {axioms}; {dns}" == line


def test_maxima():
    unusual = {c.name: c.maxima for c in cosms.COSMS if set(c.maxima) != {13}}
    assert unusual == {
        "Aysle": (14, 15, 15, 14, 14, 13, 13),
        "Living Land": (13, 14, 14, 13, 13, 12, 14),
    }
    assert {c.name for c in cosms.COSMS if c.one_higher} == {"Nile Empire", "Land Below"}


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("  the NILE  empire", "Nile Empire"),
        ("nippon", "Nippon Tech"),
        ("Core-Earth", "Core Earth"),
        ("Akasha", "Space Gods"),
        ("Star Sphere", "Space Gods"),
    ],
)
def test_names_of_cosms(name, found):
    assert cosms.find_cosm(name).name == found


def test_skills():
    assert skills.usual_attribute("d20", "scholar (maps (old))") == "PER"
    assert skills.usual_attribute("pool", "brawling") == "Body"
    assert skills.usual_attribute("pool", "fire combat") is None
    assert skills.defences_against("fire combat") == ("dodge",)
    assert skills.defences_against("unarmed combat") == ("unarmed combat", "melee weapons")
