"""Assign changed chains to themes, one sliding window at a time, keeping theme ids stable."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import count

from storyline.analytics.themes.clustering import TUNED, ThemeSettings, group
from storyline.model import fingerprint
from storyline.model.chain_documents import ChainDocument, ThemeAssignment

# A window has this many chains before the first that is to be assigned, and this many from it on.
BEFORE = 1500
AFTER = 1500

type Place = tuple[datetime, str]  # a chain's end and id, the order in which windows move
type Around = Callable[[Place, int, int], Iterable[tuple[ChainDocument, str | None]]]


def sort_into_themes(
    collection: str,
    changed: Mapping[Place, str | None],
    vacant: Iterable[str],
    around: Around,
    grouping: ThemeSettings = TUNED,
) -> tuple[ThemeAssignment, list[ChainDocument]]:
    """Find themes for the `changed` chains, and return the last window's documents too.

    `changed` has the theme that each was taken out of, and `vacant` the themes left empty by that.
    `around` gives the chains before and after a place, with the themes that they are in.
    """
    theme_ids = _ThemeIds(
        collection, {id: old for (_, id), old in changed.items() if old}, set(vacant)
    )
    places = sorted(changed)
    documents: list[ChainDocument] = []
    done = 0
    while done < len(places):
        window = sorted(around(places[done], BEFORE, AFTER), key=lambda pair: _place(pair[0]))
        done = bisect_right(places, _place(window[-1][0]))
        documents = [document for document, _ in window if document.wording.terms]
        assigned = {
            document.chain: theme_ids.current(theme)
            for document, stored in window
            if (theme := theme_ids.themes.get(document.chain, stored))
        }
        theme_ids.taken.update(assigned.values())
        # The largest goes first, and so inherits the id of a theme that has split.
        for members in sorted(group(documents, assigned, grouping), key=len, reverse=True):
            theme_ids.assign(members, assigned)
    return theme_ids.assignment(), documents


def _place(document: ChainDocument) -> Place:
    return document.ended, document.chain


class _ThemeIds:
    """Gives each cluster a theme id, and records which themes were merged into which."""

    def __init__(self, collection: str, former: Mapping[str, str], vacant: set[str]) -> None:
        self.collection = collection
        self.former = former
        self.vacant = vacant
        self.taken = set(former.values())
        self.themes: dict[str, str] = {}
        self.absorbed: dict[str, str] = {}

    def current(self, theme: str) -> str:
        while theme in self.absorbed:
            theme = self.absorbed[theme]
        return theme

    def assign(self, members: Sequence[ChainDocument], assigned: Mapping[str, str]) -> None:
        """Give a cluster one theme. If it spans several, the largest absorbs the others."""
        existing = _by_frequency(assigned.get(member.chain) for member in members)
        # A link that keeps returning to a front page is many chains, but it is not a subject.
        if not existing and len({member.wording.terms for member in members}) < 2:
            return
        theme, *others = existing or [self._new_id(members)]
        self.absorbed |= dict.fromkeys(others, theme)
        self.themes |= {m.chain: theme for m in members if m.chain not in assigned}

    def _new_id(self, members: Sequence[ChainDocument]) -> str:
        """A vacant id that these chains had before, or else a fresh one."""
        chains = [member.chain for member in members]
        for theme in _by_frequency(map(self.former.get, chains)):
            if theme in self.vacant:
                self.vacant.remove(theme)
                return theme
        names = (fingerprint(self.collection, *chains, str(n), size=7) for n in count())
        return next(name for name in names if name not in self.taken)

    def assignment(self) -> ThemeAssignment:
        return ThemeAssignment(
            {chain: self.current(theme) for chain, theme in self.themes.items()},
            {theme: self.current(theme) for theme in self.absorbed},
        )


def _by_frequency(themes: Iterable[str | None]) -> list[str]:
    return [theme for theme, _ in Counter(filter(None, themes)).most_common()]
