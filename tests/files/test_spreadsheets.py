import csv
import io

import pytest

from tests.support.api import answer, new_campaign
from tests.support.evening import every_game

CLEAN = "Name,Size,Cost,Notes\nCafé crème,1,3,Miller’s own\nLadder to the moon,L,12,\n"
ROWS = [
    {"name": "Café crème", "size": "1", "cost": 3, "text": "Miller’s own"},
    {"name": "Ladder to the moon", "size": "L", "cost": 12, "text": ""},
]


def preview(narrator, file, status=200, **query):
    file = file if isinstance(file, bytes) else file.encode()
    reply = narrator.client.post(
        f"{narrator.api}/items/preview", content=file, headers=narrator.headers, params=query
    )
    return answer(reply, status)


def apply(narrator, file):
    return narrator.move("table/import_items", rows=preview(narrator, file)["rows"])


def as_csv(narrator):
    return narrator.get(f"{narrator.api}/items.csv").content


def cells_of(narrator):
    return list(csv.DictReader(io.StringIO(as_csv(narrator).decode("utf-8-sig"), newline="")))


AS_SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "other headers": "PRICE (¢),notes,Item,size:\n3,Miller’s own,Café crème,1\n12,,Ladder to the moon,L",
    "extra columns": "Page," + CLEAN.replace("\n", "\n4,").removesuffix("4,"),
    "a title": "Item\nOur shop; prices, sizes,,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", "\u00a0\n "),
    "as typed": CLEAN.replace(",3,", ",3¢,").replace(",L,12", ",l,12.00").encode("cp1252"),
    "pasted from a page": CLEAN.replace("to the", "to\u00a0the") + "---,---,---,---\n",
    "an exponent": CLEAN.replace("12", "1.20E+01"),
    "a row twice": CLEAN + "Ladder to the moon,large,12 pennies,\n",
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_an_untidy_file_reads_like_a_clean_one(narrator, way):
    read = preview(narrator, AS_SAVED[way])
    assert (read["problems"], read["rows"]) == ([], ROWS)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Rope,XL,1,", "Size “XL” isn't one of 1, 2 and L."),
        ("Rope,1,1.250,", "Cost “1.250” could be thousands or a fraction."),
        ("Rope,1,2.5,", "Cost “2.5” isn't a whole number."),
        ("Rope,1,$3,", "Cost “$3” has a unit, “$”"),
        ("Rope,1,3-5,", "Cost “3-5” isn't a number."),
        ("Rope,1,-3,", "cost: this can't be under 0."),
        ("Total,,15,", "it looks like a total"),
        (",1,3,", "it has no name."),
        ("Rope,1,3,long, and frayed", "it has more cells than the header."),
        ("CAFÉ CRÈME,1,4,", "“CAFÉ CRÈME” is also in row 2, with other values."),
    ],
)
def test_what_is_ambiguous_is_named_with_its_row(narrator, row, problem):
    read = preview(narrator, f"{CLEAN}\n{row}\n")
    [said] = read["problems"]
    assert said.startswith(f"Row 5: {problem}") and read["rows"] == []


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("", "empty"),
        ("Rope,1,3\n", "header with a Name column"),
        ("Name,Cost\n", "no rows"),
        ("Name,Cost,cost\nRope,1,2", "Row 1: the columns “Cost” and “cost”"),
        ('Name,Cost\nRope,1\n"Pole,2\nNet,3\n', "Row 3: a quotation mark"),
        (b"PK\x03\x04...", "workbook"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(narrator, file, cause):
    assert cause in preview(narrator, file, 422)["detail"]


@every_game
def test_a_preview_changes_nothing_and_applying_it_can_be_undone(game, narrator):
    before, file = as_csv(narrator), "Name,Notes\nMoon ladder,Rickety\n"
    assert [line["effect"] for line in preview(narrator, file)["lines"]] == ["new"]
    assert as_csv(narrator) == before
    added = apply(narrator, file)
    [line] = preview(narrator, file.replace("Rickety", "Mended"))["lines"]
    assert (line["effect"], list(line["was"].values())) == ("changed", ["Rickety"])
    changed = apply(narrator, file.replace("Rickety", "Mended"))
    assert [row["Notes"] for row in cells_of(narrator) if row["Name"] == "Moon ladder"] == ["Mended"]
    narrator.undo(changed)
    narrator.undo(added)
    assert as_csv(narrator) == before


@every_game
def test_formulas_stay_text_in_a_spreadsheet_and_come_back_as_typed(game, narrator, client):
    typed = ["=1+1", "+2 sword", "-5", "@home", "'=quoted", "'tis plain", 'say "a, b"; c', "Ünï 🧺"]
    text = io.StringIO()
    csv.writer(text).writerows([["Name", "Notes"], *([f"'{t}" if t == "'=quoted" else t] * 2 for t in typed)])
    apply(narrator, text.getvalue())

    cells = [cell for row in cells_of(narrator) for cell in (row["Name"], row["Notes"])]
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert {line["effect"] for line in preview(narrator, as_csv(narrator))["lines"]} == {"same"}
    other = new_campaign(client, game)
    lines = preview(other, as_csv(narrator))["lines"]
    assert sorted(line["fields"]["name"] for line in lines if line["effect"] == "new") == sorted(typed)
    apply(other, as_csv(narrator))
    assert as_csv(other) == as_csv(narrator)


def names_in(read):
    return [row["name"] for row in read["rows"]]


def a_list_of(names):
    return "Name,Cost\r\n" + "".join(f"{name},3\r\n" for name in names)


@pytest.mark.parametrize("name", ["Лук", "Lamp™", "Їжа", "Ã©", "弓", "Smørrebrød"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_something_else(narrator, name, encoding):
    read = preview(narrator, a_list_of([name]).encode(encoding))
    assert (names_in(read), read["encoding"]) == ([name], None)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1252", ["Café crème"]),
        ("windows-1252", ["The toll is £5."]),
        ("windows-1252", ["Señal de niño", "Größe Äxte", "Smørrebrød"]),
        ("windows-1250", ["Łuk", "Miecz długi", "Żelazny hełm"]),
        ("windows-1250", ["Meč", "Štít dřevěný", "Nůž"]),
        ("windows-1251", ["Лук", "Меч", "Верёвка"]),
    ],
)
def test_a_windows_code_page_is_read_right_and_named(narrator, encoding, names):
    read = preview(narrator, a_list_of(names).encode(encoding))
    assert (names_in(read), read["encoding"]) == (names, encoding)


@pytest.mark.parametrize(("encoding", "name"), [("windows-1252", "Città"), ("windows-1251", "Лук")])
def test_letters_too_few_to_tell_are_offered_as_they_were_meant(narrator, encoding, name):
    file = a_list_of([name]).encode(encoding)
    guess = preview(narrator, file)["guess"]
    assert {each["sample"]: each["encoding"] for each in [guess, *guess["others"]]}[name] == encoding
    assert names_in(preview(narrator, file, encoding=encoding)) == [name]


@pytest.mark.parametrize("header", ["title", "Eq_Name", "Название"])
def test_the_narrator_picks_the_name_column(narrator, header):
    file = f"Our shop\nid;{header};Price\n7;Moon ladder;3\n"
    assert preview(narrator, file, 422)["headers"] == ["id", header, "Price"]
    assert preview(narrator, file, name_column=header)["rows"] == [{"name": "Moon ladder", "cost": 3}]
    assert "a column “label”" in preview(narrator, file, 422, name_column="label")["detail"]


def test_a_picked_name_column_outranks_the_usual_one(narrator):
    read = preview(narrator, "Item,Description\n7,Moon ladder\n", name_column="description")
    assert (read["rows"], read["ignored"]) == ([{"name": "Moon ladder"}], ["Item"])


def test_a_row_wider_than_any_spreadsheet_is_refused(narrator):
    assert "Row 1 has 990,001 cells" in preview(narrator, "Name" + "," * 990_000 + "\nRope", 413)["detail"]
    assert names_in(preview(narrator, "Name" + "," * 16_383 + "\nMoon ladder")) == ["Moon ladder"]
