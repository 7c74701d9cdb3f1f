"""Each card that does something, in both systems."""

import pytest

from stormtable import menus
from stormtable.game.campaign import story, world
from stormtable.game.cards import holdings
from stormtable.game.cards.named_cards import FoilBlow, PlayHaste, PlayOnRoll
from stormtable.game.cards.play import (
    DeclareCriticalMoment,
    Discard,
    GiveAway,
    MoveToPool,
    PlayFromHand,
    SeizeInitiative,
)
from stormtable.game.cards.trading import AcceptTrade, AnswerOffer, OfferCard
from stormtable.game.core.viewer import player_of
from stormtable.game.fight import turns
from stormtable.game.fight.lifecycle import EndFight, StartFight
from stormtable.game.fight.rounds import DrawCard, TurnCard
from stormtable.game.systems.d20.rolling import ClearDice, Deal, EndAction, PlayCard, ThrowD20
from stormtable.game.systems.pool import cards as pool_cards
from stormtable.game.systems.pool.round import order
from stormtable.game.systems.pool.round.declaring import Declare, PassTheRest
from stormtable.game.systems.pool.round.resolving import Resolve
from stormtable.game.systems.pool.round.rolling import EnterSets, PayForD6s
from stormtable.game.systems.pool.round.state import Intent
from stormtable.rules.d20.conflict import ConflictLine
from stormtable.rules.pool.sets import Set
from tests.game.cards.support import dealt, give, names
from tests.game.fight.support import Melee
from tests.game.support import IBIS, JUNO, SCARAB, Fight, Torglike, menu_of, plan
from tests.support import numbers_in


@pytest.fixture
def fight():
    """A round with no effects, in which attacks are approved."""
    return dealt(Melee().card(approved=("attack",)))


def cards_offered(table, who, viewer=None):
    menu = menus.menu(table.game, who, viewer or player_of(who))
    return {each.label: each for each in menu.choices("cards") if not each.reason}


def test_in_rounds_only_the_pool_is_played_and_a_cleared_roll_gives_the_card_back(fight):
    give(give(fight, JUNO, "hand", "Action"), JUNO, "pool", "Adrenalin", "Willpower", "Drama")
    fight.attack(JUNO, SCARAB, 5).refuses(
        PlayOnRoll(JUNO, "Action", JUNO), "only cards in the card pool"
    )
    offered = cards_offered(fight, JUNO)
    assert offered.keys() == {"Adrenalin", "Drama", "Critical moment"}
    assert numbers_in(offered["Adrenalin"].note) == [14 - 5, 12]
    # Only the gamemaster is told whether that hits, because the DN is a secret.
    assert "hit" in menu_of(fight.game, JUNO).find("card:Adrenalin").choice.note
    assert "hit" not in offered["Adrenalin"].note
    fight.play(PlayOnRoll(JUNO, "Adrenalin", JUNO)).refuses(
        PlayOnRoll(JUNO, "Adrenalin", JUNO), "no Adrenalin"
    )
    assert names(fight.play(PlayCard(JUNO)), JUNO, "pool") == ["Willpower"]
    assert names(fight.play(ClearDice(JUNO)), JUNO, "pool") == ["Willpower", "Adrenalin", "Drama"]


def test_outside_rounds_the_hand_is_played_and_a_hero_card_goes_before_a_drama():
    table = give(dealt(Fight()), JUNO, "hand", "Drama", "Hero", "Willpower")
    table.play(plan(JUNO, skill="find", tool="", dn=12), ThrowD20(JUNO, (5,)))
    assert cards_offered(table, JUNO).keys() == {"Hero", "Willpower"}
    assert names(table.play(PlayCard(JUNO)), JUNO) == ["Drama", "Willpower"]


