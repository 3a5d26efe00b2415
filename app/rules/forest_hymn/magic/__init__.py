"""Magic tricks."""
