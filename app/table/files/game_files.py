"""A game file, from its bytes."""

import webencodings

from app.rules.refusals import Malformed


def game_text(file: bytes) -> str:
    try:
        return str(webencodings.decode(file, "utf-8", "strict")[0])
    except UnicodeError:
        raise Malformed(
            "That file isn't UTF-8 text. Save it as plain text, with the encoding UTF-8."
        ) from None
