"""Compiled templates, kept between runs in Jinja's own folder. Compiling them takes some seconds."""

import sys
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import jinja2
from jinja2 import BytecodeCache, FileSystemBytecodeCache
from jinja2.bccache import Bucket

import app


def stamp_of(package: Path, libraries: Path) -> str:
    """All the code counts, not just our extensions, since Jinja runs filters on constants as it compiles."""
    # The download has no source, and holds its code in its program.
    files = [Path(sys.executable)] if getattr(sys, "frozen", False) else sorted(package.rglob("*.py"))
    # Installing or upgrading a library changes their folder.
    stamp = blake2b(f"{jinja2.__version__} {libraries.stat().st_mtime_ns}".encode(), digest_size=16)
    for file in files:
        stamp.update(file.read_bytes())
    return stamp.hexdigest()


class Compiled(BytecodeCache):
    """Where the disk won't serve, a template is just compiled again.

    Jinja checks that the folder is this user's alone. It checks each time, since the system may clear it.
    """

    def __init__(self, stamp: str) -> None:
        self._stamp, self.in_use = stamp, True

    def get_source_checksum(self, source: str) -> str:
        return self._stamp + super().get_source_checksum(source)

    def load_bytecode(self, bucket: Bucket) -> None:
        # Unpickling a damaged file may raise anything.
        with suppress(Exception):
            if self.in_use:
                FileSystemBytecodeCache().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, RuntimeError):
            if self.in_use:
                FileSystemBytecodeCache().dump_bytecode(bucket)


# At import, so that it describes the code that is running, whatever is edited or installed later.
COMPILED = Compiled(stamp_of(Path(app.__file__).parent, Path(jinja2.__file__).parents[1]))
