"""The files that were sent, with any zip among them opened. Nothing is unpacked to disk."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from unicodedata import normalize

from app.rules.refusals import Malformed, TooLarge
from app.table.files import letters
from app.table.files.letters import CodePage, Guess

MOST_FILES, MOST_INNER_ZIPS = 20_000, 50
_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")
# Pictures barely shrink, and text to about a quarter.
FREELY_UNPACKED, MOST_GROWTH = 50_000_000, 20
# Notes take ten or twenty times their size to import. Real ones pack to no less than a third.
SMALL_ZIP, NOTES_IN_A_SMALL_ZIP = 1_000_000, 4_000_000
_TEXTS = (".md", ".markdown", ".txt", ".csv", ".tsv")
_UTF8_NAME = 0x800
DAMAGED = "That zip is damaged, or cut short. Make it again."
TOO_MANY = f"A zip can hold at most {MOST_FILES:,} files."


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]
    zipped: bool = False
    # How the names in its zip were read, if they aren't Unicode.
    names: Guess | None = None
    # For one in a zip, which may be too large to read whole.
    open: Callable[[], IO[bytes]] | None = None

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()


def files_in(
    name: str, upload: IO[bytes], spools: ExitStack, *, alone: bool, names: CodePage | None = None
) -> Iterator[File]:
    """They can be read until `spools` is closed."""
    size = upload.seek(0, os.SEEK_END)
    upload.seek(0)
    path = _path(name)
    if not size and alone:
        raise Malformed("That file is empty.")
    if path.suffix.lower() == ".zip" or (not path.suffix and upload.read(4) == b"PK\x03\x04"):
        files = _unwrapped(upload, size, names, spools)
        notes = sum(each.size for each in files if each.kind in _TEXTS)
        if size < SMALL_ZIP and notes > NOTES_IN_A_SMALL_ZIP:
            raise TooLarge(
                f"A zip of under {SMALL_ZIP // 10**6} MB can hold at most {NOTES_IN_A_SMALL_ZIP // 10**6} MB "
                "of notes. Bring a folder at a time."
            )
        yield from files
    else:
        yield File(path if path.suffix else path.with_suffix(".md"), size, partial(_whole, upload))


def is_litter(file: File) -> bool:
    return any(part in _LITTER or part.startswith(("._", "~$")) for part in file.path.parts)


def members_of(package: IO[bytes]) -> list[File]:
    """Of a file that is a zip by another name."""
    return list(_unzipped(package, package.seek(0, os.SEEK_END), None))


def _unwrapped(upload: IO[bytes], size: int, names: CodePage | None, spools: ExitStack) -> list[File]:
    """Notion sends a zip of nothing but zips. Among other files, one is an attachment or a backup."""
    outer = list(_unzipped(upload, size, names))
    zips = [file for file in outer if not is_litter(file)]
    if zips[MOST_INNER_ZIPS:] or not all(file.kind == ".zip" for file in zips):
        return outer
    files: list[File] = []
    for file in zips:
        assert file.open
        spool = spools.enter_context(SpooledTemporaryFile(100_000))  # noqa: SIM115
        with _reading(file.path.name), file.open() as packed:
            shutil.copyfileobj(packed, spool)
        files += _unzipped(spool, size, names)
        _require_room([each.size for each in files], size)
    return files


def _require_room(sizes: list[int], sent: int) -> None:
    if len(sizes) > MOST_FILES:
        raise TooLarge(TOO_MANY)
    if (unpacked := sum(sizes)) > max(FREELY_UNPACKED, sent * MOST_GROWTH):
        raise TooLarge(f"That zip would unpack to {unpacked // 10**6:,} MB, which is too large for its size.")


def _whole(upload: IO[bytes]) -> bytes:
    upload.seek(0)
    return upload.read()


def _path(name: str) -> PurePosixPath:
    # Windows has written backslashes, and a Mac writes an accent apart from its letter.
    parts = normalize("NFC", name).replace("\\", "/").split("/")
    return PurePosixPath(*[part for part in parts if part.strip(". ")] or ["Untitled"])


class _ShortReads:
    """`zipfile` reads the list of files in one piece, and takes many times its size to hold it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.listing = file, True

    def read(self, size: int = -1) -> bytes:
        if self.listing and size > MOST_FILES * 400:
            raise TooLarge(TOO_MANY)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _unzipped(upload: IO[bytes], size: int, picked: CodePage | None) -> Iterator[File]:
    guarded: Any = _ShortReads(upload)
    try:
        page, names = _letters_of_names(zipfile.ZipFile(guarded), picked)
        archive = zipfile.ZipFile(guarded, metadata_encoding=page)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Malformed(DAMAGED) from None
    guarded.listing = False
    members = [each for each in archive.infolist() if each.filename[-1:] not in "/\\"]
    _require_room([each.file_size for each in members], size)
    for each in members:
        if each.flag_bits & 1:
            raise Malformed("That zip has a password. Make one without.")
        # The other methods can't be stopped at a file's stated size.
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Malformed("That zip is packed in an unusual way. Make an ordinary one, with Deflate.")
        yield File(
            _path(each.filename),
            each.file_size,
            partial(_unpacked, archive, each),
            zipped=True,
            names=names,
            open=partial(archive.open, each),
        )


def _letters_of_names(archive: zipfile.ZipFile, picked: CodePage | None) -> tuple[str, Guess | None]:
    """A Mac's names are UTF-8, and don't say so. `zipfile` takes every unflagged name for DOS 437."""
    unflagged = (each.orig_filename for each in archive.infolist() if not each.flag_bits & _UTF8_NAME)
    names = "".join(f"{name}\n" for name in unflagged if not name.isascii()).encode("cp437")
    text, page = letters.decoded(names, picked, letters.OF_ZIP_NAMES)
    if page is None:
        return "utf-8", None
    return page, letters.guess_of(text, page, picked=bool(picked), among=letters.OF_ZIP_NAMES)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _reading(member.filename), archive.open(member) as file:
        return file.read(member.file_size + 1)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise Malformed(f"That zip is damaged at “{name[-80:]}”. Make it again.") from None
