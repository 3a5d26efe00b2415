import pytest

from app.rules.hexmap import HexMap


@pytest.fixture
def mapped(narrator, game):
    """Makes the narrator's moves on a blank map, 9 by 9, with the party at 0505."""
    narrator.move(f"{game}/make_map", width=9, height=9, generate=False)
    return lambda verb, **fields: narrator.move(f"{game}/{verb}", **fields)


def test_players_get_a_hex_only_while_it_is_revealed(mapped, ann):
    mapped("paint_hexes", hexes=["0101"], terrain="forest", route="road")
    for field, text in [("name", "Owlwood"), ("secrets", "No owls"), ("encounters", "A hoaxer")]:
        mapped("write_hex", hex="0101", field=field, was="", text=text)
    assert ann.view["map"]["terrain"]["01"] == "?" * 9 and "Owlwood" not in ann.get(ann.api).text
    mapped("reveal_hexes", hexes=["0101"])
    shown = ann.view["map"]
    assert (shown["terrain"]["01"][:2], shown["routes"]["01"][:2]) == ("f?", "r?")
    assert shown["places"] == {"0101": {"name": "Owlwood", "description": ""}}
    assert HexMap.of(shown).name_of("0101") == "Owlwood" and HexMap.of(shown).ground("0201") is None
    assert "Owlwood" in ann.said and "Owlwood" in ann.page("/map").text
    mapped("reveal_hexes", hexes=["0101", "0505"], revealed=False)
    assert ann.view["map"]["places"] == {} and ann.view["map"]["terrain"]["05"][4] == "g"


def test_without_a_lookout_only_the_hex_entered_is_discovered(mapped, ann):
    mapped("alter_map", lookout=False)
    mapped("place_party", hex="0202")
    assert ann.view["map"]["known"]["02"] == "?x???????"


def test_strokes_on_different_rows_are_undone_apart(narrator, mapped):
    first = mapped("paint_hexes", hexes=["0101"], terrain="hills")
    mapped("paint_hexes", hexes=["0102"], terrain="forest")
    narrator.undo(first)
    rows = narrator.view["map"]["terrain"]
    assert "h" not in rows["01"] and rows["02"][0] == "f"


def test_resizing_keeps_what_fits_and_asks_before_cutting(narrator, game, mapped):
    mapped("write_hex", hex="0909", field="name", was="", text="Far End")
    mapped("alter_map", width=40, height=40)
    assert narrator.view["map"]["places"]["0909"]["name"] == "Far End"
    assert "where the party is" in narrator.refused(409, f"{game}/alter_map", width=4, confirm=True)
    assert "cuts" in narrator.refused(409, f"{game}/alter_map", width=8)
    cut = mapped("alter_map", width=8, confirm=True)
    assert narrator.view["map"]["places"] == {}
    narrator.undo(cut)
    assert narrator.view["map"]["places"]["0909"]["name"] == "Far End"


@pytest.mark.parametrize("verb", ["make_map", "remove_map"])
def test_a_map_is_thrown_away_only_when_confirmed_and_undo_brings_it_back(narrator, game, mapped, verb):
    before = narrator.view["map"]
    assert "places and notes" in narrator.refused(409, f"{game}/{verb}")
    made = mapped(verb, confirm=True)
    assert narrator.view["map"] != before
    narrator.undo(made)
    assert narrator.view["map"] == before


def test_bad_hexes_and_sizes_are_named(narrator, game, mapped):
    assert "no hex 1001" in narrator.refused(404, f"{game}/place_party", hex="1001")
    assert "hex" in narrator.refused(422, f"{game}/place_party", hex="A7")
    assert "width" in narrator.refused(422, f"{game}/make_map", width=41)
    assert "to paint" in narrator.refused(422, f"{game}/paint_hexes", hexes=["0101"])
    for query in ("", "?hex=", "?hex=0000", "?hex=1001", "?hex=²²²²"):
        assert [narrator.page(f"/panels/{name}{query}").status_code for name in ("hex", "place")] == [
            404,
            404,
        ]


def test_with_no_map_the_page_says_what_to_do(narrator, ann, game):
    assert "Generate a map" in narrator.page("/map").text and "No map yet" in ann.page("/map").text
    assert "no map yet" in ann.refused(409, f"{game}/flag_hex", hex="0101")


def test_a_script_looks_up_a_hex_and_learns_what_its_seat_knows(narrator, ann, game, mapped):
    def about(person, hex):
        return person.get(f"{person.api}/lookups/{game}/about_hex?hex={hex}").json()

    for hex in ("0101", "0505"):
        mapped("write_hex", hex=hex, field="encounters", was="", text="2-3: a hoaxer")
    assert about(narrator, "0101")["table"] == [{"totals": [2, 3], "text": "a hoaxer"}]
    assert about(ann, "0101")["ground"] is None
    here = about(ann, "0505")
    assert (here["ground"]["terrain"], here["encounters"], here["table"]) == ("meadow", "", [])
    mapped("alter_map", width=20)
    assert (ann.view["map"]["bounds"], narrator.view["map"]["bounds"]) == ([1, 1, 9, 9], [1, 1, 20, 9])


def test_a_place_is_the_scene_where_an_entry_has_its_name(mapped, narrator, ann):
    mapped("write_hex", hex="0101", field="name", was="", text="Owlwood")
    wood, dream = (narrator.move("table/add_note", title=title)["note"] for title in ("owlwood", "A dream"))
    assert narrator.view["scene"] is None
    arrival = mapped("place_party", hex="0101")
    assert narrator.view["scene"] == {"note": wood, "cast": [], "chosen": False}
    assert ann.view["scene"] is None
    narrator.move("table/reveal", note=wood)
    assert ann.view["scene"]["note"] == wood
    narrator.undo(arrival)
    assert narrator.view["scene"] is None

    narrator.move("table/set_scene", note=dream)
    mapped("write_hex", hex="0505", field="name", was="", text="Owlwood")
    assert narrator.view["scene"]["note"] == dream
    mapped("write_hex", hex="0505", field="name", was="Owlwood", text="")
    mapped("place_party", hex="0202")
    assert narrator.view["scene"] is None
