"""The newest alerts as an Atom feed."""

from datetime import UTC, datetime
from html import escape
from xml.etree import ElementTree

from storyline.graph import alerts
from storyline.graph.connection import Run
from storyline.graph.queries.listing import pages
from storyline.jobs.webhook import message

_IN_FEED = 50


def atom_feed(run: Run) -> bytes:
    found = [
        message(run, row) for _, row in pages(run, [""], alerts.listing(None), _IN_FEED, None)[""]
    ]

    def add(parent: ElementTree.Element, **texts: str) -> None:
        for tag, text in texts.items():
            ElementTree.SubElement(parent, tag).text = text

    feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = found[0]["raised"] if found else datetime.now(UTC).isoformat()
    add(feed, id="urn:storyline:alerts", title="Storyline alerts", updated=updated)
    add(ElementTree.SubElement(feed, "author"), name="Storyline")
    for alert in found:
        entry = ElementTree.SubElement(feed, "entry")
        add(
            entry,
            id=f"urn:storyline:alert:{alert['id']}",
            title=alert["title"],
            updated=alert["raised"],
        )
        items = "".join(
            f'<li><a href="{escape(a["url"])}">{escape(a["title"])}</a></li>'
            if a["url"]
            else f"<li>{escape(a['title'])}</li>"
            for a in alert["articles"]
        )
        content = ElementTree.SubElement(entry, "content", type="html")
        content.text = (
            f"<ul>{items}</ul>" if items else f"<p>Chain {alert['chain'] or 'unknown'}</p>"
        )
    body: bytes = ElementTree.tostring(feed, "utf-8", xml_declaration=True)
    return body
