import pytest

from stormtable.rules import reality
from stormtable.rules.cosms import BARE_REALMS, Cosm, find_cosm
from stormtable.rules.errors import Illegal, Malformed, Refusal, check_range, quoted
from stormtable.rules.rulings import DEFAULT_RULINGS
from stormtable.rules.words import added, counted, listed
from stormtable.rules.zone import Zone

NILE, NIPPON, EARTH = map(find_cosm, ("Nile", "Nippon", "Core Earth"))


@pytest.mark.parametrize(
    ("land", "user", "dominant", "pure"),
    [
        (20, 20, "none", "none"),
        (19, 20, "one", "impossible"),
        (20, 19, "one", "none"),
        (19, 19, "four", "impossible"),
    ],
)
def test_a_tool_of_level_20(land, user, dominant, pure):
    here, home = (Cosm("A cosm", 3, axioms=(level,) * 4) for level in (land, user))
    assert reality.use_in(Zone(here), "tech", 20, home, bubble=False) == dominant
    assert reality.use_in(Zone(here, pure=True), "tech", 20, home, bubble=False) == pure


def test_a_mixed_zone():
    zone = Zone(NILE, NIPPON)
    assert (zone.name, list(zone.choices)) == ("Nile Empire / Nippon Tech", [2, 3, 4])
    assert (zone.axiom("magic"), zone.axiom("tech")) == (12, 24)
    assert reality.reconnection_dn("Core Earth", zone) == 6
    assert not reality.is_home(zone, "Nile Empire")
    assert reality.is_home(Zone(NILE), "Nile Empire")
    assert Zone(find_cosm("Living Land")).axiom("magic") == 0


def test_the_cant_of_a_zone():
    down = DEFAULT_RULINGS.having("mixed-round", "down")
    zones = (Zone(NILE), Zone(NILE, NIPPON), Zone(EARTH, NILE), Zone(NILE, NIPPON, pick=2))
    assert [zone.cant(DEFAULT_RULINGS) for zone in zones] == [4, 3, 4, 2]
    assert [zone.cant(down) for zone in zones] == [4, 3, 3, 2]


def test_when_rounding_decides():
    zones = (Zone(NILE, EARTH), Zone(NILE, EARTH, pick=3), Zone(NILE, NIPPON), Zone(NILE))
    assert [zone.rounded for zone in zones] == [True, False, False, False]


def test_a_realm_that_is_only_a_cant():
    zone = Zone(BARE_REALMS[1], NILE)
    assert zone.name == "A Cant 2 realm / Nile Empire"
    assert zone.axiom("tech") is None
    assert reality.reconnection_dn("Aysle", Zone(BARE_REALMS[1])) is None
    assert reality.reconnection_dn("Narnia", Zone(NILE)) is None


def test_zones_that_cannot_be():
    with pytest.raises(Illegal, match=r"^Pick: the Cant here can be 2, 3 or 4, not 5\.$"):
        Zone(NILE, NIPPON, pick=5).checked()
    with pytest.raises(Illegal, match=r"^Pure: a zone that"):
        Zone(NILE, NIPPON, pure=True).checked()
    assert Zone(NILE, pure=True).checked().pure


def test_rulings():
    changed = DEFAULT_RULINGS.having("stymie", "any").having("edition", "1.0")
    assert changed.changed == (("edition", "1.0"), ("stymie", "any"))
    assert changed.describe("edition") == "Result charts: Edition 1.0 (1990)"
    assert changed.having("stymie", "natural").having("edition", "1.5") == DEFAULT_RULINGS
    with pytest.raises(Malformed, match=r"^Edition: “2” is not 1\.5 or 1\.0\.$"):
        changed.having("edition", "2")
    with pytest.raises(Malformed, match="no house ruling called “luck”"):
        changed.having("luck", "yes")


def test_messages():
    assert [str(Refusal("why", field)) for field in ("", "dn", "buy-shock")] == [
        "why",
        "DN: why",
        "Buy-shock: why",
    ]
    assert (Refusal("why", "dn").cause, Refusal("why", "dn").field, Refusal("why").field) == (
        "why",
        "dn",
        "",
    )
    assert (quoted("x" * 40), quoted("x" * 41)) == (f"“{'x' * 40}”", f"“{'x' * 39}…”")
    assert [check_range(n, 1, 2, "cant") for n in (1, 2)] == [1, 2]
    with pytest.raises(Malformed, match=r"^Cant: 3 is out of range: it must be from 1 to 2\.$"):
        check_range(3, 1, 2, "cant")
    nouns = [counted(2, noun) for noun in ("Possibility", "die", "entry", "card")]
    assert [counted(1, "die"), *nouns] == [
        "1 die",
        "2 Possibilities",
        "2 dice",
        "2 entries",
        "2 cards",
    ]
    assert [listed("abcd"[:n]) for n in (0, 1, 2, 4)] == ["", "a", "a and b", "a, b, c and d"]
    assert [added(n) for n in (-1, 0, 3)] == ["- 1", "+ 0", "+ 3"]
