"""Guard against server-side request forgery: allow only hosts with public IP addresses."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network

_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: str) -> bool:
    """Whether an IP address is on the public internet, also when wrapped in an IPv6 one."""
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        inner = ip_address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if inner:
            return is_public(str(inner))
        if ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def public_address(host: str) -> str | None:
    """One of a host's IP addresses, if all are public. Raises OSError if it has none.

    Connect to this address itself: a second look-up could be given another answer.
    """
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    return min(found, key=lambda ip: ":" in ip) if all(map(is_public, found)) else None
