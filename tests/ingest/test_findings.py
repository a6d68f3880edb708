"""Inputs that once crashed a reader, stalled it, or gave what could not be stored.

Those that stalled are large enough to take minutes again if the cost becomes quadratic.
"""

import io
import json
import zipfile

import pyarrow
import pytest

from storyline.errors import InputError
from storyline.ingest import documents
from storyline.ingest.lists import read_sheet, read_terms
from tests.ingest.shapes import CSV, SHAPES, URL, parquet_file, zipped

HEADER = "title,date,url\n"
ON_MARS = pyarrow.array([0], pyarrow.timestamp("us", "Mars/Gale"))
PAGE = "<html><script>pgrdad='March 18, 2024 8:00 AM'</script><div class=clus>{}</html>"


def feed(item, prolog=""):
    return f"{prolog}<rss><channel><item><title>Fog</title>{item}</item></channel></rss>"


def cluster(key="tm_14-02-23_00-00", url=URL):
    return json.dumps({"key": key, "id": 0, "links": [{"link_url": url}]})


REFUSED = {
    "an unknown zone in Parquet": (parquet_file(title=["Fog"], date=ON_MARS), "damaged"),
    "a width that ends twice": (feed("<width>1</width></width>&"), "damaged feed"),
    "a cluster from the future": (cluster("tm_67-02-23_00-00"), "date in the future"),
    "divs that only seem closed": (PAGE.format("<div/>" * 2000), "nested over"),
    "too many tags to parse": (PAGE.format("<b><div></b>" * 20_000), "50,000 tags"),
    "too many attributes": (feed("<a" + ' b=""' * 1001 + "/>"), "1,000 attributes"),
    "too many columns": ("title,date" + "," * 20_000, "16,384 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_it_is_refused_with_its_cause(read_saved, case):
    content, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read_saved(content)


@pytest.mark.parametrize("host", [".", "a" * 9000 + ".example"], ids=["empty", "long"])
def test_an_impossible_host_is_no_outlet(read_saved, host):
    (fog,) = read_saved(f"{HEADER}Fog,2024-03-05,https://{host}/fog").articles
    assert (fog.url, fog.outlet) == (None, None)


def test_a_bracket_in_an_address_is_not_taken_for_ipv6(read_saved):
    google = {"version": "jsonfeed.org", "feed_url": "//news.google.[", "items": [{"title": "Fog"}]}
    assert read_saved(json.dumps(google)).collection == "google-news"
    (fog,) = read_saved(cluster(url="https://a]@tide.example/fog-lifts-at-last")).articles
    assert fog.title == "Fog lifts at last"


def test_a_long_file_name_gives_a_name_that_a_collection_can_have(read_saved):
    table = "time,position,title\n2024-03-05,1,Fog"
    assert read_saved(table, "a" * 200).collection == "a" * 100


def test_lines_that_each_open_a_quote_are_not_read_again_for_each(read_saved):
    reading = read_saved(HEADER + 'a",b,"c\n' * 40_000 + '"Fog\nlifts",2024-03-05,')
    assert [article.title for article in reading.articles] == ["Fog lifts"]
    assert [skip.line for skip in reading.skipped] == list(range(2, 40_002))


def test_empty_lines_before_a_feed_do_not_stall_it(read_saved):
    (fog,) = read_saved(feed("", '<?xml version="1.0"?><!--' + "\n" * 90_000 + "-->")).articles
    assert fog.title == "Fog"


def test_a_pile_of_accents_does_not_stall(read_saved):
    title = "Fog" + " " * 29_000 + "\u0301\u0316" * 200_000
    (fog,) = read_saved(f"{HEADER}{title},2024-03-05,").articles
    assert len(fog.title) == 500


def bzip2_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.csv", CSV)
    return file.getvalue()


ARCHIVES = {
    "a name that is not UTF-8": (zipped({"é": CSV}).replace("é".encode(), b"\xc3("), "damaged"),
    "a member before the start": (zipped({"a": CSV})[:-6] + b"\xff\x7f\0\0\0\0", "damaged"),
    "a method that unpacks without bound": (bzip2_zip(), "oddly packed"),
}


@pytest.mark.parametrize("case", ARCHIVES)
def test_an_archive_is_refused_with_its_cause(tmp_path, case):
    content, cause = ARCHIVES[case]
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        list(documents(str(tmp_path / "a.zip")))


def test_a_workbook_is_not_read_as_a_list_of_terms(tmp_path):
    (tmp_path / "terms").write_bytes(SHAPES["xlsx"])
    with pytest.raises(InputError, match="not a text file"):
        read_terms(str(tmp_path / "terms"))


def test_terms_lose_control_characters(tmp_path):
    (tmp_path / "terms").write_bytes("sea\x0cwall\nflo\xadod\nlock and weir\n".encode())
    assert read_terms(str(tmp_path / "terms")) == ["sea wall", "flood", "lock and weir"]


def test_a_rank_too_large_for_a_number_is_refused_briefly(tmp_path):
    (tmp_path / "sheet").write_text(f"rank,chain,edition\n{'9' * 200_000},c1,p\n")
    with pytest.raises(InputError, match=r'not a rank \("9{80}…"\)'):
        list(read_sheet(str(tmp_path / "sheet")))
