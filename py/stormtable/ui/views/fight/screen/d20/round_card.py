"""Going on to the next round of Action Cant, and the panel that takes a real card."""

from typing import cast

from stormtable.formats.fields import Draft
from stormtable.game.core.state import Game
from stormtable.game.fight import rounds, turns
from stormtable.game.fight.lifecycle import SetPresence
from stormtable.rules.d20 import conflict
from stormtable.rules.d20.conflict import APPROVED, EFFECTS, SIDES, STEP_LETTERS, ConflictLine, Side
from stormtable.rules.words import listed, sentence
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node

CARD_FIELDS = ("heroes", "foes", "approved", "steps", "problem")
_SEVERAL = ("approved", "steps")


def toggled(draft: Draft, field: str, choice: str) -> dict[str, str]:
    held = [each for each in draft.get(field, "").split(",") if each]
    if choice in held:
        return {field: ",".join(each for each in held if each != choice)}
    return {field: ",".join([*held, choice] if field in _SEVERAL else [choice])}


def line_in(draft: Draft, first: Side) -> ConflictLine:
    def effect(side: Side) -> conflict.Effect:
        return next((each for each in EFFECTS if each == draft.get(side)), "none")

    approved = tuple(each for each in APPROVED if each in draft.get("approved", "").split(","))
    steps = "".join(letter for letter in STEP_LETTERS if letter in draft.get("steps", ""))
    problem = next((each for each in conflict.PROBLEMS if each == draft.get("problem")), "none")
    return ConflictLine(
        first, effect("heroes"), effect("foes"), approved, steps, cast(conflict.Problem, problem)
    )


def next_round(game: Game, style: str = "") -> Node:
    """A dealt card turns in one tap. A real one has to be entered."""
    if game.table.deals_cards:
        return c.step("Next round", rounds.DrawCard(), style, key="n")
    label = "Turn a card" if rounds.awaits_first_card(game) else "Next round"
    return c.opens(label, "card", style, key="n")


def _choices(draft: Draft, title: str, field: str, choices: tuple[str, ...]) -> Node:
    held = draft.get(field, "").split(",")
    buttons = (
        c.does(sentence(each), "card", f"{field}:{each}", on=each in held) for each in choices
    )
    return c.group(title, buttons, style="grid")


def flight(game: Game) -> Node:
    breaking = tuple(each.id for each in rounds.may_flee(game))
    move, names = SetPresence(breaking, "fled"), listed(map(game.name_of, breaking))
    return (
        w.buttons(c.step("Break: let them flee", move, "spend", names, "b")) if breaking else None
    )


def card(game: Game, draft: Draft) -> Node:
    """What the real card says, and then who goes first, which starts the round."""
    fight, is_first = turns.fight_of(game), rounds.awaits_first_card(game)
    title = "This round" if is_first else "Next round"
    has_task = fight.has_open_task
    going = (
        c.step(f"{title}: {side} first", rounds.TurnCard(line_in(draft, side)), style, key=key)
        for side, style, key in zip(SIDES, ("primary", ""), "hf", strict=True)
    )
    scene = "dramatic" if fight.dramatic else "standard"
    return [
        flight(game),
        _choices(draft, "Heroes", "heroes", tuple(EFFECTS)),
        _choices(draft, "Foes", "foes", tuple(EFFECTS)),
        _choices(draft, "Approved", "approved", APPROVED),
        has_task and _choices(draft, "Steps shown", "steps", tuple(STEP_LETTERS)),
        has_task and _choices(draft, "Problem", "problem", conflict.PROBLEMS),
        w.buttons(
            going,
            c.step("Draw for me", rounds.DrawCard(), note=f"{scene} scene", key="n"),
            style="go",
        ),
    ]
