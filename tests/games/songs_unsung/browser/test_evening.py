"""A day's journey, a camp and a fight, in real browsers, with the dice tapped in by hand."""

import pytest
from playwright.sync_api import expect

from tests.games.songs_unsung.company import GAME, add_foe, attack, fight, make
from tests.support.accessibility import problems_of
from tests.support.api import new_campaign, sample_campaign
from tests.support.browser import SMALL_PHONE, drawer, tab, tap


@pytest.fixture
def narrator(devices):
    return new_campaign(devices.server.client, GAME)


def throw(page, *faces):
    for face in faces:
        question = page.locator("dialog.question[open]").element_handle()
        question.query_selector(f".faces button:nth-child({face})").click()
        question.wait_for_element_state("hidden")


def fits(tablet):
    """The Referee's controls need no scrolling."""
    return tablet.locator("section.time").evaluate("column => column.scrollHeight <= column.clientHeight")


@pytest.mark.long
def test_a_days_journey_a_camp_and_a_fight(devices, narrator, ann, bo):
    nye = make(bo, narrator, "thief", "Nye")
    tablet, phone, other = devices.tablet(narrator), devices.of(ann), devices.phone(bo, nye.id)
    tap(phone, "Make my own", "link")
    tap(phone, "Soldier", "radio")
    tap(phone, "Next")
    for label, total in [("STR", 16), ("DEX", 10), ("MND", 10), ("WIL", 10), ("HP", 6)]:
        phone.get_by_role("spinbutton", name=label).fill(str(total))
    tap(phone, "Next")
    phone.get_by_label("Character's name").fill("Edda")
    tap(phone, "Take to the road")
    tap(phone, "Choose your languages")
    tap(phone.get_by_role("radiogroup", name="Tidings"), "Read", "radio")
    tap(phone, "Choose these")
    expect(phone.locator("#test-odds")).to_contain_text("success 55%")

    tap(tablet, "Start day 1")
    throw(tablet, 4, 5)
    tap(tablet, "Moderate")
    expect(phone.locator("#clock")).to_contain_text("Day 1, evening")
    tap(tablet, "Haste")
    expect(phone.locator("#dock")).to_contain_text("Fatigue 1")
    tap(tablet, "Camp", exact=True)
    tap(other, "Keep watch", "radio")
    tap(other, "Do it")
    throw(other, 17)
    expect(phone.locator(".prompt")).to_contain_text("Nye watch")
    assert problems_of(phone, "camp") == []
    tap(phone, "Do it")
    throw(phone, 15, 3)
    expect(tablet.locator("#party-tools")).to_contain_text("(3)")
    tap(tablet, "Rest", exact=True)
    tap(phone, "−1 fatigue")
    tap(tablet.get_by_role("group", name="Nye"), "−1 fatigue")
    expect(other.locator("#dock")).to_contain_text("Fatigue 0")
    assert fits(tablet)

    tap(tablet, "Fight", exact=True)
    tap(drawer(tablet), "Ogre")
    expect(drawer(tablet).locator(".creature")).to_have_count(1)
    tap(tablet, "Start the fight")
    throw(tablet, 1, 6)
    tab(phone, "Self")
    phone.get_by_label("Scars").scroll_into_view_if_needed()
    tap(tablet, "Attack with Ogre")
    tap(drawer(tablet), "Edda")
    expect(phone.get_by_role("button", name="Dodge", exact=True)).to_be_in_viewport()
    expect(other.get_by_role("button", name="Dodge", exact=True)).to_have_count(0)
    expect(phone.locator("#dock")).to_contain_text("dodged 45%")
    tap(phone, "Dodge", exact=True)
    throw(phone, 5, 9)
    expect(phone.get_by_role("button", name="Shatter Shield")).to_be_visible()
    assert problems_of(phone, "a blow") == []
    tap(phone, "Shatter Shield")
    expect(tablet.locator(".member", has_text="Edda")).to_contain_text("DEF 1")

    tap(tablet, "Attack with Ogre")
    tap(drawer(tablet), "Nye")
    tap(other, "Dodge", exact=True)
    throw(other, 2, 10)
    expect(tablet.locator(".member", has_text="Nye")).to_contain_text("left")
    expect(other.locator(".identity")).to_contain_text("dying")
    tap(tablet, "Hide secrets")
    expect(
        tablet.get_by_text("to live").or_(tablet.get_by_text("HP · DEF")).filter(visible=True)
    ).to_have_count(0)

    tap(tablet, "Over to the party")
    tab(phone, "Act")
    tap(phone.locator("#dock"), "Strike")
    throw(phone, 12, 2)
    expect(other.locator("#dock")).to_contain_text("Edda strikes Ogre with Spear: a hit for 2.")
    expect(phone.locator("#dock")).to_contain_text("Strike again")


