"""Health concerns and healing."""
