from playwright.sync_api import expect


def test_a_frozen_phone_catches_up_with_nothing_doubled(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    lifecycle = phone.context.new_cdp_session(phone)
    lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    for _ in range(2):
        narrator.move("forest-hymn/advance", blocks=1)
    narrator.move("table/roll", formula="d6 # while asleep")
    lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    expect(phone.locator("#clock")).to_contain_text("block 3")
    expect(phone.locator("#pane-journal .entry", has_text="while asleep")).to_have_count(1)
    expect(phone.locator("#pane-journal .entry.time")).to_have_count(2)


def test_time_that_passes_between_render_and_connect_is_shown(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)

    def advance_first(route):
        narrator.move("forest-hymn/advance", blocks=4)
        route.continue_()

    phone.route("**/app.js", advance_first)
    assert "Spring 1, block 1<" in phone.reload().text()
    expect(phone.locator("#clock")).to_contain_text("block 5")
