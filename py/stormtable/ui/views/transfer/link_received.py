"""`#share?data=...`: what a link from someone else holds. Nothing changes until the user agrees."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

from stormtable.formats import links, sharing
from stormtable.formats.fields import Draft
from stormtable.formats.sheets import statblock
from stormtable.game.campaign import world
from stormtable.game.campaign.world import TableSetup
from stormtable.game.characters import roster
from stormtable.game.characters.character import Character
from stormtable.game.characters.links import merging
from stormtable.game.characters.links.merging import Conflict, Resolution, TakeCharacter
from stormtable.game.characters.links.sheet_parts import in_words, label_of
from stormtable.game.core.commands import GameMove
from stormtable.game.core.differences import cosm_facts, differences, sheet_differences
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, new_table
from stormtable.rules.cosms import COSMS
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.rules.words import sentence
from stormtable.storage import Slot
from stormtable.ui import markup as h
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.transfer import shared_setup
from stormtable.ui.views.transfer.questions import UNANSWERED, select
from stormtable.wording.events.characters import overspending

_read = lru_cache(maxsize=1)(sharing.read)


def _choices(*buttons: Node) -> Node:
    return w.buttons(buttons, h.a(class_="button", href="#table")["No, thanks"])


def _field(part: str) -> str:
    return f"keep:{part}"


class LinkReceivedView(View):
    name, title = "share", "Shared with you"
    parameters = ("data", "v")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._answers: dict[str, str] = {}
        self._others: dict[Slot, Journal] | None = {}
        """None while they are being read."""

    def enter(self, carried: Draft) -> None:
        async def look() -> None:
            try:
                self._others = await self.app.storage.others()
            finally:
                self._others = self._others or {}

        self._answers, self._others = {}, {}
        if not self.app.storage.trouble:
            self._others = None
            self.app.later(look())

    def typed(self, name: str, text: str, finished: bool) -> None:
        self._answers[name] = text

    @property
    def _shared(self) -> sharing.Shared:
        return _read(self.app.link)

    def answer(self, screen: Screen) -> Node:
        character, setup, _ = self._shared
        if self._others is None:
            return w.hint("Looking through your tables…")
        if character:
            block = h.pre[statblock.write(character)]
            return [w.headline(character.name), self._character(character), block]
        return setup and [w.headline(f"The set-up of {setup.name}"), self._setup(setup)]

    def _elsewhere(self, has_it: Callable[[Game], object]) -> list[Node]:
        """A button for each other table that the link belongs to."""
        return [
            w.button(
                f"Open {journal.game.table.name} to compare", self.do_open, slot.name, "primary"
            )
            for slot, journal in (self._others or {}).items()
            if slot.name != self.app.storage.slot and has_it(journal.game)
        ]

    def _what_changes(self, changes: list[str]) -> Node:
        heading = h.h2[f"What would change at {self.game.table.name}"]
        return [heading, w.bullets(changes)] if changes else None

    # A character

    def _same(self, game: Game) -> Character | None:
        character, _, lineage = self._shared
        return character and merging.same_character(game, character, lineage)

    def _twin(self, character: Character) -> Character | None:
        twin = self._same(self.game) or roster.named(self.game, character.name)
        return twin if twin and twin.system == character.system else None

    def _taking(self, character: Character, twin: Character | None) -> TakeCharacter:
        game, (_, setup, lineage) = self.game, self._shared
        who = twin.id if twin else ""
        is_kin = bool(twin) and merging.shares_a_past(game, who, self.app.journal.log, lineage)
        answers = {
            name.removeprefix(_field("")): cast(Resolution, text)
            for name, text in self._answers.items()
            if text and name.startswith(_field(""))
        }
        if setup and self._takes_setup(setup, who):
            setup = shared_setup.completed(game, setup)
            is_news = setup.id == game.table.follows or shared_setup.changes(game, setup)
            return TakeCharacter(
                character, lineage, who, is_kin, answers, setup if is_news else None
            )
        return TakeCharacter(character, lineage, who, is_kin, answers)

    def _takes_setup(self, setup: TableSetup, who: str) -> bool:
        if "setup" in self._answers:
            return self._answers["setup"] == "theirs"
        return shared_setup.comes_with_character(self.app, setup, who)

    def _character(self, character: Character) -> Node:
        game, twin = self.game, self._twin(character)
        elsewhere = [] if self._same(game) else self._elsewhere(self._same)
        found = bool(elsewhere) and w.hint(f"You have {character.name} at another table.")
        style = "" if twin or elsewhere else "primary"
        if game.characters and character.system != game.table.system:
            start = f"Start a new {SYSTEM_NAMES[character.system]} table with them"
            return [found, _choices(elsewhere, w.button(start, self.do_new_table, style=style))]
        add = w.button(f"Add to {game.table.name}", self.do_add, style=style)
        place = self._place(twin.id if twin else "")
        if twin and not elsewhere:
            return self._merge(self._taking(character, twin), place, not self._same(game) and add)
        start_anew = bool(game.characters) and w.button("Start a new table", self.do_new_table)
        return [found, place, _choices(elsewhere, add, start_anew)]

    def _place(self, who: str) -> Node:
        setup = self._shared.setup
        changes = setup and shared_setup.changes(
            self.game, shared_setup.completed(self.game, setup)
        )
        if not (setup and changes):
            return None
        choices = {"theirs": "Take the link’s", "mine": "Keep mine"}
        chosen = "theirs" if self._takes_setup(setup, who) else "mine"
        return [
            h.h2["The link’s place and settings"],
            w.bullets(changes),
            shared_setup.age(self.app, setup),
            select(
                self.name, "setup", f"Place and settings at {self.game.table.name}", choices, chosen
            ),
        ]

    def _merge(self, move: TakeCharacter, place: Node, add: Node) -> Node:
        game = self.game
        questions, overspent = move.questions(game), move.overspending(game)
        changes = sheet_differences(game.character(move.into), move.merged(game))
        why = (
            "Both tables have changed these."
            if move.shares_a_past
            else "Nothing tells which table changed these, or which sheet is newer."
        )
        update = w.button("Update", self.do_update, None, "primary", "Undo takes it back")
        done = w.button("Done", self.do_update, style="primary")
        return [
            self._what_changes(changes),
            not (changes or questions) and w.hint("The link has nothing new for your sheet."),
            w.warning(f"{sentence(overspending(overspent))}.") if overspent else None,
            bool(questions) and [h.h2["Which to keep"], w.hint(why), map(self._ask, questions)],
            place,
            _choices(
                update if changes or questions or place else done,
                len(questions) > 1 and w.button("Choose the link’s for all", self.do_all_theirs),
                add,
            ),
        ]

    def _ask(self, question: Conflict) -> Node:
        part, name = question.part, _field(question.part)
        mine, theirs = (in_words(part, value) for value in (question.mine, question.theirs))
        choices = {"mine": f"Mine: {mine}", "theirs": f"The link’s: {theirs}"}
        texts = None
        if part == "notes":
            texts = [h.pre[text] for text in choices.values()]
            choices = {"both": "Both", "mine": "Mine", "theirs": "The link’s"}
        elif question.both is not None:
            if question.mine == question.theirs:
                choices = {"mine": f"The same damage, entered at both: {mine}"}
            choices["both"] = f"Different blows, added up: {question.both}"
        label, chosen = sentence(label_of(part)), self._answers.get(name, "")
        asked = select(self.name, name, label, UNANSWERED | choices, chosen)
        return [texts, h.div(class_="fields asks")[asked]]

    # A set-up

    def _setup(self, setup: TableSetup) -> Node:
        game = self.game
        fits = not game.characters or game.table.system == setup.system
        changes = shared_setup.changes(game, setup) if fits else []
        if fits and shared_setup.is_from(game, setup):
            if not changes:
                return [
                    w.hint(f"{game.table.name} has this already, and nothing differs."),
                    _choices(),
                ]
            style = "" if shared_setup.is_older(self.app, setup) else "primary"
            return [
                self._what_changes(changes),
                shared_setup.age(self.app, setup),
                _choices(
                    w.button("Update", self.do_update, None, style, "Undo takes it back"),
                    w.button("Keep both", self.do_new_table, note="It starts a new table"),
                ),
            ]
        theirs = world.game_from(setup)
        about = [f"{SYSTEM_NAMES[setup.system]}, in {theirs.zone.name}, at Cant {theirs.cant}"]
        about += [setup.rulings.describe(name) for name, _ in setup.rulings.changed]
        about += differences(world.option_facts(()), world.option_facts(theirs.table.options))
        about += differences(cosm_facts(COSMS), cosm_facts(setup.cosms))
        elsewhere = self._elsewhere(lambda other: shared_setup.is_from(other, setup))
        is_in_use = bool(self.app.journal.log)
        use = w.button(
            f"Use it at {game.table.name}",
            self.do_update,
            style="" if is_in_use or elsewhere else "primary",
            note=is_in_use and "Its characters and log stay",
        )
        style = "primary" if is_in_use and not elsewhere else ""
        return [
            w.bullets(about),
            bool(elsewhere) and w.hint("You have this table already."),
            is_in_use and self._what_changes(changes),
            _choices(
                elsewhere,
                w.button("Start a new table with it", self.do_new_table, style=style),
                fits and use,
            ),
        ]

    def _finish(self, move: GameMove) -> None:
        self.app.send(move)
        self.app.go("#table")

    def do_add(self, _: str) -> None:
        if character := self._shared.character:
            self._finish(self._taking(character, None))

    def do_update(self, _: str) -> None:
        character, setup, _lineage = self._shared
        if character and (twin := self._twin(character)):
            self._finish(self._taking(character, twin))
        elif setup and not character:
            self._finish(world.AdoptSetup(setup))

    def do_all_theirs(self, _: str) -> None:
        if (character := self._shared.character) and (twin := self._twin(character)):
            questions = self._taking(character, twin).questions(self.game)
            self._answers |= {
                _field(each.part): "mine" if each.mine == each.theirs else "theirs"
                for each in questions
            }

    def do_new_table(self, _: str) -> None:
        character, setup, lineage = self._shared
        game = Game(new_table(self.app.host.new_id()))
        if setup:
            game = world.with_setup(
                game, shared_setup.completed(game, setup) if character else setup
            )
        journal = Journal(game)
        if character:
            journal.apply(
                self.app.command(TakeCharacter(character, lineage), game), self.app.host.now()
            )
        self.app.later(self.app.storage.add(journal), "The new table is open.", "#table")

    def do_copy(self, _: str) -> None:
        self.app.copy_link(links.rewritten(self.app.link))

    def do_open(self, slot: str) -> None:
        self._answers = {}
        self.app.later(self.app.storage.open(slot))
