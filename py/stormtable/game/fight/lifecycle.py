"""A fight's beginning and end, and who joins and leaves in between."""

from collections.abc import Mapping
from typing import NamedTuple

from stormtable.game.campaign import bestiary
from stormtable.game.cards import hands
from stormtable.game.characters import roster, weapon_skills
from stormtable.game.characters.character import Character
from stormtable.game.core import ledger
from stormtable.game.core.limits import check_name
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Supply
from stormtable.game.events.cards import HandRefilled, MustDiscard
from stormtable.game.events.characters import BalanceReset
from stormtable.game.events.damage import Recovered, StillBleeding
from stormtable.game.events.fight import (
    FightBegan,
    FightEnded,
    FightReset,
    FoesCleared,
    JoinedSide,
    PresenceChanged,
)
from stormtable.game.fight import rounds, tasks, turns
from stormtable.game.fight.state import Combatant, Entrant, Fight, Presence
from stormtable.game.systems import actors, in_progress
from stormtable.game.systems.d20 import recovery, rolling
from stormtable.game.systems.d20.action import Action, Plan
from stormtable.game.systems.d20.effects import end_mob_attack
from stormtable.game.systems.d20.setup import usual_plan, with_working_weapon
from stormtable.game.systems.pool.round import declaring, losses
from stormtable.game.systems.system import system_of
from stormtable.rules.d20.conflict import Side
from stormtable.rules.errors import Illegal

_FIELDS_THAT_A_RESET_RESTORES = (
    *("health", "mending", "damage", "conditions"),
    *("guards", "bubble", "hand", "group"),
)


def default_combatant(sheet: Character) -> Combatant:
    return Combatant("heroes" if sheet.is_hero else "foes")


def begin(game: Game, fight: Fight, combatants: Mapping[str, Combatant]) -> Game:
    """Starts a fight with these combatants, leaving out any who are benched."""
    if game.fight:
        raise Illegal(f"End {game.fight.name} first.")
    check_name(fight.name)
    combatants = {
        w: combatant for w, combatant in combatants.items() if not game.character(w).is_benched
    }
    if not combatants:
        raise Illegal("A fight needs someone to be in it.")
    game = in_progress.close_finished_rolls(game)
    entrants = {who: Entrant(game.character(who), each) for who, each in combatants.items()}
    table = game.table._replace(clock=game.table.clock._replace(round=1))
    game = game._replace(table=table, fight=fight, combatants=dict(combatants), entrants=entrants)
    return _reset_plans(game._replace(aftermath=())).record(FightBegan(fight.name))


def _reset_plans(game: Game) -> Game:
    """Resets each combatant's plan to an attack with no target."""
    actions = dict(game.actions)
    for actor, each in game.actions.items():
        if (actor in game.combatants or actors.is_mob(actor)) and not each.roll:
            is_armed = weapon_skills.is_attack(each.next.skill) and not each.next.defence
            plan = Plan(each.next.skill, each.next.tool) if is_armed else usual_plan(game, actor)
            actions[actor] = Action(with_working_weapon(game, actor, plan), habits=each.habits)
    return game._replace(actions=actions)


def join(game: Game, who: str, combatant: Combatant) -> Game:
    """Adds a combatant to a running fight.

    A reset will remove them again, and restore their sheet.
    """
    turns.fight_of(game)
    sheet = game.character(who)
    if who in game.combatants:
        raise Illegal(f"{sheet.name} is in the fight already.")
    if sheet.is_benched:
        raise Illegal(f"{sheet.name} is sitting out. Bring them back under Party.")
    entrants = {who: Entrant(sheet, combatant._replace(presence="fled"))} | game.entrants
    game = game._replace(combatants=game.combatants | {who: combatant}, entrants=entrants)
    game = rounds.apply_card_to_newcomer(game, who)
    return game.record(JoinedSide(combatant.side, combatant.presence == "hidden"), who)


class StartFight(NamedTuple):
    """Starts a fight among characters at the table.

    Heroes take one side, and the rest the other.
    """

    who: tuple[str, ...]
    name: str = "The fight"
    dramatic: bool = False

    def apply(self, game: Game, _: Supply) -> Game:
        combatants = {who: default_combatant(game.character(who)) for who in self.who}
        return begin(game, Fight(self.name, self.dramatic), combatants)


class Join(NamedTuple):
    who: str
    side: Side
    hidden: bool = False

    def apply(self, game: Game, _: Supply) -> Game:
        return join(game, self.who, Combatant(self.side, "hidden" if self.hidden else "present"))


class SetPresence(NamedTuple):
    """Combatants are revealed, are hidden, flee or come back."""

    who: tuple[str, ...]
    presence: Presence

    def apply(self, game: Game, _: Supply) -> Game:
        for who in self.who:
            if turns.combatant(game, who).presence != self.presence:
                game = rounds.apply_card_to_newcomer(
                    turns.update_combatant(game, who, presence=self.presence), who
                )
                game = game.record(PresenceChanged(self.presence), who)
        return game


class ChangeSide(NamedTuple):
    who: str
    side: Side

    def apply(self, game: Game, _: Supply) -> Game:
        sheet = game.character(self.who)
        if turns.combatant(game, self.who).side != self.side and turns.is_in_a_mob(sheet):
            game = game.with_character(sheet._replace(group=""))  # A mob acts for one side.
        return turns.update_combatant(game, self.who, side=self.side).record(
            JoinedSide(self.side), self.who
        )


