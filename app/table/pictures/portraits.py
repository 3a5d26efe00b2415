"""A character's portrait: a small square picture, which the world holds in base64."""

import base64
from contextlib import suppress
from typing import TYPE_CHECKING

from app.rules.common.sheets.likeness import SetPortrait
from app.rules.move import AnyMove
from app.rules.refusals import Malformed, Refusal
from app.table.caches.threads import slow_work
from app.table.pictures.encoding import Kind, decoded, is_as_ours, plain, webp

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 192


def _square(image: "Image", _: bytes) -> bytes:
    from PIL import Image, ImageOps

    shrunk = plain(image, -(-SIDE * max(image.size) // min(image.size)))
    # From the top, where a standing figure's head is.
    square = ImageOps.fit(shrunk, (SIDE, SIDE), centering=(0.5, 0)).convert("RGBA")
    on_white = Image.new("RGB", square.size, "white")
    on_white.paste(square, mask=square)
    return webp(on_white)


PORTRAIT = Kind(
    "portrait",
    _square,
    most_pixels=16_000_000,
    formats=("JPEG", "PNG", "WEBP", "GIF"),
    unreadable="That isn't a whole JPEG, PNG, WebP or GIF picture.",
)


def portrait_of(picture: str) -> str:
    slow_work()
    return base64.b64encode(decoded(_file_of(picture), PORTRAIT)).decode()


def lend_encoder(move: AnyMove) -> None:
    if isinstance(move, SetPortrait):
        move.encode_with(portrait_of)


def is_ours(portrait: str) -> bool:
    with suppress(Malformed):
        return is_as_ours(_file_of(portrait), SIDE)
    return False


def arrived(portrait: str) -> str | None:
    """One from a file, which every phone at the table will decode. A bad one costs only itself."""
    try:
        return portrait if is_ours(portrait) else portrait_of(portrait)
    except Refusal:
        return None


def _file_of(picture: str) -> bytes:
    try:
        # Spare padding is ignored.
        return base64.b64decode(picture + "==")
    except ValueError:
        raise Malformed(PORTRAIT.unreadable) from None
