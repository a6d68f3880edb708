"""The tagger's network, in NumPy. `training/entities/train.py` makes its weights."""

import threading
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.entities import features
from storyline.analytics.entities.tokens import casing

WEIGHTS = Path(__file__).parent / "weights" / "tagger.npz"
LABELS = ("PER", "ORG", "LOC", "MISC")
DILATIONS = (1, 2, 1, 3)
GAP = max(DILATIONS)  # this many empty rows keep one passage out of the next one's sight
_REMEMBERED = 50_000  # tokens

Floats = NDArray[np.float32]
Span = tuple[int, int, str]


class Network:
    """A vector for each token, four residual convolutions, and a softmax over BIO tags.

    With `x` the layer-normalised state and `d` a layer's dilation, the layer adds
    `relu([x[i-d], x[i], x[i+d]] W + b) M + c` to the state of token `i`.
    """

    def __init__(self, weights: Path) -> None:
        with np.load(weights) as file:
            self._weights = {
                name: array.astype(np.float32) if array.dtype == np.float16 else array
                for name, array in file.items()
            }
        self._lock = threading.Lock()  # for the table of tokens met so far
        self._row: dict[str, int] = {}
        self._words: Floats = np.zeros((0, len(self._weights["tags"])), np.float32)
        self._shapes: NDArray[np.intp] = np.zeros(0, np.intp)

    def tag(self, passages: Sequence[Sequence[str]]) -> list[list[Span]]:
        """The names in each passage of tokens, as (start, end, label)."""
        chances, starts = self.chances(passages)
        names: list[list[Span]] = [[] for _ in passages]
        spans = decode(chances)
        holders = np.searchsorted(starts, [start for start, _, _ in spans], "right") - 1
        for (start, end, label), holder in zip(spans, holders.tolist(), strict=True):
            offset = int(starts[holder])
            if span := _trimmed(passages[holder], start - offset, end - offset):
                names[holder].append((*span, label))
        return names

    def chances(self, passages: Sequence[Sequence[str]]) -> tuple[Floats, NDArray[np.intp]]:
        """A row of tag probabilities for each token, and the row at which each passage starts."""
        lengths = np.array([len(passage) for passage in passages], np.intp)
        starts = np.cumsum(lengths + GAP) - lengths
        owners = np.repeat(np.arange(len(passages)), lengths)
        places = np.arange(len(owners)) + GAP * (owners + 1)

        with self._lock:
            rows = self._rows(list(chain.from_iterable(passages)))
            words, shapes = self._words[rows], self._shapes[rows]
        casings = np.array([casing(passage) for passage in passages], np.intp)
        shapes += casings[owners] * features.SHAPE_ROWS
        state = np.zeros((len(rows) + GAP * (len(passages) + 1), words.shape[1]), np.float32)
        state[places] = words + self._weights["shape"][shapes]
        gaps = np.ones(len(state), bool)
        gaps[places] = False
        return self._forward(state, gaps), starts

    def _forward(self, state: Floats, gaps: NDArray[np.bool_]) -> Floats:
        weights = self._weights
        for number, step in enumerate(DILATIONS):
            normalised = _normalised(state)
            normalised[gaps] = 0
            before, centre, after = np.split(weights["layers"][number], 3)
            hidden = normalised @ centre
            hidden[step:] += normalised[:-step] @ before
            hidden[:-step] += normalised[step:] @ after
            hidden += weights["layers_bias"][number]
            state += np.maximum(hidden, 0, out=hidden) @ weights["mixers"][number]
            state += weights["mixers_bias"][number]
        odds: Floats = np.exp(_normalised(state) @ weights["tags"] + weights["tags_bias"])
        odds[gaps] = np.eye(1, odds.shape[1])
        odds /= odds.sum(1, keepdims=True)
        return odds

    def _rows(self, tokens: list[str]) -> NDArray[np.intp]:
        """Each token's row in `_words` and `_shapes`, which are worked out once for a token."""
        if len(self._row) > _REMEMBERED:
            self._row.clear()
        if new := [token for token in dict.fromkeys(tokens) if token not in self._row]:
            first, end = len(self._row), len(self._row) + len(new)
            if end > len(self._words):
                room = min(2 * end, _REMEMBERED + len(tokens))
                self._words = np.resize(self._words, (room, self._words.shape[1]))
                self._shapes = np.resize(self._shapes, room)
            self._words[first:end] = self._vectors([features.folded(token) for token in new])
            self._shapes[first:end] = [features.shape_row(token) for token in new]
            self._row.update(zip(new, range(first, end), strict=True))
        return np.fromiter(map(self._row.__getitem__, tokens), np.intp, len(tokens))

    def _vectors(self, words: list[str]) -> Floats:
        weights = self._weights
        spelling = weights["spelling"][features.spelling_rows(words)].sum(1, dtype=np.float32)
        lexicon = weights["lexicon"][features.rows_in(weights["hashes"], words)]
        sources = (
            spelling * weights["spelling_step"],
            lexicon * weights["lexicon_step"],
            features.meanings(words),
        )
        return np.asarray(np.hstack(sources) @ weights["word"])


def decode(chances: Floats) -> list[Span]:
    """Spans from each token's chances of being outside, then of beginning or continuing each label.

    A token is in a name when it is more likely in than out, and starts one when beginning is
    likelier than continuing. The name's tokens then vote on its label, so a doubt about the type
    never cuts a name in two.

    >>> decode(np.array([[0, .6, 0, .4, 0], [0, 0, .1, 0, .9], [1, 0, 0, 0, 0]], np.float32))
    [(0, 2, 'ORG')]
    """
    begins, continues = chances[:, 1::2], chances[:, 2::2]
    inside = chances[:, 0] < 0.5
    joined = inside & np.append(False, inside[:-1]) & (continues.sum(1) > begins.sum(1))
    starts = np.flatnonzero(inside & ~joined)
    ends = np.flatnonzero(inside & ~np.append(joined[1:], False)) + 1
    votes = np.add.reduceat((begins + continues) * inside[:, None], starts)
    labels = [LABELS[index] for index in votes.argmax(1)]
    return list(zip(starts.tolist(), ends.tolist(), labels, strict=True))


def _trimmed(tokens: Sequence[str], start: int, end: int) -> tuple[int, int] | None:
    """A span without marks at its edges; None if no more than an article is left."""
    while start < end and not tokens[start][0].isalnum():
        start += 1
    while start < end and not (tokens[end - 1][0].isalnum() or tokens[end - 1] == "+"):
        end -= 1
    if end == start or (end == start + 1 and tokens[start].lower() in ("the", "a", "an")):
        return None
    return start, end


def _normalised(state: Floats) -> Floats:
    mean = state @ np.full(state.shape[1], 1 / state.shape[1], np.float32)  # faster than `mean`
    centred: Floats = state - mean[:, None]
    centred *= (np.vecdot(centred, centred) / state.shape[1] + 1e-5)[:, None] ** -0.5
    return centred
