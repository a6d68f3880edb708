from random import Random
from urllib.parse import quote

import pytest

from storyline.errors import InputError
from storyline.ingest import Skip
from storyline.ingest.outlets import outlet_of
from storyline.redaction import keys_in, redact, redact_address, without_keys

TOKEN = "9f8e7d6c5b4a39281706f5e4"


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("http://bob:s3cret@a.example/feed?key=K", "http://***@a.example/feed?key=***"),
        ("http://s3cret@[::1]:81/feed", "http://***@[::1]:81/feed"),
        ("http://bob:s3@c ret@a.example/", "http://***@a.example/"),
        ("http://bob:s3/c#r?et@a.example/", "http://***@a.example/"),
        ("https://a.example/?q=okapi&u=bob&x=K", "https://a.example/?q=okapi&u=***&x=***"),
        (
            "https://a.example/?a=1&b=true&key=1&c=1234",
            "https://a.example/?a=1&b=true&key=***&c=***",
        ),
        ("https://a.example/feed?s3cret", "https://a.example/feed?***"),
        ("https://a.example/feed;sid=K#key=K", "https://a.example/feed;sid=***#key=***"),
        ("https://a.example/?q=a;key=K", "https://a.example/?q=***"),
        (f"https://a.example/?feed={TOKEN}&id=K", "https://a.example/?feed=***&id=***"),
        (f"https://a.example/private/{TOKEN}.rss", "https://a.example/private/***.rss"),
        ("https://a.example/http://bob:K@b.example/", "https://a.example/http://***@b.example/"),
        ("bob:s3cret@a.example:8786", "***@a.example:8786"),
    ],
)
def test_secrets_are_masked(address, shown):
    assert redact_address(address) == shown
    assert redact_address(shown) == shown


@pytest.mark.parametrize(
    "address",
    [
        "https://news.google.com/rss/search?q=okapi+when:1d&hl=en-US&gl=US&ceid=US:en",
        f"https://news.google.com/rss/topics/{TOKEN}",
        f"https://www.youtube.com/feeds/videos.xml?channel_id={TOKEN}",
        "https://a.example:8443/@bob/2024-05-06-okapi-born-at-the-zoo.rss?rss&id=12#top",
    ],
)
def test_a_public_address_is_shown_whole(address):
    assert redact_address(address) == address


def test_no_password_or_key_survives_in_a_message():
    random = Random(1)
    for _ in range(500):
        noise = "".join(random.choices("aZ9:@/?#&=%;,.()'é ", k=random.randrange(8)))
        secret, name = quote(f"XX{noise}XX", safe=":,.()'"), random.choice(["key", "t", "code"])
        address = f"https://bob:{secret}@a.example/feed?q=okapi&{name}={secret}"
        for sentence in "{} is down.", 'No source "{}"; look again.', "See ({}).":
            shown = f"https://***@a.example/feed?q=okapi&{name}=***"
            assert str(InputError(sentence.format(address))) == sentence.format(shown)


def test_ordinary_text_is_left_alone():
    text = 'votes.csv, row 14: "03/04/2024" at 10:30? Write to desk@a.example (or a=b) ... "'
    assert redact(text) == text


def test_a_link_loses_its_feeds_key_and_keeps_what_it_needs():
    keys = keys_in(f"https://a.example/feed?site=3&author_id=4&apiKey=K&t={TOKEN}")

    link = f"https://a.example/read?apiKey=K&site=3&author_id=4&t={TOKEN}#top"
    assert without_keys(link, keys) == "https://a.example/read?site=3&author_id=4#top"


def test_an_address_that_is_no_link_is_masked_as_an_outlet_and_in_a_skip():
    address = "ftp://bob:s3cret@a.example/feed"

    assert outlet_of(None, feed=address) == "ftp://***@a.example/feed"
    assert "s3cret" not in str(Skip("news.csv", 2, "unreadable date", address))
