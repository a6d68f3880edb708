"""Turn what a user typed into a query for the index, expanded if they asked."""

from enum import StrEnum

from storyline.analytics.search import expansion
from storyline.analytics.search.lucene import compile_search
from storyline.graph.connection import Graph
from storyline.graph.queries import search
from storyline.model.search import Search
lazy from storyline.ingest.mediawiki import MediaWiki
lazy from storyline.ingest.wikimedia import suggested_pages


class Expansion(StrEnum):
    NONE = "none"
    CORPUS = "corpus"
    WIKIPEDIA = "wikipedia"


def prepare(
    graph: Graph, text: str, any_word: bool, expand: Expansion, collection: str | None
) -> Search:
    plain = compile_search(text, any_word)
    if expand is Expansion.NONE or not plain.phrases:
        return plain
    if expand is Expansion.CORPUS:
        texts = search.best_texts(graph.read, plain.lucene, collection, expansion.FEEDBACK)
        return compile_search(
            text, any_word, expansion.from_matches(texts, plain.phrases, any_word)
        )

    wikipedia = MediaWiki(graph.settings.wikipedia_api, graph.settings.contact, patience=5)
    titles = suggested_pages(wikipedia, text)
    return compile_search(text, any_word, expansion.from_titles(titles))
