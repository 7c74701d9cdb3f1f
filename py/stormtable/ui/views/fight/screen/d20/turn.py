"""A d20 turn in the bottom sheet: the choices before the dice, the result, and the next steps."""

from stormtable.calculators.roll import chance_now
from stormtable.game import actors, reality
from stormtable.game.character import Character
from stormtable.game.d20 import offers as d20_offers
from stormtable.game.d20 import planning, rolling, words
from stormtable.game.d20.action import Plan, Roll
from stormtable.game.d20.narration import working
from stormtable.game.d20.setup import action_of, is_hostile, plan_of, roll_of
from stormtable.game.fight import cards, offers, turn_taking, turns
from stormtable.game.fight.offers import Use
from stormtable.game.recovery import FIRST_AID
from stormtable.game.state import Game
from stormtable.rules.chances import chance
from stormtable.rules.d20.conflict import APPROVED_AS
from stormtable.rules.d20.roll import Outcome
from stormtable.rules.errors import Refusal
from stormtable.rules.words import listed, sentence
from stormtable.ui import markup as h
from stormtable.ui.components import controls as c
from stormtable.ui.components import widgets as w
from stormtable.ui.components.d20_steps import Steps
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.views.fight.screen.d20 import round_card


class Turn:
    def __init__(self, game: Game, actor: str) -> None:
        self.game, self.actor = game, actor
        self.action, self.plan = action_of(game, actor), plan_of(game, actor)
        self.sheet: Character = turns.behind(game, actor)[0]
        self.roll: Roll | None = None
        self.refusal = ""
        try:
            self.roll = roll_of(game, actor)
        except Refusal as refusal:
            self.refusal = refusal.sentence

    def paint(self, screen: Screen) -> Node:
        roll = self.roll
        if roll is None:
            name = actors.name_of(self.game, self.actor)
            screen.put("announcement", f"{name} to act. {self.refusal}")
            return [self._head(), w.warning(self.refusal), self._choices()]
        screen.flag("needs-damage", d20_offers.lacks_damage(roll))
        if rolled := roll.outcome:
            return self._result(screen, roll, rolled, self._steps(roll))
        screen.flag("takes-d20")
        if roll.dice.first:
            return self._next_die(screen, roll, self._steps(roll))
        odds = chance_now(roll, roll.dice) if len(roll.setup.tasks) == 1 else None
        judged = roll.setup.tasks[0].dn is not None
        needs = (
            words.needs(self.game, roll)
            if judged
            else "Roll"
            if roll.base.defence
            else "Tap a target"
        )
        screen.put("announcement", f"{self.game.name_of(roll.who)} to act. {needs}.")
        return [
            self._head(h.span(class_="needs")[needs, odds is not None and f", {chance(odds)}"]),
            self._circumstances(roll),
            self._choices(),
        ]

    def _steps(self, roll: Roll) -> Steps:
        offered = d20_offers.for_action(self.game, self.actor)
        return Steps(self.game, self.actor, roll, offered, {})

    def _head(self, *more: Node) -> Node:
        game, roll = self.game, self.roll
        is_one = roll is not None and not roll.comrades
        name = game.name_of(roll.who) if roll and is_one else actors.name_of(game, self.actor)
        names = listed(map(game.name_of, dict.fromkeys(roll.targets))) if roll else ""
        doing = f" defends with {self.plan.skill}" if self.plan.defence else names and f" › {names}"
        return h.div(class_="turn-head")[h.p[h.b[name], doing], more]

    def _circumstances(self, roll: Roll) -> Node:
        text = words.circumstances(roll)
        return h.p(class_="circumstances")[sentence(text)] if text else None

    def _use(self, use: Use) -> Node:
        sheet, plan = self.sheet, self.plan
        tool, is_on = sheet.tool(use.tool), use == plan[:2] and not (plan.defence or plan.purpose)
        damage = tool and sheet.damage_with(tool)
        damage = plan.damage if is_on and plan.damage is not None else damage
        is_approved = APPROVED_AS.get(use.skill, "attack") in turns.line_of(self.game).approved
        note = (
            tool and h.span(class_="skill")[use.skill, " "],
            str(sheet.value(use.skill)),
            damage is not None and f", dmg {damage}",
            sheet.is_unskilled_in(use.skill) and ", unskilled",
            is_approved and sheet.is_hero and is_hostile(Plan(*use)) and ", approved",
        )
        reconnects = reality.is_reconnecting(sheet, Plan(*use))
        return c.step(
            "Reconnect" if reconnects else sentence(use.tool or use.skill or "No skill"),
            offers.choosing(self.actor, use),
            note=use.skill and note,
            on=is_on,
        )

    def _task(self, move: turn_taking.TryTask) -> Node:
        label, note, is_on = offers.task_in_words(self.game, move)
        return c.step(label, move, note=note, on=is_on)

    def _other_deeds(self) -> Node:
        """A task's steps and first aid, where there is call for them."""
        game, actor, side = self.game, self.actor, self.game.combatants[self.sheet.id].side
        if actors.is_mob(actor):
            return None
        tries = offers.task_steps(game, actor)
        # Fallen henchmen would push a villain's weapons out of view.
        allies = (one for one in turns.on_side(game, side) if side == "heroes" or one.kind != "ord")
        aid = offers.first_aid(game, actor, allies)
        return [
            map(self._task, tries),
            (
                c.step(
                    "First aid",
                    m,
                    note=game.name_of(m.patient),
                    on=self.plan.targets == (m.patient,),
                )
                for m in aid
            ),
        ]

    def _defences(self) -> Node:
        moves = offers.defences(self.game, self.actor) if not self.plan.defence else []
        return [
            c.step(f"{self.game.name_of(move.who)} defends", move, key="d" * (at == 0))
            for at, move in enumerate(moves)
        ]

    def _choices(self) -> Node:
        game, actor, plan, is_mob = self.game, self.actor, self.plan, actors.is_mob(self.actor)
        is_down = self.roll is None and self.sheet.health.knocked_down
        own = Use(plan.skill, plan.tool)
        uses = [] if is_down else offers.uses_of(game, actor)
        is_listed = own in uses or plan.defence or plan.purpose or is_down or own.skill == FIRST_AID
        trained = [use for use in uses if use.tool or not self.sheet.is_unskilled_in(use.skill)]
        last, resume = self.action.last, planning.ResumeRoll(actor)
        together = offers.planning(actor, Plan(together=not plan.together), "together")
        if self.action.acted:
            ending = [c.step("The others hold back", rolling.EndAction(actor), key="e")]
        else:
            ending = [
                not is_down and c.step("Done", turn_taking.Pass(actor), key="e"),
                c.step("Wait", turn_taking.Wait(actor), key="w"),
            ]
        return h.div(class_="turn-choices")[
            h.div(
                id=f"choices-{self.sheet.id}",
                class_="scroller",
                role="group",
                aria_label="What to do",
            )[
                is_down and c.step("Stand up", turn_taking.Pass(actor), "primary", key="e"),
                round_card.setback(game, actor),
                last
                and offers.live(game, [resume])
                and c.step("Use the last roll", resume, note=last.reading.die_total),
                not is_down and self._other_deeds(),
                map(self._use, [own] * (not is_listed) + trained),
                is_mob and c.step("Many-on-One", together, on=plan.together),
                not is_mob and c.step("Defend", turn_taking.Defend(actor), on=plan.defence),
                self._defences(),
                ending,
                map(self._use, (use for use in uses if use not in trained)),
            ],
            c.opens("More", "more", key="o"),
        ]

    def _dice(self, roll: Roll, *more: Node) -> Node:
        return h.p(class_="dice")[map(w.thrown, roll.reading.thrown), more]

    def _next_die(self, screen: Screen, roll: Roll, steps: Steps) -> Node:
        title, odds = words.next_die(roll), chance_now(roll, roll.dice)
        screen.put("announcement", title)
        return [
            self._head(h.span(class_="needs")[odds is not None and f"{chance(odds)} now"]),
            h.div(class_="verdict")[
                w.headline(title, "waiting"), self._dice(roll, w.die("?", 20, "next"))
            ],
            w.buttons(
                steps.counter_in_a_fight(),
                c.step("Clear", rolling.ClearDice(self.actor), "quiet", key="Backspace"),
            ),
        ]

    def _result(self, screen: Screen, roll: Roll, rolled: Outcome, steps: Steps) -> Node:
        game, actor = self.game, self.actor
        (said, tone), told = words.verdict(roll, rolled), working(roll, rolled)
        if any(aim.is_foiled for aim in roll.aims):
            said, tone = f"{said}, but Opponent Fails", ""
        screen.put("announcement", f"{said}.{' Glory.' * rolled.glory}")
        glory = offers.live(game, [cards.PlayOnRoll(actor, "Glory", roll.who)] * rolled.glory)
        notes = (words.circumstances(roll), "countered" * roll.dice.countered)
        return [
            self._head(),
            h.div(class_="verdict")[w.headline(said, tone), self._dice(roll)],
            h.p(class_="working")[told, [f"; {note}" for note in notes if note]],
            w.buttons(
                steps.in_a_fight(rolled, d20_offers.lacks_damage(roll)),
                [c.step("Glory! Play the card", move, "spend", key="g") for move in glory],
                style="steps",
            ),
            h.div(class_="turn-choices")[
                h.div(class_="scroller")[
                    steps.quieter_in_a_fight(rolled),
                    bool(roll.hits) and self._defences(),
                    c.step("Clear", rolling.ClearDice(actor), key="Backspace"),
                ],
                c.opens("More", "more", key="o"),
            ],
        ]
