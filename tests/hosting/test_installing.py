"""The product, installed somewhere else, as a user would."""

import io
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import httpx
import openpyxl
import pytest
from PIL import Image

from app.rules.registry import GAMES
from tests.hosting.shipped import missing_from
from tests.support.api import answer, new_campaign, sample_campaign
from tests.support.pictures import uploaded
from tests.support.server import ROOT


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True, timeout=400)


def written(static):
    return {file.relative_to(static).as_posix(): file.stat().st_mtime_ns for file in static.glob("*/*")}


def from_a_wheel(folder):
    # Built in a copy, because other tests' servers follow every edit to the checkout.
    clone = folder / "clone"
    for name in ("app", "docs", "migrations", "static", "templates"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".gitignore", "README.md", "hatch_build.py", "package.json", "pyproject.toml"):
        shutil.copy(ROOT / name, clone)
    for name in ("dropped.js", "worker.js"):
        (clone / "static" / "built" / name).write_text("outdated")
    before = written(clone / "static")
    pip("wheel", "--no-deps", "--wheel-dir", folder, clone)
    after = written(clone / "static")
    touched = {name for name in before | after if before.get(name) != after.get(name)}
    assert touched == {"built/dropped.js", "built/worker.js"} and "built/dropped.js" not in after
    [wheel] = folder.glob("*.whl")
    assert "app/_data/static/vendor/htmx.LICENSE.txt" in zipfile.ZipFile(wheel).namelist()
    return wheel


def from_a_git_url(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    return f"git+{(folder / 'clone').as_uri()}"


def start_each_child_process(narrator):
    Image.new("RGB", (2000, 1500), "green").save(photograph := io.BytesIO(), "JPEG")
    assert uploaded(narrator, photograph.getvalue())
    book = openpyxl.Workbook()
    for row in (["Name", "Price"], ["Lantern", 3]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    address = f"{narrator.api}/items/preview"
    preview = answer(narrator.client.post(address, content=file.getvalue(), headers=narrator.headers))
    assert [row["name"] for row in preview["rows"]] == ["Lantern"]


@pytest.mark.long
@pytest.mark.parametrize("source", [from_a_wheel, from_a_git_url])
def test_an_installed_copy_serves_the_whole_product(source, tmp_path):
    site = tmp_path / "site"
    pip("install", "--no-deps", "--target", site, source(tmp_path))
    assert missing_from(site / "app", tmp_path / "clone") == []
    # With -S, the clone's own editable install is out of sight. Only its dependencies are lent.
    paths = [str(site), sysconfig.get_path("purelib")]
    start = f"import sys; sys.path[:0] = {paths!r}; import app.cli; print(app.__file__); app.cli.cli()"
    command = [sys.executable, "-S", "-u", "-c", start, "serve", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert Path(server.stdout.readline().strip()).is_relative_to(site)
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                for game in GAMES:
                    narrator = new_campaign(client, game)
                    sheet = narrator.page(f"/characters/{narrator.surprise()}").text
                    assets = re.findall(r'"(/static/[^"]+)"', sheet)
                    font = assets[0].rsplit("/", 2)[0] + "/vendor/garamond.woff2"
                    assert len(assets) >= 5
                    assert {client.get(asset).status_code for asset in [*assets, font]} == {200}
                    sample = sample_campaign(client, game)
                    pictures = [
                        f"/pictures/{note['picture']}" for note in sample.view["notes"] if note["picture"]
                    ]
                    assert {sample.page(path).status_code for path in ["/desk", "/calendar", *pictures]} == {
                        200
                    }
                start_each_child_process(new_campaign(client))
                assert client.get("/worker.js").status_code == 200
                assert "EB Garamond" in client.get("/notices").text
        finally:
            server.terminate()
    assert (site / "bin" / "picnic").exists()
