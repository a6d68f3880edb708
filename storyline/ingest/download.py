"""Fetch one http(s) URL, with limits on size, time, redirects and private hosts."""

import logging
import ssl
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from storyline import __version__
from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.archives import unpack
from storyline.ingest.private_addresses import public_address
from storyline.redaction import is_redacted, redact_address

USER_AGENT = f"Storyline/{__version__} (news story tracker)"
_REDIRECTS = 10
_LONGEST_WAIT = 86_400.0  # seconds

# It logs each address whole, wherever a program has turned logging on.
logging.getLogger("httpx").setLevel(logging.WARNING)


class FetchError(InputError):
    """An address that gave nothing this time."""

    def __init__(self, message: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after  # seconds

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in (408, 429) or self.status >= 500


@dataclass(frozen=True)
class Fetched:
    body: bytes | None  # None if it has not been modified
    address: str  # that served it
    moved_to: str | None  # where permanent redirects alone have led
    etag: str | None
    modified: str | None


def host_of(address: str) -> str:
    try:
        return httpx.URL(address).host
    except httpx.InvalidURL, UnicodeError:
        return ""


def download(address: str) -> tuple[bytes, str]:
    """The body of an address that the user gave, and the address that served it."""
    fetched = fetch(address, trusted={host_of(address)})
    return fetched.body or b"", fetched.address


def fetch(
    address: str,
    trusted: Collection[str] = (),
    headers: Mapping[str, str] | None = None,
    before: Callable[[str], None] = lambda address: None,
) -> Fetched:
    """Follow redirects to a body. Any host that is not `trusted` must be on the public internet.

    `before` is called with each address, the first and every redirect's, ahead of its request.
    """
    request_headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", **(headers or {})}
    moved_to, permanent = None, True
    shown = redact_address(address)
    if is_redacted(address):
        raise InputError(
            f"{shown} has *** in place of a password or key; give the whole address, "
            "for a source with `storyline source add`."
        )
    try:
        url = httpx.URL(address)
        # httpx's own redirect handling reads each body whole, and would go anywhere.
        for _ in range(_REDIRECTS + 1):
            proxy = _proxy_for(url)
            target = _checked(shown, url, trusted)
            # A tunnel is opened by name: httpcore checks the certificate against what it asked
            # the proxy for. If the proxy finds another host by that name, the certificate fails.
            tunnelled = proxy is not None and url.scheme == "https"
            before(str(url))
            with (
                httpx.Client(
                    timeout=limits.SILENCE_SECONDS,
                    verify=_certificates(),
                    proxy=proxy,
                    trust_env=False,
                ) as client,
                client.stream(
                    "GET",
                    url if tunnelled else target,
                    headers={"Host": url.netloc.decode(), **request_headers},
                    extensions={} if proxy else {"sni_hostname": url.raw_host.decode()},
                ) as response,
            ):
                if not response.has_redirect_location:
                    unchanged = response.status_code == 304 and headers
                    body = None if unchanged else _body(shown, response)
                    return Fetched(body, str(url), moved_to, *_validators(response))
                url = _redirected(url, response.headers["Location"])
                permanent = permanent and response.status_code in (301, 308)
                moved_to = str(url) if permanent else moved_to
    except httpx.TimeoutException:
        raise _too_slow(shown) from None
    except httpx.InvalidURL:  # its message may quote a part of the password
        raise FetchError(
            f"{shown} cannot be fetched (it is or leads to a malformed address); check it, "
            "and write any / ? # in a password as %2F %3F %23."
        ) from None
    except (httpx.ProxyError, SOCKSError) as error:
        raise FetchError(f"The proxy did not pass on {shown} ({error}); check it.") from None
    except (httpx.HTTPError, UnicodeError, OSError) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise FetchError(f"{shown} cannot be fetched ({cause}); check the address.") from None
    raise InputError(f"{shown} redirects over {_REDIRECTS} times; check the address.")


def _redirected(url: httpx.URL, location: str) -> httpx.URL:
    """A login follows a redirect within its own site, and from there to HTTPS, but no further."""
    target = url.join(location)
    same_site = target.netloc == url.netloc and target.scheme in (url.scheme, "https")
    return target.copy_with(userinfo=target.userinfo or url.userinfo) if same_site else target


def _proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """The environment's proxy. httpx would match NO_PROXY to the IP address, and not the name."""
    proxies = getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address or proxy_bypass(url.netloc.decode()):
        return None
    try:
        return httpx.Proxy(address if "://" in address else f"http://{address}")
    except ValueError, httpx.InvalidURL:
        raise FetchError(
            "The proxy's address cannot be used; start HTTPS_PROXY, HTTP_PROXY or ALL_PROXY with "
            "http://, https:// or socks5://."
        ) from None


def _checked(address: str, url: httpx.URL, trusted: Collection[str]) -> httpx.URL:
    """The URL to connect to."""
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"{address} does not lead to a web address; give one with https://.")
    if url.host in trusted:
        return url
    if ip := public_address(url.raw_host.decode()):
        return url.copy_with(host=ip)
    raise InputError(
        f"{address} leads to a private address; if {url.host} is yours, name it in "
        "STORYLINE_PRIVATE_HOSTS."
    )


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _body(address: str, response: httpx.Response) -> bytes:
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        raise FetchError(
            f"{address} answered {status.strip()}; check the address or try later.",
            response.status_code,
            _retry_after(response.headers.get("Retry-After", "")),
        )
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    body = bytearray()
    for chunk in response.iter_raw():  # raw, so that unpacking is capped too
        body += chunk
        if len(body) > limits.DOWNLOAD_BYTES:
            raise limits.too_large(address, limits.DOWNLOAD_BYTES)
        if time.monotonic() > deadline:
            raise _too_slow(address)
    return unpack(address, bytes(body))


def _validators(response: httpx.Response) -> tuple[str | None, str | None]:
    """A Last-Modified in the future would be answered with 304 for ever, so it is not kept."""
    etag, modified = (response.headers.get(name, "") for name in ("ETag", "Last-Modified"))
    ahead = _seconds_until(modified)
    usable = modified.isascii() and ahead is not None and ahead <= 0
    return etag if etag and etag.isascii() else None, modified if usable else None


def _retry_after(value: str) -> float:
    seconds = float(value) if value.isascii() and value.isdigit() else _seconds_until(value) or 0
    return min(max(seconds, 0), _LONGEST_WAIT)


def _seconds_until(date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        at = parsedate_to_datetime(date)
        return (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return None


def _too_slow(address: str) -> FetchError:
    return FetchError(f"{address} took too long to answer; try later.")
