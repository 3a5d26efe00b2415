"""No game file is costly to keep, to draw or to build."""

import gc
import json
import weakref

import pytest
from markupsafe import escape

from app.rules.caches import by_weight, forget_texts
from app.rules.gamefile.builder.controls import name_of
from app.rules.gamefile.house import NO_FIELDS, read_house
from app.rules.games.homebrew.file.reading import check_game, read_game
from app.web.drawing.room import NO_ROOM_WORDS
from tests.games.homebrew.games import founding, table_for
from tests.safety.costs.large_games import COUNTS, HEAD, large_game
from tests.safety.costs.search import calls, costliest, peak_bytes
from tests.support.api import Person, answer, new_campaign
from tests.support.evening import exported, imported
from tests.support.sizes import size

MEGABYTE = 1_000_000


def counts(random):
    return {key: random.choice(COUNTS[key]) for key in random.sample(sorted(COUNTS), 10)}


def mutated(random, given):
    return given | {key: random.choice(COUNTS[key][1:]) for key in random.sample(sorted(COUNTS), 2)}


def pages(client, text):
    """By address, how large each is for a narrator with one character. Nothing, if the file is refused."""
    made = founding(client, definition=text)
    if made.status_code != 201:
        assert made.status_code in (409, 413, 422)
        return {}
    made = made.json()
    narrator = Person(client, made["id"], made["token"], made["seat"], made["invite"])
    paths = ["", "/make", "/panels/call", "/panels/tables", "/panels/game_table?table=t0"]
    paths += [f"/panels/rules?term={it}" for it in ("rolls", "actions", "tables", "items", "list-l")]
    if (rolled := narrator.attempt("homebrew/create_random")).status_code == 200:
        hero = rolled.json()["outcome"]["character"]
        paths += [f"/characters/{hero}", "/print", f"/panels/gear?character={hero}"]
        paths += [f"/panels/picks?character={hero}&field=p0"]
    sizes = {path: len(narrator.page(path).content) for path in paths}
    client.delete(narrator.api, headers=narrator.headers)
    return sizes


def built(client, text, *at, **form):
    """As a browser sends it."""
    sent = {"text": text, "at": json.dumps(at), **form}
    return client.post("/build", files={name: (None, value) for name, value in sent.items()})


def test_no_file_draws_a_page_of_over_a_megabyte(client):
    def largest(given):
        return max(pages(client, large_game(**given)).values(), default=0)

    found = costliest(counts, mutated, largest, steps=size(3, 12), starts=[{"choices": 30, "options": 18}])
    assert 100_000 < found.cost < MEGABYTE, found


def test_no_file_makes_the_builder_draw_much_more_than_the_file(client):
    places = [("tables", "t0"), ("rolls", "roll0"), ("actions", "act0"), ("fields", "c0"), ("making",)]

    def most_added(given):
        text = large_game(**given)
        drawn = max(len(built(client, text, *at).content) for at in places)
        return drawn - len(escape(text).encode())

    found = costliest(
        counts, mutated, most_added, steps=size(2, 10), starts=[{"tables": 6, "rows": 100, "doing": 1}]
    )
    assert 30_000 < found.cost < MEGABYTE, found


@pytest.mark.long
def test_no_file_takes_sixty_megabytes_to_read_and_build(client):
    def memory(given):
        text = large_game(**given)
        forget_texts()
        return peak_bytes(lambda: built(client, text, "tables", "t0"))

    built(client, HEAD, "game")
    found = costliest(counts, mutated, memory, steps=size(2, 10), starts=[{"choices": 30, "options": 18}])
    assert MEGABYTE < found.cost < 60 * MEGABYTE, found


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD + "items = [" + "{}," * 33_000 + "]", "at most 30,000 brackets"),
        (HEAD + "items = [" + '"a",' * 12_001 + "]", "at most 12,000 parts"),
        (large_game(tables=1, rows=1000, doing=1, effects=2), "at most 3,000 parts"),
        (large_game(picks=40, offers=500, tags=2), "could name too many numbers"),
        (large_game(bags=4, held=50, items=50), "at most 150 items"),
        (large_game(actions=200, asks=8, ask_kind=1, rated=1, entries=18), "could be over 1 MB"),
    ],
    ids=["brackets", "parts", "one part", "names", "items", "page"],
)
def test_a_file_past_a_limit_is_refused_in_words_and_kept_in_the_builder(client, text, said):
    assert said in answer(founding(client, definition=text), 422)["detail"]
    drawn = built(client, text, "items").text
    assert said in drawn and escape(text) in drawn and len(drawn) < len(escape(text)) + 60_000


