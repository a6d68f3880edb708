"""The BBC's front-page stories, each with the hours that it spent in the readers' top ten."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from scipy.stats import rankdata

from storyline.analytics.chains.assembly import assemble_chains
from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.chains.snapshot_measures import place
from storyline.analytics.salience.regression_training import Examples
from storyline.analytics.text.kinds import kind_of
from storyline.ingest import ReadOptions, read
from storyline.jobs.edit.salience_model import examples
from storyline.model import Collection, Profile

LATER = datetime(2026, 1, 1, tzinfo=UTC)

type Stories = list[tuple[Profile, int]]


def stories(data: Path) -> tuple[Stories, Stories]:
    """Those of 2025, to train on, and those of 2026, to score."""
    most_read = read(str(data / "bbc-hourly/most-read.csv.gz"), ReadOptions())
    hours = Counter(article for edition in most_read.editions for article in edition.articles)
    pages = read(str(data / "bbc-hourly/front-page.csv.gz"), ReadOptions())
    articles = {a.id: replace(a, kind=kind_of(a)) for a in pages.articles}
    snapshots = [each for edition in pages.editions for each in place("bbc", edition, articles)]
    times = EditionTimes(edition.at for edition in pages.editions)
    profiles = defaultdict(list)
    for chain in assemble_chains(Collection("bbc"), snapshots, times, articles).chains:
        for cover in chain.covers:
            profiles[cover.article].append(chain.profile)
    # An article that left the page and came back is scored once, by its most salient chain.
    found = [(max(each, key=lambda p: p.salience), hours[id]) for id, each in profiles.items()]
    return [s for s in found if s[0].ended < LATER], [s for s in found if s[0].began >= LATER]


def ranked(found: Stories, names: Iterable[str]) -> Examples:
    """As if readers were judges, who rank all the stories by those hours."""
    ranks = rankdata([hours for _, hours in found]) / len(found)
    profiles = {str(number): profile for number, (profile, _) in enumerate(found)}
    keys = ((str(profile.began.date()), id) for id, profile in profiles.items())
    return examples(dict(zip(keys, ranks, strict=True)), profiles, names)
