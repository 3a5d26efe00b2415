"""What differs by operating system."""

import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from app.store.backups import back_up
from app.store.database import FILE_NAME
from app.store.folder import sole_use

# Windows' select() fails past 512 sockets.
MOST_ON_WINDOWS = 450
# macOS calls its hard limit infinite, and may refuse more than the second.
OPEN_FILES_WANTED = (65_536, 10_240)
# Not for connections: two for each thread at the database, and uploads, downloads and backups.
OWN_FILES = 150
# Windows' CTRL_CLOSE_EVENT.
CONSOLE_CLOSING = 2
M_ARENA_MAX = -8
# Windows holds only their addresses.
_console_handlers: list[object] = []


def on_windows() -> bool:
    return sys.platform == "win32"


def _in_the_home_folder() -> Path:
    return Path.home() / "Picnic Table"


def default_data() -> Path:
    usual = user_data_path("picnic-table", appauthor=False)
    if not on_windows():
        return usual
    # The Store's Python redirects AppData to a folder of its own, which is deleted along with it.
    own = _in_the_home_folder()
    redirected = usual.parent.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/picnic-table")
    found = (folder for folder in (own, usual, *sorted(redirected)) if (folder / FILE_NAME).exists())
    return next(found, own)


def may_vanish(data: Path) -> bool:
    return on_windows() and "PythonSoftwareFoundation" in str(data.resolve())


def copy_to_safety(data: Path) -> Path:
    """The database goes last, and whole, since `default_data` picks the new folder once it is there."""
    own = _in_the_home_folder()
    with sole_use(data, "Stop it first."):
        shutil.copytree(data, own, ignore=shutil.ignore_patterns("picnic.*"), dirs_exist_ok=True)
        back_up(data, own / FILE_NAME)
    return own


def make_room_for_connections() -> int:
    """Raises the limit on open files, which is often 256 or 1,024, and says how many connections fit."""
    if on_windows():
        return MOST_ON_WINDOWS
    import resource

    def limits() -> list[int]:
        given = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [sys.maxsize if each == resource.RLIM_INFINITY else each for each in given]

    for wanted in OPEN_FILES_WANTED:
        soft, hard = limits()
        with suppress(ValueError, OSError):
            raised = max(soft, min(wanted, hard))
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (raised, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
            )
    return max(limits()[0] - OWN_FILES, limits()[0] // 2)


def share_one_heap() -> None:
    """glibc gives threads a heap each, and none can use what another has freed. Python runs one at a time."""
    if sys.platform == "linux":
        import ctypes

        # Other C libraries lack it, or ignore it.
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(M_ARENA_MAX, 1)


def on_terminal_closing(stop: Callable[[], None]) -> None:
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event == CONSOLE_CLOSING:
                stop()
                # Windows ends the process when this returns, or after 5 s.
                time.sleep(5)
            return event == CONSOLE_CLOSING

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
    # Under nohup it is ignored, and the server is meant to outlive its terminal.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: stop())


def server_options() -> dict[str, Any]:
    """For uvicorn. Windows' usual loop can stop accepting after one reset connection (cpython#93821)."""
    return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": MOST_ON_WINDOWS} if on_windows() else {}
