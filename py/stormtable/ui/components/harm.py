"""Damage as pictures: shock is a bar, and wounds or killing damage are pips."""

from stormtable.game.characters.character import Character
from stormtable.game.fight.figures import PIPS, Harm, harm_of
from stormtable.ui import markup as h
from stormtable.ui.markup import Markup, escape


def bar(harm: Harm) -> Markup:
    return Markup(
        f'<svg class="shock" role="img" aria-label="{escape(harm.shock_words)}">'
        f'<rect width="{harm.shock}%" height="100%"/></svg>'
    )


def pips(harm: Harm) -> Markup:
    each = (h.span(class_="pip on" if at < harm.pips else "pip") for at in range(PIPS))
    return h.span(class_=f"pips level-{harm.pips}", role="img", aria_label=harm.pip_words)[each]


def shock_bar(character: Character) -> Markup:
    return bar(harm_of(character))


def wound_pips(character: Character) -> Markup:
    return pips(harm_of(character))
