"""The script's pictures. `encoding.encode` makes one of a file, and `keeping` stores it and reads it back."""
