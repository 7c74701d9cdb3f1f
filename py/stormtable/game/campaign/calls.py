"""Calls for rolls: making one, rolling for those who have not, and keeping the results.

A hero answers a call with an ordinary action, so it takes spends, counters and cards as any other
does. `update_results` copies each result into the call after every move.
"""

from typing import TYPE_CHECKING, NamedTuple

from stormtable.game.campaign import people
from stormtable.game.campaign.adventure import LONGEST_DESCRIPTION
from stormtable.game.campaign.call_state import Answer, Call, UnaskedRoll, Verdict
from stormtable.game.campaign.open_call import call_of, is_answering, outside_the_fight
from stormtable.game.characters.skill_choice import best_skill
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.rolls import RollClosed
from stormtable.game.events.scenes import RollCalled
from stormtable.game.systems import readying
from stormtable.game.systems.system import system_of
from stormtable.game.systems.traits import TRAITS
from stormtable.rules.errors import Illegal, Malformed, check_range, quoted
from stormtable.rules.pool.sets import Set

if TYPE_CHECKING:
    from stormtable.game.core.trial import AnyMove


def _restore_fight(before: Game, after: Game) -> Game:
    return after._replace(fight=before.fight, combatants=before.combatants)


def apply_move(game: Game, move: "AnyMove", supply: Supply) -> Game:
    """Applies any move. A move on a called roll is applied as if there were no fight."""
    if game.fight and is_answering(game, getattr(move, "actor", "")):
        return _restore_fight(game, move.apply(outside_the_fight(game), supply))
    return move.apply(game, supply)


def _with_answer(game: Game, who: str, answer: Answer) -> Game:
    call = call_of(game)
    return game._replace(call=call._replace(answers=call.answers | {who: answer}))


def _was_cleared(game: Game, who: str) -> bool:
    closings = (each.event for each in game.news if each.who == who)
    return any(isinstance(e, RollClosed) and e.how.startswith("cleared") for e in closings)


def _update_answer(game: Game, who: str, answer: Answer) -> Game:
    system = system_of(game)
    if held := system.held_roll(game, who):
        changed = answer._replace(skill=held.skill, result=held.result)
    elif answer.result is None or _was_cleared(game, who):
        changed = answer._replace(result=None)
    else:
        game, changed = system.forget_call(game, who), answer._replace(is_open=False)
    return game if changed == answer else _with_answer(game, who, changed)


def _update_unasked_roll(game: Game, who: str, is_the_players_move: bool) -> Game:
    known, held = game.unasked.get(who), system_of(game).held_roll(game, who)
    if known and held and held.id == known.roll.id:
        new: UnaskedRoll | None = known._replace(roll=held)
    elif held and is_the_players_move:
        new = UnaskedRoll(held)
    else:
        new = None if _was_cleared(game, who) else known
    if new == known:
        return game
    others = {hero: each for hero, each in game.unasked.items() if hero != who}
    return game._replace(unasked=game.unasked | {who: new} if new else others)


def update_results(before: Game, game: Game, player: str) -> Game:
    """After a move, copies the state of the heroes' rolls into the call and the unasked rolls.

    `player` is the hero whose seat made the move, if one did.
    """
    if not (game.call or game.unasked or player in game.characters):
        return game
    if game.actions is before.actions and game.pools is before.pools:
        return game
    is_unasked = player in game.characters and player not in game.combatants
    watched = [player] if is_unasked and not is_answering(before, player) else []
    for who in dict.fromkeys((*game.unasked, *watched)):
        game = _update_unasked_roll(game, who, who in watched)
    if game.call:
        for who, answer in game.call.answers.items():
            if is_answering(game, who):
                game = _update_answer(game, who, answer)
    return game


def verdicts(game: Game) -> dict[str, Verdict]:
    """The verdict for each hero who has rolled, the best first."""
    call, system = call_of(game), system_of(game)
    found = {
        who: system.judge(each.result, each.skill, call.dn, game.table.rulings)
        for who, each in call.answers.items()
        if each.result
    }
    return dict(sorted(found.items(), key=lambda item: item[1].rank, reverse=True))


