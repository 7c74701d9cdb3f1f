"""`#edit`."""

from stormtable.ui.view import View


class EditView(View):
    name, title = "edit", "Edit"
