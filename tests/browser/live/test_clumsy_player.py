"""Taps whatever the pages offer, twice at times, over a network that delays, cuts and mutes."""

import os
import random

import pytest

from app.rules.registry import GAMES
from tests.browser.counting import moves_made
from tests.support.api import sample_campaign
from tests.support.browser import saved, script, tap_tap

SEED = os.environ.get("CLUMSY_SEED", "picnic")
WEATHERS = [
    {},
    {"round_trip": 0.4},
    {"hanging": True},
    {"cut": True},
    {"losing_answers": True},
    {"sockets": "mute"},
]
# These would take the clumsy player's seat or sheet away.
FATAL = "set_role|pass_role|remove_seat|sign_out|undo|create"


class ClumsyPlayer:
    def __init__(self, devices, person, chance, open_page):
        self.person, self.chance, self.relay = person, chance, devices.relay()
        self.moves_made = lambda: moves_made(devices, person)
        self.page = open_page(base_url=self.relay.url)
        self.page.evaluate(script("watch"))
        self.counted = 0

    def complaints(self):
        return (
            self.page.evaluate("complaints") + self.page.locator("#tray button", has_text="Dismiss").count()
        )

    def pick(self):
        offers = self.page.evaluate_handle(script("offered"), FATAL)
        told = offers.evaluate("(offers) => offers.map(({ control, ...offer }) => offer)")
        kinds = [[at for at, offer in enumerate(told) if offer["sends"] is sends] for sends in (True, False)]
        at = self.chance.choice(kinds[0] if kinds[0] and self.chance.random() < 0.65 else kinds[1])
        return offers.evaluate_handle("(offers, at) => offers[at].control", at).as_element(), told[at]

    def rest(self):
        """Until nothing is on its way, saying yes to whatever is asked, and leaving any dice to the table."""
        # A question that has been answered stays in the page for a moment, closed.
        quiet = "() => !document.querySelector('.htmx-request:not(#poll), [data-ui-resting], .question')"
        asked = "document.querySelector('.question[open]')"
        calm = "document.getElementById('status').textContent === 'Saved'"
        while True:
            self.page.wait_for_function(f"() => {asked} || (({quiet})() && {calm})")
            if not self.page.evaluate(f"Boolean({asked})"):
                return
            self.page.locator(".question[open]").locator("[value=yes], [value=table]").click()

    def act(self):
        self.rest()
        for notice in self.page.locator("#toast p, #tray button").all()[::-1]:
            notice.dispatch_event("click")
        control, offer = self.pick()
        taps, weather = self.chance.choice([1, 2, 2]), self.chance.choice(WEATHERS) if offer["sends"] else {}
        before, complained = self.moves_made(), self.complaints()
        vars(self.relay).update(weather)
        tap_tap(control, taps, self.chance.randint(200, 300))
        self.page.wait_for_timeout(400)
        self.relay.calm()
        self.rest()

        made, refused = self.moves_made() - before, self.complaints() - complained
        intents = offer["sends"] * (taps if offer["counter"] else 1)
        assert made <= intents, (offer["name"], taps, weather)
        # A counter's second tap finds no button if the first was the last that it could take.
        assert made or refused or not intents, (offer["name"], taps, weather)
        self.counted += made
        saved(self.page)
        assert self.page.evaluate(script("differences")) == [], (offer["name"], taps, weather)


@pytest.mark.long
@pytest.mark.tap_guard
@pytest.mark.parametrize("game", GAMES)
def test_a_clumsy_players_every_intent_counts_once_and_saved_means_saved(devices, game):
    moves = int(os.environ.get("CLUMSY_MOVES", 5))
    chance = random.Random(f"{SEED} {game} {moves}")
    narrator = sample_campaign(devices.server.client, game)
    ann = narrator.guest("Ann")
    character = narrator.view["characters"][0]["id"]
    narrator.move("table/assign", character=character, seat=ann.seat)
    players = [
        ClumsyPlayer(devices, ann, chance, lambda **relay: devices.phone(ann, character, **relay)),
        ClumsyPlayer(devices, narrator, chance, lambda **relay: devices.tablet(narrator, **relay)),
    ]
    for player in players:
        for _ in range(10 * moves):
            if player.counted < moves:
                player.act()
        assert player.counted >= moves
        player.page.close()
