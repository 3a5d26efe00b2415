"""Again, and the button in an embed, find their table wherever it now is."""

import pytest

from tests.text.test_reading import Reading, add

BEASTS = "## Beasts\n1. Fox\n2. Owl\n3. Elk\n\n"
WEATHER = "## Weather\n1. Rain\n2. Fog\n3. Sun\n\n"


def again_after(narrator, **edit):
    note = add(narrator, "Road", BEASTS)
    narrator.move("table/roll_table", note=note)
    again = narrator.view["journal"][0]["data"]["again"]
    for field, text in edit.items():
        narrator.move("table/write_note", note=note, field=field, text=text, was=BEASTS * (field == "text"))
    return again["move"], again["fields"] | {"dice": [2]}


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        ({"text": WEATHER + BEASTS}, "Owl"),
        ({"text": WEATHER + BEASTS.replace("Beasts", "Animals")}, "Owl"),
        ({"text": WEATHER.replace("Weather", "Beasts") + "Or:\n\n" + BEASTS}, "Owl"),
        ({"text": WEATHER + BEASTS.replace("Owl", "Bat").replace("Fox", "Cat")}, "Bat"),
        ({"text": WEATHER, "secrets": BEASTS}, "Owl"),
    ],
)
def test_again_follows_its_table(narrator, edit, result):
    move, fields = again_after(narrator, **edit)
    assert narrator.move(move, **fields)["result"] == result


@pytest.mark.parametrize(
    "text",
    [
        WEATHER,
        WEATHER.replace("Weather", "Beasts"),
        BEASTS.replace("Owl", "Bat") + BEASTS.replace("Be", "Fe"),
    ],
)
def test_again_throws_nothing_when_it_cannot_tell_which_table(narrator, text):
    move, fields = again_after(narrator, text=text)
    assert "changed or gone" in narrator.refused(409, move, **fields)


def test_players_are_not_given_a_tables_mark(narrator, ann):
    narrator.move("table/roll_table", note=add(narrator, "Road", BEASTS), secret=False)
    own, theirs = (each.view["journal"][0]["data"]["again"]["fields"] for each in (narrator, ann))
    assert "mark" in own and "mark" not in theirs


def test_the_narrator_alone_rolls_on_an_embedded_table(narrator, ann):
    source = add(narrator, "Road", "%% Hm. %%\n\n" + WEATHER + BEASTS.replace("Elk", "Elk %% old %%"))
    inn = add(narrator, "Inn", "![[Road#Beasts]]")
    for note in (source, inn):
        narrator.move("table/reveal", note=note)
    own, theirs = (each.page(f"/panels/note?note={inn}").text for each in (narrator, ann))
    [offer] = [each for each in Reading(own, "/c").offers if each.move == "table/roll_table"]
    assert narrator.move(offer.move, dice=[2], **offer.fields)["result"] == "Owl"
    assert "Owl" in theirs and "roll_table" not in theirs
