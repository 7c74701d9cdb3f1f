"""A hero's menu at a shared table, where the dice also wait for a player who may counter."""

from typing import NamedTuple

from stormtable import menus
from stormtable.game.core import secrecy
from stormtable.game.core.commands import GameMove
from stormtable.game.core.state import Game
from stormtable.game.core.viewer import player_of
from stormtable.game.systems.counters import Spend, open_spends
from stormtable.live.pauses import CounterWord
from stormtable.live.seats import Pause, Sharing
from stormtable.menus.cards import ABOUT_THE_HAND, hand_menu
from stormtable.menus.model import SEAT_GROUPS, Choice, Group, Menu, Selection


class CounterAnswer(NamedTuple):
    """A reply to the question whether to counter. It changes the pause, and not the game."""

    word: CounterWord
    spend: str = ""


class SeatMenu:
    def __init__(self, game: Game, sharing: Sharing, hero: str) -> None:
        self._answers: dict[Choice, CounterAnswer] = {}
        self._game, self._hero = game, hero
        spends = open_spends(game)
        pauses = {each.id: sharing.pauses.get(each.id, Pause()) for each in spends}
        asked = (s for s in spends if hero in s.counterers and hero in pauses[s.id].awaited)
        if spend := next(asked, None):
            self._menu = self._question(game, hero, spend, pauses[spend.id])
        else:
            self._menu = menus.menu(game, hero, player_of(hero))
            self._menu.say(is_paused=any(s.who == hero and pauses[s.id].awaited for s in spends))
            if hero in sharing.unasked:
                self._add("other", "Ask me about counters", "", CounterAnswer("ask"))
        self.prompt = self._menu.prompt

    def _add(self, group: Group, label: str, note: str, answer: CounterAnswer) -> None:
        self._answers[Choice(answer.word, group, label, note)] = answer

    def _question(self, game: Game, hero: str, spend: Spend, pause: Pause) -> Menu:
        menu = Menu(secrecy.with_public_names(game), hero, player_of(hero))
        is_holding = hero in pause.holding
        menu.say(
            stage="counter",
            situation=spend.id,
            name=menu.game.name_of(spend.who),
            doing=" plays a card" if spend.is_card else " spends a Possibility",
            aside="The table waits for you" if is_holding else "The dice fall in a moment",
            headline="Counter it?",
            tone="waiting",
            is_waited_for=True,
        )
        counter = menus.counter_by(menu.game, hero, spend)
        menu.add("steps", counter._replace(choice=counter.choice._replace(label="Counter it")))
        self._add("steps", "Do not counter", "", CounterAnswer("let-go", spend.id))
        if not is_holding:
            self._add(
                "instead", "Let me think", "Stops the countdown", CounterAnswer("hold-on", spend.id)
            )
        self._add("instead", "Do not ask again", "in this fight", CounterAnswer("do-not-ask"))
        return menu

    @property
    def choices(self) -> list[Choice]:
        return [*self._menu.choices(*SEAT_GROUPS), *self._answers]

    def move_for(self, selection: Selection) -> GameMove | CounterAnswer:
        if selection.about == ABOUT_THE_HAND:  # These choices hold whatever the table is doing.
            hand = hand_menu(self._game, self._hero, player_of(self._hero))
            return hand.move_for(selection._replace(about=hand.prompt.about))
        for choice, answer in self._answers.items():
            if (choice.id, self.prompt.about) == (selection.choice, selection.about):
                return answer
        return self._menu.move_for(selection)
