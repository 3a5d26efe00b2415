"""Picnic Table: a character sheet and session tracker for small tabletop games."""
