"""Check whether Neo4j answers queries, and explain a failed start."""

import re

lazy from neo4j import GraphDatabase
lazy from neo4j.exceptions import AuthError, DatabaseUnavailable, DriverError, Neo4jError

from storyline.errors import DatabaseError
from storyline.graph.server.configuration import USERNAME
from storyline.graph.server.folder import Folder, read_text


def answers(folder: Folder) -> bool:
    """Whether the database runs a query. An open port does not prove that."""
    auth = USERNAME, read_text(folder.password)
    try:
        with GraphDatabase.driver(folder.uri(), auth=auth, connection_timeout=5) as driver:
            try:
                with driver.session() as session:
                    session.run("MATCH (n) RETURN n LIMIT 0").consume()
                return True
            except DatabaseUnavailable:
                with driver.session(database="system") as session:
                    state = session.run("SHOW DEFAULT DATABASE YIELD statusMessage").value()
                if any(state):
                    raise DatabaseError(
                        "Neo4j cannot open the graph, whose files may be damaged; "
                        f"see {folder.log.with_name('debug.log')}."
                    ) from None
    except AuthError as error:
        raise DatabaseError(
            f"Neo4j refuses the password in {folder.password}; "
            "delete that file to have a new one made."
        ) from error
    except DriverError, Neo4jError:
        pass
    return False


def explain_exit(folder: Folder) -> DatabaseError:
    """The error for a Neo4j that ended while starting, with the root cause from its log."""
    log = read_text(folder.log)
    causes = (
        re.findall(r"^Caused by: [\w.$]+: (.+)", log, re.MULTILINE)
        or re.findall(r"^(?:Invalid|Too small|Could not reserve|Error:) .+", log, re.MULTILINE)[:1]
        or re.findall(r"(?:Exception:|Error:| ERROR) (.+)", log)
    )
    cause = f" ({causes[-1].strip().rstrip('.')})" if causes else ""
    return DatabaseError(f"Neo4j stopped while starting{cause}; see {folder.log}.")
