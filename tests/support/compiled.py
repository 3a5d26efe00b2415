"""Importing this makes a process share compiled templates with the tests' other processes, and later runs."""

from hashlib import sha256
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from app import web
from app.table.caches import fragment_tag
from app.web.drawing.environment import templates

# Jinja notices a changed template by itself, but not a changed environment.
_files = [Path(fragment_tag.__file__), *sorted(Path(web.__file__).parent.rglob("*.py"))]
_code = b"".join(file.read_bytes() for file in _files)
_folder = Path(__file__).with_name("__pycache__") / f"templates-{sha256(_code).hexdigest()[:12]}"
_folder.mkdir(parents=True, exist_ok=True)
templates().bytecode_cache = FileSystemBytecodeCache(str(_folder))
