import itertools
from contextlib import ExitStack

import pytest

from tests.engines.launching import firefox, proxy_to, webkit
from tests.engines.screen import Screen


@pytest.fixture(params=[webkit, firefox])
def screens(request, server, tmp_path, monkeypatch):
    """Starts another browser, with a window of the given size."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    homes = (tmp_path / f"home-{number}" for number in itertools.count())
    with proxy_to(server) as proxy, ExitStack() as running:
        yield lambda size: Screen(running.enter_context(request.param(size, proxy, next(homes))))
