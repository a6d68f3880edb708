"""Damages a file at random, by bytes, values and structure."""

import io
import re
import zipfile

VALUES = [
    *("", " ", "0", "-1", "1e999", "9" * 30, "9" * 5000, "٣", "²", "NaN", "null", "true", "İß"),
    *("\0", "\r", "\n", "\x0c", "\x85", "\u2028", "\ufeff", "\u0301", "\U0001f600", "\udc80"),
    *(r"\ud800", r"\u0000", "&#0;", "&#xD800;", "&#99999999999;", "&#x;", "&amp;", "&a;", "%ff"),
    *("0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59", "1600-01-01", "31/02/2024", "99999.9"),
    *("03/04/24", "5 May 2024 25:61", "5 May 2024 1pm +99", "5 May 2024 1:00 Europe/", "1 mai 0"),
    *("http://[", "http://[::1]/", "http://./", "http://a..b/", "http://xn--/", "//", "/", "www."),
    *("http://a]b@c.example/", "https://a.example:99999/", "https://a℀b.example/", "javascript:"),
    *("https://news.google.com/", "//news.google.[", "https://news.google.com/articles/CBMi"),
    *("https://www.techmeme.com/1", "https://www.google.com/url?q=", "https://a.examplehttp://"),
    *(" - Post", " | Opinion", "Opinion |", "Read more", "The post ", "Sign up for ", "(", ")"),
]
SYNTAX = [
    *"\"',;\t|\\#<>&[]{}:=/.-",
    *("{}", "[]", '{"url": ', '"items": [', '"links": [', '"rss": {', "ObjectId(", "```"),
    *("<!--", "-->", "<![CDATA[", "]]>", "<![", "<?", "<!DOCTYPE a [", '<!ENTITY a "b">'),
    *("<item>", "</item>", "<entry>", "</entry>", "<title>", "</title>", "<link>", "<link/>"),
    *("<source>", "</source>", "<author>", "<image>", "<guid/>", "<content>", "<summary>"),
    *('<content type="xhtml">', ' mode="base64"', ' xml:base="http://["', ' xmlns:a=""', " href"),
    *("<div>", "</div>", '<div class="clus">', '<div class="item">', '<div class="relitems">'),
    *('<p class="rsp">', "<p>", "<b>", "<li>", "<a href>", "<table>", "<outline>", "<div/>"),
]
_TOKEN = re.compile(rb'"[^"\n]*"|<[^<>]*>|[^"<>,\t\n{}\[\]]+|.', re.S)


def fragment(random):
    return random.choice(random.choice((VALUES, SYNTAX))).encode(errors="surrogatepass")


def damaged(data, random):
    if data.startswith(b"PK") and random.random() < 0.7:
        return _with_a_damaged_member(data, random)
    for _ in range(random.choice((1, 1, 2, 4))):
        data = random.choice((_by_bytes, _by_tokens, _by_tokens))(data or b" ", random)
    return data


def _by_bytes(data, random):
    at = random.randrange(len(data))
    before, after = data[:at], data[at:]
    overwritten = before + random.randbytes(1) + after[1:]
    return random.choice((before, overwritten, overwritten, before + fragment(random) + after))


def _by_tokens(data, random):
    """Replace, drop or repeat a few cells, strings or tags."""
    tokens = _TOKEN.findall(data)
    at, other = (random.randrange(len(tokens)) for _ in range(2))
    new, length = fragment(random), random.choice((1, 1, 1, 3, 9))
    tokens[at : at + length] = random.choice(
        (
            [],
            [new],
            [b'"%b"' % new if tokens[at].startswith(b'"') else tokens[at] + new],
            tokens[other : other + length],
            tokens[at : at + length] * 2,
        )
    )
    return b"".join(tokens)


def _with_a_damaged_member(data, random):
    """Damage to the packed bytes seldom gets past the checksums."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        chosen = random.choice(old.namelist())
        for name in old.namelist():
            new.writestr(
                name, damaged(old.read(name), random) if name == chosen else old.read(name)
            )
    return out.getvalue()
