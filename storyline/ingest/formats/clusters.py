"""The cluster documents of Paterson's TSPOONS: one for each snapshot of Techmeme, from MongoDB."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from storyline.ingest.articles import make_article
from storyline.ingest.dates import Moment, new_york_sighting
from storyline.ingest.document import Document
from storyline.ingest.editions import Cluster, make_edition
from storyline.ingest.reading import Reading, Skip, UnusableError
from storyline.ingest.urls import Link, parse_link
from storyline.model import Article

Record = Mapping[str, Any]

_KEY = re.compile(r"tm_(\d\d-\d\d?-\d\d?)_(\d\d?)-(\d\d)")


def is_cluster(record: Record) -> bool:
    return isinstance(record.get("links"), list) and str(record.get("key")).startswith("tm_")


def read_records(
    document: Document, records: Iterable[tuple[int, Record]], skipped: list[Skip]
) -> Reading:
    pages: defaultdict[datetime, dict[int, tuple[list[Article], list[Article], str]]]
    pages = defaultdict(dict)
    for line, record in records:
        try:
            seen, position = _time_and_position(document.source, record)
            pages[seen.utc][position] = *_articles(record, seen), str(record.get("parent"))
        except UnusableError as problem:
            skipped.append(problem.at(document.source, line))

    editions, shown = [], list[Article]()
    for at, page in sorted(pages.items()):
        clusters: list[Cluster] = []
        index: dict[str, int] = {}
        for position, (articles, posts, parent) in sorted(page.items()):
            clusters.append(Cluster(articles, posts, index.get(parent)))
            index[str(position)] = len(clusters) - 1
            shown += articles + posts
        editions.append(make_edition(at, clusters))
    return Reading(
        document.source, "cluster dump", "techmeme", tuple(shown), tuple(editions), tuple(skipped)
    )


def _time_and_position(source: str, record: Record) -> tuple[Moment, int]:
    key, id = str(record.get("key")), str(record.get("id"))
    if not (time := _KEY.fullmatch(key)) or not re.fullmatch(r"-?\d{1,9}", id):
        raise UnusableError("unreadable key or id", key)
    return new_york_sighting(source, time.expand(r"20\1 \2:\3")), int(id)


def _articles(record: Record, seen: Moment) -> tuple[list[Article], list[Article]]:
    """The articles, headline first, and the tweets."""
    kinds = defaultdict(list)
    for entry in record["links"] if isinstance(record.get("links"), list) else ():
        if isinstance(entry, dict) and (link := parse_link(str(entry.get("link_url", "")))):
            title = entry["title"] if isinstance(entry.get("title"), str) else _title_from(link)
            kinds[str(entry.get("link_type")).lower()].append(make_article(title, link, seen))
    lead, posts = kinds.pop("headline", []), kinds.pop("tweet", [])
    articles = lead + [article for others in kinds.values() for article in others]
    if not articles:
        raise UnusableError("no links", str(record.get("unique_id", "")))
    return articles, posts


def _title_from(link: Link) -> str:
    """These documents keep no titles, so the words of an address stand in."""
    parts = unquote(re.split("[?#]", link.url)[0]).split("/")[3:] or [""]
    words = max((re.findall(r"[^\W_]+", re.sub(r"\.\w+$", "", part)) for part in parts), key=len)
    title = " ".join(word for word in words if not (word.isdigit() and len(word) > 4))
    return title[0].upper() + title[1:] if title.count(" ") > 1 else link.canonical
