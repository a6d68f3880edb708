"""Back a graph up, and restore it.

The whole graph is copied, and not the record alone: the ids of themes and entities depend on the
order in which news arrived, so a rebuild from the record would not give them back.
"""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from storyline.errors import InputError
from storyline.files import drafting
from storyline.graph import dump, schema
from storyline.graph.connection import Graph, Run, connect
from storyline.jobs.progress import Progress, silent
from storyline.jobs.upkeep import backup_file
from storyline.jobs.upkeep.upgrade import upgrade
from storyline.settings import Settings

_AHEAD = 2  # pages


@dataclass
class Copied:
    labels: Counter[str] = field(default_factory=Counter)
    replaced: bool = False  # an earlier backup
    without_secrets: list[str] = field(default_factory=list)  # sources' ids
    made: str = ""  # when the backup that was restored was

    def count(self, nodes: list[Any]) -> None:
        self.labels.update(label for _, labels, _ in nodes for label in labels)


def back_up(graph: Graph, path: Path, progress: Progress = silent) -> Copied:
    """Write the graph as it is between two writers. Only an earlier backup is ever replaced."""
    copied = Copied()
    progress("Waiting for another writer", 0, 1)
    # The file is kept only after the lock has ended well, which shows that it was never lost.
    with drafting(path, 0o600) as draft:
        if path.exists():
            copied.replaced = path.is_file() and backup_file.is_backup(path)
            if not (copied.replaced or (path.is_file() and path.stat().st_size == 0)):
                raise InputError(f"{path} exists and is not a backup; name another file.")
        with graph.writing(), graph.still():
            if dump.is_empty(run := graph.read):
                raise InputError(
                    f"The graph at {graph.uri} is empty, so there is nothing to back up; check "
                    "STORYLINE_HOME, or did you mean `storyline restore`?"
                )
            copied.without_secrets = dump.sources_with_secrets(run)
            backup_file.write(draft, schema.version(graph), _lines(run, copied, progress))
    return copied


def _lines(run: Run, copied: Copied, progress: Progress) -> Iterator[dict[str, Any]]:
    pages = dump.pages(run)
    with ThreadPoolExecutor(_AHEAD) as threads:  # so that Neo4j works while Python does
        for part, (key, read) in enumerate({"nodes": dump.nodes, "edges": dump.edges}.items()):
            found = threads.map(partial(read, run), pages, buffersize=_AHEAD)
            for done, items in enumerate(found, part * len(pages)):
                progress("Backing up", done, 2 * len(pages))
                if key == "nodes":
                    copied.count(items)
                if items:
                    yield {key: items}


def restore(settings: Settings, path: Path, progress: Progress = silent) -> Copied:
    """Fill an empty graph from a backup. Until that is done, no other command opens the graph."""
    progress("Reading the backup", 0, 1)
    header = backup_file.verify(path, len(schema.MIGRATIONS))
    copied = Copied(made=header.made)
    with connect(settings) as graph:
        if not schema.is_restoring(graph):
            _require_empty(graph)  # before it is given so much as an index
            schema.migrate(graph)
        progress("Waiting for another writer", 0, 1)
        with graph.writing():
            if schema.is_restoring(graph):
                _clear(graph, progress)
            _require_empty(graph)
            with graph.transaction() as run:
                schema.begin_restore(run)
            numbers: dict[int, int] = {}
            for done, line in enumerate(backup_file.read(path)):
                progress("Restoring", done, header.lines)
                with graph.transaction() as run:
                    if nodes := line.get("nodes"):
                        numbers.update(dump.create_nodes(run, nodes))
                        copied.count(nodes)
                    dump.create_edges(run, line.get("edges", []), numbers)
            with graph.transaction() as run:
                schema.finish_restore(run, header.schema)
        upgrade(graph, progress)
        copied.without_secrets = dump.sources_without_secrets(graph.read)
    return copied


def _require_empty(graph: Graph) -> None:
    if not dump.is_empty(graph.read):
        raise InputError(
            f"The graph at {graph.uri} is not empty, and was left as it is; restore into a new "
            "STORYLINE_HOME or an empty database."
        )


def _clear(graph: Graph, progress: Progress) -> None:
    """Edges go first, since one node may have too many for a transaction."""
    pages = dump.pages(graph.read)
    for delete in dump.delete_edges, dump.delete_nodes:
        for done, page in enumerate(pages):
            progress("Clearing an unfinished restore", done, len(pages))
            with graph.transaction() as run:
                delete(run, page)
