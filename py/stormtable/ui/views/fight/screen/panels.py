"""The fight's own panels: its menu, one combatant, and those who are not in it."""

from collections.abc import Collection

from stormtable.game import actors, healing, ledger, reality, roster
from stormtable.game.character import Character
from stormtable.game.commands import GameMove
from stormtable.game.fight import cards, lifecycle, rounds, tasks, turn_taking, turns
from stormtable.game.fight.offers import holders, live
from stormtable.game.fight.pool.declaring import Declare, GoTo
from stormtable.game.fight.pool.positions import SetCover, SetRange
from stormtable.game.fight.pool.state import Intent
from stormtable.game.fight.showing import ShowDefences
from stormtable.game.offers import offer
from stormtable.game.pool import threats
from stormtable.game.sheet import SetMark
from stormtable.game.state import Game
from stormtable.rules.d20.conflict import SIDES, opposite
from stormtable.rules.pool.threat import BARREL_COVER, RANGE_THREATS
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.cards import sheet_address
from stormtable.ui.markup import Node

_COVERS = (0, *range(4, 11))
_VIEWS = {"table": "Party", "log": "Log", "live": "Share the table", "settings": "Settings"}


def ending(game: Game, style: str = "") -> Node:
    note = "Recover, refill hands, clear the foes"
    return w.offer_button("End fight", offer(game, lifecycle.EndFight()), style, note)


def beaten(game: Game) -> str:
    """Says so if all of one side have fallen or left."""
    for side in SIDES:
        theirs = [who for who, part in game.combatants.items() if part.side == side]
        if theirs and not any(turns.behind(game, who) for who in theirs):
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


def _position(game: Game, who: str) -> Node:
    """Cover and range. A mob's member can pass their cover on to the rest."""
    part, mob = game.combatants[who], turns.actor_for(game, game.characters[who])
    differs = any(game.combatants[each.id].cover != part.cover for each in turns.behind(game, mob))
    return [
        c.group(
            f"Cover (a barrel is {BARREL_COVER})",
            (
                c.step(str(each or "None"), SetCover(who, each), on=each == part.cover)
                for each in _COVERS
            ),
            differs and c.step(f"{actors.name_of(game, mob)} too", SetCover(mob, part.cover)),
        ),
        c.group(
            "Shoots at this range",
            (
                c.step(sentence(each), SetRange(who, each), on=each == part.range)
                for each in RANGE_THREATS
            ),
        ),
    ]


def combatant(game: Game, who: str, is_sharing: bool) -> Node:
    sheet, part = game.characters[who], game.combatants[who]
    is_here, is_d20 = part.presence == "present", sheet.system == "d20"
    is_down = sheet.health.knocked_down
    knocking = SetMark(who, "knocked_down", not is_down)
    showing = ShowDefences(who, not part.is_shown)
    moves: dict[str, GameMove | None] = {
        "Act now": turn_taking.TakeTurn(who),
        "Mark done": turn_taking.Pass(who),
        "Declare now": GoTo("declare", who),
        "Roll now": GoTo("roll", who),
        "Do nothing": Declare(who, Intent(actions=0)),
        "Stand up" if is_down else "Knock down": None if is_d20 else knocking,
        "Haste": cards.PlayHaste(who) if is_d20 and who in holders(game) else None,
        "Spend a Possibility": ledger.SpendByHand(who),
        "Award one": ledger.Award(1, who),
        "Raise a bubble": reality.RaiseBubble(who),
        "Heal": healing.Heal(who),
        "Hide defences from players" if part.is_shown else "Show defences to players": showing
        if is_sharing and not sheet.is_hero
        else None,
        "Flee": lifecycle.SetPresence((who,), "fled") if is_here else None,
        "Hide": lifecycle.SetPresence((who,), "hidden") if is_here else None,
        "Reveal": None if is_here else lifecycle.SetPresence((who,), "present"),
        f"Join the {opposite(part.side)}": lifecycle.ChangeSide(who, opposite(part.side)),
        "Remove": None if sheet.is_hero else roster.RemoveCharacter(who),
    }
    return c.panel(
        sheet.name,
        h.p[sentence(sheet.state), "".join(f", {each}" for each in sheet.conditions), "."],
        w.buttons(
            (c.step(label, move) for label, move in moves.items() if move and live(game, [move])),
            h.a(class_="button", href=sheet_address(who))["Sheet"],
        ),
        threats.is_in_use(game) and _position(game, who),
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
