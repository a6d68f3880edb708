"""The same two articles, as each database, reader and crawler exports them."""

import json
from datetime import datetime
from html import escape

from tests.ingest.shapes import zipped

ARTICLES = [
    ("Fog lifts at the café", "Boats sail again. Crews say “at last”.", "2024-07-15T14:05:00Z"),
    ("Tolls & fares rise", "The board met.", "2024-07-16T08:00:00Z"),
]


def each(write):
    """`write` takes an article's title, body, time and address."""
    return [
        write(title, body, datetime.fromisoformat(at), f"https://tide.example/{n}?a=1&b=2")
        for n, (title, body, at) in enumerate(ARTICLES)
    ]


def joined(write):
    return "".join(each(write))


def word_document(text):
    """Word splits a paragraph into runs anywhere."""
    runs = "<w:p><w:r><w:t>{}</w:t></w:r><w:r><w:t>{}</w:t></w:r></w:p>"
    body = "".join(runs.format(escape(line[:3]), escape(line[3:])) for line in text.split("\n"))
    document = f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


NEXIS_COVER = (
    "Date and Time: Friday, August 2, 2024 1:00:00 PM BST\nJob Number: 1\nDocuments (2)\n"
    "1. May 2024 in review\nClient/Matter: -None-\nNarrowed by:\nNews\n\n"
)
NEXIS = NEXIS_COVER + joined(
    lambda title, body, at, _: (
        f"{title}\nThe Tide\n{at:%B %d, %Y %A %I:%M %p} GMT, Late Edition\n\n"
        f"Copyright 2024 Tide Ltd\nSection:\xa0NEWS; Pg. 3\nLength:\xa09 words\nBody\n\n"
        f"{body.replace('. ', '.\n')}\n\nLoad-Date:\xa0July 20, 2024\n\nEnd of Document\n"
    )
)
LEXISNEXIS = "Download Request: Selected Items: 1-2\n\n" + joined(
    lambda title, body, at, _: (
        f"     1 of 2 DOCUMENTS\n\n     The Tide\n\n   {at:%B %d, %Y %A %I:%M %p} GMT\n"
        f"   Edition 1\n\n{title.replace(' ', '\n', 1)}\n\nBYLINE: Staff\n\nLENGTH: 9 words\n\n"
        f"{body}\n\nLOAD-DATE: July 20, 2024\n\n   Copyright 2024 Tide Ltd\n\n"
    )
)
RULE = "_" * 60 + "\n\n"
PROQUEST = (
    RULE
    + joined(
        lambda title, body, at, _: (
            f"{title}\n\nAuthor: Staff\n\nAbstract: None available.\n\nFull text: {body}\n\n"
            f"Subject: Ports\n\nTitle: {title}\n\nPublication title: The Tide; Dover\n\n"
            f"Publication date: {at:%b %d, %Y}\n\nPublisher: Tide Ltd\n\n"
            f"ProQuest document ID: {at.day}\n\n"
            f"Document URL: https://www.proquest.com/docview/{at.day}\n\n{RULE}"
        )
    )
    + "Contact us at: our site\n"
)
RIS = joined(
    lambda title, body, at, _: (
        f"TY  - NEWS\nT1  - {title}\nJF  - The Tide\nAB  - {body}\nPY  - 2024\n"
        f"Y1  - {at:%Y/%m/%d}/\nPB  - Tide Ltd\nER  - \n\n"
    )
)


def factiva(write):
    articles = "".join(f'<div class="article enArticle">{body}</div>\n' for body in each(write))
    return f"<html><head><style>{'p {} ' * 25_000}</style></head><body>{articles}</body></html>"


