"""Any move of a fight, mixed with all the others, for the tests that play at random."""

from stormtable.game.campaign import clock, foes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.examples import AddExampleParty
from stormtable.game.campaign.preparation import AddScene, ChangeScene, RemoveScene
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.cards import named_cards
from stormtable.game.characters import sheet
from stormtable.game.fight import lifecycle, rounds, tasks, turns
from stormtable.game.fight.showing import RevealName, ShowDefences
from stormtable.game.fight.state import Band, TaskStep
from stormtable.game.systems.d20 import planning, recovery, rolling, turn_taking
from stormtable.game.systems.d20.action import SideAction
from stormtable.game.systems.d20.house_options import SetOption
from stormtable.game.systems.pool.buyoff import TakePoolBlow
from stormtable.game.systems.pool.round import declaring, order, positions, resolving
from stormtable.game.systems.pool.round import rolling as declared
from stormtable.menus import healing_options
from stormtable.menus.pool.declaration import defence
from stormtable.rules.d20.conflict import EFFECTS, SIDES, ConflictLine
from stormtable.rules.d20.options import OPTIONS, Edge
from stormtable.rules.pool.sets import Set
from tests.game.random_moves import any_move, live_offers
from tests.game.support import enabled_moves, menu_of, move_for_row, plan

_STEPS = (TaskStep("find", 8), TaskStep("dodge", 9))


def _around_the_turns(game, dice, who):
    effects, side = ["none", *EFFECTS], dice.choice(SIDES)
    problem = dice.choice(("none", "none", "complication", "possible setback"))
    line = ConflictLine(side, dice.choice(effects), dice.choice(effects), ("any",), "AB", problem)
    return [
        *(rounds.TurnCard(line), rounds.TurnCard(), rounds.DrawCard(), rounds.SetDramatic(True)),
        lifecycle.Join(who, side, dice.random() < 0.5),
        lifecycle.SetPresence((who,), dice.choice(("present", "present", "hidden", "fled"))),
        *(lifecycle.ChangeSide(who, side), ShowDefences(who, dice.random() < 0.7)),
        *dice.sample(_preparing(game, dice, who), 3),
        dice.choice((lifecycle.ResetFight(), lifecycle.EndFight())),
        *(tasks.SetTask("Bomb", _STEPS), dice.choice((tasks.RestartTask(), tasks.DropTask()))),
        *(turn_taking.PassSide(side), SetOption("sweep", Edge(4, dice.randint(-5, 0)))),
        sheet.SetCount(who, "wounds", 3),
        *(sheet.SetText(who, "alias", "a masked man"), RevealName(who)),
    ]


def _preparing(game, dice, who):
    foe, key = dice.choice([*game.bestiary] or [""]), dice.choice([*game.scenes, ""])
    encounter = Scene(
        "Ambush", foes=(Band(foe, dice.randint(1, 3), dice.random() < 0.3),), dramatic=True
    )
    return [
        *(foes.FileFoes((who,)), foes.FileBlocks((game.characters[who],))),
        *(foes.FileFoes((who,), replaces=True), foes.PutBack(who, foe)),
        *(foes.TakeOut(foe), foes.ForgetFoe(foe), foes.Reinforce(Band(foe, 2))),
        dice.choice((ChangeScene(key, encounter), AddScene(encounter), RemoveScene(key))),
        *[StartScene(next(iter(game.scenes), ""))] * 2,
    ]


def _d20_turn(game, dice, who, actor):
    menu = menu_of(game, actor)
    return [
        *[rolling.ThrowD20(actor, dice.choice(((2,), (9,), (15,), (19,), (20, 20, 20, 5))))] * 4,
        *[move_for_row(game, who) or turn_taking.TakeTurn(actor)] * 4,
        dice.choice([planning.ChooseActor(actor), *enabled_moves(menu, "named-cards")]),
        dice.choice([turn_taking.Defend(who), *enabled_moves(menu, "instead")]),
        dice.choice([turn_taking.GiveFirstAid(actor, who), *enabled_moves(menu, "deeds")]),
        dice.choice((turn_taking.Wait, turn_taking.Pass, turn_taking.TakeAim))(actor),
        dice.choice(
            [
                plan(actor, options=(dice.choice([*OPTIONS]),)),
                plan(actor, together=dice.random() < 0.7),
                plan(actor, also=(SideAction("taunt", "", who),)),
            ]
        ),
    ]


def _seldom_possible(game, actor):
    plays = (
        enabled_moves(menu_of(game, actor), "steps") if actor and game.table.system == "d20" else []
    )
    bleeding = [*filter(recovery.bleeds, game.characters.values())]
    return [
        *(move for move in plays if "Glory" in move),
        *[named_cards.AwardGlory()] * game.table.glories,
        *(named_cards.FoilBlow(blow.number) for blow in game.blows[:1]),
        *(recovery.DecideFate(c.id, c.kind == "ord") for c in bleeding if recovery.is_dying(c)),
        *[clock.PassMinutes(2)] * len(bleeding),
    ]


def _pool_turn(game, dice, who, actor, stage):
    sets = tuple(Set(2, height) for height in dice.sample(range(1, 7), dice.randint(0, 2)))
    tapped = move_for_row(game, who) or declaring.GoTo(stage)
    if stage == "declare":
        both = declaring.intent_of(game, actor)._replace(defends=True)
        return [
            *[tapped] * 5,
            *(declaring.Declare(actor, both, False), defence(game, actor)),
            positions.SetCover(who, dice.choice((0, 7))),
            positions.SetRange(actor, dice.choice(("short", "medium"))),
            dice.choice((declaring.GoTo("roll"), declaring.PassTheRest())),
        ]
    if stage == "roll":
        return [
            *(declared.EnterSets(actor, sets), declared.EnterFaces(actor, (3, 3))),
            *(declared.RollDeclared((actor,)), declared.PayForD6s(actor)),
            dice.choice((tapped, declared.GiveUpRoll(actor), declaring.GoTo("resolve"))),
            *enabled_moves(menu_of(game, actor), "counter"),
        ]
    taken = [TakePoolBlow(blow.number) for blow in order.waiting_blows(game)]
    others = (resolving.Redirect(actor, who), resolving.KeepForDefence(actor))
    return taken or [resolving.Resolve(actor), *others]


def any_move_in_a_fight(game, dice):
    luck, everyone = dice.random(), [*game.characters]
    if len(everyone) < 5:
        return AddExampleParty()
    who = dice.choice(everyone)
    if game.fight is None:
        start = lifecycle.StartFight(tuple(each for each in everyone if each != who))
        if luck < 0.5:
            return dice.choice(_preparing(game, dice, who))
        return dice.choice(
            [
                start,
                sheet.SetCount(who, "wounds", 1),
                *(each.move for each in healing_options(game)),
            ]
        )
    if game.table.system == "pool" and luck > 0.35 and (now := order.turn(game)):
        return dice.choice(_pool_turn(game, dice, who, now.actor, now.stage))
    actor = turns.whose_turn(game)
    if dice.random() < 0.3 and (rare := _seldom_possible(game, actor)):
        return rare[0]
    if luck < 0.2 or not actor:
        return dice.choice(_around_the_turns(game, dice, who))
    if luck < 0.35 or game.table.system != "d20":
        return any_move(game, dice)
    if luck < 0.6 and (offered := live_offers(game)):
        return dice.choice(offered)
    return dice.choice(_d20_turn(game, dice, who, actor))
