"""Campaigns and characters as files, out and in."""
