"""One article's mentions, summed for each entity that they mean."""

from collections import defaultdict
from collections.abc import Iterable
from math import prod

from storyline.analytics.entities.entity import Resolved
from storyline.model import Mention


def by_entity(
    mentions: Iterable[Mention], meanings: Iterable[Resolved]
) -> dict[str, dict[str, object]]:
    """For each entity's id: its count, relevance and sentiment, and the ways it was written.

    Each way of naming it is a further reason to think it central, so relevance is
    `1 − Π(1 − relevance)`. Sentiment is the mean over every use of a name.
    """
    by_text = {mention.text: mention for mention in mentions}
    grouped: defaultdict[str, list[Resolved]] = defaultdict(list)
    for meaning in meanings:
        if meaning.entity:
            grouped[meaning.entity].append(meaning)
    sums: dict[str, dict[str, object]] = {}
    for entity, found in grouped.items():
        found.sort()
        written = [by_text[meaning.text] for meaning in found]
        count = sum(mention.count for mention in written)
        sums[entity] = {
            "count": count,
            "relevance": round(1 - prod(1 - mention.relevance for mention in written), 3),
            "sentiment": round(sum(m.sentiment * m.count for m in written) / count, 3),
            "texts": [meaning.text for meaning in found],
            "types": [str(meaning.type) for meaning in found],
            "confirmed": [meaning.confirmed for meaning in found],
        }
    return sums
