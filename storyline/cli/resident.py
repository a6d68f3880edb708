"""Ask the resident process, which has the schema loaded, to answer a command's queries.

Loading the schema takes most of a reading command's time. So the first one leaves that process
behind, for as long as the private Neo4j runs. It serves only commands with the same code and
settings, and a command that gets no answer from it runs the query itself.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import (
    Client,
    Connection,
    answer_challenge,
    deliver_challenge,
)
from pathlib import Path
from typing import Any

import storyline
from storyline.settings import Settings
lazy from storyline.graph.server.processes import spawn

LOOPBACK = "127.0.0.1"
_GREETING_SECONDS = 2


class Resident:
    """A command's connection to the resident process."""

    def __init__(self, settings: Settings) -> None:
        # Where the schema is loaded already, as in a notebook, there is nothing to gain.
        self._wanted = not (settings.neo4j_uri or "storyline.api.schema" in sys.modules)
        self._connection = _connect(address_file(settings)) if self._wanted else None

    def answer(self, query: str, variables: dict[str, Any]) -> dict[str, Any] | None:
        """The response to a query, or to a mutation that is brief and safe to repeat."""
        if self._connection and ("mutation" not in query or query.startswith("mutation SmallEdit")):
            with suppress(OSError, EOFError):
                self._connection.send((query, variables))
                return dict(self._connection.recv())
        return None

    def start_if_missing(self) -> None:
        if self._wanted and not self._connection:
            spawn("storyline.cli.resident_process")

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def address_file(settings: Settings) -> Path:
    """It is named for all that an answer depends on, besides the graph."""
    package = Path(storyline.__file__).resolve().parent
    edited = max(path.stat().st_mtime for path in package.rglob("*.py"))
    environment = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.upper().startswith("STORYLINE_") or name.upper().endswith("_PROXY")
    )
    key = repr((sys.executable, package, edited, environment))
    return settings.home.expanduser() / f".resident-{hashlib.sha256(key.encode()).hexdigest()[:8]}"


def _connect(file: Path) -> Connection | None:
    """Each side proves that it has the key, which only the data folder's owner can read."""
    with suppress(OSError, EOFError, ValueError, AuthenticationError):
        port, key = json.loads(file.read_text())
        connection = Client((LOOPBACK, port))
        if connection.poll(_GREETING_SECONDS):  # another program may have the port by now
            answer_challenge(connection, key.encode())
            deliver_challenge(connection, key.encode())
            connection.recv()  # it has opened the graph
            return connection
    return None
