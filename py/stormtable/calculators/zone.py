"""`#zone`: the Cant of a place, what it changes, and whether a tool is a contradiction there."""

from typing import NamedTuple
from urllib.parse import unquote

from stormtable.calculators.calculator import Calculator, Outputs, as_outputs, commas, rulings_in
from stormtable.formats.fields import Draft, Flag, MaybeNumber, Numbers, OneOf, Text, whole_number
from stormtable.rules.cant import CANTS, hand_limit
from stormtable.rules.cosms import AXIOMS, BARE_REALMS, COSMS, HIGHEST_AXIOM, Axiom, Cosm, find_cosm
from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.reality import use_in
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import listed
from stormtable.rules.zone import Zone


class _Realm(Text):
    """A cosm's name or a Cant. In a name `+` stands for a space, and in a Cant for a plus."""

    def spaced(self, raw: str) -> str:
        return super().spaced(raw) if any(map(str.isalpha, unquote(raw))) else raw


PICK, PURE, BUBBLE = MaybeNumber("pick", min(CANTS), max(CANTS)), Flag("pure"), Flag("bubble")
AXIOM = OneOf[Axiom]("axiom", ("tech", *AXIOMS[:3]))
LEVEL = MaybeNumber("level", 0, HIGHEST_AXIOM)
REALMS = ("first", "second", "home")
_NAMES = {name: _Realm(name) for name in REALMS}
_AXIOMS = {name: Numbers(f"{name}-axioms", 0, HIGHEST_AXIOM, len(AXIOMS)) for name in REALMS}


class ZoneInputs(NamedTuple):
    zone: Zone | None
    rulings: Rulings
    axiom: Axiom
    level: int | None
    home: Cosm | None
    bubble: bool


def realm_in(draft: Draft, name: str, cosms: tuple[Cosm, ...] = COSMS) -> Cosm | None:
    text, axioms = _NAMES[name](draft), _AXIOMS[name](draft)
    if axioms and len(axioms) != len(AXIOMS):
        raise Malformed(f"give four numbers: {listed(AXIOMS)}.", f"{name}-axioms")
    if not text:
        return Cosm("home", 0, axioms=axioms) if axioms and name == "home" else None
    cosm = next((each for each in cosms if each.name == text), None) or find_cosm(text, cosms)
    if cosm is None and any(map(str.isalpha, text)):
        raise Malformed(f"{quoted(text)} is not a cosm, or a Cant from 1 to 5.", name)
    cosm = cosm or BARE_REALMS[whole_number(text, min(CANTS), max(CANTS), name) - 1]
    return cosm._replace(axioms=axioms) if axioms else cosm


def read(draft: Draft, cosms: tuple[Cosm, ...] = COSMS) -> ZoneInputs:
    first, second = realm_in(draft, "first", cosms), realm_in(draft, "second", cosms)
    zone = first and Zone(first, second, PICK(draft), PURE(draft)).checked()
    home = zone and realm_in(draft, "home", cosms)
    return ZoneInputs(zone, rulings_in(draft), AXIOM(draft), LEVEL(draft), home, BUBBLE(draft))


def self_contained(draft: Draft, cosms: tuple[Cosm, ...]) -> dict[str, str]:
    """An edited or home-made cosm is written as its numbers, so that the link needs no table."""
    written = dict(draft)
    for name in REALMS:
        realm = realm_in(draft, name, cosms)
        usual = realm and find_cosm(realm.name)
        if realm and not (usual and (usual.cant, usual.axioms) == (realm.cant, realm.axioms)):
            written[name] = "" if name == "home" else str(realm.cant)
            written |= _AXIOMS[name].holding(realm.axioms or ())
    return written


def outputs(inputs: ZoneInputs) -> Outputs:
    zone, rulings, axiom, level, home, bubble = inputs
    if zone is None:
        return {}
    here = zone.cant(rulings)
    cant = CANTS[here]
    use = None if level is None else use_in(zone, axiom, level, home, bubble)
    return as_outputs(
        {
            "cant": here,
            "choices": commas(zone.choices),
            "packets": cant.packets,
            "roll-again": commas(cant.roll_again),
            "hand": hand_limit(here, rulings),
            "free-action": cant.free_action,
            "glory-at": cant.glory_at,
            "contradiction": use,
        }
    )


CALCULATOR = Calculator(
    "zone",
    (*_NAMES.values(), PICK, PURE, AXIOM, LEVEL, BUBBLE, *_AXIOMS.values()),
    ("cant", "choices", "packets", "roll-again", "hand", "free-action", "glory-at"),
    lambda draft: outputs(read(draft)),
)
