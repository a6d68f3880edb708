"""Have every chain summed up again, since sagas compare documents by language and meaning.

The stages that find sagas and developments have no watermarks yet, and so run over all stored news.
A chain's present headline is kept as the one to use where it has no development.
"""

from storyline.graph.connection import Run


def migrate(run: Run) -> None:
    run("MATCH (c:Collection) REMOVE c.documentsRevision, c.resurgenceDue")
    run("MATCH (c:Chain) WHERE c.peakHeadline IS NULL SET c.peakHeadline = c.headline")
