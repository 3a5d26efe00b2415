"""Markdown as narrators write it: secret passages, links, pictures and tables to roll on."""
