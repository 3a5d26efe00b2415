"""What each seat is shown. The death countdown and a foe's numbers are for the Referee alone."""
