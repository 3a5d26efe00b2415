"""What an installed copy of the `app` package must hold. `.ci/container` runs this with a bare Python.

python3 tests/hosting/shipped.py FOLDER
"""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
VENDORED = ("htmx.js", "garamond.woff2", "garamond-ext.woff2", "htmx.LICENSE.txt", "garamond.LICENSE.txt")


def _files(folder, source):
    for file in (source / folder).rglob("*"):
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith("."):
            yield file.relative_to(source)


def missing_from(package, source=ROOT, frozen=False):
    """A `frozen` copy keeps its modules in an archive."""
    own = [file.relative_to("app") for file in _files("app", source) if not (frozen and file.suffix == ".py")]
    data = [
        *_files("templates", source),
        *_files("migrations", source),
        *(file for file in _files("static", source) if file.parts[1] not in ("built", "vendor")),
        *(f"static/built/{main.parent.name}.js" for main in source.glob("static/*/main.js")),
        *(f"static/vendor/{name}" for name in VENDORED),
        "docs/notices.md",
    ]
    wanted = [*own, *(Path("_data", file) for file in data)]
    return sorted(file.as_posix() for file in wanted if not (package / file).is_file())


if __name__ == "__main__":
    sys.exit("\n".join(missing_from(Path(sys.argv[1]))) or None)
