"""`#cosms`: editing the table's realities, and adding its own."""

from stormtable.calculators.calculator import CANT
from stormtable.formats.fields import Draft, FieldList, Flag, MaybeNumber, Numbers, Text, draft_of
from stormtable.game import world
from stormtable.game.limits import HIGHEST_SCORE, check_name
from stormtable.game.offers import offer
from stormtable.rules.cosms import AXIOMS, HIGHEST_AXIOM, HUMAN, Cosm
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

COSM, NAME = Text("cosm"), Text("name")
ASSUMED, ONE_HIGHER = Flag("assumed"), Flag("one-higher")
MAXIMA = Numbers("maxima", 0, HIGHEST_SCORE, len(HUMAN))
_AXIOMS = tuple(MaybeNumber(axiom, 0, HIGHEST_AXIOM) for axiom in AXIOMS)
_FORM: FieldList = (NAME, CANT, ASSUMED, *_AXIOMS, MAXIMA, ONE_HIGHER)
_NEW = Cosm("", CANT.default)


class CosmsView(View):
    name, title = "cosms", "Cosms"
    inputs = (COSM, *_FORM)

    @property
    def _cosm(self) -> Cosm:
        """The one that was chosen. If it has gone, or none was, the one that the table is in."""
        by_name = {cosm.name: cosm for cosm in (*self.game.cosms, _NEW)}
        here = by_name.get(self.game.table.place.first, _NEW)
        return by_name.get(self.draft.get("cosm", here.name), here)

    def _held(self) -> dict[str, str]:
        cosm = self._cosm
        axioms = cosm.axioms or (None,) * len(AXIOMS)
        return draft_of(_FORM, (*cosm[:3], *axioms, cosm.maxima, cosm.one_higher))

    def _texts(self) -> dict[str, str]:
        """The cosm as the game has it, under what was typed for this very cosm."""
        typed = self.draft if self.draft.get("cosm") == self._cosm.name else {}
        return self._held() | typed | {"cosm": self._cosm.name}

    def enter(self, carried: Draft) -> None:
        self.forget(name for name, text in self._held().items() if self.draft.get(name) == text)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "cosm":
            self.keep({"cosm": text})
            return
        if self.draft.get("cosm") != self._cosm.name:
            self.keep({"cosm": self._cosm.name})
        self.fill({name: text} | ({"assumed": ""} if name == "cant" else {}))

    def controls(self, screen: Screen) -> None:
        screen.values = self.shown(self._texts())
        screen.values["cant"] = screen.values["cant"] or str(CANT.default)
        names = ((cosm.name, cosm.name) for cosm in self.game.cosms)
        screen.regions["cosms-cosm"] = w.options((*names, ("", "A new cosm")))
        if name := self._cosm.name:
            remove = offer(self.game, world.RemoveCosm(name))
            screen.put("cosms-remove", w.offer_button("Remove it", remove, "danger"))

    def answer(self, screen: Screen) -> Node:
        rows = (
            (c.name, f"{c.cant}{'?' * c.assumed}", *(c.axioms or ("",) * len(AXIOMS)))
            for c in self.game.cosms
        )
        head = ("Cosm", "Cant", *map(str.capitalize, AXIOMS))
        return w.table("This table's cosms. A ? marks an assumed Cant", head, rows)

    def do_save(self, _: str) -> None:
        texts = self._texts()
        given = any(field(texts) is not None for field in _AXIOMS)
        axioms = tuple(field.needed(texts) for field in _AXIOMS) if given else None
        name, maxima = check_name(NAME(texts)), MAXIMA(texts) or HUMAN
        cosm = Cosm(name, CANT(texts), ASSUMED(texts), axioms, maxima, ONE_HIGHER(texts))
        self.app.send(world.SaveCosm(self._cosm.name, cosm))
        self.keep({"cosm": name})
