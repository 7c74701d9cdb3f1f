"""The d20 blow that is first in the queue, bought off in place."""

from stormtable.game.d20 import buyoff, offers
from stormtable.game.d20.action import WaitingBlow
from stormtable.game.fight import cards
from stormtable.game.fight.offers import holders, live
from stormtable.game.state import Game
from stormtable.rules.d20.buyoff import Choice
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

_MOST_CHOICES = 6


def waiting(game: Game) -> list[WaitingBlow]:
    return [blow for blow in game.blows if blow.is_owed and blow.owner in game.combatants]


def paint(screen: Screen, game: Game, blows: list[WaitingBlow]) -> Node:
    blow, *behind = blows
    case, owner = buyoff.case_of(game, blow), game.characters[blow.owner]
    question, ways = case.question, offers.for_blow(case, blow.number)

    def state(choice: Choice) -> str:
        return question.after(choice).describe(question.toughness)

    def take(way: buyoff.TakeBlow, style: str = "") -> Node:
        if not any(way.choice):
            return c.step("Take all of it", way, style, f"Then {state(way.choice)}", "t")
        label = (
            "Buy it off" if way.choice == case.best else f"Buy off {question.removed(way.choice)}"
        )
        price = case.price(way.choice).in_words(owner)
        return c.step(
            label,
            way,
            style,
            f"{price}. Then {state(way.choice)}",
            "p" if way.choice == case.best else "",
        )

    def with_cards(count: int) -> buyoff.PlanBuyOff:
        return buyoff.PlanBuyOff(blow.number, blow.owner, blow.plan._replace(cards=count))

    screen.put("announcement", f"{owner.name} faces {blow.plan.blow}.")
    holds_cards, played = blow.owner in holders(game), blow.plan.cards
    has_another = not game.table.track_hands or played < owner.hand.possibility
    foil = live(game, [cards.FoilBlow(blow.number)] * holds_cards)
    free = ways[1:2]
    return [
        h.div(class_="turn-head")[
            h.p[h.b[owner.name], " faces"],
            bool(behind) and h.span(class_="needs")[f"{len(behind)} more waiting"],
        ],
        w.headline(sentence(blow.plan.blow), "bad"),
        case.ban and w.warning(case.ban),
        w.buttons((take(way, "primary") for way in ways[:1]), map(take, free), style="steps"),
        h.div(class_="turn-choices")[
            h.div(class_="scroller")[
                holds_cards
                and has_another
                and c.step("Add a card", with_cards(played + 1), note="Hero or Drama"),
                bool(played) and c.step("No cards", with_cards(0)),
                (c.step("Opponent Fails", move, note="play the card") for move in foil),
                (take(way) for way in ways[2:_MOST_CHOICES]),
                c.does("By hand", "blow-by-hand", str(blow.number)),
            ],
            c.does("Later", "put-off", "yes", key="l"),
        ],
    ]
