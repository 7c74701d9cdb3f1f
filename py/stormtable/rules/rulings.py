"""House rulings: the points that the sources leave open.

A row of `RULINGS` is all that a new ruling needs in order to appear in the settings, in
links and in saves. Links leave defaults out, so a default changes only to correct a wrong answer.
"""

from typing import NamedTuple

from stormtable.rules.errors import Malformed, quoted
from stormtable.rules.words import listed


class Ruling(NamedTuple):
    title: str
    default: str
    choices: dict[str, str]
    reason: str


PLAY_RULINGS = {
    "edition": Ruling(
        "Result charts",
        "1.5",
        {"1.5": "Edition 1.5 (2005)", "1.0": "Edition 1.0 (1990)"},
        "Action Cant refers to the revised edition, but plenty of groups never left the first.",
    ),
    "mixed-round": Ruling(
        "Mixed zone average",
        "up",
        {"up": "Halves round up", "down": "Halves round down"},
        "The mixed zone chart has not survived. We know only that it averaged the two Cants.",
    ),
    "hand-at-2": Ruling(
        "Hand at Cant 2",
        "3",
        {"3": "3 cards", "4": "4 cards"},
        "Action Cant gives 3 in its text and 4 in its chart.",
    ),
    "knockdown-packet": Ruling(
        "Knockdown",
        "no",
        {"no": "Cannot be bought off", "yes": "Is one packet"},
        "Action Cant does not list it among the packets, though classic Torg appears to.",
    ),
    "stymie": Ruling(
        "Stymie",
        "natural",
        {"natural": "Cancels only a roll-again", "any": "Can also cancel a Possibility’s die"},
        "Action Cant defers to the usual rule, and tables differ on whether a die that was "
        "paid for is a roll-again.",
    ),
    "unskilled-dn": Ruling(
        "Unskilled use",
        "2",
        {str(rise): f"DN +{rise}" for rise in range(21)},
        "The rise differs from skill to skill and we have no list of them, so 2 is our pick. "
        "A single roll can have its own.",
    ),
    "free-action": Ruling(
        "Two actions at Cant 4 and 5",
        "uncounted",
        {"uncounted": "Both are free", "shifted": "The second takes +2"},
        "The first action has no penalty. If there are only two, does the second? "
        "From three actions up the readings agree.",
    ),
    "pool-buyoff": Ruling(
        "Torglike buy-off",
        "either",
        {"either": "4 shock or 1 killing", "both": "4 shock and 1 killing"},
        "Torglike names the two effects and does not say whether to choose.",
    ),
    "torg-die": Ruling(
        "TORG die",
        "apart",
        {"apart": "Joins no set", "matches": "Joins the pool's sets"},
        "We could not find Torglike's own section on this die.",
    ),
    "foreign-double": Ruling(
        "Foreign skills",
        "first",
        {"first": "The first add costs double", "all": "Every add costs double"},
        "Torglike doubles the price of learning, which may mean the first add or all of them.",
    ),
    "disconnected-spend": Ruling(
        "Possibilities while disconnected",
        "no",
        {"no": "None can be used", "yes": "Can be used"},
        "Torglike bans it where it describes pools. No classic source that we saw does.",
    ),
    "hand-overflow": Ruling(
        "Drawing with a full hand",
        "no",
        {"no": "Draws nothing", "yes": "Passes the limit until the next refill"},
        "Action Cant treats the hand size as a ceiling, while classic Torg appears to let a "
        "fight push a hand past it.",
    ),
    "wound-penalty": Ruling(
        "Wound penalty",
        "0",
        {"0": "None", **{str(loss): f"-{loss} for each wound" for loss in range(1, 6)}},
        "Edition 1.5 lowers a wounded character's d20 values, and we could not learn by how much.",
    ),
    "aid-retry": Ruling(
        "Treating a patient again",
        "30",
        {"1": "After a minute", "30": "After 30 minutes", "1440": "After a day"},
        "We found no rule on trying again outside a fight. A patient who is bleeding can "
        "always be tried again after a round.",
    ),
    "pool-threat": Ruling(
        "Threat in Torglike",
        "yes",
        {"yes": "A pair must reach the target's Threat", "no": "Any set hits"},
        "Torglike's page on combat has Threat, but it may be older than the rest of its rules.",
    ),
    "pool-stagger": Ruling(
        "Being hit before you act, in Torglike",
        "no",
        {"no": "Does not affect your roll", "yes": "Takes one die from a set of yours"},
        "In Torglike, a faster attack does not spoil its victim's roll. In the One Roll Engine, "
        "on which Torglike is built, the victim loses a die from a set that is still to be used.",
    ),
    "card-counter": Ruling(
        "A card played as a Possibility",
        "no",
        {"no": "Cannot be countered", "yes": "Can be countered"},
        "Our sources describe countering a Possibility, and are silent about a card in its place.",
    ),
    "pool-card": Ruling(
        "A +3 card in Torglike",
        "die",
        {"die": "Adds a die before the roll", "none": "Does nothing"},
        "Torglike keeps the Drama Deck, but we could not find what its cards do to a pool of dice.",
    ),
    "pool-cap": Ruling(
        "Several actions with a large pool",
        "after",
        {"after": "Lose dice, then cap at 10", "before": "Cap at 10, then lose dice"},
        "Extra actions cost dice and a pool stops at ten, but we found no order for the two.",
    ),
    "act-award": Ruling(
        "Award for an act",
        "2",
        {str(award): f"{award} each" for award in range(7)},
        "Our sources say 1 to 3, so the middle is proposed. Any one award can be changed.",
    ),
    "adventure-award": Ruling(
        "Award for an adventure",
        "9",
        {str(award): f"{award} each" for award in range(19)},
        "Our sources say 6 to 12, so the middle is proposed. Any one award can be changed.",
    ),
    "last-act": Ruling(
        "An adventure's last act",
        "included",
        {"included": "Is part of the adventure's award", "both": "Adds an act's award"},
        "We did not find whether the last act is paid as well as the adventure.",
    ),
    "glory-award": Ruling(
        "Several Glories in one adventure",
        "each",
        {"each": "Each pays 3", "once": "Pay 3 in all"},
        "Our sources tell of one Glory, and are silent about a second.",
    ),
    **{
        f"attitude-{attitude}": Ruling(
            f"Charming or persuading {whom}",
            str(usual),
            {str(change): f"DN {change:+}" for change in range(-10, 11)},
            "Attitude changes the DN of charm and persuasion. The amounts are as we recall them.",
        )
        for attitude, whom, usual in (
            ("loyal", "someone loyal", -5),
            ("friendly", "someone friendly", -3),
            ("neutral", "someone neutral", 0),
            ("hostile", "someone hostile", 3),
            ("enemy", "an enemy", 5),
        )
    },
}


