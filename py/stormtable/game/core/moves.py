"""Every move that can be made, and how a command's move is carried out.

This imports all of the game, so `commands` loads it only when the first move is made.
"""

from typing import Literal

from stormtable.game.campaign import (
    beginning,
    calls,
    clock,
    examples,
    foes,
    manuscripts,
    people,
    preparation,
    scenes,
    story,
    world,
)
from stormtable.game.cards import dealing, hands, named_cards, subplots, trading
from stormtable.game.cards import management as card_management
from stormtable.game.cards import play as card_play
from stormtable.game.characters import healing, improvement, reality, roster, sheet, specialisations
from stormtable.game.characters.links import merging
from stormtable.game.core import ledger, secrecy
from stormtable.game.core.commands import GAMEMASTER, Command, Redo, Undo
from stormtable.game.core.limits import check_id
from stormtable.game.core.own_kind import compare_by_kind
from stormtable.game.core.state import Game
from stormtable.game.core.supply import Roller, Supply
from stormtable.game.fight import lifecycle, rounds, showing, tasks
from stormtable.game.systems.d20 import blows as d20_blows
from stormtable.game.systems.d20 import buyoff as d20_buyoff
from stormtable.game.systems.d20 import house_options, recovery, turn_taking
from stormtable.game.systems.d20 import planning as d20_planning
from stormtable.game.systems.d20 import rolling as d20_rolling
from stormtable.game.systems.pool import buyoff as pool_buyoff
from stormtable.game.systems.pool import cards as pool_cards
from stormtable.game.systems.pool import contests as pool_contests
from stormtable.game.systems.pool import planning as pool_planning
from stormtable.game.systems.pool import rolling as pool_rolling
from stormtable.game.systems.pool.round import declaring, positions, resolving
from stormtable.game.systems.pool.round import rolling as declared_rolling
from stormtable.game.systems.system import system_of
from stormtable.rules.errors import Malformed

PlayMove = (
    d20_planning.ChooseActor
    | d20_planning.PlanAction
    | d20_planning.ToggleTarget
    | d20_planning.ResumeRoll
    | d20_rolling.ThrowD20
    | d20_rolling.RollD20
    | d20_rolling.SpendOnDie
    | d20_rolling.PlayCard
    | d20_rolling.CounterDie
    | d20_rolling.Boost
    | d20_rolling.Deal
    | d20_rolling.ClearDice
    | d20_rolling.EndAction
    | d20_blows.ApplyResult
    | d20_buyoff.PlanBuyOff
    | d20_buyoff.FaceBlow
    | d20_buyoff.TakeBlow
    | d20_buyoff.DropBlow
    | pool_planning.ChoosePoolActor
    | pool_planning.PlanPool
    | pool_planning.TogglePoolTarget
    | pool_rolling.ThrowPool
    | pool_rolling.ThrowSets
    | pool_rolling.RollPool
    | pool_rolling.PlayPoolCard
    | pool_rolling.SpendOnPool
    | pool_rolling.CounterPool
    | pool_rolling.ClearPool
    | pool_rolling.EndPool
    | pool_contests.Oppose
    | pool_contests.DealPool
    | pool_buyoff.PlanPoolBuyOff
    | pool_buyoff.FacePoolBlow
    | pool_buyoff.TakePoolBlow
    | pool_buyoff.DropPoolBlow
    | ledger.Award
    | ledger.SpendByHand
    | ledger.CounterElsewhere
    | reality.RaiseBubble
    | improvement.Improve
    | specialisations.Specialise
    | specialisations.SetOfType
    | specialisations.DropSpecialisation
    | healing.Heal
    | hands.CountCard
    | hands.Refill
    | clock.NextRound
    | clock.PassMinutes
    | clock.NewScene
    | story.EndAct
    | story.EndAdventure
    | lifecycle.StartFight
    | lifecycle.Join
    | lifecycle.SetPresence
    | lifecycle.ChangeSide
    | lifecycle.EndFight
    | scenes.StartScene
    | scenes.EndScene
    | scenes.ShowText
    | preparation.ImproviseScene
    | people.Introduce
    | people.TurnIntoFoe
    | calls.CallForRoll
    | calls.RollForThem
    | calls.SetCalledDn
    | calls.CloseCall
    | calls.JudgeUnaskedRoll
    | foes.Reinforce
    | rounds.TurnCard
    | rounds.DrawCard
    | rounds.SetDramatic
    | turn_taking.TakeTurn
    | turn_taking.Target
    | turn_taking.Wait
    | turn_taking.Pass
    | turn_taking.PassSide
    | turn_taking.TakeAim
    | turn_taking.Defend
    | turn_taking.TryTask
    | turn_taking.GiveFirstAid
    | turn_taking.TryRecovery
    | declaring.Declare
    | declaring.GoTo
    | declaring.PassTheRest
    | declared_rolling.PayForD6s
    | declared_rolling.EnterSets
    | declared_rolling.EnterFaces
    | declared_rolling.RollDeclared
    | declared_rolling.GiveUpRoll
    | positions.SetCover
    | positions.SetRange
    | resolving.Resolve
    | resolving.Redirect
    | resolving.KeepForDefence
    | named_cards.PlayOnRoll
    | named_cards.FoilBlow
    | named_cards.PlayHaste
    | named_cards.AwardGlory
    | card_play.MoveToPool
    | card_play.PlayFromHand
    | card_play.SeizeInitiative
    | card_play.DeclareCriticalMoment
    | card_play.Discard
    | card_play.GiveAway
    | subplots.LayDown
    | subplots.JudgeSubplot
    | trading.OfferCard
    | trading.AnswerOffer
    | trading.AcceptTrade
    | trading.CallOffTrade
    | card_management.UseDealtCards
    | pool_cards.AddDie
    | pool_cards.WidenHit
    | pool_cards.RollAgain
    | pool_cards.FoilPoolBlow
    | pool_cards.ActAgain
    | showing.ShowDefences
    | showing.RevealName
    | tasks.SetTask
    | tasks.SetProgress
    | tasks.SetRoundsLeft
    | tasks.RestartTask
    | tasks.DropTask
    | recovery.DecideFate
    | world.MoveTo
    | world.ShiftStorm
    | world.ShiftAtRandom
    | world.SetRuling
)
"""The moves whose events the players may read, except for what `secrecy` withholds."""
GameMove = (
    PlayMove
    | story.NameAdventure
    | story.AddNote
    | sheet.SheetMove
    | beginning.StartCampaign
    | roster.AddHero
    | roster.AddFoes
    | roster.BringIn
    | merging.TakeCharacter
    | roster.CopyCharacter
    | roster.RemoveCharacter
    | roster.RemoveFallen
    | roster.Bench
    | examples.AddExampleParty
    | examples.AddExampleHeroes
    | examples.SetUpFightToTry
    | lifecycle.ResetFight
    | foes.FileBlocks
    | foes.FileFoes
    | foes.TakeOut
    | foes.PutBack
    | foes.ForgetFoe
    | manuscripts.ImportAdventure
    | preparation.AddScene
    | preparation.ChangeScene
    | preparation.RemoveScene
    | preparation.MoveScene
    | preparation.MarkScene
    | preparation.SaveAdventure
    | preparation.RemoveAdventure
    | preparation.SaveAct
    | preparation.RemoveAct
    | people.AddPerson
    | people.SendAway
    | people.SetAttitude
    | calls.CallInSecret
    | calls.RollInSecret
    | calls.EnterInSecret
    | calls.DismissUnaskedRoll
    | house_options.SetOption
    | world.RenameTable
    | world.TrackHands
    | card_management.MoveCard
    | card_management.SetCardCount
    | world.SetSystem
    | world.SaveCosm
    | world.RemoveCosm
    | world.AdoptSetup
)
Move = GameMove | Undo | Redo
compare_by_kind(Move)

