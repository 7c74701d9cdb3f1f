"""`#send`: a link and a QR code for the table's set-up, or with `?who=` for a character."""

from functools import lru_cache
from itertools import groupby

from segno.encoder import encode

from stormtable.formats import sharing
from stormtable.game import world
from stormtable.ui.components import widgets as w
from stormtable.ui.markup import Markup, Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

LONGEST_IN_A_CODE = 1500
"""Past this, a phone's camera can hardly read the code off another phone."""
_QUIET_ZONE = 4


@lru_cache(maxsize=2)
def _qr_code(link: str) -> Markup:
    # Compressed data is noise already, so the search for the best mask would gain nothing.
    matrix = encode(link, error="L", micro=False, mask=2).matrix
    path = []
    for y, row in enumerate(matrix, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row):
            width = len(list(run))
            path += [f"M{x} {y}h{width}v1h-{width}z"] * dark
            x += width
    size = len(matrix) + 2 * _QUIET_ZONE
    return Markup(
        f'<svg class="qr" viewBox="0 0 {size} {size}" role="img" aria-label="The QR code" '
        f'shape-rendering="crispEdges"><path d="{"".join(path)}"/></svg>'
    )


class LinkToSendView(View):
    name, title = "send", "Send a link"
    parameters = ("who",)

    def _link(self) -> tuple[str, str]:
        """What is sent, and the link."""
        game, who = self.game, dict(self.app.link.pairs).get("who")
        played = self.app.storage.last_played
        if who:
            name, shared = (
                game.character(who).name,
                sharing.of_character(self.app.journal, who, played),
            )
        else:
            name = f"The set-up of {game.table.name}"
            shared = sharing.Shared(setup=world.setup_of(game, played))
        return name, self.app.address_of(sharing.write(shared))

    def answer(self, screen: Screen) -> Node:
        name, link = self._link()
        screen.values["link"] = link
        screen.flag("link")
        if not self.app.host.address:
            code = w.warning(
                "This copy does not know a hosted address, so the link cannot be opened with a "
                "tap. Whoever gets it can paste it into Import."
            )
        elif len(link) > LONGEST_IN_A_CODE:
            code = w.hint("This is too long for a QR code. Copy the link, or shorten the notes.")
        else:
            code = _qr_code(link)
        return [w.headline(name), code]

    def do_copy(self, _: str) -> None:
        self.app.copy(self._link()[1], "link")

    def do_share(self, _: str) -> None:
        self.app.host.share(*self._link())
