"""Who may start a campaign, and how often anyone may knock."""

import math
import secrets
import threading
import time
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from urllib.parse import unquote

from cachetools import TTLCache
from starlette.requests import HTTPConnection

from app.rules.model import Json
from app.rules.refusals import Forbidden, TooFast
from app.settings import Settings
from app.table.seats.sitting import Pass, digest, issued
from app.web.guards.access import BUILDER_COOKIE, tables_of
from app.web.guards.outsiders import is_outsider

PASSPHRASE_HEADER = "Picnic-Passphrase"
DEVICES_KEPT = 10_000
CLOSED = (
    "Campaigns can't be started here through a proxy or from the internet until the host allows it. "
    "The host must set a passphrase on the host's page. "
    "Or they can set PICNIC_PASSPHRASE, or PICNIC_OPEN=1 to let anyone, and restart the server. "
    "Invites work as usual."
)


@dataclass
class _Minute:
    ends: float
    spent: int = 0


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # By rate and caller. A caller's minute starts with their first knock.
        self._minutes: TTLCache[tuple[str, str], _Minute] = TTLCache(math.inf, 60, lambda: time.monotonic())
        self._lock = threading.Lock()
        # Tokens' hashes that were found in the database, to spare each move the look.
        self.devices: set[str] = set()
        # Given to a browser for the passphrase, so that each step in the builder needn't carry that.
        self.builders_key = secrets.token_urlsafe()

    def count(self, rate: str, caller: str, *, spend: bool = True, of: str = "") -> None:
        """`rate` names a setting: "joins" is PICNIC_JOINS_PER_MINUTE."""
        limit = getattr(self._settings, f"{rate}_per_minute")
        with self._lock:
            minute = self._minutes.get((rate, caller)) or _Minute(time.monotonic() + 60)
            if spend and not minute.spent:
                self._minutes[rate, caller] = minute
            over = minute.spent >= limit
            minute.spent += spend
        if over:
            wait = max(1, math.ceil(minute.ends - time.monotonic()))
            reason = f"That is more than {limit:,} {of or _COUNTED[rate]} a minute. Try again in {wait} s."
            raise TooFast(reason, retry_after=wait)

    def check_passphrase(self, given: str, caller: str) -> None:
        if not (wanted := self._settings.wanted_passphrase):
            return
        if not given:
            raise Forbidden("Starting a campaign here takes the host's passphrase.", passphrase=True)
        self.count("guesses", caller, spend=False)
        if not secrets.compare_digest(given.encode(errors="replace"), wanted.encode(errors="replace")):
            self.count("guesses", caller)
            raise Forbidden("That isn't the host's passphrase.", passphrase=True)


_COUNTED = {
    "creates": "new campaigns",
    "joins": "tries at joining",
    "moves": "moves",
    "builds": "steps in the builder",
    "guesses": "wrong passphrases",
}


def _gate(request: HTTPConnection) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


def _address(request: HTTPConnection) -> str:
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    # One household has a whole /64 to pick addresses from.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _is_closed_to(request: HTTPConnection) -> bool:
    settings: Settings = request.app.state.settings
    return not (settings.open or settings.wanted_passphrase) and is_outsider(request)


def admit_builder(request: HTTPConnection) -> None:
    if _is_closed_to(request):
        raise Forbidden(CLOSED)
    if owes_passphrase(request):
        raise Forbidden("Building a game here takes the host's passphrase. Load the page again to give it.")


def admit_building(request: HTTPConnection) -> None:
    """Call before a draft is read. It takes no seat, so it is counted by address."""
    _gate(request).count("builds", _address(request))


def owes_passphrase(request: HTTPConnection) -> bool:
    """At home, it is asked for only when a draft becomes a campaign."""
    held = request.cookies.get(BUILDER_COOKIE, "").encode(errors="replace")
    known = secrets.compare_digest(held, _gate(request).builders_key.encode())
    return bool(request.app.state.settings.wanted_passphrase) and is_outsider(request) and not known


def builders_key(request: HTTPConnection, passphrase: str) -> str:
    _gate(request).check_passphrase(passphrase.strip(), _address(request))
    return _gate(request).builders_key


def admit_new_campaign(request: HTTPConnection, passphrase: str = "") -> None:
    """Call before any campaign is made: a blank one, a sample or an import."""
    if _is_closed_to(request):
        raise Forbidden(CLOSED)
    given = passphrase or unquote(request.headers.get(PASSPHRASE_HEADER, ""))
    _gate(request).check_passphrase(given.strip(), _address(request))
    _gate(request).count("creates", _address(request))


def admit_newcomer(request: HTTPConnection) -> None:
    """Call before an invite or a link is looked up."""
    _gate(request).count("joins", _address(request))


def admit_move(request: HTTPConnection, shown: Pass) -> None:
    """Counted by device, so that players behind one address don't share an allowance.

    A made-up token is no device. All of those from one address share one allowance.
    """
    gate, device = _gate(request), digest(shown.token)
    if device not in gate.devices:
        if not issued(tables_of(request), shown.token):
            return gate.count("joins", f"unknown at {_address(request)}", of="tries with no seat")
        know_device(request, shown)
    return gate.count("moves", device)


def know_device(request: HTTPConnection, shown: Pass) -> None:
    """For a token that was issued here, so that its moves needn't look it up to be counted."""
    devices = _gate(request).devices
    if len(devices) >= DEVICES_KEPT:
        devices.clear()
    devices.add(digest(shown.token))


def admit_pin(request: HTTPConnection, shown: Pass) -> None:
    _gate(request).count("guesses", digest(shown.token), of="tries at the PIN")


def count_wrong_key(request: HTTPConnection) -> None:
    _gate(request).count("guesses", f"host's key at {_address(request)}", of="tries at the host's key")


def asks_passphrase(request: HTTPConnection) -> Json:
    """What doors/passphrase.html and the home page need in their context."""
    return {
        "asks_passphrase": bool(request.app.state.settings.wanted_passphrase),
        "closed": CLOSED if _is_closed_to(request) else "",
    }
