"""`#scene`: writes or changes a scene. With `part`, the title and notes of an act or adventure.

What is typed stays in a draft of its own for each address, until it is saved or discarded.
"""

from stormtable.content.foes import stock_foes
from stormtable.formats.adventures import reading
from stormtable.formats.adventures.sections import as_notes, plain
from stormtable.formats.adventures.values import in_a_list
from stormtable.formats.fields import Number
from stormtable.game.campaign import preparation, scenes
from stormtable.game.campaign.adventure import MOST_SCENES, Act, Scene
from stormtable.game.core.commands import GameMove
from stormtable.rules.errors import Illegal, Refusal
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.adventure import scene_form

_ACT = Number("act", 0, MOST_SCENES)
_ADD_A_FOE = "add-foe"


class SceneEditor(View):
    name, title = "scene", "Scene"
    parameters = ("key", "adventure", "act", "part")

    @property
    def _address(self) -> dict[str, str]:
        return dict(self.app.link.pairs) if self.app.link.form == self.name else {}

    @property
    def draft_name(self) -> str:
        return " ".join((self.name, *(self._address.get(each, "") for each in self.parameters)))

    @property
    def _part(self) -> str:
        part = self._address.get("part", "")
        return part if part in ("act", "adventure") else "scene"

    def _stored(self) -> Scene:
        """An act or an adventure is edited as a scene that has only a title and notes."""
        game, address = self.game, self._address
        if self._part == "scene":
            return scenes.scene_of(game, address["key"]) if "key" in address else Scene("")
        if "adventure" not in address:
            return Scene("")
        adventure = preparation.adventure_of(game, address["adventure"])
        if self._part == "adventure":
            return Scene(adventure.title, adventure.notes)
        if "act" in address and _ACT(address) >= len(adventure.acts):
            raise Illegal("There is no such act.")
        act = adventure.acts[_ACT(address)] if "act" in address else Act()
        return Scene(act.title, act.notes)

    def _fields(self) -> dict[str, str]:
        return scene_form.fields_of(self.game, self._stored()) | self.draft

    def typed(self, name: str, text: str, finished: bool) -> None:
        if self.app.link.form != self.name:
            return  # A field reports once more as it loses the focus, when its draft has gone.
        if name != _ADD_A_FOE:
            self.fill({name: text})
        elif text and finished:
            listed = (self._fields()["foes"].strip(" ,"), in_a_list(text))
            self.fill({"foes": ", ".join(filter(None, listed))})

    def controls(self, screen: Screen) -> None:
        game, part = self.game, self._part
        try:
            is_new, screen.values = not self._stored().title, self._fields() | {_ADD_A_FOE: ""}
        except Refusal:
            return  # `answer` says why.
        screen.flag("writing")
        screen.flag("writing-a-scene", part == "scene")
        screen.put("scene-heading", f"{'A new' if is_new else 'Change the'} {part}")
        names = (
            *(cosm.name for cosm in game.cosms),
            screen.values["first"],
            screen.values["second"],
        )
        cosms = tuple((name, name) for name in dict.fromkeys(names) if name)
        screen.regions["scene-first"] = w.options((("", "The current place"), *cosms))
        screen.regions["scene-second"] = w.options((("", "No other cosm"), *cosms))
        sources = {
            "In the bestiary": sorted(each.name for each in game.bestiary.values()),
            "Stock foes": [each.sheet.name for each in stock_foes(game.table.system)],
        }
        groups = (
            h.optgroup(label=title)[w.options(tuple((name, name) for name in foes))]
            for title, foes in sources.items()
            if foes
        )
        screen.put("scene-add-foe", [h.option(value="")["Choose one"], groups])

    def answer(self, screen: Screen) -> Node:
        self._stored()
        return None

    def _move(self) -> GameMove:
        fields, address = self._fields(), self._address
        adventure = address.get("adventure", "")
        if self._part == "scene":
            scene, new_foes = scene_form.scene_from(self.game, fields, self._stored())
            if "key" in address:
                return preparation.ChangeScene(address["key"], scene, new_foes)
            return preparation.AddScene(scene, adventure, _ACT(address), None, new_foes)
        title, notes = plain(fields["title"]), as_notes(reading.typed_lines(fields["notes"]))
        if self._part == "adventure":
            return preparation.SaveAdventure(adventure, title, notes)
        act = _ACT(address) if "act" in address else None
        return preparation.SaveAct(adventure, act, title, notes)

    def do_save(self, _: str) -> None:
        self.app.send(self._move())
        self.do_discard("")

    def do_discard(self, _: str) -> None:
        game, key = self.game, self._address.get("key")
        is_playing = game.current_scene and game.playing and game.playing.key == key
        self.app.drafts.pop(self.draft_name, None)
        self.app.save_drafts()
        self.app.go("#fight" if is_playing else "#adventure")
