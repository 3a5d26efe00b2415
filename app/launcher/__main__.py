"""The download's one program. It is the launcher, `picnic`, and the Python of our child processes."""

import os
import runpy
import sys

CHILDREN = ("app.launcher.table", "app.table.files.workbook_reader", "app.table.apart")


def main() -> None:
    match sys.argv[1:]:
        case []:
            from app.launcher.opening import open_table

            sys.exit(open_table())
        case ["-m", module] if module in CHILDREN:
            try:
                runpy.run_module(module, run_name="__main__")
            except Exception:
                # PyInstaller would put it in a dialog on Windows, and our parent would wait for that.
                sys.excepthook(*sys.exc_info())
                sys.exit(1)
        case _:
            # It is left out of the download.
            os.environ["TYPER_USE_RICH"] = "0"
            from app.__main__ import main as picnic

            picnic()


if __name__ == "__main__":
    main()
