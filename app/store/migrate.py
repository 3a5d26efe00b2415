"""Brings a data folder's database up to this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from app.paths import MIGRATIONS
from app.store.database import FILE_NAME, open_engine


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # With foreign keys on, Alembic's batch mode would delete cascading children as it swaps a table.
    engine = open_engine(folder / FILE_NAME, foreign_keys=False)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = alembic_config()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise RuntimeError(f"The migration would orphan a row of {orphan[0]}, so it was rolled back.")
    finally:
        engine.dispose()
