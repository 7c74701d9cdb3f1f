"""`#zone`: the Cant of a place, and whether a tool is a contradiction there."""

from collections.abc import Collection
from contextlib import suppress

from stormtable.calculators import zone as calculator
from stormtable.calculators.calculator import Outputs
from stormtable.calculators.zone import PICK, PURE, REALMS
from stormtable.formats.fields import Draft
from stormtable.game.campaign import world
from stormtable.game.core.commands import Move
from stormtable.game.core.state import Place
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.cant import CANTS
from stormtable.rules.cosms import BARE_REALMS, COSMS, Cosm
from stormtable.rules.errors import Refusal
from stormtable.rules.skills import System
from stormtable.rules.words import listed
from stormtable.rules.zone import Zone
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent, cant_table, mixed_chart
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.calculators.at_table import AtTable
from stormtable.ui.views.calculators.scratch import Scratch

_USES = {
    "none": "No contradiction",
    "one": "A one-case contradiction: rolling 1 disconnects",
    "four": "A four-case contradiction: rolling 1 to 4 disconnects",
    "impossible": "It does not work in this pure zone",
}
_FIGURES = {
    "packets": "Packets",
    "roll-again": "Roll again on",
    "hand": "Hand",
    "free-action": "Free action",
    "glory-at": "Glory",
    "choices": "Can be",
}
_PLACE = ("first", "second", "pick", "pure")


def _realm_options(cosms: tuple[Cosm, ...], none: str, bare: bool = True) -> Markup:
    named = ((c.name, f"{c.name} ({c.cant}{'?' if c.assumed else ''})") for c in cosms)
    unnamed = ((realm.name, Zone(realm).name) for realm in BARE_REALMS if bare)
    return w.options((*([("", none)] if none else []), *named, *unnamed))


def _is_twice(first: str, asked: Draft) -> bool:
    """Two realms that are known only by one Cant are still two."""
    return first == asked.get("second") and any(map(str.isalpha, first))


def _with_what_follows(asked: Draft, name: str, text: str) -> dict[str, str]:
    """Another reality takes the last one's axioms and picked Cant away with it."""
    changes = {name: text}
    if name in REALMS and text != asked.get(name, ""):
        changes |= {f"{name}-axioms": ""} | ({} if name == "home" else {"pick": ""})
        changes |= {"pure": ""} if name == "second" and text else {}
        changes |= {"second": ""} if name == "first" and _is_twice(text, asked) else {}
    return changes


def _paint_controls(screen: Screen, asked: Draft, cosms: tuple[Cosm, ...], none: str) -> None:
    screen.regions["zone-first"] = _realm_options(cosms, none)
    screen.regions["zone-home"] = _realm_options(cosms, "Choose one", bare=False)
    for name in REALMS:
        with suppress(Refusal):
            realm = calculator.realm_in(asked, name, cosms)
            screen.values[name] = realm.name if realm and realm.cant else ""
    first, second = (screen.values.get(name) for name in ("first", "second"))
    others = tuple(cosm for cosm in cosms if cosm.name != first or first == second)
    screen.regions["zone-second"] = _realm_options(others, "No other")
    screen.flag("mixed", asked.get("second") or asked.get("pick"))
    screen.flag("unmixed", not asked.get("second") or asked.get("pure") == "yes")


def _tool(question: calculator.ZoneInputs, use: str | None) -> Node:
    zone, _, axiom, level, home, bubble = question
    if zone and zone.pure and use and not bubble:
        return [
            h.h3[w.out("contradiction", use, _USES[use])],
            w.hint(
                f"{axiom.capitalize()} {level}; the land has {zone.axiom(axiom)}. "
                "In a pure zone everyone counts as a native."
            ),
        ]
    if zone is None or level is None or home is None:
        return w.hint("Give the tool's level and its user's home.")
    if use is None:
        return w.hint("A realm that is only a Cant has no axioms to compare with.")
    land = "in a bubble the land counts as home" if bubble else f"the land has {zone.axiom(axiom)}"
    return [
        h.h3[w.out("contradiction", use, _USES[use])],
        w.hint(f"{axiom.capitalize()} {level}; {land}, the user has {home.axiom(axiom)}."),
    ]


def _laws(zone: Zone) -> Node:
    return [
        h.article(class_="panel laws", data_accent=accent(realm.name))[
            h.h2[f"World Laws: {realm.name}"], h.p[realm.laws]
        ]
        for realm in dict.fromkeys(zone.realms)
        if realm.laws
    ]


def _figures(outputs: Outputs, unsaid: Collection[str]) -> Node:
    """Those that are `unsaid` stay in the page as named outputs."""
    shown = {name: label for name, label in _FIGURES.items() if name not in unsaid}
    return [
        w.facts(*((label, w.named_list(outputs, name)) for name, label in shown.items())),
        bool(unsaid) and h.p(hidden=True)[(w.named(outputs, name) for name in unsaid)],
    ]


