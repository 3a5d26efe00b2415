import re

import pytest
from typer.main import get_command

from app.cli import cli
from app.rules.registry import GAMES
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = get_command(cli).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_in_the_reference(name):
    page = (ROOT / "docs" / "reference" / "settings.md").read_text()
    [row] = [line for line in page.splitlines() if line.startswith(f"| `picnic {name}")]
    for option in (option for parameter in COMMANDS[name].params for option in parameter.opts):
        assert not option.startswith("--") or option in row or "same options" in row


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_files_and_tests_that_a_page_names_exist(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"`[^`\n]*`", "", text))
    paths = re.findall(r"`((?:app|tests|static|templates|benchmark)/[\w./-]*)`", text)
    tests = "".join(file.read_text() for file in (ROOT / "tests").rglob("test_*.py"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_heading_finds_it(page):
    def anchors(file):
        headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([\w/.-]*)#([^)]+)\)", page.read_text())
    assert [(to, at) for to, at in links if at not in anchors(page.parent / to if to else page)] == []


def test_every_promise_names_a_test():
    page = (ROOT / "docs" / "reference" / "promises.md").read_text()
    rows = re.findall(r"^\| (?!Promise).*", page, re.MULTILINE)
    assert rows and [row for row in rows if "`test_" not in row] == []


def test_the_architecture_names_every_package():
    text = (ROOT / "docs" / "architecture.md").read_text()
    packages = {file.parent.relative_to(ROOT) for file in (ROOT / "app").rglob("__init__.py")}
    games = {type(game).__module__.split(".")[3] for game in GAMES.values()}
    unnamed = [each for each in packages if not games & set(each.parts) and f"{each.name}/`" not in text]
    assert packages and unnamed == []
