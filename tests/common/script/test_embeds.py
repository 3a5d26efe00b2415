"""A link into an entry, or an embed of one, gives a player only what that entry would."""

import json

import pytest

from app.rules.text.embeds import MOST_EMBEDDED
from app.rules.text.passages import public
from app.rules.text.telling import may_hide
from tests.common.script.test_script_files import bring, script

MILL = """Flour.[^1] %%xyzzy%%

## Cellar
Rats.[^1] ^rats

> [!secret]
> ## Xyzzy vault
> Plugh. ^gold

## Loft
Bats.

[^1]: Many.
"""


def add(narrator, title, text, *, revealed=True):
    note = narrator.move("table/add_note", title=title, text=text)["note"]
    if revealed:
        narrator.move("table/reveal", note=note)
    return note


def embedded(person, title):
    return [each["text"] for each in script(person)[title].get("embeds", [])]


def page_of(person, note):
    return person.page(f"/panels/note?note={note}").text


def test_an_embed_shows_a_note_a_heading_or_a_block(narrator, ann):
    add(narrator, "Mill", MILL)
    road = add(narrator, "Road", "![[Mill#Cellar]]\n\nSee ![[Mill#^rats]] and `![[Mill#Loft]]`\n\n![[Mill]]")
    cellar, rats, whole = embedded(ann, "Road")
    assert cellar == "## Cellar\nRats.[^1] ^rats\n\n[^1]: Many."
    assert rats == "Rats.[^1] ^rats\n\n[^1]: Many."
    assert whole == script(ann)["Mill"]["text"]
    page = page_of(ann, road)
    assert page.count('class="embed"') == 3 and "^rats<" not in page and "xyzzy" not in page.lower()
    assert "Plugh." in page_of(narrator, road)


def test_what_is_secret_gives_a_player_nothing(narrator, ann):
    add(narrator, "Mill", MILL)
    add(narrator, "Xyzzy", "Plugh.", revealed=False)
    text = "Mud. ![[Xyzzy]]![[Mill#Xyzzy vault]]![[Mill#^gold]]\n\n[[Mill#Xyzzy vault]] [him](Xyzzy.md)"
    road = add(narrator, "Road", text)
    assert script(ann)["Road"]["text"] == "Mud. \n\n[[Mill]] him"
    assert "xyzzy" not in (json.dumps(ann.view) + page_of(ann, road)).lower()
    assert [each["secret"] for each in script(narrator)["Road"]["embeds"]] == [True] * 3
    assert page_of(narrator, road).count('class="embed secret"') == 3
    assert page_of(narrator, road).count('</button> <span class="tag hush">secret</span></p>') == 3


def test_an_embed_follows_its_source(narrator, ann):
    add(narrator, "Road", "![[Mill]]")
    assert embedded(narrator, "Road") == embedded(ann, "Road") == []
    mill = add(narrator, "Mill", "Flour.", revealed=False)
    assert (embedded(narrator, "Road"), embedded(ann, "Road")) == (["Flour."], [])
    narrator.move("table/reveal", note=mill)
    assert embedded(ann, "Road") == ["Flour."]
    narrator.move("table/write_note", note=mill, field="text", was="Flour.", text="Ash.")
    assert embedded(narrator, "Road") == embedded(ann, "Road") == ["Ash."]
    narrator.move("table/hide", note=mill)
    assert (script(ann)["Road"]["text"], embedded(ann, "Road")) == ("", [])


def test_circles_and_chains_stay_small(narrator, ann):
    notes = [
        add(narrator, f"N{n}", "word " * 1000 + f"![[N{(n + 1) % 3}]] ![[N{n}]] " * 60) for n in range(3)
    ]
    for person in (narrator, ann):
        assert MOST_EMBEDDED / 2 < len(json.dumps(script(person)["N0"]["embeds"])) < MOST_EMBEDDED * 1.1
        assert page_of(person, notes[0]).count("word ") <= 9000


def test_a_players_links_keep_their_headings_and_lose_their_paths(narrator, ann):
    mill = add(narrator, "Mill: old", MILL)
    road = add(
        narrator, "Road", "# Ford\n[*in*](/xyzzy/Mill:%20old.md#cellar) [[Mill: old#Loft]] [up](#ford)"
    )
    text = "# Ford\n[*in*](Mill%3A%20old#cellar) [[Mill: old#loft\\|Mill: old]] [up](#ford)"
    assert script(ann)["Road"]["text"] == text
    page = page_of(ann, road)
    assert 'data-to="cellar"><em>in</em></button>' in page and 'data-jump="ford">up<' in page
    assert "Rats." in ann.page(f"/panels/linked?title=Mill:%20old%23cellar&within={road}").text
    assert "Road" in page_of(ann, mill)


def test_an_address_is_kept_from_players_outside_the_script(narrator, ann):
    narrator.move("table/jot", text="Ask [him](xyzzy.md).")
    assert ann.said == "Ask him."
    narrator.move("table/write_notebook", text="Ask [him](xyzzy.md). ![[xyzzy]]", was="")
    assert ann.view["notebook"].strip() == "Ask him." and "![[xyzzy]]" in narrator.view["notebook"]


def test_a_heading_that_became_a_title_is_still_embedded_and_linked(narrator, ann):
    bring(narrator, "air-spirit.md", "# Air Spirit\n\nIt howls. %%xyzzy%%")
    bring(narrator, "rules.md", "# Fights\n\n## Scars\nSee below.\n\n# Scars\n\nA list.", split=1)
    narrator.move("table/reveal", note=script(narrator)["Air Spirit"]["id"])
    add(narrator, "Peak", "![[air-spirit#Air Spirit]]")
    assert embedded(narrator, "Peak") == ["It howls. %%xyzzy%%"]
    assert [each.strip() for each in embedded(ann, "Peak")] == ["It howls."]
    for anchor, title in (("scars", "Fights"), ("scars-1", "Scars"), ("scars-2", "Fights")):
        found = narrator.get(f"{narrator.api}/lookups/table/linked", title=f"rules.md#{anchor}").json()
        assert [each["title"] for each in found["notes"]] == [title]


def test_a_recap_opens_with_an_embed_only_while_everyone_may_read_it(narrator, ann):
    def recap():
        return ann.page(f"/panels/recap?session={narrator.view['session']['id']}").text

    verse, plot = (
        add(narrator, "Verse", "Owls fly low. %%xyzzy%%"),
        add(narrator, "Plot", "Plugh.", revealed=False),
    )
    narrator.move("table/start_session")
    add(narrator, "Door", "![[Plot]]\n\n![[Verse]]")
    add(narrator, "Gate", "![[Plot]]\n\nIt creaks.")
    assert "Owls fly low." in recap()
    assert not any(word in recap() for word in ("xyzzy", "Plugh", "Plot"))
    narrator.move("table/hide", note=verse)
    assert "Owls" not in recap()
    narrator.move("table/reveal", note=plot)
    assert "It creaks." in recap()


@pytest.mark.parametrize(
    "unseen",
    [
        "{::comment}\nxyzzy\n{:/comment}",
        "{/* xyzzy */}",
        "{{/* xyzzy */}}",
        "<div hidden><div>One</div>\n\nxyzzy</div>",
        '<span style="color: red; display: none">xyzzy</span>',
        '<audio controls><source src="xyzzy.mp3"></audio>',
    ],
)
def test_what_a_site_never_showed_is_secret(unseen):
    shown = '<span title="a hidden door">Flour.</span> `<p hidden>` <the hidden door>'
    assert may_hide(unseen)
    assert public(f"Rats.\n\n{unseen}\n\n{shown}").split() == ["Rats.", *shown.split()]
