"""Foes with sheets: how they join, what blows do to them, and their own rolls."""

import csv

import pytest

from app.rules.gamefile.format.stat_lines import read_stats
from tests.games.homebrew.games import HEAD, founding
from tests.games.homebrew.parts.fights import BARROW, DUEL, Fought
from tests.support.api import answer


@pytest.fixture
def fight(line):
    return Fought(line, BARROW)


def targets(fight, path="rolls.attack.foe"):
    return [name for _, name, _ in fight.sheet["picks"][path]]


def test_a_blow_goes_through_armour_guard_and_strength_to_a_failed_save(fight):
    thug = fight.add("Mud thug")
    blow = {"character": fight.pip, "roll": "attack", "asked": {"foe": thug}}
    made = fight.narrator.move("homebrew/roll", **blow, dice=[8, 8])
    assert made["totals"] == {"blow": 8, "harm": 7, "wound": 3, "save": 8}
    assert (fight.stats(thug)["hp"], fight.stats(thug)["str"]) == (0, 7)
    assert (fight.ann.said, targets(fight)) == ("Mud thug is down.", [])
    fight.narrator.undo(made)
    assert (fight.stats(thug)["hp"], targets(fight)) == (4, ["Mud thug"])


def test_a_foe_scars_a_character_at_exactly_nothing(fight):
    thug = fight.add("Mud thug")
    made = fight.narrator.move("homebrew/roll", foe=thug, roll="attack", asked={"prey": fight.pip}, dice=[4])
    entry = fight.ann.journal(limit=1)[0]
    assert (made["result"], fight.fields["hp"], fight.fields["str"]) == ("scar", 0, 12)
    assert "A lost tooth" in entry["text"]
    assert (entry["dice"], entry["data"].get("total")) == ([], None)


def test_a_foe_that_fails_its_morale_is_out(fight):
    thug = fight.add("Mud thug")
    assert fight.narrator.move("homebrew/roll", foe=thug, roll="morale", dice=[8])["result"] == "flees"
    assert [it["text"] for it in fight.ann.journal(limit=2)] == [
        "Mud thug is down.",
        "Mud thug rolls morale: flees.",
    ]
    assert "7" not in fight.ann.journal(limit=2)[1]["data"]["working"]


def test_the_narrator_puts_a_foe_out_and_lets_it_back(fight):
    thug = fight.add("Mud thug")
    for out in (True, False):
        fight.narrator.move("homebrew/put_foe_out", foe=thug, out=out)
        assert fight.place(thug, fight.ann)["down"] is out


def test_an_opposed_throw_is_the_targets_and_its_shifts_are_stress(line):
    duel = Fought(line, DUEL)
    rival = duel.add("Rival", fields={"skill": 1})
    duel.do("roll", roll="attack", asked={"foe": rival}, dice=[6, 6, 3, 3, 3, 3, 3, 3])
    assert duel.stats(rival)["stress"] == 3
    assert [it["purpose"] for it in duel.ann.journal(limit=1)[0]["dice"]] == ["mine", "defence (Rival)"]


def test_a_plain_foe_is_a_target_too(line):
    rolls = '[turns]\n[rolls.hit]\nask.foe = { kind = "target" }\ndice.main = "d6"\n'
    plain = Fought(line, HEAD + rolls + 'change = { "foe.health" = "-main" }')
    rat = plain.add("Rat", health=5)
    plain.do("roll", asked={"foe": rat}, dice=[2])
    assert plain.place(rat)["secrets"]["health"] == 3
    plain.do("roll", asked={"foe": rat}, dice=[6])
    assert plain.ann.said == "Rat is down."


def test_a_listed_foe_with_only_health_stays_plain(fight):
    assert fight.place(fight.add("Rat"))["secrets"]["attack"] == "d4"


def test_a_foe_with_a_sheet_has_its_first_counter_as_its_health(fight):
    secrets = fight.place(fight.add("Mud thug"))["secrets"]
    assert (secrets["health"], secrets["most"], secrets["attack"]) == (4, 30, "")


def test_a_foe_is_told_from_a_character_of_its_name(line):
    duel = Fought(line, DUEL)
    duel.narrator.move("homebrew/create", name="Moss")
    duel.add("Moss")
    assert targets(duel) == ["Moss (foe)", "Moss"]


def test_a_cast_entry_joins_with_its_stats_and_keeps_its_text(fight):
    text = "She fears bells.\n\n**5 HP**, 12 STR, sickle (d8)"
    note = fight.narrator.move("table/add_note", section="cast", title="Reed witch", text=text)["note"]
    found = answer(fight.narrator.get(f"{fight.narrator.api}/lookups/homebrew/find_foes", q="reed"))
    assert [(it["note"], it["unread"]) for it in found["foes"]] == [(note, ["armour", "WIL"])]
    stats = fight.stats(fight.add(note=note))
    assert [stats[key] for key in ("hp", "str", "die", "attacks")] == [5, 12, 8, "sickle (d8)"]
    assert fight.narrator.said == "The entry for Reed witch gives no armour and WIL."
    assert not any(word in str(fight.ann.view) for word in ("bells", "sickle"))


