"""What games are made of. It knows no game."""
