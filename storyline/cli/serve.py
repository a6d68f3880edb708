"""`serve` and `demo`."""

import os
import socket
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Annotated

import typer
lazy import uvicorn
lazy from uvicorn.supervisors import Multiprocess

from storyline.cli.ingest import print_report
from storyline.cli.session import opened, settings
from storyline.cli.terminal import progress_bar, say
from storyline.cli.top import top
from storyline.cli.watch import FullText, keep_watching
from storyline.errors import InputError
lazy from storyline.api.client import asker
lazy from storyline.api.execution.limits import MAX_BODY
lazy from storyline.api.http.access import Access
lazy from storyline.api.http.app import served_app, worker_app
lazy from storyline.graph.connection import Graph
lazy from storyline.jobs.collect.ingest import ingest
lazy from storyline.jobs.webhook import keep_delivering

SAMPLE = Path(__file__).parent.parent / "sample"
_LOOPBACK = "127.0.0.1"
_MOST_WORKERS = 4
_LAST_ANSWERS = 5  # seconds that requests have to finish after Ctrl-C

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[str, typer.Option(help="Beyond loopback, reading needs STORYLINE_TOKEN.")]
Public = Annotated[bool, typer.Option("--public", help="Let anyone read, with no token.")]
Workers = Annotated[
    int | None,
    typer.Option(min=1, help="Processes that answer requests: one for each core, up to four."),
]
Watch = Annotated[bool, typer.Option("--watch", help="Poll the sources too.")]


def serve(
    port: Port = 8000,
    host: Host = _LOOPBACK,
    public: Public = False,
    workers: Workers = None,
    watch: Watch = False,
    full_text: FullText = False,
) -> None:
    """Serve the explorer and the GraphQL API."""
    access = Access.of(settings(), host, public)
    workers = workers or min(os.process_cpu_count() or 1, _MOST_WORKERS)
    with opened(serving=True) as graph:
        stop = Event()
        if watch:
            Thread(target=keep_watching, args=(graph, full_text, stop), daemon=True).start()
        try:
            _serve(graph, access, _listen(host, port), host, workers)
        finally:
            stop.set()


def demo(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default 8000 or, if that is in use, any."),
    ] = None,
) -> None:
    """Load two weeks of fictional news as the collection "sample", and serve it."""
    access = Access.of(settings(), _LOOPBACK, public=False)
    with opened(serving=True) as graph:
        with progress_bar() as progress:
            report = ingest(graph, [str(SAMPLE)], "sample", progress=progress)
        print_report(report)
        say()
        top(collection="sample", limit=8)
        say()
        try:
            listener = _listen(_LOOPBACK, 8000 if port is None else port)
        except InputError:
            if port is not None:
                raise
            listener = _listen(_LOOPBACK, 0)
        _serve(graph, access, listener, _LOOPBACK, 1, _showpiece(graph))


def _showpiece(graph: Graph) -> str:
    """The page of a story that splits, in as large a saga as may be."""
    query = '{ chains(collection: "sample", event: SPLIT) { nodes { id saga { chainCount } } } }'
    chains = asker(graph)(query)["chains"]["nodes"]
    best = max(chains, key=lambda chain: chain["saga"]["chainCount"], default=None)
    return f"/story/{best['id']}" if best else "/?collection=sample"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise InputError(
            f"Cannot serve on {_address(host, port)} ({cause}); try --port."
        ) from error
    # Connections inherit this. Without it, each response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _serve(
    graph: Graph, access: Access, listener: socket.socket, host: str, workers: int, page: str = "/"
) -> None:
    config = uvicorn.Config(
        partial(served_app, graph, access)
        if workers == 1
        else partial(worker_app, graph.settings, access, os.getpid()),
        factory=True,
        workers=workers,
        log_level="warning",
        ws_max_size=MAX_BODY,
        timeout_worker_healthcheck=60,  # a busy one must not be taken for dead
        timeout_graceful_shutdown=_LAST_ANSWERS,
    )
    Thread(target=keep_delivering, args=(graph,), daemon=True).start()
    address = f"http://{_address(host, listener.getsockname()[1])}"
    say(f"GraphQL is at {address}/graphql and the explorer at {address}{page} (Ctrl-C stops them)")
    with listener, suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()
