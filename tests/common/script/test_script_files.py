import io
import json
import zipfile
from dataclasses import replace
from pathlib import PurePosixPath
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.registry import GAMES
from app.table.files.script import notes
from tests.support.api import answer, new_campaign, sample_campaign
from tests.support.pictures import drawing, uploaded, zipped

MILL = "---\naliases: [Grindhouse]\ntype: location\n---\n# The mill\n\nCafé.\n\n> [!gm]\n> Rats.\n"
CAST = "Name,Description,Kind,Agility,Home\nOsbert,The miller,Badger,12,The mill\nZoë,,Hen,,\n"


def send(person, way, name, file, **query):
    address, query = f"{person.api}/script/{way}", {"name": name} | query
    return person.client.post(address, content=file, headers=person.headers, params=query)


def preview(person, name, file, **query):
    return answer(send(person, "preview", name, file, **query))


def bring(person, name, file, **query):
    return answer(send(person, "import", name, file, **query), 201)


def script(person):
    return {note["title"]: note for note in person.view["notes"]}


def exported(person, **query):
    return person.get(f"{person.api}/script.zip", **query).content


def unzipped(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def stored(person):
    """The script as it is kept, with titles in place of ids, and nothing of play."""
    world = answer(person.get(f"{person.api}/export"))["campaign"]
    text = json.dumps(list(world["notes"].values()))
    for id, each in (world["notes"] | world["adventures"]).items():
        text = text.replace(f'"{id}"', json.dumps(each["title"]))
    played = dict.fromkeys(("rank", "done", "pinned", "revealed_to", "showings", "origins"))
    return [note | played | {"pins": list(note["pins"].values())} for note in json.loads(text)]


def test_an_obsidian_folder_is_previewed_and_then_is_one_move_that_can_be_undone(narrator, ann):
    vault = zipped(
        {
            "Vault/.obsidian/app.json": "{}",
            "Vault/02 - NPCs/Osbert.md": "---\nkind: Badger\nhealth: poorly\nstage: [[Mill]]\n"
            "image: '[[osbert.png]]'\n---\nOf [[Mill]], and [it](Mill.md).",
            "Vault/Mill.md": "---\ntitle: The old mill\ntags: [place]\n---\n"
            "![[wheel.png|300]] ![A](art/osbert.png)",
            "Vault/Loose.md": "![[gone.png]]",
            "Vault/art/osbert.png": drawing("red"),
            "Vault/art/wheel.png": drawing("blue"),
            "Vault/art/spare.png": drawing(),
            "Vault/rules.pdf": "%PDF",
            "__MACOSX/Vault/._Mill.md": "\0\5",
        }
    )
    before, theirs = narrator.view, ann.view
    shown = preview(narrator, "vault.zip", vault)
    assert narrator.view == before and shown["pictures"] == 2
    filed = [(each["title"], each["section"]) for each in shown["notes"]]
    assert filed == [("Osbert", "cast"), ("Loose", "notes"), ("The old mill", "stages")]
    left_out = {each["source"].removeprefix("Vault/") for each in shown["left_out"]}
    assert left_out == {".obsidian", "rules.pdf", "Loose.md", "art/spare.png"}

    made = bring(narrator, "vault.zip", vault)
    osbert, _, mill = stored(narrator)
    assert (osbert["role"]["kind"], osbert["role"]["stage"]) == ("Badger", "The old mill")
    assert osbert["text"] == "---\nhealth: poorly\n---\nOf [[The old mill\\|Mill]], and [it](Mill.md)."
    red, blue = uploaded(narrator, drawing("red")), uploaded(narrator, drawing("blue"))
    assert osbert["picture"] == red and mill["text"].endswith(f"![](picture:{blue}) ![A](picture:{red})")
    assert made["notes"] == [each["id"] for each in narrator.view["notes"]] and ann.view == theirs
    narrator.undo(made)
    assert narrator.view["notes"] == []


def test_importing_again_updates_and_keeps_what_was_done_here(narrator):
    [id] = bring(narrator, "The mill.md", MILL)["notes"]
    narrator.move("table/write_note", note=id, field="secrets", text="Mine.", was="")
    narrator.move("table/reveal", note=id)
    narrator.move(
        "table/group_note", note=id, adventure=narrator.move("table/add_adventure", title="A")["adventure"]
    )
    assert preview(narrator, "The mill.md", MILL)["notes"][0]["effect"] == "same"
    [line] = preview(narrator, "The mill.md", MILL + "\nMore.")["notes"]
    assert (line["effect"], line["changes"], line["revealed"]) == ("changed", ["text"], True)
    assert bring(narrator, "The mill.md", MILL + "\nMore.")["notes"] == [id]
    assert "empty" in answer(send(narrator, "import", "The mill.md", ""), 422)["detail"]
    assert bring(narrator, "stubs.zip", zipped({"The mill.md": ""}))["notes"] == [id]
    [note] = narrator.view["notes"]
    assert note["text"].endswith("More.") and note["secrets"] == "Mine." and note["adventure"]


def test_a_namesake_in_another_adventure_or_section_is_left_alone(narrator):
    bring(narrator, "Inn.md", "One", adventure="First", section="stages")
    bring(narrator, "Inn.md", "Two", adventure="Second", section="stages")
    bring(narrator, "Inn.md", "Three", adventure="Second", section="cast")
    bring(narrator, "places.csv", "Name\nWillow")
    bring(narrator, "cast.csv", "Name\nWillow")
    assert [each["text"] for each in narrator.view["notes"]] == ["One", "Two", "Three", "", ""]


def test_a_long_file_is_split_at_its_headings_but_not_in_code_or_a_secret(narrator, ann):
    book = "Intro\n\n# Cast\n## Osbert\nMiller.\n### Looks\n%%\n## Plot\nxyzzy\n%%\n"
    book += "# Rain %%xyzzy%%\n```\n# no\n```"
    for id in bring(narrator, "Book.md", book, split=2)["notes"]:
        narrator.move("table/reveal", note=id)
    assert [(each["title"], each["section"], each["text"]) for each in ann.view["notes"]] == [
        ("Book", "notes", "Intro"),
        ("Osbert", "cast", "Miller.\n### Looks"),
        ("Rain", "notes", "# Rain \n```\n# no\n```"),
    ]
    assert "Split it" in answer(send(narrator, "import", "Long.md", "word " * 11_000), 422)["detail"]


def test_a_spreadsheet_gives_an_entry_a_row_and_lists_those_it_cannot_read(narrator):
    made = bring(narrator, "people.csv", CAST + "Fast,,,99,\n,Nobody,,,\n")
    osbert, zoe, fast = stored(narrator)
    assert (osbert["section"], osbert["text"], osbert["secrets"]) == (
        "cast",
        "The miller",
        "**Home:** The mill",
    )
    assert (osbert["role"]["agility"], zoe["title"], zoe["role"]["kind"]) == (12, "Zoë", "Hen")
    assert [(each["source"][-5:], each["why"][:14]) for each in made["left_out"]] == [
        ("row 5", "It has no name"),
    ]
    assert (fast["role"]["agility"], fast["secrets"]) == (10, "**Agility:** 99")
    assert preview(narrator, "places.csv", "Name\nThe ford")["notes"][0]["section"] == "stages"


@pytest.mark.parametrize(("name", "clean"), [("The mill.md", MILL), ("cast.csv", CAST)])
def test_a_file_reads_alike_however_it_was_saved(narrator, name, clean):
    bring(narrator, name, clean)
    texts = [clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), f"\n{clean}\n\n", clean.rstrip()]
    texts += [clean.replace(",", ";"), f"Our cast\n\n{clean}"] if "csv" in name else []
    for file in [*texts, *(clean.encode(each) for each in ("utf-8-sig", "utf-16", "cp1252"))]:
        assert {each["effect"] for each in preview(narrator, name, file)["notes"]} == {"same"}, file


