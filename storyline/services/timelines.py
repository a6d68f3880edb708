"""A timeline: the developments that matter most, of any list of them."""

from collections.abc import Sequence
from dataclasses import replace

from storyline.analytics.developments import selection
from storyline.graph.connection import Row, Run
from storyline.graph.queries import developments
from storyline.graph.queries.listing import Listing, pages

_CANDIDATES = 5  # of the heaviest, for each one that is wanted
_MOST_CHOSEN = 100  # choosing takes quadratic time, so a longer list is simply the heaviest


def key_developments(
    run: Run, keys: Sequence[str], listing: Listing, count: int
) -> dict[str, list[Row]]:
    """For each key, the `count` listed developments that matter most, in order of time."""
    heaviest = replace(listing, order=developments.ORDERS["weight"])
    candidates = _CANDIDATES * count if count <= _MOST_CHOSEN else count
    return {
        key: selection.key_developments([row for _, row in page], count)
        for key, page in pages(run, keys, heaviest, candidates, None).items()
    }
