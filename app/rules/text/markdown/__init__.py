"""Markdown as notes are written: markdown-it, with what Obsidian and site builders add."""

from app.rules.text.markdown.anchors import ANCHOR
from app.rules.text.markdown.parsing import ASIDE, SHORT, Stretch, parse, parser, stretches

__all__ = ["ANCHOR", "ASIDE", "SHORT", "Stretch", "parse", "parser", "stretches"]
