"""What stands around the action: the scene's heading, its notes, its people, and stat blocks."""

from collections.abc import Iterable

from stormtable.game.campaign import people, scenes
from stormtable.game.campaign.adventure import Person
from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.menus import people as people_menu
from stormtable.menus.scene import next_scene_option
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.bidi import isolated_name
from stormtable.ui.components.choices import bare_button, move_button
from stormtable.ui.components.notes import notes_to_play_from, passages_of, plain_notes
from stormtable.ui.components.stat_block import stat_block
from stormtable.ui.components.threat_line import threat_line
from stormtable.ui.markup import Node, html

_TONES = {"loyal": "good", "friendly": "good", "neutral": "", "hostile": "bad", "enemy": "bad"}


def heading(game: Game) -> Node:
    if game.playing is None or (game.fight and not game.current_scene):
        return None
    at, where = scenes.position_of(game, game.playing.key), ""
    if at:
        act = at.adventure.acts[at.act]
        where = f"{act.title or at.adventure.title} · scene {at.place + 1} of {len(act.scenes)}"
    title = game.scenes[game.playing.key].title
    return h.p[h.small[where], " ", h.b[title, " (over)" if game.playing.is_over else ""]]


def way_on(game: Game, style: str = "") -> Node:
    choice = next_scene_option(game) if game.playing else None
    return choice and move_button(choice, style)


def _background(game: Game, key: str) -> Node:
    """What the file says of the act and the whole adventure."""
    at = scenes.position_of(game, key)
    parts = (at.adventure.acts[at.act], at.adventure) if at else ()
    return [
        h.details[h.summary[f"About {part.title}"], plain_notes(part.notes)]
        for part in parts
        if part.notes
    ]


def notes(game: Game) -> Node:
    """They stay while the award is given, after the scene is over."""
    if game.playing is None or (game.playing.is_over and game.fight):
        return None
    key, scene = game.playing.key, game.scenes[game.playing.key]
    if not scene.notes and game.fight and scenes.position_of(game, key) is None:
        return None
    editing = h.a(class_="button", href=f"#scene?key={key}")["Edit"]
    return [
        h.header[h.h2["Notes"], editing],
        h.div(id=f"notes-{key}", class_="scrolling", tabindex=0, role="group", aria_label="Notes")[
            notes_to_play_from(scene.notes, game.shown_text)
            if scene.notes
            else w.hint("This scene has no notes."),
            _background(game, key),
        ],
    ]


def text_on_show(game: Game) -> Node:
    """A text that has no button among the notes by which to take it away."""
    scene, text = game.current_scene, game.shown_text
    if not text or (scene and any(each.aloud == text for each in passages_of(scene.notes))):
        return None
    taking = w.move_button("Take it away", scenes.ShowText(""))
    return w.notice(f"The players see: {text[:200]}", "status", taking)


def _person(game: Game, key: str, person: Person, is_open: bool) -> Node:
    introducing = people_menu.introduction(game, key)
    label = [
        h.span(class_="name")[isolated_name(person.name)],
        " ",
        h.span(class_=f"tag {_TONES[person.attitude]}")[person.attitude],
    ]
    return h.li[
        c.does(label, "panel", "" if is_open else f"person:{key}", on=is_open),
        introducing
        and bare_button(introducing)(aria_label=f"Introduce {person.name}")["Introduce"],
    ]


def cast(game: Game, open_panel: str) -> Node:
    present = people.present(game)
    if not present:
        return None
    rows = (_person(game, k, each, open_panel == f"person:{k}") for k, each in present.items())
    return [h.h2["People"], h.ul[rows]]


def block_of_first(game: Game, candidates: Iterable[str], is_a_hero: bool) -> Node:
    """The stat block of the first of these who is on that side of the screen."""

    def is_on_that_side(sheet: Character) -> bool:
        part = game.combatants.get(sheet.id)
        return (part.side == "heroes" if part else sheet.is_hero) == is_a_hero

    sheets = (game.characters[who] for who in candidates if who in game.characters)
    sheet = next(filter(is_on_that_side, sheets), None)
    if sheet is None:
        return None
    opening = h.button(
        type="button",
        data_do="panel",
        data_arg=f"who:{sheet.id}",
        aria_label=f"Change: {sheet.name}",
    )
    return stat_block(sheet, html(opening["Change"]), threat_line(game, sheet))
