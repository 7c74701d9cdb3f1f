"""`#zone`: the Cant of a place, what it changes, and whether a tool is a contradiction there."""

from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from stormtable.formats.fields import Choice, Draft, Flag, MaybeNumber, Numbers, Text, whole_number
from stormtable.game import world
from stormtable.game.state import Game, Place
from stormtable.rules.cant import CANTS, hand_limit
from stormtable.rules.cosms import AXIOMS, BARE_REALMS, COSMS, HIGHEST_AXIOM, Cosm, find_cosm
from stormtable.rules.errors import Malformed, Refusal, quoted
from stormtable.rules.reality import tool_use
from stormtable.rules.rulings import Rulings
from stormtable.rules.words import listed
from stormtable.rules.zone import Zone, chart_cant
from stormtable.ui import markup as h
from stormtable.ui import widgets as w
from stormtable.ui.calculator import Calculator, rulings_in
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen

PICK, PURE, BUBBLE = MaybeNumber("pick", min(CANTS), max(CANTS)), Flag("pure"), Flag("bubble")
AXIOM = Choice("axiom", ("tech", *AXIOMS[:3]))
LEVEL = MaybeNumber("level", 0, HIGHEST_AXIOM)
_REALMS = ("first", "second", "home")
_AXIOMS = {name: Numbers(f"{name}-axioms", 0, HIGHEST_AXIOM, len(AXIOMS)) for name in _REALMS}
_USES = {
    "none": "No contradiction",
    "one": "One-case: a 1 disconnects",
    "four": "Four-case: 1 to 4 disconnects",
    "impossible": "It does not work in this pure zone",
}


class _Realm(Text):
    """A cosm's name, in which `+` is a space, or a Cant, in which it is a plus."""

    def spaced(self, raw: str) -> str:
        return super().spaced(raw) if any(map(str.isalpha, unquote(raw))) else raw


_NAMES = {name: _Realm(name) for name in _REALMS}


@lru_cache(maxsize=8)
def cant_table(rulings: Rulings, level: int | None) -> Markup:
    rows = (
        (
            f"{each} {cant.name}",
            cant.packets,
            ", ".join(map(str, cant.roll_again)),
            hand_limit(each, rulings),
            "yes" if cant.free_action else "no",
            cant.glory_at,
        )
        for each, cant in CANTS.items()
    )
    head = ("Cant", "Packets", "Again", "Hand", "Free", "Glory")
    return w.table("What each Cant means", head, rows, level and level - 1)


@lru_cache(maxsize=4)
def _mixed_chart(rulings: Rulings) -> Markup:
    rows = ((down, *(chart_cant(down, across, rulings) for across in CANTS)) for down in CANTS)
    return w.table("The mixed zone chart", ("Cants", *CANTS), rows)


def _realm_options(cosms: tuple[Cosm, ...], none: str, bare: bool = True) -> Markup:
    named = ((c.name, f"{c.name} ({c.cant}{'?' if c.assumed else ''})") for c in cosms)
    unnamed = ((realm.name, Zone(realm).name) for realm in BARE_REALMS if bare)
    return w.options((*[("", none)] * bool(none), *named, *unnamed))


