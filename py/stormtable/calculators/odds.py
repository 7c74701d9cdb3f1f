"""`#odds`: the fields of the plots, which have no named outputs."""

from typing import Literal, get_args

from stormtable.calculators.calculator import HIGHEST, Calculator
from stormtable.formats.fields import Flag, Number, OneOf
from stormtable.rules.pool.roll import PLAIN_SIDES

Plot = Literal["all", "success", "glory", "buyoff", "pool"]
PLOT = OneOf[Plot]("plot", get_args(Plot))
VALUE = Number("value", 0, HIGHEST, 12)
POSSIBILITY = Flag("possibility")
DIFFICULTY = Number("difficulty", 1, PLAIN_SIDES, 1)

CALCULATOR = Calculator("odds", (PLOT, VALUE, POSSIBILITY, DIFFICULTY), (), lambda _: {})
