"""Folders, and those that are reference for players."""

import html
import re

import pytest

from tests.common.script.test_script_files import bring
from tests.common.script.test_script_files import exported as script_zip
from tests.support.api import answer, new_campaign
from tests.support.evening import every_game, exported, imported
from tests.support.pictures import drawing, uploaded, zipped

GRAPPLING = (
    "Hold on. %%It never works.%% See [[Falling]] and [[The traitor|someone]].\n\n> [!secret]\n> Cheat."
)


def folder(narrator, title, parent=None):
    return narrator.move("table/add_adventure", title=title, parent=parent)["adventure"]


def add(narrator, title, within, text="", **more):
    return narrator.move("table/add_note", title=title, text=text, adventure=within, **more)["note"]


def paths(narrator):
    return sorted(each["called"] for each in narrator.view["adventures"])


def look_up(person, name, status=200, **query):
    return answer(person.get(f"{person.api}/lookups/table/{name}", **query), status)


def readable(person):
    return sorted(each["title"] for each in look_up(person, "reference", q="a")["pages"])


def listed(narrator, query=""):
    return re.findall(r'<li[^>]* id="(?:row|folder)-(\w+)"', narrator.page(f"/desk?{query}").text)


@pytest.fixture
def book(narrator):
    """Plans / Rules / Combat, with a page in each."""
    ids = {"plans": folder(narrator, "Plans for doom")}
    ids["rules"] = folder(narrator, "Rules %%homemade%%", ids["plans"])
    ids["combat"] = folder(narrator, "Combat", ids["rules"])
    ids["traitor"] = add(narrator, "The traitor", ids["plans"], "Read [[Falling]].")
    ids["falling"] = add(narrator, "Falling", ids["rules"], "It hurts.")
    ids["grappling"] = add(narrator, "Grappling", ids["combat"], GRAPPLING, secrets="Ogres win.")
    return ids


def test_folders_are_moved_and_removed_with_undo(narrator, book):
    before = narrator.view["adventures"], narrator.view["notes"]
    narrator.refused(409, "table/move_adventure", adventure=book["plans"], parent=book["combat"])
    narrator.refused(404, "table/add_adventure", title="Lost", parent="nothing")
    moved = narrator.move("table/move_adventure", adventure=book["combat"], parent=None)
    assert "Combat" in paths(narrator)
    narrator.undo(moved)
    removed = narrator.move("table/delete_adventure", adventure=book["rules"])
    assert paths(narrator) == ["Plans for doom", "Plans for doom / Combat"]
    assert [each["adventure"] for each in narrator.view["notes"]] == [
        book["plans"],
        book["plans"],
        book["combat"],
    ]
    narrator.undo(removed)
    deleted = narrator.move("table/delete_adventure", adventure=book["rules"], contents=True)
    assert (paths(narrator), len(narrator.view["notes"])) == (["Plans for doom"], 1)
    narrator.undo(deleted)
    assert (narrator.view["adventures"], narrator.view["notes"]) == before


def test_namesakes_are_told_apart_and_a_ring_left_by_undo_is_still_listed(narrator):
    first = folder(narrator, "Maps")
    second = folder(narrator, "Maps", first)
    lifted = narrator.move("table/move_adventure", adventure=second, parent=None)
    assert paths(narrator) == ["Maps", "Maps (2)"]
    narrator.move("table/move_adventure", adventure=first, parent=second)
    narrator.undo(lifted)
    assert listed(narrator) == [first, second]


def test_the_archive_and_tonight_take_in_subfolders(narrator, book):
    narrator.move("table/set_tonight", adventure=book["rules"])
    assert "Grappling" in narrator.page("/panels/script?section=notes").text
    narrator.move("table/archive_adventure", adventure=book["plans"])
    assert all(each["archived"] and not each["tonight"] for each in narrator.view["adventures"])
    narrator.move("table/set_tonight", adventure=book["combat"])
    assert not any(each["archived"] for each in narrator.view["notes"])


def test_a_long_script_starts_folded_with_the_way_to_the_open_entry_unfolded(narrator, book):
    loose = [add(narrator, f"Prep {number}", None) for number in range(20)][:6]
    assert listed(narrator) == [*loose, book["plans"]]
    way = [book[each] for each in ("plans", "rules", "combat", "grappling", "falling", "traitor")]
    page = f"note={book['grappling']}"
    assert listed(narrator, page) == loose + way
    folding = re.findall(r'href="\?(open=[^"]*)"', narrator.page(f"/desk?{page}").text)[1]
    assert listed(narrator, f"{page}&{html.unescape(folding)}") == [*loose, *way[:2], book["traitor"]]


