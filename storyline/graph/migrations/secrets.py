"""Remove the passwords and keys that release 0.1.0 copied out of sources' addresses.

A source keeps its own address whole, since it is polled there.
"""

import re

from storyline.graph.batches import for_each
from storyline.graph.connection import Run
from storyline.redaction import keys_in, redact, redact_source_text, without_keys, without_login
lazy from storyline.ingest import article_id

# A link such as "#post" became the feed's own address, query and all, with that fragment.
_FEED_WITH_FRAGMENT = re.compile(r"[^?]*[./](?:xml|rss|atom|json|feed)/?\?[^#]*#", re.I)


def migrate(run: Run) -> None:
    sources = run(
        "MATCH (s:Source) RETURN s.id AS id, s {.name, .caption, .problem} AS texts, "
        "[s.url] + coalesce(s.formerUrls, []) AS addresses"
    )
    for source in sources:
        texts = {
            name: redact_source_text(text, source["addresses"])
            for name, text in source["texts"].items()
            if text
        }
        run("MATCH (s:Source {id: $id}) SET s += $texts", id=source["id"], texts=texts)
    _clean_links(run, [address for source in sources for address in source["addresses"]])
    _clean_outlets(run)


def _clean_links(run: Run, addresses: list[str]) -> None:
    keys = frozenset(key for address in addresses for key in keys_in(address))
    feeds = set(map(without_login, addresses))

    def cleaned(url: str) -> str:
        url = without_login(url)
        page, hash, fragment = url.partition("#")
        if page in feeds or _FEED_WITH_FRAGMENT.match(url):
            return page.partition("?")[0] + hash + fragment
        return without_keys(url, keys)

    rows = run(
        "MATCH (a:Article) WHERE a.url CONTAINS '@' OR a.url CONTAINS '?' "
        "RETURN a.id AS id, a.url AS url"
    )
    changed = []
    for row in rows:
        if (url := cleaned(row["url"])) != row["url"]:
            # An id that was made from a key stays, and the next poll finds it by its clean link.
            renamed = article_id(row["url"]) == row["id"] != article_id(url)
            changed.append((row["id"], url, article_id(url) if renamed else None))
    for_each(
        run,
        changed,
        "MATCH (a:Article {id: row[0]}) "
        "SET a.url = row[1], a.variantOf = coalesce(row[2], a.variantOf)",
    )


def _clean_outlets(run: Run) -> None:
    """An address that did not parse was taken for an outlet's name."""
    names = [row["name"] for row in run("MATCH (o:Outlet) RETURN o.name AS name")]
    taken = set(names)
    for old in names:
        if (new := redact(old)) == old:
            continue
        while new in taken:  # outlets stay apart, so that no stored count changes
            new += "*"
        taken.add(new)
        run(
            """
            MATCH (o:Outlet {name: $old}) SET o.name = $new, o.caption = $new
            WITH o MATCH (a:Article)-[:PUBLISHED_BY]->(o) SET a.outlet = $new
            """,
            old=old,
            new=new,
        )
        run(
            """
            MATCH (d:Day) WHERE $old IN d.outlets
            SET d.outlets = [name IN d.outlets | CASE name WHEN $old THEN $new ELSE name END]
            """,
            old=old,
            new=new,
        )
