import re

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.support.accessibility import problems_of
from tests.support.api import sample_campaign
from tests.support.browser import SMALL_PHONE, drawer, tab, tap
from tests.support.pictures import drawing, uploaded

LAPTOP, TV = (1440, 900), (1920, 1080)


def tv_of(devices, narrator):
    tv = devices.new(TV)
    tv.goto(f"/tv/{narrator.campaign}/{narrator.move('table/make_tv_link')['code']}")
    return tv


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_one_scene_with_the_script_never_opened(devices, game):
    narrator = sample_campaign(devices.server.client, game)
    ann = narrator.guest("Ann")
    pip = ann.surprise()
    letter = narrator.move("table/add_note", title="A letter", text="Come at dusk.", secrets="Forged.")[
        "note"
    ]
    narrator.move("table/pin", note=letter)
    tablet, phone, tv = devices.tablet(narrator), devices.phone(ann, pip), tv_of(devices, narrator)
    cards = tablet.locator("#members").bounding_box()

    pinned = tablet.locator(f"#pinned-{letter}")
    if pinned.get_attribute("open") is None:
        pinned.locator("summary").click()
    expect(pinned.get_by_text("Forged.")).to_be_visible()
    tap(pinned, "Show A letter")
    for screen in (phone.locator(".handout"), tv.locator(".tv-handout")):
        expect(screen.get_by_text("Come at dusk.")).to_be_in_viewport()
    assert tablet.locator("#members").bounding_box() == cards
    tap(tablet, "Hide secrets")
    expect(pinned.get_by_text("Forged.")).to_be_hidden()
    tap(tablet, "Put it away")
    expect(phone.locator(".handout")).to_have_count(0)

    tap(tablet, re.compile("^Call a (roll|test)"))
    drawer(tablet).get_by_role("checkbox", name=ann.sheet(pip)["name"]).check()
    if game == "may-we-die":
        drawer(tablet).get_by_role("checkbox", name="Courage").check()
    tablet.get_by_label("At stake").fill("the last ferry")
    drawer(tablet).locator(".sticky button").click()
    expect(phone.locator("#prompts")).to_contain_text("At stake: the last ferry")
    expect(tablet.locator("#prompts")).to_be_visible()
    assert tablet.locator("#members").bounding_box() == cards
    tap(phone.locator("#dock"), "Roll it")
    expect(tv.locator(".tv-roll")).to_contain_text(ann.sheet(pip)["name"].split()[0])

    tap(phone, "Jot")
    drawer(phone).get_by_label("A line for the journal").fill("We catch the ferry")
    tap(drawer(phone), "Write it down")
    expect(tablet.locator(".chronicle")).to_contain_text("Ann: We catch the ferry")
    tap(tablet, "So far")
    recap = tablet.locator("#recap")
    expect(recap).to_contain_text(re.compile(r"A letter\. Come at dusk\..*We catch the ferry — Ann", re.S))
    expect(recap).not_to_contain_text("Forged")


@pytest.mark.long
def test_a_handouts_picture_and_words_are_both_in_sight(devices, narrator, ann, pip):
    letter = narrator.move("table/add_note", title="A letter", text="Come at dusk.\n\n" + "And so on. " * 200)
    narrator.move(
        "table/set_picture", note=letter["note"], picture=uploaded(narrator, drawing(size=(600, 900)))
    )
    phone, laptop, tv = (
        devices.phone(ann, pip),
        devices.phone(ann, pip, size=LAPTOP),
        tv_of(devices, narrator),
    )
    tabs = laptop.get_by_role("tablist").bounding_box()["y"]
    narrator.move("table/show", note=letter["note"])
    for handout in (phone.locator(".handout"), laptop.locator(".handout"), tv.locator(".tv-handout")):
        expect(handout.get_by_role("img", name="A letter")).to_be_in_viewport(ratio=0.99)
        expect(handout.get_by_text("Come at dusk.")).to_be_in_viewport(ratio=0.99)
    assert laptop.get_by_role("tablist").bounding_box()["y"] == tabs


