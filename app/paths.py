"""Where templates, static files and migrations are: beside the package in a clone, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IN_A_CLONE = not (_PACKAGE / "_data").is_dir()
_ROOT = _PACKAGE.parent if IN_A_CLONE else _PACKAGE / "_data"

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
MIGRATIONS = _ROOT / "migrations"