@pytest.mark.parametrize("game", GAMES)
def test_an_export_reads_back_exactly_and_with_no_trace_of_the_first_group(client, game):
    first, second = sample_campaign(client, game), new_campaign(client, game)
    ann = first.guest("Ann")
    picture, tale = uploaded(first, drawing()), first.move("table/add_adventure", title="A: b?")["adventure"]
    texts = [f"![x](picture:{picture})\n\n", "---\ntitle: Mine\nsection: cast\n---\n# Twin", MILL, ""]
    for title, text in zip(["Who/what?", "Twin", "twin", "Contents"], texts, strict=True):
        note = first.move("table/add_note", title=title, text=text, secrets=text, adventure=tale)["note"]
        first.move("table/set_picture", note=note, picture=picture)
        first.move("table/place_pin", note=note, to=first.view["notes"][-2]["id"], x=0.1, y=1 / 3)
    for verb, fields in [("reveal", {"to": ann.seat}), ("mark_done", {}), ("pin", {}), ("archive_note", {})]:
        first.move(f"table/{verb}", note=note, **fields)
    first.move("table/add_event", title="Flood", in_days=3, every_days=7, public=True)

    file, guest = exported(first), second.guest("Bo")
    unaware = guest.view
    assert bring(second, "script.zip", file)["left_out"] == []
    assert stored(second) == stored(first) and exported(second) == file
    assert guest.view == unaware
    assert not any(each["done"] or each["pinned"] or each["revealed_to"] for each in second.view["notes"])
    said = b"".join(unzipped(file).values()).decode(errors="ignore")
    assert "title: Flood\n  in_days: 3\n  every_days: 7" in said
    ids = [each["id"] for kind in ("seats", "characters", "notes") for each in first.view[kind]]
    assert [id for id in ids if id in said] == []
    for person in (first, second):
        again = preview(person, "script.zip", file)
        assert {each["effect"] for each in again["notes"] + again["events"]} == {"same"}


