"""Reads what is typed in any search field: words, and phrases in quotation marks. All must be there."""

import re
from dataclasses import dataclass
from unicodedata import category

from app.rules.caches import by_weight
from app.rules.words import folded

_QUOTED = re.compile(r"""["„«»‹›「」]([^"„«»‹›「」]+)["„«»‹›「」]|(?<!\S)'(\S+(?: \S+)+?)'(?!\w)""")
# Thai, kana and Han are written without spaces, so each sign counts as a word.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


def searchable(text: str) -> str:
    return text.lower() if text.isascii() else _UNSPACED.sub(r" \g<0> ", folded(text))


def bare_words(text: str) -> str:
    """Only its words, each between spaces."""
    return " " + " ".join(re.findall(r"[^\W_]+", searchable(text))) + " "


@dataclass(frozen=True)
class Term:
    # Folded.
    text: str
    quoted: bool = False

    def is_in(self, text: str) -> bool:
        """Of a folded text. A phrase is whole words in their order, whatever marks lie between them."""
        if not self.quoted or not (words := bare_words(self.text)).strip():
            return self.text in text
        return all(word in text for word in words.split()) and words in bare_words(text)


def _unpunctuated(word: str) -> str:
    return word.strip("".join(mark for mark in word if category(mark).startswith("P")))


@by_weight(10_000)
def terms_of(query: str) -> tuple[Term, ...]:
    """Punctuation round a word doesn't count, unless nothing else was typed."""
    typed = folded(query)
    terms = [Term(phrase, True) for found in _QUOTED.findall(typed) if (phrase := "".join(found).strip())]
    words = _QUOTED.sub(" ", typed).split()
    terms += [Term(bare) for word in words if (bare := _unpunctuated(word))]
    return tuple(dict.fromkeys(terms or map(Term, words)))


def answers(text: str, query: str) -> bool:
    terms = terms_of(query)
    text = folded(text) if terms else ""
    return all(term.is_in(text) for term in terms)
