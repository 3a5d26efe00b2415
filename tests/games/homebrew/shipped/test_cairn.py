"""Cairn's rules, as worked examples."""

import pytest

from app.rules.gamefile.format.stat_lines import read_stats
from app.rules.games.homebrew.file.reading import read_game
from app.rules.games.homebrew.starters import starter
from app.rules.refusals import Malformed
from tests.games.homebrew.shipped.cairn_table import Delve


@pytest.fixture
def pip(line):
    return Delve(line)


def test_a_background_gives_its_gear_and_what_its_tables_roll(pip):
    assert pip.carried == [
        *("Rations", "Torch", "Salt pouch", "Heirloom amulet", "Sling", "Dagger"),
        *("Locket portrait", "Weathered longbow", "Leather jerkin", "Rabbit's foot"),
    ]
    assert pip.now("hp", "str", "dex", "wil", "gold", "armour", "pack") == (4, 12, 9, 6, 3, 1, 8)
    assert pip.fields["traits"].startswith("Physique: Athletic\nSkin: Birthmarked")
    assert "Raised by: A hunter" in pip.fields["past"]


def test_every_item_that_a_background_or_a_table_gives_is_listed():
    game = read_game(starter("cairn"))
    backgrounds = game.fields["background"].options
    rows = [row for table in game.tables.values() for row in table.rows]
    given = {name for it in backgrounds for name in it.items} | {
        name for row in rows for name in getattr(row, "give", ())
    }
    assert [len(it.tables) for it in backgrounds] == [2] * 20
    assert given <= {it.name for it in game.items}


def test_two_attributes_are_swapped_once(pip):
    pip.act("swap", pair="STR and WIL")
    assert pip.now("str", "max_str", "dex", "wil", "max_wil") == (6, 6, 9, 12, 12)
    pip.refused(409, "act", action="swap")


def test_a_save_is_equal_or_under_but_1_passes_and_20_fails(pip):
    assert [pip.do("roll", roll="str", dice=[face])["result"] for face in (12, 13)] == ["pass", "fail"]
    pip.set(max_str=20, str=20, dex=0)
    assert pip.do("roll", roll="str", dice=[20])["result"] == "fail"
    assert pip.do("roll", roll="dex", dice=[1])["result"] == "pass"


def test_armour_counts_while_worn_and_never_past_3(pip):
    pip.ann.move("homebrew/set_field", item=pip.item("Leather jerkin"), field="worn", value=False)
    assert pip.now("armour") == (0,)
    pip.ann.move("homebrew/set_field", item=pip.item("Leather jerkin"), field="worn", value=True)
    pip.do("take", ware="Plate")
    assert pip.now("armour") == (3,)


def test_a_full_inventory_leaves_no_hp_and_sleep_clears_every_fatigue(pip):
    pip.act("add_fatigue")
    pip.act("add_fatigue")
    assert pip.now("pack", "hp") == (10, 0)
    pip.act("take_damage", damage=3, dice=[1])
    assert pip.now("str") == (10,)
    pip.act("sleep")
    assert pip.now("pack", "hp", "str") == (8, 4, 10)


def test_the_deprived_recover_nothing_and_tire_each_night(pip):
    pip.narrator.move("homebrew/act_together", action="skip_camp")
    pip.refused(409, "act", action="rest")
    pip.narrator.move("homebrew/act_together", action="make_camp")
    assert pip.carried.count("Fatigue") == 2


def test_the_third_meal_frees_the_slot(pip):
    for _ in range(3):
        assert "Rations" in pip.carried
        pip.act("eat", meal="Rations")
    assert "Rations" not in pip.carried


def test_gold_is_typed_and_spent_and_a_spell_costs_a_fatigue(pip):
    pip.do("set_field", field="gold", value=150)
    pip.do("take", ware="Chalk", pay=True)
    pip.do("take", ware="Spellbook of Knock")
    pip.act("cast", book="Spellbook of Knock")
    assert (pip.fields["gold"], pip.carried[-1]) == (149, "Fatigue")


@pytest.mark.parametrize(
    ("asked", "dice", "left"),
    [
        ({"weapon": "Dagger"}, [4], (1, 12, False)),
        ({"weapon": "Dagger", "second": "Sling"}, [2, 5], (0, 12, False)),
        ({"weapon": "Weathered longbow"}, [8, 9], (0, 9, False)),
        ({"weapon": "Dagger", "edge": "Enhanced"}, [12, 6], (0, 5, True)),
    ],
)
def test_a_blow_goes_through_a_bandits_armour_hp_and_str(pip, asked, dice, left):
    bandit = pip.meet("Bandit")
    pip.narrator.move(
        "homebrew/roll", character=pip.pip, roll="attack", asked={"foe": bandit, **asked}, dice=dice
    )
    stats = pip.place(bandit)["secrets"]["fields"]
    assert (stats["hp"], stats["str"], pip.place(bandit)["down"]) == left


def test_unarmed_and_impaired_blows_are_a_d4(pip):
    for asked in ({}, {"weapon": "Weathered longbow", "edge": "Impaired"}):
        assert "d4" in pip.refused(422, "roll", roll="attack", asked=asked, dice=[5])


def test_of_two_attackers_the_higher_die_counts(pip):
    bandit, (bo, wren) = pip.meet("Bandit"), pip.friend()
    made = pip.do(
        "roll", roll="attack", asked={"foe": bandit, "weapon": "Dagger", "together": True}, dice=[2]
    )
    bo.move(
        "homebrew/take_option",
        prompt=made["prompt"],
        option="join",
        character=wren,
        asked={"arm": "Sling"},
        dice=[4],
    )
    pip.ann.move("homebrew/keep_roll", prompt=made["prompt"])
    assert pip.place(bandit)["secrets"]["fields"]["hp"] == 1


