"""Feeds and tables with the flaws that real ones have."""

import json
from html import escape

import pytest

from storyline.errors import InputError
from tests.ingest.shapes import zipped

FOG = "https://tide.example/fog"
TITLE, LINK = "<title>Fog lifts</title>", f"<link>{FOG}</link>"
GOOGLE = "https://news.google.com/rss/articles/CBMiQQ"


def rss(*items, encoding="utf-8"):
    body = "".join(f"<item>{item}</item>" for item in items)
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\n'
        '<rss version="2.0" xmlns:m="http://search.yahoo.com/mrss/"><channel>'
        f"<lastBuildDate>2024-08-01T00:00Z</lastBuildDate>{body}</channel></rss>"
    )


def atom(*entries):
    link = '<link href="https://tide.example/"/>'
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{link}{"".join(entries)}</feed>'


def gdelt(*titles):
    rows = (
        f'{{"url": "{FOG}/{n}", "title": "{title}", "seendate": "20240715T140500Z"}}'
        for n, title in enumerate(titles)
    )
    return f'{{"articles": [{", ".join(rows)}]}}'


def values(reading, field):
    found = [getattr(article, field) for article in reading.articles]
    return [f"{at:%Y-%m-%d %H:%M}" for at in found] if field == "at" else found


# Each case is an input, a field of its articles, and the right values.
CASES = {
    "a stray byte in UTF-8": (
        rss("<title>Crêpes “sold out”</title>", "<title>Ann#s quay</title>")
        .encode()
        .replace(b"#", b"\x92"),
        "title",
        ["Crêpes “sold out”", "Ann’s quay"],
    ),
    "a stray byte in a Chinese table": (
        "title,date\n渡轮恢复运行,2024-07-15\nSea#wall,2024-07-15".encode().replace(b"#", b"\xa0"),
        "title",
        ["渡轮恢复运行", "Sea wall"],
    ),
    "text that was decoded wrongly before": (
        "title,date\nOmanâ\x80\x99s port,2024-07-15\nCafÃ© shuts,2024-07-15\nSÃO JOÃO,2024-07-15",
        "title",
        ["Oman’s port", "Café shuts", "SÃO JOÃO"],
    ),
    "bare ampersands": (
        rss("<title>B&Q & M&S <![CDATA[in R&D]]> &eacute;t&#233;</title>"),
        "title",
        ["B&Q & M&S in R&D été"],
    ),
    "a parameter that starts like an entity": (
        rss(f"{TITLE}<link>{FOG}?a=1&copy=1&reg=2&amp;sect=3</link>"),
        "url",
        [f"{FOG}?a=1&copy=1&reg=2&sect=3"],
    ),
    "tags in Atom's text": (
        atom(
            '<entry><title type="text">Use &lt;script&gt; or &lt;b&gt;x&lt;/b&gt;</title></entry>',
            '<entry><title type="html">&lt;b&gt;Ban&lt;/b&gt; &amp;lt;style&amp;gt; now</title>'
            "</entry>",
        ),
        "title",
        ["Use <script> or <b>x</b>", "Ban <style> now"],
    ),
    "a tag as a word in RSS": (
        rss("<title>How &lt;script&gt; slows a page</title>"),
        "title",
        ["How <script> slows a page"],
    ),
    "JSON Feed's plain text": (
        json.dumps(
            {
                "version": "https://jsonfeed.org/version/1.1",
                "items": [{"content_text": "Write <b>x</b> &amp; see"}],
            }
        ),
        "title",
        ["Write <b>x</b> &amp; see"],
    ),
    "captions": (
        rss(
            f"{TITLE}<m:content><m:description>A gull</m:description></m:content>"
            "<description>At last.</description>",
            '<title>Rain</title><m:description type="plain">A puddle</m:description>',
            '<title>Hail</title><m:group><m:content medium="video"/>'
            "<m:description>Watch it fall.</m:description></m:group>",
        ),
        "summary",
        ["At last.", "", "Watch it fall."],
    ),
    "a relative xml:base": (
        atom(
            *(
                f'<entry xml:base="07/{day}/"><title>Tides {day}</title><link href="a"/></entry>'
                for day in (14, 15)
            ),
            f'<entry>{TITLE}<link href="fog"/></entry>',
        ),
        "url",
        ["https://tide.example/07/14/a", "https://tide.example/07/15/a", FOG],
    ),
    "a warning in HTML": (f"<br />\n<b>Notice</b>: x<br />\n{rss(TITLE + LINK)}", "url", [FOG]),
    "a warning in text": (f"\nDeprecated: x in a.php\n{rss(TITLE + LINK)}", "url", [FOG]),
    "posts at anchors": (
        rss(f"{TITLE}<link>{FOG}#post-1</link>", f"<title>Rain</title><link>{FOG}#post-2</link>"),
        "title",
        ["Fog lifts", "Rain"],
    ),
    "invalid escapes": (
        gdelt(r"Fog \ rain", r"C:\users \\ Ann\'s \"quay\""),
        "title",
        ["Fog \\ rain", 'C:\\users \\ Ann\'s "quay"'],
    ),
    "spaced punctuation": (
        gdelt(
            "U . K . port gets £1 . 5m , 2 , 000 jobs", "Fog ( again ) : 40 % late ?", "霧 、 港"
        ),
        "title",
        ["U.K. port gets £1.5m, 2,000 jobs", "Fog (again): 40% late?", "霧、港"],
    ),
    "French spacing": (gdelt("Brume : et après ?"), "title", ["Brume : et après ?"]),
    "no results": ("{}", "title", []),
    "removed articles": (gdelt("[Removed]", "Fog lifts"), "title", ["Fog lifts"]),
    "a carriage return in a cell": (
        f"date,title,content,url\r\n2024-07-15,Fog,At last.\r… [+90 chars],{FOG}\r\n",
        "url",
        [FOG],
    ),
    "an old Mac's lines": ('title,date\r"Fog\nlifts",2024-07-15\r', "title", ["Fog lifts"]),
    "a column named article": ("date,title,article\n2024-07-15,Fog,Gone.", "summary", ["Gone."]),
    "a column named Date_Posted": ("Title,Date_Posted\nFog,2024-07-15", "title", ["Fog"]),
    "a plural column": ("Headlines,Time\nFog,Jul 15 2024", "at", ["2024-07-15 00:00"]),
    "a German time": ("Datum;Uhrzeit;Titel\n02.07.2024;14:05;Nebel", "at", ["2024-07-02 14:05"]),
    "a German source": ("Datum;Titel;Quelle\n02.07.2024;Nebel;Deichbote", "outlet", ["deichbote"]),
    "links to databases": (
        "Title,pubdate,publisher,pubtitle,DocumentURL\n"
        "Fog,2024-07-15,Tide Ltd,Tide,https://search.proquest.com/docview/1\n"
        "Fog,2024-07-15,Tide Ltd,Post,https://www-proquest-com.proxy.example.edu/docview/2\n"
        "Fog,2024-07-15,Tide Ltd,Echo,https://advance.lexis.com/api/document?id=3\n",
        "outlet",
        ["tide", "post", "echo"],
    ),
    "outlets by name and by domain": (
        f"title,date,source,url\nA,2024-07-15,Tidings,{GOOGLE}\nB,2024-07-15,Tidings,{FOG}\n"
        "C,2024-07-15,The Tide,\nD,2024-07-15,Reuters,\nE,2024-07-15,Echo,\n",
        "outlet",
        ["tide.example"] * 3 + ["reuters.com", "echo"],
    ),
    "Google News in a table": (
        f"title,date,source,url,description\nFog - Tide,2024-07-15,Tide,{GOOGLE},"
        f"<a href={GOOGLE}>Fog</a>&nbsp;<font>Tide</font>",
        "summary",
        [""],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_it_is_read_as_it_was_meant(read_saved, case):
    content, field, right = CASES[case]
    assert values(read_saved(content), field) == right


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *(("Туман ушёл", name) for name in ("iso-8859-5", "koi8-r", "ibm866", "ibm855")),
        ("Туман ушёл", "maccyrillic"),
        ("Mgła znad Śląska", "iso-8859-2"),
        ("Η ομίχλη Άρχισε", "iso-8859-7"),
        ("Œufs à 2 €", "iso-8859-15"),
        ("霧が晴れる", "euc-jp"),
    ],
)
def test_a_feeds_declared_encoding_is_obeyed(read_saved, title, encoding):
    feed = rss(f"<title>{title}</title>", encoding=encoding).encode(encoding)
    assert values(read_saved(feed), "title") == [title]


