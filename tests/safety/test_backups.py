import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic.script import ScriptDirectory

from app.paths import MIGRATIONS
from app.store import backups, migrate, revisions
from app.store.database import FILE_NAME
from app.store.errors import Unusable
from tests.safety.evening import PRIVATE, play_an_evening
from tests.support.api import new_campaign
from tests.support.server import picnic


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def refusal(*arguments):
    ran = picnic(*arguments)
    assert ran.returncode == 1 and "Traceback" not in ran.stderr, ran.stderr
    return ran.stderr


def test_a_backup_into_a_folder_that_is_not_there_makes_it(data, host, tmp_path):
    new_campaign(host(backups_kept=0))
    assert picnic("backup", f"{tmp_path}/stick/picnic/", "--data", data).returncode == 0
    [made] = (tmp_path / "stick" / "picnic").glob("backup-*.sqlite3")
    assert sql(made, "SELECT count(*) FROM campaigns") == [(1,)]


def test_back_up_while_serving_and_restore_only_when_stopped(own_server, tmp_path):
    data, file = own_server.data, tmp_path / "kept" / "evening.sqlite3"
    narrator = new_campaign(own_server.client)
    ann = narrator.guest("Ann")
    play_an_evening(narrator, ann)
    then = narrator.view
    assert str(file) in picnic("backup", file, "--data", data).stdout
    assert list(file.parent.iterdir()) == [file]
    narrator.move("table/add_note", title="Written after the backup")

    assert "already exists" in refusal("backup", file, "--data", data)
    assert "Stop it before restoring" in refusal("restore", file, "--data", data)
    assert "already running" in refusal("serve", "--port", 0, "--data", data)
    own_server.kill()
    assert picnic("restore", file, "--data", data).returncode == 0
    own_server.start()

    assert narrator.view == then
    assert ann.view["me"]["notes"] == PRIVATE
    [replaced] = (data / "backups").glob("before-restore-*")
    assert sql(replaced, "SELECT count(*) FROM notes WHERE body LIKE '%after the backup%'") == [(1,)]


def test_a_database_from_a_newer_release_is_refused_untouched(data):
    sql(data / FILE_NAME, "UPDATE alembic_version SET version_num = '9999'")
    before = (data / FILE_NAME).read_bytes()
    assert "newer release" in refusal("serve", "--port", 0, "--data", data)
    assert "newer release" in refusal("recover", "--data", data)
    assert (data / FILE_NAME).read_bytes() == before


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Can't keep data in" in refusal("serve", "--port", 0, "--data", tmp_path / "file" / "data")


def test_a_bad_backup_is_refused_and_changes_nothing(data, tmp_path):
    good = backups.back_up(data, tmp_path / "good").read_bytes()
    for name, content in {
        "short": good[: len(good) // 2],
        "words": b"hello" * 99,
        "empty": b"",
        "new": good,
    }.items():
        (tmp_path / name).write_bytes(content)
    sql(tmp_path / "new", "UPDATE alembic_version SET version_num = '9999'")
    sql(tmp_path / "other", "CREATE TABLE recipes (name)")
    before = {file: file.read_bytes() for file in data.iterdir()}
    causes = {"short": "damaged", "words": "isn't a", "empty": "empty", "new": "newer", "other": "isn't a"}
    for name, cause in (causes | {"absent": "no file"}).items():
        with pytest.raises(Unusable, match=f" {cause}"):
            backups.restore(data, tmp_path / name)
    assert {file: file.read_bytes() for file in data.iterdir()} == before


def test_a_backup_replaces_a_damaged_database_whose_bytes_are_kept(data, tmp_path):
    good = backups.back_up(data, tmp_path / "good")
    (data / FILE_NAME).write_bytes(b"scribbled over" * 99)
    with pytest.raises(Unusable, match="damaged"):
        migrate.migrate(data)
    assert backups.restore(data, good).read_bytes() == b"scribbled over" * 99
    assert sql(data / FILE_NAME, "SELECT count(*) FROM campaigns") == [(0,)]


def test_a_backup_is_made_before_every_migration(data, tmp_path, monkeypatch):
    migrate.migrate(data)
    assert not (data / "backups").exists()
    later, head = shutil.copytree(MIGRATIONS, tmp_path / "migrations"), revisions.known_revisions()[0]
    (later / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{head}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE later (id)')\n"
    )
    for module in (migrate, revisions):
        monkeypatch.setattr(module, "MIGRATIONS", later)
    migrate.migrate(data)
    [copy] = (data / "backups").glob("before-migration-*")
    assert [revisions.revision_of(each) for each in (copy, data / FILE_NAME)] == [head, "9000"]


def test_migration_files_are_named_for_their_revisions():
    in_order = [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]
    assert revisions.known_revisions() == in_order


def test_one_backup_is_made_a_day_and_the_newest_are_kept(data, host):
    start = datetime(2030, 1, 1, tzinfo=UTC)
    new_campaign(host(backups_kept=0))
    by_hand = backups.back_up(data, backups.place_for(data / "backups", "backup"))
    for hours in range(0, 24 * 5, 8):
        backups.back_up_daily(data, 3, start + timedelta(hours=hours))
    kept = sorted(file.name for file in (data / "backups").iterdir())
    assert kept == [by_hand.name, *(f"daily-2030-01-0{day}-000000.sqlite3" for day in (3, 4, 5))]


def test_the_server_makes_the_daily_backup_by_itself(data, host):
    new_campaign(host(backups_kept=0))
    host()
    deadline = time.monotonic() + 30
    while not (made := list(data.glob("backups/daily-*"))) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert sql(made[0], "SELECT count(*) FROM campaigns") == [(1,)]