def _restore_sheet(game: Game, entrant: Entrant) -> Game:
    """Restores what the fight changed on a sheet. Edits such as a new skill or note are kept."""
    came, now = entrant.sheet, game.characters.get(entrant.sheet.id)
    if now is None:
        return roster.add_all(game, [came])
    restored = {field: getattr(came, field) for field in _FIELDS_THAT_A_RESET_RESTORES}
    sheet = now._replace(tried_reconnecting=False, **restored)
    balance = 0 if now.kind == "ord" else came.possibilities
    return ledger.set_balance(game.with_character(sheet), now.id, balance, BalanceReset())


class ResetFight(NamedTuple):
    """Puts the fight back as it began, including any wounds that combatants already had."""

    def apply(self, game: Game, supply: Supply) -> Game:
        old, entrants = turns.fight_of(game), game.entrants
        game = in_progress.abandon(game.record(FightReset(old.name)), entrants)
        combatants = {}
        for who, entrant in entrants.items():
            if entrant.combatant.presence != "fled":
                game, combatants[who] = _restore_sheet(game, entrant), entrant.combatant
            elif who in game.characters and entrant.combatant.is_copy:
                game = roster.RemoveCharacter(who).apply(game, supply)
            elif who in game.characters:
                game = _restore_sheet(game, entrant)
        fight = tasks.with_task(Fight(old.name, old.dramatic, teaches=old.teaches), old.task)
        glories, clock = max(0, game.table.glories - old.glories), game.table.clock
        table = game.table._replace(glories=glories, clock=clock._replace(round=1))
        entrants = {who: entrants[who] for who in combatants}
        return game._replace(table=table, fight=fight, combatants=combatants, entrants=entrants)


def _draws_cards(sheet: Character) -> bool:
    return sheet.is_hero and not sheet.health.dead


def _recover(game: Game, who: str) -> Game:
    old = game.characters[who]
    new = system_of(game).after_resting(old._replace(guards={}), game.entrants[who].sheet)
    game = game.with_character(new)
    if new.state != old.state:
        game = game.record(Recovered("rest", new.injuries), who)
    if recovery.bleeds(new):
        game = game.record(StillBleeding(), who)
    return game


def _with_starting_possibilities(game: Game, who: str) -> Character:
    """The present sheet, but with the Possibilities that it had when the fight began."""
    sheet = game.characters[who]
    came_with = game.entrants[who].sheet.possibilities
    return sheet._replace(possibilities=0 if sheet.kind == "ord" else came_with)


def _clear_away(game: Game, foes: list[str], supply: Supply) -> Game:
    """A foe who came from the table is filed in the bestiary, or stays if that is full."""
    before, staying = game.bestiary, []
    for who in foes:
        if game.combatants[who].is_copy:
            continue
        sheet = _with_starting_possibilities(game, who)
        if bestiary.has_room_for(game, sheet):
            game = bestiary.add_if_new(game, sheet, supply)
        else:
            staying.append(who)
    filed = tuple(sheet.name for key, sheet in game.bestiary.items() if key not in before)
    cleared = FoesCleared(filed, tuple(map(game.name_of, staying)))
    for who in foes:
        if who not in staying:
            game = roster.remove(game, who, quietly=True)
    return game.record(cleared) if foes else game


def _close_rolls(game: Game, supply: Supply) -> Game:
    """Ends the open rolls, and refunds dice that were paid for and never rolled.

    First aid that has succeeded is applied, but no other hit is.
    """
    for actor in [each for each in game.actions if each in game.combatants or actors.is_mob(each)]:
        roll = game.actions[actor].roll
        if roll and not roll.is_finished:
            game = rolling.ClearDice(actor).apply(game, supply)
        elif roll and roll.has_hit_to_deal:
            ending = rolling.Deal if roll.has_care_to_give else rolling.EndAction
            game = ending(actor).apply(game, supply)
        game = end_mob_attack(game, actor)
    for who in game.combatants:
        game = declaring.withdraw_roll(game, who)
    return game


class EndFight(NamedTuple):
    def apply(self, game: Game, supply: Supply) -> Game:
        fight, sheets = turns.fight_of(game), game.characters
        foes = [
            who
            for who, each in game.combatants.items()
            if each.is_copy or (each.side == "foes" and not sheets[who].is_hero)
        ]
        staying = [who for who in game.combatants if who not in foes]
        for who in staying:
            if roster.has_a_blow_to_take(game, who):
                raise Illegal(f"{game.name_of(who)} has a blow to take first.")
        game = losses.give_up_sets(_close_rolls(game, supply))
        game = rounds.end_card_effects(in_progress.close_finished_rolls(game))
        earlier_news = len(game.news)
        game = game.record(FightEnded(fight.name, fight.round))
        for who in staying:
            game = _recover(game, who)
        game = hands.after_a_fight(
            game, [sheets[who] for who in staying if _draws_cards(sheets[who])]
        )
        game = _clear_away(game, foes, supply)
        # Injuries are left out, since they would still be told after they had healed.
        lasting = FightEnded | HandRefilled | MustDiscard | FoesCleared
        aftermath = tuple(e for e in game.news[earlier_news:] if isinstance(e.event, lasting))
        return game._replace(fight=None, combatants={}, entrants={}, aftermath=aftermath)