@pytest.mark.parametrize(
    "date",
    [
        "2024年7月16日 下午2:05",
        "2024/7/16 下午 02:05:00",
        "2024年7月16日(火) 午後2時5分",
        "2024年07月16日 星期二 14:05",
        "2024. 7. 16. 오후 2:05:00",
        "2024년 7월 16일 화요일 14:05",
        "16/07/2024 2:05:00 p. m.",
        "16/7/2024 2:05 μ.μ.",
        "mar 16 lug 2024, 14:05",
        "mar. 16 juil. 2024 14:05",
        "martes, 16 de julio de 2024, 14:05 h",
        "Dienstag, 16.07.2024, 14.05 Uhr",
        "16. juli 2024 kl. 14.05",
        "16 июля 2024 г. в 14:05",
    ],
)
def test_a_feeds_dates_may_be_in_its_language(read_saved, date):
    reading = read_saved(rss(f"{TITLE}<pubDate>{escape(date)}</pubDate>"))
    assert (values(reading, "at"), reading.warnings) == (["2024-07-16 14:05"], ())


def test_a_date_that_cannot_be_read_is_reported(read_saved):
    [warning] = read_saved(rss(f"{TITLE}<pubDate>Whitsun</pubDate>")).warnings
    assert str(warning).endswith('unusable date, so the feed\'s date stands in ("Whitsun")')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"word/document.xml": "<w:t>Fog</w:t>", "a.xml": "<a/>"}), "a Word document, but"),
        (zipped({"word/document.xml": "<w:t>Fog"}), "damaged Word document"),
        (zipped({"ppt/presentation.xml": "<a/>"}), "PowerPoint"),
        (zipped({"META-INF/manifest.xml": "<a/>"}), "OpenDocument"),
        (r"{\rtf1 Fog}", "an RTF document"),
        (f"<urlset><url><loc>{FOG}</loc></url></urlset>", "sitemap with no titles"),
        ("<sitemapindex></sitemapindex>", "index of sitemaps"),
        (f"20150715140000-0\t20150715140000\t1\ttide.example\t{FOG}\n", "no page titles"),
        ("1187\t20240715\t202407\t2024\t2024.5\n", "table of events"),
        ("Please send one request every 5 seconds.\n", "one request every 5 seconds"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_gets_its_true_cause(read_saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_saved(content)
