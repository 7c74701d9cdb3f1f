"""`#more`: the way to every other view. All of it is in `forms/more.html`."""

from stormtable.ui.view import View


class MoreView(View):
    name, title = "more", "More"
