"""The parts of the builder's screen. Their buttons call the `do_` methods of `HeroBuilder`."""

from collections.abc import Iterable

from stormtable.calculators.build import HIGHEST_LEVEL
from stormtable.content.gear import Gear, gear_list
from stormtable.content.skills import suggested_skills
from stormtable.content.templates import templates
from stormtable.game.characters.character import EMBLEMS
from stormtable.rules.cosms import Cosm
from stormtable.rules.creation import LOWEST_SCORE
from stormtable.rules.skills import ATTRIBUTES, D20_ATTRIBUTES, System
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import emblem
from stormtable.ui.hero_builder.draft import HeroDraft
from stormtable.ui.markup import Element, Node

_GEAR_TABS = {
    "Melee": ("melee",),
    "Ranged": ("projectile", "firearm"),
    "Armour": ("armour",),
    "Powers": ("power",),
}


def _button(action: str, argument: str, is_on: bool | None = None) -> Element:
    pressed = None if is_on is None else str(is_on).lower()
    return h.button(type="button", data_do=action, data_arg=argument, aria_pressed=pressed)


def template_cards(system: System) -> Node:
    return [
        _button("template", each.name)(data_accent=accent(each.cosm))[
            emblem(each.emblem),
            h.span[
                h.b[each.name], " ", h.small(class_="home")[each.cosm], " ", h.small[each.about]
            ],
        ]
        for each in templates(system).values()
    ]


def emblems(hero: HeroDraft) -> Node:
    return [
        _button("emblem", name, name == hero.emblem)(aria_label=f"Emblem: {name}")[emblem(name)]
        for name in EMBLEMS
    ]


def _stepper(kind: str, name: str, label: str, level: int, lowest: int) -> Node:
    def step(action: str, sign: str, is_possible: bool) -> Node:
        return _button(f"{action}-{kind}", name)(
            data_repeats="freely",
            aria_label=f"{action.capitalize()} {label}",
            aria_disabled=None if is_possible else "true",
        )[sign]

    return [
        step("lower", "−", level > lowest),
        h.b(class_="level")[level],
        step("raise", "+", level < HIGHEST_LEVEL),
    ]


def score_rows(hero: HeroDraft) -> Node:
    labels = {name: D20_ATTRIBUTES.get(name, name) for name in hero.plan.scores}
    return [
        h.li[h.p[labels[name]], _stepper("score", name, labels[name], score, LOWEST_SCORE)]
        for name, score in hero.plan.scores.items()
    ]


def _tabs(action: str, first: str, others: Iterable[str], shown: str) -> Node:
    return [
        _button(action, "", not shown)[first],
        [_button(action, name, name == shown)[name] for name in others],
    ]


def skill_tabs(hero: HeroDraft, shown: str) -> Node:
    used = {*suggested_skills(hero.system).values(), *map(hero.attribute_of, hero.skills)}
    return _tabs("show-skills", "Chosen", (a for a in ATTRIBUTES[hero.system] if a in used), shown)


def _skill_row(hero: HeroDraft, name: str) -> Node:
    adds, attribute = hero.plan.skills.get(name, 0), hero.attribute_of(name)
    has_tag = hero.assessment.adds_left is not None
    about: Node = None
    if attribute:
        total = hero.plan.scores[attribute] + adds
        about = h.small[f"{attribute}, value {total}" if has_tag else f"{attribute}, {total}d"]
    is_tag = name == hero.plan.tag
    tag = _button("tag", name, is_tag)(class_="star", aria_label=f"Tag skill: {name}")
    choices = (_button("goes-with", f"{name}:{each}")[each] for each in hero.plan.scores)
    return h.li(class_=None if adds else "unchosen")[
        h.p[w.breakable(name, "/"), " ", about],
        has_tag and tag["★" if is_tag else "☆"],
        _stepper("skill", name, name, adds, 0),
        not attribute and h.div(class_="pick")[h.small["It goes with"], choices],
    ]


def skill_rows(hero: HeroDraft, shown: str) -> Node:
    """The chosen skills, or all those of one attribute."""
    names = list(hero.skills)
    if shown:
        known = {*suggested_skills(hero.system), *names}
        names = sorted(name for name in known if hero.attribute_of(name) == shown)
    return [_skill_row(hero, name) for name in names]


def gear_tabs(shown: str) -> Node:
    return _tabs("show-gear", "Carried", _GEAR_TABS, shown)


def _gear_row(hero: HeroDraft, gear: Gear, home: Cosm) -> Node:
    tool = gear.tool
    limit = home.axiom(tool.axiom) if tool.axiom else None
    is_foreign = limit is not None and tool.level > limit
    return h.li[
        _button("gear", tool.name, tool.name in hero.gear)[
            h.span[
                tool.name,
                " ",
                h.small[", ".join(gear.facts)],
                is_foreign and [" ", h.small(class_="foreign")["Above your cosm’s axiom"]],
            ]
        ]
    ]


def gear_rows(hero: HeroDraft, shown: str, home: Cosm) -> Node:
    """What the hero carries, or all the gear of one kind."""
    if not shown:
        rows = [_gear_row(hero, each, home) for each in hero.gear.values()]
        return rows or h.li[w.hint("Nothing yet. Choose a kind of gear above.")]
    listed = gear_list(hero.system).values()
    return [_gear_row(hero, each, home) for each in listed if each.kind in _GEAR_TABS[shown]]


def totals(outputs: dict[str, str]) -> Node:
    def total(name: str, noun: str) -> Node:
        if name not in outputs:
            return None
        left = int(outputs[name])
        tone = "spent" if left == 0 else "over" if left < 0 else ""
        return h.p(class_=f"left {tone}")[w.named(outputs, name), " ", h.small[f"{noun} left"]]

    return [total("points-left", "points"), total("adds-left", "adds")]
