"""`#bestiary`: the foes on file, and the fights that are prepared from them as single scenes."""

from typing import Any

from stormtable.content.foes import stock_foe
from stormtable.formats.fields import Draft, Flag, Number, Text
from stormtable.game.campaign import bestiary, foes, scenes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.preparation import AddScene, ChangeScene, RemoveScene
from stormtable.game.characters import roster
from stormtable.game.characters.character import KIND_NAMES, Character
from stormtable.game.core.commands import Move
from stormtable.game.core.limits import MOST_FOES_AT_ONCE
from stormtable.game.core.place import Place
from stormtable.game.fight.state import Band
from stormtable.game.systems.system import system_named
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.components import quick_foe
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.components.stock_foes import stock_foe_list
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.wording.scenes import summary_of

SEARCH, HIDDEN = Text("search"), Flag("hidden")
REPLACES = Flag("replaces")
HOW_MANY = Number("how-many", 1, MOST_FOES_AT_ONCE, 1)
_MOST_LISTED = 30


def _summary(block: Character) -> str:
    best = sorted(block.skills, key=lambda skill: -(block.value(skill.name) or 0))[:3]
    skills = ", ".join(f"{skill.name} {block.value(skill.name)}" for skill in best)
    points = block.possibilities and counted(block.possibilities, "Possibility")
    numbers = system_named(block.system).numbers_at_a_glance(block)
    body = ", ".join(f"{label} {number}" for label, number in numbers.items())
    tools = ", ".join(f"{tool.name} {tool.numbers['damage']}".strip() for tool in block.tools)
    return " · ".join(filter(None, (points or "", skills, body, tools)))


def _joined(bands: tuple[Band, ...], new: Band) -> tuple[Band, ...]:
    """More of a foe who is there already go into the same band, while it has room."""
    for at, old in enumerate(bands):
        together = old.how_many + new.how_many
        if (old.foe, old.hidden) == (new.foe, new.hidden) and together <= MOST_FOES_AT_ONCE:
            return (*bands[:at], old._replace(how_many=together), *bands[at + 1 :])
    return (*bands, new)


def _item(title: Node, about: str, *buttons: Node) -> Node:
    return h.li(class_="panel")[h.p[h.b[title], " ", h.small[about]], w.buttons(buttons)]