@pytest.mark.long
def test_the_sample_is_travelled_on_its_map_and_delved(devices):
    tablet = devices.new((1180, 820))
    tablet.goto("/")
    tap(tablet, "Songs Unsung", "radio")
    tap(tablet, "Try it")
    tap(tablet, "Start day 1")
    expect(tablet.locator("#clock")).to_contain_text("Day 1, morning")
    tap(tablet, "Travel on from Withy Ford", "link")
    tap(tablet, "Enter the meadow")
    expect(tablet.locator("#map-side")).to_contain_text("The party enters the meadow")
    tap(tablet, "Back to the table", "link")
    tap(tablet, "Delve")
    tap(tablet, "Go in")
    expect(tablet.locator("#clock")).to_contain_text("Dark")
    tap(tablet, "Light a torch for")
    expect(tablet.locator("#clock")).to_contain_text("6 turns")
    tap(tablet, "Ransack")
    expect(tablet.locator("#clock")).to_contain_text("Turn 1, area 1")


@pytest.mark.long
def test_a_crowded_fight_fits_and_is_accessible(devices, narrator, edda, nye):
    foes = [add_foe(narrator) for _ in range(12)]
    fight(narrator)
    attack(edda, foes[0])
    nye.set(hp=0)
    tablet = devices.tablet(narrator)
    phone = devices.phone(edda.player, edda.id, size=SMALL_PHONE)
    assert fits(tablet)
    for page in (tablet, phone):
        assert problems_of(page, "a crowded fight") == []


@pytest.mark.long
def test_the_samples_barrow_is_delved_room_by_room(devices):
    referee = sample_campaign(devices.server.client, GAME)
    ann = referee.guest("Ann")
    tablet, phone = devices.tablet(referee), devices.phone(ann, ann.surprise())
    tap(tablet, "Delve")
    tap(tablet, "Go in")
    room = tablet.locator("#room")
    expect(room.get_by_role("button", name="The king's chamber")).to_contain_text("secret way")
    tap(room, "The hall of shields")
    expect(phone.locator("#clock")).to_contain_text("Turn 1, area 2")
    expect(phone.locator("body")).not_to_contain_text("shields")
    expect(tablet.locator("#on-stage")).to_contain_text("green bronze")
    expect(tablet.get_by_text("HP 6/6").first).to_be_visible()
    tap(tablet, "Reveal The hall of shields")
    expect(phone.locator("#clock")).to_contain_text("The hall of shields")
    tablet.screenshot(path="/tmp/songs_a.png")  # S
    expect(room.get_by_role("button").last).to_be_in_viewport(ratio=1)
    assert problems_of(tablet, "a room") == []
    tap(tablet, "Move next area")
    expect(drawer(tablet)).to_contain_text("This room leads to")
    tap(drawer(tablet), "The porch")
    expect(phone.locator("#clock")).to_contain_text("Turn 2, area 1")
    tap(tablet, "Encounter", exact=True)
    tap(tablet, "Who is met: In the barrow")
    tap(drawer(tablet), "On the road")
    expect(tablet.locator("#prompts")).to_contain_text("Who is met: On the road")
    tap(drawer(tablet), "Close")
    tap(tablet, "Hide secrets")
    for secret in ("The porch", "On the road"):
        expect(tablet.get_by_text(secret).filter(visible=True)).to_have_count(0)
