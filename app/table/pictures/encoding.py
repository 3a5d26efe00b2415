"""Makes a plain WebP of an uploaded picture: upright, of a size that phones can show, and pixels alone."""

import hashlib
import io
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from app.rules.refusals import Malformed, TooLarge
from app.table.apart import in_another_process
from app.table.pictures.colour_profiles import in_srgb, profiled_mode

# Pillow is imported where it is used: few evenings need it, and start-up shouldn't pay for it.
if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T")

# Whichever way a megabyte is counted.
MOST_BYTES = 25 * 2**20
# A camera's "50 megapixels" are a little more: 8160 × 6144, or 8256 × 6192.
MOST_PIXELS = 52_000_000
# A row costs far more than its pixels, and so does shrinking a very wide one.
LONGEST_SIDE = 30_000
SIDE, SMALL_SIDE = 4096, 256
PIXELS_A_BAND = 2_000_000
# More are encoded in another process: Pillow decodes WebP without letting other threads run.
MOST_PIXELS_HERE = 2_000_000
TOO_HEAVY = "A picture can be at most 25 MB."
UNREADABLE = "That isn't a whole JPEG, PNG, WebP or HEIC picture."
NO_HEIC = (
    "This server can't read HEIC pictures, so save that one as a JPEG and add it again. "
    "An iPhone takes JPEGs once you choose Settings → Camera → Formats → Most Compatible."
)
# What a HEIC file has after its first four bytes.
_HEIC_MARKS = (b"ftypheic", b"ftypheix", b"ftypheim", b"ftypheis", b"ftyphevc", b"ftypmif1", b"ftypmsf1")

# The largest take hundreds of megabytes while they are open.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Encoded:
    id: str
    whole: bytes
    small: bytes

    @property
    def size(self) -> int:
        return len(self.whole) + len(self.small)


@dataclass(frozen=True)
class Kind(Generic[T]):
    """What a file may be, and what is made of it. It may be pickled, for another process."""

    noun: str
    make: Callable[["Image", bytes], T]
    most_pixels: int
    formats: tuple[str, ...]
    unreadable: str


def _both_sizes(image: "Image", file: bytes) -> Encoded:
    # Encoding it afresh would only blur it, at every export and import.
    ready = _is_bare_webp(file) and max(image.size) <= SIDE
    shown = plain(image, SMALL_SIDE if ready else SIDE)
    image.close()
    whole = file if ready else webp(shown)
    return Encoded(id_of(whole), whole, webp(_shrunk(shown, SMALL_SIDE)))


PICTURE = Kind("picture", _both_sizes, MOST_PIXELS, ("JPEG", "PNG", "WEBP", "HEIF"), UNREADABLE)


def encode(file: bytes) -> Encoded:
    """The same file always gets the same id, and so does the `whole` that was made of it."""
    if len(file) > MOST_BYTES:
        raise TooLarge(TOO_HEAVY)
    if not file:
        raise Malformed("That file is empty.")
    return decoded(file, PICTURE)


def decoded(file: bytes, kind: Kind[T], *, here: bool = False) -> T:
    """The only way in for pixels. Slow, so call it off the event loop and outside the write lock."""
    try:
        with _one_at_a_time, _opened(file, kind) as image:
            if here or image.width * image.height <= MOST_PIXELS_HERE:
                return kind.make(image, file)
            made: T = in_another_process(partial(decoded, file, kind, here=True))
            return made
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Malformed(kind.unreadable) from None


def returned(picture: Encoded) -> Encoded:
    """One from a campaign file. Decoding takes 20 MB a megapixel, so one that is as it left isn't decoded."""
    sizes = ((picture.whole, SIDE), (picture.small, SMALL_SIDE))
    if picture.id == id_of(picture.whole) and all(is_as_ours(*each) for each in sizes):
        return picture
    return replace(encode(picture.whole), id=picture.id)


def id_of(whole: bytes) -> str:
    return hashlib.sha256(whole).hexdigest()[:16]


def is_as_ours(file: bytes, side: int) -> bool:
    if len(file) <= MOST_BYTES and _is_bare_webp(file):
        with suppress(OSError, TooLarge), _opened(file, PICTURE) as image:
            return max(image.size) <= side
    return False


def _opened(file: bytes, kind: Kind[T]) -> "Image":
    """Reads only its header."""
    from PIL import Image

    formats = [each for each in kind.formats if each != "HEIF" or _can_open_heic(file)]
    too_many = TooLarge(f"A {kind.noun} can be at most {kind.most_pixels // 10**6} megapixels.")
    try:
        image = Image.open(io.BytesIO(file), formats=formats)
    except Image.DecompressionBombError:
        raise too_many from None
    if image.width * image.height > kind.most_pixels:
        raise too_many
    if max(image.size) > LONGEST_SIDE:
        raise TooLarge(f"A {kind.noun} can be at most {LONGEST_SIDE:,} pixels wide or high.")
    return image


def _can_open_heic(file: bytes) -> bool:
    try:
        # It is installed only where it has a wheel.
        from pi_heif import register_heif_opener
    except ImportError:
        if file.startswith(_HEIC_MARKS, 4):
            raise Malformed(NO_HEIC) from None
        return False
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return True


def _is_bare_webp(file: bytes) -> bool:
    """Whether it is laid out as ours are, with no part that could hold metadata."""
    at, parts = 12, list[bytes]()
    while file[8:12] == b"WEBP" and at < len(file) and len(parts) < 3:
        parts.append(file[at : at + 4])
        length = int.from_bytes(file[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return at == len(file) and parts in ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])


def plain(image: "Image", side: int) -> "Image":
    """Upright, in sRGB, and no longer than `side`."""
    from PIL import ExifTags, ImageOps

    image.draft(None, _fitted(image, side))
    shrunk = in_srgb(_shrunk(image, side), image.info.get("icc_profile"))
    shrunk.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(shrunk, in_place=True)
    return shrunk


def _fitted(image: "Image", side: int) -> tuple[int, int]:
    scale = min(1, side / max(image.size))
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _shrunk(image: "Image", side: int) -> "Image":
    """A new image, with no metadata. Made a band at a time, since each step copies what it is given."""
    from PIL import Image

    width, height = _fitted(image, side)
    shrunk = Image.new(profiled_mode(image), (width, height))
    step = image.height / height
    # The filter reads three rows of the result to either side.
    margin, rows = int(3 * step) + 2, max(16, int(PIXELS_A_BAND / image.width / step))
    for row in range(0, height, rows):
        end = min(row + rows, height)
        top, bottom = max(0, int(row * step) - margin), min(image.height, int(end * step) + margin)
        band = image.crop((0, top, image.width, bottom))
        if band.mode == "I;16":
            band = band.point(lambda grey: grey / 257)
        box = (0, row * step - top, image.width, min(end * step, bottom) - top)
        band = band.convert(shrunk.mode).resize((width, end - row), Image.Resampling.LANCZOS, box)
        shrunk.paste(band, (0, row))
    return shrunk


def webp(image: "Image") -> bytes:
    saved = io.BytesIO()
    image.save(saved, "WEBP", quality=82, method=2)
    return saved.getvalue()
