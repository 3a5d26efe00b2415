"""No input is dropped, and a form changes only what its user changed."""

from playwright.sync_api import expect

from tests.support.browser import drawer, saved, tab, tap, tap_tap


def kettle_on_a_phone(devices, ann, pip, **options):
    item = ann.move("table/add_item", character=pip, name="Kettle")["item"]
    phone = devices.phone(ann, pip, **options)
    expect(phone.locator("[data-spare]")).not_to_have_count(0)
    tab(phone, "Bag")
    open_kettle(phone)

    def kettle():
        found = next(each for each in ann.sheet(pip)["items"] if each["id"] == item)
        return found["size"], found["kind"], found["defense"]

    return phone, item, kettle


def open_kettle(phone):
    tap(phone, "Kettle", exact=True)
    drawer(phone).get_by_text("What it counts as").click()


def test_four_quick_taps_on_a_forms_stepper_all_count(devices, ann, pip):
    phone, _, kettle = kettle_on_a_phone(devices, ann, pip, base_url=devices.relay(round_trip=0.25).url)
    tap_tap(drawer(phone).get_by_role("button", name="one more"), times=4, apart=150)
    saved(phone)
    assert kettle()[2] == 4


def test_changes_made_while_the_network_hangs_all_arrive(devices, ann, pip):
    relay = devices.relay()
    phone, _, kettle = kettle_on_a_phone(devices, ann, pip, base_url=relay.url)
    relay.hanging = True
    tap(drawer(phone), "2 slots", "radio")
    drawer(phone).get_by_label("Counts as").select_option("weapon")
    tap(drawer(phone), "one more")
    expect(phone.locator("#status")).not_to_have_text("Saved")
    relay.calm()
    saved(phone)
    assert kettle() == ("2", "weapon", 1)


def test_an_offline_change_keeps_the_narrators_and_outlives_reopening(devices, narrator, ann, pip):
    phone, item, kettle = kettle_on_a_phone(devices, ann, pip)
    phone.context.set_offline(True)
    tap(drawer(phone), "2 slots", "radio")
    narrator.move("table/edit_item", item=item, kind="weapon")
    tap(phone, "Close")
    open_kettle(phone)
    expect(drawer(phone).get_by_role("radio", name="2 slots")).to_be_checked()
    tap(drawer(phone), "one more")
    phone.context.set_offline(False)
    saved(phone)
    assert kettle() == ("2", "weapon", 1)
    expect(drawer(phone).get_by_label("Counts as")).to_have_value("weapon")


def test_a_refused_choice_goes_back_and_its_reason_leaves_the_drawers_buttons_free(devices, ann, pip):
    ann.move("table/add_item", character=pip, name="Barrel", size="L")
    phone, _, kettle = kettle_on_a_phone(devices, ann, pip)
    tap(drawer(phone), "large", "radio")
    expect(phone.locator("#toast")).to_contain_text("large")
    expect(drawer(phone).get_by_role("radio", name="1 slot")).to_be_checked()
    assert kettle()[0] == "1"
    toast, close = (each.bounding_box() for each in (phone.locator("#toast p"), phone.get_by_label("Close")))
    assert toast["x"] + toast["width"] <= close["x"]


def test_an_abandoned_draft_says_so_and_does_not_move_an_event(devices, narrator):
    narrator.move("forest-hymn/add_event", title="Market", in_blocks=25)
    tablet = devices.tablet(narrator)

    def reopen():
        tablet.reload()
        tap(tablet, "Events")
        tap(drawer(tablet), "Change")

    reopen()
    tablet.get_by_label("What happens").fill("Fair")
    narrator.move("forest-hymn/advance", blocks=20)
    reopen()
    expect(drawer(tablet)).to_contain_text("Your draft, not saved yet")
    tap(tablet, "Put it on the schedule")
    expect(drawer(tablet).get_by_label("Change Fair")).to_be_visible()
    assert [(each["title"], each["in_blocks"]) for each in narrator.view["events"]] == [("Fair", 5)]

    reopen()
    tablet.get_by_label("What happens").fill("Riot")
    reopen()
    tap(tablet, "Discard it")
    expect(tablet.get_by_label("What happens")).to_have_value("Fair")
    expect(drawer(tablet)).not_to_contain_text("Your draft")
