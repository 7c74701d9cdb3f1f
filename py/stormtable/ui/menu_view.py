"""The base of the fight screen and the seat, which both play from a menu."""

from typing import ClassVar

from stormtable.formats.fields import FieldList, MaybeNumber
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.menus.model import Prompt, Selection
from stormtable.rules.pool.sets import read_sets
from stormtable.ui.components import set_pad, tray
from stormtable.ui.view import View

DAMAGE = MaybeNumber("damage", 0, HIGHEST_SCORE)
_TYPED_FOR = "die-for"
"""In the draft: the roll that was on show when someone began to type dice."""


class MenuView(View):
    inputs: ClassVar[FieldList] = (tray.DIE, DAMAGE)

    @property
    def prompt(self) -> Prompt:
        """The one that is on the screen, which may be behind the table's."""
        raise NotImplementedError

    def select(self, selection: Selection) -> None:
        raise NotImplementedError

    def _select(self, selection: Selection) -> None:
        self.select(selection)
        self.forget(set_pad.FIELDS)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name == tray.DIE.name and not self.draft.get(name):
            self.fill({_TYPED_FOR: self.prompt.about})
        super().typed(name, text, finished)

    def do_choose(self, choice: str) -> None:
        self._select(Selection(self.prompt.about, choice))

    def do_face(self, face: str) -> None:
        self._select(Selection(self.prompt.about, faces=(int(face),)))

    def do_sets(self, text: str) -> None:
        self._select(Selection(self.prompt.about, sets=read_sets(text) if text else ()))

    def do_typed_faces(self, _: str) -> None:
        draft, pad = self.draft, self.prompt.pad
        sets = tray.typed_sets(draft) if pad and pad.kind == "sets" else None
        faces = tray.typed_faces(draft) if sets is None else ()
        about = draft.get(_TYPED_FOR, self.prompt.about)
        self.forget([_TYPED_FOR])  # After a refusal, Enter sends them to the roll now on show.
        self._select(Selection(about, faces=faces, sets=sets))
        self.forget([tray.DIE.name])

    def do_set_damage(self, _: str) -> None:
        self._select(Selection(self.prompt.about, damage=DAMAGE.needed(self.draft)))
        self.forget([DAMAGE.name])

    def do_pad(self, choice: str) -> None:
        field, _, value = choice.partition(":")
        self.fill({field: value})

    def do_panel(self, name: str) -> None:
        self.fill({"panel": name})
