"""`#calculators`: the way to each of them. All of it is in `forms/calculators.html`."""

from stormtable.ui.view import View


class CalculatorsView(View):
    name, title = "calculators", "Calculators"
