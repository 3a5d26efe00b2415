"""A lock for the threads of several processes, on Linux and macOS."""

import threading
from pathlib import Path


class SharedLock:
    """The system frees it if its holder is killed. Unlike `filelock`'s, it wakes a waiter at once."""

    def __init__(self, file: Path) -> None:
        self._threads, self._file = threading.Lock(), file

    def acquire(self) -> None:
        import fcntl

        self._threads.acquire()
        try:
            self._open = self._file.open("ab")
            fcntl.flock(self._open, fcntl.LOCK_EX)
        except BaseException:
            self._threads.release()
            raise

    def release(self) -> None:
        import fcntl

        # Closing isn't enough: a child that is just starting may hold a copy of the file.
        with self._open:
            fcntl.flock(self._open, fcntl.LOCK_UN)
        self._threads.release()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()
