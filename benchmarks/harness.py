"""What the benchmarks share: a fresh data folder with its own Neo4j, and timed commands."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import httpx
import psutil

from storyline.graph import server
from storyline.graph.connection import Graph
from storyline.jobs.upkeep.upgrade import open_graph
from storyline.settings import Settings


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "data", type=lambda path: Path(path).resolve(), help="the folder of data sets"
    )
    return arguments


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the command and its workers together


def _megabytes(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(member.memory_info().rss for member in (process, *process.children())) / 2**20
    return 0


@dataclass(frozen=True)
class CommandLine:
    """The commands of the Storyline that a Python has, on one data folder."""

    home: Path
    python: str

    @contextmanager
    def running(self, *arguments: object, stdout: int, **settings: str) -> Iterator[psutil.Popen]:
        """Start the command line, and kill it afterwards if it has not ended."""
        environment = os.environ | {"STORYLINE_HOME": str(self.home), "STORYLINE_NEO4J_URI": ""}
        command = [self.python, "-P", "-m", "storyline", *map(str, arguments)]
        with psutil.Popen(command, env=environment | settings, stdout=stdout, text=True) as process:
            try:
                yield process
            finally:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    @contextmanager
    def serving(self) -> Iterator[httpx.Client]:
        with self.running("serve", "--port", 0, stdout=subprocess.PIPE) as process:
            origin = process.stdout.readline().split()[3].removesuffix("/graphql")
            with httpx.Client(base_url=origin, timeout=60) as client:
                yield client

    def run(self, *arguments: object) -> Cost:
        """Run the command line as a user would, Python's start included."""
        start, peak = time.perf_counter(), 0.0
        with self.running(*arguments, stdout=subprocess.PIPE) as process:
            (reader := Thread(target=process.communicate)).start()
            while reader.is_alive():
                peak = max(peak, _megabytes(process))
                reader.join(0.25)
        if process.returncode:
            raise SystemExit(f"failed: {process.args}")
        return Cost(time.perf_counter() - start, peak)


@dataclass(frozen=True)
class Install(CommandLine):
    graph: Graph

    def commits(self) -> int:
        return self.graph.read("MATCH (c:Meta {name: 'clock'}) RETURN c.tick AS n")[0]["n"]

    def articles(self) -> int:
        return self.graph.read("MATCH (a:Article) RETURN count(a) AS n")[0]["n"]

    def sizes(self) -> dict[str, str]:
        [counts] = self.graph.read(
            "RETURN COUNT { (:Article) } AS articles, COUNT { () } AS nodes, "
            "COUNT { ()-->() } AS edges"
        )
        files = (self.home / "neo4j" / "data" / "databases").rglob("*")
        on_disk = f"{sum(path.stat().st_size for path in files) / 2**20:,.0f} MB"
        return {name: f"{count:,}" for name, count in counts.items()} | {"on disk": on_disk}

    def load_stream(self, data: Path) -> None:
        """Ingest all of `stream-2023`, unless this folder has it from an earlier run."""
        if not self.graph.read("MATCH (c:Collection) RETURN c.name"):
            cost = self.run("ingest", data / "stream-2023")
            print(f"Ingested in {cost.seconds:.0f} s and {cost.megabytes:.0f} MB.\n", flush=True)

    def wipe(self) -> None:
        """The story sets reuse their made-up URLs, so they cannot share a graph."""
        with self.graph.transaction() as run:
            run("MATCH (n) WHERE NOT n:Meta DETACH DELETE n")

    def exported(self, collection: str) -> list[dict[str, str]]:
        path = self.home / "articles.csv"
        self.run("export", "articles", "--collection", collection, "-o", path)
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def chains(self, collection: str) -> set[frozenset[tuple[int, str]]]:
        """Each chain as the editions' times and the articles that it holds then."""
        rows = self.graph.read(
            """
            MATCH (c:Chain {collection: $collection})<-[:PART_OF]-(s)-[:CONTAINS]->(a)
            WITH c, collect([s.at.epochSeconds, a.id]) AS members RETURN members
            """,
            collection=collection,
        )
        return {frozenset(map(tuple, row["members"])) for row in rows}


@contextmanager
def install_at(home: Path) -> Iterator[Install]:
    """A data folder whose server has started and has its schema."""
    with open_graph(Settings(home=home, neo4j_uri=None)) as graph:
        yield Install(home, sys.executable, graph)


@contextmanager
def fresh_install() -> Iterator[Install]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            with install_at(Path(folder)) as install:
                yield install
        finally:
            server.stop(Settings(home=Path(folder)))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time."""
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