@pytest.mark.parametrize(
    "dice",
    ["+".join(["d1000"] * 80), "-".join(["d1000r<500"] * 40), "+".join(["d999e>500>=9f1"] * 30)],
    ids=["plain", "thrown again", "exploding"],
)
def test_a_tables_dice_are_not_checked_face_by_face(dice):
    check_game(HEAD + 'tables.t = {dice="d6", rows=["Rain"]}')
    assert calls(lambda: check_game(HEAD + f'tables.t = {{dice="{dice}", rows=["Rain"]}}')) < 200_000


def test_the_search_for_results_that_cannot_come_up_pays_for_all_its_work(monkeypatch):
    monkeypatch.setattr("app.rules.gamefile.checking.unreachable.MOST_WORK", 30_000)
    check_game(large_game(rolls=1, results=3))
    assert calls(lambda: check_game(large_game(rolls=3, results=20))) < 500_000


def printed(client, text):
    narrator = table_for(client, text)
    hero = narrator.move("homebrew/create", name="Pip")["character"]
    return narrator.page(f"/print?character={hero}").text


def test_fields_that_pick_the_same_text_share_a_printed_page(client):
    text = json.dumps("[a]: https://example.org/" + "x" * 40_000 + "\n\n" + "[a] " * 4)
    fields = "".join(f'fields.p{at} = {{kind="picks", of="l", start=["e"]}}\n' for at in range(15))
    page = printed(client, HEAD + fields + f'lists.l.entries = [{{key="e", name="Ivy", text={text}}}]')
    assert len(page) < MEGABYTE and "x" * 40_000 in page and NO_ROOM_WORDS in page


def test_shared_sheets_share_a_printed_page(client):
    entries = [f"{at}{'&' * 70}" for at in range(25)]
    fields = ",".join(f'r{at}={{kind="rated", entries={entries}}}' for at in range(8))
    sheets = "".join(f'sheets.s{at} = {{kind="shared", fields={{{fields}}}}}\n' for at in range(12))
    page = printed(client, HEAD + sheets)
    assert len(page) < MEGABYTE and "&amp;" * 70 in page and NO_ROOM_WORDS in page


def test_a_stored_file_past_a_limit_still_opens_and_plays(client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.rules.games.homebrew.file.reading.refuse_large", lambda text: None)
        file = exported(table_for(client, text := large_game(picks=4, offers=500, text=450, rolls=1)))
    answer(founding(client, definition=text), 422)
    game = imported(client, file)
    hero = game.move("homebrew/create", name="Pip")["character"]
    assert game.move("homebrew/roll", character=hero, roll="roll0")["totals"]["main"] <= 100
    assert game.page(f"/characters/{hero}").status_code == 200


def test_a_large_forms_folds_are_drawn_once_opened_and_keep_what_they_hold(client):
    text = large_game(tables=40, rows=30, doing=1, items=50)
    shut = built(client, text, "tables", "t0").text
    fold, box = (
        name_of(("tables", "t0", "rows", 1, "What comes of it")),
        name_of(("tables", "t0", "rows", 1, "change", "hp", "#0")),
    )
    assert shut.count("<option") < 50 and box not in shut and escape(text) in shut
    assert box in built(client, text, "tables", "t0", unfolded=fold).text


def test_nothing_of_one_imported_game_is_kept_for_the_next(client):
    for game in ("homebrew", "forest-hymn"):
        (narrator := new_campaign(client, game)).surprise()
        assert imported(client, exported(narrator)).view["game"] == game


def test_the_builder_has_a_rate(host):
    client = host(builds_per_minute=2)
    assert [built(client, HEAD, "game").status_code for _ in range(3)] == [200, 200, 429]


def test_a_deleted_campaigns_files_are_let_go(client):
    text, house = HEAD + "# Let go", NO_FIELDS + '[fields.gone]\nkind = "tick"\n'
    own, coded = table_for(client, text), new_campaign(client)
    coded.move("table/change_house_fields", definition=house)
    read = [weakref.ref(read_game(text)), weakref.ref(read_house(house))]
    for narrator in (own, coded):
        narrator.page()
        assert client.delete(narrator.api, headers=narrator.headers).is_success
    gc.collect()
    assert [each() for each in read] == [None, None]


def test_answers_are_kept_by_weight_and_one_heavy_one_alone():
    worked = []
    length = by_weight(1000)(lambda text: worked.append(text[0]) or len(text))
    for text in ("a" * 400, "b" * 400, "a" * 400, "c" * 5000, "c" * 5000, "a" * 400):
        assert length(text) == len(text)
    assert worked == ["a", "b", "c", "a"]
