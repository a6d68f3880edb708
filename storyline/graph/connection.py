"""The connection to Neo4j: reads, transactions and jobs' locks."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from secrets import token_hex
from threading import Lock
from typing import Any, Protocol
from zlib import crc32

import neo4j
from neo4j import exceptions

from storyline.errors import DatabaseError, TooSlowError
from storyline.graph import driver_errors, server
from storyline.graph.clock import READER, Clock
from storyline.redaction import redact_address
from storyline.settings import Settings

Row = dict[str, Any]

# The driver logs each error that it raises, and Python would print that beside our plain words.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Run(Protocol):
    """Runs one Cypher statement: `Graph.read`, or what `Graph.transaction` gives."""

    def __call__(self, query: str, /, **parameters: Any) -> list[Row]: ...


_SERVER_AGENT = "storyline-server"
_JOB = "job"  # the mark of the transactions that hold jobs' locks
# A collection's name picks one of these locks. A job on the whole graph takes them all, and so
# keeps out even a collection that is still to be made.
_LOCKS = 64
_LOCK = "UNWIND $names AS name MERGE (lock:Meta {name: name}) SET lock.caption = 'lock'"
_COMMIT_LOCK = "MERGE (lock:Meta {name: 'gate'}) SET lock.caption = 'commit lock'"


class Transaction:
    """Runs statements that are stored together, and counts what they change."""

    def __init__(self, graph: Graph, tx: neo4j.Transaction) -> None:
        self.changes = 0  # to nodes, edges, labels and properties
        self._graph = graph
        self._tx = tx
        self._failure: DatabaseError | None = None

    def __call__(self, query: str, /, **parameters: Any) -> list[Row]:
        if self._failure:  # to each thread that shares it, since the driver's error names no cause
            raise self._failure
        try:
            with driver_errors.translated(self._graph.uri, self._graph.settings):
                rows = _rows(result := self._tx.run(query, parameters))
                n = result.consume().counters
        except DatabaseError as error:
            self._failure = error
            raise
        self.changes += n.nodes_created + n.relationships_created + n.labels_added
        self.changes += n.nodes_deleted + n.relationships_deleted + n.labels_removed
        self.changes += n.properties_set
        return rows


def sees_uncommitted(query: str) -> bool:
    """A full-text search in a transaction can miss nodes that the transaction has changed."""
    return "db.index.fulltext" not in query


class Graph:
    """One Neo4j database. Safe to share between threads."""

    def __init__(self, driver: neo4j.Driver, uri: str, database: str, settings: Settings) -> None:
        self.settings = settings
        self.uri = redact_address(uri)  # for messages
        self._driver = driver
        self._database = database
        # Bookmarks let a read on a cluster see what this process has seen. A single server needs
        # none, and spins on each until the commit under way ends, which slows that commit.
        routed = isinstance(driver, neo4j.Neo4jDriver)
        self._bookmarks = driver.execute_query_bookmark_manager if routed else None
        self._lock_holders: list[neo4j.Transaction] = []
        self._committing = Lock()
        self.clock = Clock(self.read, self._on_leader, database)

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        """Run a statement that changes nothing, trying again through a short outage."""
        return self.read_within(None, query, **parameters)

    def read_between_commits(self, query: str, /, **parameters: Any) -> list[Row]:
        """For a writer's threads: a read that never sees one of their commits half applied."""
        with self._committing:
            return self.read(query, **parameters)

    def read_within(self, seconds: float | None, query: str, /, **parameters: Any) -> list[Row]:
        return self._execute(
            neo4j.Query(query, timeout=seconds), parameters, neo4j.RoutingControl.READ
        )

    @contextmanager
    def still(self, seconds: float | None = None) -> Iterator[None]:
        """Hold back the writers' commits, for this long at most, so that all reads agree."""
        while True:
            tick = self.clock.idle_tick()
            with self._begin(READER, seconds) as tx:
                tx.run("RETURN 1").consume()
                if not self.clock.is_idle_at(tick):
                    continue  # a writer came first
                yield
                unchanged = self.clock.tick() == tick
                with suppress(exceptions.Neo4jError):  # its time may have run out
                    tx.close()
            if unchanged:
                return
            if seconds:
                raise TooSlowError(seconds)
            raise DatabaseError(
                "The graph changed while it was being read; run the command again, and let the "
                "writers' Neo4j account see all transactions."
            )

    @contextmanager
    def transaction(self, on_clock: bool = False) -> Iterator[Transaction]:
        """Run statements that are stored together or not at all.

        Its commit counts on the clock if it is asked to, or is part of `writing`.
        """
        with self._begin(mark := token_hex(8)) as tx:
            yield (run := Transaction(self, tx))
            with self._committing:
                for holder in self._lock_holders:
                    holder.run("RETURN 1").consume()
                if run.changes and (on_clock or self._lock_holders):
                    tx.run(_COMMIT_LOCK).consume()
                    with self.clock.committing(mark):
                        tx.commit()

    @contextmanager
    def writing(self, collections: Iterable[str] | None = None) -> Iterator[None]:
        """Wait until no other job, on any machine, is at work on these collections, or on any.

        The locks belong to an open transaction, so Neo4j frees them if their holder dies. If the
        server restarts, they are gone, and the holder's next commit fails.
        """
        numbers: Iterable[int] = range(_LOCKS)
        if collections is not None:
            numbers = sorted({crc32(name.encode()) % _LOCKS for name in collections})
        with self._locked(_JOB, [f"writer {number}" for number in numbers]) as tx:
            self._lock_holders.append(tx)
            try:
                yield
            finally:
                with self._committing:
                    self._lock_holders.remove(tx)

    def turn(self) -> AbstractContextManager[object]:
        """Collections share articles and entities, so jobs that run side by side write in turn."""
        return self._locked("turn", ["turn"])

    @contextmanager
    def _locked(self, mark: str, names: list[str]) -> Iterator[neo4j.Transaction]:
        with self._begin(mark) as tx:
            tx.run(_LOCK, names=names).consume()
            yield tx
            tx.rollback()

    def has_writer(self) -> bool:
        """Whether any job is running."""
        return self.clock.is_open(_JOB)

    def is_served(self) -> bool:
        """Whether a Storyline server is connected, as far as this account may see."""
        query = "CALL dbms.listConnections() YIELD userAgent WHERE userAgent = $agent RETURN 1"
        try:
            return bool(self.read(query, agent=_SERVER_AGENT))
        except DatabaseError:  # a hosted Neo4j may bar the procedure
            return False

    def _on_leader(self, query: str, /, **parameters: Any) -> list[Row]:
        return self._execute(query, parameters, neo4j.RoutingControl.WRITE)

    def _execute(
        self, query: str | neo4j.Query, parameters: Row, routing: neo4j.RoutingControl
    ) -> list[Row]:
        with driver_errors.translated(self.uri, self.settings):
            try:
                # One round trip. `execute_query` takes three, but can retry.
                with self._session(routing) as session:
                    return _rows(session.run(query, parameters))
            except (exceptions.Neo4jError, exceptions.DriverError) as error:
                if not error.is_retryable():
                    raise
            return self._driver.execute_query(
                query,
                parameters,
                routing,
                self._database,
                result_transformer_=_rows,
                bookmark_manager_=self._bookmarks,
            )

    def _session(self, routing: neo4j.RoutingControl) -> neo4j.Session:
        reads = routing is neo4j.RoutingControl.READ
        return self._driver.session(
            database=self._database,
            default_access_mode=neo4j.READ_ACCESS if reads else neo4j.WRITE_ACCESS,
            bookmark_manager=self._bookmarks,
        )

    @contextmanager
    def _begin(self, mark: str, seconds: float | None = None) -> Iterator[neo4j.Transaction]:
        with (
            driver_errors.translated(self.uri, self.settings),
            self._session(neo4j.RoutingControl.WRITE) as session,
            session.begin_transaction({"storyline": mark}, seconds or 0) as tx,
        ):
            yield tx


