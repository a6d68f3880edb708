"""Find the domain of an outlet that a source gives only by name, so that it is not two outlets."""

import re
from collections import defaultdict
from collections.abc import Collection, Set
from dataclasses import replace

from storyline.ingest.outlets import is_domain, is_relay
from storyline.ingest.reading import spooled_articles
from storyline.model import Article

# Names that are not in doubt. "The Times" and "The Sun" are, unless their city is given.
_WELL_KNOWN = {
    "aljazeera.com": "Al Jazeera, Al Jazeera English",
    "apnews.com": "AP, AP News, Associated Press, Associated Press Newswires",
    "axios.com": "Axios",
    "bbc.co.uk": "BBC, BBC News",
    "bloomberg.com": "Bloomberg, Bloomberg News",
    "bostonglobe.com": "Boston Globe",
    "businessinsider.com": "Business Insider",
    "cbsnews.com": "CBS News",
    "chicagotribune.com": "Chicago Tribune",
    "cnbc.com": "CNBC",
    "cnn.com": "CNN, CNN Wire",
    "dailymail.co.uk": "MailOnline, Daily Mail, Daily Mail (London)",
    "economist.com": "Economist",
    "elpais.com": "El País",
    "faz.net": "Frankfurter Allgemeine Zeitung",
    "forbes.com": "Forbes",
    "foxnews.com": "Fox News",
    "ft.com": "Financial Times, Financial Times (London), Financial Times (London England)",
    "huffpost.com": "HuffPost, Huffington Post",
    "independent.co.uk": "Independent (London), Independent (United Kingdom)",
    "irishtimes.com": "Irish Times",
    "latimes.com": "Los Angeles Times",
    "lefigaro.fr": "Le Figaro",
    "lemonde.fr": "Le Monde",
    "nbcnews.com": "NBC News",
    "newsweek.com": "Newsweek",
    "npr.org": "NPR",
    "nypost.com": "New York Post",
    "nytimes.com": "New York Times",
    "politico.com": "Politico",
    "reuters.com": "Reuters, Reuters News",
    "scmp.com": "South China Morning Post",
    "sky.com": "Sky News",
    "smh.com.au": "Sydney Morning Herald",
    "spiegel.de": "Der Spiegel, Spiegel Online",
    "sueddeutsche.de": "Süddeutsche Zeitung",
    "telegraph.co.uk": "Daily Telegraph (London)",
    "theglobeandmail.com": "Globe and Mail, Globe and Mail (Canada)",
    "theguardian.com": "Guardian, Guardian (London)",
    "thehill.com": "The Hill",
    "usatoday.com": "USA Today",
    "washingtonpost.com": "Washington Post",
    "wsj.com": "Wall Street Journal, WSJ",
    "zeit.de": "Die Zeit, Zeit Online",
}
# ProQuest writes "Wall Street Journal, Eastern edition; New York, N.Y." and "Post (Online)".
_EDITION = re.compile(r";.*|, [^,]*edition.*|\((?:online|pre-\d+ fulltext|\d{4}-[^()]*)\)")


def with_domains(
    articles: Collection[Article], stated: Set[tuple[str, str | None]] = frozenset()
) -> Collection[Article]:
    """The articles, with a domain in place of each outlet's name where one is known. Ids stay.

    A name stands for a well-known outlet, else for the one domain in these articles that spells it
    or that it is `stated` beside.
    """
    outlets = {article.outlet for article in articles if article.outlet}
    domains = {outlet for outlet in outlets if is_domain(outlet) and not is_relay(outlet)}
    names = {outlet for outlet in outlets if not is_domain(outlet)}
    if not names:
        return articles
    found = defaultdict(set)
    for name, domain in stated | {(domain.partition(".")[0], domain) for domain in domains}:
        if domain in domains:
            found[_spelling(name)].add(domain)
    # A well-known name comes first, since its articles also appear on others' sites.
    known = {key: each.pop() for key, each in found.items() if key and len(each) == 1} | _DOMAINS
    resolved = {name: known[key] for name in names if (key := _spelling(name)) in known}
    return spooled_articles(
        replace(a, outlet=resolved[a.outlet]) if a.outlet in resolved else a for a in articles
    )


def is_same_outlet(one: str | None, other: str | None) -> bool:
    """Whether two names or domains may be one outlet's.

    >>> is_same_outlet("the quay times", "quaytimes.example")
    True
    """
    if one == other or not one or not other or (is_domain(one) and is_domain(other)):
        return one == other
    first, second = (
        {each, _spelling(each.partition(".")[0])}
        if is_domain(each)
        else {_spelling(each), _DOMAINS.get(_spelling(each), each)}
        for each in (one, other)
    )
    return not first.isdisjoint(second)


def _spelling(name: str) -> str:
    return re.sub(r"^the|\W", "", _EDITION.sub("", name[:200].casefold().strip()))


_DOMAINS = {
    _spelling(name): domain for domain, names in _WELL_KNOWN.items() for name in names.split(", ")
}
