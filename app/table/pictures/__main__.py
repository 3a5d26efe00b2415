"""Encodes the picture on standard input, and writes the result, or the refusal, to standard output."""

import pickle
import sys

from app.rules.refusals import Refusal
from app.table.pictures.encoding import encode

try:
    pickle.dump(encode(sys.stdin.buffer.read(), here=True), sys.stdout.buffer)
except (Refusal, MemoryError) as error:
    pickle.dump(error, sys.stdout.buffer)
