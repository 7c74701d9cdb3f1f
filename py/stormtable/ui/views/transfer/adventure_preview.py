"""What importing an adventure would do, and the questions that its file leaves open."""

from collections.abc import Callable

from stormtable.content.foes import stock_foes
from stormtable.formats.adventures import cast, reading
from stormtable.formats.adventures.foe_names import write_foes
from stormtable.formats.adventures.sections import Notice
from stormtable.game.campaign import bestiary, manuscripts
from stormtable.game.campaign.adventure import WrittenAct
from stormtable.game.campaign.manuscripts import ImportAdventure
from stormtable.game.characters.character import KIND_NAMES, Character
from stormtable.game.core.state import Game
from stormtable.rules.errors import quoted
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.rules.words import counted, listed
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.stat_block import stat_block
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.wording.scenes import summary_with

_FIELD = "stand-in-"
_MOST_LISTED = 100
_MOST_NAMED = 6


def _some_of(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{more} more"] if more > 0 else [])])


def _notice(notice: Notice) -> Node:
    return [h.b[f"Line {notice.line}, {quoted(notice.text.strip())}. "], notice.reason]


def _act(act: WrittenAct) -> Node:
    rows = (
        h.li[h.b[each.title], " ", h.small[summary_with(each, write_foes(each.foes))]]
        for each in act.scenes
    )
    return [act.title and h.h3[act.title], h.ol(class_="outline")[rows]]


class AdventurePreview:
    def __init__(self, text: str, game: Game) -> None:
        self._text, self._chosen = text, dict[str, str]()
        self._read_at(game)

    def _read_at(self, game: Game) -> None:
        self._reading, self._game = reading.read(self._text, game), game
        self._missing = cast.missing_foes(self._reading, game)

    def _keep_up_with(self, game: Game) -> None:
        """The bestiary or the cosms may have changed, or another table may be open."""
        if game is not self._game:
            self._read_at(game)

    def answer(self, field: str, text: str) -> None:
        at = field.removeprefix(_FIELD)
        for name in self._missing[int(at) : int(at) + 1] if at.isdigit() else ():
            self._chosen[name] = text

    def move(self, game: Game, as_a_new_one: bool) -> ImportAdventure:
        self._keep_up_with(game)
        updates = "" if as_a_new_one else self._updated(game)
        return cast.importing(self._reading, game, self._chosen, updates)

    def _updated(self, game: Game) -> str:
        return manuscripts.adventure_called(game, self._reading.manuscript.title)

    def _questions(self, screen: Screen, game: Game) -> Node:
        written, system = self._reading.manuscript, self._reading.system
        sources = {
            "In this file": [each.name for each in written.stat_blocks],
            "In the bestiary": [each.name for each in game.bestiary.values()],
            "With the numbers of a stock foe": [each.sheet.name for each in stock_foes(system)],
        }
        choices = h.html(
            h.optgroup(label=title)[w.options(tuple((name, name) for name in names))]
            for title, names in sources.items()
            if names
        )
        questions = []
        for at, name in enumerate(self._missing[:_MOST_LISTED]):
            screen.values[f"{_FIELD}{at}"] = self._chosen.get(name, "")
            nobody = h.option(value="")["Leave them out, and keep the name in the notes"]
            question = f"No stat block was found for {quoted(name)}. Who is meant?"
            questions.append(h.label[question, h.select(name=f"{_FIELD}{at}")[nobody, choices]])
        return questions and h.div(class_="panel questions")[questions]

    def _changes(self, game: Game, key: str) -> Node:
        written = self._reading.manuscript
        matches = manuscripts.matched_scenes(game, key, written.scenes)
        removed, kept = manuscripts.unmatched_scenes(game, key, matches)
        edited = [each for each in matches if each and game.scenes[each].is_edited]
        replaced = [
            each.name
            for each in written.stat_blocks
            if manuscripts.own_block(game, key, each.name) and not bestiary.is_on_file(game, each)
        ]

        def titles(keys: list[str]) -> list[str]:
            return [game.scenes[each].title for each in keys]

        facts = {
            "New": [s.title for s, match in zip(written.scenes, matches, strict=True) if not match],
            "No longer in the file, and deleted": titles(removed),
            "Not in the file, and kept as single scenes": titles(kept),
            "Changed in the page, and replaced by the file": titles(edited),
            "Stat blocks that are replaced": replaced,
        }
        return [
            w.hint("This adventure is here already. An update keeps what is played or skipped."),
            w.bullets(f"{what}: {_some_of(names)}." for what, names in facts.items() if names),
        ]

    def _stat_block(self, sheet: Character) -> Node:
        about = KIND_NAMES[sheet.kind]
        if sheet.kind != "ord":
            about += f", {counted(sheet.possibilities, 'Possibility')}"
        summary = h.summary[sheet.name, " ", h.small[about]]
        return h.details[summary, h.div(class_="block")[stat_block(sheet)]]

    def paint(self, screen: Screen, game: Game, do_import: Callable[[str], None]) -> Node:
        self._keep_up_with(game)
        written, system, notices = self._reading
        updated, blocks = self._updated(game), written.stat_blocks
        size = f"{counted(len(written.scenes), 'scene')} and {counted(len(blocks), 'stat block')}"
        screen.put("announcement", f"Found an adventure with {size}")
        label = "Import and update the adventure" if updated else "Import the adventure"
        more = len(notices) - _MOST_LISTED
        return [
            w.headline(written.title),
            w.hint(f"An adventure for {SYSTEM_NAMES[system]}, with {size}."),
            updated and self._changes(game, updated),
            self._questions(screen, game),
            w.bullets(map(_notice, notices[:_MOST_LISTED])),
            more > 0 and w.hint(f"And {more} more like these."),
            w.buttons(
                w.button(label, do_import, style="primary"),
                updated and w.button("Import as a second adventure", do_import, "new"),
            ),
            h.div(class_="panel")[h.h2["Scenes"], map(_act, written.acts)],
            blocks
            and h.div(class_="panel")[h.h2["For the bestiary"], map(self._stat_block, blocks)],
        ]
