"""A Sokoban engine: solve, verify, optimize, hint, analyze and generate.

>>> import soko
>>> soko.solve("#####\\n#@$.#\\n#####").solution
'R'
"""

from ._analysis import Analysis, analyze, sort_by_difficulty
from ._bests import LevelRecords, update_records
from ._collection import Collection, dumps, loads, read, write
from ._dataset import Dataset, dataset, dataset_records, stream_dataset
from ._deadlocks import Deadlock, dead_squares, find_deadlock
from ._distances import DistanceTable
from ._generate import GenerationError, generate
from ._grade import Grade, grade, grade_many, read_answer, reward, trl_reward
from ._level import Fault, Game, InputWarning, Level
from ._moves import Replay, to_actions, verify
from ._native import version as __version__
from ._records import read_results, result_record, write_results
from ._results import BoxAdvice, EngineStatistics, Hint, MagneticResult, Progress, Result, best_of
from ._search import hint, magnetic, optimize, path, saved_game, solve, solve_many
from ._splits import Overlap, overlap, split

__all__ = [
    "Analysis",
    "BoxAdvice",
    "Collection",
    "Dataset",
    "Deadlock",
    "DistanceTable",
    "EngineStatistics",
    "Fault",
    "Game",
    "GenerationError",
    "Grade",
    "Hint",
    "InputWarning",
    "Level",
    "LevelRecords",
    "MagneticResult",
    "Overlap",
    "Progress",
    "Replay",
    "Result",
    "__version__",
    "analyze",
    "best_of",
    "dataset",
    "dataset_records",
    "dead_squares",
    "dumps",
    "find_deadlock",
    "generate",
    "grade",
    "grade_many",
    "hint",
    "loads",
    "magnetic",
    "optimize",
    "overlap",
    "path",
    "read",
    "read_answer",
    "read_results",
    "result_record",
    "reward",
    "saved_game",
    "solve",
    "solve_many",
    "sort_by_difficulty",
    "split",
    "stream_dataset",
    "to_actions",
    "trl_reward",
    "update_records",
    "verify",
    "write",
    "write_results",
]

# Pickles name a class by its module, and must still load when the private modules are rearranged.
# No class has slots, so fields are pickled by name, and an older pickle gets a new field's default.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
