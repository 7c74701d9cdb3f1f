"""The fight's own panels: its menu, one combatant, and those who are not in it."""

from collections import defaultdict
from collections.abc import Collection

from stormtable.game.characters.character import Character
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.fight import lifecycle, rounds, tasks, turns
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.combatant import FROM_THE_SHEET, combatant_menu
from stormtable.menus.sheet import sheet_menu
from stormtable.rules.d20.conflict import SIDES, Side
from stormtable.rules.pool.threat import BARREL_COVER
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.cards import sheet_address
from stormtable.ui.components.choices import move_button
from stormtable.ui.components.stat_block import stat_block
from stormtable.ui.components.threat_line import threat_line
from stormtable.ui.markup import Node

_VIEWS = {
    "adventure": "All scenes",
    "table": "Party",
    "cards": "Cards",
    "log": "Log",
    "live": "Share the table",
}


def ending(game: Game, style: str = "") -> Node:
    note = "Recover, refill hands, clear the foes"
    return w.checked_button(game, "End fight", lifecycle.EndFight(), style, note)


def beaten(game: Game) -> str:
    """Says so if all of one side have fallen or left, or a chase is decided."""
    task = game.fight and game.fight.task
    if game.fight and task and task.is_chase and game.fight.finished_task:
        return f"The {game.fight.finished_task.side} have won the chase."
    for side in SIDES:
        if (
            side == "foes"
            and task
            and game.fight
            and game.fight.has_open_task
            and not task.is_chase
        ):
            continue  # The clock runs on without them.
        theirs = [who for who, part in game.combatants.items() if part.side == side]
        if theirs and not any(turns.members_of(game, who) for who in theirs):
            return f"None of the {side} is left fighting."
    return ""


def critical_problem(game: Game, actor: str) -> Node:
    """While one holds up the actor's side, the two ways past it."""
    fight, side = turns.fight_of(game), turns.side_of(game, actor)
    stuck = next((each for each in fight.tracks if each.side == side and each.is_stuck), None)
    if stuck is None or not fight.has_open_task:
        return None
    return h.div(class_="card-row", role="group", aria_label="A critical problem")[
        h.small["A critical problem blocks the task"],
        c.opens("Try another skill", "task"),
        c.step("Start it again", tasks.RestartTask(stuck.side)),
    ]


def _combatants(game: Game, side: Side) -> Node:
    """A mob takes one row, with a number for each of its members."""
    singles, mobs = [], defaultdict(list)
    for who in (who for who, part in game.combatants.items() if part.side == side):
        sheet = game.characters[who]
        if turns.is_in_a_mob(sheet):
            opening = h.button(type="button", data_do="panel", data_arg=f"who:{who}")
            short = sheet.name.removeprefix(sheet.group).strip() or sheet.name
            mobs[sheet.group].append(opening(aria_label=sheet.name)[short])
        else:
            singles.append(c.opens(sheet.name, f"who:{who}"))
    return [
        c.group(f"Change one of the {side}", singles),
        (c.group(name, members, style="members") for name, members in mobs.items()),
    ]


def _rounds(game: Game) -> Node:
    fight, has_initiative = turns.fight_of(game), TRAITS[game.table.system].has_initiative
    return c.group(
        "The fight",
        ending(game),
        c.step("Reset", lifecycle.ResetFight(), note="To how it began"),
        has_initiative
        and c.step("Dramatic", rounds.SetDramatic(not fight.dramatic), on=fight.dramatic),
        c.opens("Task or chase", "task"),
        h.a(class_="button", href="#bestiary")["More foes"],
        c.opens("Keys", "keys", "roomy"),
    )


def _joining(game: Game) -> Node:
    names = tuple((each.id, each.name) for each in outsiders(game))
    return names and c.group(
        "Bring in from the table",
        h.label["Who", h.select(name="joiner")[w.options(names)]],
        c.does("Join", "join"),
        c.does("Join hidden", "join", "hidden"),
    )


def menu(game: Game, scene_choices: Node, storm: Node) -> Node:
    links = (h.a(class_="button", href=f"#{view}")[name] for view, name in _VIEWS.items())
    return c.panel(
        "Menu",
        game.fight and _rounds(game),
        c.group("Shift the storm to", storm),
        c.group(
            "The scene",
            scene_choices,
            not game.fight and h.a(class_="button", href="#bestiary")["Bring in foes"],
        ),
        game.fight and (_joining(game), (_combatants(game, side) for side in SIDES)),
        c.group("Go to", links, style="narrow"),
    )


def combatant(game: Game, who: str, has_seats: bool, with_block: bool) -> Node:
    """Outside a fight, what can be done is what the character's sheet offers."""
    sheet = game.characters[who]
    if who in game.combatants:
        menu = combatant_menu(game, who, has_seats)
        options = menu.options("other")
    else:
        menu = sheet_menu(game, who, GAMEMASTER_VIEW)
        options = [each for each in menu.options("sheet") if each.choice.id in FROM_THE_SHEET]
    return c.panel(
        sheet.name,
        h.p[sentence(", ".join((sheet.state, *sheet.conditions))), "."],
        w.buttons(
            map(move_button, options),
            h.a(class_="button", href=sheet_address(who))["Sheet"],
        ),
        c.group(f"Cover (a barrel is {BARREL_COVER})", map(move_button, menu.options("cover"))),
        c.group("Shoots at this range", map(move_button, menu.options("range"))),
        with_block and h.div(class_="block")[stat_block(sheet, threats=threat_line(game, sheet))],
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
