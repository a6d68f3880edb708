"""Fetching through HTTP and SOCKS proxies. Every server here is on loopback."""

import os
import ssl
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
import trustme

from storyline.errors import InputError
from storyline.ingest import download

AUTHORITY = trustme.CA()


class Proxy(StreamRequestHandler):
    """Opens a tunnel, and answers in it as a site with a certificate for post.example."""

    def handle(self):
        self.server.asked.append(self.socks() if self.rfile.peek(1)[0] == 5 else self.connect())
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        AUTHORITY.issue_cert("post.example").configure_cert(context)
        with context.wrap_socket(self.connection, server_side=True) as tunnel:
            tunnel.recv(4096)
            tunnel.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nnews")

    def connect(self):
        request, *_ = iter(self.rfile.readline, b"\r\n")
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return request.split()[1].decode().removesuffix(":443")

    def socks(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        host = self.rfile.read(self.rfile.read(5)[4] + 2)[:-2]
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        return host.decode()


@pytest.fixture
def proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    trusting = ssl.create_default_context()
    AUTHORITY.configure_trust(trusting)
    monkeypatch.setattr(download, "_certificates", lambda: trusting)
    public = {"post.example": "127.0.0.1", "other.example": "127.0.0.1"}
    monkeypatch.setattr(download, "public_address", public.get)
    with TCPServer(("127.0.0.1", 0), Proxy) as server:
        server.asked, server.address = [], f"127.0.0.1:{server.server_address[1]}"
        server.handle_error = lambda *_: None
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [("HTTPS_PROXY", "http://"), ("https_proxy", ""), ("ALL_PROXY", "socks5://")],
)
def test_https_goes_through_a_proxy_with_both_checks(proxy, monkeypatch, variable, scheme):
    monkeypatch.setenv(variable, scheme + proxy.address)

    assert download.fetch("https://post.example/feed").body == b"news"
    with pytest.raises(InputError, match="certificate"):
        download.fetch("https://other.example/feed")
    with pytest.raises(InputError, match="private address"):
        download.fetch("https://inner.example/feed")

    assert proxy.asked == ["post.example", "other.example"]


def test_no_proxy_is_matched_by_name(proxy, site, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", proxy.address)
    monkeypatch.setenv("NO_PROXY", "post.example")
    site.pages["/"] = "direct"

    assert download.fetch(site.url.replace("127.0.0.1", "post.example")).body == b"direct"
    assert proxy.asked == []


def test_a_proxy_of_an_unknown_kind_is_named_as_the_cause(proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://bob:s3cret@{proxy.address}")

    with pytest.raises(InputError, match="proxy's address") as refusal:
        download.fetch("https://post.example/feed")

    assert "s3cret" not in str(refusal.value)
