"""All that the page shows at one moment, as plain data."""

import json

from stormtable.ui.markup import Node, html


class Screen:
    def __init__(self, view: str, title: str) -> None:
        self.view, self.title = view, title
        self.regions: dict[str, str] = {}
        """HTML by element id. A region that is left out is empty; one inside another follows it."""
        self.flags = {f"view-{view}"}
        """What `data-when` and `data-unless` in the page ask about."""
        self.values: dict[str, str] = {}
        self.placeholders: dict[str, str] = {}
        self.invalid: list[str] = []
        self.accent = ""
        self.lands_on = ""
        """The field that gets the focus when the view is opened."""
        self.reveals = ""

    def put(self, region: str, node: Node) -> None:
        self.regions[region] = html(node)

    def flag(self, name: str, on: object = True) -> None:
        if on:
            self.flags.add(name)

    def since(self, last: "Screen") -> str:
        """As JSON for `static/page/paint.js`, with only the regions that differ from `last`."""
        was = last.regions
        changed = {name: text for name, text in self.regions.items() if text != was.get(name)}
        gone = list(was.keys() - self.regions.keys())
        return json.dumps({**vars(self), "flags": [*self.flags], "regions": changed, "gone": gone})
