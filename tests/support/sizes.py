"""A soak is short by default, and runs at full length, once, under --long."""

import pytest

# Set from the command line before any test is collected.
LONG = False
KILLS = None


def size(short, long):
    return long if LONG else short


def one_unless_long(cases):
    """Parameters of which only the first runs by default."""
    return [pytest.param(case, marks=pytest.mark.long if at else ()) for at, case in enumerate(cases)]
