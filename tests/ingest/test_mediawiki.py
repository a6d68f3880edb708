import json
from types import SimpleNamespace

import pytest

from storyline.errors import InputError
from storyline.ingest import mediawiki
from storyline.ingest.mediawiki import MediaWiki


@pytest.fixture
def wiki(site, monkeypatch):
    """An API with Wikimedia's limits, on a clock that only sleeping moves."""
    wiki = SimpleNamespace(api=f"{site.url}/api", now=0.0, answered=[], refused=0, closed_until=0)

    def sleep(seconds):
        wiki.now += seconds

    def page(request):
        allowed = 200 if "@" in request.headers["User-Agent"] else 10
        if wiki.now < wiki.closed_until:
            return 429, {"Retry-After": str(int(wiki.closed_until - wiki.now))}, ""
        if sum(at > wiki.now - 60 for at in wiki.answered) >= allowed:
            wiki.refused += 1
            return 429, {"Retry-After": "60"}, ""
        wiki.answered.append(wiki.now)
        return json.dumps({"success": 1})

    clock = SimpleNamespace(monotonic=lambda: wiki.now, sleep=sleep)
    monkeypatch.setattr(mediawiki, "time", clock)
    site.pages["/api"] = page
    yield wiki
    mediawiki._ALLOWANCES.clear()


def ask(client, times=1):
    for _ in range(times):
        with client.ask(action="query") as answer:
            assert answer["success"]


@pytest.mark.parametrize(("contact", "minutes"), [(None, 2), ("Zoë <desk@post.example>", 0)])
def test_requests_keep_to_the_limit_that_the_contact_earns(wiki, contact, minutes):
    ask(MediaWiki(wiki.api, contact), 25)
    assert (len(wiki.answered), wiki.refused, wiki.now // 60) == (25, 0, minutes)


def test_a_refused_request_is_made_again_when_the_server_says(wiki, site):
    wiki.closed_until = 40
    ask(MediaWiki(wiki.api, None))
    assert (wiki.answered, len(site.asked())) == ([40], 2)


def test_a_caller_that_cannot_wait_is_told_how_long_and_asks_no_more(wiki, site):
    wiki.closed_until = 40
    for _ in range(2):
        with pytest.raises(InputError, match=r"for 40 seconds.*STORYLINE_CONTACT"):
            ask(MediaWiki(wiki.api, None, patience=5))
    assert len(site.asked()) == 1
