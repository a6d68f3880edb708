"""The resident process: it answers queries until Neo4j stops, or no command has come for long."""

import gc
import json
import secrets
import time
from contextlib import suppress
from multiprocessing.connection import Connection, Listener, answer_challenge, deliver_challenge
from pathlib import Path
from threading import Thread

from filelock import FileLock

from storyline.cli.resident import LOOPBACK, address_file
from storyline.files import atomic_write
from storyline.graph import server
from storyline.settings import Settings
lazy from storyline.api.schema import execute
lazy from storyline.jobs.upkeep.upgrade import open_graph

_POLL_SECONDS = 0.25


def _serve(settings: Settings, file: Path) -> None:
    def converse(connection: Connection) -> None:
        # After any failure the command runs the query itself, and so reports the cause.
        with connection, suppress(Exception):
            deliver_challenge(connection, key.encode())
            answer_challenge(connection, key.encode())
            file.touch(0o600)
            if server.status(settings):  # starting it is for the command, which shows progress
                with open_graph(settings) as graph:
                    connection.send("ready")
                    while True:
                        connection.send(execute(graph, *connection.recv()))

    def accept() -> None:
        while True:
            Thread(target=converse, args=(listener.accept(),), daemon=True).start()

    gc.freeze()
    listener, key = Listener((LOOPBACK, 0), backlog=64), secrets.token_hex()
    with atomic_write(file, 0o600) as draft:
        draft.write_text(json.dumps([listener.address[1], key]))
    Thread(target=accept, daemon=True).start()
    while server.status(settings):
        if time.time() - file.stat().st_mtime > settings.neo4j_idle_seconds:
            break
        time.sleep(_POLL_SECONDS)


def main() -> None:
    settings = Settings()
    file = address_file(settings)
    if not (status := server.status(settings)):
        return
    with suppress(OSError), FileLock(status.folder / "run" / f"{file.name}.lock", timeout=0):
        try:
            _serve(settings, file)
        finally:
            file.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
