"""The front pages of Techmeme and its sister sites, in the old layout and the new."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.articles import make_article
from storyline.ingest.dates import Moment, new_york_sighting
from storyline.ingest.document import Document
from storyline.ingest.editions import Cluster, make_edition
from storyline.ingest.outlets import TECHMEME_SITES
from storyline.ingest.reading import Reading, ReadOptions, Skip, UnusableError
from storyline.ingest.urls import parse_link
from storyline.model import Article

_PAGE_TIME = re.compile(r"""pgrdad\s*=\s*['"]([^'"]+)""")
_SPONSORED = ".sponrn, .rsp, .cosp, .ifsp, #topcol2"
_SOCIAL_HEADINGS = frozenset(
    {"tweets", "x", "bluesky", "mastodon", "threads", "linkedin", "forums"}
)
# The old layout mixes posts in with articles.
_SOCIAL_HOST = re.compile(
    r"(?:^|\.)(?:(?:twitter|x|threads|facebook|linkedin|reddit|truthsocial|instagram)\.com"
    r"|threads\.net|bsky\.app|mastodon\.\w+|news\.ycombinator\.com)$"
)


def read(document: Document, options: ReadOptions) -> Reading:
    """The page states its own time, in New York, so `options` has nothing to add."""
    html = document.markup()
    # HTML can nest where its tags seem closed, and parsing takes the square of the depth.
    if html.count("<") > limits.PAGE_TAGS:
        raise InputError(
            f"{document.source} is over the limit of {limits.PAGE_TAGS:,} tags; "
            "save each front page in a file of its own."
        )
    tree = LexborHTMLParser(html)
    page = _Page(document.source, _page_time(document.source, html))
    for sponsor in reversed(tree.css(_SPONSORED)):  # inner ones first
        sponsor.decompose()
    try:
        for cluster in tree.css("#topcol1 div.clus") or tree.css("div.clus"):
            page.add_items(cluster, parent=None)
    except RecursionError:
        raise limits.too_deep(document.source) from None
    if not page.clusters:
        raise InputError(f"{document.source} shows no stories; save the whole front page again.")
    # Part of a page would read as the death of every story below the cut.
    if not re.search(r"</(?:body|html)\s*>", html, re.I):
        raise InputError(f"{document.source} is cut short; save the whole front page again.")
    leads = [cluster.articles[0] for cluster in page.clusters]
    shown = [a for cluster in page.clusters for a in (*cluster.articles, *cluster.social)]
    site = _site(tree, html)
    return Reading(
        document.source,
        f"{site.title()} front page",
        site,
        _one_version_each(leads + shown),
        (make_edition(page.moment.utc, page.clusters),),
        tuple(page.skipped),
    )


class _Page:
    """Collects a page's clusters in the order shown."""

    def __init__(self, source: str, moment: Moment) -> None:
        self.source = source
        self.moment = moment
        self.clusters: list[Cluster] = []
        self.skipped: list[Skip] = []

    def add_items(self, container: LexborNode, parent: int | None) -> None:
        """Related items are children of the item that they follow."""
        latest = parent
        for node in _items_and_related(container):
            if "relitems" in _classes(node):
                self.add_items(node, latest)
            elif cluster := self._cluster(node, parent):
                latest = len(self.clusters)
                self.clusters.append(cluster)

    def _cluster(self, item: LexborNode, parent: int | None) -> Cluster | None:
        anchor = item.css_first("a.ourh") or item.css_first("strong > a")
        body = item.css_first(".ii")
        excerpt = body.text(deep=False).strip().lstrip("—\xa0 ") if body else ""
        if anchor is None:
            self.skipped.append(Skip(self.source, None, "no headline", item.text().strip()))
            return None
        lead = self._article(anchor, excerpt)
        if lead is None:
            return None
        articles, social, heading = [lead], list[Article](), ""
        for node in item.css(".drhed, div.lnkr > a, div.di > a"):
            if node.tag != "a":
                heading = node.text().strip(":\xa0 \n").lower()
            elif article := self._article(node):
                is_social = heading in _SOCIAL_HEADINGS or _is_post(article)
                (social if is_social else articles).append(article)
        return Cluster(articles, social, parent)

    def _article(self, anchor: LexborNode, excerpt: str = "") -> Article | None:
        address = anchor.attributes.get("href") or ""
        try:
            link = parse_link(address)
            if link is None:
                raise UnusableError("not a web address", address)
            return make_article(anchor.text(), link, self.moment, excerpt)
        except UnusableError as problem:
            self.skipped.append(problem.at(self.source, None))
            return None


def _items_and_related(container: LexborNode) -> Iterator[LexborNode]:
    for node in container.iter():
        if _classes(node) & {"item", "heditem", "relitems"}:
            yield node
        elif node.tag == "div":
            yield from _items_and_related(node)


def _classes(node: LexborNode) -> set[str]:
    return set((node.attributes.get("class") or "").split()) if node.tag == "div" else set()


def _is_post(article: Article) -> bool:
    link = parse_link(article.url or "")
    return link is not None and _SOCIAL_HOST.search(link.host) is not None


def _page_time(source: str, html: str) -> Moment:
    stated = _PAGE_TIME.search(html)
    try:
        return new_york_sighting(source, stated[1] if stated else "")
    except UnusableError as problem:
        raise InputError(f"{problem.at(source, None)}; save the whole front page again.") from None


def _site(tree: LexborHTMLParser, html: str) -> str:
    """The first site that the title names, else the one that the page links to most."""
    title = tree.css_first("title")
    named = re.search("|".join(TECHMEME_SITES), title.text().lower()) if title else None
    return named[0] if named else max(TECHMEME_SITES, key=lambda site: html.count(f"{site}.com"))


def _one_version_each(articles: list[Article]) -> tuple[Article, ...]:
    """A page repeats a link under the outlet's name or title. Its first mention counts."""
    first: dict[str, Article] = {}
    for article in articles:
        first.setdefault(article.id, article)
    return tuple(first.values())
