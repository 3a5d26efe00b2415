"""Who issued a link"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("links", sa.Column("issuer", sa.String(), nullable=True))
    op.add_column("links", sa.Column("withdrawn", sa.Boolean(), server_default="0", nullable=False))