FACTIVA = factiva(
    lambda title, body, at, _: (
        f"<p><div>Ports</div><div id=hd><span class='enHeadline'>\n{escape(title)}</span></div>"
        f'<div class="author">Staff</div><div>1,009 words</div><div>{at:%d %B %Y}</div>'
        f"<div>{at:%H:%M}</div><div>The Tide</div><div>TIDE</div></p>"
        f'<p class="articleParagraph enarticleParagraph">{body}</p><p>Document TIDE01</p>'
    )
)
FACTIVA_CODED = factiva(
    lambda title, body, at, _: "<table>{}</table>".format(
        "".join(
            f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{escape(value)}</td></tr>'
            for code, value in zip(
                ("HD", "PD", "ET", "SN", "LP"),
                (title, f"{at:%d %B %Y}", f"{at:%I:%M %p}", "The Tide", body),
                strict=True,
            )
        )
    )
)
SITEMAP = '<urlset xmlns:n="urn:n" xmlns:image="urn:i">\n{}</urlset>'.format(
    joined(
        lambda title, _, at, url: (
            f"<url><loc>{escape(url)}</loc><image:image><image:title>A gull</image:title>"
            "</image:image><n:news><n:publication><n:name>Tide</n:name></n:publication>"
            f"<n:publication_date>{at.isoformat()}</n:publication_date>"
            f"<n:title><![CDATA[{title}]]></n:title></n:news></url>\n"
        )
    )
)
GKG = joined(
    lambda title, _, at, url: (
        f"{at:%Y%m%d%H%M%S}-7\t{at:%Y%m%d%H%M%S}\t1\ttide.example\t{url}{'\t' * 22}"
        f"<PAGE_AUTHORS>Staff</PAGE_AUTHORS><PAGE_TITLE>{escape(title)}</PAGE_TITLE>\n"
    )
)
GKG_BIGQUERY = "DATE,DocumentIdentifier,Extras\n" + joined(
    lambda title, _, at, url: (
        f"20240801000000,{url},<PAGE_PRECISEPUBTIMESTAMP>{at:%Y%m%d%H%M%S}"
        f"</PAGE_PRECISEPUBTIMESTAMP><PAGE_TITLE>{escape(title)}</PAGE_TITLE>\n"
    )
)
NEWS_PLEASE = each(
    lambda title, body, at, url: {
        "date_download": "2024-08-01 00:00:00",
        "date_publish": f"{at:%Y-%m-%d %H:%M:%S}",
        "description": None,
        "maintext": body,
        "title": title,
        "url": url,
    }
)
REDDIT = each(
    lambda title, body, at, url: {
        "kind": "t3",
        "data": {
            "title": escape(title),
            "selftext": body,
            "created": at.timestamp() + 8 * 3600,
            "created_utc": at.timestamp(),
            "permalink": "/r/news/comments/1/",
            "url": url,
        },
    }
)
MINIFLUX = each(
    lambda title, body, at, url: {
        "title": title,
        "url": url,
        "created_at": "2024-08-01T00:00:00Z",
        "published_at": at.isoformat(),
        "content": f"<p>{body}</p>",
        "feed": {"title": "Tide", "site_url": "https://tide.example/"},
    }
)
EVENT_REGISTRY = each(
    lambda title, body, at, url: {
        "uri": "81",
        "date": "2024-08-01",
        "time": "00:00:00",
        "dateTimePub": at.isoformat(),
        "url": url,
        "title": title,
        "body": body,
        "source": {"uri": "tide.example", "title": "Tide"},
    }
)
FRESHRSS = each(
    lambda title, body, at, url: {
        "published": int(at.timestamp()),
        "title": escape(title),
        "alternate": [{"href": url, "type": "text/html"}],
        "origin": {"title": "Tide", "htmlUrl": "https://tide.example/"},
        "content": {"content": f"<p>{body}</p>"},
    }
)


def dumped(value):
    return json.dumps(value, ensure_ascii=False)


EXPORTS = {
    "Nexis": NEXIS,
    "LexisNexis": LEXISNEXIS,
    "ProQuest": PROQUEST,
    "RIS": RIS,
    "Factiva": FACTIVA,
    "Factiva with codes": FACTIVA_CODED,
    "sitemap": SITEMAP,
    "GKG": GKG,
    "GKG from a spreadsheet": GKG.replace("\t", ";").replace("&amp;", "&"),
    "GKG from BigQuery": GKG_BIGQUERY,
    "news-please": "\n".join(map(dumped, NEWS_PLEASE)),
    "Reddit": dumped({"kind": "Listing", "data": {"after": None, "children": REDDIT}}),
    "Miniflux": dumped({"total": 2, "entries": MINIFLUX}),
    "Event Registry": dumped({"articles": {"page": 1, "results": EVENT_REGISTRY}}),
    "FreshRSS": dumped({"title": "Starred", "items": FRESHRSS}),
}
