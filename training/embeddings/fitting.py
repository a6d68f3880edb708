"""Fit a table of token vectors to the teacher's sentence vectors, in WordLlama's space."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from tokenizers import Tokenizer

from training.embeddings.vocabulary import WORD_START, make_tokenizer, token_counts

type Vectors = NDArray[np.float32]
type Teacher = Callable[[Sequence[str]], Vectors]

ENGLISH_SENTENCES = 24_000  # that the teacher reads
WORD_LENGTH = 13  # of the vector of a typical word that carries meaning, in WordLlama


@dataclass(frozen=True)
class Settings:
    ridge: float = 4.0  # a row's starting value counts as this many sentences
    english_teaching: float = 0.8  # the teacher's share of an English target
    spelling: float = 0.5  # the weight of a foreign piece's spelling, beside the teacher's meaning
    anchoring: float = 1.0  # more ridge, times the root of a piece's uses in English


def fit_table(
    pieces: Mapping[str, float],
    sentences: Mapping[str, Sequence[str]],
    wordllama: tuple[Tokenizer, Vectors],
    teacher: Teacher,
    settings: Settings,
) -> Vectors:
    """A row for the unknown token, then one for each piece.

    English pieces start as WordLlama has them. A linear map from the teacher's space to
    WordLlama's is learned on English sentences, and the other pieces start as the teacher's
    mapped vector of the piece alone. Ridge regression then moves all rows, so that the sum over a
    sentence points where the teacher's mapped vector of it does.
    """
    tokenizer = make_tokenizer(pieces)
    english = token_counts(tokenizer, sentences["en"])
    uses, english = english.sum(axis=0)[1:], english[:ENGLISH_SENTENCES]
    polish = token_counts(tokenizer, sentences["pl"])
    spelled = _spell(list(pieces), *wordllama)

    wordllamas = normalize(english[:, 1:] @ spelled)
    taught = normalize(teacher(sentences["en"][:ENGLISH_SENTENCES]))
    mapping = _linear_map(taught, wordllamas)

    start = np.vstack([0 * spelled[0], spelled])
    foreign = np.flatnonzero(uses < 5)
    names, scores = np.array(list(pieces))[foreign], np.array(list(pieces.values()))[foreign]
    alone = normalize(teacher([name.removeprefix(WORD_START) for name in names.tolist()]))
    guess = _foreign_rows(names, scores, mapping(alone), spelled[foreign], settings)
    share = (1 / (1 + uses[foreign]))[:, None]
    start[foreign + 1] += share * (guess - spelled[foreign])
    start[1 + list(pieces).index(WORD_START)] = 0

    share = settings.english_teaching
    english_targets = share * normalize(mapping(taught)) + (1 - share) * wordllamas
    polish_targets = mapping(normalize(teacher(sentences["pl"])))
    counts = vstack([english, polish], format="csr")
    # A target is as long as its sentence's sum would be if its tokens were unrelated.
    lengths = np.sqrt(counts @ np.vecdot(start, start))
    lengths[: english.shape[0]] = np.linalg.norm(english @ start, axis=1)
    targets = normalize(np.vstack([english_targets, polish_targets])) * lengths[:, None]
    ridge = settings.ridge + settings.anchoring * np.sqrt(np.insert(uses, 0, 0))
    return start + _ridge(counts, targets - counts @ start, ridge)


def _linear_map(inputs: Vectors, outputs: Vectors) -> Callable[[Vectors], Vectors]:
    """A regression whose predictions are stretched to vary as much as the outputs do.

    Plain predictions shrink the details that are hard to predict, and keep only the broad topic.
    """
    regression = Ridge(alpha=1).fit(inputs, outputs)
    variances, axes = np.linalg.eigh(np.cov(regression.predict(inputs).T))
    gains = np.sqrt((outputs @ axes).var(axis=0) / variances)
    stretch = (axes * gains / gains[-20:].mean() @ axes.T).astype(np.float32)
    mean = outputs.mean(axis=0)
    return lambda vectors: (regression.predict(vectors) - mean) @ stretch + mean


def _spell(pieces: Sequence[str], tokenizer: Tokenizer, table: Vectors) -> Vectors:
    """The sum of WordLlama's tokens for each piece."""
    # Its tokenizer starts a word with every text, so the rest of a word is put after a line break.
    texts = [piece[1:] if piece[0] == WORD_START else f"\n{piece}" for piece in pieces]
    continues = np.array([[piece[0] != WORD_START] for piece in pieces], np.float32)
    sums = token_counts(tokenizer, ["\n", *texts]) @ table
    return sums[1:] - continues * sums[0]


def _foreign_rows(
    pieces: NDArray[np.str_], scores: Vectors, taught: Vectors, spelled: Vectors, settings: Settings
) -> Vectors:
    """Starting rows for pieces that English does not use.

    The teacher finds all names and fragments alike, so each row also has a part that only its
    spelling gives: WordLlama's in Latin script, where it finds cognates, and elsewhere a random
    one. Common and short pieces say little, and get short rows.
    """
    bare = [piece.removeprefix(WORD_START) or " " for piece in pieces.tolist()]
    script = np.array([0 if piece[0] < "\u0250" else ord(piece[0]) >> 8 for piece in bare])
    script[(script >= 0x34) & (script <= 0x9F)] = 0x34  # Han
    script[(script >= 0xAC) & (script <= 0xD7)] = 0xAC  # Hangul
    script[script == 0x1E] = 0  # Vietnamese
    spelling = np.random.default_rng(0).standard_normal(spelled.shape, np.float32)
    spelling[script == 0] = spelled[script == 0] - spelled[script == 0].mean(axis=0)
    for each in np.unique(script):
        taught[script == each] -= taught[script == each].mean(axis=0)
    taught /= np.linalg.norm(taught, axis=1).mean()

    letters = np.array(list(map(len, bare))) * np.where(np.isin(script, (0x34, 0xAC)), 2.5, 1)
    weight = expit(-scores - 9.5) * np.minimum(letters / 5, 1)
    return WORD_LENGTH * weight[:, None] * (taught + settings.spelling * normalize(spelling)) / 1.2


def _ridge(counts: csr_array, targets: Vectors, ridge: Vectors, steps: int = 25) -> Vectors:
    """Ridge regression by preconditioned conjugate gradients.

    scikit-learn solves for one column at a time, which takes several times as long.
    """
    used = np.unique(counts.indices)
    sizes = counts.sum(axis=1)
    weight = np.sqrt(sizes.mean() / np.maximum(sizes, 5))  # long sentences count no more than short
    x = (diags_array(weight) @ counts[:, used]).astype(np.float32).tocsr()
    ridge = ridge[used, None]
    diagonal = x.multiply(x).sum(axis=0)[:, None] + ridge
    residual = x.T @ (weight[:, None] * targets).astype(np.float32)
    solution, direction = np.zeros_like(residual), residual / diagonal
    error = np.einsum("ij,ij->j", residual, direction)
    for _ in range(steps):
        image = x.T @ (x @ direction) + ridge * direction
        step = error / np.einsum("ij,ij->j", direction, image)
        solution += step * direction
        residual -= step * image
        scaled = residual / diagonal
        previous, error = error, np.einsum("ij,ij->j", residual, scaled)
        direction = scaled + error / previous * direction
    rows = np.zeros((counts.shape[1], targets.shape[1]), np.float32)
    rows[used] = solution
    return rows
