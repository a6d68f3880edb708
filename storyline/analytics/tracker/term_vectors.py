"""TF-IDF vectors of a window's articles, less what a language or an outlet has in common."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from storyline.analytics.text.words import unit_rows
from storyline.analytics.tracker.arrays import Floats, Indices, numbered
from storyline.analytics.tracker.article_features import CAPITAL, UNKNOWN_CASE, ArticleFeatures

SUMMARY_TERM_WEIGHT = 0.5
# A few articles say little about what is common, so rates are smoothed as if there were this many
# more articles, which share no term.
TERM_SMOOTHING = 100
OUTLET_SMOOTHING = 30


class TermVectors(NamedTuple):
    words: csr_array
    names: csr_array
    titles: csr_array
    name_share: Floats  # of each row of `words`
    informative: Floats  # the share of each summary that is not boilerplate


def term_vectors(
    features: Sequence[ArticleFeatures], language: Indices, outlet: Indices
) -> TermVectors:
    """Weigh each article's terms. `language` and `outlet` number each article's groups.

    A name is a term that the window capitalises in mid-sentence, which needs no tagger and lets
    plain sentences explain the headlines in Title Case. Boilerplate is a term that many summaries
    have and hardly any title does, such as "Comments" or "Continue reading".
    """
    columns = numbered(chain.from_iterable(each.terms for each in features))
    lengths = [len(each.terms) for each in features]
    rows = np.repeat(np.arange(len(features)), lengths)
    starts = np.cumsum([0, *lengths])
    in_title = np.arange(len(rows)) < (starts[:-1] + [each.in_title for each in features])[rows]

    cases = np.frombuffer(b"".join(each.cases for each in features), np.uint8)
    known = np.bincount(columns, cases != UNKNOWN_CASE)
    capitals = np.bincount(columns, cases == CAPITAL)

    def within(groups: Indices) -> tuple[Indices, Indices]:
        """For each use of a term: the articles of its group that have the term, and all of them."""
        keys = groups[rows] * len(columns) + columns
        _, key, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return counts[key], np.bincount(groups)[groups[rows]]

    # A term is as common as it is in the window, the language or the outlet, whichever is most.
    uses = np.bincount(columns)
    rate = (uses[columns] + 0.5) / (len(features) + TERM_SMOOTHING)
    count, size = within(language)
    rate = np.maximum(rate, (count - 1) / (size + TERM_SMOOTHING))
    count, size = within(outlet)
    rate = np.maximum(rate, (count - 3) / (size + OUTLET_SMOOTHING) * (count > size / 5))

    news = np.minimum(10 * (np.bincount(columns, in_title) + 2) / uses, 1)[columns] ** 2
    weights = np.where(in_title, 1, SUMMARY_TERM_WEIGHT * news) * -np.log(rate)
    in_summary = np.bincount(rows, ~in_title, len(features))
    informative = (np.bincount(rows, news * ~in_title, len(features)) + 0.01) / (in_summary + 0.01)

    def matrix(values: Floats) -> csr_array:
        shape = (len(features), max(len(uses), 1))
        layout = columns.astype(np.int32), starts.astype(np.int32)
        vectors = csr_array((values, *layout), shape=shape, dtype=np.float32)
        vectors.eliminate_zeros()
        return unit_rows(vectors)

    # A term of unknown case, as all are in some scripts, may be a name when it is shared. It is
    # hardly held against a cluster that lacks it.
    may_be_name, is_name = ((capitals + prior) / (known + 0.5) for prior in (0.25, 0.1))
    squares = np.bincount(rows, weights**2, len(features)) + 1e-9
    return TermVectors(
        words=matrix(weights),
        names=matrix(weights * np.where(may_be_name > 0.3, may_be_name**2, 0)[columns]),
        titles=matrix(weights * in_title),
        name_share=np.bincount(rows, weights**2 * is_name[columns], len(features)) / squares,
        informative=informative,
    )
