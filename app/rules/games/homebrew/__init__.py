"""The game that a file defines, built from the kit alone. See docs/reference/game-file.md."""
