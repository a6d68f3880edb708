"""Have every chain summed up again, since sagas compare documents by language and meaning.

The stage that finds sagas has no watermark yet, and so runs over all stored news.
"""

from storyline.graph.connection import Run


def migrate(run: Run) -> None:
    run("MATCH (c:Collection) REMOVE c.documentsRevision, c.resurgenceDue")
