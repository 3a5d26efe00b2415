"""The shared table: the one write path, seats, the journal, and what each seat may see."""
