"""Find the articles of any subject: stories, themes, entities, searches, terms, or a dossier."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from storyline.analytics.hotness import topics
from storyline.analytics.search.lucene import any_of, compile_search, in_titles, two_of
from storyline.graph import collections
from storyline.graph.connection import Run
from storyline.graph.queries.hits import Finder, Hit
from storyline.model import Dossier, Rules, Selection
from storyline.services import entity_lookup

_FEW = 20  # terms; up to this many, Lucene is asked for every pair of them


def finder(run: Run, collection: str, since: datetime | None = None) -> Finder:
    return Finder(run, scope(run, collection), since)


def scope(run: Run, collection: str) -> str | None:
    """The collection as a filter; None if it is the only one, since filtering articles is slow."""
    return collection if len(collections.all_collections(run)) > 1 else None


def select(find: Finder, subject: Dossier, rules: Rules = topics.any_match()) -> list[Hit]:
    """Each article of a subject once. A chain or entity that no longer exists adds none."""
    find = replace(find, categories=rules.categories)
    found = {hit[0]: hit for hit in _hits(find, subject.included, rules)}
    for id, _, _ in _hits(find, subject.excluded, replace(rules, titles_only=False)):
        found.pop(id, None)
    return [hit for hit in found.values() if rules.panel is None or hit[2] in rules.panel]


def rule_for(subject: Dossier, rules: Rules) -> str | None:
    """How a subject's terms are matched, in words; None if it has none."""
    return topics.rule(rules) if subject.included.terms or subject.excluded.terms else None


def _hits(find: Finder, selection: Selection, rules: Rules) -> Iterator[Hit]:
    entities = filter(None, (entity_lookup.find(find.run, name) for name in selection.entities))
    searches = (compile_search(text, any_word=False) for text in selection.searches)
    yield from find.of_sagas(selection.sagas)
    yield from find.of_developments(selection.developments)
    yield from find.of_chains(selection.chains)
    yield from find.of_themes(selection.themes)
    yield from find.of_entities([entity.id for entity in entities], rules.titles_only)
    yield from find.matching(in_titles(s) if rules.titles_only else s.lucene for s in searches)
    yield from find.with_ids(selection.articles)
    if selection.terms:
        yield from _on_topic(find, selection.terms, rules)


def _on_topic(find: Finder, terms: Sequence[str], rules: Rules) -> Iterator[Hit]:
    """The index finds the articles with any match, and only those still in doubt are read."""
    phrases = topics.phrases(terms)
    titles, summaries = (any_of(field, phrases) for field in ("titleTerms", "summaryTerms"))
    if rules.titles_only:
        rules, summaries = replace(rules, summary_weight=0), []
    if topics.is_on_topic(1, 0, rules) and topics.is_on_topic(0, 1, rules):
        yield from find.matching([*titles, *summaries])
        return
    if topics.is_on_topic(1, 0, rules):
        yield from find.matching(titles)
        if summaries and len(phrases) <= _FEW:
            summaries = [f"({two_of('summaryTerms', phrases)})"]
        doubtful = [
            f"+{summary} -{title}" for summary, title in zip(summaries, titles, strict=False)
        ]
    else:
        doubtful = [*titles, *summaries]
    count = topics.matcher(phrases)
    for id, at, outlet, title, summary in find.matching_with_terms(doubtful):
        if topics.is_on_topic(count(title), count(summary), rules):
            yield id, at, outlet
