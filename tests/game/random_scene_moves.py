"""Random moves of adventures, scenes, people, calls for rolls and tasks."""

from stormtable.formats.adventures import sample
from stormtable.game.campaign import calls, people, preparation, scenes
from stormtable.game.campaign.adventure import Scene
from stormtable.game.campaign.examples import AddExampleHeroes
from stormtable.game.fight import tasks
from stormtable.game.fight.state import TaskStep
from stormtable.game.systems.traits import TRAITS
from stormtable.menus import call as call_menu
from stormtable.menus import people as people_menu
from stormtable.menus import scene as scene_menu
from stormtable.rules.pool.sets import Set


def _preparing(game, dice):
    key, adventure = dice.choice([*game.scenes]), dice.choice([*game.adventures])
    return [
        preparation.MoveScene(key, dice.choice((-1, 1))),
        preparation.MarkScene(key, dice.choice(("ahead", "skipped"))),
        preparation.ImproviseScene(Scene("A detour")),
        preparation.SaveAct(adventure, None, "Another act"),
        preparation.RemoveAct(adventure, 1),
        preparation.SaveAdventure(adventure, game.adventures[adventure].title, "New notes"),
        dice.choice((preparation.RemoveScene(key), preparation.RemoveAdventure(adventure))),
        *[scenes.StartScene(key)] * 4,
        scenes.EndScene(),
    ]


def _during_a_call(game, dice, hero):
    waiting = [who for who in game.call.answers if call_menu.can_be_rolled_for(game, who)]
    answers = call_menu.answer_menu(game, dice.choice(waiting)).options() if waiting else []
    is_d20 = game.table.system == "d20"
    real_dice = {"faces": (dice.randint(1, 20),)} if is_d20 else {"sets": (Set(2, 5),)}
    return [
        *(each.move for each in (*call_menu.call_options(game, ()), *answers, *answers)),
        calls.EnterInSecret(hero, **real_dice),
        calls.SetCalledDn(dice.randint(1, 9), dice.random() < 0.5),
    ]


def any_scene_move(game, dice):
    if not game.party or (len(game.party) < 4 and dice.random() < 0.05):
        return AddExampleHeroes()
    if not (game.adventures and game.scenes):
        return sample.importing(game)
    hero, skill = dice.choice(game.party).id, dice.choice(TRAITS[game.table.system].common_skills)
    if dice.random() < 0.15:
        return dice.choice(_preparing(game, dice))
    if game.call and dice.random() < 0.8:
        return dice.choice(_during_a_call(game, dice, hero))
    options = [*scene_menu.prepared_rolls(game), *scene_menu.task_corrections(game)[:3]]
    for key in list(people.present(game))[:1]:
        options += [*people_menu.approaches(game, key, hero, None, False)][:2]
        options += [next(people_menu.attitudes(game, key)), *people_menu.exits(game, key)]
    return dice.choice(
        [
            *(each.move for each in options),
            calls.CallForRoll(skill, 5, is_dn_shown=dice.random() < 0.5),
            calls.CallInSecret(skill, 5),
            *(calls.JudgeUnaskedRoll(hero, 5), calls.DismissUnaskedRoll(hero)),
            *(people.AddPerson("A passer-by"), people.Introduce("a passer-by")),
            scenes.ShowText(dice.choice(("", "A letter"))),
            tasks.SetTask("Run", (TaskStep(skill, 3),) * 2, rounds=2, is_chase=True),
        ]
    )
