"""Recognise a table's columns (title, URL, date and so on) by their usual names."""

import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from storyline.errors import InputError
from storyline.ingest.reading import ReadOptions
from storyline.ingest.text import plain, shorten

HEADER_WITHIN = 50  # lines; a title and notes may stand above the header


class Row(NamedTuple):
    """A row's cells as written; empty where the table has no such column."""

    line: int
    title: str
    url: str
    summary: str
    outlet: str
    feed: str
    published: str
    captured: str  # when the page was seen
    date: str  # either of those
    time: str  # either of those, or the time of day that completes one
    position: str
    cluster: str
    parent: str

    @classmethod
    def of_article(
        cls, line: int, title: str, published: str, outlet: str, summary: str = "", url: str = ""
    ) -> Row:
        return cls(line, title, url, summary, outlet, "", published, *[""] * 6)

    @property
    def article_time(self) -> str:
        return self._completed(self.published.strip() or self.date.strip() or self.captured)

    @property
    def page_time(self) -> str:
        # Beside a full `time`, `published` is the article's own and not the page's.
        has_full_time = self.time and not _TIME_OF_DAY.match(self.time)
        published = "" if has_full_time else self.published
        return self._completed(self.captured or self.date or published)

    def _completed(self, date: str) -> str:
        if not self.time or ":" in date:
            return date
        if _TIME_OF_DAY.match(self.time):
            return f"{date} {self.time}"
        return self.time if ":" in self.time or not date else date


_TIME_OF_DAY = re.compile(r"\s*\d{1,2}(?:[:h]\d\d|(?:\.\d\d)? ?[ap]\.?m)", re.I)

# In Row's order, the likeliest name first. Case, spaces and punctuation do not count.
_NAMES = {
    "title": "title headline head_line article_title news_title story_title web_title heading "
    "headline_text titel titre titulo título titolo titular tytuł überschrift schlagzeile "
    "headlines titles news_headline page_title document_title",
    "url": "url link article_url article_link web_url canonical_url story_url permalink href uri "
    "source_url document_url news_url canonical alternate links urls lien enlace",
    "summary": "summary description abstract snippet excerpt short_description standfirst teaser "
    "lead_paragraph lede lead text content body article_text full_text article main_text "
    "article_body article_content self_text summaries descriptions beschreibung zusammenfassung "
    "résumé resumen resumo texte texto testo",
    "outlet": "outlet domain source_domain media_url pub_title publication_title publisher "
    "publication source source_name media_name site hostname newspaper publication_name "
    "source_title news_source origin outlets sources quelle medium zeitung journal fuente fonte "
    "bron źródło",
    "feed": "feed feed_url",
    "published": "published published_at published_date publish_date pub_date date_published "
    "publication_date web_publication_date published_on published_time publish_time "
    "publication_time published_utc posted posted_at date_posted posted_date posted_on post_date "
    "date_publish date_time_pub date_of_publication article_date news_date created_utc "
    "erscheinungsdatum veröffentlicht date_de_publication fecha_de_publicación",
    "captured": "timestamp edition_time snapshot_time captured_at scraped_at crawled_at "
    "fetched_at collected_at seen_at seen_date seen captured scraped ts at date_download",
    "date": "date datetime date_utc datetime_utc day datum fecha created_at created updated_at "
    "updated date_created created_date dates",
    "time": "time time_utc uhrzeit zeit heure hora ora tijd godzina",
    "position": "position rank pos ranking slot",
    "cluster": "cluster cluster_id story story_id group",
    "parent": "parent parent_id parent_cluster parent_cluster_id parent_position parent_rank",
}
_ASIDE = re.compile(r"\(.*?\)|[\W_]")


def find_columns(names: Sequence[str], options: ReadOptions = ReadOptions()) -> list[int | None]:
    """For each of Row's cells, the index of the column that holds it."""
    names = _renamed(names, options)
    indexes = {_key(name): index for index, name in reversed(list(enumerate(names)))}
    return [next((indexes[key] for key in keys if key in indexes), None) for keys in _KEYS]


def cell_picker(names: Sequence[str], options: ReadOptions) -> itemgetter[Any]:
    """Picks Row's cells from a record that has one empty value appended, for absent columns."""
    return itemgetter(*(len(names) if i is None else i for i in find_columns(names, options)))


def _renamed(names: Sequence[str], options: ReadOptions) -> Sequence[str]:
    """The names, with each column that the user mapped under the likeliest name for its role."""
    if not options.columns:
        return names
    usual = {_key(name): _likeliest(role) for role, name in options.columns}
    return [usual.get(_key(name), "" if _key(name) in usual.values() else name) for name in names]


def has_needed_columns(names: Sequence[str], options: ReadOptions) -> bool:
    found = _roles(names, options)
    dated = not found.isdisjoint(("published", "captured", "date", "time"))
    return "title" in found and dated and not _unmatched(names, options)


def missing_columns(source: str, names: Sequence[str], options: ReadOptions) -> InputError:
    """The error for a table that lacks a title, a date, or a column that the user mapped."""
    shown = shorten(plain(", ".join(names[:30])), 120)
    if absent := _unmatched(names, options):
        return InputError(f'{source} has no column "{absent[0]}" among "{shown}"; check --map.')
    role, key = ("date", "published") if "title" in _roles(names, options) else ("title", "title")
    return InputError(
        f'{source} has no {role} column among "{shown}"; name one "{key}", '
        f"or pass --map {key}=NAME."
    )


def _unmatched(names: Sequence[str], options: ReadOptions) -> list[str]:
    return [name for _, name in options.columns if _key(name) not in map(_key, names)]


def _likeliest(role: str) -> str:
    """A role may be given by any of its usual names."""
    for keys in _KEYS:
        if _key(role) in keys:
            return keys[0]
    raise InputError(f'--map has no role "{role}"; use one of {", ".join(_NAMES)}.')


def _roles(names: Sequence[str], options: ReadOptions) -> set[str]:
    columns = zip(_NAMES, find_columns(names, options), strict=True)
    return {role for role, index in columns if index is not None}


def _key(name: str) -> str:
    return _ASIDE.sub("", name[:100].casefold())


_KEYS = [[_key(name) for name in names.split()] for names in _NAMES.values()]