def close_call(game: Game, supply: Supply) -> Game:
    """Ends the call, if there is one. The heroes' rolls are ended as they are."""
    system = system_of(game)
    for who in [who for who in game.characters if is_answering(game, who)]:
        ended = system.close_roll(outside_the_fight(game), who, supply)
        game = system.forget_call(_restore_fight(game, ended), who)
    return game._replace(call=None)


def _checked_dn(game: Game, dn: int | None) -> int | None:
    return None if dn is None else check_range(dn, 0, TRAITS[game.table.system].highest_dn, "dn")


def _answers_of(game: Game, heroes: tuple[str, ...], skill: str) -> dict[str, Answer]:
    """An empty answer for each hero.

    If none is named, it is all in the party who are standing and can roll the skill.
    """
    check_name(skill, "skill")
    sheets = [game.character(who) for who in heroes] or [h for h in game.party if h.standing]
    for sheet in sheets:
        if sheet not in game.party or not sheet.standing:
            raise Illegal(f"{sheet.name} is not a hero who can act.")
    answers = {sheet.id: Answer(own) for sheet in sheets if (own := best_skill(sheet, skill))}
    if not answers:
        raise Illegal(f"Nobody can roll {quoted(skill)}." if sheets else "There is no hero to ask.")
    return answers


def _new_call(game: Game, asked: "CallForRoll | CallInSecret", supply: Supply) -> Call:
    if len(asked.description) > LONGEST_DESCRIPTION:
        raise Malformed(f"it is longer than {LONGEST_DESCRIPTION} characters.", "description")
    answers, dn = _answers_of(game, asked.heroes, asked.skill), _checked_dn(game, asked.dn)
    return Call(supply.new_id(), asked.skill, dn, answers, asked.description)


class CallForRoll(NamedTuple):
    """Gets the roll ready for each hero. It takes the place of any earlier call."""

    skill: str
    dn: int | None = None
    """Against a person it is their resistance, to which their attitude is added."""
    heroes: tuple[str, ...] = ()
    description: str = ""
    is_dn_shown: bool = False
    person: str = ""

    def apply(self, game: Game, supply: Supply) -> Game:
        game = close_call(game, supply)
        call = _new_call(game, self, supply)._replace(is_dn_shown=self.is_dn_shown)
        if self.person:
            person = people.person_of(game, self.person)
            dn = people.dn_against(game, person, self.skill, self.dn)
            call = call._replace(dn=dn, person=self.person, attitude=person.attitude)
            game = people.Introduce(self.person).apply(game, supply)
        shown, without_fight = call.dn if call.is_dn_shown else None, outside_the_fight(game)
        for who, answer in call.answers.items():
            if who in game.combatants and system_of(game).held_roll(game, who):
                raise Illegal(f"{game.name_of(who)} has a roll under way. Finish it first.")
            without_fight = readying.ReadyRoll(who, answer.skill).apply(without_fight, supply)
            without_fight = system_of(game).clear_targets(without_fight, who, supply)
            without_fight = system_of(game).set_dn(without_fight, who, shown, supply)
        game = _restore_fight(game, without_fight)._replace(call=call, acting=game.acting)
        unasked = {who: each for who, each in game.unasked.items() if who not in call.answers}
        heroes = tuple(map(game.mention, call.answers))
        return game._replace(unasked=unasked).record(RollCalled(self.skill, heroes, shown))


