"""`#more`: the way to what is seldom needed. All of it is in `forms/more.html`."""

from stormtable.ui.view import View


class MoreView(View):
    name, title = "more", "More"
