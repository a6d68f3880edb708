import re
from datetime import UTC, datetime

from storyline.jobs.chat import chat_fields
from storyline.model import Article


def article(title, url="https://post.example/a_b?id=1&page=2"):
    return Article("id", url, title, "", "post.example", datetime(2024, 5, 6, tzinfo=UTC))


def test_a_message_lists_its_articles():
    fields = chat_fields("1 new article for okapi", [article("AT&T: okapi born at 9:30")])

    assert fields["content"] == (
        "Storyline: 1 new article for okapi\n"
        "• AT&T: okapi born at 9:30 (post.example) https://post.example/a_b?id=1&page=2"
    )
    assert fields["text"] == fields["content"].replace("&", "&amp;")


def test_news_is_neither_a_mention_nor_markup():
    loud = "@everyone <!channel> <@U1> ~town *a* _b_ `c` ||d|| :fire: [e](https://x.example)\n# f"

    fields = chat_fields(loud, [article(loud, "https://post.example/><!here>@all")])

    for text in fields["text"], fields["content"]:
        assert not re.search(r"[@<>~*_`|\[\]#]|:fire:|https://x", text)
        assert text.count("\n") == 1
    assert fields["allowed_mentions"] == {"parse": []}


def test_a_long_digest_fits_in_a_discord_message():
    long = article("Okapi " * 80, "https://post.example/" + "a" * 400)

    content = chat_fields("100 new articles", [long] * 100)["content"]

    assert len(content) <= 2000
    assert content.endswith(f"and {100 - content.count('•')} more")
