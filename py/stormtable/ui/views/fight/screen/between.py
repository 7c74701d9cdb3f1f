"""The fight screen while no fight is on: what the last one left, and who is in the next."""

from itertools import islice

from stormtable.formats.fields import Draft
from stormtable.game.campaign import clock, scenes
from stormtable.game.cards import named_cards
from stormtable.game.core.state import Game
from stormtable.game.core.trial import is_legal
from stormtable.menus import healing_options
from stormtable.rules.awards import GLORY_AWARD, paying_glories
from stormtable.ui import markup as h
from stormtable.ui.components import choices, fate
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.wording.events import for_gamemaster
from stormtable.wording.scenes import summary_of

_MOST_SCENES = 12
_FEW = 12
"""Up to so many characters at a table, all are taken to be in its next fight."""


def chosen(game: Game, draft: Draft) -> tuple[str, ...]:
    if "fighters" in draft:
        return tuple(each.id for each in game.in_play if each.id in draft["fighters"].split(","))
    living = [each for each in game.in_play if not each.health.dead]
    return tuple(each.id for each in living if each.is_hero or len(living) <= _FEW)


def _what_follows(game: Game, is_in_a_scene: bool) -> Node:
    """After a fight, the story goes on."""
    award = GLORY_AWARD * paying_glories(game.table.glories, game.table.rulings)
    note = f"{award} each, now and not at the adventure’s end"
    glory = is_legal(game, named_cards.AwardGlory()) and c.step(
        "Award the Glory", named_cards.AwardGlory(), note=note
    )
    if not (glory or game.aftermath):
        return None
    endings = (
        h.a(class_="button", href=f"#table?end={e}")[f"End {e}"] for e in ("act", "adventure")
    )
    going_on = (w.move_button("New scene", clock.NewScene()), endings)
    return w.buttons(None if is_in_a_scene else going_on, glory, style="aside")


def _report(game: Game) -> list[str]:
    """Injuries are told as they are now, and not as the fight left them."""
    told = [str(for_gamemaster(game, entry)) for entry in game.aftermath]
    hurt = (hero for hero in game.party if any(hero.health) or any(hero.damage))
    return [*told, *(f"{hero.name}: {hero.state}" for hero in hurt)]


def aftermath(game: Game, is_in_a_scene: bool = True) -> Node:
    return [
        game.aftermath and (h.h2["After the last fight"], w.bullets(_report(game))),
        fate.of_the_bleeding(game.party),
        c.group("Healing", map(choices.move_button, healing_options(game))),
        _what_follows(game, is_in_a_scene),
    ]


def _scenes_to_start(game: Game) -> Node:
    """The next one of an adventure, and those that stand alone."""
    keys = filter(None, (scenes.what_follows(game).scene, *scenes.single_scenes(game)))
    return [
        w.move_button(
            f"Start {game.scenes[key].title}",
            scenes.StartScene(key),
            "primary" if game.scenes[key].progress == "ahead" else "",
            summary_of(game, game.scenes[key]),
        )
        for key in islice(keys, _MOST_SCENES)
    ]


def paint(screen: Screen, game: Game, draft: Draft) -> None:
    screen.values["fighters"] = ",".join(chosen(game, draft))
    chips = (
        h.label(class_="chip")[
            h.input(type="checkbox", name="fighters", value=sheet.id), h.span[sheet.name]
        ]
        for sheet in sorted(game.in_play, key=lambda each: not each.is_hero)
    )
    screen.put("fight-fighters", chips)
    screen.put("fight-ready", _scenes_to_start(game))
    screen.put("fight-aftermath", aftermath(game, is_in_a_scene=False))
