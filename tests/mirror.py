"""A web server on loopback that stands in for the places that Neo4j and Java come from."""

from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@dataclass
class Mirror:
    url: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    requests: Counter[str] = field(default_factory=Counter)
    # How many more times the connection drops halfway through each file.
    cuts: Counter[str] = field(default_factory=Counter)


@contextmanager
def mirroring():
    mirror = Mirror()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.lstrip("/")
            mirror.requests[path] += 1
            if path not in mirror.files:
                self.send_error(404)
                return
            body = mirror.files[path]
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if mirror.cuts[path]:
                mirror.cuts[path] -= 1
                body = body[: len(body) // 2]
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        mirror.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mirror
        finally:
            server.shutdown()
