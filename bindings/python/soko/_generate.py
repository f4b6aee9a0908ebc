"""New levels of a given length or difficulty, and harder variations of one."""

from collections.abc import Iterable
from typing import Unpack

from . import _native
from ._collection import Collection, each_level
from ._level import Level, as_level, board_of, fields_to_write
from ._options import GenerateOptions
from ._resources import gets_signals


class GenerationError(RuntimeError):
    """Fewer levels were found than asked for. `levels` has them, and `reason` is a fixed word."""

    def __init__(self, message: str, *, reason: str = "", levels: Iterable[Level] = ()) -> None:
        super().__init__(message)
        self.reason = reason
        self.levels = Collection(levels)


def generate(
    count: int = 1,
    *,
    outline: Level | str | None = None,
    harder: Level | str | None = None,
    exclude: Iterable[Level | str] | Level | str = (),
    to: str = "xsb",
    **options: Unpack[GenerateOptions],
) -> Collection:
    """The levels that `soko generate` makes, each with its optimal solution as `games[0]`.

    The size includes the walls, and `to` is a format that must be able to hold the levels. The
    limits of time and work are per level. An impossible request raises ValueError, and one that
    could not be met GenerationError.

    With `keep_unproven` a solution may not be the shortest, and its level's title then ends with
    `unproven`. With `harder`, the levels are variations of that one, of its size and boxes. With
    `outline`, they have that drawing's walls, and its goals if it has any. GenerateOptions
    describes the other keywords.
    """
    original = None if harder is None else as_level(harder)
    if original and original.fault:
        raise ValueError(original.fault.message)
    drawing = outline.xsb if isinstance(outline, Level) else outline
    made, reason, message = _native.generate(
        {"count": count, "outline": drawing, "threads": None, **options},
        fields_to_write(original) if original else None,
        [board_of(level) for level in each_level(exclude)],
        _native.holds_player_on_goal(to),
        gets_signals(),
    )
    levels = Collection(
        made,
        title=options.get("title") or "",
        author=options.get("author") or "",
    )
    if reason:
        message = f"made {len(levels)} of {count} levels: {message}"
        raise GenerationError(message, reason=reason, levels=levels)
    return levels