_APP_DICE = d20_rolling.RollD20 | pool_rolling.RollPool | declared_rolling.RollDeclared
_ENTERED_DICE = (
    d20_rolling.ThrowD20
    | pool_rolling.ThrowPool
    | pool_rolling.ThrowSets
    | declared_rolling.EnterSets
    | declared_rolling.EnterFaces
)
_ROLLING = (
    _APP_DICE | calls.RollForThem | calls.RollInSecret | world.ShiftAtRandom | rounds.DrawCard
)


def rollers_of(move: Move) -> tuple[str, ...]:
    """The actors whose dice fall by this move."""
    if isinstance(move, calls.RollForThem):
        return move.heroes
    if isinstance(move, declared_rolling.RollDeclared):
        return move.who
    if isinstance(move, declared_rolling.EnterSets | declared_rolling.EnterFaces):
        return (move.who,)
    return (move.actor,) if isinstance(move, _APP_DICE | _ENTERED_DICE) else ()


def with_dice(game: Game, command: Command, roll: Roller) -> Command:
    """The command with every die that its move needs in this game."""
    if not isinstance(command.move, _ROLLING):
        return command
    faces: list[int] = []

    def noted(sides: int) -> int:
        faces.append(roll(sides))
        return faces[-1]

    calls.apply_move(game, command.move, Supply(command.id, noted, command.seed))
    return command._replace(dice=tuple(faces))


def outcome(game: Game, command: Command) -> Game:
    """The game after a command, with the events that it recorded in `news`."""
    check_id(command.id)
    if isinstance(command.move, Undo | Redo):
        raise Malformed("Only a journal can undo and redo.")
    left = list(reversed(command.dice))

    def next_face(sides: int) -> int:
        if not left or not 1 <= left[-1] <= sides:
            raise Malformed(f"The command has no face for a die of {sides} sides.")
        return left.pop()

    supply = Supply(command.id, next_face, command.seed)
    moved = calls.apply_move(game, command.move, supply)
    moved = calls.update_results(game, moved, command.author)
    if left:
        raise Malformed("The command has more dice than its move needs.")
    if command.author != GAMEMASTER:
        moved = _keep_gamemasters_selection(game, moved)
    if rollers_of(command.move):
        moved = _with_kind_of_dice(moved, "app" if command.dice else "entered")
    moved = dealing.after_a_move(game, moved, supply)
    return secrecy.mark_public_entries(game, moved, isinstance(command.move, PlayMove))


def _with_kind_of_dice(game: Game, kind: Literal["app", "entered"]) -> Game:
    news = (e._replace(dice=kind) if e.about.startswith("action") else e for e in game.news)
    return game._replace(news=tuple(news))


def _keep_gamemasters_selection(before: Game, after: Game) -> Game:
    """Keeps a player's move from changing whose roll or turn is on the gamemaster's screen."""
    after = system_of(after).keep_the_gamemasters_place(before, after)
    is_still_there = before.acting.pool in after.pools or before.acting.pool not in before.pools
    return after._replace(acting=before.acting) if is_still_there else after
