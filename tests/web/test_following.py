"""Every live page, on every kind of device, stays equal to one drawn from nothing."""

import random
from functools import partial

import pytest

from app.rules.refusals import Refusal
from app.rules.registry import GAMES
from app.table.seats.sitting import Pass
from app.table.seats.tv import watch
from app.table.views.reader import Reader
from app.table.views.seat_view import look
from app.web.drawing.screens import Screen, _files, inquire, named
from app.web.live.following import Follower
from tests.contract.wanderer import Wanderer
from tests.support.api import patched, sample_campaign

STEPS = 20
# The test changes who narrates by itself, and needs its TV link to last.
OWN = ("table/set_narration", "table/make_tv_link", "table/revoke_tv_link")
SHIPPED = [(slug, None) for slug, game in GAMES.items() if not game.starters] + [("homebrew", "ironsworn")]


class Open:
    """A page, and the lines that its socket has brought it."""

    def __init__(self, tables, looking, screen):
        self.tables, self.looking, self.screen = tables, looking, screen
        self.follower, self.lines, self.pushes = Follower(screen), [], 0

    def check(self):
        screen = self.screen
        try:
            sitting, view = self.looking()
            patch = self.follower.catch_up(view, reader := Reader(self.tables, sitting))
        except Refusal:
            # Its socket closes, and a later visit opens another.
            self.follower = Follower(screen)
            return
        if patch:
            self.lines, self.pushes = patched(self.lines, patch), self.pushes + 1
        inquiry = inquire(view, reader, screen.address, make_room=False)
        whole = named(screen.render(screen.shown(view, reader), reader, inquiry, bare=True), inquiry.close())
        assert "".join(self.lines) == whole.replace("\n", ""), screen.address


@pytest.mark.long
@pytest.mark.parametrize(("game", "starter"), SHIPPED)
def test_every_page_follows_random_play_and_changes_of_narrator(client, line, game, starter):
    tables, chance = client.app.state.tables, random.Random(game)
    narrator = sample_campaign(line, game, starter)
    ann, tablet = narrator.guest("Ann"), narrator.on_another_device()
    pip, code = ann.surprise(), narrator.move("table/make_tv_link")["code"]
    tablet.pass_tablet([pip])
    names = sorted({name for root, name in _files() if root in ("pages", f"{game}/pages")})
    pages = [
        Open(
            tables,
            partial(look, tables, Pass(person.campaign, person.token)),
            Screen("pages", name, {"character": pip} if name in ("sheet", "print") else {}, ""),
        )
        for person, own in ((narrator, names), (ann, names), (tablet, ("table", "sheet")))
        for name in own
    ]
    tv = Open(tables, partial(watch, tables, ann.campaign, code), Screen("tv", "screen", {"code": code}, ""))
    wanderers = [Wanderer(person, chance) for person in (narrator, narrator, ann)]
    changes = {
        STEPS - 8: partial(narrator.move, "table/set_narration", narrated=False),
        STEPS - 5: partial(narrator.move, "table/set_narration", narrated=True),
        STEPS - 3: partial(narrator.move, "table/pass_role", seat=ann.seat),
    }
    for step in range(STEPS):
        wanderer = chance.choice(wanderers)
        if step in changes:
            changes[step]()
        elif (offer := wanderer.offered(wanderer.read(wanderer.somewhere())[1])) and offer[0] not in OWN:
            wanderer.person.attempt(offer[0], **offer[1])
        for page in (*pages, tv):
            page.check()
    assert {page.screen.name for page in (*pages, tv) if page.pushes > 1} >= {"table", "desk", "screen"}
