"""The Torglike blow that is first in the queue, bought off in place."""

from stormtable.game.fight.offers import holders
from stormtable.game.pool import buyoff, offers
from stormtable.game.pool.action import WaitingBlow
from stormtable.game.state import Game
from stormtable.rules.words import sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen


def paint(screen: Screen, game: Game, blows: list[WaitingBlow]) -> Node:
    blow, *behind = blows
    case, owner = buyoff.case_of(game, blow), game.characters[blow.owner]
    ways, whole = offers.for_blow(case, blow.number), case.plan.blow
    best = next((way for way in ways if way.on_killing is not None), None)

    def take(way: buyoff.TakePoolBlow, style: str = "") -> Node:
        left = whole if way.on_killing is None else case.question.left(way.on_killing)
        then = f"Then {buyoff.hurt(owner, left).state}"
        if way.on_killing is None:
            return c.step("Take all of it", way, style, then, "t")
        note = f"{case.price(way.on_killing).in_words(owner)}. {then}"
        if way == best:
            return c.step("Buy it off", way, style, note, "p")
        return c.step(f"Buy it down to {left}", way, style, note)

    def with_cards(count: int) -> buyoff.PlanPoolBuyOff:
        return buyoff.PlanPoolBuyOff(blow.number, blow.owner, blow.plan._replace(cards=count))

    screen.put("announcement", f"{owner.name} faces {whole}.")
    played = blow.plan.cards
    has_another = not game.table.track_hands or played < owner.hand.possibility
    return [
        h.div(class_="turn-head")[
            h.p[h.b[owner.name], " faces ", blow.cause],
            bool(behind) and h.span(class_="needs")[f"{len(behind)} more waiting"],
        ],
        w.headline(sentence(whole), "bad"),
        case.ban and w.warning(case.ban),
        w.buttons(
            (take(way, "primary") for way in ways[:1]),
            (take(way) for way in ways[1:2]),
            not ways and c.step("Go on", buyoff.DropPoolBlow(blow.number), "primary"),
            style="steps",
        ),
        h.div(class_="scroller turn-choices")[
            (take(way) for way in ways[2:]),
            blow.owner in holders(game)
            and has_another
            and c.step("Add a card", with_cards(played + 1), note="Hero or Drama"),
            bool(played) and c.step("No cards", with_cards(0)),
            c.does("By hand", "blow-by-hand", str(blow.number)),
        ],
    ]
