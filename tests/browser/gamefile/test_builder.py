import pytest
from playwright.sync_api import expect

from app.rules.games.homebrew.starters import starter
from tests.games.homebrew.games import Played
from tests.games.homebrew.test_renaming import THIEVES
from tests.support.accessibility import problems_of
from tests.support.api import new_campaign
from tests.support.browser import SMALL_PHONE, TABLET, tab, tap


def go(page, section):
    tap(page.get_by_role("navigation", name="Parts of the builder"), section, exact=True)
    expect(page.locator("#building h2")).to_have_text(section)


def box(page, label):
    return page.locator(".editor").get_by_label(label, exact=True).first


def add(page, section, one, name, kind=None):
    go(page, section)
    box(page, f"A new {one}'s name").fill(name)
    if kind:
        tap(page.locator(".editor"), kind, "radio")
    tap(page, f"Add the {one}")
    expect(page.locator("#building h2")).to_have_text(name)


@pytest.mark.long
def test_a_game_is_built_from_blank_with_no_formula_and_played_on_two_phones(devices):
    tablet = devices.new(TABLET)
    tablet.goto("/")
    tap(tablet, "Your own game", "radio")
    tap(tablet, "Build your own game", "link")
    tap(tablet, "A blank game")
    box(tablet, "Title").fill("Kite Wardens")
    tap(tablet, "Sea", "radio")
    box(tablet, "A player's character").fill("warden")
    phone = tablet.locator("#phone")
    add(tablet, "Sheet", "field", "Daring", "Number")
    box(tablet, "Starts at").fill("2")
    add(tablet, "Sheet", "field", "Kite string", "Counter")
    box(tablet, "Highest").fill("4")
    expect(phone).to_contain_text("Kite string 4/4")
    add(tablet, "Conditions", "condition", "Tangled")
    box(tablet, "Adds to a roll's total").fill("-1")
    add(tablet, "Rolls", "roll", "Fly", "Three outcomes")
    # 2d6 + 2 is 10 or more in 15 throws of 36, and 12 or more in 6.
    expect(tablet.locator("#chances")).to_contain_text("success 42%")
    tablet.get_by_role("group", name="Success").get_by_label("Number", exact=True).fill("12")
    expect(tablet.locator("#chances")).to_contain_text("success 17%")
    expect(phone).to_contain_text("success 17%")
    tablet.get_by_text("Costs, limits and more dice").click()
    costs = tablet.locator("#building > details")
    costs.get_by_label("Add to …").select_option("Kite string")
    expect(costs.get_by_label("Add to Kite string", exact=True)).to_have_value("-1")
    tap(costs, "Tangled", "checkbox")
    go(tablet, "Play")
    box(tablet, "Campaign name").fill("Windy Hill")
    tap(tablet, "Lay the table")
    tablet.wait_for_url("**/c/*")

    invite = tablet.evaluate(
        "fetch('/api/v1/campaigns/' + document.body.dataset.campaign).then(r => r.json())"
    )
    phones = []
    for name in ("Ann", "Bo"):
        phones.append(page := devices.new())
        page.goto(f"/join/{invite['invite']}")
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Your name").press("Enter")
        expect(page.locator("#welcome")).to_contain_text("You need a warden")
        tap(page, "Surprise me")
        expect(page.locator("#dock")).to_contain_text("Kite string 4/4")
    ann, bo = phones
    expect(ann.locator("#dock")).to_contain_text("success 17%")
    tap(ann.locator("#dock"), "Roll", exact=True)
    expect(ann.locator("#dock")).to_contain_text("Kite string 3/4")
    # Tangled, only two sixes and a five and a six reach 12.
    expect(ann.locator("#dock")).to_contain_text("success 8%")
    expect(bo.locator("#dock")).to_contain_text("rolls Fly (Daring)")
    expect(bo.locator("#dock")).to_contain_text("Kite string 4/4")
    expect(tablet.locator("main")).to_contain_text("Tangled")


@pytest.mark.long
def test_a_mistake_is_named_beside_its_box_and_outlasts_a_reload_and_the_file_keeps_its_comments(devices):
    page = devices.new()
    page.goto("/build")
    text = "# Ours, since May.\n" + starter("lantern-mice").replace(
        "max = 3\nstart = 3", "max = 3 # a flask\nstart = 3"
    )
    page.get_by_label("Upload a game file").set_input_files(
        {"name": "mice.toml", "mimeType": "text/plain", "buffer": text.encode()}
    )
    expect(box(page, "Title")).to_have_value("Lantern Mice")
    go(page, "Sheet")
    tap(page, "Oil Counter")
    box(page, "Highest").press_sequentially(" + @nerv", delay=60)
    box(page, "Highest").fill("3 + @nerv")
    expect(box(page, "Highest")).to_have_accessible_description(
        "This uses “nerv”, which isn't on the sheet. For Nerve, write @nerve."
    )
    expect(page.locator("#phone")).to_contain_text("Oil 3/3")
    page.reload()
    expect(box(page, "Highest")).to_have_value("3 + @nerv")
    box(page, "Highest").fill("5")
    tap(page, "Preview")
    tab(page, "Sheet")
    expect(page.locator("#phone")).to_contain_text("Oil 3/5")
    tap(page, "Edit")
    go(page, "Sheet")
    tap(page, "Remove Wits")
    expect(page.locator("#mistakes")).to_contain_text("This uses “wits”, which isn't on the sheet")
    tap(page, "Put it back")
    expect(page.locator("#mistakes")).to_have_count(0)
    go(page, "File")
    with page.expect_download() as download:
        tap(page, "Download it")
    assert download.value.path().read_text("utf-8") == text.replace("max = 3 # a flask", "max = 5 # a flask")


