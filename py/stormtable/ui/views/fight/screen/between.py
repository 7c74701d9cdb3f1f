"""The fight screen while no fight is on: what the last one left, and who is in the next."""

from stormtable.formats.fields import Draft
from stormtable.game import clock, healing, recovery
from stormtable.game.d20 import narration
from stormtable.game.d20.action import Plan
from stormtable.game.d20.rolling import Deal
from stormtable.game.d20.setup import prepare
from stormtable.game.fight import cards, encounters, offers, turn_taking
from stormtable.game.offers import offer
from stormtable.game.state import Game
from stormtable.rules.awards import GLORY_AWARD, paying_glories
from stormtable.rules.d20.recovery import DAY, K_SECONDS, MINUTE
from stormtable.rules.d20.roll import final_dns
from stormtable.rules.reality import ROUND_SECONDS
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import fate
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

_FEW = 12
"""Up to so many characters at a table, all are taken to be in its next fight."""


def chosen(game: Game, draft: Draft) -> tuple[str, ...]:
    if "fighters" in draft:
        return tuple(each.id for each in game.in_play if each.id in draft["fighters"].split(","))
    living = [each for each in game.in_play if not each.health.dead]
    return tuple(each.id for each in living if each.is_hero or len(living) <= _FEW)


def _aid_dn(game: Game, move: turn_taking.GiveFirstAid) -> str:
    roll = prepare(game, move.who, Plan(recovery.FIRST_AID, targets=(move.patient,)))
    return f"DN {final_dns(roll.setup)[0]}{', unskilled' * roll.base.unskilled}"


def _care(game: Game) -> Node:
    buttons = [
        c.step("Apply the result", Deal(actor), "primary", narration.story(game, action.roll))
        for actor, action in game.actions.items()
        if action.roll and action.roll.has_care_to_give
    ]
    for move in offers.care(game):
        if isinstance(move, turn_taking.GiveFirstAid):
            patient = game.characters[move.patient]
            note = f"By {game.name_of(move.who)}, {_aid_dn(game, move)}"
            buttons.append(c.step(f"First aid for {patient.name}", move, note=note))
        elif isinstance(move, turn_taking.TryRecovery):
            note = f"Toughness, DN {recovery.recovery_dn(game.characters[move.who])}"
            buttons.append(c.step(f"{game.name_of(move.who)} rolls to recover", move, note=note))
    for hero in (each for each in game.party if any(each.damage)):
        note = "All shock goes" if hero.damage.shock else "1 killing goes"
        buttons.append(c.step(f"Heal {hero.name}", healing.Heal(hero.id), note=note))
    if any(each.mending.next_aid == ROUND_SECONDS for each in game.party):
        buttons.append(c.step("A round passes", clock.NextRound(), note="To try first aid again"))
    if any(any(each.health) for each in game.party):
        buttons.append(
            c.step(
                "30 minutes pass", clock.PassMinutes(K_SECONDS // MINUTE), note="Shock and a K go"
            )
        )
        buttons.append(c.step("A day passes", clock.PassMinutes(DAY // MINUTE)))
    return c.group("Mending", buttons)


def _what_follows(game: Game) -> Node:
    """After a fight, the story goes on."""
    award = GLORY_AWARD * paying_glories(game.table.glories, game.table.rulings)
    note = f"{award} each, now and not at the adventure’s end"
    glory = [
        c.step("Award the Glory", m, note=note) for m in offers.live(game, [cards.AwardGlory()])
    ]
    if not (glory or game.aftermath):
        return None
    endings = (
        h.a(class_="button", href=f"#table?end={e}")[f"End {e}"] for e in ("act", "adventure")
    )
    return w.buttons(w.move_button("New scene", clock.NewScene()), endings, glory, style="aside")


def paint(screen: Screen, game: Game, draft: Draft) -> None:
    screen.values["fighters"] = ",".join(chosen(game, draft))
    chips = (
        h.label(class_="chip")[
            h.input(type="checkbox", name="fighters", value=sheet.id), h.span[sheet.name]
        ]
        for sheet in sorted(game.in_play, key=lambda each: not each.is_hero)
    )
    screen.put("fight-fighters", chips)
    prepared = (
        w.offer_button(
            f"Start {each.name}",
            offer(game, encounters.StartEncounter(key)),
            "primary",
            encounters.describe(game, each),
        )
        for key, each in game.encounters.items()
    )
    screen.put("fight-encounters", prepared)
    screen.put(
        "fight-aftermath",
        [
            game.aftermath and (h.h2["After the last fight"], w.bullets(game.aftermath)),
            fate.of_the_bleeding(game.party),
            _care(game),
            _what_follows(game),
        ],
    )
