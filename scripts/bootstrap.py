"""Sets up .venv for the other scripts, using nothing but Python itself."""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INPUTS = ("pyproject.toml", "constraints.txt", "package.json", "hatch_build.py")


def install(*, dev: bool = False) -> None:
    """Quick when nothing has changed, so a table can be served with no internet."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything checks the version)
        sys.exit("Picnic Table needs Python 3.11 or newer.")
    # Scripts are bundled by the install.
    scripts = (each for each in ROOT.glob("static/*/*.js") if each.parent.name not in ("built", "vendor"))
    sources = [*(ROOT / name for name in INPUTS), *sorted(scripts)]
    wanted = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    stamp = VENV / "installed"
    enough = {f"{wanted} dev"} if dev else {wanted, f"{wanted} dev"}
    if stamp.exists() and stamp.read_text() in enough and (ROOT / "static" / "built").exists():
        return
    print("Setting up. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    if subprocess.run([*pip, "--editable", ".[dev]" if dev else "."], cwd=ROOT).returncode:
        sys.exit("Set-up failed; the cause is above. The first run needs an internet connection.")
    # An editable install is not compiled by pip, and a first start would pay for it.
    compileall.compile_dir(ROOT / "app", quiet=1)
    stamp.write_text(f"{wanted} dev" if dev else wanted)


def become(*arguments: str) -> None:
    """Hand this process over to the virtual environment's Python."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)