def test_one_card_goes_to_the_pool_after_each_action_even_once_the_round_has_turned(fight):
    give(fight, JUNO, "hand", "Idea", "Haste").refuses(MoveToPool(JUNO, "Idea"), "After each")
    fight.attack(JUNO, SCARAB, 3).refuses(MoveToPool(JUNO, "Idea"), "After each")
    fight.play(EndAction(JUNO), TurnCard(), MoveToPool(JUNO, "Haste"))
    fight.refuses(MoveToPool(JUNO, "Idea"), "After each").play(PlayHaste(JUNO))
    assert turns.actions_left(fight.game, JUNO) == 2


@pytest.mark.parametrize(("held", "after"), [(3, 4), (4, 4)])
def test_an_approved_action_draws_a_card_up_to_the_limit(fight, held, after):
    give(fight, JUNO, "hand", *["Presence"] * held).attack(JUNO, SCARAB, 15).play(Deal(JUNO))
    assert len(names(fight, JUNO)) == after


def test_a_critical_moment_opens_the_hand_for_one_action_once_an_act(fight):
    give(fight, JUNO, "hand", "Action", "Action").attack(JUNO, SCARAB, 2)
    fight.play(DeclareCriticalMoment(JUNO), PlayOnRoll(JUNO, "Action", JUNO), EndAction(JUNO))
    assert holdings.playable(fight.game, JUNO) == ()
    fight.refuses(DeclareCriticalMoment(JUNO), "one critical moment")
    fight.play(EndFight(), story.EndAct(()), StartFight((JUNO,)), DeclareCriticalMoment(JUNO))
    assert len(holdings.playable(fight.game, JUNO)) == 4


def test_supporter_and_opponent_fails_come_to_their_holders_at_the_moment(fight):
    give(give(fight, IBIS, "pool", "Supporter"), JUNO, "pool", "Opponent Fails")
    assert not cards_offered(fight, IBIS)
    assert "Supporter" in cards_offered(fight.attack(JUNO, SCARAB, 4), IBIS)
    assert not cards_offered(fight.play(EndAction(JUNO)).attack(SCARAB, JUNO, 19), IBIS)
    assert "Opponent Fails" in cards_offered(fight, JUNO)
    assert "Opponent Fails" in cards_offered(fight.play(Deal(SCARAB)), JUNO)
    assert (fight.play(FoilBlow(1)).game.blows, names(fight, JUNO, "pool")) == ((), [])


def test_master_plan_takes_the_last_discard_and_escape_must_be_first(fight):
    give(fight, JUNO, "pool", "Idea", "Escape", "Master Plan")
    fight.refuses(PlayFromHand(JUNO, "Escape"), "first card")
    fight.play(PlayFromHand(JUNO, "Idea"), PlayFromHand(JUNO, "Master Plan"))
    assert names(fight, JUNO, "pool") == ["Escape", "Idea"]
    assert names(fight.play(PlayFromHand(JUNO, "Escape")), JUNO, "pool") == ["Idea"]


def test_leadership_gives_two_cards_and_refills_and_rally_refills_everyone(fight):
    give(give(fight, JUNO, "hand", "Hero", "Drama", "Idea"), JUNO, "pool", "Leadership", "Rally")
    fight.play(PlayFromHand(JUNO, "Leadership"), GiveAway(JUNO, "Hero", IBIS))
    fight.play(GiveAway(JUNO, "Drama", IBIS)).refuses(GiveAway(JUNO, "Idea", IBIS), "Only")
    assert (names(fight, IBIS, "pool"), len(names(fight.play(Discard(JUNO, "Idea")), JUNO))) == (
        ["Hero", "Drama"],
        4,
    )
    fight.play(PlayFromHand(JUNO, "Rally"))
    assert [len(each.hand) for each in fight.game.deck.holdings.values()] == [4] * 4


