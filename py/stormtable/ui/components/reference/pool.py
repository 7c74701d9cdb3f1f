"""The charts of Torglike."""

from collections.abc import Iterator

from stormtable.rules.chances import chance
from stormtable.rules.pool import roll as pool
from stormtable.rules.pool import weapons
from stormtable.rules.pool.damage import KILLING_THAT_PUTS_OUT, what_a_point_buys
from stormtable.rules.pool.odds import PoolOdds
from stormtable.rules.pool.threat import BARREL_COVER, RANGE_THREATS
from stormtable.rules.rulings import Rulings
from stormtable.ui.components.reference.topic import Topic


def topics(rulings: Rulings) -> Iterator[Topic]:
    sides = (pool.PLAIN_SIDES, pool.BOUGHT_SIDES)
    odds = [
        (dice, *(chance(PoolOdds(pool.Setup(rulings=rulings), dice, n).of_sets()) for n in sides))
        for dice in range(2, pool.MOST_DICE + 1)
    ]
    yield Topic(
        "Pools, and the chance of a set",
        ("Dice", *(f"d{each}s" for each in sides)),
        odds,
        (
            f"Roll stat + skill d10s, at most {pool.MOST_DICE}. Matching dice are a set: width x "
            "height. A set as high as the difficulty succeeds.",
            "A Possibility before the roll makes them d6s, unless it is countered.",
            f"{rulings.describe('torg-die')}.",
        ),
        also_called="odds success",
    )
    yield Topic(
        "A round, and several actions",
        notes=(
            "Declare from the lowest Sense up, roll, and resolve by width and then height.",
            "Each extra action costs a die and needs a set of its own. "
            f"{rulings.describe('pool-cap')}.",
            "A defending set stops one attack that is no wider and no higher.",
            f"{rulings.describe('pool-stagger')}.",
            "The knocked-down roll a die fewer, and their attackers a die more.",
        ),
        also_called="multi-action combat initiative defence",
    )
    yield Topic(
        "Threat, cover and range",
        ("Attack", "The target’s Threat"),
        [
            (
                "Melee",
                "Half of Body + weaponskill. In armour 0 or 1, Coordination may replace Body.",
            ),
            ("Projectile", "Half of Coordination + dodge"),
            ("Firearm", "Body"),
        ],
        (
            "A pair hits if it is as high as the Threat. A wider set always hits, unless the "
            "target is defending: then it needs that height too.",
            "Halves round down, and the knocked-down have 1 less.",
            f"Cover (a barrel is {BARREL_COVER}) or range (medium {RANGE_THREATS['medium']}, long "
            f"{RANGE_THREATS['long']}, not in melee) is the Threat instead, if it is higher.",
            f"{rulings.describe('pool-threat')}.",
        ),
        also_called="hit miss defence",
    )
    formulas = (weapons.BARE_HANDS, weapons.PLAIN_WEAPON)
    yield Topic(
        "Damage and armour",
        ("Width", "Bare hands", "Plain weapon"),
        [(width, *(each.damage(width) for each in formulas)) for width in range(2, 7)],
        (
            f"Bare hands do {formulas[0]}, and a plain weapon {formulas[1]}.",
            f"Each point of armour stops 1 killing, up to {weapons.MOST_STOPPED}.",
            f"Shock equal to Body + armour knocks out, and {KILLING_THAT_PUTS_OUT} killing "
            "puts out of action.",
        ),
    )
    yield Topic(
        "Buying off damage, and recovery",
        notes=(
            f"A Possibility removes {what_a_point_buys(rulings)} from a blow.",
            "One Possibility of your own for a blow, and any number of cards.",
            "Spending is advised if it saves killing damage, or keeps you conscious.",
            "Half of a fight’s shock goes as it ends. The gamemaster heals killing damage.",
        ),
        also_called="buy-off buyoff healing",
    )
