"""`#cosms`: editing the table's realities, and adding its own."""

from stormtable.calculators.calculator import CANT
from stormtable.formats.fields import Draft, FieldList, Flag, MaybeNumber, Numbers, Text, draft_of
from stormtable.game.campaign import world
from stormtable.game.core.limits import HIGHEST_SCORE, check_name
from stormtable.rules.cosms import AXIOMS, HIGHEST_AXIOM, HUMAN, Cosm
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

COSM, NAME, LAWS = Text("cosm"), Text("name"), Text("laws")
ASSUMED, ONE_HIGHER = Flag("assumed"), Flag("one-higher")
MAXIMA = Numbers("maxima", 0, HIGHEST_SCORE, len(HUMAN))
_AXIOMS = tuple(MaybeNumber(axiom, 0, HIGHEST_AXIOM) for axiom in AXIOMS)
_FORM: FieldList = (NAME, CANT, ASSUMED, *_AXIOMS, MAXIMA, ONE_HIGHER, LAWS)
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
        return draft_of(_FORM, (*cosm[:3], *axioms, cosm.maxima, cosm.one_higher, cosm.laws))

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
        texts, name = self._texts(), self._cosm.name
        screen.values = self.shown(texts)
        screen.values["cant"] = screen.values["cant"] or str(CANT.default)
        names = ((cosm.name, cosm.name) for cosm in self.game.cosms)
        screen.regions["cosms-cosm"] = w.options((*names, ("", "A new cosm")))
        is_renamed = name and " ".join(texts["name"].split()) not in ("", name)
        screen.flag("new-cosm", not name)
        screen.flag("renamed-cosm", is_renamed)
        screen.put("cosms-renames", is_renamed and f"Renames {name} everywhere")
        if name and not is_renamed:
            remove = world.RemoveCosm(name)
            screen.put("cosms-remove", w.checked_button(self.game, "Remove it", remove, "quiet"))

    def _tile(self, cosm: Cosm) -> Node:
        axioms = zip(AXIOMS, cosm.axioms or (), strict=False)
        button = h.button(
            type="button", data_do="choose", data_arg=cosm.name, data_accent=accent(cosm.name)
        )
        return h.li[
            button[
                h.b[cosm.name],
                " ",
                h.span[f"Cant {cosm.cant}{', assumed' if cosm.assumed else ''}"],
                " ",
                h.small[" · ".join(f"{axiom.capitalize()} {level}" for axiom, level in axioms)],
                cosm.laws and (" ", h.small(class_="first-line")[cosm.laws]),
            ]
        ]

    def answer(self, screen: Screen) -> Node:
        return [
            h.h2["This table’s cosms"],
            h.ul(class_="cosm-list")[map(self._tile, self.game.cosms)],
        ]

    def do_choose(self, name: str) -> None:
        """With no name, an empty form for a new cosm."""
        self.keep({"cosm": name})
        self.app.reveals = "top"

    def _save(self, old_name: str) -> None:
        texts = self._texts()
        given = any(field(texts) is not None for field in _AXIOMS)
        axioms = tuple(field.needed(texts) for field in _AXIOMS) if given else None
        name, maxima = check_name(NAME(texts)), MAXIMA(texts) or HUMAN
        cosm = Cosm(name, CANT(texts), ASSUMED(texts), axioms, maxima, ONE_HIGHER(texts))
        self.app.send(world.SaveCosm(old_name, cosm._replace(laws=texts[LAWS.name].strip())))
        self.keep({"cosm": name})

    def do_save(self, _: str) -> None:
        self._save(self._cosm.name)

    def do_save_as_new(self, _: str) -> None:
        self._save("")
