"""`#fight` in either system: the rows, the menu of whoever is next, and the time between fights.

The draft holds which panel is open, and what is being chosen in it.
"""

from itertools import islice
from typing import ClassVar

from stormtable import menus
from stormtable.formats.fields import Draft, FieldList, Flag, Text
from stormtable.game.campaign import scenes
from stormtable.game.cards import play
from stormtable.game.core.commands import Move, Redo, Undo
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight import lifecycle, spotlight, turns
from stormtable.game.fight.figures import figures_of
from stormtable.game.systems import actors
from stormtable.game.systems.d20 import recovery
from stormtable.menus import call as call_menu
from stormtable.menus.cards import HeroCards, hero_cards
from stormtable.menus.model import (
    PLANNING_GROUPS,
    Choice,
    Group,
    Menu,
    Prompt,
    PromptStage,
    Selection,
)
from stormtable.rules.d20.conflict import SIDES
from stormtable.rules.words import counted
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import fate, playing_cards, prompt, rows
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import button
from stormtable.ui.components.log_lines import log_line
from stormtable.ui.layout import top_bar
from stormtable.ui.markup import Node, html
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen import between, panels
from stormtable.ui.views.fight.screen.scene import surroundings
from stormtable.ui.views.fight.screen.scene.view import SceneView
from stormtable.wording.events import for_gamemaster

TITLE, DRAMATIC = Text("title"), Flag("dramatic")
_LATEST_LINES = 12
_TAUGHT_TURNS = 2
_KEEP_THE_PANEL_OPEN = ("options", "modifier", "also", "also-target", "defence")


