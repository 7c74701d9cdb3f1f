"""Two or three devices under random play and random sending, against a model of who knew what.

The model keeps every event, each with all the events that its device knew of. That is too much for
a link, but it leaves no doubt about which changes are the latest.
"""

import random
from typing import NamedTuple

import pytest

from stormtable.game.characters import sheet
from stormtable.game.characters.improvement import Improve
from stormtable.game.characters.links.sheet_parts import parts_of
from stormtable.game.core.ledger import Award, SpendByHand
from stormtable.rules.advancement import Improvement
from tests.game.devices import Device
from tests.game.support import JUNO

COUNTS = {"health/wounds": "wounds", "health/shock": "shock", "bubble": "bubble"}
SKILL, START = "skills/juggling", 500


class Event(NamedTuple):
    part: str
    value: int
    past: frozenset = frozenset()
    is_blow: bool = False


class Evening:
    def __init__(self, seed):
        self.dice, self.events = random.Random(seed), []
        gm = Device().play(sheet.SetCount(JUNO, "possibilities", START))
        self.devices = [gm, *(Device(name, gm.link()) for name in "pq"[: 1 + seed % 2])]
        self.known = dict.fromkeys(self.devices, frozenset())
        """By device, the numbers of the events that it knows of."""

    def note(self, device, part, value, is_blow=False):
        self.events.append(Event(part, value, self.known[device], is_blow))
        self.known[device] |= {len(self.events) - 1}

    def of(self, part, numbers):
        return {n: self.events[n] for n in numbers if self.events[n].part == part}

    def latest(self, device, part):
        events = self.of(part, self.known[device])
        return [e for n, e in events.items() if not any(n in o.past for o in events.values())]

    def play(self, device):
        part = self.dice.choice([*COUNTS, *COUNTS, "possibilities", SKILL])
        if part == "possibilities":
            amount = self.dice.choice([-1, 2])
            device.play(Award(amount, JUNO) if amount > 0 else SpendByHand(JUNO))
            self.note(device, part, amount)
        elif part == SKILL:
            adds = self.adds(device)
            device.play(Improve(JUNO, "juggling", Improvement("skill", adds, adds + 1), "DEX"))
            self.note(device, part, adds + 1)
        else:
            old = self.value(device, part)
            new = self.dice.choice([each for each in (0, 0, 1, 1, 2) if each != old])
            device.play(sheet.SetCount(JUNO, COUNTS[part], new))
            self.note(device, part, new, is_blow=new > old and part != "bubble")

    def value(self, device, part):
        return parts_of(device.juno).get(part, 0)

    def adds(self, device):
        skill = device.juno.skill("juggling")
        return skill.adds if skill else 0

    def send(self, device):
        return device.link(), self.known[device]

    def open(self, device, sent):
        """Takes the link, checks the sheet against the model, and gives what was asked."""
        link, known = sent
        asked = device.asked(link)
        device.take(link, {part: self.dice.choice(["mine", "theirs"]) for part in asked})
        self.known[device] |= known
        assert set(asked) <= set(COUNTS)
        for part in COUNTS:
            if part in asked:
                self.note(device, part, self.value(device, part))
            else:
                self.check_nothing_is_lost(device, part)
        self.check_the_account(device)
        return asked

    def check_nothing_is_lost(self, device, part):
        latest, value = self.latest(device, part), self.value(device, part)
        assert {each.value for each in latest} - {0} == {value} - {0}
        assert sum(each.is_blow for each in latest) < 2
        for healing in (each for each in latest if value and not each.value):
            # It yields only to a value that arose from nothing, unknown to the healer.
            unseen = self.of(part, self.known[device] - healing.past).values()
            assert any(each.value and self.could_follow_a_blank(each) for each in unseen)

    def could_follow_a_blank(self, event):
        before = self.of(event.part, event.past)
        latest = [e for n, e in before.items() if not any(n in o.past for o in before.values())]
        return not any(each.value for each in latest)

    def check_the_account(self, device):
        known = self.known[device]
        levels = {each.value for each in self.of(SKILL, known).values()}
        gained = sum(each.value for each in self.of("possibilities", known).values())
        paid = sum(max(2, level) for level in levels)
        assert device.juno.possibilities == START + gained - paid
        assert self.adds(device) == max(levels, default=0)


@pytest.mark.parametrize("seed", range(30))
def test_no_change_is_lost_without_a_question_and_all_agree_in_the_end(seed):
    evening = Evening(seed)
    dice, (gm, *players) = evening.dice, evening.devices
    sent = [evening.send(gm)]
    for _ in range(70):
        device, luck = dice.choice(evening.devices), dice.randrange(10)
        if luck < 5:
            evening.play(device)
        elif luck < 7:
            sent.append(evening.send(device))
        else:
            evening.open(device, dice.choice(sent[-2:] if luck < 9 else sent))
    for player in players:
        evening.open(gm, evening.send(player))
    for player in players:
        assert evening.open(player, evening.send(gm)) == []
        assert evening.open(player, dice.choice(sent)) == []
        assert player.juno == gm.juno


@pytest.mark.parametrize("seed", range(10))
def test_devices_that_take_turns_are_never_asked_anything(seed):
    evening = Evening(seed)
    device = evening.devices[0]
    for _ in range(15):
        for _ in range(evening.dice.randrange(5)):
            evening.play(device)
        following = evening.dice.choice(evening.devices)
        assert evening.open(following, evening.send(device)) == []
        assert following.juno == device.juno
        device = following
