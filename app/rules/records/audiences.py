"""Who hears a journal entry, or sees a prompt."""

EVERYONE = "everyone"
NARRATOR = "narrator"
# How the audience of any whisper begins.
WHISPERED = "seat:"


def whisper(seat: str | None) -> str:
    """The audience of one seat and the narrator."""
    return WHISPERED + seat if seat else NARRATOR


def private(seat: str) -> str:
    """The audience of one seat alone: not even the narrator."""
    return f"only:{seat}"
