"""The fields of `#roll`, and how they and an action turn into each other."""

from typing import get_args

from stormtable.formats.fields import (
    BoughtDice,
    BoughtDie,
    Draft,
    Flag,
    GappedNumbers,
    MaybeChoice,
    MaybeNumber,
    Number,
    Numbers,
    draft_of,
)
from stormtable.game import play
from stormtable.game.play import Action, Deed, Intent
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.dice import SIDES, Dice
from stormtable.rules.d20.results import Table
from stormtable.ui.calculator import CANT, CONTRADICTION, HIGH_LORD, HIGHEST, LOWEST
from stormtable.ui.views.acting import ACTIONS, COUNTERED, deed_draft

_MOST_FACES = 50
_MOST_CARDS = 20


def _faces(name: str) -> Numbers:
    return Numbers(name, 1, SIDES, _MOST_FACES)


DICE = _faces("dice")
UP = BoughtDie(_faces("up"))
POSSIBILITY = BoughtDie(_faces("possibility"))
CARD = BoughtDice(_faces("card"), _MOST_CARDS)
_DICE = (DICE, UP, POSSIBILITY, COUNTERED, CARD)
"""In the order of `Dice`."""

UNSKILLED, STYMIED, DEFENCE = Flag("unskilled"), Flag("stymied"), Flag("defence")
IS_UP = Flag("is-up")
UNSKILLED_DN = MaybeNumber("unskilled-dn", 0, 20)
EXTRA = Number("extra", LOWEST, -LOWEST, 3)
_INTENT = (HIGH_LORD, UNSKILLED, STYMIED, IS_UP, DEFENCE, UNSKILLED_DN)
"""In the order of `Intent`, after its deed."""

_NUMBERS = (
    MaybeNumber("value", LOWEST, HIGHEST),
    MaybeNumber("dn", LOWEST, HIGHEST),
    Number("modifier", LOWEST, HIGHEST),
    ACTIONS,
    GappedNumbers("other-values", LOWEST, HIGHEST, MOST_ACTIONS - 1),
    GappedNumbers("other-dns", LOWEST, HIGHEST, MOST_ACTIONS - 1),
    MaybeNumber("damage", 0, HIGHEST),
    Number("damage-modifier", LOWEST, HIGHEST),
    MaybeNumber("toughness", 0, HIGHEST),
    Number("targets", 1, MOST_ACTIONS, 1),
    MaybeChoice[Table]("table", get_args(Table)),
)
"""In the order of `play.Numbers`."""

LINKED = (CANT, HIGH_LORD, *_NUMBERS, UNSKILLED, STYMIED, DEFENCE, CONTRADICTION, *_DICE)
NO_DICE = dict.fromkeys((field.name for field in _DICE), "")


def read_intent(deed: Deed, draft: Draft) -> Intent:
    return Intent._make([deed, *(field(draft) for field in _INTENT)])


def read_numbers(draft: Draft) -> play.Numbers:
    return play.Numbers._make([field(draft) for field in _NUMBERS])


def read_dice(draft: Draft) -> Dice:
    dice = Dice._make([field(draft) for field in _DICE])
    return dice._replace(possibility=()) if dice.countered and not dice.possibility else dice


def dice_draft(dice: Dice) -> dict[str, str]:
    return draft_of(_DICE, dice)


def form_draft(action: Action) -> dict[str, str]:
    """The form as it was filled in for this action."""
    intent = action.intent
    return (
        deed_draft(intent.deed) | draft_of(_INTENT, intent[1:]) | draft_of(_NUMBERS, action.numbers)
    )


def link_draft(action: Action) -> dict[str, str]:
    """The action with every number written out, so that it needs no table."""
    setup, aim = action.setup, action.aim(0)
    first, *others = setup.tasks
    values, dns = (tuple(None if t[i] == first[i] else t[i] for t in others) for i in (0, 1))
    numbers = play.Numbers(
        first.value,
        first.dn,
        setup.modifier,
        len(setup.tasks),
        values,
        dns,
        action.damage_value,
        action.damage_modifier,
        aim.toughness,
        action.crowd,
        aim.table,
    )
    flags = (setup.high_lord, setup.unskilled, setup.stymied, setup.defence)
    return {
        **draft_of((CANT, HIGH_LORD, UNSKILLED, STYMIED, DEFENCE), (setup.cant, *flags)),
        **CONTRADICTION.holding(None if setup.contradiction == "none" else setup.contradiction),
        **draft_of(_NUMBERS, numbers),
        **dice_draft(action.dice),
        **dict(setup.rulings.changed),
    }
