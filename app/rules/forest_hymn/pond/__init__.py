"""On the Pond."""
