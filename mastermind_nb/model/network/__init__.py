"""A dependency network on traitlets. It knows nothing of Mastermind.

`graph` computes values, `changes` makes edits whole and announces them, and `definitions` lets
a user replace and add formulas.
"""

from .changes import STEP
from .definitions import Description, Network, say_value
from .formula import Formula, FormulaError
from .traits import Input, derived

__all__ = [
    "STEP",
    "Description",
    "Formula",
    "FormulaError",
    "Input",
    "Network",
    "derived",
    "say_value",
]
