"""Marks a campaign that is still being imported, or is being deleted"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("whole", sa.Boolean(), server_default="1", nullable=False))
