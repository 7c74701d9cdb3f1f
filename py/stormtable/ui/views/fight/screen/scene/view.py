"""The part of `#fight` that plays a scene. `FightView` adds the rounds.

The draft holds which panel is open, what is typed into its forms, and whose called roll the
gamemaster has picked.
"""

from typing import ClassVar

from stormtable.formats.fields import FieldList, OneOf, Text
from stormtable.game.campaign import calls, people, scenes, story
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.open_call import call_of
from stormtable.game.campaign.preparation import ImproviseScene
from stormtable.game.core.commands import Move
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.menus import call as call_menu
from stormtable.menus.model import FOLDED_GROUPS, Menu
from stormtable.menus.scene import starting_rounds
from stormtable.rules.attitudes import Attitude
from stormtable.rules.errors import Illegal
from stormtable.ui import markup as h
from stormtable.ui.components import award_form, prompt
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.components.notes import passages_of
from stormtable.ui.components.stat_block import stat_block
from stormtable.ui.components.task_track import task_track
from stormtable.ui.layout.notices import offer_backup
from stormtable.ui.markup import Node
from stormtable.ui.menu_view import MenuView
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen import between
from stormtable.ui.views.fight.screen.scene import call_panel, person_panel, surroundings, task_form

PERSON, SCENE_TITLE = Text("person"), Text("scene-title")
ATTITUDE = OneOf[Attitude]("attitude", ("neutral", "loyal", "friendly", "hostile", "enemy"))
_ANSWERING, _TO_SHOW = "answering", "to-show"
_PANEL_TITLES = {
    "new-person": "Someone else",
    "show": "Show the players a text",
    "new-scene": "A scene on the spot",
}


