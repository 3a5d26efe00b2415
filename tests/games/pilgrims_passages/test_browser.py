import pytest
from playwright.sync_api import expect

from tests.games.pilgrims_passages.folk import give, meadows, pp, tire
from tests.hexmap.screen import expect_party_at, tap_hex, tile
from tests.support.accessibility import problems_of
from tests.support.api import new_campaign
from tests.support.browser import SMALL_PHONE, TABLET, drawer, tab, tap


@pytest.fixture
def narrator(devices, game):
    return new_campaign(devices.server.client, game)


def throw(page, *faces):
    for face in faces:
        tap(page.locator("dialog.question"), str(face), exact=True)


@pytest.mark.long
def test_a_trip_of_three_hexes_with_a_rest_and_a_change_of_weather(devices, referee, ann, wren):
    meadows(referee)
    referee.move(pp("paint_hexes"), hexes=["0103", "0203", "0303", "0403"], route="road")
    referee.move(pp("write_hex"), hex="0403", field="name", was="", text="Three Wells")
    give(ann, wren, "Boots", load=1)
    tablet, phone = devices.tablet(referee), devices.phone(ann, wren)
    reading, way = phone.locator("#dock .reading"), tablet.locator("#hex-picked")
    tab(phone, "Road")
    expect(tile(phone, "0203")).to_be_visible()
    assert tile(phone, "0303").count() == 0 and "Three Wells" not in phone.content()

    tap_hex(phone, "0403")
    expect(phone.locator("#hex-picked")).to_contain_text("no way there yet")
    tap(phone, "Flag this hex")
    expect(way).to_contain_text("3 × (2 road)")
    tap(tablet, "Take a step")
    throw(tablet, 4)
    expect_party_at(phone, "0203")
    expect(reading).to_have_text("Stamina 17/19")

    tap(tablet, "Rest", exact=True)
    throw(tablet, 2, 3)
    expect(phone.locator("#clock")).to_contain_text("Frost −2")
    expect(reading).to_have_text("Stamina 19/19")
    expect(way).to_contain_text("2 × (2 road + 2 Frost = 4)")
    tap(tablet, "Take a step")
    throw(tablet, 1, 3, 4)
    expect(reading).to_have_text("Stamina 15/19")
    tap(tablet, "Tell the players")
    expect(phone.locator("#dock")).to_contain_text("Someone the party knows")

    tap(phone, "What helps you travel?")
    tap(drawer(phone), "Boots +1", "checkbox")
    tap(phone, "Travel with these")
    expect(phone.locator("#hex-picked")).to_contain_text("2 road + 2 Frost − 1 Boots = 3")
    tire(referee, wren, 3)
    expect(way).to_contain_text("Would collapse on the next step")
    tap(tablet, "Take a step")
    tap(tablet, "Go ahead")
    throw(tablet, 6)
    expect_party_at(phone, "0403")
    expect(phone.locator("#clock")).to_contain_text("Three Wells")
    phone.get_by_label("The Scar, named for its cause").fill("Chilblains")
    tap(phone, "Name it")
    throw(phone, 4, 5, 6)
    expect(reading).to_have_text("Stamina 0/14")


@pytest.mark.long
def test_a_pilgrim_is_made_called_on_and_settles_up_on_a_small_phone(devices, referee, ann):
    tablet, phone = devices.tablet(referee), devices.of(ann, size=SMALL_PHONE, color_scheme="dark")
    tap(phone, "Make my own", "link")
    tap(phone, "The Vernal Spirit", "radio")
    tap(phone, "Next")
    phone.get_by_label("Skill 1").fill("Eel-tickling")
    for skill in ("Swimming", "Boating", "Cooking"):
        tap(phone, skill)
    phone.reload()
    expect(phone.get_by_label("Skill 1")).to_have_value("Eel-tickling")
    expect(phone.get_by_label("Skill 3")).to_have_value("Boating")
    tap(phone, "Next")
    tap(phone, "Coil of rope", "checkbox")
    tap(phone, "Next")
    phone.get_by_label("Pilgrim's name").fill("Moss")
    tap(phone, "Set out")
    throw(phone, 3, 3, 3, 3)
    expect(phone.locator("#dock .reading")).to_have_text("Stamina 11/11")

    tap(tablet, "Call a roll")
    drawer(tablet).get_by_label("What for?").fill("Ford the river")
    drawer(tablet).get_by_label("Target").fill("8")
    tap(tablet, "Call for it")
    tap(phone, "Swimming", "checkbox")
    expect(phone.locator("#dock .odds")).to_contain_text("success 58%")
    tap(phone, "Roll it")
    throw(phone, 3, 4)
    expect(tablet.locator(".chronicle")).to_contain_text(
        "Moss rolls (Ford the river): 8 against 8, a success."
    )

    tap(tablet, "On the road")
    drawer(tablet).get_by_role("spinbutton", name="Days for everyone").fill("3")
    tap(tablet, "Set for the whole party")
    tap(phone, "Moss: settle 3 days")
    tap(phone, "Lose Coil of rope")
    expect(drawer(phone)).to_contain_text("2 days to settle")
    tap(phone, "Spend Stamina")
    expect(phone.locator("#dock .reading")).to_have_text("Stamina 8/12")
    expect(drawer(phone)).to_be_hidden()

    tap(tablet, "Close")
    tap(tablet, "Travel a hex")
    throw(tablet, 5)
    expect(phone.locator("#dock .reading")).to_have_text("Stamina 6/12")
    referee.move(pp("make_map"))
    tab(phone, "Road")
    for page in (phone, tablet):
        expect(page.locator("#hex-picked h2")).to_be_visible()
        assert problems_of(page, "on the road") == []


@pytest.mark.long
def test_a_sheet_fetches_the_maps_script_once_it_shows_and_again_after_a_failure(devices, referee, ann, wren):
    meadows(referee)
    phone = devices.phone(ann, wren)
    assert not phone.evaluate("performance.getEntries().some(({ name }) => name.includes('hexmap.js'))")
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed", lambda request: "hexmap.js" in request.url):
        tab(phone, "Road")
    phone.context.set_offline(False)
    expect(tile(phone, "0203")).to_be_visible()


def test_the_party_stays_in_sight_when_a_card_loads_under_the_map(devices):
    tablet = devices.new(TABLET)
    tablet.goto("/")
    tap(tablet, "Pilgrim's Passages", "radio")
    tap(tablet, "Try it")
    expect(tablet.get_by_role("button", name="Take a step")).to_be_visible()
    expect(tablet.locator("#hex-party")).to_be_in_viewport(ratio=1)
