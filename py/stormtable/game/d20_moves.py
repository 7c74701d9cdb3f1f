"""Moves of a d20 action: its dice, and what is spent on it."""

from collections.abc import Iterable

from stormtable.game import combat, deeds, ledger
from stormtable.game.d20_setup import prepare
from stormtable.game.narration import d20_story
from stormtable.game.play import Action, Intent, Numbers
from stormtable.game.state import Game, Roller
from stormtable.rules.d20 import dice as d20
from stormtable.rules.errors import Illegal
from stormtable.rules.skills import SKILLS


def _action(game: Game) -> Action:
    if game.play.action is None:
        raise Illegal("There is no roll on the table.")
    return game.play.action


def _put(game: Game, action: Action | None) -> Game:
    return game.with_play(game.play._replace(action=action))


def _start(game: Game, action: Action) -> Game:
    return _put(deeds.started(game, action.intent.deed, action.actor), action)


def begin(game: Game, intent: Intent, numbers: Numbers) -> Game:
    """Puts a new action on the table, in place of the last. Its dice follow in the same move."""
    last = game.play.action
    if last and last.reading.waiting is not None:
        game = game.say("A roll is left unfinished.")
    return _start(game, prepare(game, intent, numbers))


def amend(game: Game, numbers: Numbers) -> Game:
    """Takes over numbers that were typed after the dice, for the move that follows."""
    action = _action(game)
    if numbers == action.numbers:
        return game
    return _settle(game, action._replace(numbers=numbers), "numbers changed by hand")


def throw(game: Game, faces: Iterable[int]) -> Game:
    """Real dice, in the order in which the action asks for them."""
    action = None
    for face in faces:
        action = action or _action(game)
        action = action._replace(dice=d20.with_face(action.base.dice_rules, action.dice, face))
        if action.queue and action.reading.waiting is None:
            game, action = _settle(game, action), None
    return _settle(game, action) if action else game


def roll(game: Game, roller: Roller) -> Game:
    """Rolls every die that is needed, for each of a group in turn."""
    while (action := game.play.action) and action.reading.waiting is not None:
        game = _settle(game, action._replace(dice=rolled_out(action, roller)))
    return game


def rolled_out(action: Action, roller: Roller) -> d20.Dice:
    rules, dice = action.base.dice_rules, action.dice
    while d20.read(rules, dice).waiting is not None:
        dice = d20.with_face(rules, dice, roller(d20.SIDES))
    return dice


def _settle(game: Game, action: Action, note: str = "") -> Game:
    """Logs where the action stands, and lets a finished roll take effect."""
    deed, rolled = action.intent.deed, action.outcome
    title = deeds.title(game, deed, tuple(aim.target for aim in action.aims))
    typed = action.numbers
    sheets = (action.value, action.aims[0].dn, action.damage, action.aims[0].toughness)
    overruled = zip((typed.value, typed.dn, typed.damage, typed.toughness), sheets, strict=True)
    if not note and any(None not in pair for pair in overruled):
        note = "numbers set by hand"
    story = f"{title}: {d20_story(action)}{f' ({note})' if note else ''}"
    game = _put(game, action).say(story, action.actor)
    if rolled is None:
        return game
    lost = action.reading.disconnected
    game = deeds.connection_after(game, deed, action.actor, lost, rolled.results[0].succeeded)
    if action.base.defence and action.actor and not lost:
        actor = game.character(action.actor)
        skill = deed.skill if deed.skill in SKILLS["d20"] else ""
        bonus = max(0, rolled.bonus + action.setup.modifier)
        game = game.with_character(actor._replace(guards={**actor.guards, skill: bonus}))
    return _next_in_group(game, action) if deed.by_group else game


def _next_in_group(game: Game, action: Action) -> Game:
    game = _put(combat.land_hits(game, action), None)
    queue = tuple(who for who in action.queue if game.character(who).standing)
    while queue:
        try:
            following = prepare(game, action.intent, action.numbers, queue, action.turn + 1)
        except Illegal as refusal:
            game, queue = game.say(f"cannot act. {refusal}", queue[0]), queue[1:]
        else:
            return _start(game, following)
    return game


def _after_purchase(game: Game, action: Action) -> Game:
    return _settle(game, action) if action.reading.swallowed else _put(game, action)


def spend(game: Game) -> Game:
    action = _action(game)
    dice = d20.with_possibility(action.base.dice_rules, action.dice)
    game = ledger.spend(game, action.actor, 1, "spends a Possibility on a die", action.base.rulings)
    return _after_purchase(game, action._replace(dice=dice))


def play_card(game: Game) -> Game:
    action = _action(game)
    dice = d20.with_card(action.base.dice_rules, action.dice)
    game = ledger.play_cards(game, action.actor, 1, "for a die", action.base.rulings)
    return _after_purchase(game, action._replace(dice=dice))


def counter(game: Game, by: str) -> Game:
    """Counters the action's Possibility. One that was not spent yet is charged too."""
    if _action(game).dice.possibility is None:
        game = spend(game)
    action = _action(game)
    dice = d20.with_counter(action.base.dice_rules, action.dice)
    game = deeds.pay_counter(game, action.actor, by, action.base.rulings)
    return _put(game, action._replace(dice=dice))


def boost(game: Game, amount: int, to_damage: bool) -> Game:
    """A card's bonus, or any other modifier, after the dice."""
    action = _action(game)
    if to_damage:
        action = action._replace(damage_boost=action.damage_boost + amount)
        return _put(game, action).say(f"{amount:+} to the damage", action.actor)
    return _settle(game, action._replace(boost=action.boost + amount), f"{amount:+} to the action")


def deal(game: Game) -> Game:
    """Ends the action, and lands its hits on the targets."""
    action = _action(game)
    rolled = action.outcome
    if rolled is None:
        raise Illegal("Finish the roll first.")
    if not any(hit.aim.target and hit.points is not None for hit in action.hits(rolled)):
        raise Illegal("This roll has no hit to deal.")
    return _put(combat.land_hits(game, action), None)


def clear(game: Game) -> Game:
    _action(game)
    return _put(game, None).say("The dice are cleared.")
