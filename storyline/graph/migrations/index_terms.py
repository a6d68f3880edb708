"""Index again the articles whose words now have other terms, and have topics counted again."""

from itertools import batched

from storyline.analytics.search.terms import index_terms
from storyline.graph import articles
from storyline.graph.batches import for_each
from storyline.graph.connection import Run

_BATCH = 5000


def migrate(run: Run) -> None:
    [found] = run("MATCH (a:Article) RETURN collect(a.id) AS ids")
    for ids in batched(found["ids"], _BATCH, strict=False):
        for_each(
            run,
            (
                (id, *(" ".join(index_terms(text)) for text in (article.title, article.body)))
                for id, article in articles.by_id(run, ids).items()
            ),
            """
            MATCH (a:Article {id: row[0]}) WHERE [a.titleTerms, a.summaryTerms] <> row[1..]
            SET a.titleTerms = row[1], a.summaryTerms = row[2]
            """,
        )
    run("MATCH (t:Topic) REMOVE t.revision")
