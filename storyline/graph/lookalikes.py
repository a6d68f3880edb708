"""Find the stored articles that incoming ones may be, though their ids differ."""

from collections.abc import Iterable
from datetime import datetime

from storyline.graph.batches import gather
from storyline.graph.connection import Run
from storyline.graph.values import seconds


def titles_within(
    run: Run,
    collection: str,
    spans: Iterable[tuple[datetime, datetime]],
    times: Iterable[datetime] | None,
) -> list[tuple[str, list[str]]]:
    """The id and titles of a collection's articles in these spans of time.

    With `times`, an article that has a publisher's address counts only if it is dated at one.
    """
    return gather(
        run,
        ([seconds(start), seconds(end)] for start, end in spans),
        """
        MATCH (a:Article) USING INDEX a:Article(at)
        WHERE datetime({epochSeconds: key[0]}) <= a.at <= datetime({epochSeconds: key[1]})
          AND ($times IS NULL OR a.url IS NULL OR a.url CONTAINS '//news.google.'
               OR a.at.epochSeconds IN $times)
          AND $collection IN [(a)-[:IN]->(c) | c.name]
        """,
        "[a.id, [a.title] + coalesce(a.earlierTitles, [])]",
        collection=collection,
        times=None if times is None else list(map(seconds, times)),
    )