@pytest.mark.long
def test_a_change_in_mid_campaign_is_previewed_made_and_undone(devices):
    narrator = new_campaign(devices.server.client, "homebrew", hand_dice=False)
    ann = narrator.guest("Ann")
    mouse = ann.move("homebrew/create_random")["character"]
    tablet, phone = devices.tablet(narrator), devices.phone(ann, mouse)
    tap(tablet, "Menu")
    tap(tablet, "Settings")
    tap(tablet.locator("#drawer"), "Change the game", "link")
    add(tablet, "Sheet", "field", "Crumbs", "Counter")
    box(tablet, "Highest").fill("2")
    # What others do redraws the page, and leaves the builder alone.
    ann.move("table/roll", formula="d6")
    go(tablet, "Play")
    expect(tablet.get_by_label("What would change")).to_contain_text("Adds the field Crumbs.")
    expect(tablet.get_by_label("What would change")).to_contain_text("Crumbs will be 2")
    tap(tablet, "Play by this")
    tab(phone, "Sheet")
    expect(phone.locator(".stepper", has_text="Crumbs")).to_contain_text("2/2")
    tap(tablet, "Undo")
    expect(phone.locator(".stepper", has_text="Crumbs")).to_have_count(0)
    tablet.goto(f"/c/{narrator.campaign}/game")
    go(tablet, "Play")
    expect(tablet.locator(".editor")).to_contain_text("Nothing is changed yet")


@pytest.mark.long
def test_a_skill_that_is_rubbed_out_and_typed_anew_keeps_its_ratings(devices):
    table = Played(devices.server.client, THIEVES)
    tablet, phone = devices.tablet(table.narrator), devices.phone(table.ann, table.pip)
    tablet.goto(f"/c/{table.narrator.campaign}/game")
    go(tablet, "Sheet")
    tap(tablet, "Skills Rated list")
    for typed, said in (("", "Give it a name"), ("Climb", "Another is called Climb")):
        box(tablet, "Called").fill(typed)
        expect(tablet.locator(".mistake")).to_contain_text(said)
        expect(box(tablet, "Called")).to_have_value(typed)
    tablet.keyboard.type("ing walls")
    go(tablet, "Play")
    expect(tablet.get_by_label("What would change")).to_contain_text("Renames Crack to Climbing walls")
    tap(tablet, "Play by this")
    tab(phone, "Sheet")
    expect(phone.locator(".stepper", has_text="Climbing walls")).to_contain_text("3")


@pytest.mark.long
def test_the_builder_is_accessible_on_a_small_phone(devices):
    page = devices.new(SMALL_PHONE)
    page.goto("/build")
    tap(page, "Lantern Mice")
    found = []
    for section in ("Game", "Time and turns", "File", "Play", "Sheet", "Rolls"):
        go(page, section)
        found += problems_of(page, section)
    tap(page, "Dare When")
    expect(page.locator("#chances")).to_contain_text("triumph")
    found += problems_of(page, "a roll")
    tap(page, "Preview")
    assert found + problems_of(page, "the preview") == []


@pytest.mark.long
def test_the_same_builder_adds_a_level_and_a_roll_to_a_coded_game(devices, narrator, ann, pip):
    tablet, phone = devices.tablet(narrator), devices.phone(ann, pip)
    tap(tablet, "Menu")
    tap(tablet, "Settings")
    tap(tablet, "House fields", "link")
    add(tablet, "Sheet", "field", "Level", "Number")
    tap(tablet, "Show it on the party card", "checkbox")
    add(tablet, "Rolls", "roll", "Call on your Way", "Three outcomes")
    expect(tablet.locator("#chances")).to_contain_text("success 28%")
    go(tablet, "Play")
    expect(tablet.get_by_label("What would change")).to_contain_text("Pip: Level will be 1.")
    line, card = (tablet.locator(it).first.bounding_box() for it in (".editor .lines li", ".editor .card"))
    assert line["x"] - card["x"] > 8
    tap(tablet, "Play by this")
    tab(phone, "Self")
    tap(phone, "Pip: Level +1")
    expect(phone.locator("#house-roll")).to_contain_text("success 42%")
    tap(phone, "Roll this")
    expect(phone.locator("#dock")).to_contain_text("Pip rolls Call on your Way (Level)")
    expect(tablet.locator("#members")).to_contain_text("Level 2")
    phone.goto(f"/c/{ann.campaign}/print?character={pip}")
    phone.set_viewport_size({"width": 800, "height": 1100})
