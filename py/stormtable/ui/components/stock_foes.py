"""The list of stock foes, from which the bestiary can be filled."""

from stormtable.content.foes import DIFFICULTIES, StockFoe, stock_foes
from stormtable.game.campaign import bestiary
from stormtable.game.core.state import Game
from stormtable.ui import markup as h
from stormtable.ui.components import widgets as w
from stormtable.ui.components.charts import accent
from stormtable.ui.components.portraits import portrait
from stormtable.ui.markup import Node


def _row(game: Game, foe: StockFoe) -> Node:
    name = foe.sheet.name
    is_filed = bestiary.is_on_file(game, foe.sheet)
    label = "In bestiary" if is_filed else "Add to bestiary"
    button = h.button(
        type="button",
        data_do="file-stock",
        data_arg=name,
        aria_label=f"{label}: {name}",
        aria_disabled="true" if is_filed else None,
    )
    return h.li(data_accent=accent(foe.sheet.cosm))[
        portrait(foe.sheet), h.p[h.b[name], " ", h.small[foe.about]], button[label]
    ]


def stock_foe_list(game: Game) -> Node:
    """Its buttons call the view's `do_file_stock` with the foe's name."""
    foes = stock_foes(game.table.system)
    return [
        w.hint("These are Stormtable’s own, and come from no published book."),
        [
            [
                h.p[h.b[f"{difficulty.capitalize()}. "], meaning],
                h.ul[(_row(game, foe) for foe in foes if foe.difficulty == difficulty)],
            ]
            for difficulty, meaning in DIFFICULTIES.items()
        ],
    ]