def _unsaid(system: System, outputs: Outputs) -> list[str]:
    """The figures that say nothing at a table."""
    names = ["choices"] if outputs.get("choices") == outputs.get("cant") else []
    if not TRAITS[system].cant_changes_the_dice:
        return [*names, "packets", "roll-again", "free-action", "glory-at"]
    return names + (["free-action"] if outputs.get("free-action") == "no" else [])


def _answer(
    screen: Screen, question: calculator.ZoneInputs, at_random: Node, system: System | None = None
) -> Node:
    """A scratch has no system, and shows every figure."""
    zone, rulings, outputs = question.zone, question.rulings, calculator.outputs(question)
    level = zone.cant(rulings) if zone else None
    screen.put("zone-charts", [cant_table(rulings, level), mixed_chart(rulings)])
    if zone is None or level is None:
        return [w.headline("Where are you?", "quiet"), w.hint("Choose a reality.")]
    screen.put("zone-tool", _tool(question, outputs.get("contradiction")))
    screen.put("announcement", f"Cant {level}, {CANTS[level].name}")
    screen.put("zone-random", len(zone.choices) > 1 and at_random)
    screen.put("zone-laws", _laws(zone))
    assumed = dict.fromkeys(realm.name for realm in zone.realms if realm.assumed)
    is_twice = zone.first == zone.second and zone.first.name not in map(str, CANTS)
    decided = (["mixed-round"] if zone.rounded else []) + (["hand-at-2"] if level == 2 else [])
    return [
        w.headline(["Cant ", w.named(outputs, "cant"), f": {CANTS[level].name}"]),
        bool(assumed) and w.hint(f"No source gives a Cant for {listed(assumed)}: it is assumed."),
        is_twice and w.warning(f"{zone.first.name} cannot be mixed with itself: it stands alone."),
        _figures(outputs, _unsaid(system, outputs) if system else ()),
        w.ruled_by(rulings, *decided),
    ]


class ZoneScratch(Scratch):
    name, title, link_form = "zone", "Place", calculator.CALCULATOR

    def typed(self, name: str, text: str, finished: bool) -> None:
        self.fill(_with_what_follows(self.draft, name, text))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        _paint_controls(screen, self.draft, COSMS, "Choose one")

    def draw(self, screen: Screen) -> Node:
        at_random = w.button("Pick at random", self.do_pick_at_random)
        return _answer(screen, calculator.read(self.draft), at_random)

    def link_draft(self) -> Draft:
        return calculator.self_contained(self.draft, COSMS)

    def do_pick_at_random(self, _: str) -> None:
        if zone := calculator.read(self.draft).zone:
            self.fill(PICK.holding(world.random_cant(zone, self.app.host.roll)))


class ZoneView(AtTable):
    name, title, link_form = "zone", "Place", calculator.CALCULATOR

    @property
    def asked(self) -> dict[str, str]:
        """The table's place, until the user chooses another."""
        place, draft = self.game.table.place, self.draft
        here = {"first": place.first, "second": place.second}
        here |= PICK.holding(place.pick) | PURE.holding(place.pure)
        return self.implied() | here | draft

    def enter(self, carried: Draft) -> None:
        if carried:
            self.keep({name: text for name, text in carried.items() if "axioms" not in name})
        else:
            gone = self.game.cosm(self.draft.get("home", "")) is None
            self.forget((*_PLACE, "home") if gone else _PLACE)

    def typed(self, name: str, text: str, finished: bool) -> None:
        asked = self.asked
        whole_place = {part: asked[part] for part in _PLACE if name in _PLACE}
        self.fill(whole_place | _with_what_follows(asked, name, text))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        _paint_controls(screen, self.asked, self.game.cosms, "")

    def draw(self, screen: Screen) -> Node:
        question = calculator.read(self.asked, self.game.cosms)
        if zone := question.zone:
            place = Place(zone.first.name, zone.second.name if zone.second else "", *zone[2:])
            move = world.MoveTo(place)
            screen.put(
                "zone-go", w.checked_button(self.game, "Move the table here", move, "primary")
            )
        at_random = w.button("Pick at random", self.do_pick_at_random)
        return _answer(screen, question, at_random, self.game.table.system)

    def make(self, move: Move) -> None:
        before = self.game.table.place
        self.app.send(move)
        if self.game.table.place != before:
            self.forget(_PLACE)

    def do_pick_at_random(self, _: str) -> None:
        if zone := calculator.read(self.asked, self.game.cosms).zone:
            self.typed("pick", str(world.random_cant(zone, self.app.host.roll)), True)

    def do_copy_link(self, _: str) -> None:
        self.app.copy_link(
            self.link_form.link(calculator.self_contained(self.asked, self.game.cosms))
        )
