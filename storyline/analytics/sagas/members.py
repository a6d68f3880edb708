"""Describe articles as something that a saga may hold."""

from collections.abc import Mapping, Sequence

from storyline.analytics.text.chain_documents import spread, wordings
from storyline.model import Article
from storyline.model.sagas import Member


def members_of(groups: Mapping[str, Sequence[Article]]) -> list[Member]:
    """A member for each id and its articles, which are in order of time."""
    written = wordings([spread(articles) for articles in groups.values()])
    return [
        Member(id, articles[0].at, articles[-1].at, len(articles), wording)
        for (id, articles), wording in zip(groups.items(), written, strict=True)
    ]
