import gc


def main() -> None:
    # Importing makes little garbage, and looking for it took a sixth of start-up.
    gc.disable()
    from app.cli import cli

    gc.freeze()
    gc.enable()
    cli(prog_name="picnic")


if __name__ == "__main__":
    main()
