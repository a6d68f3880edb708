"""The paths of the private server's files, through which its processes also coordinate."""

import os
from pathlib import Path
from typing import Self

from storyline.files import atomic_write


class Folder:
    """Neo4j's home, inside a data folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.conf = root / "conf"
        self.extra_conf = self.conf / "extra.conf"  # the user's further settings
        self.arguments = self.conf / "server.args"  # Java's
        self.password = root / "password"
        # All that Neo4j and its supervisor have printed since the supervisor started.
        self.log = root / "logs" / "console.log"
        # The store and the transaction log of Neo4j's `system` database, which holds no news.
        self.accounts = root / "data/databases/system", root / "data/transactions/system"

        self.run = run = root / "run"
        self.leases = run / "leases"
        self.gate = run / "gate.lock"  # held to take a lease, start or stop, so that none overlap
        self.supervisor_lock = run / "supervisor.lock"  # held for as long as a supervisor lives
        self.supervisor_pid = run / "supervisor.pid"
        # Neo4j writes this late, and deletes it once the graph is closed, before it has exited.
        self.open_marker = run / "neo4j.pid"
        self.neo4j_pid = run / "java.pid"
        self.ready_pid = run / "ready.pid"  # the last Neo4j process that answered a query
        self.port = run / "port"
        self.failure = run / "failure"  # why the supervisor gave up, for waiting clients

    @classmethod
    def inside(cls, home: Path) -> Self:
        return cls(home.expanduser().resolve() / "neo4j")

    def create(self) -> None:
        # A data folder that exists keeps its permissions: it may be shared with other things.
        self.root.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in self.root, self.conf, self.log.parent, self.run, self.leases:
            path.mkdir(mode=0o700, exist_ok=True)

    def uri(self) -> str:
        return f"bolt://127.0.0.1:{read_number(self.port)}"


def read_text(path: Path) -> str:
    """A small file's text; empty if there is no such file."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except FileNotFoundError:
        return ""


def read_number(path: Path) -> int | None:
    """A pid or a port; None if the file is missing or a power cut has garbled it."""
    text = read_text(path)
    return int(text) if text.isdecimal() else None


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    with atomic_write(path, 0o600) as draft:
        # Java reads paths from these files in the file system's encoding.
        draft.write_bytes(os.fsencode(f"{text}\n"))
