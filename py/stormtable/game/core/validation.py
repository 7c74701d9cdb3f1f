"""Checks that a game is within its limits, and refers to nothing that is missing."""

from collections.abc import Iterable

from stormtable.game.campaign.validation import check_adventures, check_task
from stormtable.game.cards import holdings
from stormtable.game.core.limits import (
    HIGHEST_SCORE,
    LARGEST_NUMBER,
    MOST_CHARACTERS,
    MOST_COSMS,
    MOST_DAMAGE,
    check_all,
    check_character,
    check_id,
    check_name,
    check_names,
    check_optional_name,
)
from stormtable.game.core.state import Game
from stormtable.game.systems.action import MOB
from stormtable.game.systems.d20 import action as d20
from stormtable.game.systems.pool import action as pool
from stormtable.game.systems.pool.round.state import HeldSets
from stormtable.rules.cant import CANTS
from stormtable.rules.cosms import BARE_REALMS, HIGHEST_AXIOM, Cosm
from stormtable.rules.d20.charts import MOST_ACTIONS
from stormtable.rules.d20.many import MOST_TOGETHER
from stormtable.rules.d20.options import OPTIONS
from stormtable.rules.deck import CARDS, MOST_OF_ONE_CARD, all_cards
from stormtable.rules.errors import Illegal, Malformed, check_range, quoted
from stormtable.rules.pool.roll import MOST_DICE
from stormtable.rules.rulings import DEFAULT_RULINGS, Rulings
from stormtable.rules.skills import ATTRIBUTES

LONGEST_LAWS = 2000


def check_cosms(cosms: tuple[Cosm, ...]) -> tuple[Cosm, ...]:
    check_names([cosm.name.casefold() for cosm in cosms], MOST_COSMS, "cosms")
    for cosm in cosms:
        if any(cosm.name == realm.name for realm in BARE_REALMS):
            raise Malformed("a cosm needs a name that is not just a Cant.", "name")
        check_range(cosm.cant, min(CANTS), max(CANTS), "cant")
        if cosm.axioms is not None and len(cosm.axioms) != 4:
            raise Malformed("give all four, or none.", "axioms")
        if len(cosm.maxima) != len(ATTRIBUTES["d20"]):
            raise Malformed("give one for each of the seven attributes.", "maxima")
        check_all(cosm.axioms or (), 0, HIGHEST_AXIOM, "axioms")
        check_all(cosm.maxima, 0, HIGHEST_SCORE, "maxima")
        if len(cosm.laws) > LONGEST_LAWS:
            raise Malformed(f"they are longer than {LONGEST_LAWS:,} characters.", "laws")
    return cosms


def _check_rulings(rulings: Rulings) -> None:
    for name, choice in rulings.changed:
        DEFAULT_RULINGS.having(name, choice)


def _check_at_the_table(game: Game, *ids: str) -> None:
    if any(who and who not in game.characters for who in ids):
        raise Malformed("An action in progress names a character who is not at the table.")


def _check_actor(game: Game, actor: str) -> None:
    if not actor.startswith(MOB):
        _check_at_the_table(game, actor)


def _check_options(names: Iterable[str]) -> None:
    for name in names:
        if name not in OPTIONS:
            raise Malformed(f"There is no combat option called {quoted(name)}.")


def _check_d20_plan(plan: d20.Plan) -> None:
    counts = (plan.actions, plan.crowd, 1 + len(plan.other_values), 1 + len(plan.other_dns))
    check_all((*counts, 1 + len(plan.also)), 1, MOST_ACTIONS, "actions")
    _check_options(plan.options)
    numbers = (plan.value, plan.dn, plan.modifier, plan.damage, plan.damage_modifier)
    others = (plan.toughness, *plan.other_values, *plan.other_dns)
    check_all((*numbers, *others), -LARGEST_NUMBER, LARGEST_NUMBER, "action")


def _check_action(game: Game, actor: str, action: d20.Action) -> None:
    _check_actor(game, actor)
    _check_d20_plan(action.next)
    for roll in filter(None, (action.roll, action.last)):
        _check_d20_plan(roll.plan)
        _check_at_the_table(game, *roll.rollers, *roll.targets, *roll.plan.targets)
        check_range(len(roll.rollers), 1, MOST_TOGETHER, "count")
        check_range(roll.base.cant, min(CANTS), max(CANTS), "cant")
        check_range(len(roll.aims), 1, MOST_ACTIONS, "targets")
        numbers = [roll.value, roll.damage, roll.boost, roll.damage_boost]
        numbers += [number for aim in roll.aims for number in (aim.dn, aim.toughness)]
        check_all(numbers, -LARGEST_NUMBER, LARGEST_NUMBER, "action")
        roll.check_dice()


