"""Plays on the archive that DOWNLOAD names. `.ci/bundle` builds one and runs this; the other suites don't."""

import io
import os
import re
import signal
import socket
import subprocess
from types import SimpleNamespace

import httpx
import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.bundle.computer import Computer, port_of
from tests.hosting.shipped import missing_from
from tests.support.browser import TABLET, Devices, drawer, launch, saved, tap
from tests.support.server import PLAIN, ROOT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("Téléchargements de Zoë").resolve()
    subprocess.run(["tar", "-xf", os.environ["DOWNLOAD"], "-C", downloads], check=True)
    return downloads / "Picnic Table"


@pytest.fixture
def computer(folder, tmp_path):
    made = Computer(folder, tmp_path / "Zoë's home")
    yield made
    made.shut_down(signal.SIGKILL)
    assert made.logged() == ""


@pytest.fixture
def devices():
    with sync_playwright() as playwright:
        made = Devices(launch(playwright), SimpleNamespace(url=None))
        yield made
        made.close()
    assert made.errors == []


def choose(chooser, name, content):
    chooser.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def photograph():
    """Large enough to be encoded in a process of its own."""
    Image.new("RGB", (2000, 1200), "green").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def open_items(page):
    tap(page, "Menu")
    tap(drawer(page), "Settings")
    tap(page, "Items as a spreadsheet")
    return drawer(page).get_by_label("Import a CSV")


def bring_a_workbook_and_a_picture(page):
    chooser = open_items(page)
    # Only chardet's models can tell that this is Russian.
    choose(chooser, "shop.csv", "name,price\nСтарый медный чайник с длинной ручкой,3\n".encode("cp1251"))
    expect(drawer(page)).to_contain_text("Старый медный чайник")
    choose(chooser, "shop.xlsx", workbook(["name", "price"], ["Crème jug", 3]))
    expect(drawer(page).locator("table")).to_contain_text("Crème jug")
    tap(page, "Apply 1 row")
    expect(page.locator("#screen")).to_contain_text("1 added")
    page.goto(re.sub(r"(/c/[^/?#]+).*", r"\1/desk", page.url))
    tap(page, "New cast member", "link")
    page.get_by_role("textbox", name="New cast member").press_sequentially("Osbert\n")
    expect(page.locator("#desk-title")).to_contain_text("Osbert")
    choose(page.get_by_label("Add a picture"), "osbert.jpg", photograph())
    expect(page.locator(".plate img").first).to_have_js_property("naturalWidth", 2000)
    saved(page)


def test_from_a_double_click_to_a_first_roll_a_recovery_and_a_restore(computer, devices):
    link = computer.double_click()
    laptop = devices.new(TABLET)
    laptop.goto(link)
    expect(laptop.get_by_role("heading", name="Host's page")).to_be_visible()
    tap(laptop, "Start a campaign", "link")
    laptop.get_by_label("Campaign name").fill("Thursdays")
    tap(laptop, "Lay the table")

    ann = devices.new()
    ann.goto(laptop.get_by_label("Invite link").input_value())
    ann.get_by_label("Your name").fill("Ann")
    tap(ann, "Join the table")
    tap(ann, "Surprise me")
    name = ann.get_by_label("Name", exact=True).input_value()
    tap(ann, "Roll", "tab")
    tap(ann.locator("#dock"), "Roll", exact=True)
    expect(laptop.locator(".chronicle")).to_contain_text(f"{name} rolls")
    bring_a_workbook_and_a_picture(laptop)

    # The narrator's browser forgets everything, and the table is still running.
    laptop.context.close()
    laptop = devices.new(TABLET)
    first, link = link, computer.double_click()
    assert port_of(link) == port_of(first)
    laptop.goto(link)
    tap(laptop, "Get back in", "link")
    tap(laptop, "Make a link for")
    tap(laptop, "Sit down on this device", "link")
    tap(laptop, "Sit down as")
    expect(laptop.locator(".chronicle")).to_contain_text(f"{name} rolls")
    table = laptop.url

    laptop.goto(link)
    tap(laptop, "Back up now")
    expect(laptop.get_by_text("Backed up.")).to_be_visible()
    tap(ann, f"{name}: wounds +1")
    expect(ann.locator("#dock")).to_contain_text("Wounds 1/")
    saved(ann)
    tap(laptop.locator(".backup", has_text="Made by you"), "Restore", "link")
    tap(laptop, "Restore everything")
    expect(laptop.get_by_text("The backup is restored.")).to_be_visible()
    expect(ann.locator("#dock")).to_contain_text("Wounds 0/")
    laptop.goto(table)
    expect(laptop.locator(".chronicle")).to_contain_text(f"{name} rolls")

    laptop.goto(link)
    laptop.get_by_text("Stop the table").click()
    tap(laptop, "Stop it now")
    computer.settle_at(0)


def test_two_clicks_make_one_table_and_a_taken_port_is_left_for_good(computer):
    first, second = map(computer.opened_by, [computer.start(), computer.start()])
    assert port_of(first) == port_of(second)
    computer.settle_at(1)
    computer.shut_down()
    with socket.create_server(("127.0.0.1", port_of(first))):
        moved = computer.double_click()
        assert port_of(moved) != port_of(first)
        computer.shut_down(signal.SIGKILL)
    assert port_of(computer.double_click()) == port_of(moved)

    with httpx.Client(base_url=f"http://127.0.0.1:{port_of(moved)}", timeout=60, **PLAIN) as client:
        offered = set(re.findall(r'<input[^>]*name="game"[^>]*value="([^"]+)"', client.get("/").text))
        starters = {f"homebrew/{file.stem}" for file in ROOT.glob("app/rules/games/homebrew/starters/*.toml")}
        assert "forest-hymn" in offered and starters
        for game in offered | starters:
            tried = client.post("/try", data={"game": game}, follow_redirects=True)
            assert tried.status_code == 200 and tried.url.path.startswith("/c/"), game
        assert "Cecil Howe" in client.get("/notices").text


def test_trouble_is_told_with_no_terminal(computer, devices):
    computer.data.mkdir(parents=True)
    (computer.data / "picnic.sqlite3").write_text("A shopping list. " * 100)
    page = devices.new()
    page.goto(computer.double_click())
    expect(page.get_by_role("heading")).to_have_text("Picnic Table couldn't start")
    expect(page.locator("p")).to_contain_text(f"{computer.data}/picnic.sqlite3 is damaged")
    computer.settle_at(0)


def test_with_arguments_it_is_the_picnic_command(computer):
    command = [computer.program, "--help"]
    assert "check-game" in subprocess.check_output(command, env=computer.environment, text=True)


def test_no_file_of_ours_is_left_out(folder):
    assert missing_from(folder / "_internal" / "app", frozen=True) == []


def test_the_notices_cover_what_is_inside(folder):
    text = (folder / "Notices.txt").read_text("utf-8")
    headings = re.findall(r"^={78}\n(\S+).*\n={78}\n\n\S", text, re.MULTILINE)
    named = {heading.lower().replace("-", "_") for heading in headings}
    packages = {each.name.partition("-")[0].lower() for each in folder.glob("_internal/*.dist-info")}
    assert {"chardet", "pillow"} <= packages and packages - named == {"picnic_table"}
    assert {"python", "pyinstaller", "htmx", "garamond"} <= named
    assert any(each.startswith("libsqlite3") for each in named)
    assert [*folder.rglob("libreadline*"), *folder.rglob("libgdbm*")] == []
