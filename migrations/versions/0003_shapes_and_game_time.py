"""The version of each campaign's stored shapes, and each entry's game time"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("shapes", sa.Integer(), server_default="1", nullable=False))
    op.add_column("entries", sa.Column("time", sa.Integer(), nullable=True))
