"""Any bytes give a reading that can be stored, or an InputError."""

import gzip
import json
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from storyline.errors import InputError
from storyline.ingest import ReadOptions, documents, read_document
from storyline.ingest.dates import Dates
from storyline.ingest.discovery import read_opml, write_opml
from storyline.ingest.lists import read_days, read_sheet, read_terms
from storyline.ingest.outlets import outlet_of
from storyline.ingest.reading import UnusableError
from storyline.ingest.urls import parse_link
from tests.ingest.damage import VALUES, damaged
from tests.ingest.services import EXPORTS, NEXIS, word_document
from tests.ingest.shapes import CSV, GOOGLE_NEWS, SHAPES, URL, tarred, zipped

UNSTORABLE = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def check_text(*texts):
    assert not any(UNSTORABLE.search(text or "") for text in texts)


def check_time(at):
    assert at.utcoffset() == timedelta(0)
    assert datetime(1600, 1, 1, tzinfo=UTC) <= at <= datetime.now(UTC) + timedelta(days=1)


def check_news(path):
    for document in documents(path):
        reading = read_document(document, ReadOptions("Asia/Tokyo"))
        check_text(reading.source, reading.collection, *map(str, reading.skipped))
        assert 0 < len(reading.collection) <= 100
        for article in reading.articles:
            check_text(article.title, article.summary, article.url, article.outlet)
            check_time(article.at)
            assert 0 < len(article.title) <= 500
            assert article.outlet is None or 0 < len(article.outlet) <= 253
        assert len({edition.at for edition in reading.editions}) == len(reading.editions)
        for edition in reading.editions:
            check_edition(edition, {article.id for article in reading.articles})


def check_edition(edition, ids):
    check_time(edition.at)
    assert set() < edition.articles <= ids
    assert sum(snapshot.size for snapshot in edition.snapshots) == len(edition.articles)
    for position, snapshot in enumerate(edition.snapshots):
        check_text(snapshot.headline)
        assert snapshot.position == position
        assert snapshot.parent in (None, *range(position))


def check_opml(path):
    offers = read_opml(path)
    written = ElementTree.fromstring(write_opml(offers)).iterfind(".//outline[@xmlUrl]")
    assert sorted(each.get("xmlUrl") for each in written) == sorted(o.url for o in offers)


def check_terms(path):
    terms = read_terms(path)
    assert all(terms)
    check_text(*terms)


def check_days(path):
    assert all(1599 <= day.year <= datetime.now(UTC).year + 1 for day in read_days(path))


def check_sheet(path):
    for judgement in read_sheet(path):
        assert judgement.rank is None or 0 <= judgement.rank < 1e10


LINKS = [{"link_url": URL, "link_type": "headline"}, {"link_url": f"{URL}/2", "link_type": "tweet"}]
NEWS = {
    **{path.name: path.read_bytes() for path in Path(__file__).with_name("fixtures").iterdir()},
    **SHAPES,
    **{name: text.replace("p {} ", "") for name, text in EXPORTS.items()},
    "Word": word_document(NEXIS),
    "Google News": GOOGLE_NEWS,
    "clusters": json.dumps({"key": "tm_14-02-23_00-00", "id": 0, "parent": None, "links": LINKS}),
    "zip": zipped({"a.csv": CSV, "b/é.gz": gzip.compress(CSV, mtime=0)}),
    "tar": tarred({"é.csv": CSV}).rstrip(b"\0") + b"\0" * 1024,
}
SAMPLES = {name: (check_news, NEWS[name]) for name in sorted(NEWS)} | {
    "OPML": (check_opml, f'<opml><body><outline text="Post" xmlUrl="{URL}"/></body></opml>'),
    "terms": (check_terms, 'note,term\n# mine\na,"sea wall"\nb,séisme\n'),
    "days": (check_days, "date\n2023-02-06\n7 Feb 2023\n13/02/2023\n"),
    "judges": (check_sheet, 'rank,headline,chain,edition\n1,"Dam",c1,p\n2nd,Zoo,c2,p\n'),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_is_read_soundly_or_refused(sample, tmp_path):
    check, content = SAMPLES[sample]
    whole, path = content.encode() if isinstance(content, str) else content, tmp_path / "input"
    path.write_bytes(whole)
    check(str(path))

    @settings(derandomize=True, deadline=None, max_examples=settings().max_examples // 4)
    @given(st.randoms(use_true_random=True))
    def with_damage(random):
        path.write_bytes(data := damaged(whole, random))
        note(data)
        with suppress(InputError):
            check(str(path))

    with_damage()


def strung_from(pieces):
    return st.lists(st.sampled_from([*pieces.split(), " ", *VALUES[:20]]), max_size=9).map("".join)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "2024-03-05", "5 May 2024 ", "5.3.24 ", "1600-01-01 "]),
    strung_from("2024 03 5 31 1600 14:05 :60 pm T Z + - / . , h mai Tue CET Etc/ UTC 年 月 ( )"),
)
def test_any_date_is_sane_or_unusable(day, rest):
    with suppress(InputError, UnusableError):
        check_time(Dates("file", ReadOptions("Asia/Tokyo")).read(day + rest).utc)


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "https://", "https://www.google.com/url?q=", "https://a.example/"]),
    strung_from("http:// a.example www. m. xn-- é . / // ? & = # #!/ @ : [::1] ] % %2F %ff amp"),
)
def test_any_address_is_a_link_that_can_be_stored_or_none(start, rest):
    if link := parse_link(start + rest, "https://tide.example/rss"):
        check_text(link.url, outlet := outlet_of(link))
        assert outlet
        assert link.canonical.encode()
        assert parse_link(link.url) == link
