"""No text makes much more of itself: not in work, in memory, or on a page."""

import re
from html.parser import HTMLParser
from random import Random

import pytest

from app.rules.caches import forget_texts
from app.rules.text.allowance import CUT_SHORT, MOST_DRAWN
from app.rules.text.links import unlinked
from app.rules.text.random_tables import tables_in
from app.rules.text.random_tables.finding import TOO_MANY
from app.table.discord.messages import _headed
from app.web.drawing.markdown import Reader, _drawn_note, markdown
from tests.safety.costs.search import LONGER, calls, costliest, peak_bytes, spliced

NARRATOR = Reader("/c/x", narrates=True, rolls=True, follows_links=True)
RAGGED = "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 260 + "\n"
COSTLY = {
    "ragged tables": RAGGED * 32,
    "a cited address": "[a]: /" + "x" * 43000 + "\n\n" + "[a] " * 1490,
    "a cited site": "[a]: https://example.org/" + "x" * 43000 + "\n\n" + "[a] " * 1490,
    "dice": "d6 " * 16000,
    "tasks": "- [ ] a\n" * 6000,
    "secret passages": "a\n%%b%%\n" * 6000,
}
PIECES = [
    *("\n", "\n\n", " ", "a", "|", "|a", "|-", "|\n", "> ", "- ", "1. ", "# ", "*", "_", "`", "~~", "=="),
    *("[", "]", "[a]", "![", "](b)", "[a]: b\n", "[[a]]", "![[a]]", "[^a]", "[^a]: b\n", "^[", " ^a\n"),
    *("%%", "%%a%%", "\n%%a%%\n", "<!--", "> [!secret]\n", "---\n", "- [ ] ", "```\n", "&#xe000;0&#xe001;"),
    *("<table>", "<tr>", "<td rowspan=30 colspan=30>a", "</table>", "<b>", "</b>", "<li>", "</li>", "<br>"),
    *("d6 ", "d8888 ", "Roll d6 for each column\n\n", "|d6|d6|a|\n|-|-|-|\n", "|0-9,0-9|1,2,3,4|a|\n"),
    *("1. a\n2. b\n\n", "|d6|a|b|\n|-|-|-|\n|1|a|b|\n|2-6|a|b|\n\n", "1,2,3", "`dice: d6`"),
]


def drawn(text):
    """Afresh, as the narrator has it."""
    return _drawn_note.__wrapped__(text, "note", "text", NARRATOR, "", "[]")


def use(text):
    forget_texts()
    return drawn(text), _headed("A title", text)


class Nesting(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.open += [] if tag in ("br", "hr", "img") else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_text_is_drawn_short_and_says_so(name):
    html = drawn(COSTLY[name])
    assert len(html.encode()) < MOST_DRAWN + 3000
    assert CUT_SHORT in html
    assert Nesting(html).open == []


@pytest.mark.long
@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_text_takes_little_memory(name):
    assert peak_bytes(lambda: use(COSTLY[name])) < 30_000_000


def test_a_table_of_a_thousand_rows_is_whole():
    text = "| d1000 | Thing | Worth |\n|-|-|-|\n" + "".join(
        f"| {n} | A *red* hat | 3 gp |\n" for n in range(1, 1001)
    )
    assert CUT_SHORT not in drawn(text)
    assert [(table.dice, len(table.rows)) for table in tables_in(text)] == [("d1000", 1000)]


def test_a_table_that_was_cut_is_not_rolled_on():
    whole = "Roll d2:\n\n1. Rain\n2. Sun\n\nRoll:\n\n"
    assert [table.dice for table in tables_in(whole + RAGGED)] == ["d2"]


def test_tables_whose_lines_each_stand_for_many_rows_are_not_kept_whole():
    folded = "|d6|d6|a|\n|-|-|-|\n" + "|0-9,0-9,0-9|1,2,3,4,5,6,1,2,3|a|\n" * 2 + "\n"
    tables = tables_in(folded * 100)
    assert sum(len(table.rows) for table in tables) < len(folded * 100)
    assert (tables[-1].dice, tables[-1].doubt) == ("", TOO_MANY)


@pytest.mark.parametrize("secret", ["%%\n{}\n%%", "<!--\n{}\n-->"])
@pytest.mark.parametrize(
    "costly", [RAGGED, "[a]: //" + "x" * 2000 + "\n\n" + "[a] " * 300], ids=["read", "drawn"]
)
def test_wherever_the_cut_falls_a_secret_stays_marked(secret, costly):
    for text in (
        secret.format(f"Xyzzy\n\n{costly}\n\nXyzzy"),
        f"{costly} %%Xyzzy%%\n\n{secret.format('Xyzzy')}",
    ):
        html = markdown(f"Kind. %%Xyzzy%%\n\n{text}", narrates=True)
        veiled = re.sub(r'<div class="prose aside secret">.*?</div>|<mark.*?</mark>', "", html, flags=re.S)
        assert "Kind." in veiled and CUT_SHORT in veiled and "Xyzzy" not in veiled


def test_a_character_reference_cannot_repeat_a_comment_or_name_a_task():
    html = drawn("- [ ] A %%Xyzzy%% &#xe000;0&#xe001; &#57344;7&#57345; ☐&#xE002;9&#xE003;")
    assert html.count("Xyzzy</mark>") == html.count('role="checkbox"') == 1


def test_an_address_that_is_cited_often_gives_players_only_words():
    assert unlinked("[a]: " + "secret" * 50 + "\n\n" + "[b][a] " * 2000).split() == ["b"] * 2000


def generate(random: Random) -> str:
    runs = ("".join(random.choices(PIECES, k=random.randint(1, 4))) for _ in range(random.randint(1, 4)))
    return "".join(run * random.choice((1, 1, 10, 100)) for run in runs)[:LONGEST]


# A longer search has the time for longer texts, in which work that grows faster than the text shows.
LONGEST = 600 if LONGER == 1 else 5000


def test_no_text_is_found_that_takes_much_work_for_its_length():
    def work(text):
        made = []
        count = calls(lambda: made.extend(use(text)))
        assert len(made[0].encode()) < MOST_DRAWN + 3000 and Nesting(made[0]).open == [], text
        assert sum(len(words) for words, _ in made[1]) < 2500 + 12 * len(text), text
        return count / (len(text) + 200)

    use("\n".join(PIECES))
    found = costliest(
        generate,
        lambda random, text: spliced(random, text, PIECES, LONGEST),
        work,
        steps=40,
        starts=["|a" * 40 + "|\n" + "|-" * 40 + "|\n" + "x\n" * 200],
    )
    assert found.cost < 600, found
