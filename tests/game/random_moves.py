"""Any move at all, most of them legal, for the tests that play at random."""

from stormtable import menus
from stormtable.game.campaign import clock, examples, story, world
from stormtable.game.characters import improvement, roster
from stormtable.game.characters.links import merging
from stormtable.game.core import ledger
from stormtable.game.core.commands import Redo, Undo
from stormtable.game.core.state import Place
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.systems import in_progress
from stormtable.game.systems.blows import NEW
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.d20 import blows, buyoff, planning, rolling
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool import buyoff as pool_buyoff
from stormtable.game.systems.pool import contests
from stormtable.game.systems.pool import planning as pool_planning
from stormtable.game.systems.pool import rolling as pool_rolling
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.cosms import Cosm
from stormtable.rules.d20.damage import Blow
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.sets import Set
from stormtable.rules.rulings import RULINGS
from tests.game.random_sheet_moves import sheet_moves
from tests.game.support import THUGS, enabled_moves, plan, plan_pool

_D20_PARTS = {
    "skill": ("reality", "taunt", "dodge", "fire combat", ""),
    "tool": ("", "service pistol"),
    "dn": (None, 5, 19),
    "value": (None, 14),
    "actions": (1, 2),
    "contradiction": (None, "four"),
    **dict.fromkeys(("stymied", "up", "defence", "unskilled"), (True, False)),
}
_POOL_PARTS = {
    "skill": ("reality", "dodge/escape", "weaponskill"),
    "size": (None, 2, 5),
    "difficulty": (1, 4),
    "actions": (1, 2),
    "contradiction": (None, "four"),
    "contest": ("none", "attack", "defend"),
    "against": ((), (4, 4)),
}


def live_offers(game):
    """For the action and the blow in front."""
    system = game.table.system
    actor = in_progress.actor_if_standing(game, getattr(game.acting, system))
    groups = (
        "dice",
        "steps",
        "before-dice",
        "cards",
        "counter",
        "spend-and-counter",
        "corrections",
    )
    live = enabled_moves(menus.roll_menu(game, actor, system), *groups, "deeds")
    for blow in (*game.blows, *game.pool_blows)[:1]:
        blow_menu = menus.blow_menu(game, blow.owner, blow.number, GAMEMASTER_VIEW)
        live += enabled_moves(blow_menu, "steps", "buy-off")
    return live


def _d20(game, dice, who):
    actor, part, number = game.acting.d20, dice.choice([*_D20_PARTS]), dice.randint(1, 3)
    return [
        *[rolling.ThrowD20(actor, (dice.choice((1, 3, 10, 15, 19)),))] * 3,
        *[planning.ToggleTarget(actor, who)] * 2,
        planning.ChooseActor(dice.choice((who, who, THUGS, ""))),
        plan(actor, **{part: dice.choice(_D20_PARTS[part])}),
        dice.choice(
            [
                rolling.Boost(actor, 3, dice.random() < 0.5),
                blows.ApplyResult(who, dice.choice(("stormer", "taunt")), dice.randint(0, 15)),
                buyoff.PlanBuyOff(
                    dice.choice((NEW, number)), who, d20.BuyOffPlan(Blow(4, 1), cards=1)
                ),
                buyoff.FaceBlow(number),
                buyoff.DropBlow(number),
            ]
        ),
    ]


def _pool(game, dice, who):
    actor, part, number = game.acting.pool, dice.choice([*_POOL_PARTS]), dice.randint(1, 3)
    typed = pool.BuyOffPlan(Damage(dice.randint(0, 5), 1), cards=1)
    return [
        pool_rolling.ThrowPool(actor, (dice.randint(1, 6), dice.randint(1, 6))),
        pool_rolling.ThrowSets(actor, (Set(2, dice.randint(1, 7)),)[: dice.randint(0, 2)]),
        *[pool_planning.TogglePoolTarget(actor, who)] * 2,
        pool_planning.ChoosePoolActor(dice.choice((who, THUGS, "", *game.pools))),
        plan_pool(actor, **{part: dice.choice(_POOL_PARTS[part])}),
        dice.choice(
            [
                contests.choose_opponent(game, actor, who) or pool_rolling.ClearPool(actor),
                pool_buyoff.PlanPoolBuyOff(dice.choice((NEW, 1)), who, typed),
                pool_buyoff.FacePoolBlow(number),
                pool_buyoff.DropPoolBlow(number),
            ]
        ),
    ]


def _between_actions(game, dice, who):
    character, ruling = game.characters[who], dice.choice([*RULINGS])
    yes = dice.random() < 0.5
    on_the_card = sheet_menu(game, who, GAMEMASTER_VIEW).options("sheet", "hand")
    return [
        *(each.move for each in on_the_card),
        ledger.Award(2),
        improvement.Improve(who, "reality", improvement.next_step(game, character, "reality")),
        *(clock.NextRound("up", "stymied"), clock.PassMinutes(1), clock.NewScene()),
        story.EndAct(story.proposed_shares(game, False)),
        story.EndAdventure(story.proposed_shares(game, True), story.proposed_glories(game)),
        *(story.NameAdventure(who), story.AddNote("Round 9.")),
        roster.Bench(who, not character.is_benched),
        *sheet_moves(character, dice),
        *(roster.AddHero(), roster.CopyCharacter(who), roster.RemoveCharacter(who)),
        *(roster.RemoveFallen(), roster.AddFoes("Thug", "stormer", 2, (6, 5, 2))),
        roster.BringIn((roster.Arrival(character._replace(id="", armour=3), who * yes),), "a link"),
        merging.TakeCharacter(character, merging.to_send(game, who, [], 0), who * yes),
        examples.AddExampleParty(),
        world.MoveTo(Place("Living Land", "Nile Empire" * yes, pure=not yes)),
        *(world.ShiftStorm(3), world.ShiftAtRandom(), world.TrackHands(True)),
        world.SetRuling(ruling, dice.choice([*RULINGS[ruling].choices])),
        *(world.RenameTable(who), world.SetSystem(game.table.system)),
        *(world.SaveCosm("Aysle", Cosm("Moon", 5)), world.RemoveCosm("Orrorsh")),
        world.AdoptSetup(world.setup_of(game)._replace(place=Place())),
    ]


def any_move(game, dice):
    luck = dice.random()
    if not game.characters:
        return examples.AddExampleParty()
    if luck < 0.08:
        return Undo() if luck < 0.06 else Redo()
    who = dice.choice([*game.characters])
    if luck < 0.2:
        return dice.choice(_between_actions(game, dice, who))
    if luck < 0.6 and (offered := live_offers(game)):
        return dice.choice(offered)
    return dice.choice((_d20 if game.table.system == "d20" else _pool)(game, dice, who))
