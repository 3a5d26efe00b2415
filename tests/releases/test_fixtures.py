"""Every release's database and exports must open in this one. tests/fixtures/make.py writes them."""

import json
import re
from importlib.metadata import version

import pytest

from app.rules.registry import GAMES
from app.store import backups
from app.store.database import FILE_NAME
from app.table.seats.doors import issue_link
from tests.fixtures.make import furnishings, summary
from tests.fixtures.prep import prepared
from tests.fixtures.recording import unpacked
from tests.support.api import Person, answer, new_campaign
from tests.support.evening import exported, imported, send_character
from tests.support.server import ROOT

FOLDER = ROOT / "tests" / "fixtures"
EXPECTED = {
    (file.parent.name, game): expected
    for file in sorted(FOLDER.glob("*/expected.json"))
    for game, expected in json.loads(file.read_text("utf-8")).items()
}
every_fixture = pytest.mark.parametrize(("release", "game"), EXPECTED)


def test_this_release_has_fixtures_for_every_game():
    assert {game for release, game in EXPECTED if release == version("picnic-table")} == set(GAMES)


def seated(client, campaign, seat):
    """As `picnic recover` would."""
    tables = client.app.state.tables
    with tables.database.writing() as connection:
        code = issue_link(tables, connection, tables.by_id(connection, campaign), seat)
    return Person(
        client, campaign, answer(client.post("/api/v1/devices", json={"code": code}), 201)["token"], seat
    )


def check_whole(narrator, expected):
    released = dict(expected["summary"])
    if narrator.view["game"] == "pilgrims-passages":
        # The first two releases left the day out.
        released["when"] = re.sub(r"(?<!\d), ", f" {narrator.view['calendar']['day']}, ", released["when"])
    assert summary(narrator) == released
    assert "furnishings" not in expected or furnishings(narrator) == expected["furnishings"]
    assert "prep" not in expected or prepared(narrator) == expected["prep"]
    sheets = [f"/characters/{each['id']}" for each in narrator.view["characters"]]
    assert {narrator.page(path).status_code for path in ["", "/panels/journal", "/chronicle", *sheets]} == {
        200
    }
    last = next(entry for entry in narrator.journal() if "the last find" in entry["text"].lower())
    narrator.move("table/undo", entry=last["id"])
    assert summary(narrator)["stash"] == expected["summary"]["stash"][:-1]


@every_fixture
def test_an_earlier_releases_database_opens_whole(release, game, data, host):
    backups.restore(data, FOLDER / release / FILE_NAME)
    client, expected = host(), EXPECTED[release, game]
    narrator, player = (seated(client, expected["campaign"], seat) for seat in expected["seats"].values())
    assert player.view["me"]["notes"] == expected["private_notes"] != ""
    # An import checks every undo image against today's shapes.
    assert summary(imported(client, exported(narrator))) == summary(narrator)
    check_whole(narrator, expected)


@every_fixture
def test_an_earlier_releases_exports_open_whole(release, game, client):
    expected = EXPECTED[release, game]
    check_whole(imported(client, (FOLDER / release / f"{game}.json").read_bytes()), expected)
    narrator = new_campaign(client, game)
    arrival = answer(
        send_character(narrator, (FOLDER / release / f"{game}.character.json").read_bytes()), 201
    )
    assert narrator.sheet(arrival["outcome"]["character"])["name"] == expected["character"]
    assert narrator.view["me"]["notes"] == expected["private_notes"]


@pytest.mark.long
def test_no_fixture_names_a_folder_of_the_computer_that_made_it():
    for file in FOLDER.glob("[0-9]*/*"):
        content = unpacked(file) if file.suffix == ".gz" else file.read_bytes()
        assert not re.search(rb"/(tmp|home|Users|work|var)/\w|[A-Z]:\\+Users", content), file
