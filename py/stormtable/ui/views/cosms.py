"""`#cosms`: editing the table's realities, and adding its own."""

from stormtable.formats.fields import FieldList, Flag, MaybeNumber, Numbers, Text, draft_of
from stormtable.game import world
from stormtable.game.limits import HIGHEST_SCORE, check_name
from stormtable.game.state import Game
from stormtable.rules.cosms import AXIOMS, HIGHEST_AXIOM, HUMAN, Cosm
from stormtable.ui import widgets as w
from stormtable.ui.calculator import CANT
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

COSM, NAME = Text("cosm"), Text("name")
ASSUMED, ONE_HIGHER = Flag("assumed"), Flag("one-higher")
MAXIMA = Numbers("maxima", 0, HIGHEST_SCORE, len(HUMAN))
_AXIOMS = tuple(MaybeNumber(axiom, 0, HIGHEST_AXIOM) for axiom in AXIOMS)
_FORM: FieldList = (NAME, CANT, ASSUMED, *_AXIOMS, MAXIMA, ONE_HIGHER)


class CosmsView(View):
    name, title = "cosms", "Cosms"
    inputs = (COSM, *_FORM)

    def _show(self, name: str) -> None:
        cosm = next((c for c in self.game.cosms if c.name == name), Cosm("", CANT.default))
        axioms = cosm.axioms or (None,) * len(AXIOMS)
        parts = (*cosm[:3], *axioms, cosm.maxima, cosm.one_higher)
        self.fill(draft_of(_FORM, parts) | {"cosm": cosm.name})

    def enter(self) -> None:
        if not self.draft:
            self._show(self.game.table.place.first)

    def follow(self, before: Game) -> None:
        if before.cosms != self.game.cosms:
            self._show(COSM(self.draft))

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == "cosm":
            self._show(text)
        else:
            self.fill({name: text} | ({"assumed": ""} if name == "cant" else {}))

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        screen.values["cant"] = screen.values["cant"] or str(CANT.default)
        names = ((cosm.name, cosm.name) for cosm in self.game.cosms)
        screen.regions["cosms-cosm"] = w.options((*names, ("", "A new cosm")))
        screen.flag("known-cosm", COSM(self.draft))

    def answer(self, screen: Screen) -> Node:
        rows = (
            (c.name, f"{c.cant}{'?' * c.assumed}", *(c.axioms or ("",) * len(AXIOMS)))
            for c in self.game.cosms
        )
        head = ("Cosm", "Cant", *map(str.capitalize, AXIOMS))
        return w.table("This table's cosms. A ? marks an assumed Cant", head, rows)

    def do_save(self, _: str) -> None:
        draft = self.draft
        given = any(field(draft) is not None for field in _AXIOMS)
        axioms = tuple(field.needed(draft) for field in _AXIOMS) if given else None
        name, maxima = check_name(NAME(draft)), MAXIMA(draft) or HUMAN
        cosm = Cosm(name, CANT(draft), ASSUMED(draft), axioms, maxima, ONE_HIGHER(draft))
        self.app.move(world.save_cosm(self.game, COSM(draft), cosm))
        self._show(name)

    def do_remove(self, _: str) -> None:
        self.app.move(world.remove_cosm(self.game, COSM(self.draft)))


VIEW = CosmsView
