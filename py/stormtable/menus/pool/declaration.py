"""The menu of one who declares in a Torglike round."""

from collections.abc import Iterable, Iterator

from stormtable.game.characters import weapon_skills
from stormtable.game.characters.reality import RECONNECTING_SKILL
from stormtable.game.characters.weapon_skills import Use
from stormtable.game.core.state import Game
from stormtable.game.fight import tasks, turns
from stormtable.game.systems import actors
from stormtable.game.systems.pool import threats
from stormtable.game.systems.pool.action import Plan, Roll
from stormtable.game.systems.pool.hits import weapon_of
from stormtable.game.systems.pool.round import attacks, order, task_steps
from stormtable.game.systems.pool.round.declaring import (
    Declare,
    GoTo,
    PassTheRest,
    intent_of,
    plan_for,
)
from stormtable.game.systems.pool.round.positions import SetRange
from stormtable.game.systems.pool.round.resolving import approved_as
from stormtable.game.systems.pool.round.state import NO_TARGET, Intent
from stormtable.game.systems.pool.setup import prepare
from stormtable.menus.common import note_on, step_names, target_request
from stormtable.menus.model import Menu, Option, checked, legal, option
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.roll import MOST_SETS
from stormtable.rules.pool.threat import RANGE_THREATS
from stormtable.rules.words import counted, listed, sentence


def fill(menu: Menu) -> None:
    game, actor = menu.game, menu.actor
    intent, who = intent_of(game, actor), order.declarers(game, actor)[0].id
    names = listed(map(game.name_of, intent.targets))
    menu.say(stage="declare", is_waited_for=True, targets=intent.targets)
    menu.say(doing=f" › {names}" if names else "", note=note_on(game, who, intent.tool))
    try:
        count = prepare(game, who, plan_for(intent)).setup.dice_count
        menu.say(
            aside=", ".join(
                filter(None, (_request(game, actor, intent), counted(count or 0, "die")))
            )
        )
    except Refusal as refusal:
        menu.say(warning=refusal.sentence)
    menu.include("deeds", _task_steps(game, actor, intent))
    menu.include("attack", _attacks(game, actor, intent))
    menu.include("target", _targets(game, actor, intent))
    menu.include("other-skills", _other_skills(game, actor, intent))
    if "disconnected" in game.characters[who].conditions:
        menu.add("deeds", *_without_a_target(game, actor, intent, RECONNECTING_SKILL, "Reconnect"))
    if intent.targets:
        menu.add("steps", *legal(game, _finishing(actor, intent)))
    nothing = Declare(actor, intent._replace(actions=0, targets=(), defends=False))
    menu.add(
        "instead", *legal(game, option("defend", "Only defend", defence(game, actor), key="f"))
    )
    menu.add("instead", option("pass", "Do nothing", nothing, key="e"))
    if menu.viewer.is_gamemaster:
        _offer_order(menu, intent)


def _request(game: Game, actor: str, intent: Intent) -> str:
    if not intent.targets:
        return target_request(game, actor, None if actors.is_mob(actor) else intent.actions)
    missing = 0 if actors.is_mob(actor) else intent.actions - len(intent.targets)
    return f"Tap {counted(missing, 'more target')}" if missing > 0 else ""


def _dice_count(game: Game, who: str, intent: Intent) -> int:
    """The dice that would be rolled, allowing for further actions, a defence and conditions."""
    try:
        return prepare(game, who, plan_for(intent)).setup.dice_count or 0
    except Refusal:
        return game.characters[who].value(intent.skill, intent.tool) or 0


def _task_steps(game: Game, actor: str, intent: Intent) -> Iterator[Option]:
    who = order.declarers(game, actor)[0].id
    for id, is_last_ditch in (("task:1", False), ("task:last-ditch", True)):
        try:
            step = task_steps.intent_for(game, who, is_last_ditch, intent.defends)
        except Refusal:
            continue
        task = tasks.task_of(game, game.combatants[who].side)
        heights = listed(each.dn for each in task.left[: step.actions])
        dice = counted(_dice_count(game, who, step), "die")
        note = f"{step.skill}, {dice}, difficulty {heights}"
        label = "Last-ditch effort" if is_last_ditch else step_names(task, 1)
        yield from legal(game, option(id, label, Declare(actor, step), note))


def _attacks(game: Game, actor: str, intent: Intent) -> Iterator[Option]:
    who, in_hand = order.declarers(game, actor)[0].id, Use(intent.skill, intent.tool)
    uses = [Use(*each) for each in attacks.attacks_of(game, who)]
    for use in uses if in_hand in uses else [in_hand, *uses]:
        chosen = intent._replace(skill=use.skill, tool=use.tool)
        weapon = weapon_of(game, Roll(Plan(use.skill, use.tool), game.table.rulings, who))
        yield option(
            f"use:{use.id}",
            sentence(use.tool or use.skill),
            Declare(actor, chosen, is_made=False),
            f"{counted(_dice_count(game, who, chosen), 'die')}; {weapon.in_words}",
            is_selected=use == in_hand,
            reason=actors.why_tool_fails(game, actor, use.tool),
        )
    if threats.is_in_use(game) and threats.attack_kind(game, who, intent.tool) != "melee":
        ranges, now = list(RANGE_THREATS), game.combatants[who].range
        following = ranges[(ranges.index(now) + 1) % len(ranges)]
        move = SetRange(actor, following)
        yield option("range", f"{sentence(now)} range", move, f"tap for {following}")
    defending = intent._replace(defends=True)
    loss = _dice_count(game, who, intent._replace(defends=False)) - _dice_count(
        game, who, defending
    )
    yield option(
        "also-defend",
        "Also defend",
        Declare(actor, intent._replace(defends=not intent.defends), is_made=False),
        "a die fewer" if loss == 1 else f"{max(0, loss)} dice fewer",
        is_selected=intent.defends,
        key="a",
    )
    count = intent.actions % MOST_SETS + 1
    several = Declare(actor, intent._replace(actions=count, targets=()), is_made=False)
    note = f"tap for {count}"
    yield option("attacks", counted(intent.actions, "attack"), several, note, key="+")


