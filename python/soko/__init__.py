"""A Sokoban engine: solve, verify, optimize, hint and generate.

>>> import soko
>>> soko.solve("#####\\n#@$.#\\n#####").solution
'R'
"""

from ._collection import Collection, dumps, loads, read, write
from ._distances import DistanceTable
from ._generate import GenerationError, generate
from ._level import Fault, Game, Level
from ._moves import Replay, to_actions, verify
from ._native import version as __version__
from ._results import Hint, MagneticResult, Result
from ._search import hint, magnetic, optimize, path, solve, solve_many

__all__ = [
    "Collection",
    "DistanceTable",
    "Fault",
    "Game",
    "GenerationError",
    "Hint",
    "Level",
    "MagneticResult",
    "Replay",
    "Result",
    "__version__",
    "dumps",
    "generate",
    "hint",
    "loads",
    "magnetic",
    "optimize",
    "path",
    "read",
    "solve",
    "solve_many",
    "to_actions",
    "verify",
    "write",
]

# Pickles name a class by its module, and must still load when the private modules are rearranged.
# No class has slots, so fields are pickled by name, and an older pickle gets a new field's default.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
