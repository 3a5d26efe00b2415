"""Serves static/, compressed, under an address that changes whenever its content does.

The .css files of a folder are served as one "<folder>.css", and its .js modules as one "<folder>.js",
to keep a first visit to a few requests. So a folder's modules must not share a top-level name.
"""

import gzip
import hashlib
import re
from functools import cache

from fastapi import APIRouter, Request, Response

from app.paths import STATIC
from app.rules.refusals import Missing

router = APIRouter(include_in_schema=False)

SIBLING_IMPORT = re.compile(rb'^import \{[^}]*\} from "\./[\w-]+\.js";\n', re.MULTILINE)
APP_IMPORT = re.compile(rb'^import \{([^}]*)\} from "\.\./app\.js";\n', re.MULTILINE)
ALREADY_COMPRESSED = (".woff2", ".png")
# Stated, because mimetypes takes them from the Windows registry, where they are often wrong.
TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "woff2": "font/woff2",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
    "txt": "text/plain",
}


@cache
def _files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in sorted(STATIC.glob("*/*"), key=lambda path: (path.stem == "main", path)):
        folder, content = path.parent.name, path.read_bytes()
        if folder != "vendor" and path.suffix in (".css", ".js"):
            content = SIBLING_IMPORT.sub(b"", content.replace(b"\r\n", b"\n"))
            files[folder + path.suffix] = files.get(folder + path.suffix, b"") + content
        else:
            files[f"{folder}/{path.name}"] = content
    return {
        name: _importing_once(content) if name.endswith(".js") else content for name, content in files.items()
    }


def _importing_once(bundle: bytes) -> bytes:
    """Several modules of a folder may import the same name from "../app.js"."""
    names = {name for found in APP_IMPORT.findall(bundle) for name in re.findall(rb"\w+", found)}
    heading = b'import { %s } from "./app.js";\n' % b", ".join(sorted(names)) if names else b""
    return heading + APP_IMPORT.sub(b"", bundle)


@cache
def _edition() -> str:
    return hashlib.sha256(
        b"".join(name.encode() + content for name, content in _files().items())
    ).hexdigest()[:12]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


def asset(name: str) -> str:
    """The address of a static file, or "" if there is none."""
    return f"/static/{_edition()}/{name}" if name in _files() else ""


@router.get("/static/{edition}/{name:path}")
async def static_file(request: Request, edition: str, name: str) -> Response:
    if name not in _files():
        raise Missing("There is no such file.")
    kind = TYPES.get(name.rpartition(".")[2])
    lasting = "public, max-age=31536000, immutable" if edition == _edition() else "no-cache"
    headers = {"Cache-Control": lasting, "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", "") and not name.endswith(ALREADY_COMPRESSED):
        return Response(_compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)
    return Response(_files()[name], headers=headers, media_type=kind)
