"""Constraints, indexes, and the migrations that bring a graph up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from storyline.errors import DatabaseError
from storyline.graph.connection import Graph, Row, Run
from storyline.graph.migrations import (
    attention,
    chain_ids,
    entities,
    follows,
    google_news,
    index_terms,
    languages,
    sagas,
    secrets,
)


@dataclass(frozen=True)
class Migration:
    """The step from one schema version to the next.

    Neo4j keeps changes of schema and of data in separate transactions. The data steps commit
    with the new version number; the schema statements come first and must be safe to repeat.
    """

    schema: Sequence[str] = ()
    data: Sequence[Callable[[Run], object]] = ()


def _unique(label: str, key: str) -> str:
    return (
        f"CREATE CONSTRAINT {label}_{key} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{key} IS UNIQUE"
    )


def _index(label: str, *keys: str) -> str:
    on = ", ".join(f"n.{key}" for key in keys)
    return f"CREATE INDEX {label}_{'_'.join(keys)} IF NOT EXISTS FOR (n:{label}) ON ({on})"


def _full_text(name: str, label: str, *keys: str) -> str:
    on = ", ".join(f"n.{key}" for key in keys)
    return (
        f"CREATE FULLTEXT INDEX {name} IF NOT EXISTS FOR (n:{label}) ON EACH [{on}] "
        "OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}}"
    )


# A graph's version is the number of these that it has had. Once released, a step never changes.
MIGRATIONS = (
    Migration(
        schema=(
            _unique("Collection", "name"),
            _unique("Outlet", "name"),
            _unique("Article", "id"),
            _index("Article", "at"),
            _index("Article", "series"),
            _unique("Edition", "id"),
            _index("Edition", "collection", "at"),
            _index("Edition", "stale"),
            _unique("Snapshot", "id"),
            _unique("Chain", "id"),
            _index("Chain", "salience"),
            _index("Chain", "collection", "revision"),
            _unique("ChainId", "id"),
            _index("ChainId", "article"),
            _index("ChainId", "collection", "at"),
            _unique("Correction", "id"),
            _index("Chain", "collection", "began"),
            _index("Chain", "collection", "ended"),
            _index("Document", "collection", "ended"),
            _unique("Theme", "id"),
            _index("Theme", "collection"),
            _unique("Day", "id"),
            _index("Day", "stale"),
            _unique("Source", "id"),
            _unique("Topic", "id"),
            _unique("TopicDay", "id"),
            _unique("Dossier", "id"),
            _unique("Follow", "id"),
            _unique("Alert", "id"),
            _index("Alert", "due"),
            _index("Change", "kind", "number"),
            _unique("Entity", "id"),
            _index("Entity", "salience"),
            _full_text("articleText", "Article", "titleTerms", "summaryTerms"),
            _full_text("entityNames", "Entity", "keys", "words"),
        )
    ),
    Migration(
        schema=(
            _index("Article", "variantOf"),
            _unique("EntityId", "id"),
            _index("EntityId", "mergedInto"),
            _unique("ThemeId", "id"),
            _unique("OutletGroup", "id"),
            _unique("Saga", "id"),
            _index("Saga", "stale"),
            _index("Saga", "salience"),
            _index("Saga", "collection", "ended"),
            _index("Saga", "collection", "revision"),
            _unique("SagaId", "id"),
            _index("SagaId", "saga"),
            _index("SagaId", "chain"),
            _unique("Development", "id"),
            _index("Development", "at"),
            _index("Development", "chain"),
            _index("Development", "collection", "at"),
            _index("Development", "collection", "issued"),
            _unique("DevelopmentId", "id"),
        ),
        data=(
            secrets.migrate,
            chain_ids.migrate,
            follows.migrate,
            google_news.migrate,
            attention.migrate,
            languages.migrate,
            sagas.migrate,
            index_terms.migrate,
            entities.migrate,
        ),
    ),
)

_SET_VERSION = (
    "MERGE (meta:Meta {name: 'schema'}) "
    "SET meta.version = $version, meta.caption = 'schema ' + $version"
)


def version(graph: Graph) -> int:
    """The version of a graph that is whole."""
    return _whole_version(graph, _meta(graph.read))


def _whole_version(graph: Graph, meta: Row) -> int:
    if meta.get("restoring"):
        raise DatabaseError(
            f"The graph at {graph.uri} is only partly restored; wait for `storyline restore` to "
            "end, or run it again if it was interrupted."
        )
    return int(meta.get("version", 0))


def is_restoring(graph: Graph) -> bool:
    meta = _meta(graph.read)
    _refuse_newer(graph, meta.get("version", 0), len(MIGRATIONS))
    return bool(meta.get("restoring"))


def begin_restore(run: Run) -> None:
    run("MATCH (meta:Meta {name: 'schema'}) SET meta.restoring = true")


def finish_restore(run: Run, version: int) -> None:
    """The graph takes its backup's version, so that the later migrations run on that data."""
    run(f"{_SET_VERSION}, meta.restoring = null", version=version)


def _meta(run: Run) -> Row:
    rows = run("MATCH (meta:Meta {name: 'schema'}) RETURN properties(meta) AS meta")
    return dict(rows[0]["meta"]) if rows else {}


def _refuse_newer(graph: Graph, found: int, latest: int) -> None:
    if found > latest:
        raise DatabaseError(
            f"The graph at {graph.uri} has schema version {found}, and this Storyline knows "
            f"versions up to {latest}; upgrade Storyline."
        )


def migrate(graph: Graph, migrations: Sequence[Migration] = MIGRATIONS) -> bool:
    """Apply the steps that the graph has not had. A graph from a later version is left as it is.

    True until `finish_upgrade`, if stored news was migrated and so may have work pending.
    """
    meta = _meta(graph.read)
    found = _whole_version(graph, meta)
    _refuse_newer(graph, found, len(migrations))
    if found == len(migrations):
        return bool(meta.get("upgrading"))
    _create_lock(graph)
    with graph.writing():
        for number in range(version(graph), len(migrations)):
            with graph.transaction() as run:
                for statement in migrations[number].schema:
                    run(statement)
            graph.read("CALL db.awaitIndexes(3600)")
            with graph.transaction() as run:
                for step in migrations[number].data if found else ():
                    step(run)
                run(f"{_SET_VERSION}, meta.upgrading = $old", version=number + 1, old=found > 0)
    return found > 0


def finish_upgrade(run: Run) -> None:
    run("MATCH (meta:Meta {name: 'schema'}) REMOVE meta.upgrading")


def _create_lock(graph: Graph) -> None:
    """The writers' lock needs this constraint, so processes that start together race for it."""
    for attempts_left in (2, 1, 0):
        try:
            with graph.transaction() as run:
                run(_unique("Meta", "name"))
            return
        except DatabaseError:
            if not attempts_left:
                raise