class FightView(SceneView):
    name, title = "fight", "Fight"
    inputs: ClassVar[FieldList] = (*SceneView.inputs, TITLE, DRAMATIC)
    lessons: ClassVar[dict[PromptStage, str]]
    """What a fight to try says at each stage of its first turns."""
    _news: tuple[Game | None, str] = None, ""
    """What the last move made here has logged, and the game that it led to."""
    _drawn: Menu | None = None
    _staying_with: tuple[str, str | None] = "", None
    """The actor whose dice pad is in use, and the roll that it is for (None: whichever it is)."""

    # What each system's screen provides

    def round_card(self) -> Node:
        raise NotImplementedError

    def next_round(self, style: str = "") -> Node:
        raise NotImplementedError

    def end_of_round(self) -> Node:
        beaten = panels.beaten(self.game)
        ending = panels.ending(self.game, "primary") if beaten else None
        return [
            w.headline(beaten or "The round is over", "quiet"),
            w.buttons(ending, self.next_round("" if beaten else "primary"), style="steps"),
        ]

    def paint_surroundings(self, screen: Screen, menu: Menu) -> Node:
        """Fills the regions around the menu, and gives any dice that stand inside it."""
        raise NotImplementedError

    def waiting_blows(self) -> list[tuple[str, int]]:
        """Each as its owner and its number."""
        raise NotImplementedError

    def may_put_blows_off(self) -> bool:
        return False

    def is_under_way(self, actor: str) -> bool:
        """Whether the actor's roll comes before any waiting blow."""
        return False

    def links(self, menu: Menu) -> Node:
        """In "Options", the ways to other views."""
        return None

    def own_panel(self, name: str) -> Node:
        return None

    # Which menu is on show

    def _action_menu(self) -> Menu:
        """A player's move does not take away a dice pad that the gamemaster is about to tap."""
        game, (actor, about) = self.game, self._staying_with
        if actor and turns.members_of(game, actor):
            menu = menus.action_menu(game, actor, GAMEMASTER_VIEW)
            if about in (None, menu.prompt.about):
                return menu
        self._staying_with = "", None
        if actor := menus.next_actor(game):
            return menus.action_menu(game, actor, GAMEMASTER_VIEW)
        return menus.end_of_round_menu(game)

    def _settles_first(self, menu: Menu) -> bool:
        """Whether waiting blows and the dying come before the action."""
        is_busy = self._staying_with[0] or (menu.actor and self.is_under_way(menu.actor))
        return not (is_busy or self.draft.get("put-off"))

    def _menu(self) -> Menu:
        if self.game.call:
            return self.answer_menu()
        if self.game.fight is None:
            return Menu(self.game, "", GAMEMASTER_VIEW)
        menu, blows = self._action_menu(), self.waiting_blows()
        if blows and self._settles_first(menu):
            return menus.blow_menu(self.game, *blows[0], GAMEMASTER_VIEW)
        return menu

    def _note_the_pad_in_use(self, menu: Menu) -> None:
        """A player who is at their seat throws their own first die."""
        shown, seated = menu.prompt, self.seated
        is_theirs = menu.actor in seated and not shown.headline
        is_in_use = seated and shown.pad and shown.stage == "dice" and not is_theirs
        self._staying_with = (menu.actor, shown.about) if is_in_use else ("", None)

    @property
    def prompt(self) -> Prompt:
        return (self._drawn or self._menu()).prompt

    def _current(self) -> Menu:
        """The menu that is drawn, unless a player has moved since."""
        is_fresh = self._drawn is not None and self._drawn.game is self.game
        return self._drawn if self._drawn and is_fresh else self._menu()

    # Moves

    def select(self, selection: Selection) -> None:
        self._choose_from(self._current(), selection)

    def _choose_from(self, menu: Menu, selection: Selection) -> None:
        move, panel = menu.move_for(selection), self.draft.get("panel", "")
        chosen = menu.find(selection.choice) if selection.choice else None
        group, was_staying = chosen and chosen.choice.group, self._staying_with[0]
        self.make(move)
        if group in _KEEP_THE_PANEL_OPEN:
            self.do_panel(panel)
        if was_staying and group in (*PLANNING_GROUPS, *_KEEP_THE_PANEL_OPEN):
            self._staying_with = was_staying, None

    def enter(self, carried: Draft) -> None:
        self._drawn, self._staying_with = None, ("", None)
        if "panel" in carried:
            self.do_panel(carried["panel"])

    def make(self, move: Move) -> None:
        """What a move did is told beside the action, so no message floats over the rows."""
        had_fight, was_playing = self.game.fight is not None, self.game.playing
        is_starting = isinstance(move, lifecycle.StartFight | scenes.StartScene)
        is_told, panel = had_fight or is_starting or self.shows_a_scene, self.open_panel
        is_quiet, told = is_told and not isinstance(move, Undo | Redo), len(self.app.journal.log)
        self.app.send(move, quiet=is_quiet)
        self._drawn, self._staying_with = None, ("", None)
        entries = self.app.journal.log[told:] if is_quiet else ()
        lines = (for_gamemaster(self.game, each) for each in entries)
        self._news = self.game, "".join(f"{line.as_a_sentence} " for line in lines)
        if had_fight != (self.game.fight is not None) or was_playing != self.game.playing:
            self.app.reveals = "top"
        self.forget(["panel"])
        self.after_a_move(move, panel)

    # Drawing

    def answer(self, screen: Screen) -> Node:
        sheet, self._drawn = None, None
        if self.game.fight:
            sheet = self._arena(screen)
        elif self.shows_a_scene:
            sheet = self._scene(screen)
        else:
            between.paint(screen, self.game, self.draft)
        self.paint_unasked_rolls(screen)
        # A screen reader hears what happened first, and then what the menu asks for.
        game, news = self._news
        asked = screen.regions.get("announcement", "")
        screen.regions["announcement"] = str(html(news if game is self.game else None)) + str(asked)
        return sheet

    def _paint_sides(self, screen: Screen, lit: rows.Lit) -> None:
        figures = figures_of(self.game)
        screen.flag("arena")
        screen.flag("desk")
        screen.flag("has-foes", any(each.side == "foes" for each in self.game.combatants.values()))
        for side in SIDES:
            screen.regions[f"fight-{side}"] = rows.side(figures, side, lit)
        self.paint_scene(screen, (*lit.acting, *lit.targets))

    def _scene(self, screen: Screen) -> Node:
        menu = self._drawn = self._menu()
        self._paint_sides(screen, rows.Lit((menu.actor,), ()))
        screen.put("fight-bar", c.opens("Menu", "menu", key="m"))
        screen.put("fight-latest", self.latest(shows_a_roll=bool(self.game.call)))
        if panel := self._panel(screen, menu):
            return panel
        return self.called_roll(screen, menu) if self.game.call else self.without_rounds(screen)

    def _arena(self, screen: Screen) -> Node:
        game, menu = self.game, self._menu()
        self._drawn = menu
        screen.put("fight-latecomers", panels.latecomers(game, self.seated))
        screen.put("fight-absent", panels.absent(game))
        has_notes = not self.app.wide and game.current_scene and game.current_scene.notes
        bar = self._bar(screen, is_over=bool(game.call) or not menu.actor)
        screen.put("fight-bar", [bar, has_notes and c.opens("Notes", "notes")])
        if game.call:
            self._paint_sides(screen, rows.Lit((menu.actor,), ()))
            screen.put("fight-latest", self.latest(shows_a_roll=True))
            return self._panel(screen, menu) or self.called_roll(screen, menu)
        self._note_the_pad_in_use(menu)
        lit = self._lit(menu)
        if not (menu.prompt.dice or menu.prompt.stage == "blow"):
            # A phone has no room for the row of cards, so the hero's cell has a button for it.
            after_an_action = self._cards_after_an_action()
            if after_an_action and not self.app.wide:
                lit, after_an_action = lit._replace(with_cards=game.deck.last_to_act), None
            screen.put(
                "fight-cards",
                [self._discarding(), after_an_action, self._cards_waiting_for_an_answer()],
            )
        self._paint_sides(screen, lit)
        dice = self.paint_surroundings(screen, menu)
        return self._panel(screen, menu) or self._play(screen, menu, dice)

    def _bar(self, screen: Screen, is_over: bool) -> Node:
        """A laptop has room for the round's card beside the heroes, and a phone has it here."""
        fight, heading = turns.fight_of(self.game), self.round_card()
        if self.app.wide:
            screen.put("fight-round-card", heading)
            heading = h.p[h.span(class_="fight-name")[fight.name]]
        return [heading, not is_over and self.next_round(), c.opens("Menu", "menu", key="m")]

    def _hero_who_just_acted(self) -> HeroCards | None:
        """Only if their player has no phone on which to handle their own cards."""
        who = self.game.deck.last_to_act
        if who not in self.game.deck.holdings or who in self.seated:
            return None
        return hero_cards(self.game, who, GAMEMASTER_VIEW)

    def _cards_after_an_action(self) -> Node:
        hero = self._hero_who_just_acted()
        return hero and playing_cards.after_an_action(hero)

    def _discarding(self) -> Node:
        """For one hero at a time, of those whose players have no phone."""
        game = self.game
        heroes = (who for who in game.deck.holdings if who not in self.seated)
        who = next((each for each in heroes if play.extra_cards(game, each)), None)
        return who and playing_cards.discarding(hero_cards(game, who, GAMEMASTER_VIEW))

    def _cards_waiting_for_an_answer(self) -> Node:
        """Subplots, and any trade of the hero who has just acted."""
        game, last = self.game, self.game.deck.last_to_act
        return [
            playing_cards.waiting_choices(hero_cards(game, who, GAMEMASTER_VIEW), titled=True)
            for who, held in game.deck.holdings.items()
            if len(held.table) > len(held.accepted) or (who == last and who not in self.seated)
        ]

    @property
    def _put_away(self) -> tuple[Group, ...]:
        """On a phone a task needs the room of the unskilled actions, which go under Options."""
        has_a_task = self.game.fight and self.game.fight.has_open_task
        return ("unskilled",) if has_a_task and not self.app.wide else ()

    def _lit(self, menu: Menu) -> rows.Lit:
        if menu.prompt.stage == "blow" or (self._staying_with[0] and not actors.is_mob(menu.actor)):
            return rows.Lit((menu.actor,), menu.prompt.targets)
        lit = spotlight.of(self.game)
        return rows.Lit(lit.acting, lit.targets)

    def _panel(self, screen: Screen, menu: Menu) -> Node:
        game, (name, _, who) = self.game, self.draft.get("panel", "").partition(":")
        screen.flag(f"panel-{name}")
        if name == "who" and who in game.characters:
            return panels.combatant(game, who, self.app.is_sharing, with_block=not self.app.wide)
        if name == "more" and menu.actor:
            involved = (
                *(each.id for each in turns.members_of(game, menu.actor)),
                *menu.prompt.targets,
            )
            about = (c.opens(f"About {game.name_of(who)}", f"who:{who}") for who in involved)
            links = c.group("Go to", self.links(menu), about)
            return prompt.more(menu.prompt, menu.choices, links, also=self._put_away)
        if name == "cards":
            hero = self._hero_who_just_acted()
            choices = hero and playing_cards.panel_after_an_action(hero, game.table.system)
            return hero and choices and c.panel(hero.name, choices)
        if name == "keys":
            return c.panel("Keys")
        if name == "menu":
            onward = not self.app.wide and surroundings.way_on(game)
            storm = game.fight and not self.app.wide and top_bar.storm_buttons(game)
            return panels.menu(game, [onward, self.scene_choices()], storm)
        return self.scene_panel(screen, name, who) or (game.fight and self.own_panel(name))

    def _play(self, screen: Screen, menu: Menu, dice: Node) -> Node:
        """A roll under way comes first, then waiting blows, the dying, and the next action."""
        game, shown = self.game, menu.prompt
        later = self.may_put_blows_off() and c.does("Decide later", "put-off", "yes", key="l")
        if shown.stage == "blow":
            screen.put("announcement", prompt.announcement(shown))
            return [self._lesson(shown), prompt.body(shown, menu.choices, None, later)]
        sheets = (game.characters[who] for who in game.combatants)
        dying = [each for each in sheets if each.kind != "ord" and recovery.is_dying(each)]
        if dying and self._settles_first(menu):
            screen.put("announcement", f"{dying[0].name} has bled out.")
            return fate.question(dying[0], later)
        above: list[Node] = [self._reminder(menu, is_someone_dying=bool(dying))]
        beaten = panels.beaten(game)
        if not menu.actor:
            screen.put("announcement", beaten or "The round is over.")
            corrections = [button(each) for each in menu.choices("corrections")]
            return [above, w.buttons(corrections) if corrections else None, self.end_of_round()]
        if beaten and not self.is_under_way(menu.actor):
            above.append([w.hint(beaten), w.buttons(panels.ending(game, "primary"))])
        if not self.is_under_way(menu.actor):
            above.append(panels.critical_problem(game, menu.actor))
        screen.put("announcement", prompt.announcement(shown))
        screen.flag("needs-damage", shown.asks_for_damage)
        if shown.pad:
            prompt.paint_pad(screen, shown.pad, menu.choices, self.draft)
        body = prompt.body(shown, menu.choices, dice, put_away=self._put_away)
        return [above, self._lesson(shown), body]

    def _reminder(self, menu: Menu, is_someone_dying: bool) -> Node:
        blows = self.waiting_blows()
        if not (blows or is_someone_dying) or (menu.actor and self.is_under_way(menu.actor)):
            return None
        label = f"{counted(len(blows), 'blow')} waiting" if blows else "Someone is dying"
        return w.buttons(c.does(label, "put-off", key="l"), style="waiting")

    def _lesson(self, shown: Prompt) -> Node:
        is_between_dice = shown.stage == "dice" and shown.headline
        text = self.teaches and not is_between_dice and self.lessons.get(shown.stage)
        return h.p(class_="lesson")[text] if text else None

    def latest(self, shows_a_roll: bool) -> Node:
        """A phone has room for one line, and only while the menu has nothing more to tell."""
        lines = _LATEST_LINES if self.app.wide else 1
        if not self.app.wide and (shows_a_roll or self.teaches):
            return None
        in_force = ((at, line) for at, line in self.app.latest_lines() if not line.undone)
        return [log_line(*each, "", self.app.is_sharing) for each in islice(in_force, lines)]

    @property
    def teaches(self) -> bool:
        """Through the first turns of a fight to try."""
        fight, parts = self.game.fight, self.game.combatants.values()
        is_early = fight is not None and fight.teaches and fight.round == 1
        return is_early and sum(each.acted for each in parts) <= _TAUGHT_TURNS

    # Taps and keys

    def _menu_for_rows(self) -> Menu:
        menu = self._current()
        return self._action_menu() if menu.prompt.stage == "blow" else menu

    def do_row(self, tapped: str) -> None:
        """One's own side takes the turn, and the other is the target. Otherwise a panel opens."""
        if self.game.call and call_menu.can_be_rolled_for(self.game, tapped):
            self.do_answer_for(tapped)
            return
        menu, standing = self._menu_for_rows(), turns.members_of(self.game, tapped)
        chosen = menu.find(f"turn:{tapped}", "turn")
        if chosen is None and standing:
            chosen = menu.find(f"target:{standing[0].id}", "target")
        if chosen:
            self._choose_from(menu, Selection(menu.prompt.about, chosen.choice.id))
        else:
            self.do_panel("menu" if actors.is_mob(tapped) else f"who:{tapped}")

    def _step_through(self, menu: Menu, choices: list[Choice], now: str, step: str) -> None:
        """Goes round from `now`: forwards for a step of 1, and backwards for -1."""
        ids = [each.id for each in choices if not each.reason or each.id == now][:: int(step)]
        at = ids.index(now) + 1 if now in ids else 0
        for id in [each for each in (*ids[at:], *ids[:at]) if each != now][:1]:
            self._choose_from(menu, Selection(menu.prompt.about, id))

    def do_next_use(self, _: str) -> None:
        menu = self._menu_for_rows()
        uses = [each for each in menu.choices("attack", "unskilled") if each.id.startswith("use:")]
        self._step_through(menu, uses, next((u.id for u in uses if u.is_selected), ""), "1")

    def do_next_target(self, step: str) -> None:
        menu = self._menu_for_rows()
        now = next(reversed(menu.prompt.targets), "")
        self._step_through(menu, menu.choices("point"), f"point:{now}", step)

    def do_next_actor(self, step: str) -> None:
        game, menu = self.game, self._menu_for_rows()
        whole = {turns.actor_for(game, game.characters[who]) for who in game.combatants}
        rows_of_actors = {f"turn:{each}" for each in (*whole, menu.actor)}
        choices = [each for each in menu.choices("turn") if each.id in rows_of_actors]
        self._step_through(menu, choices, f"turn:{menu.actor}", step)

    def do_put_off(self, answer: str) -> None:
        self._drawn, self._staying_with = None, ("", None)
        self.fill({"put-off": answer})

    def do_start(self, _: str) -> None:
        who, draft = between.chosen(self.game, self.draft), self.draft
        self.make(lifecycle.StartFight(who, TITLE(draft) or "The fight", DRAMATIC(draft)))
        self.keep({})

    def do_join(self, how: str) -> None:
        game = self.game
        outside = [each.id for each in panels.outsiders(game)]
        who = self.draft["joiner"] if self.draft.get("joiner") in outside else outside[0]
        side = lifecycle.default_combatant(game.characters[who]).side
        self.make(lifecycle.Join(who, side, how == "hidden"))
