"""Sort changed chains into themes, one window at a time, and keep the themes' ids."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import count

from storyline.analytics.themes.clustering import TUNED, Grouping, group
from storyline.model import fingerprint
from storyline.model.chain_documents import ChainDocument, ThemeAssignment

# A window has this many chains before the first that is to be sorted, and this many from it on.
BEFORE = 1500
AFTER = 1500

type Place = tuple[datetime, str]  # a chain's end and id, the order in which windows move
type Around = Callable[[Place, int, int], Iterable[tuple[ChainDocument, str | None]]]


def sort_into_themes(
    collection: str,
    changed: Mapping[Place, str | None],
    vacant: Iterable[str],
    around: Around,
    grouping: Grouping = TUNED,
) -> tuple[ThemeAssignment, list[ChainDocument]]:
    """Find themes for the `changed` chains, and give the last window too.

    `changed` has the theme that each was taken out of, and `vacant` the themes left empty by that.
    `around` gives the chains before and after a place, with the themes that they are in.
    """
    ledger = _Ledger(collection, {id: old for (_, id), old in changed.items() if old}, set(vacant))
    places = sorted(changed)
    documents: list[ChainDocument] = []
    done = 0
    while done < len(places):
        window = sorted(around(places[done], BEFORE, AFTER), key=lambda pair: _place(pair[0]))
        done = bisect_right(places, _place(window[-1][0]))
        documents = [document for document, _ in window if document.wording.terms]
        settled = {
            document.chain: ledger.current(theme)
            for document, stored in window
            if (theme := ledger.themes.get(document.chain, stored))
        }
        ledger.taken.update(settled.values())
        # The largest goes first, and so inherits the id of a theme that has come apart.
        for members in sorted(group(documents, settled, grouping), key=len, reverse=True):
            ledger.enter(members, settled)
    return ledger.sorting(), documents


def _place(document: ChainDocument) -> Place:
    return document.ended, document.chain


class _Ledger:
    """Which theme each group of chains is."""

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

    def enter(self, members: Sequence[ChainDocument], settled: Mapping[str, str]) -> None:
        """Make a group one theme. Of the themes that it holds, the largest absorbs the others."""
        held = _commonest(settled.get(member.chain) for member in members)
        # A link that keeps returning to a front page is many chains, but it is not a subject.
        if not held and len({member.wording.terms for member in members}) < 2:
            return
        theme, *others = held or [self._found(members)]
        self.absorbed |= dict.fromkeys(others, theme)
        self.themes |= {m.chain: theme for m in members if m.chain not in settled}

    def _found(self, members: Sequence[ChainDocument]) -> str:
        chains = [member.chain for member in members]
        for theme in _commonest(map(self.former.get, chains)):
            if theme in self.vacant:
                self.vacant.remove(theme)
                return theme
        names = (fingerprint(self.collection, *chains, str(n), size=7) for n in count())
        return next(name for name in names if name not in self.taken)

    def sorting(self) -> ThemeAssignment:
        return ThemeAssignment(
            {chain: self.current(theme) for chain, theme in self.themes.items()},
            {theme: self.current(theme) for theme in self.absorbed},
        )


def _commonest(themes: Iterable[str | None]) -> list[str]:
    return [theme for theme, _ in Counter(filter(None, themes)).most_common()]
