"""Find outlets by what people call them: "BBC", "bbc.com" or "The Guardian"."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from storyline.graph import outlet_groups
from storyline.graph.connection import Run
from storyline.graph.queries import outlets
from storyline.ingest.outlets import outlet_of


def resolve(run: Run, name: str) -> tuple[str, ...]:
    """The stored outlets that a domain, address, group or name stands for; none if unknown."""
    spellings = [name, name.strip().lower(), outlet_of(None, name) or ""]
    if found := outlets.existing(run, spellings):
        return (min(found, key=spellings.index),)
    if groups := outlet_groups.named(run, name):
        return tuple(sorted(outlets.existing(run, set[str]().union(*groups.values()))))
    return tuple(sorted(each for each in outlets.names(run) if _key(each) == _key(name) != ""))


def like(text: str, among: Iterable[str]) -> list[str]:
    """The outlets whose names hold the text, in the given order, then those spelled much like it.

    >>> like("New York Times", ["bbc.co.uk", "nytimes.com"])
    ['nytimes.com']
    """
    key, keys = _key(text), {outlet: _key(outlet) for outlet in among}
    holding = [outlet for outlet in keys if key in keys[outlet]]
    close = get_close_matches(key, set(keys.values()), n=5, cutoff=0.65)
    return list(dict.fromkeys([*holding, *(o for near in close for o in keys if keys[o] == near)]))


def _key(name: str) -> str:
    """What a name and its domain have in common.

    >>> _key("The Guardian"), _key("theguardian.com"), _key("Fox News"), _key("fox.com")
    ('guardian', 'guardian', 'fox', 'fox')
    """
    name = name.strip().casefold().removeprefix("www.")
    letters = re.sub(r"\W", "", name if " " in name else name.partition(".")[0])
    return letters.removeprefix("the").removesuffix("news") or letters
