from io import BytesIO

import pytest
from PIL import Image, ImageOps

from tests.support.server import ROOT

GAP, FRAME = 16, "#5b5143"


class Album:
    """The manual's pictures. It does nothing unless the run was given --pictures."""

    def __init__(self, wanted):
        self.wanted, self.shots = wanted, []

    def take(self, *pages):
        for page in pages if self.wanted else ():
            page.mouse.move(0, 0)
            page.wait_for_load_state("networkidle")
            page.evaluate("document.activeElement.blur(), scrollTo(0, 0), document.fonts.ready")
            self.shots.append(ImageOps.expand(Image.open(BytesIO(page.screenshot())), 1, FRAME))

    def keep(self, name, *pages):
        """Puts these pages, and any that were taken before them, side by side."""
        self.take(*pages)
        shots, self.shots = self.shots, []
        if not shots:
            return
        width = sum(shot.width + GAP for shot in shots) - GAP
        picture, left = Image.new("RGB", (width, max(shot.height for shot in shots)), "white"), 0
        for shot in shots:
            picture.paste(shot, (left, 0))
            left += shot.width + GAP
        # Few colours, to keep the repository small.
        picture = picture.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        picture.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


@pytest.fixture
def album(request):
    return Album(request.config.getoption("pictures"))
