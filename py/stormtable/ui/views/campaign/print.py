"""`#print`: character sheets, a page each, and a one-page reference for the table as it is."""

from typing import Literal

from stormtable.formats.fields import Draft, Flag, OneOf
from stormtable.game.characters.character import KIND_NAMES, Character, Power, Tool
from stormtable.game.core import secrecy
from stormtable.game.core.state import Game
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.cant import CANTS
from stormtable.rules.d20 import charts, results
from stormtable.rules.pool.damage import what_a_point_buys
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent, cant_table, meaning
from stormtable.ui.components.portraits import portrait
from stormtable.ui.components.reference.d20 import spans
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

WHAT = OneOf[Literal["reference", "heroes"]]("what", ("reference", "heroes"))
SECRETS = Flag("secrets")
_REMINDERS = {
    "d20": (
        "A Possibility or card adds a die that counts at least 10 and rolls again on 10 and 20.",
        "A packet is 3 shock, 1 wound, or the knockout. One Possibility of your own per blow.",
        "Stymied loses the first roll-again. Unskilled is stymied, at a higher DN.",
    ),
    "pool": (
        "Roll stat + skill d10s, at most 10. Matching dice are a set: width x height.",
        "A Possibility before the roll makes them d6s. It cannot help from difficulty 7 up.",
        "Each extra action costs a die and needs a set of its own.",
        "A Possibility removes {bought} from a blow. One of your own per blow.",
    ),
}
_REMINDERS_FOR_BOTH = (
    "One-case disconnects on 1, four-case on 1 to 4. A bubble costs 1 and lasts 15 minutes.",
    "A skill's next add costs its number, and a stat's next point three times its number.",
)


def _across(
    caption: str, head: str, columns: list[str], *rows: tuple[str, charts.Chart[object]]
) -> Node:
    return w.table(
        caption, (head, *columns), ((name, *(entry for _, entry in chart)) for name, chart in rows)
    )


def _d20_charts(game: Game) -> Node:
    rulings = game.table.rulings
    damage = (
        (n, *(results.blow_for(table, n, rulings) for table in results.DAMAGE_TABLES))
        for n in range(results.LAST_DAMAGE_ROW + 1)
    )
    effects = [
        (t.capitalize(), results.interaction_rows(t, rulings))
        for t in ("intimidate", "taunt", "maneuver")
    ]
    rises = (("DN", charts.DN_RISES), ("Toughness", charts.TOUGHNESS_RISES))
    return [
        _across(
            "Bonus; +1 for each 5 more",
            "Dice",
            spans(charts.BONUSES, 25),
            ("Bonus", charts.BONUSES),
        ),
        _across("Interactions", "Points", spans(effects[0][1]), *effects),
        h.div(class_="columns")[
            w.table("Damage", ("Points", "Ord", "Stormer"), damage),
            h.div[
                _across("Success", "Points", spans(charts.SUCCESSES), ("Level", charts.SUCCESSES)),
                _across(
                    "Several actions",
                    "Number",
                    spans(charts.DN_RISES, charts.MOST_ACTIONS),
                    *rises,
                ),
                w.table("Difficulty", ("DN", "Task"), charts.DIFFICULTIES),
            ],
        ],
    ]


def _pool_charts(game: Game) -> Node:
    return cant_table(game.table.rulings, game.cant)


_CHARTS = {"d20": _d20_charts, "pool": _pool_charts}


def _reference(game: Game) -> Node:
    table, level = game.table, game.cant
    reminders = _REMINDERS[table.system] + _REMINDERS_FOR_BOTH
    changed = [table.rulings.describe(name) for name, _ in table.rulings.changed]
    has_glory = TRAITS[table.system].cant_changes_the_dice
    glory = f"; Glory at {CANTS[level].glory_at}" if has_glory else ""
    return h.article(class_="page reference")[
        h.h2[f"{game.zone.name}: Cant {level}, {CANTS[level].name}"],
        h.p[f"{SYSTEM_NAMES[table.system]}: {meaning(level, table.system, table.rulings)}{glory}."],
        w.bullets(each.format(bought=what_a_point_buys(table.rulings)) for each in reminders),
        _CHARTS[table.system](game),
        h.p[h.b["Changed house rulings: "], "; ".join(changed) or "none", "."],
    ]


