"""What is kept between drawings is never stale, and never another seat's."""

import random

import pytest
from markupsafe import Markup

from app.rules.registry import GAMES
from app.table.caches import fragments
from app.table.caches.frames import Frame, framed
from app.table.caches.pieces import Pieces, digest_of
from app.table.caches.reads import WHOLE
from app.table.caches.tracked_view import Sheet, View
from app.table.seats.sitting import Pass
from app.table.views.reader import Reader
from app.table.views.seat_view import look, view_of
from app.web.drawing.environment import templates
from app.web.drawing.screens import Screen, inquire, named
from app.web.live.following import Follower
from app.web.live.patches import Patcher
from tests.contract.wanderer import Wanderer
from tests.support.api import patched, sample_campaign
from tests.support.sizes import one_unless_long, size


def drawer_of(source):
    template = templates().from_string(source)

    def draw(view={}, **variables):  # noqa: B006
        view = View(view, {WHOLE: b""})
        with fragments.drawing(view):
            return fragments.unmarked(template.render(view=view, **variables)).strip()

    return draw


def test_a_part_never_takes_a_users_text_for_markup():
    draw = drawer_of("{% fragment %}{{ label }}{% endfragment %}")
    for _ in range(2):
        assert [draw(label=each) for each in (Markup("<i>"), "<i>", 1, True)] == [
            "<i>",
            "&lt;i&gt;",
            "1",
            "True",
        ]


def test_a_part_is_drawn_again_only_when_what_it_read_has_changed():
    drawn = []
    count = fragments.constant(lambda: drawn.append(1) or "")
    draw = drawer_of(
        "{% fragment %}{{ count() }}{% block inner %}{{ view.b if view.a else word }}{% endblock %}"
        "{% endfragment %}"
    )
    steps = [(0, 1, 1, "x"), (0, 1, 2, "x"), (0, 1, 2, "y"), (1, 1, 2, "y"), (1, 2, 2, "y"), (1, 2, 3, "y")]
    seen = [(draw({"a": a, "b": b, "c": c}, word=word, count=count), len(drawn)) for a, b, c, word in steps]
    assert seen == [("x", 1), ("x", 1), ("y", 2), ("1", 3), ("2", 4), ("2", 4)]


def sheet_of(**keys):
    return Sheet(keys, {WHOLE: digest_of(keys)})


def test_a_wound_redraws_only_the_parts_that_read_it():
    drawn = []
    note = fragments.constant(lambda part: drawn.append(part) or "")
    draw = drawer_of(
        "{% fragment %}{{ note('bag') }}{{ c.items }}{% endfragment %}"
        "{% fragment %}{{ note('dock') }}{{ c.wounds }}{% endfragment %}"
    )
    for wounds in (0, 1):
        assert draw(c=sheet_of(id="pip", items="Kettle", wounds=wounds), note=note).split() == [
            "Kettle",
            str(wounds),
        ]
    assert drawn == ["bag", "dock", "dock"]


@pytest.mark.parametrize(
    "read",
    [
        "c['wounds']",
        "c.get('wounds')",
        "c | tojson",
        "c | string",
        "c | dictsort",
        "dict(c).wounds",
        "c.copy().wounds",
        "checksum(c)",
        "checksum([c])",
        "view.characters | sum('wounds')",
        "checksum(view.characters)",
    ],
)
def test_a_part_follows_a_wound_however_it_reads_the_sheet(read):
    draw = drawer_of("{% fragment %}{{ " + read + " }}{% endfragment %}")
    sheets = [sheet_of(id="pip", wounds=wounds) for wounds in range(3)]
    assert len({draw({"characters": [each]}, c=each) for each in sheets}) == 3


def test_a_piece_that_read_a_summary_is_kept_until_the_summary_changes(client, narrator, ann, pip):
    tables, pieces, built = client.app.state.tables, Pieces(), []

    def casters(world, _):
        built.append(names := [each.name for each in world.casters])
        return names

    def shown(**changes):
        sitting, _ = look(tables, Pass(ann.campaign, ann.token))
        world = sitting.table.world
        characters = {pip: world.characters[pip].model_copy(update=changes)}
        return pieces.get(
            "casters", casters, world.model_copy(update={"characters": characters}), sitting.seat
        )

    spells = {"lantern-eyes": 3}
    steps = [
        {},
        {"wounds": 1},
        {"spells": spells},
        {"spells": spells},
        {"spells": spells, "name": "Moss"},
        {},
    ]
    assert [shown(**each).value for each in steps] == [[], [], ["Pip"], ["Pip"], ["Moss"], []]
    assert built == [[], ["Pip"], ["Moss"], []]


def screen_of(source):
    """Pushes each drawing to one screen, and gives the words that it then has."""
    template, patcher, lines, view = templates().from_string(source), Patcher(), [], View({}, {WHOLE: b""})

    def push(**variables):
        with fragments.drawing(view, patcher.held):
            patch = patcher.patch(template.render(**variables))
        lines[:] = patched(lines, patch) if patch else lines
        return " ".join(lines).split()

    return push


