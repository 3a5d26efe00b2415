"""Does work in a process of its own, which holds up no thread of ours and gives all its memory back."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from app.rules.refusals import Refusal

T = TypeVar("T")


def in_another_process(work: Callable[[], T]) -> T:
    """`work` and its result must pickle. Its refusal is raised here."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    try:
        ran = subprocess.run(command, input=pickle.dumps(work), capture_output=True, cwd=root, check=False)
    except OSError as error:
        raise subprocess.SubprocessError("A second process didn't start.") from error
    if ran.returncode == 1:
        raise subprocess.SubprocessError(f"A second process failed: {ran.stderr.decode(errors='replace')}")
    # One that ends without a word was stopped by the system, for taking too much.
    made: T | Exception = MemoryError() if ran.returncode else pickle.loads(ran.stdout)
    if isinstance(made, Exception):
        raise made
    return made


if __name__ == "__main__":
    try:
        pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
    except (Refusal, MemoryError) as error:
        pickle.dump(error, sys.stdout.buffer)
