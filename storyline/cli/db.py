"""`db status`, `db start` and `db stop`."""

from contextlib import suppress
from threading import Event

import typer

from storyline.cli.session import opened, settings
from storyline.cli.terminal import say
from storyline.errors import InputError
lazy from storyline.graph import schema, server

app = typer.Typer(no_args_is_help=True, help="See, start or stop the database.")


@app.command()
def status() -> None:
    """Print the database's address, and how to connect other tools."""
    chosen = settings()
    if chosen.neo4j_uri:
        with opened() as graph:
            say(f"Neo4j at {graph.uri} is answering, with schema version {schema.version(graph)}.")
        return
    found = server.status(chosen)
    if found is None:
        say(f"The private Neo4j of {chosen.home} is not running. Any command starts it.")
        return
    say(f"The private Neo4j of {chosen.home} is {'running' if found.ready else 'starting'}.")
    say(f"  address   {found.address.uri}")
    say(f"  user      {found.address.username}")
    say(f"  password  in {found.password_file}")
    say(f"  process   {found.pid}, using {found.memory / 1e6:,.0f} MB")
    say(f"  log       {found.log}")
    say("Give that address, user and password to Neo4j Browser, Gephi's Neo4j plugin or a driver.")
    say("`storyline db start` keeps it running while you use them.")


@app.command()
def start() -> None:
    """Keep the private server running for other tools, until Ctrl-C."""
    _require_private()
    with opened(), suppress(KeyboardInterrupt):
        status()
        Event().wait()


@app.command()
def stop() -> None:
    """Stop the private server now."""
    _require_private()
    say("Stopped." if server.stop(settings()) else "It was not running.")


def _require_private() -> None:
    if settings().neo4j_uri:
        raise InputError("STORYLINE_NEO4J_URI is set, and Storyline does not manage that server.")
