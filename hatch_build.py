"""Fetches the browser assets pinned in package.json, so that users need only Python."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FONT = "@fontsource-variable/eb-garamond"
ASSETS = {
    "htmx.org/dist/htmx.min.js": "htmx.js",
    "htmx.org/LICENSE": "htmx.LICENSE.txt",
    f"{FONT}/files/eb-garamond-latin-wght-normal.woff2": "garamond.woff2",
    f"{FONT}/files/eb-garamond-latin-ext-wght-normal.woff2": "garamond-ext.woff2",
    f"{FONT}/LICENSE": "garamond.LICENSE.txt",
}


class VendorAssets(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor = Path(self.root, "static", "vendor")
        vendor.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(Path(self.root, "package.json"), folder)
            # By PATH: deno's own find_deno_bin() fails in pip's build isolation.
            subprocess.run(["deno", "install", "--quiet"], cwd=folder, check=True)
            for source, name in ASSETS.items():
                shutil.copyfile(Path(folder, "node_modules", source), vendor / name)
