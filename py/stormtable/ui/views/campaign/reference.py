"""`#reference`."""

from stormtable.ui.view import View


class ReferenceView(View):
    name, title = "reference", "Reference"
