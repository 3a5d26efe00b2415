"""The page says only what is so, and answers each act where the eyes are."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import drawer, saved, tab, tap

# After so many milliseconds without a word from its socket, a page polls.
SILENCE = 6000


def roll(phone):
    tap(phone.locator("#dock"), "Roll", exact=True)


def is_drawn(response):
    return "/moves/" in response.url and "picnic-live" not in response.request.headers


@pytest.mark.parametrize("sockets", ["mute", "refused"])
def test_without_a_socket_a_roll_shows_at_once_and_the_page_keeps_up(devices, narrator, ann, pip, sockets):
    relay = devices.relay(sockets="open" if sockets == "mute" else sockets)
    phone = devices.phone(ann, pip, base_url=relay.url, clock=True)
    ann.move("table/roll", formula="d6 # in touch")
    phone.clock.fast_forward(2000)
    expect(phone.locator("#dock")).to_contain_text("in touch")
    relay.sockets = sockets
    narrator.move("forest-hymn/advance", blocks=1)
    with phone.expect_response(is_drawn) as answered:
        roll(phone)
    assert "Pip rolls" in answered.value.json()["shown"]["screen"]
    saved(phone)
    assert "Pip rolls" in phone.locator("#dock").inner_text()
    assert "block 2" in phone.locator("#clock").text_content()
    narrator.move("forest-hymn/advance", blocks=1)
    phone.clock.fast_forward(SILENCE)
    expect(phone.locator("#clock")).to_contain_text("block 3")


@pytest.mark.long
def test_a_count_is_drawn_by_the_socket_and_never_goes_back_when_that_dies(devices, narrator, ann, pip):
    relay = devices.relay()
    phone, tablet = devices.phone(ann, pip, base_url=relay.url), devices.tablet(narrator)
    narrator.move("table/jot", text="In touch")
    expect(phone.locator("#dock")).to_contain_text("In touch")
    phone.evaluate(
        """() => {
          const read = () => document.getElementById("dock").textContent.match(/Wounds (\\d)/)[1];
          window.counts = [read()];
          const note = () => (counts.at(-1) === read() || counts.push(read()), requestAnimationFrame(note));
          note();
        }"""
    )
    with phone.expect_response("**/moves/**") as answered:
        tap(phone, "wounds +1")
    assert "screen" not in answered.value.json()["shown"]
    saved(phone)
    relay.sockets, relay.round_trip = "mute", 0.2
    tap(phone, "wounds +1")
    expect(tablet.locator("#screen")).to_contain_text("up to 2")
    saved(phone)
    expect(phone.locator("[data-ui-pending]")).to_have_count(0)
    assert (phone.evaluate("counts"), ann.sheet(pip)["wounds"]) == (["0", "1", "2"], 2)


def test_a_page_that_hears_nothing_stops_saying_saved_and_leaves_a_connecting_socket_alone(devices, ann, pip):
    relay = devices.relay()
    phone = devices.phone(ann, pip, base_url=relay.url, clock=True)
    phone.evaluate(
        """() => {
          const close = WebSocket.prototype.close;
          window.closedWhile = [];
          WebSocket.prototype.close = function () { closedWhile.push(this.readyState); close.call(this); };
        }"""
    )
    ann.move("table/roll", formula="d6 # in touch")
    expect(phone.locator("#dock")).to_contain_text("in touch")
    relay.hanging = True
    phone.clock.fast_forward(SILENCE)
    expect(phone.locator("#status")).to_have_text("Catching up…")
    phone.evaluate("() => dispatchEvent(new Event('online'))")
    phone.clock.run_for(2500)
    relay.calm()
    saved(phone)
    assert set(phone.evaluate("closedWhile")) == {1}


@pytest.mark.long
def test_a_roll_whose_answer_is_lost_counts_once_and_is_not_called_unreachable(devices, ann, pip):
    relay = devices.relay(losing_answers=True, sockets="refused")
    phone = devices.phone(ann, pip, base_url=relay.url)
    roll(phone)
    expect(phone.get_by_text("may have counted")).to_be_visible()
    assert "be reached" not in phone.locator("#notices").inner_text()
    roll(phone)
    relay.calm()
    saved(phone)
    expect(phone.locator("#dock")).to_contain_text("Pip rolls")
    expect(phone.locator("#waiting")).to_be_hidden()
    assert len(ann.journal(kind="roll")) == 1


@pytest.mark.long
def test_a_roll_that_never_arrived_says_so_and_is_not_made_late(devices, ann, pip):
    relay = devices.relay()
    phone = devices.phone(ann, pip, base_url=relay.url)
    relay.cut = True
    roll(phone)
    expect(phone.get_by_text("No answer yet")).to_be_visible()
    relay.calm()
    expect(phone.locator("#toast")).to_contain_text("never reached the table")
    assert ann.journal(kind="roll") == []


@pytest.mark.long
def test_offline_the_counters_and_the_bag_move_and_the_notice_can_be_hidden(devices, ann, pip):
    ann.move("table/add_item", character=pip, name="Kettle")
    phone = devices.phone(ann, pip)
    expect(phone.locator("[data-spare]")).not_to_have_count(0)
    phone.context.set_offline(True)
    for name in ("wounds +1", "wounds +1", "wounds +1", "wounds −1"):
        tap(phone, name)
    expect(phone.locator("#dock [data-ui-pending]")).to_have_text("Wounds 2/4")
    tap(phone, "Hide", exact=True)
    tab(phone, "Bag")
    phone.get_by_label("Add an item").fill("Feather")
    tap(phone, "Add", exact=True)
    tap(phone, "Kettle", exact=True)
    tap(phone, "Drop it")
    expect(drawer(phone)).to_be_hidden()
    expect(phone.locator("#pane-bag [data-ui-pending]")).to_have_text(["Kettle", "Feather"])
    expect(phone.locator("#waiting")).to_be_hidden()
    phone.context.set_offline(False)
    saved(phone)
    expect(phone.locator("[data-ui-pending]")).to_have_count(0)
    expect(phone.locator("#dock")).to_contain_text("Wounds 2/4")
    expect(phone.locator(".slots")).to_contain_text("Feather")


def test_a_counter_whose_push_comes_before_its_answer_is_not_shown_twice(devices, ann, pip):
    phone = devices.phone(ann, pip, base_url=devices.relay(losing_answers=True).url)
    tap(phone, "wounds +1")
    expect(phone.locator("#dock .said")).to_contain_text("up to 1")
    expect(phone.locator("#dock [data-ui-pending]")).to_have_text("Wounds 1/4")


def test_buying_from_a_scrolled_list_is_answered_in_the_drawer(devices, ann, pip):
    phone = devices.phone(ann, pip, size=(390, 500))
    tab(phone, "Bag")
    tap(phone, "Shop")
    drawer(phone).get_by_role("button", name="wealth").last.scroll_into_view_if_needed()
    drawer(phone).locator(".picks button:enabled", has_text="wealth stays").last.click()
    expect(phone.locator("#purse")).not_to_be_in_viewport()
    expect(drawer(phone).locator("#done p")).to_be_in_viewport(ratio=1)
    expect(drawer(phone).locator("#done p")).to_have_text(ann.said)


def test_a_page_left_open_over_an_upgrade_loads_afresh(devices, ann, pip):
    phone = devices.phone(ann, pip)
    with phone.expect_navigation():
        phone.evaluate(
            "() => { document.body.dataset.edition = 'older'; dispatchEvent(new Event('online')); }"
        )
    saved(phone)


def test_a_roll_is_not_resent_after_a_nap(devices, ann, pip):
    phone = devices.phone(ann, pip)

    def sleep_through(route):
        phone.clock.set_fixed_time(time.time() + 300)
        route.abort()

    phone.route("**/moves/**", sleep_through, times=1)
    roll(phone)
    expect(phone.locator("#toast")).to_contain_text("never reached the table")
    assert ann.journal(kind="roll") == []


def test_a_new_tab_leaves_alone_a_roll_that_waits_for_its_faces(devices, narrator, ann, pip):
    narrator.move("table/configure", hand_dice=True)
    phone = devices.phone(ann, pip)
    roll(phone)
    expect(phone.locator(".question")).to_be_visible()
    other = phone.context.new_page()
    other.goto(phone.url)
    saved(other)
    phone.clock.set_fixed_time(time.time() + 60)
    tap(phone.locator(".question"), "17", exact=True)
    expect(other.locator("#dock")).to_contain_text("Pip rolls")
    expect(other.locator("#tray")).to_be_empty()
