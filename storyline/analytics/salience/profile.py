"""A chain's salience profile."""

from collections.abc import Mapping, Sequence
from math import fsum

from storyline.analytics.chains.edition_times import HOUR, EditionTimes
from storyline.analytics.salience.weighted import salience
from storyline.model import (
    Article,
    Event,
    Kind,
    MeasuredSnapshot,
    Profile,
    SnapshotState,
    Weighting,
)


def profile(
    snapshots: Sequence[MeasuredSnapshot],
    states: Mapping[str, SnapshotState],
    sources: Mapping[str, Sequence[MeasuredSnapshot]],
    articles: Sequence[Article],
    timeline: EditionTimes,
    weighting: Weighting,
) -> Profile:
    """Sum up a chain from its snapshots, in time order, and the snapshots that link to each.

    The tracker's editions are too coarse to date a story, so its chains go by their `articles`,
    which are oldest first.
    """
    count = len(snapshots)
    editions, hours = longest_path(snapshots, sources, timeline)
    dated = articles if timeline.tracking else snapshots
    began, ended = dated[0].at, dated[-1].at
    events = [event for measured in snapshots for event in states[measured.id].events]
    best = min(snapshots, key=lambda s: (s.snapshot.position, -s.edition_size))
    peak = max(snapshots, key=lambda measured: salience(measured, 1, weighting))
    return Profile(
        headline=peak.snapshot.headline,
        salience=fsum(states[measured.id].salience for measured in snapshots),
        began=began,
        ended=ended,
        alive=snapshots[-1].at == timeline.times[-1],
        article_count=len({a for measured in snapshots for a in measured.snapshot.articles}),
        average_articles=sum(measured.snapshot.size for measured in snapshots) / count,
        cardinality=count,
        duration_editions=editions,
        duration_hours=(ended - began) / HOUR if timeline.tracking else hours,
        average_sub_clusters=sum(measured.children for measured in snapshots) / count,
        share_of_discourse=fsum(p.share for p in snapshots) / len({p.at for p in snapshots}),
        best_position=best.snapshot.position / best.edition_size,
        cohesiveness=fsum(measured.cohesiveness for measured in snapshots) / count,
        split_count=events.count(Event.SPLIT),
        merge_count=events.count(Event.MERGE),
        live_share=sum(article.kind is Kind.LIVE for article in articles) / len(articles),
    )


def longest_path(
    snapshots: Sequence[MeasuredSnapshot],
    sources: Mapping[str, Sequence[MeasuredSnapshot]],
    timeline: EditionTimes,
) -> tuple[int, float]:
    """The number of editions on the longest path through a chain, and the sum of their hours."""
    longest: dict[str, tuple[int, float]] = {}
    for measured in snapshots:
        interval = timeline.spacing(measured.at).hours
        paths = [(1, interval)]
        for source in sources.get(measured.id, ()):
            editions, hours = longest[source.id]
            # A manual link may join two snapshots of one edition.
            if source.at < measured.at:
                editions, hours = editions + 1, hours + interval
            paths.append((editions, hours))
        longest[measured.id] = max(paths)
    return max(longest.values())
