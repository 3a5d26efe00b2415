"""Decodes the picture on standard input, and writes the result, or the refusal, to standard output."""

import pickle
import sys

from app.rules.refusals import Refusal
from app.table.pictures.encoding import decoded

try:
    pickle.dump(decoded(*pickle.load(sys.stdin.buffer), here=True), sys.stdout.buffer)
except (Refusal, MemoryError) as error:
    pickle.dump(error, sys.stdout.buffer)
