import shutil
import time
from functools import cache

import pytest
from fastapi.testclient import TestClient

from app import main, paths
from app.settings import Settings
from app.web.drawing import assets, environment, reloading, screens
from app.web.drawing.compiled import COMPILED
from tests.support.api import new_campaign


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Copies of the templates and static files, which the app is pointed at."""
    for name, reader in (("TEMPLATES", environment), ("STATIC", assets)):
        copy = shutil.copytree(getattr(paths, name), tmp_path / name.lower())
        monkeypatch.setattr(reader, name, copy)
        monkeypatch.setattr(reloading, name, copy)
    # The other tests keep their compiled templates.
    fresh = cache(environment.templates.__wrapped__)
    monkeypatch.setattr(environment, "templates", fresh)
    monkeypatch.setattr(screens, "templates", fresh)
    monkeypatch.setattr(COMPILED, "in_use", False)
    yield tmp_path
    assets.forget()
    screens.forget()


def eventually(seen):
    deadline = time.monotonic() + 15
    while not seen():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_an_edit_in_a_clone_shows_without_a_restart(clone, data):
    with TestClient(main.create_app(Settings(data=data))) as client:
        narrator = new_campaign(client)
        stylesheet = assets.asset("app.css")
        assert (
            "Any dice" in narrator.page("/panels/dice").text and ".edited" not in client.get(stylesheet).text
        )

        (clone / "static/app/edited.css").write_text(".edited { color: red; }")
        eventually(lambda: ".edited" in client.get(stylesheet).text)
        assert assets.asset("app.css") != stylesheet

        (clone / "templates/panels/new.html").write_text("A new panel")
        (clone / "templates/panels/rolls/dice.html").write_text("Other dice")
        eventually(lambda: narrator.page("/panels/dice").text == "Other dice")
        assert narrator.page("/panels/new").text == "A new panel"


def test_a_wheel_watches_nothing(data, monkeypatch):
    monkeypatch.setattr(main, "IN_A_CLONE", False)
    monkeypatch.setattr(main, "follow_edits", lambda: pytest.fail("watching"))
    with TestClient(main.create_app(Settings(data=data))) as client:
        assert client.get("/healthz").status_code == 200
