"""In a clone, an edit to a template or a stylesheet shows at the next page load, with no restart."""

import logging

from watchfiles import awatch

from app.paths import STATIC, TEMPLATES
from app.web.drawing import assets, environment, screens
from app.web.drawing.compiled import COMPILED

logger = logging.getLogger("picnic")


async def follow_edits() -> None:
    """Runs until cancelled. The system reports each edit, so a request checks nothing."""
    try:
        async for _ in awatch(TEMPLATES, STATIC):
            # A fragment is known by a number in its compiled code, and needs a new one after any edit.
            COMPILED.in_use = False
            # In this order, because each is made from the one before.
            assets.forget()
            environment.templates.cache_clear()
            screens.forget()
    except OSError as error:
        logger.warning("Edits to templates and stylesheets will need a restart: %s", error)
