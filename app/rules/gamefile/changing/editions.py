"""Tells whether a file is still the one that an editor started from."""

from typing import Annotated
from zlib import crc32

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.caches import by_weight

Edition = Annotated[int | None, Field(description="That of the file which was edited, to be sure of it.")]


class Source(TypedDict):
    definition: str
    edition: int


@by_weight(2_000_000)
def edition_of(text: str) -> int:
    return crc32(text.encode())
