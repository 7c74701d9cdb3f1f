"""The fight's own panels: its menu, one combatant, and those who are not in it."""

from collections.abc import Collection

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.fight import lifecycle, rounds, tasks, turns
from stormtable.menus.combatant import combatant_menu
from stormtable.rules.d20.conflict import SIDES
from stormtable.rules.pool.threat import BARREL_COVER
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.cards import sheet_address
from stormtable.ui.components.choices import move_button
from stormtable.ui.markup import Node

_VIEWS = {"table": "Party", "log": "Log", "live": "Share the table", "settings": "Settings"}


def ending(game: Game, style: str = "") -> Node:
    note = "Recover, refill hands, clear the foes"
    return w.checked_button(game, "End fight", lifecycle.EndFight(), style, note)


def beaten(game: Game) -> str:
    """Says so if all of one side have fallen or left."""
    for side in SIDES:
        theirs = [who for who, part in game.combatants.items() if part.side == side]
        if theirs and not any(turns.members_of(game, who) for who in theirs):
            return f"None of the {side} is left fighting."
    return ""


def menu(game: Game) -> Node:
    fight, is_d20 = turns.fight_of(game), game.table.system == "d20"
    outside = outsiders(game)
    joining = w.options(tuple((each.id, each.name) for each in outside))
    return c.panel(
        fight.name,
        w.buttons(ending(game), c.step("Reset", lifecycle.ResetFight(), note="To how it began")),
        c.group(
            "The scene",
            is_d20
            and c.step("Dramatic", rounds.SetDramatic(not fight.dramatic), on=fight.dramatic),
            is_d20 and c.opens("Task against the clock", "task"),
            h.a(class_="button", href="#bestiary")["More foes, from the bestiary"],
            c.opens("Keys", "keys", "roomy"),
        ),
        c.group(
            "Go to", (h.a(class_="button", href=f"#{view}")[name] for view, name in _VIEWS.items())
        ),
        bool(outside)
        and c.group(
            "Bring in from the table",
            h.label["Who", h.select(name="joiner")[joining]],
            c.does("Join", "join"),
            c.does("Join hidden", "join", "hidden"),
        ),
        c.group(
            "Combatants", (c.opens(game.name_of(who), f"who:{who}") for who in game.combatants)
        ),
    )


def task(game: Game) -> Node:
    is_running = turns.fight_of(game).task is not None
    changes = c.step("Start anew", tasks.RestartTask()), c.step("Put it away", tasks.DropTask())
    return c.panel("A task against the clock", is_running and w.buttons(changes))


def combatant(game: Game, who: str, has_seats: bool) -> Node:
    sheet, menu = game.characters[who], combatant_menu(game, who, has_seats)
    return c.panel(
        sheet.name,
        h.p[sentence(", ".join((sheet.state, *sheet.conditions))), "."],
        w.buttons(
            map(move_button, menu.options("other")),
            h.a(class_="button", href=sheet_address(who))["Sheet"],
        ),
        c.group(f"Cover (a barrel is {BARREL_COVER})", map(move_button, menu.options("cover"))),
        c.group("Shoots at this range", map(move_button, menu.options("range"))),
    )


def outsiders(game: Game) -> list[Character]:
    """Those who could join, the heroes first."""
    outside = (each for each in game.in_play if each.id not in game.combatants)
    return sorted(outside, key=lambda each: not each.is_hero)


def latecomers(game: Game, seated: Collection[str]) -> Node:
    """Heroes whose players are at their seats."""
    return [
        c.step(f"Bring in {each.name}", lifecycle.Join(each.id, "heroes"), "quiet", "at a seat")
        for each in outsiders(game)
        if each.is_hero and each.id in seated
    ]


def absent(game: Game) -> Node:
    """Those who are hidden or have fled, a mob's members as one."""
    groups: dict[tuple[str, str], list[str]] = {}
    for who, part in game.combatants.items():
        if part.presence != "present":
            sheet = game.characters[who]
            groups.setdefault((part.presence, sheet.group or sheet.name), []).append(who)

    def button(presence: str, name: str, ids: list[str]) -> Node:
        verb, move = (
            "Reveal" if presence == "hidden" else "Bring back",
            lifecycle.SetPresence(tuple(ids), "present"),
        )
        if len(ids) == 1:
            return c.step(f"{verb} {game.name_of(ids[0])}", move, "quiet", presence)
        return c.step(f"{verb} {name}", move, "quiet", f"{len(ids)} {presence}")

    return [button(presence, name, ids) for (presence, name), ids in groups.items()]
