"""A worker other than the first, which hands it its work. Its argument is the folder of their sockets."""

import os
import pickle
import shutil
import sys
import threading


def _end_with_the_first() -> None:
    # The data folder's lock has gone with it. Whatever was committed is safe.
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    packed = pickle.load(sys.stdin.buffer)
    from app import platforms

    platforms.share_one_heap()
    # Unpacking imports the app, which takes seconds. A new server may want this one's port meanwhile.
    threading.Thread(target=_end_with_the_first, daemon=True).start()
    pickle.loads(packed)()
