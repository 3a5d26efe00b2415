"""Runs `picnic` in a process of its own, forked from one that has done the importing."""

import multiprocessing
import os
import resource
import runpy
import sys

_FORKS = multiprocessing.get_context("forkserver")
# What a server would import later, each time that it is started.
_LATER = [
    "uvloop",
    "uvicorn.protocols.websockets.auto",
    "anyio._backends._asyncio",
    "PIL.Image",
    "pi_heif",
    "lark",
]
_FORKS.set_forkserver_preload(["app.cli", *_LATER, __name__])


def start(arguments, out, errors, environment, limits=None):
    """What it prints is added to the files `out` and `errors`."""
    process = _FORKS.Process(
        target=_run, args=([*map(str, arguments)], out, errors, environment, limits or {}), daemon=True
    )
    process.start()
    return process


def _run(arguments, out, errors, environment, limits):
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))
    for stream, file in ((sys.stdout, out), (sys.stderr, errors)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND), stream.fileno())
        stream.reconfigure(line_buffering=True)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["picnic", *arguments]
    runpy.run_module("app", run_name="__main__")
