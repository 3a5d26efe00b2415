"""Notes from Notion, Word, Google Docs and web sites, and the folders that they lay in."""

import base64
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.registry import GAMES
from app.rules.text.markdown import parser
from app.rules.text.passages import public
from app.table.files.script import notes
from app.table.files.script.programs.google_docs import unescaped
from tests.common.script.test_script_files import bring, exported, preview, script, send, unzipped
from tests.support.api import new_campaign
from tests.support.pictures import drawing, zipped

A, B, C, D, E = (letter * 32 for letter in "abcde")


def folders(person):
    """Each entry's, as a path."""
    known = {each["id"]: each for each in person.view["adventures"]}

    def path(id):
        return f"{path(known[id]['parent'])}{known[id]['title']}/" if id else ""

    return {title: path(note["adventure"]) for title, note in script(person).items()}


@pytest.mark.parametrize(
    ("name", "file", "title", "text"),
    [
        ("air-elemental", "# Air Elemental\n\nWind.", "Air Elemental", "Wind."),
        ("air-elemental", "Air Elemental\n===\nWind.", "Air Elemental", "Wind."),
        ("ch3", "# **Fighting \\- fair** {#fight}\nHit.", "Fighting - fair", "Hit."),
        ("Mill", "# The Old Mill\nRats.", "The Old Mill", "Rats."),
        ("x", "---\ntitle: Air Elemental\n---\n# Air elemental\nWind.", "Air Elemental", "Wind."),
        ("x", "+++\ntitle = 'Owls'\n+++\nHoo.", "Owls", None),
        ("Session 3", "# The mill burns\nFire.", "Session 3", None),
        ("osbert", "# Description\nStout.", "osbert", None),
        ("prep", "# Monday\nRain.\n# Tuesday\nSun.", "prep", None),
        ("butler", "# Jeeves %%the killer%%\nPolite.", "butler", None),
    ],
)
def test_a_first_heading_is_the_title_unless_the_name_is_the_better_one(name, file, title, text):
    values = notes.read(GAMES["forest-hymn"], PurePosixPath(f"{name}.md"), file).values
    assert (values["title"], values["text"]) == (title, text or file)


def test_an_entry_that_was_titled_by_its_file_name_is_not_brought_twice(narrator):
    narrator.move("table/add_note", title="air-elemental", text="# Air Elemental\nA wind with a will.")
    shown = preview(narrator, "air-elemental.md", "# Air Elemental\nA wind with a will.")
    assert shown["notes"][0]["effect"] == "overlap"


def notion_zip(wrapper):
    pages = {
        f"Vale {A}.md": f"# Vale: a tale\n\n"
        f"[Folk](Vale%20{A}/Folk%20{B}.csv) [Inn](Vale%20{A}/Inn%20{E}.md)\n\n"
        f"![Untitled](Vale%20{A}/Untitled.png)\n\n"
        "<aside>\n💡 GM note: It is a dream.\n\nAll of it.\n\n</aside>\n\nEnd.",
        f"Vale {A}/Untitled.png": drawing(),
        f"Vale {A}/Inn {D}.md": "# Inn\n\nThe first.",
        f"Vale {A}/Inn {E}.md": f"# Inn\n\nThe second, in [the vale](https://www.notion.so/Vale-{A}?pvs=21).",
        f"Vale {A}/Folk {B}.csv": "Name\n",
        f"Vale {A}/Folk {B}_all.csv": '\ufeffName,Description,Secret\r\nOsbert,Stout,"A thief.\n\nA liar."',
        f"Vale {A}/Folk {B}/Osbert {C}.md": "# Osbert\n\nDescription: Stout\n"
        "Secret: A thief.\n\nA liar.\n\nHe hums.",
    }
    top = f"Export-{wrapper * 8}-1111-2222-3333-444444444444"
    return zipped({f"{top}-Part-1.zip": zipped({f"{top}/{name}": each for name, each in pages.items()})})


