"""Moves of a Torglike action."""

from collections.abc import Sequence

from stormtable.game import deeds, ledger
from stormtable.game.narration import pool_story
from stormtable.game.play import Deed, Pool
from stormtable.game.state import Game, Roller
from stormtable.rules.errors import Illegal
from stormtable.rules.pool import roll as rules


def prepare(game: Game, deed: Deed, typed: rules.Setup, queue: tuple[str, ...] = ()) -> Pool:
    """The pool, with no dice yet. `typed` overrules the sheet where it has a size."""
    who, *waiting = queue or deeds.actors(game, deed)
    actor = game.character(who) if who else None
    deed = deeds.as_meant(deed, actor)
    setup = typed._replace(
        size=typed.size or (actor.value(deed.skill) if actor else None),
        contradiction=deeds.contradiction_of(game, deed, actor),
        rulings=game.table.rulings,
    )
    if setup.size == 0:
        raise Illegal("this stat and skill give no dice.", "size")
    pool = Pool(deed, setup, who, typed.size, queue=tuple(waiting))
    paid = game.play.pool
    if paid and paid.dice.possibility and not paid.dice.begun and paid.actor == who:
        # What was paid for goes with the actor's pool until a die is rolled.
        pool = pool._replace(dice=paid.dice, setup=setup._replace(rulings=paid.setup.rulings))
    _ = pool.reading
    return pool


def _pool(game: Game) -> Pool:
    if game.play.pool is None:
        raise Illegal("There is no pool on the table.")
    return game.play.pool


def put(game: Game, pool: Pool | None) -> Game:
    """Puts a pool on the table, in place of the last. A die or a spend follows in this move."""
    return game.with_play(game.play._replace(pool=pool))


def with_faces(pool: Pool, faces: Sequence[int]) -> Pool:
    """With no size given, the faces are the whole pool."""
    if pool.setup.size is None and not pool.dice.faces:
        size = min(len(faces), rules.MOST_DICE) + pool.setup.actions - 1
        pool = pool._replace(setup=pool.setup._replace(size=size))
    for face in faces:
        pool = pool._replace(dice=rules.with_face(pool.setup, pool.dice, face))
    return pool


def rolled_out(pool: Pool, roller: Roller) -> Pool:
    count = pool.setup.dice_count
    if count is None:
        raise Illegal("say how many dice to roll.", "size")
    faces = [roller(pool.dice.sides) for _ in range(count - len(pool.dice.faces))]
    return with_faces(pool, faces + [roller(rules.TORG_SIDES)] * (pool.dice.torg is None))


def throw(game: Game, faces: Sequence[int]) -> Game:
    return _settle(game, with_faces(_pool(game), faces))


def roll(game: Game, roller: Roller) -> Game:
    """Rolls every die that is needed, for each of a group in turn."""
    while (pool := game.play.pool) and pool.reading.waiting:
        game = _settle(game, rolled_out(pool, roller))
    return game


def _settle(game: Game, pool: Pool) -> Game:
    deed, reading = pool.deed, pool.reading
    by_hand = " (size set by hand)" if pool.actor and deed.skill and pool.typed_size else ""
    story = f"{deeds.title(game, deed, deed.targets)}: {pool_story(pool)}{by_hand}"
    game = put(deeds.started(game, deed, pool.actor), pool).say(story, pool.actor)
    lost, succeeded = bool(reading.disconnected), bool(reading.successes)
    game = deeds.connection_after(game, deed, pool.actor, lost, succeeded)
    queue = () if reading.waiting else pool.queue
    while queue:
        try:
            return put(game, prepare(game, deed, pool.setup._replace(size=pool.typed_size), queue))
        except Illegal as refusal:
            game, queue = game.say(f"cannot act. {refusal}", queue[0]), queue[1:]
    return game


def spend(game: Game) -> Game:
    pool = _pool(game)
    dice = rules.with_possibility(pool.dice)
    game = ledger.spend(game, pool.actor, 1, "spends a Possibility on d6s", pool.setup.rulings)
    return put(game, pool._replace(dice=dice))


def counter(game: Game, by: str) -> Game:
    """Counters the pool's Possibility. One that was not spent yet is charged too."""
    dice = rules.with_counter(_pool(game).dice)
    if not _pool(game).dice.possibility:
        game = spend(game)
    pool = _pool(game)
    game = deeds.pay_counter(game, pool.actor, by, pool.setup.rulings)
    return put(game, pool._replace(dice=dice))


def clear(game: Game) -> Game:
    _pool(game)
    return put(game, None).say("The dice are cleared.")
