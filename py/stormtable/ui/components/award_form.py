"""The award that ends an act or an adventure: proposed, and open to change until it is given."""

from stormtable.formats.fields import Draft, Number
from stormtable.game.campaign import story
from stormtable.game.campaign.story import Share
from stormtable.game.core.limits import HIGHEST_SCORE, MOST_POSSIBILITIES
from stormtable.game.core.state import Game
from stormtable.rules import awards
from stormtable.rules.errors import Refusal
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen

ENDING = "ending"
"""In the draft: `act` or `adventure`. The form's fields start with the same word."""
_LABELS = {"award": "Award", "subplots": "Subplots", "dramas": "Drama"}


def is_its_field(name: str) -> bool:
    return name.startswith(ENDING)


class _Fields:
    """A field shows the proposed number until another is typed."""

    def __init__(self, screen: Screen, draft: Draft) -> None:
        self._screen, self._draft = screen, draft
        self.faults: list[str] = []

    def ask(self, key: str, label: str, proposed: int, whose: str = "") -> tuple[int, Node]:
        most = MOST_POSSIBILITIES if key.startswith("award") else HIGHEST_SCORE
        name, full_label = f"{ENDING}-{key}", f"{label}: {whose}" if whose else label
        text = self._screen.values[name] = self._draft.get(name, str(proposed))
        try:
            number = Number(name, 0, most)({name: text})
        except Refusal as refusal:
            number = 0
            self._screen.invalid.append(name)
            self.faults.append(f"{full_label}. {refusal.sentence}")
        field = h.input(name=name, inputmode="numeric", autocomplete="off", aria_label=full_label)
        return number, h.label[label, field]


def _row(game: Game, fields: _Fields, proposed: Share, glories: int | None) -> tuple[Share, Node]:
    """`glories` is None for an act."""
    hero, parts = game.characters[proposed.who], list(_LABELS)[: 2 if glories is None else 3]
    numbers, inputs = zip(
        *(
            fields.ask(f"{part}-{hero.id}", _LABELS[part], getattr(proposed, part), hero.name)
            for part in parts
        ),
        strict=True,
    )
    share = Share(hero.id, *numbers)
    total = share.total(glories or 0)
    return share, h.li(data_accent=accent(hero.cosm))[
        h.p[portrait(hero), h.b[hero.name]],
        inputs,
        h.p(class_="total")[h.b[f"+{total}"], " ", h.small[f"to {hero.possibilities + total}"]],
    ]


def _hint(game: Game, is_last: bool) -> str:
    words = f"A subplot pays {awards.SUBPLOT_AWARD}"
    if is_last:
        words += (
            f", a Drama card that is still held {awards.DRAMA_AWARD}, "
            f"and a Glory {awards.GLORY_AWARD} to every hero"
        )
    elif game.table.glories:
        words += ". Glory is paid when the adventure ends"
    if game.table.counts_hands:
        dramas = ", and no Hero card is counted as a Drama" if is_last else ""
        words += f". Check that no Alertness or Connection is counted as a subplot{dramas}"
    return words + "."


def paint(screen: Screen, game: Game, draft: Draft) -> bool:
    """Whether an award is being proposed."""
    if draft.get(ENDING) not in ("act", "adventure"):
        return False
    is_last, fields, told = draft[ENDING] == "adventure", _Fields(screen, draft), game.table.story
    usual = awards.usual_award(is_last, game.table.rulings)
    each, for_all = fields.ask("award", "For every hero", usual)
    glories, for_glory = (
        fields.ask("glories", "Glories played", story.proposed_glories(game))
        if is_last
        else (None, None)
    )
    proposed = (share._replace(award=each) for share in story.proposed_shares(game, is_last))
    rows = [_row(game, fields, share, glories) for share in proposed]
    shares = tuple(share for share, _ in rows)
    move = story.EndAct(shares) if glories is None else story.EndAdventure(shares, glories)
    occasion = f"adventure {told.adventure}" if is_last else f"act {told.act}"
    rulings = ["adventure-award", "last-act"] if is_last else ["act-award"]
    if is_last and game.table.glories > 1:
        rulings.append("glory-award")
    screen.put(
        f"{screen.view}-ending",
        [
            h.h2[f"The end of {occasion}"],
            h.div(class_="fields")[for_all, for_glory],
            h.ul(class_="shares")[(row for _, row in rows)],
            w.hint(_hint(game, is_last)),
        ],
    )
    give = w.checked_button(game, "Give the award", move, "primary", f"Ends {occasion}")
    screen.put(f"{screen.view}-give", w.warning(fields.faults[0]) if fields.faults else give)
    screen.put(f"{screen.view}-ruled", w.ruled_by(game.table.rulings, *rulings))
    return True
