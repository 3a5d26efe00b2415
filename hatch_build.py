"""Fetches the assets pinned in package.json and bundles our scripts, so that users need only Python."""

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
    "@sanity/diff-match-patch/LICENSE": "diff-match-patch.LICENSE.txt",
    "textarea-caret/LICENSE": "textarea-caret.LICENSE.txt",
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
            bundle(Path(self.root, "static"), Path(folder))


def bundle(static: Path, tools: Path) -> None:
    """Each folder's main.js becomes built/<folder>.js. A game's imports the shared one as "app"."""
    shutil.rmtree(static / "built", ignore_errors=True)
    sources = shutil.copytree(static, tools / "static")
    entries = [f"{main.parent.name}={main}" for main in sorted(sources.glob("*/main.js"))]
    options = [
        "--bundle",
        "--minify",
        "--format=esm",
        "--target=safari16,chrome108,firefox121",
        "--charset=utf8",
    ]
    places = ["--alias:app=./app.js", "--external:./app.js", f"--outdir={static / 'built'}"]
    esbuild = ["deno", "run", "--allow-all", "npm:esbuild", "--log-level=warning"]
    subprocess.run([*esbuild, *entries, *options, *places], cwd=tools, check=True)