def test_reference_is_looked_up_and_never_announced(narrator, ann, book):
    view, journal = ann.view, ann.journal()
    narrator.move("table/set_reference", adventure=book["rules"])
    assert (ann.view, ann.journal()) == (view, journal)
    top = look_up(ann, "reference")
    assert top["folders"] == [{"id": book["rules"], "title": "Rules", "pages": 2}]
    combat = look_up(ann, "reference", folder=book["combat"])
    assert [each["title"] for each in combat["way"] + combat["pages"]] == ["Rules", "Combat", "Grappling"]
    page = look_up(ann, "reference_page", note=book["grappling"])
    assert "See [[Falling]] and someone." in page["text"]
    backlinks = look_up(ann, "backlinks", note=book["falling"])
    assert [each["title"] for each in backlinks["notes"]] == ["Grappling"]
    drawn = [
        ann.page(f"/panels/{panel}").text
        for panel in (
            "script?q=hold",
            "rules?q=hold",
            f"rules?folder={book['combat']}",
            "linked?title=grappling",
        )
    ]
    assert all("Grappling" in each for each in drawn)
    assert not re.search("doom|homemade|never works|Cheat|Ogres|traitor", str([top, combat, page, drawn]))
    for secret in ("works", "cheat", "ogres", "traitor", "homemade"):
        assert look_up(ann, "reference", q=secret)["pages"] == []
    look_up(ann, "reference", 404, folder=book["plans"])
    look_up(ann, "reference_page", 404, note=book["traitor"])
    ann.refused(403, "table/set_reference", adventure=book["plans"])


def test_turning_reference_off_takes_it_all_back(narrator, ann, book):
    picture = uploaded(narrator, drawing())
    narrator.move("table/set_picture", note=book["falling"], picture=picture)
    narrator.move("table/reveal", note=book["traitor"])
    narrator.move("table/set_reference", adventure=book["rules"])
    assert [each["text"] for each in ann.view["notes"]] == ["Read [[Falling]]."]
    assert ann.page(f"/pictures/{picture}").status_code == 200
    taken = narrator.move("table/set_reference", adventure=book["plans"], reference=False)
    assert [each["text"] for each in ann.view["notes"]] == ["Read Falling."]
    assert ann.page(f"/pictures/{picture}").status_code == 404
    assert look_up(ann, "reference")["folders"] == look_up(ann, "linked", title="Falling")["notes"] == []
    look_up(ann, "reference_page", 404, note=book["falling"])
    narrator.undo(taken)
    assert readable(ann) == ["Falling", "Grappling"]


def test_what_comes_later_waits_to_be_shared(narrator, ann, book):
    narrator.move("table/archive_note", note=add(narrator, "A draft", book["rules"]))
    narrator.move("table/set_reference", adventure=book["rules"])
    add(narrator, "Fatigue", folder(narrator, "Spoilers", book["rules"]))
    narrator.move("table/group_note", note=book["traitor"], adventure=book["combat"])
    narrator.move("table/group_note", note=book["falling"], adventure=book["combat"])
    assert readable(ann) == ["Falling", "Grappling"]
    assert "Spoilers" not in str(look_up(ann, "reference", folder=book["rules"]))
    assert "2 not shared" in narrator.page(f"/desk?shelf={book['plans']}").text
    narrator.move("table/release_note", note=book["traitor"])
    narrator.move("table/hide", note=book["grappling"])
    narrator.move("table/group_note", note=book["falling"], adventure=book["plans"])
    narrator.move("table/group_note", note=book["falling"], adventure=book["combat"])
    assert readable(ann) == ["The traitor"]
    narrator.move("table/set_reference", adventure=book["rules"])
    assert readable(ann) == ["Falling", "Fatigue", "Grappling", "The traitor"]


def test_rewriting_links_keeps_a_hidden_entrys_new_title_out_of_the_reference(narrator, ann, book):
    page = add(narrator, "Allies", book["rules"], "Trust [[The traitor]].")
    narrator.move("table/set_reference", adventure=book["rules"])
    narrator.move("table/write_note", note=book["traitor"], field="title", text="Osbert", was="The traitor")
    narrator.move("table/rewrite_links", note=book["traitor"])
    assert look_up(ann, "reference_page", note=page)["text"] == "Trust The traitor."


