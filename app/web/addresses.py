"""The address that other devices can reach this server by."""

from ipaddress import ip_address

import ifaddr
from starlette.requests import HTTPConnection

from app.settings import Settings

# Bridges for containers and virtual machines, which no phone can reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


def lan_addresses() -> list[str]:
    """This computer's addresses on local networks, the likeliest first. Nothing is sent to find them."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ip_address(ip.ip).is_loopback
        and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


def served_at(settings: Settings) -> str:
    if settings.public_url:
        return settings.public_url
    everywhere = settings.lan or settings.host in ("0.0.0.0", "::")
    host = next(iter(lan_addresses()), "127.0.0.1") if everywhere else settings.host
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"


def shared_origin(request: HTTPConnection) -> str:
    """Where links for other devices point. A narrator on the host itself may be using localhost."""
    settings: Settings = request.app.state.settings
    if settings.public_url or (settings.lan and is_loopback(request.url.hostname or "")):
        return served_at(settings)
    return f"{request.url.scheme.replace('ws', 'http')}://{request.url.netloc}"
