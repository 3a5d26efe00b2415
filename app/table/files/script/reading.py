"""What some files hold for the script, and what of them is left out."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from app.rules.common.script.folders import DEEPEST
from app.rules.common.script.importing import ImportScript
from app.rules.common.script.origins.brought import Brought, BroughtAdventure, BroughtEvent
from app.rules.common.script.origins.contents import folder_part, titles_in
from app.rules.common.script.origins.stamps import digest
from app.rules.kit.game import AnyGame
from app.rules.kit.world import AnyWorld
from app.rules.model import NAME_LENGTH, TEXT_LENGTH, Id, Json, Name, one_kind_of_newline
from app.rules.refusals import Malformed, TooLarge, explain
from app.rules.words import listed
from app.table.files import letters
from app.table.files.letters import CodePage, Guess
from app.table.files.script import embeds, headings, notes, remembered, rows
from app.table.files.script.archives import File, is_litter
from app.table.files.script.front_matter import FrontMatter
from app.table.files.script.programs import notion
from app.table.files.script.programs.documents import WORD, Documents

NOTES, SHEETS = (".md", ".markdown", ".txt", WORD), (".csv", ".tsv", ".xlsx", ".ods")
MOST_TEXT, MOST_A_FILE = 25_000_000, 2_000_000
# Time and memory go by lines more than by bytes.
MOST_LINES, MOST_LINES_A_FILE = 500_000, 25_000
MOST_LISTED = 5000
# Among several files, only those with more characters than this are split.
LONG = 10_000
# The key that marks an export's table of contents.
CONTENTS = "picnic_script"
VERSION = 1
FILE_TOO_LARGE = "A note or a spreadsheet can have at most 2 MB, and 25,000 lines."
MOST_FOLDERS = 1000
_OTHERWISE = {
    ".html": "It is a web page. From Notion or Google Docs, export as Markdown.",
    ".doc": "It is an older kind of Word document. Save it as .docx.",
}


class Choices(BaseModel):
    split: int = Field(default=0, ge=0, le=6, description="Split a long note at headings down to this level.")
    section: Id | None = Field(default=None, description="For entries whose files name none.")
    adventure: Name | None = Field(
        default=None,
        description="The title of a folder for those that name none. Their own go within it.",
    )
    encoding: CodePage | None = Field(default=None, description="For the files that aren't Unicode.")
    names_encoding: CodePage | None = Field(default=None, description="For the names in a zip, likewise.")
    skip: list[str] = Field(
        default_factory=list,
        description="Rows to leave out, by `key`, `source` or `directory`.",
    )


def keys_of(brought_notes: list[Brought]) -> Iterator[str]:
    """Short, as many may go in an address. Two rows may have one source."""
    seen = Counter[str]()
    for brought in brought_notes:
        seen[brought.source] += 1
        yield digest([brought.source, seen[brought.source]], 8)


def directory_of(brought: Brought) -> str:
    return brought.path.rpartition("/")[0] + "/"


class Reading:
    def __init__(
        self, game: AnyGame, world: AnyWorld, files: list[File], choices: Choices, most: int
    ) -> None:
        if choices.section not in (None, *(keys := [each.key for each in game.sections])):
            raise Malformed(f"The script has no section “{choices.section}”. It has {listed(keys)}.")
        self.game, self.world, self.choices, self.most = game, world, choices, most
        # Each is a file, or a part of one, and the reason.
        self.left_out: dict[tuple[str, str], None] = {}
        self.notion = notion.Export(files, lambda file: self._text_of(file, self._within_limits(file)))
        self.files = [
            file for file in sorted(self.notion.files, key=lambda file: file.path) if self._is_wanted(file)
        ]
        self.texts = [file for file in self.files if file.kind in NOTES + SHEETS]
        self.names_guess = next((file.names for file in self.files if file.names), None)
        self.contents: Json = {"adventures": [], "events": []}
        self.lines = 0
        self.remarks: list[tuple[str, str]] = []
        # For each code page: how it read its first file, and all its files.
        self.guesses: dict[CodePage, tuple[Guess, list[str]]] = {}

    def close(self) -> None:
        """Lets the files go before the move is played: each takes over a kilobyte, however short it is."""
        del self.notion, self.files, self.texts

    def leave_out(self, source: object, why: str) -> None:
        if len(self.left_out) >= MOST_LISTED:
            source, why = "And more", f"Only the first {MOST_LISTED:,} are listed."
        self.left_out[str(source), why] = None

    def remark(self, source: str, why: str) -> None:
        if len(self.remarks) < MOST_LISTED:
            self.remarks.append((source, why))

    def move(self, keep: Callable[[bytes], str]) -> ImportScript:
        """`keep` is given each picture that is used, and gives its id."""
        documents = Documents()
        self.texts = list(self._opened(documents))
        if sum(file.size for file in self.texts) > MOST_TEXT:
            raise TooLarge(
                f"One import takes at most {MOST_TEXT // 10**6} MB of notes. Bring a folder at a time."
            )
        found: list[tuple[File, notes.Page]] = []
        for file in self.texts:
            for page in self._pages_in(file):
                found.append((file, page))
                if len(found) > self.most:
                    raise TooLarge(
                        f"A campaign here holds at most {self.most:,} script entries, and that has more. "
                        "The host can raise PICNIC_MAX_NOTES."
                    )
        found.sort(key=lambda pair: (pair[1].place is None, pair[1].place or 0))
        images = [file for file in self.files if file.kind in embeds.KINDS]
        pictures = remembered.Pictures(self.world, images + documents.pictures, keep, self.leave_out)
        names = remembered.FileNames(self.world, found)
        brought_notes = [
            brought for file, page in found if (brought := self._brought(file, page, pictures, names))
        ]
        skipped = set(self.choices.skip)
        for brought, key in zip(brought_notes, keys_of(brought_notes), strict=True):
            brought.skipped = not skipped.isdisjoint((key, brought.source, directory_of(brought)))
        paths = {(*titles_in(each.adventure), *each.folders) for each in brought_notes}
        if len({path[:depth] for path in paths for depth in range(1, len(path) + 1)}) > MOST_FOLDERS:
            raise TooLarge(f"One import takes at most {MOST_FOLDERS:,} folders. Bring a few at a time.")
        for file in images:
            if file.path not in pictures.ids:
                self.leave_out(file.path, "No note uses this picture.")
        return ImportScript(notes=brought_notes, **self.contents)

    def _is_wanted(self, file: File) -> bool:
        parts = file.path.parts
        if is_litter(file):
            return False
        if hidden := [at for at, part in enumerate(parts, 1) if part.startswith(".")]:
            self.leave_out(PurePosixPath(*parts[: hidden[0]]), "It is hidden, as a program's own files are.")
        elif file.kind in _OTHERWISE:
            self.leave_out(file.path, _OTHERWISE[file.kind])
        elif file.kind not in NOTES + SHEETS + embeds.KINDS or file.path.name.endswith(".excalidraw.md"):
            self.leave_out(
                file.path,
                "It isn't Markdown, .docx, a spreadsheet, or a JPEG, PNG, WebP or HEIC picture.",
            )
        else:
            return True
        return False

    def _opened(self, documents: Documents) -> Iterator[File]:
        for file in self.texts:
            try:
                yield documents.opened(file) if file.kind in NOTES else file
            except Malformed as flaw:
                if len(self.files) == 1 or file.kind != WORD:
                    raise
                self.leave_out(file.path, flaw.reason)

    def _within_limits(self, file: File) -> bytes:
        if file.size > MOST_A_FILE:
            raise Malformed(FILE_TOO_LARGE)
        return file.read()

    def _pages_in(self, file: File) -> Iterator[notes.Page]:
        content = file.read() if file.size <= MOST_A_FILE else b""
        lines = max(content.count(b"\n"), content.count(b"\r"))
        if file.size > MOST_A_FILE or lines > MOST_LINES_A_FILE:
            if len(self.files) == 1:
                raise TooLarge(FILE_TOO_LARGE)
            self.leave_out(file.path, FILE_TOO_LARGE)
            return
        self.lines += lines
        if self.lines > MOST_LINES:
            raise TooLarge(f"One import takes at most {MOST_LINES:,} lines. Bring a folder at a time.")
        try:
            if self.notion.is_page(file):
                yield from self._note(file, self.notion.markdown(file))
            elif file.kind in SHEETS:
                yield from self._rows(file, content)
            else:
                yield from self._note(file, self._text_of(file, content))
        except Malformed as flaw:
            if len(self.files) == 1 or flaw.facts.get("version"):
                raise
            self.leave_out(file.path, flaw.reason)

    def _rows(self, file: File, content: bytes) -> Iterator[notes.Page]:
        grid = rows.grid_of(self.game, content, self.choices.encoding)
        if grid.guess:
            self.guesses.setdefault(grid.guess.encoding, (grid.guess, []))[1].append(str(file.path))
        for row in rows.rows_of(self.game, file, grid, self.choices.section, self.remark):
            if "flaw" in row:
                self.leave_out(row["source"], row["flaw"])
            else:
                yield notes.Page(row, None)

    def _text_of(self, file: File, content: bytes) -> str:
        text, page = letters.decoded(content, picked := self.choices.encoding)
        if "\0" in text and notes.PLACE not in text:
            raise Malformed("That file isn't text. Save it as UTF-8.")
        if page:
            if page not in self.guesses:
                self.guesses[page] = letters.guess_of(text, page, picked=bool(picked)), []
            self.guesses[page][1].append(str(file.path))
        return one_kind_of_newline(text) if text.strip() else ""

    def _note(self, file: File, text: str) -> Iterator[notes.Page]:
        if (front := FrontMatter(text)).look(CONTENTS) is not None:
            self._read_contents(file, front)
            return
        page = notes.read(self.game, file.path, text)
        page.values["source"] = str(file.path)
        if not text:
            # A vault has stubs, and a failed save leaves the same. Neither may wipe a note.
            del page.values["text"]
        if self.choices.split and text and page.place is None and (len(self.texts) == 1 or len(text) > LONG):
            yield from (
                notes.Page(each, None) for each in headings.split(self.game, page.values, self.choices.split)
            )
        elif page.place is None and len(page.values.get("text", "")) > TEXT_LENGTH:
            yield from (notes.Page(each, None) for each in headings.split_to_fit(self.game, page.values))
        else:
            yield page

    def _read_contents(self, file: File, front: FrontMatter) -> None:
        if front.look(CONTENTS) != str(VERSION):
            raise Malformed(
                "That is from a newer release of Picnic Table. Ask the host to upgrade.", version=True
            )
        shapes: dict[str, Any] = {"adventures": list[BroughtAdventure], "events": list[BroughtEvent]}
        for key, shape in shapes.items():
            try:
                self.contents[key] += TypeAdapter(shape).validate_python(
                    front.look(key) if key in front else []
                )
            except ValidationError as error:
                self.leave_out(file.path, f"Its {key} can't be read. {explain(error)}")
            if self.contents[key][1000:]:
                raise TooLarge(f"One import takes at most 1,000 {key}.")

    def _brought(
        self, file: File, page: notes.Page, pictures: remembered.Pictures, names: remembered.FileNames
    ) -> Brought | None:
        path, pictures.used = file.path, {}
        values: Json = page.values | {"path": str(path), "placed": file.zipped or len(path.parts) > 1}
        for part in values.keys() & {"text", "secrets"}:
            # A picture's address may get shorter, so it is the result that must fit.
            if len(text := values[part]) <= 3 * TEXT_LENGTH:
                text = names.relinked(text) if page.place is None else embeds.titled(text, names.exported)
                values[part] = pictures.embedded_in(text, path)
            if len(values[part]) > TEXT_LENGTH:
                too_long = f"An entry holds {TEXT_LENGTH:,} characters, and this has more. Split it by hand."
                self.leave_out(values["source"], too_long)
                return None
        if values.get("picture") and (id := pictures.id_of(values.pop("picture"), path)):
            values["picture"] = id
        values["section"] = values.get("section") or self.choices.section
        values |= self._filed(path, page)
        try:
            return Brought.model_validate(values | {"pictures": pictures.used})
        except ValidationError as error:
            self.leave_out(values["source"], explain(error))
            return None

    def _filed(self, path: PurePosixPath, page: notes.Page) -> Json:
        """An export states its folders, so its directories say nothing."""
        if page.values.get("adventure"):
            return {"folders": []}
        names = [*path.parts[:-1], *page.values.get("folders", ())] if page.place is None else []
        folders = [" ".join(name.split())[:NAME_LENGTH].strip() for name in names if name.strip()]
        if self.choices.adventure:
            return {"adventure": folder_part([self.choices.adventure, *folders][:DEEPEST]), "folders": []}
        return {"adventure": None, "folders": folders[:DEEPEST]}
