"""A worker other than the first, which hands it its work."""

import pickle
import sys

from app import platforms

if __name__ == "__main__":
    platforms.share_one_heap()
    pickle.load(sys.stdin.buffer)()