def offered(fight, words):
    return answer(fight.narrator.get(f"{fight.narrator.api}/lookups/homebrew/find_foes", q=words))["foes"]


def test_an_entry_without_stats_is_offered_only_from_the_cast(fight):
    for section in ("cast", "notes"):
        fight.narrator.move("table/add_note", section=section, title=f"Miller of {section}", text="Kind.")
    (miller,) = offered(fight, "miller")
    assert (miller["name"], miller["unread"][-1]) == ("Miller of cast", "attacks")
    assert fight.stats(fight.add(note=miller["note"]))["attacks"] == ""


@pytest.mark.parametrize("opening", ["---\nlayout: page\n---\n", "- ", "## Stats\n", "* "])
def test_a_books_dressing_is_no_attack_and_its_powers_are_the_foes_text(fight, opening):
    text = f"{opening}5 HP, 1 Armor, 7 WIL, fangs (d8)\n- **Drain**: heals 1d6 STR.\n\n## Lair\nDamp."
    foe = fight.add(
        note=fight.narrator.move("table/add_note", section="cast", title="Eel", text=text)["note"]
    )
    assert [fight.stats(foe)[key] for key in ("hp", "die", "attacks")] == [5, 8, "fangs (d8)"]
    assert fight.narrator.said == "The entry for Eel gives no STR."
    assert fight.place(foe)["secrets"]["text"] == "Drain: heals 1d6 STR."
    assert "Drain" not in str(fight.ann.view)


def test_a_dungeon_in_one_entry_offers_each_of_its_foes(fight):
    text = (
        "## Gate\nA trap does d6.\n### Newt\n2 HP, 3 STR, nip (d4)\n"
        "## Well\n### Newt\n- 6 HP, 9 STR\n### Abbot %%a ghost%%\n8 HP, 11 STR"
    )
    note = fight.narrator.move("table/add_note", section="notes", title="Sunk abbey", text=text)["note"]
    assert [it["name"] for it in offered(fight, "sunk")] == ["Newt", "Newt", "Abbot"]
    assert offered(fight, "gate") == []
    small, large = offered(fight, "newt")
    assert small["source"] == "Sunk abbey"
    assert [fight.stats(fight.add(note=note, heading=it["heading"]))["hp"] for it in (small, large)] == [2, 6]
    fight.add(note=note, heading=offered(fight, "abbot")[0]["heading"])
    assert fight.ann.said == "Abbot joins the fight."
    fight.narrator.refused(404, "homebrew/add_foes", note=note, heading="gate")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("2 armor; 14 hp", {"hp": 14, "armour": 2}),
        ("Gains 3 Armor at night.\n\n4 HP, Speed: −1", {"hp": 4, "speed": -1}),
        ("3 Armored carts, 1.5 HP", {}),
        ("- 4 HP\n- 2 Armor\n- Speed 3", {"hp": 4, "armour": 2, "speed": 3}),
        ("Heals d6 HP, or 2d4 Armor", {}),
        ("4 HP, Armor 2", {"hp": 4, "armour": 2}),
        ("HP 4 Speed 3 Armor 2", {"hp": 4, "armour": 2, "speed": 3}),
        ("4 HP 2 Armor 3 Speed", {"hp": 4, "armour": 2, "speed": 3}),
        ("", {}),
    ],
)
def test_a_pattern_reads_its_parts_in_any_order_from_one_paragraph(text, found):
    assert read_stats("{hp} HP, {armour} Armor, Speed {speed}", text).found == found


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{hp} HP", "{hq} HP", "there is no number, counter or text “hq”"),
        ("{hp} HP", "{hp}", "a word to be found by"),
        ("armour = 1, hp", "armor = 1, hp", "there is no field “armor”"),
        ("[fields]", '[sheets.mob]\nkind = "foe"\n[fields]', "say which sheet it has"),
    ],
)
def test_mistakes_about_foes_are_named(line, old, new, said):
    assert said in founding(line, definition=BARROW.replace(old, new)).json()["detail"]


def test_the_list_of_foes_keeps_their_fields(client, fight):
    narrator = fight.narrator
    narrator.move("table/edit_entry", list="foes", slug="mud-thug", entry={"fields": {"hp": 9}})
    assert [fight.stats(fight.add("Mud thug"))[key] for key in ("hp", "armour")] == [9, 1]
    sheet = client.get(f"{narrator.api}/items.csv?list=foes", headers=narrator.headers).text
    thug = next(csv.DictReader(sheet.splitlines()))
    assert (thug["HP"], thug["Damage die"]) == ("9", "8")


def test_the_narrators_screens_draw_a_foe_that_is_up(client, fight):
    thug, narrator = fight.add("Mud thug"), fight.narrator
    narrator.move("homebrew/next_turn")
    for path in ("", f"/panels/foe?foe={thug}", f"/panels/foe?foe={thug}&kind=roll&deed=attack"):
        assert "Attack" in client.get(f"/c/{narrator.campaign}{path}", headers=narrator.headers).text