def test_a_handout_folds_rather_than_cover_a_called_roll(devices, narrator, ann, pip):
    narrator.move(
        "table/show", note=narrator.move("table/add_note", title="A letter", text="On. " * 200)["note"]
    )
    small, laptop = devices.phone(ann, pip, size=SMALL_PHONE), devices.phone(ann, pip, size=LAPTOP)
    narrator.move("forest-hymn/call_roll", characters=[pip], label="To read it")
    small.locator("#prompts").get_by_text("to read it").click(trial=True)
    expect(small.locator(".handout")).not_to_have_attribute("open", "")
    expect(laptop.locator("#prompts")).to_be_visible()
    expect(laptop.locator(".handout")).to_have_attribute("open", "")


@pytest.mark.long
def test_a_jotted_whisper_stays_marked_however_much_follows(devices, narrator, ann, pip):
    phone, laptop = devices.phone(ann, pip), devices.phone(ann, pip, size=LAPTOP)
    narrator.move("table/add_track", title="The flood", segments=4, public=True)
    expect(phone.get_by_role("img", name="0 of 4")).to_be_in_viewport()
    narrator.move("table/jot", text="He lies.", to=ann.seat)
    unread = "#tab-journal [data-ui-unread]"
    expect(phone.locator(unread)).to_have_count(1)
    expect(laptop.locator("#beside").get_by_text("He lies.")).to_be_in_viewport()
    expect(laptop.locator(unread)).to_have_count(0)
    for _ in range(13):
        narrator.move("table/jot", text="Chatter.")
    phone.reload()
    expect(phone.locator(unread)).to_have_count(1)
    tab(phone, "Journal")
    expect(phone.locator(unread)).to_have_count(0)
    narrator.move("table/jot", text="More chatter.")
    expect(phone.locator("#dock")).to_contain_text("More chatter.")
    expect(phone.get_by_text("He lies.")).to_be_in_viewport()
    assert problems_of(phone, "overtaken whisper") == []
    phone.reload()
    expect(phone.get_by_text("He lies.")).to_be_hidden()
    expect(phone.locator(unread)).to_have_count(0)


