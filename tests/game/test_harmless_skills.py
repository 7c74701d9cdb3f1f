"""Skills that are rolled against someone and do no damage.

Doctor Scarab has dodge 12, MIN 12 with no willpower, and reality 12. A thug has 8 in all three
attributes, and dodge 10.
"""

import pytest

from stormtable.game.characters import sheet
from stormtable.game.characters.character import Skill
from stormtable.game.systems.d20.rolling import ThrowD20
from stormtable.game.systems.d20.setup import roll_of
from tests.game.support import JUNO, SCARAB, THUG_1, Fight, plan


@pytest.mark.parametrize("tool", ["", "service pistol"])
@pytest.mark.parametrize(
    ("skill", "dn"), [("charm", 15), ("persuasion", 15), ("reality", 17), ("find", None)]
)
def test_the_dn_is_not_dodge_and_a_success_does_no_damage(skill, dn, tool):
    fight = Fight().play(
        sheet.SaveSkill(SCARAB, Skill("willpower", "MIN", 3)),
        sheet.SaveSkill(SCARAB, Skill("reality", "SPI", 7)),
        plan(JUNO, skill=skill, tool="" if skill == "find" else tool, targets=(SCARAB,)),
    )
    assert roll_of(fight.game, JUNO).aims[0].dn == dn
    roll = roll_of(fight.play(ThrowD20(JUNO, (19,))).game, JUNO)
    assert not roll.has_hit_to_deal


def test_without_willpower_the_dn_is_mind():
    fight = Fight().play(plan(JUNO, skill="charm", targets=(THUG_1,)))
    assert roll_of(fight.game, JUNO).aims[0].dn == 8


def test_a_damage_value_by_hand_overrules_it():
    fight = Fight().play(plan(JUNO, skill="land vehicles", targets=(THUG_1,), dn=5, damage=20))
    assert roll_of(fight.play(ThrowD20(JUNO, (15,))).game, JUNO).has_hit_to_deal
