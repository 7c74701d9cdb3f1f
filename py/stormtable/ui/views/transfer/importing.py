"""`#import`: one box for any text or file, with a preview that can be corrected."""

from typing import TYPE_CHECKING

from stormtable.formats import intake, links
from stormtable.formats.adventures import detection
from stormtable.formats.fields import Draft
from stormtable.formats.intake import Characters, Contents
from stormtable.formats.saves import backup
from stormtable.game.campaign.foes import FileBlocks
from stormtable.game.characters.character import Kind
from stormtable.game.characters.roster import BringIn
from stormtable.game.core.journal import Journal
from stormtable.rules.errors import Refusal
from stormtable.rules.words import counted, listed
from stormtable.ui.app import App
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View
from stormtable.ui.views.transfer.backup_preview import BackupPreview
from stormtable.ui.views.transfer.preview import Previews

if TYPE_CHECKING:
    from stormtable.ui.views.transfer.adventure_preview import AdventurePreview

_LONGEST_KEPT_TEXT = 20_000
_LONGEST_READ_AT_EACH_KEY = 10_000
_SMALLEST_PASTE = 200
_MOST_NAMED = 4
_KIND_OF: dict[str, Kind] = {"heroes": "hero", "foes": "stormer"}


class ImportView(View):
    name, title = "import", "Import"
    takes_adventures = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._previews = Previews()
        self._take(None)
        self._text = ""
        self._is_unread = False
        """A long text has been typed in, and is read again once the user leaves the box."""

    def _take(self, contents: Contents | Refusal | None, source: str = "") -> None:
        self._contents, self._source = contents, source
        self._adventure: AdventurePreview | None = None
        found = contents.found if isinstance(contents, Characters) else ()
        self._previews.show(found)
        self._backup = BackupPreview(self.app, contents) if isinstance(contents, Journal) else None
        if self._backup:
            self.app.later(self._backup.look())

    def _take_adventure(self, text: str) -> None:
        from stormtable.ui.views.transfer.adventure_preview import AdventurePreview

        preview = AdventurePreview(text, self.game)
        self._take(None)
        self._adventure = preview

    def enter(self, carried: Draft) -> None:
        if isinstance(self._contents, Journal):
            self._take(self._contents)  # The tables may have changed since it was compared.
        elif self._contents is None and self.draft.get("text"):
            self.typed("text", self.draft["text"], True)

    def typed(self, name: str, text: str, finished: bool) -> None:
        if name != "text" and self._adventure:
            self._adventure.answer(name, text)
        elif name != "text":
            at, _, field = name.partition(":")
            for preview in self._previews.each[int(at) : int(at) + 1]:
                preview.correct(field, text)
        elif text != self._text or (finished and self._is_unread):
            is_a_key = not finished and abs(len(text) - len(self._text)) < _SMALLEST_PASTE
            self._text, self._is_unread = text, is_a_key and len(text) > _LONGEST_READ_AT_EACH_KEY
            self.fill({"text": text if len(text) <= _LONGEST_KEPT_TEXT else ""})
            if not self._is_unread:
                self.do_read("")

    def do_read(self, _: str) -> None:
        text, self._is_unread = self._text, False
        if not text.strip():
            self._previews = Previews()
        try:
            if self.takes_adventures and detection.is_an_adventure(text):
                self._take_adventure(text)
            else:
                self._take(intake.read_text(text) if text.strip() else None)
        except Refusal as refusal:
            self._take(refusal)

    def receive(self, file_name: str, size: int, data: bytes) -> None:
        """A chosen or dropped file. Of one that is too large, only its start is needed."""
        self._done()
        try:
            if not backup.is_as_written(data):
                intake.check_size(size)
                text, _ = intake.decode(data)
                if self.takes_adventures and detection.is_an_adventure(text):
                    self._take_adventure(text)
                    return
                if len(text) <= _LONGEST_KEPT_TEXT:  # So that it can be corrected in the box.
                    self._text = text.replace("\r\n", "\n")
                    self.fill({"text": self._text})
            self._take(intake.read_file(data), file_name)
        except Refusal as refusal:
            self._take(Refusal(f"{file_name}: {refusal}"))

    def controls(self, screen: Screen) -> None:
        if not self._is_unread:  # Sending a long text back at each key would slow the typing.
            screen.values["text"] = self._text
        screen.flag("restoring", self._backup and not self._text)

    def answer(self, screen: Screen) -> Node:
        contents = self._contents
        if self._is_unread:
            return w.buttons(w.button("Read it again", self.do_read, style="primary"))
        if isinstance(contents, Refusal):
            raise contents.with_traceback(None)
        if self._adventure:
            return self._adventure.paint(screen, self.game, self.do_import_adventure)
        if self._backup:
            return self._backup.paint(self.do_restore)
        if isinstance(contents, links.Link):
            return [
                w.headline("A link"),
                w.buttons(w.button("Open it", self.do_open_link, style="primary")),
            ]
        if not isinstance(contents, Characters):
            return None
        what = counted(len(self._previews.each), "character")
        screen.put("announcement", f"Found {what}")
        return [
            w.headline(what + (f" in {self._source}" if self._source else "")),
            w.bullets(contents.notices),
            w.buttons(self._buttons()),
            [preview.paint(self.game) for preview in self._previews.each],
        ]

    def _buttons(self) -> Node:
        """Where the characters can go. `JoiningImport` has other buttons."""
        to_file = w.button("Into the bestiary", self.do_file, note="As foes for scenes")
        as_adventure = w.button("Read it as an adventure", self.do_read_as_adventure)
        return [
            self._import_buttons(),
            to_file,
            detection.has_headings(self._text) and as_adventure,
        ]

    def _import_buttons(self) -> Node:
        """One choice settles all those whom neither the text nor the user has given a kind."""
        joining = [each for each in self._previews.each if each.joins_the_table(self.game)]
        unsettled = [each.name for each in joining if each.lacks_a_kind(self.game)]
        label = f"Import {counted(len(joining), 'character')}"
        if not unsettled:
            return w.button(label, self.do_import, style="primary whole")
        if len(unsettled) < len(joining):
            label += f", {listed(unsettled) if len(unsettled) <= _MOST_NAMED else len(unsettled)}"
        heroes, foes = ("a hero", "a foe") if len(unsettled) == 1 else ("heroes", "foes")
        return [
            w.button(f"{label} as {heroes}", self.do_import, "heroes", note="Players see heroes"),
            w.button(f"{label} as {foes}", self.do_import, "foes", note="Secret until a fight"),
        ]

    def _done(self) -> None:
        self.typed("text", "", True)
        self._previews = Previews()
        self._take(None)

    def do_import(self, side: str) -> None:
        arrivals = (
            preview.arrival(self.game, _KIND_OF.get(side)) for preview in self._previews.each
        )
        self.app.send(BringIn(tuple(filter(None, arrivals)), "an import"))
        self._done()
        self.app.go("#table")

    def do_read_as_adventure(self, _: str) -> None:
        self._take_adventure(self._text)

    def do_import_adventure(self, how: str) -> None:
        if self._adventure:
            self.app.send(self._adventure.move(self.game, as_a_new_one=how == "new"))
            self._done()
            self.app.go("#adventure")

    def do_file(self, _: str) -> None:
        blocks = (preview.block(self.game) for preview in self._previews.each)
        self.app.send(FileBlocks(tuple(filter(None, blocks))))
        self._done()
        self.app.go("#bestiary")

    def do_restore(self, keeping: str) -> None:
        async def restore(journal: Journal) -> None:
            await self.app.storage.add(journal)
            self.app.storage.backed_up = self.app.host.now()
            self.app.storage.save_local()
            self._done()

        if self._backup:
            self.app.later(
                restore(self._backup.to_restore(keeping == "both")),
                "The backup is restored.",
                "#table",
            )

    def do_open_link(self, _: str) -> None:
        if isinstance(self._contents, links.Link):
            fragment = links.rewritten(self._contents)
            self._done()
            self.app.go(fragment)
