"""Several processes on one data folder. Each campaign is played in one of them, which is its home."""
