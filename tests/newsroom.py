"""Puts news through the ordinary readers into a real Neo4j, and looks at the result."""

import csv
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

from storyline.api.schema import execute
from storyline.cli.serve import SAMPLE
from storyline.graph.values import native
from storyline.ingest import ReadOptions, read, sources
from storyline.jobs.collect.ingest import ingest

START = datetime(2024, 5, 6, tzinfo=UTC)
COMMAND = [sys.executable, "-m", "storyline"]


def hour(n):
    return START + timedelta(hours=n)


def url(name):
    return f"https://{name}.example/story"


def sample_rows():
    """The sample news as rows of an article table, oldest first."""
    articles = [a for s in sources([str(SAMPLE)]) for a in read(s, ReadOptions()).articles]
    return sorted((a.at.isoformat(), a.title, a.summary, a.url) for a in articles)


class Newsroom:
    def __init__(self, graph, folder):
        self.graph = graph
        self.folder = folder
        self._numbers = count()

    def wipe(self):
        self.change("MATCH (n) WHERE NOT n:Meta DETACH DELETE n", on_clock=True)

    def change(self, cypher, on_clock=False, **parameters):
        with self.graph.transaction(on_clock) as run:
            run(cypher, **parameters)

    def table(self, header, rows):
        path = self.folder / f"table-{next(self._numbers)}.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *rows])
        return str(path)

    def page_file(self, pages):
        """`{0: ["a b", "> c", "d"]}` is a page at hour 0 with three clusters, c a child of a b."""
        rows = []
        for n, clusters in pages.items():
            top = None
            for position, cluster in enumerate(clusters):
                parent = top if cluster.startswith(">") else ""
                top = top if parent else f"c{position}"
                rows += [
                    (
                        hour(n).isoformat(),
                        position,
                        f"Story {name}",
                        url(name),
                        f"c{position}",
                        parent,
                    )
                    for name in cluster.lstrip("> ").split()
                ]
        return self.table(("timestamp", "position", "title", "link", "cluster", "parent"), rows)

    def article_file(self, rows):
        return self.table(("published", "title", "summary", "url"), rows)

    def ingest(self, path, collection, **options):
        report = ingest(self.graph, [path], collection, **options)
        assert not report.failures
        return report

    def pages(self, pages, collection="pages", **options):
        return self.ingest(self.page_file(pages), collection, **options)

    def articles(self, rows, collection="news", **options):
        return self.ingest(self.article_file(rows), collection, **options)

    def ask(self, query, **variables):
        response = execute(self.graph, query, variables)
        assert "errors" not in response, response["errors"]
        return response["data"]

    def cypher(self, query, **parameters):
        return [tuple(native(row).values()) for row in self.graph.read(query, **parameters)]

    def chains(self):
        """Each chain's snapshots as "hour:lead", by chain id."""
        rows = self.cypher(
            "MATCH (c:Chain) OPTIONAL MATCH (s)-[:PART_OF]->(c) "
            "WITH c, s ORDER BY s.at, s.position RETURN c.id, collect([s.at, s.headline])"
        )
        return {id: " ".join(_label(*snapshot) for snapshot in snapshots) for id, snapshots in rows}

    def shapes(self):
        return sorted(self.chains().values())

    def chain_of(self, label):
        [id] = [id for id, shape in self.chains().items() if label in shape.split()]
        return id

    def events(self):
        rows = self.cypher("MATCH (s:Snapshot) RETURN s.at, s.headline, s.events")
        return {_label(at, headline): " ".join(events) for at, headline, events in rows}

    def links(self):
        rows = self.cypher(
            "MATCH (a)-[link:LINKS_TO]->(b) "
            "RETURN [a.at, a.headline], [b.at, b.headline], properties(link)"
        )
        links = {f"{_label(*a)} {_label(*b)}": link for a, b, link in rows}
        assert len(links) == len(rows)
        return links

    def state(self):
        """All that linking leaves in the graph, but for what may depend on the order of arrival."""
        masked = "id: 0, formerIds: 0, revision: 0, hotness: 0, mainDevelopment: 0"
        chain = f"[(s)-[:PART_OF]->(c) | c {{.*, {masked}}}]"
        queries = (
            "MATCH (a:Article) RETURN properties(a), [(a)-[:PUBLISHED_BY]->(o) | o.name]",
            "MATCH (e:Edition)-[:IN]->(c) RETURN properties(e), c.name",
            f"MATCH (s:Snapshot)-[:ON]->(e) RETURN properties(s), e.id, {chain}",
            "MATCH (s)-[r:LINKS_TO|CONTAINS|CHILD_OF]->(n) RETURN s.id, properties(r), n.id",
            "MATCH (c:Chain)-[r:COVERS|REPORTED_BY]->(n) RETURN c.digest, properties(r), n.caption",
            "MATCH (c:Chain) RETURN count(c)",
            "MATCH (d:Day) RETURN d {.*, mentions: 0, countedRevision: 0}",
        )
        return [sorted(repr(_ordered(row)) for row in self.cypher(query)) for query in queries]

    def run(self, *arguments, **options):
        """Run the command line in a process of its own."""
        command = [*COMMAND, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)

    @contextmanager
    def serving(self, *arguments, **options):
        """Run `serve` or `demo`, and give its GraphQL address."""
        command = [*COMMAND, *arguments, "--port", "0"]
        if arguments == ("serve",):  # one process starts sooner
            command += ["--workers", "1"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
            try:
                line = next(line for line in process.stdout if line.startswith("GraphQL is at"))
                yield line.split()[3]
            finally:
                process.terminate()


def _label(at, headline):
    return f"{(at - START) // timedelta(hours=1)}:{headline.removeprefix('Story ')}"


def _ordered(value):
    if isinstance(value, dict):
        return sorted((key, _ordered(item)) for key, item in value.items())
    return [_ordered(item) for item in value] if isinstance(value, list | tuple) else value