def _targets(game: Game, actor: str, intent: Intent) -> Iterator[Option]:
    """The choices of a target.

    Choosing the last one completes the declaration, except for a mob.
    """
    for foe in turns.opponents(game, actor):
        if actors.is_mob(actor):
            targets, is_made = actors.toggled(intent.targets, foe.id), False
        else:
            targets = (*intent.targets[: intent.actions - 1], foe.id)
            is_made = len(targets) == intent.actions
        move = Declare(actor, intent._replace(targets=targets), is_made)
        yield checked(game, option(f"target:{foe.id}", foe.name, move))


def _pointing(game: Game, actor: str, intent: Intent) -> Iterator[Option]:
    """The keyboard only points at a target, and Enter then declares."""
    for foe in turns.opponents(game, actor):
        aimed = intent._replace(targets=(*intent.targets[:-1], foe.id))
        yield option(f"point:{foe.id}", foe.name, Declare(actor, aimed, is_made=False))


def _finishing(actor: str, intent: Intent) -> Option:
    """Any attacks that have no target yet go to the last one."""
    if not actors.is_mob(actor):
        missing = intent.actions - len(intent.targets)
        intent = intent._replace(targets=(*intent.targets, *[intent.targets[-1]] * missing))
    return option("declare", "Declare it", Declare(actor, intent), prominence="primary")


def defence(game: Game, actor: str) -> Declare:
    """The declaration to do nothing but defend. It keeps the chosen weapon for the next round."""
    return Declare(actor, intent_of(game, actor)._replace(targets=(), actions=0, defends=True))


def defence_by_a_target(game: Game, targets: Iterable[str]) -> list[Option]:
    """Offers a defence to the first target who has not declared. A phone has room for only one."""
    for who in targets:
        if who in game.combatants and order.must_declare(game, who):
            label = f"Let {game.name_of(who)} defend"
            if found := legal(game, option(f"defend:{who}", label, defence(game, who), key="d")):
                return found
    return []


def _other_skills(game: Game, actor: str, intent: Intent) -> Iterator[Option]:
    """The skills and stats that are used against nobody."""
    sheet = order.declarers(game, actor)[0]
    skills = [skill.name for skill in sheet.skills if not weapon_skills.is_attack(skill.name)]
    is_disconnected = "disconnected" in sheet.conditions
    for skill in dict.fromkeys((*skills, *sheet.attributes)):
        if not (is_disconnected and skill == RECONNECTING_SKILL):  # That has a button of its own.
            yield from _without_a_target(game, actor, intent, skill, sentence(skill))


def _without_a_target(
    game: Game, actor: str, intent: Intent, skill: str, label: str
) -> list[Option]:
    """The option to declare a skill with no target, if that is legal."""
    sheet = order.declarers(game, actor)[0]
    move = Declare(actor, Intent(skill, "", (NO_TARGET,), 1, intent.defends))
    note = counted(sheet.value(skill) or 0, "die")
    approved = approved_as(game, sheet.id, skill) & {*turns.conflict_line_of(game).approved}
    if approved and sheet.is_hero:
        note += f", approved as {listed(approved)}"
    return legal(game, option(f"skill:{skill}", label, move, note))


def _offer_order(menu: Menu, intent: Intent) -> None:
    """The gamemaster can take the declarations in any order, and can go on without the rest."""
    game, actor = menu.game, menu.actor
    due = (turns.actor_for(game, game.characters[who]) for who in order.to_declare(game))
    others = [each for each in dict.fromkeys(due) if each != actor]
    rivals = [each for each in others if turns.side_of(game, each) != turns.side_of(game, actor)]
    declared = (order.declaration_of(game, who).intent for who in order.to_roll(game))
    attacked = (who for each in declared for who in each.targets if who != actor)
    menu.add("instead", *defence_by_a_target(game, attacked))
    if not intent.targets:  # Beside targets that are not declared, these would seem to be for them.
        for rival in rivals[:1]:
            label = f"{sentence(turns.side_of(game, rival))} declare"
            menu.add("instead", option("other-side", label, GoTo("declare", rival), key="w"))
        rolling = option(
            "go:roll",
            "Roll now",
            GoTo("roll"),
            "The others can declare later",
            prominence="primary",
            key="r",
        )
        menu.add("steps", *legal(game, rolling))
    menu.include("point", _pointing(game, actor, intent))
    names = ((each, actors.name_of(game, each)) for each in others)
    menu.include("order", (option(f"next:{a}", name, GoTo("declare", a)) for a, name in names))
    menu.include("other", _skipping_ahead(game))


def _skipping_ahead(game: Game) -> Iterator[Option]:
    yield from legal(
        game,
        option("rest-pass", "The rest do nothing", PassTheRest()),
        option("go:resolve", "Resolve now", GoTo("resolve")),
    )
