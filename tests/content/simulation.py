"""A plain exchange of attacks at Cant 3, by the rules alone: no cards, tactics or options.

Everyone attacks the first enemy who stands, with their best weapon, and spends Possibilities only
to buy off blows, as the page advises. The heroes go first in half of the rounds.
"""

import random

from stormtable.calculators.build import SYSTEM
from stormtable.content.templates import templates
from stormtable.rules.d20 import buyoff, damage
from stormtable.rules.d20.charts import bonus_for
from stormtable.rules.d20.results import blow_for
from stormtable.rules.pool import damage as pool_damage
from stormtable.rules.pool.sets import find_sets
from stormtable.rules.pool.threat import ThreatFactors
from stormtable.rules.pool.weapons import through_armour
from stormtable.rules.rulings import DEFAULT_RULINGS
from stormtable.rules.skills import defences_against
from stormtable.ui.hero_builder.draft import HeroDraft, template_fields

LONGEST_FIGHT = 40


def template_heroes(system):
    return [
        HeroDraft(template_fields(each) | {SYSTEM.name: system, "name": name}).character()
        for name, each in templates(system).items()
    ]


def skill_of(tool):
    return tool.power.skill if tool.power else tool.skill


class D20Fighter:
    def __init__(self, sheet):
        self.sheet, self.health, self.points = sheet, damage.Health(), sheet.possibilities
        weapons = [tool for tool in sheet.tools if sheet.damage_with(tool)]
        best = max(weapons, key=lambda t: 2 * sheet.value(skill_of(t)) + sheet.damage_with(t))
        self.skill, self.damage = skill_of(best), sheet.damage_with(best)

    @property
    def stands(self):
        return self.health.conscious(self.sheet.attributes["TOU"])

    def attack(self, target, luck):
        total = face = luck.randint(1, 20)
        while face in (10, 20):
            face = luck.randint(1, 20)
            total += face
        bonus = bonus_for(total)
        defence = max(map(target.sheet.value, defences_against(self.skill)))
        if self.sheet.value(self.skill) + bonus >= defence:
            target.take(self.damage + bonus - target.sheet.armoured_toughness)

    def take(self, points):
        kind = self.sheet.kind
        blow = blow_for("ord" if kind == "ord" else "stormer", points, DEFAULT_RULINGS)
        if self.points:
            packets = buyoff.packets_for(3, kind == "high-lord", 1)
            toughness = self.sheet.attributes["TOU"]
            offer = buyoff.BuyOff(blow, packets, self.health, toughness, DEFAULT_RULINGS)
            if offer.is_worth_a_possibility(choice := offer.choices()[0]):
                blow, self.points = offer.left(choice), self.points - 1
        self.health = damage.take(self.health, blow)


class PoolFighter:
    def __init__(self, sheet):
        self.sheet, self.taken, self.points = sheet, pool_damage.Damage(), sheet.possibilities
        weapons = [tool for tool in sheet.tools if tool.formula]
        self.weapon = max(
            weapons, key=lambda t: sheet.value(skill_of(t)) + sum(t.formula.damage(3))
        )
        self.dice = min(10, sheet.value(skill_of(self.weapon)))
        stats = (sheet.attributes[name] for name in ("Body", "Coordination"))
        skills = (sheet.skill(name).adds for name in ("weaponskill", "dodge/escape"))
        self.target = ThreatFactors(*stats, *skills, sheet.armour)

    @property
    def stands(self):
        return not (self.taken.puts_out or self.taken.knocks_out(self.sheet.shock_capacity))

    def attack(self, target, luck):
        threat = target.target.threat(self.weapon.attack_kind)
        sets = find_sets(luck.choices(range(1, 11), k=self.dice))
        if hits := [each for each in sets if each.width > 2 or each.height >= threat]:
            blow = self.weapon.formula.damage(hits[0].width)
            target.take(through_armour(blow, target.sheet.armour))

    def take(self, blow):
        offer = pool_damage.BuyOff(blow, 1, DEFAULT_RULINGS, self.taken, self.sheet.shock_capacity)
        spends = self.points > 0 and offer.is_worth_spending
        self.taken = offer.after(offer.choices()[0] if spends else None)
        self.points -= spends


def heroes_win(heroes, foes, luck):
    fighter = {"d20": D20Fighter, "pool": PoolFighter}[foes[0].system]
    ours, theirs = [*map(fighter, heroes)], [*map(fighter, foes)]
    for _ in range(LONGEST_FIGHT):
        for side, enemies in luck.sample([(ours, theirs), (theirs, ours)], 2):
            for attacker in side:
                attacker.attack(enemies[0], luck)
                if not enemies[0].stands:
                    enemies.pop(0)
                if not enemies:
                    return side is ours
    return False


def share_won(party, foe, heroes, foes, fights=100):
    """How often so many heroes, drawn from the party, beat so many of the foe."""
    luck = random.Random(1)
    won = (heroes_win(luck.sample(party, heroes), [foe] * foes, luck) for _ in range(fights))
    return sum(won) / fights