PIECES = [
    "\n",
    " ",
    "---",
    "\n---\n",
    "title: x",
    "kind: y\n",
    "a: [",
    notes.SECRETS,
    "\n\n",
    "> ",
    "%%",
    "# e",
    "é",
]
prose = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)


@given(prose, prose, st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=20))
def test_any_text_and_secrets_survive_the_file(text, secrets, motive):
    game = GAMES["forest-hymn"]
    file = notes.write(game, {"motive": motive, notes.PLACE: 1}, text, secrets)
    read = notes.read(game, PurePosixPath("e.md"), file).values
    assert (read["title"], read["text"], read["secrets"], read["fields"]["motive"]) == (
        "e",
        text,
        secrets,
        motive,
    )


def test_one_adventure_goes_alone_and_into_another_game(client, narrator):
    bring(narrator, "Mill.md", "---\nsection: stage\n---\nElsewhere")
    bring(
        narrator, "Osbert.md", "---\nkind: Badger\nstage: Mill\n---\nWhite.", section="cast", adventure="Soup"
    )
    narrator.move("table/add_event", title="Flood", in_days=3)
    file = exported(narrator, adventure=narrator.view["adventures"][0]["id"], events=False)
    assert set(unzipped(file)) == {"Soup/Cast/Osbert.md", "Contents.md"}
    same_game = preview(new_campaign(client), "soup.zip", file)
    assert same_game["events"] == [] and "“Mill” leads to no entry" in same_game["left_out"][0]["why"]
    other = new_campaign(client, "may-we-die")
    bring(other, "soup.zip", file)
    assert script(other)["Osbert"]["text"] == "---\nkind: Badger\nstage: '[[Mill]]'\n---\nWhite."


def test_a_broken_oversized_or_overgrown_zip_is_refused_and_changes_nothing(client, narrator, monkeypatch):
    tables = client.app.state.tables
    monkeypatch.setattr(tables, "limits", replace(tables.limits, notes=5, picture_bytes=50))
    monkeypatch.setattr("app.table.files.script.archives.MOST_FILES", 100)
    sound = zipped({"a.md": "First", "b.md": "A sentence of some length, to be spoiled."})
    before = narrator.view
    for file, status, cause in [
        (b"", 422, "empty"),
        (b"not a zip", 422, "damaged"),
        (sound[:-30], 422, "cut short"),
        (sound[:85] + b"spoilt" + sound[91:], 422, "damaged at “b.md”"),
        (sound.replace(b"\x14\x03\x14\x00\x00\x00", b"\x14\x03\x14\x00\x01\x00"), 422, "password"),
        (zipped({"a.md": "x"}, zipfile.ZIP_BZIP2), 422, "unusual"),
        (zipped({"a.pdf": "x"}), 422, "nothing in that"),
        (zipped({"a.md": "", "Contents.md": "---\npicnic_script: 2\n---"}), 422, "newer release"),
        (zipped({"a.png": bytes(51_000_000)}), 413, "unpack to 51 MB"),
        (zipped({"a.md": bytes(4_000_001)}), 413, "4 MB of notes"),
        (zipped({"a.md": bytes(26_000_000), "b.pdf": Random(1).randbytes(10**6)}), 413, "25 MB of notes"),
        (zipped({"a.csv": "Name\n" + "a\n" * 25_000}), 413, "25,000 lines"),
        (zipped({f"{n}.x": "" for n in range(101)}), 413, "files"),
        (zipped({f"{n}.x": "" for n in range(1000)}), 413, "files"),
        (zipped({f"{n}.md": "" for n in range(6)}), 413, "PICNIC_MAX_NOTES"),
        (zipped({"a.md": "![[a.png]]", "a.png": drawing()}), 409, "PICNIC_MAX_PICTURE_BYTES"),
    ]:
        assert cause in answer(send(narrator, "import", "a.zip", file), status)["detail"]
    assert narrator.view == before


def test_front_matter_that_would_swamp_a_reader_stays_as_text(narrator):
    text = f"---\npins: {'[' * 20_000}\ngags: [&a [x, x], &b [*a, *a], [*b, *b]]\n---\nHello"
    bring(narrator, "a.md", text)
    assert script(narrator)["a"]["text"] == text