class RollForThem(NamedTuple):
    """The app rolls for these heroes, if they have not answered yet."""

    heroes: tuple[str, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        waiting = [who for who in call_of(game).waiting if who in self.heroes]
        if not waiting or call_of(game).is_secret:
            raise Illegal("Nobody is waiting to roll.")
        without_fight = outside_the_fight(game)
        for who in waiting:
            without_fight = system_of(game).roll_for(without_fight, who, supply)
        return _restore_fight(game, without_fight)


class CallInSecret(NamedTuple):
    """Calls for a roll that the gamemaster makes. No hero's action changes, so no seat can tell."""

    skill: str
    dn: int | None = None
    heroes: tuple[str, ...] = ()
    description: str = ""

    def apply(self, game: Game, supply: Supply) -> Game:
        game = close_call(game, supply)
        call = _new_call(game, self, supply)._replace(is_secret=True)
        heroes = tuple(map(game.mention, call.answers))
        return game._replace(call=call).record(RollCalled(self.skill, heroes, self.dn, True))


def game_with_secret_roll(game: Game, who: str, answer: Answer, supply: Supply) -> Game:
    """A temporary copy of the game, in which the hero has rolled the real dice entered so far."""
    copy = outside_the_fight(game)._replace(call=None, actions={}, pools={}, news=())
    copy = readying.ReadyRoll(who, answer.skill).apply(copy, supply)
    copy = system_of(game).set_dn(copy, who, call_of(game).dn, supply)
    return system_of(game).enter_dice(copy, who, answer, supply)


def _secret_answer(game: Game, who: str) -> Answer:
    call = call_of(game)
    if not (call.is_secret and who in call.waiting):
        raise Illegal("No secret roll is waiting for those dice.")
    return call.answers[who]


def _with_secret_result(game: Game, copy: Game, who: str, answer: Answer) -> Game:
    held = system_of(game).held_roll(copy, who)
    game = _with_answer(game, who, answer._replace(result=held.result if held else None))
    return game._replace(news=game.news + copy.news[-1:])


class RollInSecret(NamedTuple):
    heroes: tuple[str, ...]

    def apply(self, game: Game, supply: Supply) -> Game:
        for who in self.heroes:
            answer = _secret_answer(game, who)
            copy = system_of(game).roll_for(
                game_with_secret_roll(game, who, answer, supply), who, supply
            )
            game = _with_secret_result(game, copy, who, answer)
        return game


class EnterInSecret(NamedTuple):
    """Real dice, rolled behind the gamemaster's screen."""

    who: str
    faces: tuple[int, ...] = ()
    sets: tuple[Set, ...] | None = None

    def apply(self, game: Game, supply: Supply) -> Game:
        answer = _secret_answer(game, self.who)
        sets = answer.sets if self.sets is None else self.sets
        answer = answer._replace(faces=answer.faces + self.faces, sets=sets)
        return _with_secret_result(
            game, game_with_secret_roll(game, self.who, answer, supply), self.who, answer
        )


class SetCalledDn(NamedTuple):
    """Changes the call's DN. Results that are already in are judged against the new one."""

    dn: int | None
    is_shown: bool = False

    def apply(self, game: Game, supply: Supply) -> Game:
        call, without_fight = call_of(game), outside_the_fight(game)
        call = call._replace(
            dn=_checked_dn(game, self.dn), is_dn_shown=self.is_shown and not call.is_secret
        )
        for who in [who for who in call.answers if is_answering(game, who)]:
            without_fight = system_of(game).set_dn(
                without_fight, who, call.dn if self.is_shown else None, supply
            )
        return _restore_fight(game, without_fight)._replace(call=call)


class CloseCall(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        call_of(game)  # Refuses if there is none.
        return close_call(game, supply)


class JudgeUnaskedRoll(NamedTuple):
    """Gives a DN to a roll that a player made unasked. Only the gamemaster sees the outcome."""

    who: str
    dn: int

    def apply(self, game: Game, _: Supply) -> Game:
        if self.who not in game.unasked:
            raise Illegal("That roll is no longer on the table.")
        judged = game.unasked[self.who]._replace(dn=_checked_dn(game, self.dn))
        return game._replace(unasked=game.unasked | {self.who: judged})


class DismissUnaskedRoll(NamedTuple):
    who: str

    def apply(self, game: Game, _: Supply) -> Game:
        return game._replace(unasked={w: each for w, each in game.unasked.items() if w != self.who})