def test_a_file_that_a_later_import_drops_into_the_reference_waits(narrator, ann):
    files = {"Rules/Combat/Falling.md": "It hurts.", "Plans/A trap.md": "A pit."}
    bring(narrator, "vault.zip", zipped(files))
    [rules] = [each["id"] for each in narrator.view["adventures"] if each["title"] == "Rules"]
    narrator.move("table/set_reference", adventure=rules)
    later = {
        "Rules/Combat/Falling.md": "It hurts a lot.",
        "Rules/Combat/A trap.md": "A pit.",
        "Rules/Fate.md": "Ha.",
    }
    bring(narrator, "vault.zip", zipped(later))
    assert readable(ann) == ["Falling"]
    assert look_up(ann, "reference", q="lot")["total"] == 1
    narrator.move("table/set_reference", adventure=rules)
    assert readable(ann) == ["A trap", "Falling", "Fate"]


def test_a_campaigns_export_keeps_its_folders_and_reference(client, narrator, book):
    narrator.move("table/set_reference", adventure=book["rules"])
    copy = imported(client, exported(narrator))
    assert copy.view["adventures"] == narrator.view["adventures"]
    assert readable(copy.guest("Bo")) == ["Falling", "Grappling"]


@every_game
def test_every_game_has_the_reference_under_rules(client, game):
    narrator = new_campaign(client, game)
    rules = folder(narrator, "House rules")
    page = add(narrator, "Falling", rules, "It hurts.")
    narrator.move("table/set_reference", adventure=rules)
    ann = narrator.guest("Ann")
    assert "House rules" in ann.page("/panels/rules").text
    assert "It hurts." in ann.page(f"/panels/note?note={page}").text


def test_folders_of_one_title_read_back_apart(narrator):
    def tree(person):
        folders = {each["id"]: each for each in person.view["adventures"]}
        places = {id: place for place, id in enumerate(folders)}
        return (
            [(each["title"], places.get(each["parent"])) for each in folders.values()],
            [(each["title"], places[each["adventure"]]) for each in person.view["notes"]],
        )

    add(narrator, "Coast", folder(narrator, "Maps"))
    second = folder(narrator, "Maps")
    add(narrator, "Hills", second)
    add(narrator, "Cave", folder(narrator, "Deep", second))
    folder(narrator, "Deep", second)
    add(narrator, "Moor", folder(narrator, "Maps (2)"))
    before, file = tree(narrator), script_zip(narrator)
    other, third = (new_campaign(narrator.client, narrator.view["game"]) for _ in "ab")
    for person in (other, other, narrator):
        bring(person, "script.zip", file)
        assert (tree(person), script_zip(person)) == (before, file)
    bring(third, "maps.zip", script_zip(narrator, adventure=second))
    assert tree(third) == ([("Maps", None), ("Deep", 0), ("Deep", 0)], [("Hills", 0), ("Cave", 1)])


def test_a_link_is_completed_from_tonights_subfolders_first(narrator, book):
    add(narrator, "Grass", None)
    add(narrator, "Grates", book["combat"])
    narrator.move("table/set_tonight", adventure=book["rules"])
    titles = [each["title"] for each in look_up(narrator, "titles", q="gra")["notes"]]
    assert titles == ["Grappling", "Grates", "Grass"]


def test_a_page_whose_file_left_the_reference_waits_when_it_comes_back(narrator, ann):
    def bring_with(path, text):
        files = {"Rules/Falling.md": "It hurts.", "Plans/A trap.md": "A pit.", path: text}
        bring(narrator, "vault.zip", zipped(files))

    bring_with("Rules/Fate.md", "Roll again.")
    [rules] = [each["id"] for each in narrator.view["adventures"] if each["title"] == "Rules"]
    narrator.move("table/set_reference", adventure=rules)
    bring_with("Plans/Fate.md", "Roll again.")
    assert readable(ann) == ["Falling"]
    bring_with("Rules/Fate.md", "Roll again.")
    assert [each["adventure"] for each in narrator.view["notes"] if each["title"] == "Fate"] == [rules]
    assert readable(ann) == ["Falling"]


def test_a_search_of_the_rules_leads_to_a_heading_that_players_can_read(narrator, ann):
    rules = folder(narrator, "Rules")
    text = "Intro.\n\n## Rest\nAfter falling, nap.\n\n## Falling\nOuch.\n\n%%\n## Twist\n%%\n\nIt stings."
    add(narrator, "Core", rules, text)
    narrator.move("table/set_reference", adventure=rules)
    for words, anchor in {"falling": "falling", "nap": "rest", "stings": "falling", "intro": ""}.items():
        assert [it["anchor"] for it in look_up(ann, "reference", q=words)["pages"]] == [anchor]
    assert 'data-to="rest"' in ann.page("/panels/rules?q=nap").text


def test_the_script_opens_at_a_section_that_has_something(narrator):
    narrator.move("table/add_note", section="cast", title="The ferryman")
    assert "The ferryman" in narrator.page("/panels/script").text
