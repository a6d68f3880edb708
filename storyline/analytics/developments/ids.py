"""Stable development ids. An id stays with the majority of its articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from storyline.model import fingerprint
from storyline.model.developments import Development, DevelopmentId


def inherit(new: Sequence[Development], old: Iterable[DevelopmentId]) -> dict[int, str]:
    """By position in `new`, the oldest of the ids that have most of their articles there."""
    places = defaultdict(list)
    for index, development in enumerate(new):
        for piece in development.pieces:
            places[piece.article].append(index)
    successors: dict[int, str] = {}
    for each in sorted(old, key=lambda each: (each.issued, -len(each.articles), each.id)):
        if votes := Counter(index for article in each.articles for index in places[article]):
            successors.setdefault(max(sorted(votes), key=votes.__getitem__), each.id)
    return successors


def candidate_id(collection: str, development: Development, attempt: int) -> str:
    # The letter keeps a spreadsheet from reading an id such as 1234e567 as a number.
    return "d" + fingerprint(collection, development.first_report, str(attempt), size=7)[1:]