def test_seize_initiative_keeps_the_card_or_turns_another_in_the_same_round(fight):
    line = give(fight, JUNO, "pool", "Seize Initiative", "Seize Initiative").game.fight.line
    fight.play(SeizeInitiative(JUNO, keeps=True), DrawCard())
    assert (fight.game.fight.line, fight.game.fight.round, len(fight.game.deck.discards)) == (
        line,
        2,
        1,
    )
    fight.play(SeizeInitiative(JUNO, keeps=False))
    assert (fight.game.fight.line != line, fight.game.fight.round) == (True, 2)


def test_a_trade_needs_both_and_falls_through_if_a_card_has_gone():
    table = give(give(dealt(Fight()), JUNO, "hand", "Idea", "Hero"), IBIS, "hand", "Haste")
    table.play(OfferCard(JUNO, "Idea", IBIS)).refuses(
        AcceptTrade(JUNO, "Idea", IBIS, ""), "no longer"
    )
    table.play(AnswerOffer(IBIS, "Haste", JUNO, "Idea"), AcceptTrade(JUNO, "Idea", IBIS, "Haste"))
    assert (names(table, JUNO), names(table, IBIS)) == (["Hero", "Haste"], ["Idea"])
    table.play(OfferCard(JUNO, "Hero", IBIS), AnswerOffer(IBIS, "Idea", JUNO, "Hero"))
    table.play(PlayFromHand(IBIS, "Idea")).refuses(
        AcceptTrade(JUNO, "Hero", IBIS, "Idea"), "no longer"
    )


HERO, FRIEND, VILLAIN = Torglike.JUNO, Torglike.RAIN, Torglike.SCARAB


@pytest.fixture
def pool_round():
    """Juno, with Coordination 4 and weaponskill 3, has declared a shot."""
    table = dealt(Fight("pool")).play(StartFight((HERO, FRIEND, VILLAIN)))
    return table.play(
        Declare(HERO, Intent("weaponskill", "service pistol", (VILLAIN,))), PassTheRest()
    )


def dice_for(table):
    return pool_cards.pool_to_come(table.game, HERO).setup.dice_count


def test_with_pools_a_bonus_card_adds_a_die_to_one_roll(pool_round):
    table = give(
        give(pool_round, HERO, "pool", "Adrenalin", "Presence"), FRIEND, "pool", "Supporter"
    )
    assert numbers_in(cards_offered(table, HERO)["Adrenalin"].note) == [7, 8]
    table.refuses(pool_cards.AddDie(HERO, "Presence", HERO), "does not help")
    table.play(pool_cards.AddDie(HERO, "Adrenalin", HERO), PayForD6s(HERO))
    assert "Supporter" in cards_offered(table, FRIEND)
    assert dice_for(table.play(pool_cards.AddDie(FRIEND, "Supporter", HERO))) == 9
    assert holdings.of(table.play(EnterSets(HERO, ())).game, HERO).extra_dice == 0


def test_a_ruling_can_take_the_bonus_cards_out_of_pools(pool_round):
    give(pool_round, HERO, "pool", "Action").play(world.SetRuling("pool-card", "none"))
    pool_round.refuses(pool_cards.AddDie(HERO, "Action", HERO), "does nothing")


def test_with_pools_second_chance_coup_de_grace_and_haste(pool_round):
    table = give(pool_round, HERO, "pool", "Second Chance", "Coup de Grace", "Haste")
    table.play(EnterSets(HERO, ()), pool_cards.RollAgain(HERO), EnterSets(HERO, (Set(2, 9),)))
    table.refuses(pool_cards.ActAgain(HERO), "resolved").play(
        pool_cards.WidenHit(HERO), Resolve(HERO)
    )
    assert table.game.pool_blows[0].plan.strike.width == 3
    assert order.to_declare(table.play(pool_cards.ActAgain(HERO)).game) == [HERO]


def test_with_pools_the_rounds_card_gives_only_approved_actions_and_steps(pool_round):
    line = pool_round.game.fight.line
    assert (line._replace(approved=(), steps=""), len(line.approved)) == (ConflictLine(), 2)
    assert pool_round.play(DrawCard()).game.fight.round == 2
