"""One article in each of the shapes that need no file of their own."""

import io
import json
import tarfile
import zipfile
from datetime import UTC, datetime
from html import escape

import openpyxl
import pyarrow
from pyarrow import parquet

URL = "https://post.example/bridge"
AT = datetime(2024, 3, 5, 14, 5, tzinfo=UTC)
EXPECTED = [("Ferry’s last trip", "post.example", AT)]
TITLE = EXPECTED[0][0]
CSV = f"title,url,date\n{TITLE},{URL},{AT.isoformat()}\n".encode()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet_file(**columns):
    parquet.write_table(pyarrow.table(columns), file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as tar:
        for name, data in files.items():
            (entry := tarfile.TarInfo(name)).size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return file.getvalue()


NEWSAPI = {
    "source": {"id": None, "name": "Post"},
    "title": f"{TITLE} - Post",
    "description": None,
    "url": URL,
    "publishedAt": "2024-03-05T14:05:00Z",
}
SHAPES = {
    "NewsAPI": json.dumps({"status": "ok", "totalResults": 1, "articles": [NEWSAPI]}),
    "two pages end to end": json.dumps({"articles": []}) + json.dumps({"articles": [NEWSAPI]}),
    "an array": json.dumps([NEWSAPI], indent=2),
    "GDELT": json.dumps(
        {"articles": [{"url": URL, "title": TITLE, "seendate": "20240305T140500Z"}]}, indent=2
    ),
    "Media Cloud": f"stories_id,publish_date,title,url\n7,2024-03-05 14:05:00,{TITLE},{URL}\n",
    "JSON Feed": json.dumps(
        {
            "version": "https://jsonfeed.org/version/1.1",
            "home_page_url": "https://post.example/",
            "items": [
                {"url": "/bridge", "title": TITLE, "date_published": "2024-03-05T15:05+01:00"}
            ],
        }
    ),
    "RSS in JSON": json.dumps(
        {
            "rss": {
                "channel": {
                    "item": {"title": TITLE, "link": URL, "pubDate": "5 Mar 2024 14:05 GMT"}
                }
            }
        }
    ),
    "AG's XML": '<?xml version="1.0"?>\n<all_news>\n'
    f"<source>Post</source><url>{URL}</url><title>Ferry #8217;s\\last trip</title>"
    "<image>none</image><category>World</category><description>One\nline</description><rank>5</rank>"
    "<pubdate>2024-03-05 14:05:00</pubdate>\n</all_news>",
    "AG's dump": f"Post\t{URL}\tFerry #8217;s last trip\tnone\tWorld\tOne\\\nline\t5\t"
    "2024-03-05 14:05:00\t\\N\n",
    "xlsx": workbook(
        [["Notes"]],
        [["Our cuttings"], [], ["Date", "Headline", "Link"], [AT.replace(tzinfo=None), TITLE, URL]],
    ),
    "Parquet": parquet_file(
        title=pyarrow.array([TITLE]).dictionary_encode(),
        url=[URL],
        published=pyarrow.array(
            [int(AT.timestamp()) * 10**9 + 1], pyarrow.timestamp("ns", "Asia/Tokyo")
        ),
    ),
}


def _listed(title, host, name):
    outlet = f'&nbsp;<font color="#6f6f6f">{name}</font>'
    return f'<li><a href="https://{host}/x">{title}</a>{outlet}</li>'


_RELATED = (
    _listed(TITLE, "post.example", "Post")
    + _listed("Last ferry", "quay.example", "Quay")
    + '<li><a href="https://news.google.com/stories/1">Full coverage</a></li>'
)
GOOGLE_NEWS = f"""<rss version="2.0"><channel><title>Top stories - Google News</title>
<link>https://news.google.com/?ceid=GB:en</link>
<lastBuildDate>6 Mar 2024 09:00 GMT</lastBuildDate>
<item><title>{TITLE} - Post</title><link>https://post.example/x</link>
  <pubDate>5 Mar 2024 14:05 GMT</pubDate><description>{escape(_RELATED)}</description></item>
<item><title>Fog lifts - The Tide</title><link>https://news.google.com/rss/articles/opaque</link>
  <source url="https://tide.example">The Tide</source></item>
</channel></rss>"""
