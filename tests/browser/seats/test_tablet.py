import pytest
from playwright.sync_api import expect

from tests.support.accessibility import problems_of
from tests.support.browser import TABLET, drawer, saved, tab, tap
from tests.support.discord import until


@pytest.fixture
def game():
    return "may-we-die"


@pytest.mark.long
def test_two_children_share_the_rangers_tablet(devices, narrator, ann):
    laptop = narrator.on_another_device()
    scouts = [ann.surprise() for _ in range(3)]
    for scout, name in zip(scouts, ("Wren", "Tobin", "Ash"), strict=True):
        ann.move("table/write", character=scout, field="name", text=name, was=ann.sheet(scout)["name"])
    narrator.move("table/add_note", title="The witch did it")
    tablet = devices.of(narrator, "/script", (1180, 820))
    other_tab = tablet.context.new_page()
    other_tab.goto(f"/c/{narrator.campaign}/script")
    expect(other_tab.locator("main")).to_contain_text("The witch did it")
    tablet.goto(f"/c/{narrator.campaign}")

    tap(tablet, "Menu")
    tap(drawer(tablet), "Seats and devices")
    tap(drawer(tablet), "Pass the tablet")
    drawer(tablet).get_by_label("Ash").uncheck()
    tablet.get_by_label("PIN, 4 to 8 digits").fill("2468")
    tablet.get_by_label("The PIN again").fill("2486")
    tap(tablet, "Lock and pass it")
    expect(tablet.locator("#toast")).to_contain_text("The two PINs differ")
    problems = problems_of(tablet, "pass the tablet", "#drawer")
    tablet.get_by_label("The PIN again").fill("2468")
    tap(tablet, "Lock and pass it")
    for page in (tablet, other_tab):
        expect(page.locator("main a b")).to_have_text(["Wren", "Tobin"])
    problems += problems_of(tablet, "who is playing")
    tablet.go_back()
    expect(tablet.locator("body")).not_to_contain_text("The witch")

    tablet.goto("/")
    tap(tablet, "Wren", "link")
    laptop.move("may-we-die/call_test", characters=[scouts[1]], skills=["Courage"], difficulty=-3)
    tap(tablet.get_by_label("Whose turn?"), "Tobin Your turn", "link")
    tap(tablet.locator("#dock"), "Roll it")
    expect(tablet.locator(".verdict b")).to_have_count(1)
    # The card has the result, so the journal beside it tells only what was tried.
    expect(tablet.locator("#beside .said").first).to_have_text("Tobin tests Courage against Terrible.")
    assert "Tobin tests Courage" in laptop.said
    assert problems + problems_of(tablet, "a passed sheet") == []

    tap(tablet, "Take it back")
    tablet.get_by_label("PIN").fill("1111")
    tap(tablet, "Unlock")
    expect(tablet.locator("#toast")).to_have_text("That isn't the PIN.")
    tablet.get_by_label("PIN").fill("2468")
    tap(tablet, "Unlock")
    expect(tablet.get_by_role("button", name="Call a test")).to_be_visible()


MOVES = "**/moves/**"


def take_back(tablet):
    tap(tablet, "Take it back")
    tablet.get_by_label("PIN").fill("2468")
    tap(tablet, "Unlock")
    expect(tablet.get_by_role("button", name="Menu")).to_be_visible()


@pytest.mark.long
@pytest.mark.parametrize("game", ["forest-hymn"])
@pytest.mark.parametrize("arrived", [False, True])
def test_what_a_child_had_not_sent_is_saved_once_when_the_tablet_is_taken_back(
    devices, narrator, ann, pip, arrived
):
    moss = ann.surprise()
    narrator.pass_tablet([pip, moss])
    tablet = devices.phone(narrator, pip, size=TABLET)

    def lose(route):
        if arrived:
            sent = route.request
            move, key = sent.url.split("/moves/")[1], sent.headers["idempotency-key"]
            assert narrator.attempt(move, key, **sent.post_data_json).status_code == 200
        route.abort()

    tablet.route(MOVES, lose)
    tablet.locator('[data-vital="wounds"] button').last.click()
    tablet.locator("#name").fill("Pip the Bold")
    tap(tablet.locator("#waiting"), "Hide")
    tablet.locator(f"#switch-{moss}").click()
    tablet.wait_for_url(f"**/{moss}")
    tablet.locator("#name").fill("Moss the Meek")
    expect(tablet.locator("#status")).to_have_text("Not saved yet")
    arrived = False
    take_back(tablet)
    expect(tablet.locator("#status")).to_have_text("Not saved yet")
    tablet.unroute(MOVES)
    saved(tablet)
    assert [ann.sheet(each)["name"] for each in (pip, moss)] == ["Pip the Bold", "Moss the Meek"]
    assert ann.sheet(pip)["wounds"] == 1


@pytest.mark.long
@pytest.mark.parametrize("game", ["forest-hymn"])
def test_a_tablet_is_passed_only_once_its_owners_edits_are_saved(devices, ann, pip):
    phone = devices.phone(ann, pip)
    phone.route(MOVES, lambda route: route.abort())
    phone.locator("#name").fill("Pip the Bold")
    for name in ("Menu", "Seats and devices", "Pass the tablet"):
        tap(phone, name)
    for label in ("PIN, 4 to 8 digits", "The PIN again"):
        phone.get_by_label(label).fill("2468")
    tap(phone, "Lock and pass it")
    expect(phone.locator("#toast")).to_contain_text("aren't saved yet")
    phone.unroute(MOVES)
    tap(phone, "Lock and pass it")
    expect(phone.get_by_role("button", name="Take it back")).to_be_visible()
    assert ann.sheet(pip)["name"] == "Pip the Bold"


@pytest.mark.long
@pytest.mark.parametrize("game", ["forest-hymn"])
@pytest.mark.parametrize("field", ["name", "notes"])
def test_an_owner_and_a_child_who_both_left_one_text_unsent_lose_no_word(devices, narrator, pip, field):
    tablet = devices.phone(narrator, pip, size=TABLET)
    tablet.route(MOVES, lambda route: route.abort())

    def write(words):
        if field == "notes":
            tab(tablet, "Self")
        tablet.locator(f"#{field}").fill(words)
        expect(tablet.locator("#status")).to_have_text("Not saved yet")

    write("Owner's words")
    narrator.pass_tablet([pip])
    expect(tablet.locator("main a b")).to_have_count(1)
    tablet.goto(f"/c/{narrator.campaign}/characters/{pip}")
    write("Child's tale")
    take_back(tablet)
    tablet.unroute(MOVES)

    def kept():
        tablet.wait_for_timeout(50)
        return narrator.sheet(pip)[field] + tablet.locator("#tray").inner_text()

    until(lambda: all(each in kept() for each in ("Owner's words", "Child's tale")))