def test_numbers_that_python_hashes_alike_are_told_apart():
    push = screen_of("{% fragment %}{{ bonus }}{% endfragment %}")
    assert [push(bonus=each) for each in (-1, -2, 0, 2**61 - 1)] == [["-1"], ["-2"], ["0"], [str(2**61 - 1)]]


def test_an_empty_part_that_ends_another_holds_none_of_what_follows():
    push = screen_of("{% fragment %}{{ a }}{% fragment %}{{ b }}{% endfragment %}{% endfragment %}{{ c }}")
    assert push(a="one", b="", c="old") == ["one", "old"]
    assert push(a="two", b="", c="new") == ["two", "new"]


def framed_screen(source):
    """Like `screen_of`, for a page with windows. It also says whether the frame was drawn."""
    template, patcher, lines, frames = templates().from_string(source), Patcher(), [], []
    macros = "{% macro news(view, who) %}{{ who }} {{ view.journal }}{% endmacro %}"
    news = templates().from_string(macros).module.news

    def push(journal, *wounds):
        sheets = [sheet_of(id=at, wounds=each) for at, each in enumerate(wounds)]
        view = View({"journal": journal, "characters": sheets}, {WHOLE: b""})
        with fragments.drawing(view, patcher.held):
            if held := bool(frames and frames[-1].holds(view)):
                page = frames[-1].filled(view)
            else:
                frame, page = framed(view, lambda: template.render(view=view, news=news))
                frames.append(frame)
        lines[:] = patched(lines, patch) if (patch := patcher.patch(page)) else lines
        return " ".join(" ".join(lines).split()), "held" if held else "drawn"

    return push


@pytest.mark.parametrize("wounds", ["{{ c.wounds }}", "{% fragment %}{{ c.wounds }}{% endfragment %}"])
def test_a_sheets_frame_outlasts_a_friends_wound_but_not_its_own(wounds):
    push = framed_screen("{% set c = view.characters[0] %}" + wounds + "{{ window(news, view, 'Pip') }}end")
    assert [push("sat", 0, 0), push("fell", 0, 1), push("tripped", 2, 1), push("waved", 2, 1, 0)] == [
        ("0 Pip sat end", "drawn"),
        ("0 Pip fell end", "held"),
        ("2 Pip tripped end", "drawn"),
        ("2 Pip waved end", "drawn"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "{% fragment %}{{ window(news, view, 'Pip') }}{% endfragment %}",
        "{{ window(news, view, view.characters[0]) }}",
        "{% set seen = view.journal %}{% macro own(view) %}{{ seen }}{% endmacro %}{{ window(own, view) }}",
    ],
)
def test_a_window_that_cannot_be_drawn_alone_is_part_of_its_frame(source):
    push = framed_screen(source)
    assert [push("sat", 0)[1], push("sat", 0)[1]] == ["drawn", "held"]
    words, frame = push("fell", 0)
    assert (words.endswith("fell"), frame) == (True, "drawn")


def test_long_parts_are_kept_only_up_to_a_size(monkeypatch):
    monkeypatch.setattr(fragments, "KEPT_BYTES", 50_000)
    draw = drawer_of("{% fragment %}{{ letter * 10_000 }}{% endfragment %}")
    for letter in "abcdefghijklmnopqrstuvwxyz":
        assert draw(letter=letter) == letter * 10_000
    assert sum(map(len, (fragments._young | fragments._old).values())) < 2 * 60_000


def written(lines):
    return [line for line in lines if line.strip()]


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_every_screen_equals_one_made_from_nothing_whatever_is_played(client, line, game, monkeypatch):
    tables, chance = client.app.state.tables, random.Random(game)
    narrator = sample_campaign(line, game)
    ann, bo = narrator.guest("Ann"), narrator.guest("Bo")
    sheet = Screen("pages", "sheet", {"character": ann.surprise()}, "")
    table = Screen("pages", "table", {}, "")
    people = (narrator, ann, bo)
    screens = [(person, screen, Follower(screen), []) for person in people for screen in (table, sheet)]
    wanderers, spared = [Wanderer(person, chance) for person in (narrator, narrator, ann)], []
    filled = Frame.filled
    monkeypatch.setattr(Frame, "filled", lambda *given: spared.append(1) or filled(*given))
    for _ in range(size(25, 150)):
        wanderer = chance.choice(wanderers)
        if offer := wanderer.offered(wanderer.read(wanderer.somewhere())[1]):
            wanderer.person.attempt(offer[0], **offer[1])
        for person, screen, follower, lines in screens:
            sitting, view = look(tables, Pass(person.campaign, person.token))
            if screen is sheet and sheet.args["character"] not in sitting.table.world.characters:
                continue
            fresh = view_of(sitting.table.position, sitting.seat, view["home"])
            assert {key: view[key] for key in fresh} == fresh
            reader = Reader(tables, sitting)
            lines[:] = patched(lines, patch) if (patch := follower.catch_up(view, reader)) else lines
            # Outside a drawing, a fragment is only its body, and a window only its macro.
            inquiry = inquire(view, reader, screen.address)
            whole = named(screen.render(view, reader, inquiry, bare=True), inquiry.close())
            assert "".join(lines) == whole.replace("\n", "")
            assert written(screen.draw(view, reader, bare=True).split("\n")) == written(lines)
    assert len(spared) > 10
