"""`#edit?who=...`: a sheet's editor. A field is saved as it is left, as a move of its own.

Text that was refused, or whose tab was closed before the field was left, stays marked as not
saved until the user saves or discards it.
"""

from stormtable.formats.fields import Draft, Flag, Text
from stormtable.formats.sheets import statblock
from stormtable.game.campaign import bestiary
from stormtable.game.campaign.foes import PutBack
from stormtable.game.characters import reality, roster, sheet, weapon_skills
from stormtable.game.characters.character import EMBLEMS, Character, Tool
from stormtable.game.core.commands import GameMove, Move
from stormtable.game.core.trial import game_after
from stormtable.game.systems import readying
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.errors import Illegal, Refusal, quoted
from stormtable.rules.skills import SKILLS
from stormtable.rules.words import counted, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.cards import sheet_address
from stormtable.ui.components.charts import accent
from stormtable.ui.components.choosers import USE_WORDS, skill_options
from stormtable.ui.components.portraits import emblem, portrait
from stormtable.ui.components.refusals import worded
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.campaign import sheet_fields
from stormtable.ui.views.campaign.sheet_fields import PARTS, ROWS, was_key

FOE = Text("foe")
"""The foe on file that this sheet was taken from, to be edited."""
REPLACES = Flag("replaces")


