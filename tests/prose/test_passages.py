import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.rules.prose.passages import public

PASTED = """---
tags: xyzzy
---
The mill %%xyzzy%% is shut.<!-- xyzzy -->

> [!secret]- xyzzy
> xyzzy
>
> - xyzzy
lazily xyzzy

%%
xyzzy

xyzzy
%%

> [!note] Smells
> Of flour.
> > [!GM]
> > xyzzy
>
> And mice."""


def test_none_of_the_four_kinds_is_left_and_no_gap_shows_where_they_were():
    assert public(PASTED) == "The mill is shut.\n\n> [!note] Smells\n> Of flour.\n>\n> And mice."


@pytest.mark.parametrize(
    "text",
    [
        "Seen %%still being typ xyzzy",
        "Seen <!-- xyzzy",
        "Seen\n\n- > [!secret]\n  > xyzzy",
        "Seen\n\n> %%a%% [!gm] xyzzy",
        "Seen\n>[! Secret ] xyzzy",
    ],
)
def test_an_untidy_secret_is_hidden_too(text):
    assert public(text) == "Seen"


@pytest.mark.parametrize(
    "text", ["\n\nA rule\n\n---\n\n50% off ", "> [!note]\n> [!secretary] Ann", "--- \nNo front matter"]
)
def test_a_text_without_secrets_is_untouched(text):
    assert public(text) == text


STARTS = ["", "> ", "> > ", "- ", "  ", "  > ", "- > ", "1. ", "# ", "    ", "> - "]


@given(
    st.lists(st.tuples(st.sampled_from(STARTS), st.sampled_from(["", "word", "[!secret] word"])), max_size=8)
)
def test_whatever_markdown_puts_in_a_secret_callout_is_hidden(rows):
    lines = [start + words.replace("word", f"word{at}") for at, (start, words) in enumerate(rows)]
    tokens, shown = MarkdownIt().parse("\n".join(lines)), public("\n".join(lines))
    for quote, inline in zip(tokens, tokens[2:], strict=False):
        if quote.type == "blockquote_open" and inline.content.startswith("[!secret]"):
            assert not [at for at in range(*quote.map) if f"word{at}" in shown]
