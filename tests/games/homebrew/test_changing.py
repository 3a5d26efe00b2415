"""Changing the game in mid-campaign, and carrying it about."""

import gc
import weakref

import pytest

from app.rules.caches import SPARE
from app.rules.games.homebrew.file.reading import read_game
from tests.games.homebrew.games import MICE, Played
from tests.support.api import answer, new_campaign
from tests.support.evening import character_file, exported, imported, send_campaign, send_character

LUCK = '[fields.luck]\nkind = "counter"\nstart = "@nerve + 1"\n'


@pytest.fixture
def mice(line):
    return Played(line, MICE, dice=[4, 1])


def change(mice, text, **fields):
    return mice.narrator.move("homebrew/change_game", definition=text, **fields)


def test_a_change_is_previewed_made_and_undone(mice):
    text = MICE.replace("Trial", "Second trial").replace("10 + max", "8 + max") + LUCK
    before = mice.narrator.view
    assert answer(mice.narrator.get(f"{mice.narrator.api}/lookups/homebrew/preview", definition=text)) == {
        "title": "Second trial",
        "changes": ["Adds the field luck.", "Changes the field guard.", "Changes the title."],
        "characters": ["Pip: guard will be 10, not 12; luck will be 3."],
    }
    assert mice.narrator.view == before
    made = change(mice, text)
    assert mice.fields == {"nerve": 2, "grit": 6, "guard": 10, "luck": 3}
    assert "Luck" in mice.ann.page(f"/characters/{mice.pip}").text
    mice.narrator.undo(made)
    assert mice.fields == {"nerve": 2, "grit": 6, "guard": 12}
    assert "Luck" not in mice.ann.page(f"/characters/{mice.pip}").text


@pytest.mark.parametrize("other", ["", '[fields.luck]\nkind = "text"\n', LUCK + "max = 1\n"])
def test_what_a_character_holds_outlasts_its_field(mice, other):
    change(mice, MICE + LUCK)
    mice.do("table/adjust", field="fields.luck", by=4)
    change(mice, MICE + other)
    if "text" in other:
        mice.do("write_field", field="luck", text="None to speak of", was="")
    change(mice, MICE + LUCK)
    assert mice.fields["luck"] == 7


def test_a_renamed_field_keeps_its_values(mice):
    change(
        mice, MICE.replace("nerve", "pluck").replace('start = "2d4', 'formerly = "nerve"\nstart = "20 + 2d4')
    )
    assert mice.fields["pluck"] == 2


def test_a_field_renamed_back_has_its_newest_value_and_the_preview_calls_it_a_renaming(mice):
    def renamed(key, formerly):
        return MICE + LUCK.replace("luck", key) + f'formerly = "{formerly}"\n'

    change(mice, MICE + LUCK)
    change(mice, renamed("fate", "luck"))
    mice.do("table/adjust", field="fields.fate", by=4)
    # While `formerly` stays in the file, later changes leave the value alone.
    change(mice, renamed("fate", "luck") + "max = 9\n")
    back, preview = renamed("luck", "fate") + "max = 9\n", f"{mice.narrator.api}/lookups/homebrew/preview"
    told = answer(mice.narrator.get(preview, definition=back))
    assert (told["changes"], told["characters"]) == (["Renames the field fate to luck."], [])
    change(mice, back)
    assert mice.fields["luck"] == 7


def test_drafts_are_forgotten_and_the_game_in_play_is_not(line):
    text = MICE.replace("Trial", "In play")
    mice = Played(line, text)
    playing, draft = weakref.ref(read_game(text)), weakref.ref(read_game(f"{text}# A draft"))
    for edit in range(4):
        mice.narrator.odds("homebrew/change_game", definition=f"{text}# {edit}{'.' * (SPARE // 4)}")
    gc.collect()
    assert draft() is None and playing() is read_game(text)


def test_a_character_made_under_undone_rules_starts_the_old_ones(mice):
    change(mice, MICE + LUCK + "min = -9\n")
    made = change(mice, MICE)
    late = mice.ann.surprise()
    mice.narrator.undo(made)
    fields = mice.ann.sheet(late)["fields"]
    assert fields["luck"] == fields["nerve"] + 1
    assert (
        mice.ann.move("table/adjust", character=late, field="fields.luck", by=1)["value"]
        == fields["luck"] + 1
    )


def test_a_mistake_or_a_stale_edit_changes_nothing(mice):
    move, edition = "homebrew/change_game", mice.narrator.view["edition"]
    assert "Line 20" in mice.narrator.refused(422, move, definition=MICE.replace("@help", "@hlep"))
    change(mice, MICE + LUCK, edition=edition)
    assert "changed elsewhere" in mice.narrator.refused(409, move, definition=MICE, edition=edition)


def test_a_new_calendar_keeps_the_date_and_a_changed_roll_is_called_off(mice):
    mice.narrator.move("table/pass_days", days=93)
    mice.narrator.move("homebrew/call_roll", roll="dare")
    seasons = '[time]\nseasons = [{ name = "Wet", days = 9 }, { name = "Dry", days = 9 }]'
    change(mice, MICE + seasons)
    assert (mice.ann.view["when"], len(mice.ann.view["prompts"])) == ("Dry 4, year 1", 1)
    change(mice, MICE.replace("2d6", "3d6") + seasons)
    assert mice.ann.view["prompts"] == []


def test_only_the_narrator_gets_the_file_and_it_is_as_written(mice, line):
    text = f"# Ünï's notes\n{MICE}"
    change(mice, text)
    assert mice.narrator.get(f"{mice.narrator.api}/game.toml").text == text
    for path in ("game.toml", "lookups/homebrew/game_file", "lookups/homebrew/preview?definition=x"):
        assert mice.ann.get(f"{mice.ann.api}/{path}").status_code == 403
        assert line.get(f"{mice.ann.api}/{path}").status_code == 401
    coded = new_campaign(line)
    assert coded.get(f"{coded.api}/game.toml").status_code == 404


def test_an_export_carries_the_game_and_its_undo(mice, line):
    change(mice, MICE + LUCK)
    file = exported(mice.narrator)
    twin = imported(line, file)
    assert twin.view["characters"][0]["fields"] == mice.fields
    twin.move(
        "table/undo", entry=next(it["id"] for it in twin.journal() if "changes the rules" in it["text"])
    )
    assert "luck" not in twin.view["characters"][0]["fields"]
    file["campaign"]["definition"] = MICE.replace("@help", "@hlep")
    assert "Line 20" in answer(send_campaign(line, file), 422)["detail"]


def test_a_character_from_another_file_gets_this_ones_fields(mice, line):
    other = Played(line, MICE + LUCK)
    arrived = send_character(other.ann, character_file(mice.ann, mice.pip)).json()["outcome"]["character"]
    assert other.ann.sheet(arrived)["fields"] == {"nerve": 2, "grit": 6, "guard": 12, "luck": 3}
