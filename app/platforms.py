"""What differs by operating system."""

import sys
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from app.store.database import FILE_NAME

# Windows' select() fails past 512 sockets.
MOST_ON_WINDOWS = 450


def on_windows() -> bool:
    return sys.platform == "win32"


def default_data() -> Path:
    usual = user_data_path("picnic-table", appauthor=False)
    if not on_windows():
        return usual
    # The Store's Python redirects AppData to a folder of its own, which is deleted along with it.
    own = Path.home() / "Picnic Table"
    redirected = usual.parent.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/picnic-table")
    found = (folder for folder in (own, usual, *sorted(redirected)) if (folder / FILE_NAME).exists())
    return next(found, own)


def may_vanish(data: Path) -> bool:
    return on_windows() and "PythonSoftwareFoundation" in str(data.resolve())


def server_options() -> dict[str, Any]:
    """For uvicorn. Windows' usual loop can stop accepting after one reset connection (cpython#93821)."""
    return {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": MOST_ON_WINDOWS} if on_windows() else {}