class BestiaryView(View):
    name, title = "bestiary", "Bestiary"
    inputs = (SEARCH, HOW_MANY, HIDDEN, REPLACES, *quick_foe.FIELDS)

    @property
    def key(self) -> str:
        """Of the scene that is being prepared, if any."""
        key = self.draft.get("preparing", "")
        return key if key in self.game.scenes else ""

    def enter(self, carried: Draft) -> None:
        if self.game.fight:  # The user has come for reinforcements.
            self.do_prepare("")

    def _change(self, **changes: Any) -> ChangeScene:
        return ChangeScene(self.key, self.game.scenes[self.key]._replace(**changes))

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name not in ("title", "cosm", "dramatic") or not self.key:
            self.fill({name: text})
            if name == quick_foe.NAME.name:  # Replacing was chosen for the name before.
                self.forget([REPLACES.name])
        elif name == "title":
            self.fill({name: text})
            if finished:
                self.finish_typing()
        elif name == "cosm":
            self.make(self._change(place=Place(text) if text else None))
        else:
            self.make(self._change(dramatic=text == "yes"))

    def finish_typing(self) -> None:
        if self.key and "title" in self.draft:
            self.app.send(self._change(title=self.draft["title"].strip()), quiet=True)
        self.forget(["title"])

    def make(self, move: Move) -> None:
        if isinstance(move, ChangeScene) and "title" in self.draft:
            move = move._replace(scene=move.scene._replace(title=self.draft["title"].strip()))
        self.finish_typing_for(move)
        self.app.send(move, quiet=isinstance(move, ChangeScene | scenes.StartScene))
        if isinstance(move, scenes.StartScene | foes.Reinforce):
            self.app.go("#fight", {"panel": ""})
        elif isinstance(move, foes.TakeOut):
            self.app.go(f"#edit?who={next(reversed(self.game.characters))}", {"foe": move.foe})

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game = self.game
        screen.flag("foes-on-file", game.bestiary)
        screen.put("bestiary-scenes", map(self._scene, scenes.single_scenes(game)))
        screen.flag("name-on-file", bestiary.find_by_name(game, quick_foe.name_in(self.draft)))
        screen.put("bestiary-table", self._at_the_table())
        screen.put("bestiary-stock", stock_foe_list(game))
        if self.key:
            scene = game.scenes[self.key]
            screen.flag("preparing")
            cosm = scene.place.first if scene.place else ""
            places = dict.fromkeys(filter(None, (*(each.name for each in game.cosms), cosm)))
            pairs = (("", "The current place"), *((name, name) for name in places))
            screen.regions["bestiary-cosm"] = w.options(pairs)
            screen.put("bestiary-bands", map(self._band, range(len(scene.foes))))
            screen.put(
                "bestiary-more",
                h.a(class_="button", href=f"#scene?key={self.key}")["Notes, people and more"],
            )
            screen.values |= {
                "title": self.draft.get("title", scene.title),
                "cosm": cosm,
                "dramatic": HIDDEN.show(scene.dramatic),
            }

    def _scene(self, key: str) -> Node:
        game, scene = self.game, self.game.scenes[key]
        return _item(
            scene.title,
            summary_of(game, scene) or "No foes yet",
            w.move_button(
                "Start",
                scenes.StartScene(key),
                "" if game.fight else "primary",
                game.fight and "Ends this fight",
            ),
            key != self.key and w.button("Change", self.do_prepare, key),
            w.move_button("Delete", RemoveScene(key), "quiet"),
        )

    def _band(self, at: int) -> Node:
        bands = self.game.scenes[self.key].foes
        band, name = bands[at], self.game.bestiary[bands[at].foe].name

        def having(new: Band) -> h.Element:
            kept = (*bands[:at], *([new] if new.how_many else []), *bands[at + 1 :])
            return w.carrying(self._change(foes=kept))(data_repeats="freely")

        fewer, more = (band._replace(how_many=band.how_many + step) for step in (-1, 1))
        return h.li[
            h.p[h.b[f"{band.how_many} × "], name],
            having(fewer)(aria_label=f"One {name} fewer")["−"],
            more.how_many <= MOST_FOES_AT_ONCE and having(more)(aria_label=f"One {name} more")["+"],
            having(band._replace(hidden=not band.hidden))(aria_pressed=str(band.hidden).lower())[
                "Hidden"
            ],
        ]

    def _at_the_table(self) -> Node:
        game = self.game
        at_the_table = [
            who
            for who, each in game.characters.items()
            if not (each.is_hero or each.is_benched or who in game.combatants)
        ]
        if not at_the_table:
            return None
        label = f"Move {counted(len(at_the_table), 'foe')} from Party to the bestiary"
        filing = foes.FileFoes(tuple(at_the_table))
        blocks = (bestiary.as_filed(game.characters[who]) for who in at_the_table)
        changed = (block for block in blocks if not bestiary.is_on_file(game, block))
        names = listed(
            {each.name: each for each in changed if bestiary.find_by_name(game, each.name)}
        )
        if not names:
            return w.move_button(label, filing)
        return [
            w.move_button(label, filing, note=f"Keeps both versions of {names}"),
            w.move_button(
                "Move and replace",
                filing._replace(replaces=True),
                note=f"Replaces {names}, in scenes too",
            ),
        ]

    def _foe(self, block: Character, band: Band) -> Node:
        """A line, which opens for the numbers and for what is seldom done."""
        game = self.game
        label = "Add to scene" if self.key else "Make a scene"
        add = h.button(
            type="button", data_do="add", data_arg=block.id, aria_label=f"{label}: {block.name}"
        )
        joining = (game.fight or game.current_scene) and foes.Reinforce(band._replace(foe=block.id))
        about = " · ".join(filter(None, (KIND_NAMES[block.kind], block.cosm)))
        return h.li(data_accent=accent(block.cosm))[
            h.details[
                h.summary[portrait(block), h.span[block.name, " ", h.small[about]]],
                w.hint(_summary(block)),
                w.buttons(
                    w.checked_button(game, "Edit", foes.TakeOut(block.id)),
                    w.checked_button(game, "Delete", foes.ForgetFoe(block.id)),
                    style="aside",
                ),
            ],
            joining
            and w.checked_button(
                game, "Join the fight" if game.fight else "Attack now", joining, "primary"
            ),
            add[label],
        ]

    def answer(self, screen: Screen) -> Node:
        game, found = self.game, bestiary.search(self.game, SEARCH(self.draft))
        if not found:
            return w.hint(
                "No foe has all those words." if game.bestiary else "The bestiary is empty."
            )
        band = Band("", HOW_MANY(self.draft), HIDDEN(self.draft))
        items = (self._foe(block, band) for block in found[:_MOST_LISTED])
        more = len(found) - _MOST_LISTED
        return [
            h.ul(class_="blocks")[items],
            more > 0 and w.hint(f"And {more} more: search for them."),
        ]

    def do_prepare(self, key: str) -> None:
        self.finish_typing()
        self.fill({"preparing": key})

    def do_add(self, foe: str) -> None:
        self.finish_typing()
        band = Band(foe, HOW_MANY(self.draft), HIDDEN(self.draft))
        if self.key:
            self.app.send(self._change(foes=_joined(self.game.scenes[self.key].foes, band)))
        else:
            title = f"Fight {len(scenes.single_scenes(self.game)) + 1}"
            self.app.send(AddScene(Scene(title, foes=(band,))))
            self.fill({"preparing": next(reversed(self.game.scenes))})
        self.forget([HOW_MANY.name, HIDDEN.name])

    def do_file_stock(self, name: str) -> None:
        if block := stock_foe(name, self.game.table.system):
            self.make(foes.FileBlocks((block,)))

    def do_file_foe(self, _: str) -> None:
        block = roster.quick_foe(self.game, *quick_foe.read(self.draft, self.game.table.system))
        if REPLACES(self.draft) and (old := bestiary.find_by_name(self.game, block.name)):
            block = block._replace(id=old.id)
        self.make(foes.FileBlocks((block,)))
        self.forget([quick_foe.NAME.name, REPLACES.name])