class EditView(View):
    name, title = "edit", "Edit"
    parameters = ("who",)
    inputs = (
        *(part.field for part in PARTS.values()),
        *(each for row in ROWS.values() for each in row),
        REPLACES,
    )
    _who = _typing = ""

    @property
    def character(self) -> Character:
        return self.game.character(self._who)

    @property
    def draft_name(self) -> str:
        return sheet_fields.draft_name(self._who)

    def enter(self, carried: Draft) -> None:
        first_hero = next((hero.id for hero in self.game.party), "")
        self._who, self._typing = dict(self.app.link.pairs).get("who") or first_hero, ""
        if FOE.name in carried:
            self.fill({FOE.name: carried[FOE.name]})

    @property
    def _is_from_the_bestiary(self) -> bool:
        return FOE(self.draft) in self.game.bestiary and self._who not in self.game.combatants

    def _namesake_on_file(self) -> Character | None:
        """The other foe whose name this one has been given."""
        if not self._is_from_the_bestiary:
            return None
        name = self.character.name
        other = bestiary.find_by_name(self.game, name)
        is_renamed = name != self.game.bestiary[FOE(self.draft)].name
        return other if other and is_renamed and other.id != FOE(self.draft) else None

    def _unsaved(self) -> dict[str, str]:
        return sheet_fields.unsaved(self.draft, self.character, self._typing)

    def _move_for(self, name: str) -> GameMove:
        return PARTS[name].move(self._who, PARTS[name].field(self.draft))

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name not in PARTS:
            self.fill({name: text})
            return
        self.fill({name: text, was_key(name): PARTS[name].shown(self.character)})
        self._typing = "" if finished else name
        if name == "name":  # Replacing was chosen for the name before.
            self.forget([REPLACES.name])
        if finished:
            self.do_save(name)

    def finish_typing(self) -> None:
        name, self._typing = self._typing, ""
        if name in self.draft:
            self.do_save(name)

    def do_save(self, name: str) -> None:
        self.app.send(self._move_for(name), quiet=True)
        self.do_discard(name)

    def do_discard(self, name: str) -> None:
        names = [field.name for field in ROWS[name]] if name in ROWS else [name]
        self.forget([*names, was_key(name)])

    def make(self, move: Move) -> None:
        self.finish_typing_for(move)
        self.app.send(move)
        if isinstance(move, sheet.SetKind):
            self.do_discard("kind")
        elif isinstance(move, roster.CopyCharacter):
            self.app.go(f"#edit?who={next(reversed(self.game.characters))}")
        elif isinstance(move, roster.RemoveCharacter):
            self.app.go("#table")

    def controls(self, screen: Screen) -> None:
        if self._who not in self.game.characters:
            screen.put("edit-title", self.title)
            screen.flag("nobody-to-edit", not self._who)
            return
        character, game = self.character, self.game
        screen.flag("editing")
        screen.flag("hands", game.table.counts_hands)
        screen.title = f"Edit {character.name}"
        held = {name: part.shown(character) for name, part in PARTS.items()}
        screen.values = self.shown(self.draft) | held | self._unsaved()
        usual, home = character._replace(maxima={}), game.cosm(character.cosm)
        for name in character.attributes:
            screen.placeholders[f"{name}-max"] = str(usual.maximum(name, home))
        homes = dict.fromkeys(filter(None, (*(cosm.name for cosm in game.cosms), character.cosm)))
        screen.regions |= {
            "edit-cosm": w.options((("", "Not known"), *((name, name) for name in homes))),
            "edit-attribute": w.options((("", "Usual"), *((a, a) for a in character.attributes))),
            "edit-skill-names": w.options(tuple((s, s) for s in SKILLS[character.system])),
        }
        screen.regions["edit-cast-with"] = skill_options(character)
        screen.regions["edit-used-with"] = skill_options(character, "Guess")
        screen.flag("from-bestiary", self._is_from_the_bestiary)
        screen.flag("name-on-file", self._namesake_on_file())
        screen.put("edit-title", screen.title)
        end = character.guards and w.move_button(
            "End the active defence", sheet.EndDefence(self._who)
        )
        screen.put("edit-state", [w.hint(f"Now {character.state}."), w.buttons(end or None)])
        copy = roster.CopyCharacter(self._who)
        copies = [w.move_button("Make a copy", copy)]
        if character.is_hero:
            copies = [
                w.move_button("Copy as a hero", copy),
                w.move_button("Copy as a foe", copy._replace(as_a_foe=True)),
            ]
        remove = w.move_button("Remove", roster.RemoveCharacter(self._who), "danger")
        screen.put("edit-moves", [copies, remove])
        self._paint_portrait(screen, character)
        self._paint_rows(screen, character)

    def _paint_portrait(self, screen: Screen, character: Character) -> None:
        worn, hue = None if character.picture else character.shown_emblem, accent(character.cosm)
        emblems = (
            w.carrying(sheet.SetEmblem(self._who, name))(
                aria_label=f"Emblem: {name}", aria_pressed=str(name == worn).lower()
            )[emblem(name)]
            for name in EMBLEMS
        )
        screen.put("edit-portrait", h.span(data_accent=hue)[portrait(character)])
        screen.put("edit-emblems", h.div(class_="emblems", data_accent=hue)[emblems])

    def _rolled_with(self, tool: Tool) -> str:
        if not (tool.power or tool.skill or tool.numbers["damage"]):
            return ""
        sheet = self.character
        skill = weapon_skills.skill_for(sheet, tool, readying.usual_weapons_of(self.game, sheet))
        return skill if tool.power or tool.skill == skill else f"{skill} (a guess)"

    def _paint_rows(self, screen: Screen, character: Character) -> None:
        skills: list[Node] = []
        tools: list[Node] = []
        powers: list[Node] = []
        for skill in character.skills:
            about = f"{skill.attribute} +{skill.adds} = {character.value(skill.name)}"
            edit = w.button(skill.name, self.do_edit_skill, skill.name, note=about)
            skills.append(_row(edit, sheet.SaveSkill(self._who, None, skill.name)))
        for tool in character.tools:
            use = USE_WORDS[reality.use_of(self.game, character, tool)]
            about = ", ".join(filter(None, (self._rolled_with(tool), *tool.facts, use)))
            edit = w.button(tool.name, self.do_edit_tool, tool.name, note=about)
            rows = powers if tool.power else tools
            rows.append(_row(edit, sheet.SaveTool(self._who, None, tool.name)))
        screen.put("edit-skills", skills)
        screen.put("edit-tools", tools)
        screen.put("edit-powers", powers)
        screen.placeholders["damage"] = TRAITS[character.system].damage_example
        screen.placeholders["effect"] = TRAITS[character.system].effect_example
        for row in ROWS:
            if was := self.draft.get(was_key(row)):
                cancel = w.button("Cancel", self.do_discard, row)
                screen.put(f"edit-{row}-changing", [h.p[f"Changing {quoted(was)}."], cancel])

    def answer(self, screen: Screen) -> Node:
        unsaved = (
            [name for name in self._unsaved() if name != self._typing]
            if self._who and self.character
            else []
        )
        screen.invalid += unsaved
        return [self._not_saved(name) for name in unsaved]

    def _not_saved(self, name: str) -> Node:
        text: Node
        text, step = f"{sentence(name)}: {quoted(self.draft[name])}.", None
        try:
            game_after(self.game, self._move_for(name))
            step = w.button("Save it", self.do_save, name)
        except Refusal as refusal:
            text = worded(refusal)
            if name == "kind":
                lost = counted(self.character.possibilities, "Possibility")
                move = sheet.SetKind(self._who, "ord", forfeits=True)
                step = w.move_button(f"Give up {lost}", move, "danger")
        return h.div(class_="notice alert")[
            h.p(role="status")[h.b["Not saved. "], text],
            w.buttons(step, w.button("Discard it", self.do_discard, name)),
        ]

    def do_save_skill(self, _: str) -> None:
        was = self.draft.get(was_key("skill"), "")
        self.make(sheet.SaveSkill(self._who, sheet_fields.read_skill(self.draft, was), was))
        self.do_discard("skill")

    def do_save_tool(self, _: str) -> None:
        was = self.draft.get(was_key("tool"), "")
        self.make(sheet.SaveTool(self._who, sheet_fields.read_tool(self.draft), was))
        self.do_discard("tool")

    def do_save_power(self, _: str) -> None:
        was, character = self.draft.get(was_key("power"), ""), self.character
        self.finish_typing()
        try:
            power = sheet_fields.read_power(self.draft, character.system, character.tool(was))
            self.make(sheet.SaveTool(self._who, power, was))
        except Refusal as error:
            field = sheet_fields.POWER_INPUTS.get(error.field, error.field)
            raise Illegal(error.cause, field) from error
        self.do_discard("power")

    def do_edit_skill(self, name: str) -> None:
        if skill := self.character.skill(name):
            self.fill(sheet_fields.write_skill(skill) | {was_key("skill"): name})

    def do_edit_tool(self, name: str) -> None:
        tool = self.character.tool(name)
        if tool and tool.power:
            self.fill(sheet_fields.write_power(tool, tool.power) | {was_key("power"): name})
        elif tool:
            self.fill(sheet_fields.write_tool(tool) | {was_key("tool"): name})

    def do_done(self, _: str) -> None:
        """Saves a row that was typed, and leaves only a sheet that is all saved."""
        self.finish_typing()
        saves = (self.do_save_skill, self.do_save_tool, self.do_save_power)
        for row, save in zip(ROWS, saves, strict=True):
            if any(self.draft.get(field.name, "").strip() for field in ROWS[row]):
                save("")
        if unsaved := self._unsaved():
            self.app.reveals = "top"
            raise Illegal("this is not saved. Mend it, or discard it.", next(iter(unsaved)))
        if self._is_from_the_bestiary:
            other = self._namesake_on_file() if REPLACES(self.draft) else None
            self.app.send(PutBack(self._who, FOE(self.draft), other.id if other else ""))
            self.forget([FOE.name, REPLACES.name])
            self.app.go("#bestiary")
        else:
            self.app.go(sheet_address(self._who))

    def do_picture(self, url: str) -> None:
        """From `ui/browser`, which gives nothing for a file that it could not shrink."""
        if not url:
            raise Illegal("choose a PNG, JPEG or WebP image of at most 30 MB.", "picture")
        self.make(sheet.SetText(self._who, "picture", url))

    def do_copy_block(self, _: str) -> None:
        self.finish_typing()
        self.app.copy(statblock.write(self.character), "stat block")


def _row(edit: Node, remove: sheet.SaveSkill | sheet.SaveTool) -> Node:
    return h.li[edit, w.carrying(remove)(aria_label=f"Remove {remove.was}")["×"]]
