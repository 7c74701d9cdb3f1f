"""`#reference`: every chart for the table's system, Cant and rulings, to search and to print."""

from stormtable.formats.fields import Draft, Text
from stormtable.rules.cant import CANTS
from stormtable.rules.errors import quoted
from stormtable.rules.skills import SYSTEM_NAMES
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.reference.contents import topics
from stormtable.ui.components.reference.topic import Topic
from stormtable.ui.markup import Node
from stormtable.ui.screen import Screen
from stormtable.ui.view import View

SEARCH = Text("search")


def _has(text: str, words: list[str]) -> bool:
    plain = text.casefold().replace("-", " ")
    return all(word in plain for word in words)


def _panel(topic: Topic) -> Node:
    chart = bool(topic.rows) and w.table(topic.title, topic.head, topic.rows, topic.marked)
    is_folded = len(set(topic.head)) < len(topic.head)  # Its columns come round again.
    return h.article(class_="topic panel folded" if is_folded else "topic panel")[
        h.h2[topic.title], chart, w.bullets(topic.notes)
    ]


class ReferenceView(View):
    name, title = "reference", "Reference"
    inputs = (SEARCH,)

    def enter(self, carried: Draft) -> None:
        self.forget([SEARCH.name])

    def controls(self, screen: Screen) -> None:
        super().controls(screen)
        game = self.game
        where = f"{game.zone.name}: Cant {game.cant}, {CANTS[game.cant].name}"
        screen.put("reference-for", f"{SYSTEM_NAMES[game.table.system]}. {where}.")

    def answer(self, screen: Screen) -> Node:
        words = SEARCH(self.draft).casefold().replace("-", " ").split()
        found = [topic for topic in topics(self.game) if _has(topic.text, words)]
        found.sort(key=lambda topic: not _has(topic.title, words))
        if not found:
            return w.hint(f"No chart has {quoted(SEARCH(self.draft))}.")
        return h.div(class_="topics")[map(_panel, found)]

    def do_print(self, _: str) -> None:
        self.app.host.print()
