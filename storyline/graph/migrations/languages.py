"""Detect the language of stored articles, and work out every chain's vector and terms again."""

from itertools import batched

from storyline.graph import articles
from storyline.graph.batches import for_each
from storyline.graph.connection import Run
lazy from storyline.analytics.text.languages import language_of

_BATCH = 5000


def migrate(run: Run) -> None:
    [row] = run("MATCH (a:Article) RETURN collect(a.id) AS ids")
    for ids in batched(row["ids"], _BATCH, strict=False):
        for_each(
            run,
            ((id, language_of(article)) for id, article in articles.by_id(run, ids).items()),
            "MATCH (a:Article {id: row[0]}) SET a.language = row[1]",
        )
    run("MATCH (c:Collection) REMOVE c.documentsRevision, c.termsRevision")
