"""Edited code is ours and not the student's, so it must change none of their files."""

import builtins
import io
import logging
import os
from typing import Any

_open, _os_open = io.open, os.open
CHANGERS = (
    "chmod",
    "mkdir",
    "remove",
    "rename",
    "replace",
    "rmdir",
    "system",
    "truncate",
    "unlink",
)


def open_read_only(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """What is written is thrown away, so that an answer which keeps a log still runs."""
    if isinstance(file, int) or set(mode) & set("wax+"):
        file, mode = os.devnull, mode.replace("x", "w")
    return _open(file, mode, *arguments, **options)


def os_open_read_only(path: Any, flags: int, *arguments: Any, **options: Any) -> int:
    if flags & (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC):
        path, flags = os.devnull, os.O_RDWR
    return _os_open(path, flags, *arguments, **options)


def nothing(*_: object, **__: object) -> None:
    pass


READ_ONLY: dict[tuple[Any, str], Any] = {
    (builtins, "open"): open_read_only,
    (io, "open"): open_read_only,
    (os, "open"): os_open_read_only,
    (logging.Logger, "handle"): nothing,
    **{(os, name): nothing for name in CHANGERS},
}
