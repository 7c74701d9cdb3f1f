"""Damage as pictures: shock is a bar, and wounds or killing damage are pips."""

from stormtable.game.character import Character
from stormtable.rules.d20.damage import DEADLY_WOUNDS, WOUND_LEVELS
from stormtable.rules.pool.damage import KILLING_THAT_PUTS_OUT
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup


def shock_of(character: Character) -> tuple[int, int]:
    """What is taken, and what knocks out."""
    if character.system == "d20":
        return character.health.shock, character.attributes["TOU"]
    return character.damage.shock, character.attributes["Body"] + character.armour


def shock_bar(character: Character) -> Markup:
    taken, most = shock_of(character)
    filled = min(100, 100 * taken // max(1, most))
    return Markup(
        f'<svg class="shock" role="img" aria-label="{taken} of {most} shock">'
        f'<rect width="{filled}%" height="100%"/></svg>'
    )


def wounds_in_words(character: Character) -> str:
    if character.system == "d20":
        return WOUND_LEVELS[min(character.health.wounds, DEADLY_WOUNDS)]
    return f"{character.damage.killing} killing"


def wound_pips(character: Character) -> Markup:
    is_d20 = character.system == "d20"
    taken = character.health.wounds if is_d20 else character.damage.killing
    most = DEADLY_WOUNDS - 1 if is_d20 else KILLING_THAT_PUTS_OUT
    pips = (h.span(class_="pip on" if at < taken else "pip") for at in range(most))
    style = f"pips level-{min(taken, most)}"
    return h.span(class_=style, role="img", aria_label=wounds_in_words(character))[pips]
