import pytest

from storyline.ingest.urls import parse_link

FEED = "http://bob:s3cret@post.example/news/feed.xml?key=K3Y"


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("/a1", "http://post.example/a1"),
        ("a1?page=2", "http://post.example/news/a1?page=2"),
        ("#a1", "http://post.example/news/feed.xml#a1"),
        ("https://bob:s3cret@post.example/a1", "https://post.example/a1"),
        ("HTTPS://bob:s3@cret@post.example/a1", "https://post.example/a1"),
        ("//s3cret@post.example/a1", "https://post.example/a1"),
        ("https://google.com/url?q=http://bob:s3cret%40post.example/a1", "http://post.example/a1"),
        ("https://post.example/@bob/a1?to=a@b", "https://post.example/@bob/a1?to=a@b"),
    ],
)
def test_a_link_has_no_login_and_does_not_inherit_its_feeds_query(written, url):
    assert parse_link(written, FEED).url == url
