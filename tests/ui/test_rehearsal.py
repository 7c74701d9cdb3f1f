"""A move that is played ahead, under the finger, is the plain move or else nothing at all."""

import random

import pytest
from hypothesis import settings

from stormtable.ui.rehearsal import MOVES, rehearse
from stormtable.ui.views.roll import RollView
from tests.support import Player
from tests.ui.test_random_play import RandomPlay

_ARGUMENTS = {"face": "10", "boost": "action", "take": "1"}


class Hesitant(Player):
    """Touches every button and slides off before each step. A twin plays plainly."""

    def __init__(self, link):
        self._twin, self._checks = Player(link), False
        super().__init__(link)
        self.app.journal.game = self._twin.game
        for player in (self, self._twin):
            player.host._ids, player.app.wide = random.Random(3), True
        self._checks = True

    def _as_the_twin(self):
        twin = self._twin
        if self._checks:
            assert vars(self.screen) == vars(twin.screen)
            assert vars(self.app.journal) == vars(twin.app.journal)
            assert self.store.batches == twin.store.batches
            assert self.host.history == twin.host.history
        return self

    def open(self, link):
        if self._checks:
            self._twin.open(link)
        return super().open(link)._as_the_twin()

    def _hesitate(self):
        dice = self.host._random.getstate()
        for command in sorted(MOVES):
            if decoy := rehearse(self.shell, command, _ARGUMENTS.get(command, "")):
                decoy.drop()
        self.host._random.setstate(dice)

    def type(self, **fields):
        self._twin.type(**fields)
        self._hesitate()
        return super().type(**fields)._as_the_twin()

    def press(self, command, argument=""):
        self._twin.press(command, argument)
        self._hesitate()
        if command not in MOVES:
            return super().press(command, argument)._as_the_twin()
        rehearsal = rehearse(self.shell, command, str(argument))
        assert rehearsal.perform(command, str(argument))
        assert vars(rehearsal.screen) == vars(self._twin.screen)
        return self._settle()._as_the_twin()


class HesitantPlay(RandomPlay):
    kind_of_player = Hesitant


TestHesitantPlay = HesitantPlay.TestCase
TestHesitantPlay.settings = settings(max_examples=20, stateful_step_count=25)


def test_an_exchange_with_a_hesitant_finger():
    player = Hesitant("#").press("example-party").attack("Juno", "Scarab")
    scarab, thug = player.id("Scarab"), player.id("Thug 1")
    player.type(target=f"{scarab},{thug}").type(target=scarab).throw(19)
    had = player.sheet("Scarab").possibilities
    player.press("spend").throw(12).press("deal").press("take", "1,0,0,0")
    assert player.sheet("Scarab").possibilities == had - 1
    assert player.host.history == ["#buyoff", "#roll"]


@pytest.fixture
def player():
    return Player().press("example-party").attack("Juno", "Scarab").throw(15)


def test_a_spend_costs_one_possibility_and_only_when_performed(player):
    had, writes = player.sheet("Juno").possibilities, len(player.store.batches)
    rehearsal = rehearse(player.shell, "spend", "")
    player.host.run()
    assert (player.sheet("Juno").possibilities, len(player.store.batches)) == (had, writes)
    assert rehearsal.perform("spend", "")
    assert not rehearsal.perform("spend", "")
    player.host.run()
    assert player.reloaded().sheet("Juno").possibilities == had - 1


def _in_another_tab(player):
    player.reloaded().press("undo")
    player.catch_up()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda player: player.type(extra=3),
        lambda player: player.open("#log"),
        lambda player: player.press("undo").press("redo"),
        lambda player: player.shell.type("extra", "3"),
        _in_another_tab,
    ],
)
def test_a_rehearsal_is_void_once_anything_has_changed(player, meanwhile):
    had, rehearsal = player.sheet("Juno").possibilities, rehearse(player.shell, "spend", "")
    meanwhile(player)
    assert not rehearsal.perform("spend", "")
    rehearsal.drop()
    player.host.run()
    assert player.sheet("Juno").possibilities == had


def test_a_rehearsal_stands_only_for_its_own_press(player):
    rehearsal = rehearse(player.shell, "face", "7")
    assert not rehearsal.perform("face", "8")
    assert not rehearsal.perform("roll", "7")
    rehearsal.drop()
    assert not rehearsal.perform("face", "7")


def test_nothing_is_rehearsed_while_a_save_is_under_way(player):
    player.shell.press("spend")
    assert rehearse(player.shell, "undo", "") is None
    player.host.run()
    assert rehearse(player.shell, "backup", "") is None
    assert player.host.downloads == {}


def test_a_fault_in_a_rehearsal_leaves_no_trace(player, monkeypatch):
    def fail(*_):
        raise ZeroDivisionError

    before = player.game
    monkeypatch.setattr(RollView, "answer", fail)
    assert rehearse(player.shell, "spend", "") is None
    assert (player.game, player.app.host, [*player.host.work]) == (before, player.host, [])
    assert player.app.shelf.is_saved
