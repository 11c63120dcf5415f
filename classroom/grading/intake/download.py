"""The files in a folder or a zip, with those of any zips inside it."""

import errno
import os
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

MOST_BYTES, MOST_FILES = 2 * 2**30, 50_000  # unpacked, in the whole download
MOST_IN_ONE = 200 * 2**20  # unpacked, in a zip inside it
DEEPEST = 3
CLUTTER = (".", "__MACOSX", "__pycache__", "site-packages")
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Entry:
    name: PurePosixPath  # within the download
    path: Path
    trouble: str = ""  # why it cannot be read


def entries(source: Path, scratch: Path, leave: Sequence[Path] = ()) -> list[Entry]:
    """All but hidden ones and those to leave. Unpacked ones are numbered, so none can escape."""
    unpacker = Unpacker(scratch)
    if source.is_dir():
        left = {path.resolve() for path in leave}
        inside = [
            e for e in _walk(source) if left.isdisjoint([e.path.resolve(), e.path.resolve().parent])
        ]
        found = [each for entry in inside for each in unpacker.opened(entry, 1)]
    elif zipfile.is_zipfile(source):
        found = list(unpacker.unpack(Entry(PurePosixPath(), source), 0))
    else:
        what = "is not a folder or a zip file" if source.exists() else "does not exist"
        raise ValueError(f"{source} {what}.")
    return sorted(found, key=lambda entry: entry.name)


def _is_clutter(name: PurePosixPath) -> bool:
    return any(part.startswith(CLUTTER) for part in name.parts)


def _walk(folder: Path) -> Iterator[Entry]:
    def name_of(path: str | Path) -> PurePosixPath:
        return PurePosixPath(Path(path).relative_to(folder).as_posix())

    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = [each for each in folders if not each.startswith(CLUTTER)]
        for path in (Path(parent, file) for file in files if not file.startswith(CLUTTER)):
            yield Entry(name_of(path), path, "" if path.is_file() else "It is not a plain file.")
    for error in errors:
        if Path(error.filename) == folder:
            raise error
        trouble = f"The folder cannot be read ({error.strerror})."
        yield Entry(name_of(error.filename) / "_", folder, trouble)


class Unpacker:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.bytes, self.files = scratch, 0, 0

    def opened(self, entry: Entry, depth: int) -> list[Entry]:
        if entry.name.suffix.lower() != ".zip" or entry.trouble:
            return [entry]
        try:
            if depth > DEEPEST:
                raise ValueError(f"it is inside {DEEPEST} others")
            return list(self.unpack(entry, depth)) or [entry]
        except UNREADABLE as error:
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise  # A full disk is not the student's fault.
            return [Entry(entry.name, entry.path, f"The zip file cannot be opened: {error}")]

    def unpack(self, entry: Entry, depth: int) -> Iterator[Entry]:
        with zipfile.ZipFile(entry.path) as archive:
            members = {_name(each): each for each in archive.infolist() if not each.is_dir()}
            members = {name: each for name, each in members.items() if not _is_clutter(name)}
            self._allow(members.values(), MOST_IN_ONE if depth else MOST_BYTES)
            for name, member in members.items():
                self.files += 1
                inner = Entry(entry.name / name, self.scratch / str(self.files))
                try:
                    # zipfile gives no more bytes than the member's stated size.
                    with archive.open(member) as packed, inner.path.open("wb") as file:
                        shutil.copyfileobj(packed, file)
                except (RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
                    inner = Entry(inner.name, inner.path, "It is damaged, or has a password.")
                yield from self.opened(inner, depth + 1)

    def _allow(self, members: Collection[zipfile.ZipInfo], most: int) -> None:
        size = sum(each.file_size for each in members)
        if size > min(most, MOST_BYTES - self.bytes):
            limit = most if size > most else MOST_BYTES
            raise ValueError(f"Unpacked, the zip would pass the limit of {limit // 2**20:,} MB.")
        if self.files + len(members) > MOST_FILES:
            raise ValueError(f"Unpacked, the zip would pass the limit of {MOST_FILES:,} files.")
        self.bytes += size


def _name(member: zipfile.ZipInfo) -> PurePosixPath:
    parts = member.filename.replace("\\", "/").replace(":", "_").split("/")
    return PurePosixPath(*(part for part in parts if part not in ("", ".", "..")))
