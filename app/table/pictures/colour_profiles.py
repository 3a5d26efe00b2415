"""A stored picture has no colour profile, so its pixels must be in the one that browsers assume."""

import io
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


def profiled_mode(image: "Image") -> str:
    """The mode to resize it in, so that its profile still describes its pixels."""
    if image.mode == "CMYK":
        return "CMYK"
    colours = "L" if image.mode in ("1", "L", "LA", "I;16") else "RGB"
    return f"{colours}A" if image.has_transparency_data else colours


def in_srgb(image: "Image", profile: bytes | None) -> "Image":
    """RGB or RGBA, of an image in a `profiled_mode`, which it may change. A damaged profile is ignored."""
    from PIL import ImageCms

    if profile:
        with suppress(ImageCms.PyCMSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            if image.mode in ("RGB", "RGBA"):
                ImageCms.profileToProfile(image, own, srgb, inPlace=True)
            else:
                inks = image.convert("L") if image.mode == "LA" else image
                made = ImageCms.profileToProfile(inks, own, srgb, outputMode="RGB")
                assert made
                if image.mode == "LA":
                    made.putalpha(image.getchannel("A"))
                image = made
    image.info.clear()
    return image if image.mode in ("RGB", "RGBA") else image.convert("RGBA" if image.mode == "LA" else "RGB")
