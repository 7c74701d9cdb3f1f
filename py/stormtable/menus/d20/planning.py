"""The choices that set a d20 attack up in a fight: the weapon, the target, and the options."""

from collections.abc import Iterator
from typing import Any

from stormtable.game.characters import reality, weapon_skills
from stormtable.game.characters.character import Character, Tool
from stormtable.game.characters.weapon_skills import Use
from stormtable.game.core.state import Game
from stormtable.game.fight import turns
from stormtable.game.systems import actors
from stormtable.game.systems.d20.action import Plan, SideAction
from stormtable.game.systems.d20.planning import PlanAction
from stormtable.game.systems.d20.recovery import FIRST_AID
from stormtable.game.systems.d20.setup import action_of, is_hostile, plan_of
from stormtable.game.systems.d20.turn_taking import Target
from stormtable.menus.model import Menu, Option, checked, legal, option
from stormtable.rules.d20 import options
from stormtable.rules.d20.conflict import APPROVED_AS
from stormtable.rules.skills import INTERACTIONS
from stormtable.rules.words import sentence

_DEFENDING_SKILLS = ("dodge", "melee weapons", "unarmed combat", "maneuver", "willpower")
_MODIFIER_STEPS = (-3, -1, 1, 3)


def _changing(actor: str, **parts: Any) -> PlanAction:
    return PlanAction(actor, Plan(**parts), tuple(parts))


def uses_of(game: Game, actor: str) -> list[Use]:
    """Each weapon with its skill, bare hands for one who is trained, and every interaction."""
    sheet, habits = turns.members_of(game, actor)[0], action_of(game, actor).habits
    weapons = (tool for tool in sheet.tools if sheet.damage_with(tool) is not None)
    uses = [Use(weapon_skills.skill_for(sheet, tool, habits), tool.name) for tool in weapons]
    if not (uses and sheet.is_unskilled_in("unarmed combat")):
        uses.append(Use("unarmed combat"))
    if "disconnected" in sheet.conditions and not actors.is_mob(actor):
        uses.insert(0, Use(reality.RECONNECTING_SKILL))
    return uses + [Use(skill) for skill in INTERACTIONS]


def offer_attacks(menu: Menu) -> None:
    """What to attack with. A skill that was chosen elsewhere is listed too."""
    game, actor = menu.game, menu.actor
    sheet, plan, uses = turns.members_of(game, actor)[0], plan_of(game, actor), uses_of(game, actor)
    in_hand = None if plan.defence or plan.purpose else Use(plan.skill, plan.tool)
    if in_hand and in_hand not in uses and in_hand.skill != FIRST_AID:
        uses.insert(0, in_hand)
    for use in uses:
        is_ready = use.tool or use == in_hand or use.skill == reality.RECONNECTING_SKILL
        is_unlikely = sheet.is_unskilled_in(use.skill) and not is_ready
        attack = _attack(menu, sheet, plan, use, use == in_hand)
        menu.add("unskilled" if is_unlikely else "attack", attack)
    if actors.is_mob(actor):
        together = _changing(actor, together=not plan.together)
        menu.add("attack", option("together", "Many-on-One", together, is_selected=plan.together))


def _attack(menu: Menu, sheet: Character, plan: Plan, use: Use, is_in_hand: bool) -> Option:
    game, tool = menu.game, sheet.tool(use.tool)
    damage = sheet.damage_with(tool) if tool else None
    if is_in_hand and plan.damage is not None:
        damage = plan.damage
    facts = [str(sheet.value(use.skill, use.tool) or "")]
    if damage is not None:
        facts.append(f"dmg {damage}")
    if sheet.is_unskilled_in(use.skill):
        facts.append("unskilled")
    is_approved = APPROVED_AS.get(use.skill, "attack") in turns.conflict_line_of(game).approved
    if is_approved and sheet.is_hero and is_hostile(Plan(use.skill, use.tool)):
        facts.append("approved")
    reconnects = reality.is_reconnecting(sheet, Plan(use.skill))
    is_overruled = is_in_hand and plan.contradiction is not None
    return option(
        f"use:{use.id}",
        "Reconnect" if reconnects else sentence(use.tool or use.skill or "No skill"),
        _changing(menu.actor, **use._asdict(), defence=False, purpose="", also=()),
        ", ".join(facts),
        is_selected=is_in_hand,
        reason="" if is_overruled else actors.why_tool_fails(game, menu.actor, use.tool),
    )


def offer_targets(menu: Menu) -> None:
    menu.include("target", _targets(menu))
    if menu.viewer.is_gamemaster:
        menu.include("point", _lone_targets(menu))


