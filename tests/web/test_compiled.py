import errno
import os
import tempfile

import pytest
from jinja2 import DictLoader, Environment
from jinja2.bccache import Bucket

from app.web.drawing.compiled import Compiled, stamp_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def drawn(stamp, word, source="{{ 'hello' | said }}"):
    """Jinja runs the filter as it compiles, so the word tells which run compiled the template."""
    environment = Environment(loader=DictLoader({"page": source}), bytecode_cache=Compiled(stamp))
    environment.filters["said"] = lambda _: word
    return environment.get_template("page").render()


def test_a_template_is_compiled_again_only_if_it_or_the_code_has_changed(folder):
    assert drawn("old code", "first") == "first"
    assert drawn("old code", "second") == "first"
    assert drawn("new code", "third") == "third"
    assert drawn("new code", "fourth", "{{ 'hello' | said }}!") == "fourth!"
    assert len([*folder.rglob("*.cache")]) == 1


def test_the_stamp_follows_the_code_and_the_libraries(folder):
    (file := folder / "app/web/filters.py").parent.mkdir(parents=True)
    (libraries := folder / "libraries").mkdir()
    stamps = []
    for code, installed in (("one", 100), ("one", 100), ("two", 100), ("two", 200)):
        file.write_text(code)
        os.utime(libraries, (installed, installed))
        stamps.append(stamp_of(folder / "app", libraries))
    assert stamps[0] == stamps[1] and len(set(stamps)) == 3


@pytest.mark.parametrize("left", [0, 17, 40, -5])
def test_a_file_that_was_cut_short_is_replaced(folder, left):
    drawn("code", "first")
    [file] = folder.rglob("*.cache")
    file.write_bytes(file.read_bytes()[:left])
    assert [drawn("code", "second"), drawn("code", "third")] == ["second", "second"]


def test_a_full_disk_or_a_missing_folder_only_costs_the_compiling(folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Bucket, "write_bytecode", full)
    assert [drawn("code", "first"), drawn("code", "second")] == ["first", "second"]
    assert not [each for each in folder.rglob("*") if each.is_file()]
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "gone"))
    assert drawn("code", "third") == "third"
