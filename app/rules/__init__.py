"""The games, and the contract they meet. Nothing here knows HTTP, the database or the real clock."""
