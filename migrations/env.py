from alembic import context
from sqlalchemy import Connection

from app.settings import Settings
from app.store.database import FILE_NAME, open_engine
from app.store.models import Base, is_declared


def run(connection: Connection) -> None:
    context.configure(
        connection=connection, target_metadata=Base.metadata, render_as_batch=True, include_name=is_declared
    )
    context.run_migrations()


if lent := context.config.attributes.get("connection"):
    run(lent)
else:
    # The alembic command itself, for writing a revision against the database in PICNIC_DATA.
    with open_engine(Settings().data / FILE_NAME, foreign_keys=False).begin() as own:
        run(own)