def test_notions_zip_comes_without_its_ids_and_comes_again_as_the_same(narrator):
    shown = preview(narrator, "Export.zip", notion_zip("1"))
    assert (shown["pictures"], shown["left_out"], shown["dead_links"]) == (1, [], [])
    bring(narrator, "Export.zip", notion_zip("1"))
    assert folders(narrator) == {"Vale: a tale": "", "Inn": "Vale/", "Folk": "Vale/", "Osbert": "Vale/Folk/"}
    assert not any(id in str(narrator.view) for id in (A, B, C, D, E))
    read = {title: public(note["text"]) for title, note in script(narrator).items()}
    assert read["Osbert"] == "Stout\n\nHe hums." and "A liar" in script(narrator)["Osbert"]["text"]
    assert "| Osbert | Stout |" in read["Folk"] and "thief" not in read["Folk"]
    assert read["Vale: a tale"].startswith("[[Folk]] [[Inn (2)\\|Inn]]\n\n![](picture:")
    assert "dream" not in read["Vale: a tale"] and "All of it" not in read["Vale: a tale"]
    assert {each["effect"] for each in preview(narrator, "Export.zip", notion_zip("2"))["notes"]} == {"same"}


def test_zips_within_a_zip_share_its_limits(narrator):
    half = zipped({"a.pdf": bytes(26_000_000)})
    assert send(narrator, "preview", "a.zip", zipped({"1.zip": half, "2.zip": half})).status_code == 413
    beside = preview(narrator, "a.zip", zipped({"Mill.md": "Rats.", "old.zip": zipped({"Inn.md": "Ale."})}))
    assert [each["title"] for each in beside["notes"]] == ["Mill"]