def test_a_whisper_stays_marked_until_it_is_read(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    expect(phone.get_by_text("What we know")).to_have_count(0)
    note = narrator.move("table/add_note", title="A rumour")["note"]
    narrator.move("table/reveal", note=note, to=ann.seat)
    unread = phone.locator("#tab-journal [data-ui-unread]")
    expect(unread).to_have_count(1)
    phone.reload()
    expect(unread).to_have_count(1)
    tab(phone, "Journal")
    expect(phone.locator(f"#known-{note}")).to_be_in_viewport()
    expect(unread).to_have_count(0)
    tab(phone, "Roll")
    phone.reload()
    expect(phone.locator("#tab-journal [data-news]")).to_have_count(1)
    expect(unread).to_have_count(0)
    # Once it is read, it leaves the journal its room, and is kept with the rest.
    tab(phone, "Journal")
    expect(phone.locator(f"#known-{note}")).to_be_hidden()
    tap(phone, "What we know")
    expect(drawer(phone)).to_contain_text("A rumour")


@pytest.mark.long
def test_a_laptop_shows_the_sheet_the_party_the_scene_and_the_journal(devices, narrator, ann, bo, pip):
    friend = bo.sheet(bo.surprise())["name"]
    laptop, phone, fetched = devices.phone(ann, pip, size=LAPTOP), devices.phone(ann, pip), []
    phone.on("request", lambda request: fetched.append(request.url))
    mill = narrator.move("table/add_note", title="The mill", text="Flour hangs in the air.")["note"]
    narrator.move("table/set_scene", note=mill)
    narrator.move("table/reveal", note=mill)
    beside = laptop.locator("#beside")
    for words in ("Flour hangs", "Revealed: The mill"):
        expect(beside.get_by_text(words)).to_be_in_viewport()
    expect(beside.get_by_role("heading", name=friend)).to_be_in_viewport()
    expect(laptop.locator("#dock")).to_be_in_viewport()
    assert problems_of(laptop, "wide sheet") == []
    expect(phone.locator("#dock")).to_contain_text("The mill")
    assert [url for url in fetched if "/panels/beside" in url] == []


def test_the_tv_holds_a_split_party_of_four(devices, narrator, ann):
    theater = narrator.move("table/add_note", section="theaters", title="Little Dozing in the Marsh")["note"]
    for name in ("The village green", "The old flour mill", "The lending library", "The bottom of the well"):
        stage = narrator.move("table/add_note", section="stages", title=name, theater=theater)["note"]
        narrator.move("forest-hymn/move_to", stage=stage, figures=[ann.surprise()])
    tv = tv_of(devices, narrator)
    expect(tv.locator(".tv-party > li")).to_have_count(4)
    for card in tv.locator(".tv-party > li").all():
        expect(card).to_be_in_viewport(ratio=1)
    place = tv.locator(".tv-place").first
    assert place.evaluate("(line) => line.scrollHeight <= line.clientHeight + 2")


def test_the_tv_holds_a_roll_with_a_scene_news_and_four_tracks(devices, narrator, ann, pip):
    narrator.surprise()
    for title in ("The storm", "The flood", "The harvest", "The fair"):
        narrator.move("table/add_track", title=title, segments=6, public=True)
    ann.move("forest-hymn/roll", character=pip, subjects=["slink"], label="to get past the miller's geese")
    note = narrator.move("table/add_note", title="Gull Cliff")["note"]
    narrator.move("table/set_scene", note=note)
    narrator.move("table/reveal", note=note)
    tv = tv_of(devices, narrator)
    expect(tv.get_by_role("list", name="Tracks")).to_be_in_viewport(ratio=1)
    card = tv.locator(".tv-roll")
    boxes = [each.bounding_box() for each in card.locator("> :not(.latest), > .latest > *").all()]
    whole = card.bounding_box()
    edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
    edges = [whole["y"], *edges, whole["y"] + whole["height"]]
    assert len(boxes) == 4 and edges == sorted(edges)


@pytest.mark.parametrize("game", ["songs-unsung"])
def test_a_calendar_of_the_narrators_own_with_a_track(devices, narrator, ann):
    tablet, phone = devices.tablet(narrator, path="/calendar"), devices.of(ann, "/calendar")
    tap(tablet, "Change it")
    tablet.get_by_label("Season 1").fill("Thaw")
    tablet.get_by_label("Season 2").fill("")
    tablet.get_by_label("Season 5").fill("Dark")
    tablet.get_by_label("Weekdays").fill("Sun\nMoon\nStar\nRain\nRest")
    tablet.get_by_label("A moon's name").fill("Pale Sister")
    tap(drawer(tablet), "Change the calendar")
    expect(phone.get_by_role("navigation", name="seasons")).to_have_text("Thaw Autumn Winter Dark")
    narrator.move("table/add_track", title="The flood", segments=6, every_days=1, public=True)
    tap(tablet, "The flood: +1")
    tap(tablet, "Pass days")
    tap(tablet, "Let them pass")
    expect(phone.get_by_role("img", name="2 of 6")).to_be_visible()
    phone.locator("[aria-current=date]").click()
    expect(drawer(phone)).to_contain_text("Moon, Thaw 2, year 1")
    expect(drawer(phone)).to_contain_text("Pale Sister is waning.")


def test_a_picture_with_a_caption_fills_the_tv_and_is_put_away_without_scrolling(devices, narrator):
    notes = [narrator.move("table/add_note", title=f"Map {n}", text="The coast.")["note"] for n in range(12)]
    for note in notes:
        narrator.move("table/pin", note=note)
    narrator.move("table/set_picture", note=note, picture=uploaded(narrator, drawing(size=(1600, 900))))
    tablet, tv = devices.tablet(narrator), tv_of(devices, narrator)
    tablet.locator(f"#pinned-{note} summary").click()
    tap(tablet, "Show Map 11")
    expect(tablet.get_by_role("button", name="Put it away")).to_be_in_viewport()
    picture = tv.get_by_role("img", name="Map 11")
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(tv.get_by_text("The coast.")).to_be_in_viewport(ratio=0.99)
    assert picture.bounding_box()["width"] > TV[0] * 0.4


@pytest.mark.parametrize("game", ["may-we-die"])
def test_a_year_of_many_seasons_leaves_today_on_a_phone(devices, narrator, ann):
    seasons = [{"name": f"The month of the moon {n}", "days": 15} for n in range(24)]
    narrator.move("table/set_calendar", seasons=seasons)
    expect(devices.of(ann, "/calendar").locator("[aria-current=date]")).to_be_in_viewport()
