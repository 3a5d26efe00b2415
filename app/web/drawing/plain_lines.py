"""Draws words that aren't read as Markdown, such as a journal's lines."""

from markupsafe import Markup

from app.rules.caches import by_weight
from app.rules.text.comments import merged
from app.rules.text.links import LINK
from app.rules.text.links.addresses import address_spans
from app.rules.text.links.syntax import EMBED
from app.rules.text.passages import secret_spans
from app.rules.text.telling import may_hide
from app.table.caches.texts import working_through


def secrets_in(text: str) -> list[tuple[int, int]]:
    return _secrets_in(text) if may_hide(text) else []


@by_weight(1_000_000)
def _secrets_in(text: str) -> list[tuple[int, int]]:
    working_through(text)
    targets = [link.span("target") for link in LINK.finditer(text) if link["words"]]
    embeds = [embed.span() for embed in EMBED.finditer(text)]
    return merged(secret_spans(text) + targets + embeds + address_spans(text))


def veiled(line: str) -> Markup:
    """A plain line with its secret passages marked, so that Hide secrets covers them."""
    drawn, at = Markup(), 0
    for start, end in secrets_in(line):
        mark = Markup('<mark class="secret" title="Never revealed">{}</mark>').format(line[start:end])
        drawn, at = drawn + line[at:start] + mark, end
    return drawn + line[at:]


def lined(text: str) -> Markup:
    """Plain words that keep their lines, such as a result's list."""
    return Markup("<br>").join(line.strip() for line in text.split("\n") if line.strip())