@contextmanager
def connect(settings: Settings, serving: bool = False) -> Iterator[Graph]:
    """Connect to the Neo4j of the settings, or else to the data folder's private server."""
    with ExitStack() as stack:
        if settings.neo4j_uri:
            uri, secret = settings.neo4j_uri, settings.neo4j_password
            auth = (settings.neo4j_username, secret.get_secret_value()) if secret else None
            database = settings.neo4j_database
        else:
            address = stack.enter_context(server.lease(settings))
            uri, auth, database = address.uri, (address.username, address.password), "neo4j"
        try:
            if "@" in uri:  # the driver takes a login with a slash in it for a host and port
                raise ValueError
            driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                user_agent=_SERVER_AGENT if serving else "storyline",
                connection_timeout=10,
                max_transaction_retry_time=10,
                liveness_check_timeout=1,  # or the first write after a restart finds a dead socket
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except exceptions.ConfigurationError, ValueError:
            # Not quoted, because a mistyped address may hold a password.
            raise DatabaseError(
                "STORYLINE_NEO4J_URI must be an address like neo4j://host:7687, with the user "
                "and password in STORYLINE_NEO4J_USERNAME and STORYLINE_NEO4J_PASSWORD."
            ) from None
        stack.enter_context(driver)
        graph = Graph(driver, uri, database, settings)
        try:
            _greet(graph)
        except driver_errors.HaltedError:
            stack.enter_context(server.lease(settings))  # waits for the new one
            _greet(graph)
        yield graph


def _greet(graph: Graph) -> None:
    with graph.transaction() as run:  # unlike a read, it fails at once
        run("RETURN 1")


def _rows(result: neo4j.Result) -> list[Row]:
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]