def _targets(menu: Menu) -> Iterator[Option]:
    game, actor = menu.game, menu.actor
    has_dice = action_of(game, actor).roll is not None
    takes_turn = menu.viewer.is_gamemaster  # A player may be choosing ahead, while others act.
    for foe in turns.opponents(game, actor):
        aim = option(f"target:{foe.id}", foe.name, Target(actor, foe.id, takes_turn))
        yield checked(game, aim) if has_dice else aim


def _lone_targets(menu: Menu) -> Iterator[Option]:
    for foe in turns.opponents(menu.game, menu.actor):
        move = _changing(menu.actor, targets=(foe.id,))
        yield from legal(menu.game, option(f"point:{foe.id}", foe.name, move))


def offer_refinements(menu: Menu) -> None:
    """Combat options and further actions. Cover and the defending skill are the gamemaster's."""
    game, actor = menu.game, menu.actor
    plan = plan_of(game, actor)
    menu.include("options", _combat_options(game, actor, plan))
    if is_hostile(plan) and not actors.is_mob(actor) and turns.opponents(game, actor):
        menu.include("also", _side_actions(game, actor, plan))
        menu.include("also-target", _side_targets(game, actor, plan))
    if menu.viewer.is_gamemaster:
        menu.include("modifier", _modifiers(game, actor, plan))
        menu.include("defence", _defending_skills(game, actor, plan))


def _if_it_fits_the_dice(game: Game, actor: str, each: Option) -> list[Option]:
    """The option, unless dice have fallen that could not have been rolled with that change."""
    return legal(game, each) if action_of(game, actor).roll else [each]


def _distance(name: str, tool: Tool | None) -> str:
    if not (tool and tool.ranges and name in ("medium", "long")):
        return ""
    starts = tool.ranges.short if name == "medium" else tool.ranges.medium
    return f"{starts + 1} to {getattr(tool.ranges, name)} m: "


def _combat_options(game: Game, actor: str, plan: Plan) -> Iterator[Option]:
    tool = turns.members_of(game, actor)[0].tool(plan.tool)
    for name, each in options.OPTIONS.items():
        attack, damage = options.edge_of((name,), game.table.options)
        move = _changing(actor, options=options.toggled(plan.options, name))
        note = f"{_distance(name, tool)}{attack:+} to hit, {damage:+} damage"
        choice = option(f"option:{name}", each.title, move, note, is_selected=name in plan.options)
        yield from _if_it_fits_the_dice(game, actor, choice)


def _modifiers(game: Game, actor: str, plan: Plan) -> Iterator[Option]:
    for step in _MODIFIER_STEPS:
        total = plan.modifier + step
        move = _changing(actor, modifier=total)
        yield from legal(game, option(f"modifier:{step}", f"{step:+}", move, f"total {total:+}"))


def _defending_skills(game: Game, actor: str, plan: Plan) -> Iterator[Option]:
    for skill in ("", *_DEFENDING_SKILLS):
        label, move = sentence(skill) or "Usual defence", _changing(actor, against=skill)
        choice = option(f"against:{skill}", label, move, is_selected=skill == plan.against)
        yield from _if_it_fits_the_dice(game, actor, choice)


def _side_actions(game: Game, actor: str, plan: Plan) -> Iterator[Option]:
    """A further action on the same dice starts out aimed at the first target."""
    target = next(iter(plan.targets), turns.opponents(game, actor)[0].id)
    for use in uses_of(game, actor):
        others = tuple(each for each in plan.also if Use(each.skill, each.tool) != use)
        is_added = others != plan.also
        is_new = use != Use(plan.skill, plan.tool) and is_hostile(Plan(use.skill, use.tool))
        if is_added or (is_new and not actors.why_tool_fails(game, actor, use.tool)):
            also = others if is_added else (*others, SideAction(use.skill, use.tool, target))
            label, move = f"Also {use.tool or use.skill}", _changing(actor, also=also)
            yield from legal(game, option(f"also:{use.id}", label, move, is_selected=is_added))


def _side_targets(game: Game, actor: str, plan: Plan) -> Iterator[Option]:
    """The choices of a target for the side action that was added last."""
    if not plan.also:
        return
    *earlier, last = plan.also
    for foe in turns.opponents(game, actor):
        move = _changing(actor, also=(*earlier, last._replace(target=foe.id)))
        is_aimed = last.target == foe.id
        choice = option(f"also-at:{foe.id}", f"At {foe.name}", move, is_selected=is_aimed)
        yield from _if_it_fits_the_dice(game, actor, choice)
