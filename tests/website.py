"""A website on loopback whose answers a test sets, and that remembers what it was asked."""

import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit


class Website:
    """A page is a body, or (status, headers, body), or a function of the request.

    A page whose path has no query also answers that path with any query.
    """

    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.pages = {}
        self.requests = []

    def asked(self, path=None):
        return [request for request in self.requests if path in (None, request.path)]


@contextmanager
def website():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.at = time.monotonic()
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            site.requests.append(self)
            page = site.pages.get(urlsplit(self.path).path, (404, {}, ""))
            page = site.pages.get(self.path, page)
            page = page(self) if callable(page) else page
            status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else body.encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = Website(server.server_port)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def feed(*titles, day="2024-05-06"):
    items = "".join(
        f"<item><title>{title}</title><link>https://post.example/{title}</link>"
        f"<pubDate>{day}T08:00:00Z</pubDate></item>"
        for title in titles
    )
    return f'<rss version="2.0"><channel><title>Post</title>{items}</channel></rss>'
