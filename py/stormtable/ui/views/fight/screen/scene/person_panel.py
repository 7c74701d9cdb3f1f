"""One person of a scene: talking to them, their attitude, and turning them into a foe."""

from stormtable.formats.fields import Draft, MaybeNumber
from stormtable.game.campaign import people
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game
from stormtable.menus import people as menu
from stormtable.rules.errors import Refusal
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node
from stormtable.ui.views.fight.screen.scene import call_panel

RESISTANCE = MaybeNumber("resistance", 0, HIGHEST_SCORE)
SPEAKER = "speaker"


def _talking(game: Game, key: str, draft: Draft) -> Node:
    able = [each for each in game.party if each.standing]
    if not able:
        return None
    speaker = next((each for each in able if each.id == draft.get(SPEAKER)), able[0])
    heroes = (c.does(each.name, "speaker", each.id, on=each is speaker) for each in able)
    try:
        resistance = RESISTANCE(draft)
    except Refusal as refusal:
        return w.warning(refusal.sentence)
    options = menu.approaches(game, key, speaker.id, resistance, call_panel.IS_SHOWN(draft))
    return [
        c.group("Who speaks", heroes),
        c.group("What they try", map(move_button, options), style="grid two"),
    ]


def panel(game: Game, key: str, draft: Draft) -> Node:
    person, introducing = people.person_of(game, key), menu.introduction(game, key)
    return c.panel(
        person.name,
        _talking(game, key, draft),
        c.group("Attitude to the party", map(move_button, menu.attitudes(game, key))),
        c.group(
            "Otherwise",
            introducing and move_button(introducing),
            map(move_button, menu.exits(game, key)),
        ),
    )
