"""What the gamemaster can do while a call for a roll is open."""

from collections.abc import Collection, Iterator

from stormtable import menus
from stormtable.game.campaign import calls, people
from stormtable.game.campaign.open_call import call_of, is_answering
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.core.viewer import GAMEMASTER_VIEW
from stormtable.game.systems.traits import TRAITS
from stormtable.menus.model import APP_ROLLS, Menu, Option, option
from stormtable.rules.attitudes import after_charm
from stormtable.rules.errors import Refusal
from stormtable.rules.words import listed


def can_be_rolled_for(game: Game, who: str) -> bool:
    call = call_of(game)
    return who in call.waiting if call.is_secret else is_answering(game, who)


def answer_menu(game: Game, who: str) -> Menu:
    """One hero's roll, for the gamemaster to enter or to spend on."""
    call = call_of(game)
    if not call.is_secret:
        found = menus.action_menu(game, who, GAMEMASTER_VIEW)
        if who not in call.waiting:  # Another die would take the place of the answer.
            found.say(pad=None)
        return found
    found = Menu(game, who, GAMEMASTER_VIEW)
    try:
        copy = calls.game_with_secret_roll(
            game, who, call.answers[who], Supply(call.id, lambda sides: sides)
        )
    except Refusal as refusal:  # The hero may have been knocked out since the call.
        found.say(name=game.name_of(who), warning=refusal.sentence)
        return found
    found.prompt = menus.roll_menu(copy, who, game.table.system).prompt
    found.say(situation=f"{call.id}.{found.prompt.situation}")
    rolling = calls.RollInSecret((who,))
    found.add("dice", option(APP_ROLLS, "Roll", rolling, prominence="primary", key="r"))
    found.for_faces = lambda faces: calls.EnterInSecret(who, faces)
    found.for_sets = lambda sets: calls.EnterInSecret(who, sets=sets)
    return found


def _rolling(game: Game, seated: Collection[str]) -> Iterator[Option]:
    call = call_of(game)
    waiting = tuple(who for who in call.waiting if game.characters[who].standing)
    without_a_phone = tuple(who for who in waiting if call.is_secret or who not in seated)
    if without_a_phone:
        move = (calls.RollInSecret if call.is_secret else calls.RollForThem)(without_a_phone)
        is_everyone = len(without_a_phone) == len(call.answers)
        label = "Roll for them" if is_everyone else "Roll for the rest"
        note = listed(map(game.name_of, without_a_phone)) if without_a_phone != waiting else ""
        yield option("roll-rest", label, move, note, prominence="primary", key="a")
    elif waiting:
        note = "They have not rolled yet"
        yield option("roll-rest", "Roll for the rest", calls.RollForThem(waiting), note)


def _changes_of_attitude(game: Game) -> Iterator[Option]:
    """After a charm, offers to change the person's attitude by one step."""
    call = call_of(game)
    is_a_charm = call.skill == TRAITS[game.table.system].approaches["Charm"]
    if not (call.person and is_a_charm) or call.waiting:
        return
    person = game.people[call.person]
    has_succeeded = any(each.has_succeeded for each in calls.verdicts(game).values())
    proposed = after_charm(call.attitude, has_succeeded)
    if person.attitude == call.attitude != proposed:
        yield option(
            "attitude",
            f"Make {person.name} {proposed}",
            people.SetAttitude(call.person, proposed),
            f"They are {call.attitude} now",
            prominence="primary" if has_succeeded else "",
        )


def call_options(game: Game, seated: Collection[str]) -> list[Option]:
    found = [*_rolling(game, seated), *_changes_of_attitude(game)]
    is_waiting = bool(call_of(game).waiting)
    is_next = not (is_waiting or any(each.choice.prominence for each in found))
    label = "Stop waiting" if is_waiting else "Close the results"
    prominence = "primary" if is_next else ""
    return [*found, option("close-call", label, calls.CloseCall(), prominence=prominence)]