def _amount(title: str, default: int, highest: int, reason: str) -> Ruling:
    return Ruling(title, str(default), {str(n): str(n) for n in range(highest + 1)}, reason)


_CLASSIC = "For a new Action Cant hero. The default is classic Torg's."
_BORROWED = (
    "For a new Torglike hero. We did not find its own number, so this is the One Roll Engine's."
)
BUDGET_RULINGS = {
    "attribute-points": _amount("Attribute points", 66, 120, _CLASSIC),
    "skill-adds": _amount("Skill adds", 16, 60, _CLASSIC),
    "most-adds": _amount("Most adds in one skill", 3, 10, _CLASSIC),
    "tag-adds": _amount("Adds in the tag skill", 3, 10, "They count towards the skill adds."),
    "reality-adds": _amount("Least adds in reality", 1, 5, _CLASSIC),
    "pool-points": _amount("Torglike points", 85, 200, _BORROWED),
    "stat-cost": _amount("Points for a die of a stat", 5, 10, _BORROWED),
    "skill-cost": _amount("Points for a die of a skill", 1, 10, _BORROWED),
    "most-dice": _amount("Most dice in a stat or skill", 5, 10, _BORROWED),
    "starting-possibilities": _amount(
        "Possibilities of a new hero", 10, 30, "For both systems. The default is classic Torg's."
    ),
}
"""The numbers by which a hero is made."""
RULINGS = PLAY_RULINGS | BUDGET_RULINGS


class Rulings(NamedTuple):
    """A table's choices. Only those that differ from the default are held, sorted by name."""

    changed: tuple[tuple[str, str], ...] = ()

    def of(self, name: str) -> str:
        for changed, choice in self.changed:
            if changed == name:
                return choice
        return RULINGS[name].default

    def having(self, name: str, choice: str) -> "Rulings":
        """These rulings with one choice changed."""
        if name not in RULINGS:
            raise Malformed(f"There is no house ruling called {quoted(name)}.")
        ruling = RULINGS[name]
        if choice not in ruling.choices:
            raise Malformed(f"{quoted(choice)} is not {listed(ruling.choices, 'or')}.", name)
        changed = {**dict(self.changed), name: choice}
        if choice == ruling.default:
            del changed[name]
        return Rulings(tuple(sorted(changed.items())))

    def describe(self, name: str) -> str:
        return f"{RULINGS[name].title}: {RULINGS[name].choices[self.of(name)]}"


DEFAULT_RULINGS = Rulings()
