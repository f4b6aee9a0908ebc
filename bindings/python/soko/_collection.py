"""Reading and writing files of levels."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from . import _native
from ._files import replacing
from ._level import Level, as_level, fields_to_write, warn


class Collection(list[Level]):
    """A list of levels, with what their file says about them all."""

    def __init__(
        self, levels: Iterable[Level] = (), *, title: str = "", author: str = "", notes: str = ""
    ) -> None:
        super().__init__(levels)
        self.title = title
        self.author = author
        self.notes = notes


def loads(
    text: str | bytes,
    format: str | None = None,
    *,
    strict: bool = True,
    symbols: str | Mapping[str, str] = "",
    board_key: str = "",
    moves_format: str = "lurd",
    encoding: str = "",
) -> Collection:
    """The levels of a file's content, in any format that soko knows.

    A level that cannot be played raises ValueError, with its line and column. Without `strict` it
    is kept instead, with its `fault` set. `symbols` is a legend, as in `{"player": "&"}` or
    `"player=&,box=B"`; `board_key` says where a JSON record has its board or its levels;
    `moves_format` is the notation of stored moves that are not LURD; and `encoding`, such as
    `"shift_jis"`, is that of bytes whose encoding cannot be told.
    """
    content, encoding = (text.encode(), "") if isinstance(text, str) else (bytes(text), encoding)
    if not isinstance(symbols, str):
        symbols = ",".join(f"{name}={one}" for name, own in symbols.items() for one in own)
    levels, title, author, notes = _native.read(
        content, format, symbols, board_key, moves_format, encoding
    )
    collection = Collection(levels, title=title, author=author, notes=notes)
    for number, level in enumerate(collection, 1):
        if strict and level.fault:
            raise ValueError(f"level {number}: {level.fault.message}")
        for warning in level.warnings:
            warn(f"level {number}: {warning.message}")
    return collection


def read(
    file: str | os.PathLike[str],
    format: str | None = None,
    *,
    strict: bool = True,
    symbols: str | Mapping[str, str] = "",
    board_key: str = "",
    moves_format: str = "lurd",
    encoding: str = "",
) -> Collection:
    """As `loads`, from a file."""
    content = Path(file).read_bytes()
    try:
        return loads(
            content,
            format,
            strict=strict,
            symbols=symbols,
            board_key=board_key,
            moves_format=moves_format,
            encoding=encoding,
        )
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def dumps(levels: Iterable[Level | str] | Level | str, format: str = "xsb") -> str:
    """The text of a file of these levels. It warns of whatever the format cannot hold."""
    return _text_of(levels, format)


def write(
    levels: Iterable[Level | str] | Level | str,
    file: str | os.PathLike[str],
    format: str | None = None,
) -> None:
    """As `dumps`, to a file, which is replaced whole or left as it was.

    By default its ending picks the format.
    """
    text = _text_of(levels, format or Path(file).suffix[1:] or "xsb")
    if Path(file).suffix.lower() == ".json" and text[:1] in ("{", ""):
        text = "[" + text.replace("\n{", "\n,{") + "]\n"  # As the command line writes it.
    with replacing(file) as write_bytes:
        write_bytes(text.encode())


def each_level(levels: Iterable[Level | str] | Level | str) -> Iterable[Level | str]:
    return [levels] if isinstance(levels, Level | str) else levels


def _text_of(levels: Iterable[Level | str] | Level | str, format: str) -> str:
    about = levels if isinstance(levels, Collection) else Collection()
    fields = [fields_to_write(as_level(level)) for level in each_level(levels)]
    text, losses, misfits = _native.write(fields, (about.title, about.author, about.notes), format)
    for misfit in misfits:
        warn(misfit, UserWarning)
    if losses:
        warn(f"{format} cannot hold {', '.join(losses)}", UserWarning)
    return text