class ZoneView(Calculator):
    name, title = "zone", "Place"
    linked = (*_NAMES.values(), PICK, PURE, AXIOM, LEVEL, BUBBLE, *_AXIOMS.values())
    outputs = ("cant", "choices", "packets", "roll-again", "hand", "free-action", "glory-at")
    _carried = False
    """The form has just taken over a scratch, and must not be set to the table's place."""

    @property
    def _cosms(self) -> tuple[Cosm, ...]:
        return COSMS if self.is_scratch else self.game.cosms

    def _realm(self, name: str) -> Cosm | None:
        text, axioms = _NAMES[name](self.draft), _AXIOMS[name](self.draft)
        if axioms and len(axioms) != len(AXIOMS):
            raise Malformed(f"give four numbers: {listed(AXIOMS)}.", f"{name}-axioms")
        if not text:
            return Cosm("home", 0, axioms=axioms) if axioms and name == "home" else None
        cosm = next((c for c in self._cosms if c.name == text), None) or find_cosm(
            text, self._cosms
        )
        if cosm is None and any(map(str.isalpha, text)):
            raise Malformed(f"{quoted(text)} is not a cosm, or a Cant from 1 to 5.", name)
        cosm = cosm or BARE_REALMS[whole_number(text, min(CANTS), max(CANTS), name) - 1]
        return cosm._replace(axioms=axioms) if axioms else cosm

    def _zone(self) -> Zone | None:
        first, second = self._realm("first"), self._realm("second")
        return first and Zone(first, second, PICK(self.draft), PURE(self.draft)).checked()

    def link_draft(self) -> Draft:
        draft = self.asked
        for name in _REALMS:
            realm = self._realm(name)
            usual = realm and find_cosm(realm.name)
            if realm and not (usual and (usual.cant, usual.axioms) == (realm.cant, realm.axioms)):
                draft[name] = "" if name == "home" else str(realm.cant)
                draft |= _AXIOMS[name].holding(realm.axioms or ())
        return draft

    def carried_over(self) -> dict[str, str]:
        self._carried = True
        return super().carried_over() | {field.name: "" for field in _AXIOMS.values()}

    def enter(self) -> None:
        if not self.is_scratch and not self._carried:
            self._show_the_place()
        self._carried = False

    def follow(self, before: Game) -> None:
        if before.table.place != self.game.table.place:
            self._show_the_place()

    def _show_the_place(self) -> None:
        place = self.game.table.place
        names = {"first": place.first, "second": place.second}
        home = self.draft.get("home", "")
        self.fill(names | PICK.holding(place.pick) | PURE.holding(place.pure))
        self.fill({"home": home if self.game.cosm(home) else ""})

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name in _REALMS and text != self.draft.get(name, ""):
            self.fill({f"{name}-axioms": ""} | ({} if name == "home" else {"pick": ""}))
            if name == "second" and text:
                self.fill({"pure": ""})
        super().typed(name, text, finished)

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        regions, cosms = screen.regions, self._cosms
        regions["zone-first"] = _realm_options(cosms, "Choose one" if self.is_scratch else "")
        regions["zone-second"] = _realm_options(cosms, "No other")
        regions["zone-home"] = _realm_options(cosms, "Choose one", bare=False)
        for name in _REALMS:
            with suppress(Refusal):
                realm = self._realm(name)
                screen.values[name] = realm.name if realm and realm.cant else ""
        screen.flag("mixed", self.draft.get("second") or self.draft.get("pick"))
        screen.flag("unmixed", not self.draft.get("second") or self.draft.get("pure") == "yes")

    def answer(self, screen: Screen) -> Node:
        zone, rulings = self._zone(), rulings_in(self.asked)
        level = zone.cant(rulings) if zone else None
        screen.put("zone-charts", [cant_table(rulings, level), _mixed_chart(rulings)])
        if zone is None or level is None:
            return [w.headline("Where are you?", "quiet"), w.hint("Choose a reality.")]
        cant = CANTS[level]
        self._paint_tool(screen, zone)
        screen.put("announcement", f"Cant {level}, {cant.name}")
        assumed = [realm.name for realm in zone.realms if realm.assumed]
        here = not self.is_scratch and self._place(zone) == self.game.table.place
        go = w.step("Move the table here", "go", "The table is here." * here, style="primary")
        decided = ["mixed-round"] * zone.rounded + ["hand-at-2"] * (level == 2)
        return [
            w.headline(["Cant ", w.out("cant", level), f": {cant.name}"]),
            bool(assumed)
            and w.hint(f"No source gives a Cant for {listed(assumed)}: it is assumed."),
            w.facts(
                ("Packets", w.out("packets", cant.packets)),
                ("Again on", w.out("roll-again", w.commas(cant.roll_again))),
                ("Hand", w.out("hand", hand_limit(level, rulings))),
                ("Free action", w.out("free-action", cant.free_action)),
                ("Glory", w.out("glory-at", cant.glory_at)),
                ("Can be", w.out("choices", w.commas(zone.choices))),
            ),
            w.buttons(
                not self.is_scratch and go,
                len(zone.choices) > 1 and w.button("Pick at random", "pick-at-random"),
            ),
            w.ruled_by(rulings, *decided),
        ]

    def _paint_tool(self, screen: Screen, zone: Zone) -> None:
        draft = self.draft
        axiom, level, home = AXIOM(draft), LEVEL(draft), self._realm("home")
        user = home.axiom(axiom) if home else None
        land = user if BUBBLE(draft) else zone.axiom(axiom)
        verdict: Node
        if level is None or home is None:
            verdict = w.hint("Give the tool's level and its user's home.")
        elif land is None or user is None:
            verdict = w.hint("A realm that is only a Cant has no axioms to compare with.")
        else:
            use = tool_use(level, land, user, zone.pure)
            verdict = [
                h.h3[w.out("contradiction", use, _USES[use])],
                w.hint(f"{axiom.capitalize()} {level}; the land has {land}, the user {user}."),
            ]
        screen.put("zone-tool", verdict)

    def _place(self, zone: Zone) -> Place:
        return Place(zone.first.name, zone.second.name if zone.second else "", zone.pick, zone.pure)

    def do_go(self, _: str) -> None:
        if zone := self._zone():
            self.app.move(world.move_to(self.game, self._place(zone)))

    def do_pick_at_random(self, _: str) -> None:
        if zone := self._zone():
            self.fill(PICK.holding(world.random_cant(zone, self.app.host.roll)))


VIEW = ZoneView
