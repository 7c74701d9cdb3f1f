"""A call for a roll on the gamemaster's screen: making one, and its list of results."""

from collections.abc import Collection

from stormtable.formats.fields import Draft, FieldList, Flag, MaybeNumber, Text
from stormtable.game.campaign import calls
from stormtable.game.campaign.call_state import Call, Verdict
from stormtable.game.campaign.open_call import call_of
from stormtable.game.characters.skill_choice import alternatives_in
from stormtable.game.core.limits import HIGHEST_SCORE
from stormtable.game.core.state import Game
from stormtable.game.systems.system import system_of
from stormtable.game.systems.traits import TRAITS
from stormtable.menus import call as call_menu
from stormtable.menus.scene import prepared_rolls
from stormtable.rules.skills import ATTRIBUTES, SKILLS
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.bidi import isolated_name
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.wording.scenes import outcome_of

SKILL, DN, IS_SHOWN = Text("skill"), MaybeNumber("dn", 0, HIGHEST_SCORE), Flag("dn-shown")
HEROES = "called"
FIELDS: FieldList = (SKILL, DN, IS_SHOWN)
_TONES = {True: "good", False: "bad", None: ""}


def chosen_heroes(game: Game, draft: Draft) -> tuple[str, ...]:
    able = [each.id for each in game.party if each.standing]
    return tuple(who for who in able if HEROES not in draft or who in draft[HEROES].split(","))


def prepared(game: Game) -> Node:
    return c.group("Prepared rolls", map(move_button, prepared_rolls(game)), style="prepared")


def paint_form(screen: Screen, game: Game, draft: Draft) -> None:
    system, traits = game.table.system, TRAITS[game.table.system]
    own = {skill.name for hero in game.party for skill in hero.skills}
    names = (*ATTRIBUTES[system], *sorted(own | SKILLS[system].keys()))
    known = dict.fromkeys((*traits.common_skills, *names))
    screen.flag("calling")
    screen.regions["fight-skills"] = w.options((("", "Choose one"), *((n, n) for n in known)))
    common = (
        c.does(sentence(alternatives_in(each)[0]), "call-skill", each, on=each == SKILL(draft))
        for each in traits.common_skills
    )
    screen.put("fight-common-skills", common)
    chips = (
        h.label(class_="chip")[
            h.input(type="checkbox", name=HEROES, value=hero.id), h.span[hero.name]
        ]
        for hero in game.party
        if hero.standing
    )
    screen.put("fight-called", chips)
    screen.values[HEROES] = ",".join(chosen_heroes(game, draft))


def _cells(
    game: Game, who: str, skill: str, verdict: Verdict | None, state: str, dn_rise: int = 0
) -> Node:
    sheet = game.characters[who]
    unskilled = ", unskilled" if sheet.is_unskilled_in(skill) else ""
    unskilled += f": DN +{dn_rise}" if dn_rise else ""
    return [
        h.span(class_="name")[
            isolated_name(sheet.name),
            " ",
            h.small[f"{skill} {sheet.value(skill) or ''}{unskilled}"],
        ],
        " ",
        h.b(class_="score")[verdict.score] if verdict else None,
        " ",
        h.span(class_=f"outcome {_TONES[verdict.has_succeeded] if verdict else 'waiting'}")[
            outcome_of(verdict) if verdict else state
        ],
    ]


def _title(game: Game, call: Call) -> Node:
    against = f" against {game.people[call.person].name}" if call.person else ""
    what = call.description or sentence(call.skill) + against
    who_knows = "secret" if call.is_secret else "shown" if call.is_dn_shown else "hidden"
    name = TRAITS[game.table.system].dn_name
    dn = f"Give a {name}" if call.dn is None else f"{name} {call.dn}, {who_knows}"
    return h.div(class_="turn-head")[h.h2[what], c.opens(dn, "dn", "needs")]


def results(game: Game, seated: Collection[str], chosen: str) -> Node:
    call, verdicts = call_of(game), calls.verdicts(game)

    def row(who: str) -> Node:
        state = "At their phone" if who in seated and not call.is_secret else "Waiting"
        answer = call.answers[who]
        dn_rise = answer.result.dn_rise if answer.result else 0
        cells = _cells(game, who, answer.skill, verdicts.get(who), state, dn_rise)
        if call_menu.can_be_rolled_for(game, who):
            return h.li[c.does(cells, "answer-for", who, on=who == chosen)]
        return h.li[h.div[cells]]

    options = call_menu.call_options(game, seated)
    return [
        _title(game, call),
        h.ol(class_="results", aria_label="Results, the best first")[
            map(row, (*verdicts, *call.waiting))
        ],
        w.buttons(map(move_button, options)),
    ]


def unasked_field(who: str) -> MaybeNumber:
    return MaybeNumber(f"dn-for-{who}", 0, HIGHEST_SCORE)


def unasked(screen: Screen, game: Game, draft: Draft) -> Node:
    """The rolls that players have made of their own accord."""
    traits = TRAITS[game.table.system]

    def row(who: str) -> Node:
        (roll, dn), name, field = game.unasked[who], game.name_of(who), unasked_field(who).name
        verdict = roll.result and system_of(game).judge(
            roll.result, roll.skill, dn, game.table.rulings
        )
        screen.values[field] = draft.get(field, "" if dn is None else str(dn))
        dismissing = w.carrying(calls.DismissUnaskedRoll(who))
        return h.li(id=f"unasked-{who}")[
            h.div[_cells(game, who, roll.skill, verdict, "Rolling")],
            h.input(
                name=field,
                inputmode="numeric",
                autocomplete="off",
                placeholder=traits.dn_name[:4],
                aria_label=f"{traits.dn_name} for {name}",
            ),
            dismissing(aria_label=f"Dismiss the roll of {name}")["×"],
        ]

    rows = [row(who) for who in game.unasked]
    return rows and [h.h2["Rolls that players chose to make"], h.ol(class_="results")[rows]]
