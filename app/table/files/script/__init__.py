"""The script as Markdown files. `exporting` writes a zip of them, and `importing` reads one, or any notes."""