def _check_pool(game: Game, actor: str, action: pool.Action) -> None:
    if action.answer:
        _check_at_the_table(game, action.answer.who)
        answered = game.pools.get(action.answer.to)
        if answered is None or answered.answer:
            raise Malformed("A defence in progress has no attack to answer.")
    elif action.mob and not (action.roll and action.mob.startswith(MOB) and action.mob != actor):
        raise Malformed("A mob's roll has lost its dice.")
    elif not action.mob:
        _check_actor(game, actor)
    for plan in filter(None, (action.next, action.roll and action.roll.plan)):
        numbers = (plan.size, plan.actions, plan.difficulty, plan.their_actions)
        check_all((*numbers, plan.their_difficulty), 1, HIGHEST_SCORE, "pool")
        check_range(len(plan.against), 0, MOST_DICE + 1, "against")
        check_range(len(plan.threats), 0, MOST_ACTIONS, "threat")
        check_all(plan.threats, 0, HIGHEST_SCORE, "threat")
    if roll := action.roll:
        _check_at_the_table(game, roll.who, *roll.plan.targets)
        roll.check_dice()


def _check_blows(game: Game) -> None:
    for waiting in game.blows:
        plan = waiting.plan
        _check_at_the_table(game, waiting.owner)
        check_all((waiting.fell and waiting.fell.cant,), min(CANTS), max(CANTS), "cant")
        damage = (plan.blow.shock, plan.blow.wounds, plan.health.shock, plan.health.wounds)
        check_all((*damage, plan.toughness, plan.cards), 0, MOST_DAMAGE, "blow")
    for each in game.pool_blows:
        check_all(
            (*each.plan.blow, *each.plan.had, each.plan.cards, each.plan.capacity),
            0,
            MOST_DAMAGE,
            "blow",
        )
        width, weapon, armour = each.plan.strike
        check_all((width, armour), 0, HIGHEST_SCORE, "blow")
        check_all(weapon or (), -HIGHEST_SCORE, HIGHEST_SCORE, "weapon")
        _check_at_the_table(game, each.owner)


def _check_actions_in_progress(game: Game, since: Game | None) -> None:
    if since is None or len(game.characters) < len(since.characters):
        since = Game(game.table)
    for actor, action in game.actions.items():
        if action is not since.actions.get(actor):
            _check_action(game, actor, action)
    for actor, held in game.pools.items():
        if held is not since.pools.get(actor):
            _check_pool(game, actor, held)
    _check_actor(game, game.acting.d20)
    if game.acting.pool not in game.pools:
        _check_actor(game, game.acting.pool)
    _check_blows(game)


def _check_fight(game: Game, since: Game | None) -> None:
    _check_at_the_table(game, *game.combatants)
    for combatant in game.combatants.values():
        check_range(combatant.cover, 0, HIGHEST_SCORE, "cover")
        if declared := combatant.declared:
            _check_at_the_table(
                game, *declared.intent.targets, *(declared.held or HeldSets()).targets
            )
    if game.combatants.keys() - (game.entrants.keys() if game.fight else set()):
        raise Malformed("A combatant has no fight to be in.")
    if game.fight:
        for task in game.fight.tracks:
            check_task(task)
    if since is None or game.entrants is not since.entrants:
        for entrant in game.entrants.values():
            check_character(entrant.sheet)
    if len(game.bestiary) > MOST_CHARACTERS:
        raise Illegal(f"A bestiary can hold at most {MOST_CHARACTERS} stat blocks.")
    if since is None or game.bestiary is not since.bestiary:
        for key, block in game.bestiary.items():
            if since is None or block is not since.bestiary.get(key):
                check_id(key)
                check_character(block)


def _check_deck(game: Game) -> None:
    deck = game.deck
    for name, copies in deck.counts:
        if name not in CARDS:
            raise Malformed(f"The deck has no card called {quoted(name)}.")
        check_range(copies, 0, MOST_OF_ONE_CARD, "cards")
    layouts = [(deck.holdings, deck.discards), *filter(None, [deck.before_the_fight])]
    every_card = {*all_cards(holdings.counts(game))}
    for held, discards in layouts:
        placed = [*discards, *(card for each in held.values() for card in each.cards)]
        if len(placed) != len({*placed} & every_card):
            raise Malformed("A card is in two places at once, or is not in this deck.")
    _check_at_the_table(
        game, *deck.holdings, *(who for t in deck.trades for who in (t.giver, t.partner))
    )
    for each in deck.holdings.values():
        check_all((each.extra_dice, each.extra_width), 0, HIGHEST_SCORE, "cards")


def check_game(game: Game, since: Game | None = None) -> Game:
    """Refuses a game that could not be played on.

    Parts that are unchanged from `since` are skipped.
    """
    if since is None or game.table is not since.table or game.cosms is not since.cosms:
        check_id(game.table.id)
        check_name(game.table.name)
        check_optional_name(game.table.story.title, "title")
        check_cosms(game.cosms)
        _check_rulings(game.table.rulings)
        _check_options(dict(game.table.options))
        for _, edge in game.table.options:
            check_all(edge, -HIGHEST_SCORE, HIGHEST_SCORE, "option")
        game.zone.checked()
    if len(game.characters) > MOST_CHARACTERS:
        raise Illegal(f"A table can hold at most {MOST_CHARACTERS} characters.")
    if since is None or game.characters is not since.characters:
        already_checked = since.characters if since else {}
        for who, character in game.characters.items():
            if character is not already_checked.get(who):
                check_character(character)
                check_id(who)
                if who != character.id or character.system != game.table.system:
                    raise Malformed(f"{character.name} does not belong at this table.")
    _check_actions_in_progress(game, since)
    if since is None or game.deck is not since.deck:
        _check_deck(game)
    _check_fight(game, since)
    check_adventures(game, since)
    return game