class SceneView(MenuView):
    inputs: ClassVar[FieldList] = (
        *MenuView.inputs,
        *call_panel.FIELDS,
        *task_form.FIELDS,
        *(person_panel.RESISTANCE, PERSON, ATTITUDE, SCENE_TITLE, Text(_TO_SHOW)),
    )

    @property
    def seated(self) -> list[str]:
        return self.app.shared.switchboard.present if self.app.shared else []

    @property
    def open_panel(self) -> str:
        return self.draft.get("panel", "")

    @property
    def shows_a_scene(self) -> bool:
        """Without a fight. A scene that was only a fight has nothing more to show."""
        game, scene = self.game, self.game.current_scene
        if game.call or people.present(game):
            return True
        if self.open_panel in ("call", "new-scene"):
            return True
        if game.playing and scenes.position_of(game, game.playing.key):
            return bool(scene or any(scenes.what_follows(game)))
        return bool(scene and (scene.notes or scene.rolls or not scene.foes))

    # A call for a roll

    def answer_menu(self) -> Menu:
        """That of the hero who was picked, or else of the first who is waiting without a phone."""
        game, call = self.game, call_of(self.game)
        id, _, picked = self.draft.get(_ANSWERING, "").partition(" ")
        here = (who for who in call.waiting if call.is_secret or who not in self.seated)
        candidates = (picked if id == call.id else "", *here)
        who = next((each for each in candidates if call_menu.can_be_rolled_for(game, each)), "")
        return call_menu.answer_menu(game, who) if who else Menu(game, "", GAMEMASTER_VIEW)

    def called_roll(self, screen: Screen, menu: Menu) -> Node:
        shown = menu.prompt
        if shown.pad:
            prompt.paint_pad(screen, shown.pad, menu.choices, self.draft)
        is_complete = not (menu.actor or call_of(self.game).waiting or self.game.fight)
        return [
            call_panel.results(self.game, self.seated, menu.actor),
            menu.actor
            and prompt.body(shown, menu.choices, has_options=bool(menu.choices(*FOLDED_GROUPS))),
            is_complete and call_panel.prepared(self.game),
        ]

    def do_answer_for(self, who: str) -> None:
        self.fill({_ANSWERING: f"{call_of(self.game).id} {who}", "panel": ""})

    def do_call_skill(self, skill: str) -> None:
        self.fill({call_panel.SKILL.name: skill})

    def do_call(self, how: str) -> None:
        draft, heroes = self.draft, call_panel.chosen_heroes(self.game, self.draft)
        skill, dn = call_panel.SKILL(draft), call_panel.DN(draft)
        if not skill:
            raise Illegal("choose one.", call_panel.SKILL.name)
        if not heroes:
            raise Illegal("Choose who rolls.")
        if how == "secret":
            self.make(calls.CallInSecret(skill, dn, heroes))
        else:
            self.make(calls.CallForRoll(skill, dn, heroes, "", call_panel.IS_SHOWN(draft)))
        self.forget([call_panel.HEROES, call_panel.DN.name, call_panel.IS_SHOWN.name])

    def do_set_dn(self, _: str) -> None:
        self.make(calls.SetCalledDn(call_panel.DN(self.draft), call_panel.IS_SHOWN(self.draft)))
        self.forget([call_panel.DN.name, call_panel.IS_SHOWN.name])

    def typed(self, name: str, text: str, finished: bool) -> None:
        super().typed(name, text, finished)
        for who in self.game.unasked if finished else ():
            field = call_panel.unasked_field(who)
            if name == field.name and (dn := field(self.draft)) is not None:
                self.app.send(calls.JudgeUnaskedRoll(who, dn), quiet=True)
                self.forget([name])

    # The rest of the scene

    def after_a_move(self, move: Move, panel: str) -> None:
        """`panel` was open before it."""
        if isinstance(move, people.SetAttitude | people.Introduce):
            self.fill({"panel": panel})
        elif isinstance(move, calls.CallForRoll | scenes.StartScene):
            self.forget([person_panel.RESISTANCE.name])
        elif isinstance(move, story.EndAct | story.EndAdventure):
            self.forget([name for name in self.draft if award_form.is_its_field(name)])
            offer_backup(self.app)
            if isinstance(move, story.EndAdventure):
                self.app.go("#table")  # It has the new balances, and the way to each sheet.
            self.app.say("The award is given. The heroes can improve from their sheets.")

    def paint_scene(self, screen: Screen, in_view: tuple[str, ...]) -> None:
        """`in_view` are the characters whose stat blocks are most wanted, in that order."""
        game, (panel, _, key) = self.game, self.open_panel.partition(":")
        screen.put("fight-scene", surroundings.heading(game))
        screen.put("fight-onward", surroundings.way_on(game))
        screen.put("fight-on-show", surroundings.text_on_show(game))
        screen.put("fight-people", surroundings.cast(game, self.open_panel))
        if game.fight and game.fight.task:
            screen.put("fight-task", task_track(game.fight, c.opens("Change", "task")))
        if self.app.wide or not game.fight:
            screen.put("fight-notes", surroundings.notes(game))
        if not self.app.wide:
            return
        in_view = (key, *in_view, *(game.combatants or (each.id for each in game.party)))
        screen.put("fight-hero-block", surroundings.block_of_first(game, in_view, True))
        person = game.people.get(
            key if panel == "person" else game.call.person if game.call else ""
        )
        if block := person and people.stat_block_of(game, person):
            screen.put("fight-foe-block", stat_block(block))
        else:
            screen.put("fight-foe-block", surroundings.block_of_first(game, in_view, False))

    def paint_unasked_rolls(self, screen: Screen) -> None:
        """They arrive at any moment, so they go where they push no button aside."""
        if self.game.unasked and not self.game.fight:
            has_a_column = self.app.wide and self.shows_a_scene
            region = "fight-unasked" if has_a_column else "fight-unasked-below"
            screen.put(region, call_panel.unasked(screen, self.game, self.draft))

    def scene_choices(self) -> Node:
        game = self.game
        return [
            game.party and c.opens("Call for a roll", "call"),
            c.opens("Add a person", "new-person"),
            c.opens("Show a text", "show"),
            c.opens("Make up a scene", "new-scene"),
            None if game.fight else map(move_button, starting_rounds(game)),
        ]

    def scene_panel(self, screen: Screen, name: str, key: str) -> Node:
        game = self.game
        if name == "person" and key in people.present(game):
            screen.flag("talking")
            return person_panel.panel(game, key, self.draft)
        if name == "call":
            call_panel.paint_form(screen, game, self.draft)
            return c.panel("Rolls", call_panel.prepared(game))
        if name == "dn" and game.call:
            screen.flag("judging")
            return c.panel(game.call.description or game.call.skill)
        if name == "task" and game.fight:
            screen.flag("setting-task")
            screen.placeholders |= task_form.placeholders(game)
            return task_form.panel(game)
        if name == "notes":
            notes = h.div(class_="notes")[surroundings.notes(game)]
            return c.panel("The scene", surroundings.heading(game), notes)
        return name in _PANEL_TITLES and c.panel(_PANEL_TITLES[name])

    def _between_scenes(self, screen: Screen) -> Node:
        game, award = self.game, scenes.what_follows(self.game).award
        if award:
            screen.flag(
                "ending", award_form.paint(screen, game, {**self.draft, award_form.ENDING: award})
            )
            return None
        return [
            w.headline("The scene is over", "quiet"),
            w.buttons(surroundings.way_on(game, "primary")),
        ]

    def without_rounds(self, screen: Screen) -> Node:
        """The middle of the screen, while no fight is on and no roll has been called for."""
        game = self.game
        if game.playing and game.playing.is_over and any(scenes.what_follows(game)):
            return [between.aftermath(game), self._between_scenes(screen)]
        if not game.party:
            adding = h.a(class_="button primary", href="#table")["Make or import a party"]
            return [w.hint("No hero is at this table yet."), w.buttons(adding)]
        if self.app.wide:
            call_panel.paint_form(screen, game, self.draft)
        calling = None if self.app.wide else w.buttons(c.opens("Call for a roll", "call"))
        return [between.aftermath(game), call_panel.prepared(game), calling]

    def do_panel(self, name: str) -> None:
        super().do_panel(name)
        if name and self.game.fight is None:  # On a phone the panel is at the top of a long page.
            self.app.reveals = "top"
        if name == "task" and self.game.fight:
            self.fill(task_form.draft_of(self.game.fight.task))
        if name == "dn" and (call := self.game.call):
            self.fill(
                call_panel.DN.holding(call.dn) | call_panel.IS_SHOWN.holding(call.is_dn_shown)
            )

    def do_set_task(self, _: str) -> None:
        self.make(task_form.move_from(self.game, self.draft))

    def do_speaker(self, who: str) -> None:
        self.fill({person_panel.SPEAKER: who})

    def do_add_person(self, _: str) -> None:
        self.make(people.AddPerson(PERSON(self.draft), ATTITUDE(self.draft)))
        self.forget([PERSON.name, ATTITUDE.name])

    def do_show_passage(self, at: str) -> None:
        playing, panel = self.game.playing, self.open_panel
        notes = self.game.scenes[playing.key].notes if playing else ""
        for passage in passages_of(notes)[int(at) : int(at) + 1]:
            self.make(
                scenes.ShowText("" if passage.aloud == self.game.shown_text else passage.aloud)
            )
        self.fill({"panel": panel})

    def do_show_text(self, _: str) -> None:
        self.make(scenes.ShowText(self.draft.get(_TO_SHOW, "")))
        self.forget([_TO_SHOW])

    def do_improvise(self, _: str) -> None:
        self.make(ImproviseScene(Scene(SCENE_TITLE(self.draft) or "A new scene")))
        self.forget([SCENE_TITLE.name])
