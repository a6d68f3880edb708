"""The driver's errors, as errors that say what is wrong and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j import exceptions

from storyline.errors import DatabaseError
from storyline.graph import server
from storyline.settings import Settings

# After a write to its files has failed, Neo4j refuses everything until it is restarted.
_HALTED = {
    f"Neo.DatabaseError.Transaction.Transaction{what}" for what in ("LogError", "StartFailed")
}


class HaltedError(DatabaseError):
    """The private server had halted, and is being restarted."""


@contextmanager
def translated(uri: str, settings: Settings) -> Iterator[None]:
    private = not settings.neo4j_uri
    try:
        yield
    except exceptions.AuthError as error:
        way_out = (
            "run `storyline db stop` and delete the file neo4j/password in the data folder"
            if private
            else "check STORYLINE_NEO4J_USERNAME and STORYLINE_NEO4J_PASSWORD"
        )
        raise DatabaseError(
            f"Neo4j at {uri} refused the user name or password; {way_out}."
        ) from error
    except exceptions.Neo4jError as error:
        if halted := private and error.code in _HALTED:
            server.restart(settings)
        if private and not isinstance(error, exceptions.ClientError):
            server.require_room(settings)
        if halted:
            raise HaltedError(
                f"Neo4j at {uri} halted after a failed write and is being restarted, so run the "
                "command again."
            ) from error
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            problem = "has no database of that name; check STORYLINE_NEO4J_DATABASE"
        elif error.code in _HALTED:
            problem = "has halted; check that its disk is not full, and restart it"
        else:
            problem = "reported an error: " + " ".join(str(error.message).split()).rstrip(".")
        raise DatabaseError(f"Neo4j at {uri} {problem}.") from error
    except exceptions.DriverError as error:
        if private:
            server.require_room(settings)
        way_out = (
            "it was stopped or restarted, so run the command again"
            if private
            else "check that it is running, and that the address is that of its Bolt port"
        )
        raise DatabaseError(f"Neo4j cannot be reached at {uri}; {way_out}.") from error
