"""`#adventure`: every adventure's scenes in order, and the scenes that stand alone."""

from stormtable.formats.file_names import file_name
from stormtable.game.campaign import manuscripts, preparation, scenes
from stormtable.game.campaign.adventure import Act, Adventure
from stormtable.game.core.commands import Move
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.notes import plain_notes
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.wording.scenes import summary_of

_ARRANGING = "arranging"
_PROGRESS = {"ahead": "", "played": "Played", "skipped": "Skipped"}


def _link(label: str, address: str, name: str = "") -> Node:
    return h.a(class_="button", href=address, aria_label=f"{label} {name}" if name else None)[label]


def _named_button(label: str, move: Move, name: str, style: str = "") -> Node:
    """Every row has these buttons, so a screen reader needs to be told whose they are."""
    return w.carrying(move)(aria_label=f"{label}: {name}", class_=style or None)[label]


class AdventureView(View):
    name, title = "adventure", "Adventure"

    def make(self, move: Move) -> None:
        is_starting = isinstance(move, scenes.StartScene)
        self.app.send(move, quiet=is_starting)
        if is_starting:
            self.app.go("#fight", {"panel": ""})

    def _arranging(self, key: str, title: str, has_an_order: bool) -> Node:
        def moving(label: str, arrow: str, move: Move) -> Node:
            return w.carrying(move)(aria_label=f"{label}: {title}", data_repeats="freely")[arrow]

        return [
            has_an_order and moving("Move earlier", "↑", preparation.MoveScene(key, -1)),
            has_an_order and moving("Move later", "↓", preparation.MoveScene(key, 1)),
            _named_button("Delete", preparation.RemoveScene(key), title),
        ]

    def _scene(self, key: str, next_key: str, has_an_order: bool = True) -> Node:
        game, scene = self.game, self.game.scenes[key]
        is_playing, title = scene is game.current_scene, scene.title
        state = "Playing" if is_playing else _PROGRESS[scene.progress]
        if self.draft.get(_ARRANGING):
            actions = self._arranging(key, title, has_an_order)
        else:
            is_ahead = scene.progress == "ahead"
            marking = preparation.MarkScene(key, "skipped" if is_ahead else "ahead")
            is_next = key == next_key and not game.current_scene
            label = "Start again" if is_playing else "Start"
            actions = [
                is_playing and h.a(class_="button primary", href="#fight")["Go to it"],
                _named_button(label, scenes.StartScene(key), title, "primary" if is_next else ""),
                has_an_order
                and not is_playing
                and _named_button("Skip" if is_ahead else "Replay", marking, title),
                _link("Edit", f"#scene?key={key}", title),
            ]
        row = h.li(
            id=f"scene-{key}",
            class_=scene.progress,
            data_scene=title,
            aria_current="true" if is_playing else None,
        )
        return row[
            h.p[
                h.b[title],
                " ",
                state and h.span(class_="tag good" if is_playing else "tag")[state],
                " ",
                h.small[summary_of(game, scene)],
            ],
            w.buttons(actions),
        ]

    def _act(self, key: str, number: int, act: Act, next_key: str) -> Node:
        address, changes = f"#scene?adventure={key}&act={number}", []
        if self.draft.get(_ARRANGING) and act.title:
            changes.append(_link("Edit", f"{address}&part=act", act.title))
            if not act.scenes:
                removing = preparation.RemoveAct(key, number)
                changes.append(_named_button("Delete", removing, act.title))
        return [
            act.title and h.header[h.h3[act.title], changes],
            act.notes and h.details[h.summary["About this act"], plain_notes(act.notes)],
            h.ol(class_="scenes")[(self._scene(each, next_key) for each in act.scenes)],
            w.buttons(h.a(class_="button", href=address)["Add a scene"], style="aside"),
        ]

    def _adventure(self, key: str, adventure: Adventure, next_key: str) -> Node:
        address, title = f"#scene?adventure={key}", adventure.title
        deleting = w.move_button("Delete the adventure", preparation.RemoveAdventure(key), "danger")
        return h.section(class_="adventure", aria_label=title)[
            h.h2[title],
            adventure.notes
            and h.details[h.summary["About this adventure"], plain_notes(adventure.notes)],
            (self._act(key, *each, next_key) for each in enumerate(adventure.acts)),
            w.buttons(
                _link("Add an act", f"{address}&part=act"),
                _link("Title and introduction", f"{address}&part=adventure"),
                w.button("Export", self.do_export, key, note="Markdown, with all your secrets"),
                self.draft.get(_ARRANGING) and deleting,
            ),
        ]

    def answer(self, screen: Screen) -> Node:
        game, next_key = self.game, scenes.what_follows(self.game).scene
        screen.flag("has-scenes", game.scenes or game.adventures)
        is_arranging = bool(self.draft.get(_ARRANGING))
        label = "Done arranging" if is_arranging else "Reorder or delete"
        screen.put("adventure-arrange", w.button(label, self.do_arrange))
        single = [self._scene(key, "", has_an_order=False) for key in scenes.single_scenes(game)]
        return [
            (self._adventure(*each, next_key) for each in game.adventures.items()),
            single
            and h.section(class_="adventure", aria_label="Single scenes")[
                h.h2["Single scenes"], h.ol(class_="scenes")[single]
            ],
        ]

    def do_arrange(self, _: str) -> None:
        self.fill({_ARRANGING: "" if self.draft.get(_ARRANGING) else "yes"})

    def do_export(self, key: str) -> None:
        from stormtable.formats.adventures import writing  # Late, as below: it needs the readers.

        manuscript = manuscripts.manuscript_of(self.game, key)
        name = file_name(manuscript.title, ".md")
        self.app.host.download(name, writing.write(manuscript))
        self.app.say(f"Downloaded as {name}.")

    def do_add_sample(self, _: str) -> None:
        from stormtable.formats.adventures import sample

        self.app.send(sample.importing(self.game))
