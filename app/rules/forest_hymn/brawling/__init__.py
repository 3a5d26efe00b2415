"""Brawling."""
