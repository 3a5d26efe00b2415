"""Files that hold their pictures within them, taken apart into Markdown and picture files."""

import io
import re
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from app.rules.refusals import Malformed, TooLarge
from app.table.apart import in_another_process
from app.table.files.script.archives import File, members_of
from app.table.files.script.programs import google_docs

WORD = ".docx"
# For one import. They are held in memory, and Word's XML takes many times its size to read.
MOST_BYTES, MOST_XML = 100_000_000, 25_000_000
MOST_TAGS_A_DOCUMENT, MOST_TAGS = 400_000, 1_500_000
# No more than a note may hold. Reading a longer run of text takes minutes.
MOST_TEXT_A_DOCUMENT = 2_000_000
# More are read in another process: each takes some 700 bytes.
MOST_TAGS_HERE = 50_000
_TAG = re.compile(rb"<[^<>]*>")


def _text_in(part: File) -> int:
    xml = part.read()
    return len(xml) - sum(tag.end() - tag.start() for tag in _TAG.finditer(xml))


def _converted(path: PurePosixPath, content: bytes) -> tuple[bytes, dict[PurePosixPath, int]]:
    """Its Markdown, and for each picture which of its parts that is."""
    from app.table.files.script.programs import word

    parts = members_of(io.BytesIO(content))
    text, pictures = word.markdown(File(path, len(content), partial(bytes, content)), parts)
    places = {part.read: at for at, part in enumerate(parts)}
    return text.encode(), {each.path: places[each.read] for each in pictures}


class Documents:
    def __init__(self) -> None:
        self.pictures: list[File] = []
        self._bytes = self._xml = self._tags = 0

    def opened(self, file: File) -> File:
        """It keeps its path, and reads as Markdown."""
        self._count(file.size)
        content = file.read()
        if file.kind == WORD:
            content, pictures = self._word(file, content)
        elif b"data:image/" in content:
            content, pictures = google_docs.without_pictures(file, content)
        else:
            return file
        self.pictures += pictures
        return replace(file, size=len(content), read=partial(bytes, content))

    def _word(self, file: File, content: bytes) -> tuple[bytes, list[File]]:
        # Imported here, because start-up shouldn't pay for its libraries.
        from app.table.files.script.programs import word

        try:
            parts = members_of(io.BytesIO(content))
        except Malformed:
            raise Malformed(word.UNREADABLE) from None
        self._count(max(0, sum(each.size for each in parts) - file.size))
        xml = [each for each in parts if word.is_xml(each)]
        self._xml += sum(each.size for each in xml)
        if self._xml > MOST_XML or self._tags > MOST_TAGS:
            raise TooLarge("That is more in Word documents than one import takes. Bring a few at a time.")
        self._tags += (tags := sum(each.read().count(b"<") for each in xml))
        if tags > MOST_TAGS_A_DOCUMENT or sum(map(_text_in, xml)) > MOST_TEXT_A_DOCUMENT:
            raise Malformed("That Word document is too long. Save it as several.")
        work = partial(_converted, file.path, content)
        text, pictures = work() if tags <= MOST_TAGS_HERE else in_another_process(work)
        return text, [replace(parts[at], path=path) for path, at in pictures.items()]

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise TooLarge(
                f"One import takes at most {MOST_BYTES // 10**6} MB of documents and their pictures. "
                "Bring a few at a time."
            )
