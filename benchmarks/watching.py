"""Replay real polls through `watch`, from a server that misbehaves, killing the watcher as it goes.

Each feed moves on to its next poll once the watcher shows, by its ETag, that it has the present
one. The stored articles must be those that reading the files gives.
"""

import random
import socket
import struct
import subprocess
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from benchmarks.harness import Install, fresh_install, parser, print_table
from storyline.ingest import documents

FAULT_RATE = 0.15
STALL_SECONDS = 4
LIFE_SECONDS = 15, 40  # of each watcher, before kill -9


class Replay(ThreadingHTTPServer):
    def __init__(self, polls: dict[str, list[bytes]]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.polls = polls
        self.taken = dict.fromkeys(polls, 0)
        self.faults: Counter[str] = Counter()
        self.chance = random.Random(0)

    def handle_error(self, *_: object) -> None:
        """A killed watcher leaves broken pipes."""


class _Handler(BaseHTTPRequestHandler):
    server: Replay

    def do_GET(self) -> None:
        replay, name = self.server, self.path[1:]
        polls = replay.polls[name]
        if self.headers["If-None-Match"] == f'"{replay.taken[name]}"':
            replay.taken[name] += 1
        index = replay.taken[name]
        fault = replay.chance.random() < FAULT_RATE and replay.chance.choice(
            ("stall", "reset", "429", "500")
        )
        replay.faults[fault or "none"] += 1
        if fault == "stall":
            time.sleep(STALL_SECONDS)
            return
        body = polls[index] if index < len(polls) else b""
        self.send_response(int(fault) if fault in ("429", "500") else 200 if body else 304)
        for header in (("ETag", f'"{index}"'), ("Content-Length", len(body)), ("Retry-After", 1)):
            self.send_header(header[0], str(header[1]))
        self.end_headers()
        if fault == "reset":
            self.wfile.write(body[: len(body) // 2])
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def articles(install: Install) -> set[tuple[object, ...]]:
    query = "MATCH (a:Article) RETURN a.id, a.url, a.title, a.summary, a.outlet, a.published"
    return {tuple(row.values()) for row in install.graph.read(query)}


def checks(archive: Path) -> Iterator[tuple[str, object]]:
    polls = defaultdict(list)
    for document in documents(str(archive)):
        polls[Path(document.source).parent.name].append(document.data)
    with fresh_install() as install, Replay(polls) as replay:
        install.run("ingest", archive)
        expected = articles(install)
        install.wipe()

        Thread(target=replay.serve_forever, daemon=True).start()
        outlines = (f'<outline xmlUrl="http://127.0.0.1:{replay.server_port}/{n}"/>' for n in polls)
        (opml := install.home / "feeds.opml").write_text(f"<opml>{''.join(outlines)}</opml>")
        install.run("source", "add", opml, "--every", 0.001)
        kills = 0
        while unfinished(replay):
            with install.running("watch", stdout=subprocess.DEVNULL, STORYLINE_HOST_SECONDS="0"):
                end = time.monotonic() + replay.chance.uniform(*LIFE_SECONDS)
                while time.monotonic() < end and unfinished(replay):
                    time.sleep(0.1)
            kills += 1
        replay.shutdown()
        yield "polls", f"{sum(map(len, polls.values())):,}"
        yield (
            "faults",
            ", ".join(f"{n} × {f}" for f, n in sorted(replay.faults.items()) if f != "none"),
        )
        yield "kill -9", kills
        yield "articles from the files", f"{len(expected):,}"
        yield "articles that differ", len(expected ^ articles(install))


def unfinished(replay: Replay) -> bool:
    return any(replay.taken[name] < len(polls) for name, polls in replay.polls.items())


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    print_table(("check", "result"), list(checks(data / "rss-polls-2020.tar.xz")))