def _tool_row(character: Character, tool: Tool) -> tuple[str, ...]:
    texts, damage = tool.numbers, character.damage_with(tool)
    if tool.muscle and damage is not None:
        texts["damage"] = f"{damage} ({texts['damage']})"
    return (tool.name, *texts.values(), f"{tool.axiom} {tool.level}" if tool.axiom else "")


def _power_row(character: Character, tool: Tool, power: Power) -> tuple[object, ...]:
    name, effect, *_, axiom = _tool_row(character, tool)
    skill = f"{power.skill} {character.value(power.skill, tool.name) or ''}".strip()
    return name, skill, "" if power.difficulty is None else power.difficulty, effect, axiom


def _sheet(game: Game, character: Character, with_gm_notes: bool) -> Node:
    home, scores = game.cosm(character.cosm), character.attributes
    maxima = (character.maximum(name, home) for name in scores)
    skills = (
        (s.name, s.attribute, f"+{s.adds}", character.value(s.name)) for s in character.skills
    )
    tools = [_tool_row(character, tool) for tool in character.tools if not tool.power]
    powers = [_power_row(character, tool, tool.power) for tool in character.tools if tool.power]
    tool_head = ("Name", "Damage", "Range", "Armour", "Axiom")
    return h.article(class_="page", data_accent=accent(character.cosm))[
        h.h2[character.name, portrait(character)],
        h.p[
            " · ".join(filter(None, (KIND_NAMES[character.kind], character.cosm, game.table.name)))
        ],
        w.facts(
            ("Possibilities", None if character.kind == "ord" else character.possibilities),
            ("Armour", f"+{character.armour_adds}" if character.armour_adds else None),
            ("State", ", ".join((character.state, *character.conditions))),
        ),
        w.table("Attributes", ("", *scores), [("Score", *scores.values()), ("Maximum", *maxima)]),
        bool(character.skills)
        and w.table("Skills", ("Skill", "Attribute", "Adds", "Value"), skills),
        bool(tools) and w.table("Weapons and tools", tool_head, tools),
        bool(powers)
        and w.table("Powers", ("Name", "Skill", "Difficulty", "Effect", "Axiom"), powers),
        (
            h.p(class_="notes")[h.b[tool.name, ". "], tool.power.notes]
            for tool in character.tools
            if tool.power and tool.power.notes
        ),
        h.h3["Notes"],
        h.p(class_="notes")[character.notes],
        bool(with_gm_notes and character.gm_notes)
        and [h.h3["The gamemaster’s notes"], h.p(class_="notes")[character.gm_notes]],
    ]


class PrintView(View):
    name, title = "print", "Print"
    inputs = (WHAT, SECRETS)

    def enter(self, carried: Draft) -> None:
        self.forget([SECRETS.name])  # They must be asked for each time.
        if self.draft.get(WHAT.name) not in (None, "reference"):  # Format 2 also had "everyone".
            self.fill({WHAT.name: "heroes"})

    def answer(self, screen: Screen) -> Node:
        game, what = self.game, WHAT(self.draft)
        if what == "reference":
            return _reference(game)
        chosen = secrecy.sheets_to_export(game, SECRETS(self.draft))
        chosen = [each for each in chosen if SECRETS(self.draft) or not each.is_benched]
        screen.flag("sheets")
        return [_sheet(game, each, SECRETS(self.draft)) for each in chosen] or w.hint(
            "There is nobody to print."
        )

    def do_print(self, _: str) -> None:
        self.app.host.print()
