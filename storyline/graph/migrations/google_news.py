"""Try Google News links for full text again. They are now fetched from the publisher."""

from storyline.graph.connection import Run


def migrate(run: Run) -> None:
    run(
        "MATCH (a:Article) WHERE a.textDue IS NOT NULL AND a.url CONTAINS '//news.google.' "
        "REMOVE a.textDue"
    )