def test_losing_exactly_4_hp_breaks_a_limb_which_mends_stronger(pip):
    pip.narrator.move("homebrew/roll", foe=pip.meet("Wolf"), roll="attack", asked={"prey": pip.pip}, dice=[5])
    assert pip.now("hp", "str") == (0, 12)
    assert pip.fields["scars"].startswith("Scar: Broken limb\nBroken bone: ")
    pip.act("mend_limb", dice=[3, 4])
    assert pip.now("max_hp") == (7,)


@pytest.mark.parametrize(("save", "critical"), [(9, False), (10, True)])
def test_damage_past_hp_takes_str_and_is_saved_against_the_new_score(pip, save, critical):
    bear = pip.meet("Grizzly Bear")
    pip.narrator.move("homebrew/roll", foe=bear, roll="attack", asked={"prey": pip.pip}, dice=[3, 8, save])
    assert (*pip.now("hp", "str"), "critical" in pip.conditions) == (0, 9, critical)


def test_a_foe_that_fails_morale_flees(pip):
    goblin = pip.meet("Goblin")
    assert pip.narrator.move("homebrew/roll", foe=goblin, roll="morale", dice=[9])["result"] == "flees"
    assert pip.place(goblin)["down"]


@pytest.mark.parametrize(
    ("attacks", "dice"),
    [
        ("pike (d10)", {"die": 10}),
        ("hooks (d6+d6), beak (d8, _blast_)", {"twin": 6, "die": 8}),
        ("kick (d6) or oar (d8)", {"die": 6, "other_die": 8}),
    ],
)
def test_a_stat_line_gives_each_attack_its_own_die(attacks, dice):
    pattern = read_game(starter("cairn")).sheets["monster"].stats
    found = read_stats(pattern, f"5 HP, 2 Armor, 11 STR, 9 DEX, 7 WIL, {attacks}", ["attacks"]).found
    assert found.pop("attacks").startswith(attacks[:9])
    assert found == {"hp": 5, "armour": 2, "str": 11, "dex": 9, "wil": 7} | dice


def test_a_spellbook_has_its_own_spell():
    spells = {it.name: it.text for it in read_game(starter("cairn")).items}
    assert "water" in spells["Spellbook of Fish Lung"]
    assert "light" in spells["Spellbook of Flare"]


def test_a_foe_with_no_armour_and_one_attack_lacks_nothing(line):
    delve = Delve(line)
    delve.narrator.move("homebrew/start_fight")
    text = "4 HP, 8 STR, 9 DEX, 3 WIL, nip (d6)"
    note = delve.narrator.move("table/add_note", section="cast", title="Newt", text=text)["note"]
    assert delve.narrator.move("homebrew/add_foes", note=note)["unread"] == []


def test_one_weapon_is_not_two(line):
    delve = Delve(line)
    dagger = delve.item("Dagger")
    delve.refused(409, "roll", roll="attack", asked={"weapon": dagger, "second": dagger}, dice=[1, 1])


def test_three_camps_eat_the_rations_and_a_fourth_says_so(line):
    delve = Delve(line)
    for left in (True, True, False, False):
        assert "No rations" not in str(delve.ann.view["journal"])
        delve.narrator.move("homebrew/act_together", action="make_camp")
        assert ("Rations" in delve.carried) == left
    assert "No rations" in str(delve.ann.view["journal"])


def test_a_label_for_dice_that_are_not_thrown_is_a_mistake():
    with pytest.raises(Malformed, match="no throw “sve”"):
        read_game(starter("cairn").replace("[rolls.dex]", '[rolls.dex]\nlabels.sve = "die"'))


def test_making_a_character_takes_two_short_lines_of_the_journal(line):
    said = [it["text"] for it in Delve(line).ann.journal(limit=2)]
    assert said == ["The dice fill in Pip's traits, bonds and past.", "Pip joins the party."]


def test_the_games_own_rules_are_searched_with_nothing_imported(line):
    ann = Delve(line).ann
    assert "Search the rules" in ann.page("/panels/rules").text
    assert "panels/rules?term=" in ann.page("/panels/rules?q=deprived").text
    assert "Grows back" not in ann.page("/panels/rules?q=troll").text


def test_loot_typed_with_its_die_is_a_weapon(line):
    delve = Delve(line)
    for name in ("Elf sword (d10)", "Elf tonic (heals d6)"):
        delve.ann.move("table/add_item", character=delve.pip, name=name)
    assert list(delve.odds(roll="attack", asked={"weapon": delve.item("Elf sword (d10)")}))[-1] == "10"
    delve.refused(422, "roll", roll="attack", asked={"weapon": delve.item("Elf tonic (heals d6)")})


def test_a_player_learns_none_of_a_foes_numbers_by_striking_it(line):
    def told(**numbers):
        delve = Delve(line)
        delve.narrator.move("homebrew/start_fight")
        (foe,) = delve.narrator.move("homebrew/add_foes", name="Newt", fields=numbers)["foes"]
        blow = {"roll": "attack", "asked": {"foe": foe}}
        odds, made = delve.odds(**blow), delve.do("roll", **blow, dice=[4])
        entry = delve.ann.journal(limit=1)[0]
        return odds, made["totals"], entry["text"], entry["dice"], entry["data"].get("working"), delve.fields

    assert told(hp=9, armour=0, str=5) == told(hp=20, armour=3, str=17)


def test_a_foes_blow_is_set_against_hp_alone(line):
    delve = Delve(line)
    wolf = delve.meet("Wolf")
    delve.narrator.move("homebrew/roll", foe=wolf, roll="attack", asked={"prey": delve.pip}, dice=[1])
    assert delve.narrator.said.endswith("against target HP 4.")