def run(words, settings="", more=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{words}</w:t>{more}</w:r>"


def paragraph(*runs, style="", settings=""):
    return f"<w:p><w:pPr>{style and f'<w:pStyle w:val={style!r}/>'}{settings}</w:pPr>{''.join(runs)}</w:p>"


def docx(body, **parts):
    base = "http://schemas.openxmlformats.org"
    spaces = (
        f'xmlns:w="{base}/wordprocessingml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" '
        f'xmlns:r="{base}/officeDocument/2006/relationships"'
    )
    parts["document"] = f"<w:body>{body}</w:body>"
    files = {f"word/{name}.xml": f"<w:{name} {spaces}>{each}</w:{name}>" for name, each in parts.items()}
    files["word/_rels/document.xml.rels"] = (
        f'<Relationships xmlns="{base}/package/2006/relationships">'
        '<Relationship Id="owl" Type="image" Target="media/image1.png"/></Relationships>'
    )
    return zipped(files | {"word/media/image1.png": drawing()})


def test_a_word_document_of_one_endless_run_is_refused(narrator):
    file = docx(paragraph(run("a " * 1_000_001)))
    assert "too long" in send(narrator, "preview", "a.docx", file).json()["detail"]


@pytest.mark.parametrize("most_here", [50_000, 0], ids=["here", "in another process"])
def test_a_word_document_keeps_its_shape_and_its_secrets(narrator, ann, monkeypatch, most_here):
    monkeypatch.setattr("app.table.files.script.programs.documents.MOST_TAGS_HERE", most_here)

    def row(*cells):
        return f"<w:tr>{''.join(f'<w:tc>{paragraph(run(each))}</w:tc>' for each in cells)}</w:tr>"

    listed = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    body = [
        paragraph(run("The Mill"), style="Title"),
        paragraph(run("Cellar"), style="Heading2"),
        paragraph(
            run("Osbert is *kind*.", more='<w:footnoteReference w:id="1"/><w:commentReference w:id="0"/>'),
            run("He kills.", "<w:vanish/>", '<w:footnoteReference w:id="2"/>'),
            run(" Bold", '<w:b/><w:vanish w:val="0"/>'),
        ),
        paragraph(run("Poison."), style="Aside"),
        paragraph(run("2d6 + 1 rats"), settings=listed),
        f"<w:tbl>{row('1-3', 'Rats | mice')}{row('4-6', 'Owls')}</w:tbl>",
        paragraph(run("", more='<w:pict><v:shape><v:imagedata r:id="owl"/></v:shape></w:pict>')),
    ]
    file = docx(
        "".join(body),
        styles='<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/></w:style>'
        '<w:style w:type="paragraph" w:styleId="Aside"><w:basedOn w:val="Unseen"/></w:style>'
        '<w:style w:type="paragraph" w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>',
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        footnotes=f'<w:footnote w:id="1">{paragraph(run("Mostly."))}</w:footnote>'
        f'<w:footnote w:id="2">{paragraph(run("Twice."))}</w:footnote>',
        comments=f'<w:comment w:id="0">{paragraph(run("A vampire?"))}</w:comment>',
    )
    bring(narrator, "prep.docx", file)
    note = script(narrator)["The Mill"]
    start, _, end = note["text"].partition("![](picture:")
    assert start == (
        "## Cellar\n\nOsbert is \\*kind\\*.[^1] **Bold**\n\n- 2d6 + 1 rats\n\n"
        "|  |  |\n|---|---|\n| 1-3 | Rats \\| mice |\n| 4-6 | Owls |\n\n"
    )
    assert end.endswith(")\n\n[^1]: Mostly.")
    narrator.move("table/reveal", note=note["id"])
    for secret in ("kills", "Twice", "Poison", "vampire"):
        assert secret in note["secrets"] and secret not in str(ann.view)
    assert "Osbert is" in str(ann.view)


@pytest.mark.parametrize("file", [b"\xd0\xcf\x11\xe0", zipped({"a.txt": "a"}), docx("<w:p>")], ids=range(3))
def test_a_damaged_word_document_is_named_and_the_rest_comes(narrator, file):
    assert "Word document is damaged" in send(narrator, "preview", "a.docx", file).json()["detail"]
    shown = preview(narrator, "a.zip", zipped({"a.docx": file, "Mill.md": "Rats."}))
    assert len(shown["notes"]) == 1 and shown["left_out"][0]["source"] == "a.docx"


def test_google_docs_pictures_come_though_they_make_the_file_large(narrator):
    data = base64.b64encode(drawing() + bytes(2_000_000)).decode()
    file = (
        "# **The Mill**\n\nRun\\! 2d6 \\+ 1 rats, in \\[\\[Cellar\\]\\]. `a\\-b`\n\n"
        "1\\. No list\n\n![][image1]\n\n"
        f"\\> \\[\\!secret\\]\n\n\\> Poison.\n\nEnd.\n\n[image1]: <data:image/png;base64,{data}>"
    )
    assert preview(narrator, "Mill.md", file)["dead_links"] == [{"source": "Mill.md", "targets": ["Cellar"]}]
    bring(narrator, "Mill.md", file)
    text = public(script(narrator)["The Mill"]["text"])
    assert text.startswith("Run! 2d6 + 1 rats, in [[Cellar]]. `a\\-b`\n\n1\\. No list\n\n![](picture:")
    assert text.endswith(")\n\nEnd.")


@given(st.lists(st.sampled_from([*"a1 \n|", " ", *(f"\\{mark}" for mark in "!-+.)>#=&_*\\[]")])).map("".join))
def test_taking_needless_backslashes_out_changes_nothing_that_is_read(text):
    if "\\[\\[" not in text and "\\[\\!" not in text and not text.lstrip("\n").startswith("    "):
        assert parser().render(unescaped(text)) == parser().render(text)


def test_a_file_too_long_for_an_entry_is_split_at_its_headings(narrator):
    bring(narrator, "Spells.md", "First.\n" + "".join(f"## {name}\n{'word ' * 6000}\n" for name in "AB"))
    assert folders(narrator) == dict.fromkeys(["Spells", "A", "B"], "Spells/")
    assert script(narrator)["Spells"]["text"] == "First.\n\n- [[A]]\n- [[B]]"


def test_a_footnote_goes_with_the_piece_that_cites_it(narrator):
    bring(narrator, "Book.md", "# A\nOwls.[^1]\n# B\nRats.\n\n[^1]: Barn owls.", split=1)
    texts = {title: note["text"] for title, note in script(narrator).items()}
    assert texts == {"A": "Owls.[^1]\n\n[^1]: Barn owls.", "B": "Rats."}


def test_links_by_file_name_keep_their_headings_and_only_the_dead_are_listed(narrator):
    links = "[[old-mill#Cellar]] ![[old-mill]] [a](/rules/old-mill#cellar) [b](/rules/gone) `[[code]]`"
    file = zipped({"rules/old-mill.md": "# The Mill\n## Cellar", "Start.md": links})
    assert preview(narrator, "a.zip", file)["dead_links"] == [
        {"source": "Start.md", "targets": ["/rules/gone"]}
    ]
    bring(narrator, "a.zip", file)
    assert script(narrator)["Start"]["text"].startswith(
        "[[The Mill#Cellar\\|old-mill]] ![[The Mill]] [a](/rules"
    )


VAULT = {"Folk/Osbert.md": "He hums.", "Folk/Zoe.md": "She sings.", "Rules/Beasts/Owl.md": "It hoots."}


def test_folders_stay_folders_and_later_files_follow_what_was_done_to_them(narrator):
    bring(narrator, "v.zip", zipped({f"Vale/{name}": text for name, text in VAULT.items()}))
    assert folders(narrator) == {"Osbert": "Vale/Folk/", "Zoe": "Vale/Folk/", "Owl": "Vale/Rules/Beasts/"}
    folk = script(narrator)["Zoe"]["adventure"]
    narrator.move("table/write_adventure", adventure=folk, text="People", was="Folk")
    # Zipped lower down, with a new file, and with one that has moved.
    later = VAULT | {"Folk/Ned.md": "He naps.", "Rules/Birds/Owl.md": "It hoots.", "Rules/Luck.md": "Roll."}
    del later["Rules/Beasts/Owl.md"]
    bring(narrator, "v.zip", zipped(later))
    people = dict.fromkeys(["Osbert", "Zoe", "Ned"], "Vale/People/")
    assert folders(narrator) == people | {"Owl": "Vale/Rules/Birds/", "Luck": "Vale/Rules/"}


def test_a_chosen_folder_holds_the_zips_own_and_one_can_be_left_out_whole(narrator):
    bring(narrator, "v.zip", zipped(VAULT), adventure="Book", skip="Folk/")
    assert folders(narrator) == {"Owl": "Book/Rules/Beasts/"}


def test_an_export_reads_back_with_its_folders_and_shows_players_nothing(client, narrator):
    bring(narrator, "v.zip", zipped(VAULT))
    rules = next(each["id"] for each in narrator.view["adventures"] if each["title"] == "Rules")
    narrator.move("table/add_adventure", title="Folk", parent=rules)
    narrator.move("table/set_reference", adventure=rules, confirm=True)
    file, second = exported(narrator), new_campaign(client)
    assert "Rules/Beasts/Owl.md" in unzipped(file)
    assert not any(each["revealed"] for each in preview(second, "s.zip", file)["notes"])
    bring(second, "s.zip", file)
    assert folders(second) == folders(narrator) and exported(second) == file
    flags = sorted((each["title"], each["reference"]) for each in second.view["adventures"])
    assert flags == [("Beasts", True), ("Folk", False), ("Folk", True), ("Rules", True)]
    assert {each["effect"] for each in preview(narrator, "s.zip", file)["notes"]} == {"same"}
    assert set(unzipped(exported(narrator, adventure=rules))) == {"Rules/Beasts/Owl.md", "Contents.md"}


def test_a_word_list_keeps_the_numbers_that_it_showed(narrator):
    def item(words, list, level=0):
        settings = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>'
        return paragraph(run(words), settings=settings)

    def definition(id, start):
        level = '<w:lvl w:ilvl="{}"><w:start w:val="{}"/><w:numFmt w:val="decimal"/></w:lvl>'.format
        return (
            f'<w:abstractNum w:abstractNumId="{id}">{level(0, start)}{level(1, 1)}</w:abstractNum>'
            f'<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>'
        )

    again = (
        '<w:num w:numId="4"><w:abstractNumId w:val="1"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    rows = (f"<w:tr><w:tc>{item('', 3)}</w:tc><w:tc>{paragraph(run(each))}</w:tc></w:tr>" for each in "AB")
    body = [item("Rats", 1), item("Fat", 1, 1), item("Owls", 1), item("Old", 1, 1), paragraph(run("Or:"))]
    body += [item("Bats", 1), item("Anew", 4), paragraph(run("2d6")), item("Sour", 2), item("Sweet", 2)]
    numbering = definition(1, 1) + definition(2, 2) + definition(3, 1) + again
    bring(narrator, "prep.docx", docx(f"{''.join(body)}<w:tbl>{''.join(rows)}</w:tbl>", numbering=numbering))
    assert script(narrator)["prep"]["text"].split("\n\n") == [
        "1. Rats\n   1. Fat\n2. Owls\n   1. Old",
        "Or:",
        "3. Bats\n1) Anew",
        "2d6",
        "2. Sour\n3. Sweet",
        "|  |  |\n|---|---|\n| 1 | A |\n| 2 | B |",
    ]


def test_a_heading_pasted_with_no_break_spaces_still_titles_its_file(narrator):
    bring(narrator, "mill.md", "#\xa0The\xa0Old\xa0Mill\n\nFlour.")
    assert script(narrator)["The Old Mill"]["text"] == "Flour."
