import base64
import io
import struct
from itertools import product

import pytest
from PIL import Image

from app.table.pictures.encoding import encode
from app.table.pictures.portraits import portrait_of


def profile(kind, space, connection, tag, body):
    header = struct.pack(">I4xI4s4s4s12x4s88x", 144 + len(body), 0x02100000, kind, space, connection, b"acsp")
    return header + struct.pack(">I4sII", 1, tag, 144, len(body)) + body


def a_press():
    """Each ink only darkens the paper, and full cyan prints a middle grey."""
    ramp = bytes(range(256))
    unchanged = struct.pack(">9i", *(65536 * (at % 4 == 0) for at in range(9)))
    corners = b"".join(bytes([255 >> sum(inks), 128, 128]) for inks in product((0, 1), repeat=4))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + unchanged + ramp * 4 + corners + ramp * 3
    return profile(b"prtr", b"CMYK", b"Lab ", b"A2B0", table)


LINEAR_GREY = profile(b"mntr", b"GRAY", b"XYZ ", b"kTRC", b"curv" + struct.pack(">4xIH2x", 1, 256))
WAYS = {
    "picture": lambda file: encode(file).whole,
    "portrait": lambda file: base64.b64decode(portrait_of(base64.b64encode(file).decode())),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("mode", "colour", "kind", "icc", "seen"),
    [
        ("CMYK", (255, 0, 0, 0), "JPEG", a_press(), (118, 118, 118)),
        ("CMYK", (255, 0, 0, 0), "JPEG", b"damaged", (0, 255, 255)),
        ("L", 128, "JPEG", LINEAR_GREY, (188, 188, 188)),
        ("LA", (128, 255), "PNG", LINEAR_GREY, (188, 188, 188)),
    ],
    ids=["CMYK", "damaged", "grey", "grey with alpha"],
)
def test_a_profile_decides_the_colours(way, mode, colour, kind, icc, seen):
    file = io.BytesIO()
    Image.new(mode, (40, 30), colour).save(file, kind, icc_profile=icc)
    made = Image.open(io.BytesIO(WAYS[way](file.getvalue())))
    assert made.convert("RGB").getpixel((9, 9)) == pytest.approx(seen, abs=4)
    assert "icc_profile" not in made.info


@pytest.mark.long
def test_a_fifty_megapixel_photograph_is_taken():
    file = io.BytesIO()
    Image.new("L", (8160, 6144), 90).save(file, "JPEG")
    assert Image.open(io.BytesIO(encode(file.getvalue()).whole)).size == (4096, 3084)
