"""One more hour of news: in a running `watch`, and as a command of its own."""

import gzip
import json
import subprocess
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from benchmarks.harness import CommandLine

WARM_UP, WATCHED, COMMANDED = 4, 12, 3  # hours

_HOUR = len("2023-09-29T00")


def hold_back(month: Path, folder: Path) -> tuple[Path, list[bytes]]:
    """A file of the month less its last hours, and the lines of each of those."""
    by_hour = defaultdict(list)
    with gzip.open(month) as file:
        for line in file:
            by_hour[json.loads(line)["published"][:_HOUR]].append(line)
    hours = [b"".join(lines) for _, lines in sorted(by_hour.items())]
    held = WARM_UP + WATCHED + COMMANDED
    (path := folder / "so-far.jsonl").write_bytes(b"".join(hours[:-held]))
    return path, hours[-held:]


class _Feed(HTTPServer):
    body = b""
    first_sent: float | None = None


class _Handler(BaseHTTPRequestHandler):
    server: _Feed

    def do_GET(self) -> None:
        self.server.first_sent = self.server.first_sent or time.perf_counter()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_: object) -> None:
        pass


def _watched(install: CommandLine, hours: list[bytes]) -> list[float]:
    """Seconds from the poll that brings each hour until `watch` says that it is stored."""
    seconds = []
    with _Feed(("127.0.0.1", 0), _Handler) as feed:
        Thread(target=feed.serve_forever, daemon=True).start()
        outline = f'<outline xmlUrl="http://127.0.0.1:{feed.server_port}/"/>'
        (opml := install.home / "feed.opml").write_text(f"<opml>{outline}</opml>")
        install.run("source", "add", opml, "--collection", "news", "--every", 0.02)
        feed.body = hours[0]
        with install.running("watch", stdout=subprocess.PIPE) as watcher:
            for feed.body in hours:
                feed.first_sent = None
                next(line for line in watcher.stdout if " new, " in line)
                seconds.append(time.perf_counter() - feed.first_sent)
        feed.shutdown()
    return seconds


def measure(install: CommandLine, hours: list[bytes]) -> dict[str, float]:
    watched = _watched(install, hours[: WARM_UP + WATCHED])[WARM_UP:]
    commanded = []
    for hour in hours[WARM_UP + WATCHED :][:COMMANDED]:
        (path := install.home / "hour.jsonl").write_bytes(hour)
        commanded.append(install.run("ingest", path).seconds)
    return {
        "one more hour in `watch`": median(watched),
        f"the slowest of those {WATCHED}": max(watched),
        "one more hour by `storyline ingest`": median(commanded),
    }
