"""Which worker a request belongs to.

A campaign's home is the first worker to be asked about it. So any hash of the proxy's will do.
"""

import re
from contextlib import suppress
from pathlib import Path

from app.table.tables import Tables

FIRST = 0
_OF_A_CAMPAIGN = re.compile(r"/(?:c|tv|api/v1/campaigns|api/v1/tv)/(\w+)(?:/|$)", re.ASCII)


class Homes:
    def __init__(self, folder: Path, own: int, tables: Tables) -> None:
        self._folder, self._own, self._tables = folder, own, tables
        self._known: dict[str, int] = {}

    def of(self, path: str) -> int:
        """The doors, the host's page and all else go to the first, so each of their rates is counted once."""
        found = _OF_A_CAMPAIGN.match(path)
        return self._settle(found[1]) if found else FIRST

    def is_here(self, campaign: str) -> bool:
        return self._known.get(campaign) == self._own

    def _settle(self, campaign: str) -> int:
        if campaign not in self._known:
            with self._tables.database.reading() as connection:
                if self._tables.version_of(connection, campaign) is None:
                    return FIRST
            # Making a link is one step, so of two workers that ask at once, both read the winner's.
            with suppress(FileExistsError):
                (self._folder / campaign).symlink_to(str(self._own))
            self._known[campaign] = int((self._folder / campaign).readlink().name)
        return self._known[campaign]
