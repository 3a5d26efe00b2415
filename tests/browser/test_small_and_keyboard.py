from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, TABLET, tap

# What a keyboard leaves of a 320 × 568 screen.
ABOVE_THE_KEYBOARD = (320, 300)
ANNOUNCEMENTS = """() => {
  window.announced = [];
  const region = document.getElementById("announcer");
  new MutationObserver(() => announced.push(region.textContent)).observe(region, { childList: true });
}"""


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_roll_and_advance_can_be_tapped_above_a_small_phones_keyboard(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip, size=ABOVE_THE_KEYBOARD)
    phone.get_by_label("What are you trying?").fill("Sneak past the geese")
    tap(phone.locator("#dock"), "Roll", exact=True)
    screen = devices.of(narrator, size=ABOVE_THE_KEYBOARD)
    expect(screen.locator(".chronicle")).to_contain_text("Sneak past the geese")
    tap(screen, "Advance a block")
    expect(phone.locator("#clock")).to_contain_text("block 2")
    assert fits(phone) and fits(screen)


def press(page, target, key="Enter"):
    expect(target).to_be_visible()
    for _ in range(150):
        if target.evaluate("(control) => control === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_joining_a_wound_and_a_roll_by_keyboard_alone_each_announced_once(devices, narrator):
    page = devices.new(has_touch=False)
    page.goto(f"/join/{narrator.invite}")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ann\n")
    press(page, page.get_by_role("button", name="Surprise me"))
    page.wait_for_url("**/characters/*")
    page.evaluate(ANNOUNCEMENTS)
    press(page, page.get_by_role("checkbox", name="slink"), "Space")
    press(page, page.get_by_role("button", name="wounds +1").first)
    expect(page.locator("#announcer")).to_contain_text("wounds went up to 1")
    roll = page.locator("#dock").get_by_role("button", name="Roll", exact=True)
    press(page, roll)
    expect(page.locator("#announcer")).to_contain_text("rolls slink")
    narrator.move("table/write", character=page.url.rpartition("/")[2], field="notes", text="Later", was="")
    expect(page.locator("#notes")).to_have_value("Later")
    assert len(page.evaluate("announced")) == 2
    expect(roll).to_be_focused()


def test_a_photograph_becomes_a_portrait_on_every_screen(devices, narrator, ann, pip, tmp_path):
    phone, tablet = devices.phone(ann, pip), devices.tablet(narrator)
    phone.screenshot(path=tmp_path / "photograph.jpg")
    tap(phone, "Pip's picture")
    phone.get_by_label("picture of your own").set_input_files(tmp_path / "photograph.jpg")
    expect(tablet.locator("img.emblem")).to_have_js_property("naturalWidth", 192)


def test_a_tablet_shows_the_whole_way_to_a_new_campaign(devices):
    page = devices.new(TABLET)
    page.goto("/")
    for name in ("Lay the table", "Open it", "Try it"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


def test_a_small_phone_holds_its_first_buttons_and_all_five_tabs(devices, narrator, ann):
    phone = devices.of(ann, size=SMALL_PHONE)
    surprise = phone.get_by_role("button", name="Surprise me")
    assert surprise.evaluate("(button) => button.scrollWidth <= button.clientWidth")
    surprise.click()
    note = narrator.move("table/add_note", section="notes", title="The mill")["note"]
    narrator.move("table/reveal", note=note)
    expect(phone.get_by_role("tab")).to_have_count(5)
    expect(phone.get_by_role("tab", name="Journal")).to_be_in_viewport(ratio=0.98)
