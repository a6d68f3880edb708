"""Train the tagger's network and write its weights.

    python -m training.entities.train DATA lexicon.npz more-labels.jsonl -o tagger.npz

One sentence in 25 is held out, and progress is scored on those alone. Needs `torch`.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from storyline.analytics.entities import features
from storyline.analytics.entities.tagger import DILATIONS, GAP, LABELS, decode
from storyline.analytics.entities.tokens import Casing, casing
from training.entities.corpus import Sentence, mended, sentences
from training.entities.hyphens import with_whole_names
from training.entities.texts import LABELLED, read_lines

WIDTH, SPELLING_WIDTH, LEXICON_WIDTH = 128, 48, 40
BATCH_TOKENS = 2048
HELD_OUT = 25  # one sentence in this many
_MINOR = frozenset(
    ["a", "an", "and", "as", "at", "but", "by", "for", "in", "of", "on", "or", "the", "to", "vs"]
)


def title_case(tokens: Sequence[str], shortest: int = 4) -> list[str]:
    """Capitals on every word of `shortest` letters, and on shorter ones as a style guide has it."""
    return [
        token[0].upper() + token[1:]
        if token.islower() and len(token) >= shortest and (shortest == 1 or token not in _MINOR)
        else token
        for token in tokens
    ]


def recased(sentence: Sentence, chance: random.Random) -> Sentence:
    """The sentence as some outlet might have capitalised it."""
    tokens, draw = sentence.tokens, chance.random()
    if draw < 0.36:
        tokens = title_case(tokens, chance.choice((1, 2, 2, 2, 4, 4, 4)))
    elif draw < 0.38:
        tokens = [token.upper() for token in tokens]
    elif draw < 0.385:
        tokens = [token.lower() for token in tokens]
    if sentence.spans and chance.random() < 0.03:  # a name in capitals, as in datelines
        start, end, _ = sentence.spans[0]
        tokens = [t.upper() if start <= i < end else t for i, t in enumerate(tokens)]
    return Sentence(tokens, sentence.spans)


def with_names_swapped(
    sentence: Sentence, names: dict[str, list[list[str]]], chance: random.Random
) -> Sentence:
    """Swap some names for others of their type, so that rare names are met as often as common."""
    tokens: list[str] = []
    spans, done = [], 0
    for start, end, label in sentence.spans:
        name = sentence.tokens[start:end]
        if label != "MISC" and chance.random() < 0.15:
            name = chance.choice(names[label])
        # Double surnames and one-letter brands are too rare in the labels to be learned from them.
        if label == "PER" and len(name) == 2 and chance.random() < 0.04:
            name = [*name, "-", chance.choice(names[label])[-1]]
        elif label == "ORG" and chance.random() < 0.015:
            name = [chance.choice(ascii_uppercase[9:])]  # "A" and "I" are words
        tokens += sentence.tokens[done:start]
        spans.append((len(tokens), len(tokens) + len(name), label))
        tokens += name
        done = end
    return Sentence(tokens + sentence.tokens[done:], spans)


class Words:
    """The features of every word in the corpus."""

    def __init__(
        self, corpus: Sequence[Sentence], hashes: NDArray[np.uint32], table: Tensor
    ) -> None:
        tokens = {token for sentence in corpus for token in sentence.tokens}
        words = sorted({features.folded(form) for t in tokens for form in (t, t.upper())})
        self.hashes, self.table = hashes, table
        self.row = {word: row for row, word in enumerate(words)}
        self.spelling = torch.tensor(features.spelling_rows(words))
        self.meaning = torch.tensor(features.meanings(words))
        self.lexicon = self.table[features.rows_in(self.hashes, words)].float()
        self._known: dict[str, tuple[int, int]] = {}

    def of(self, token: str) -> tuple[int, int]:
        if token not in self._known:
            self._known[token] = self.row.get(features.folded(token), 0), features.shape_row(token)
        return self._known[token]


def batches(corpus: Sequence[Sentence], words: Words, join: bool = False) -> Iterator[Tensor]:
    """Columns of word, shape and tag, for sentences laid end to end. A gap has the tag -100."""
    rows: list[tuple[int, int, int]] = []
    for number, sentence in enumerate(corpus):
        tags = [0] * len(sentence.tokens)
        for start, end, label in sentence.spans:
            begin = 1 + 2 * LABELS.index(label)
            tags[start:end] = [begin] + [begin + 1] * (end - start - 1)
        offset = casing(sentence.tokens) * features.SHAPE_ROWS
        known = map(words.of, sentence.tokens)
        rows += [
            (word, shape + offset, tag) for (word, shape), tag in zip(known, tags, strict=True)
        ]
        # A summary is several sentences, so some run on into the next.
        if not (join and number % 2 and sentence.tokens[-1] == "."):
            rows += [(0, 0, -100)] * GAP
        if len(rows) > BATCH_TOKENS - 64 or number == len(corpus) - 1:
            rows += [(0, 0, -100)] * (-len(rows) % 64)  # few sizes, so kernels are reused
            yield torch.from_numpy(np.array(rows).T.copy())
            rows = []


class Network(nn.Module):
    """The PyTorch version of `storyline.analytics.entities.tagger.Network`."""

    def __init__(self, words: Words) -> None:
        super().__init__()
        self.words = words
        self.spelling = nn.EmbeddingBag(features.SPELLING_ROWS, SPELLING_WIDTH, mode="sum")
        self.lexicon = nn.Linear(words.table.shape[1], LEXICON_WIDTH, bias=False)
        self.word = nn.Linear(SPELLING_WIDTH + LEXICON_WIDTH + features.MEANING_WIDTH, WIDTH)
        self.shape = nn.Embedding(len(Casing) * features.SHAPE_ROWS, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.mixers = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in DILATIONS)
        self.tags = nn.Linear(WIDTH, 1 + 2 * len(LABELS))
        nn.init.normal_(self.spelling.weight, std=0.02)
        nn.init.normal_(self.shape.weight, std=0.02)

    def forward(self, batch: Tensor) -> Tensor:
        used, word = batch[0].unique(return_inverse=True)
        # Hiding whole sources teaches it to manage when a word is new to them.
        spelling = self.spelling(
            self.words.spelling[used],
            per_sample_weights=self._kept((len(used), 4), 0.3),
        )
        lexicon = self.lexicon(self.words.lexicon[used]) * self._kept((len(used), 1), 0.12)
        meaning = self.words.meaning[used] * 8 * self._kept((len(used), 1), 0.08)
        vectors = self.word(torch.cat([spelling, lexicon, meaning], 1))
        state = functional.embedding(word, vectors) + self.shape(batch[1])
        state = state * self._kept(state.shape, 0.1) / (0.9 if self.training else 1)
        present = (batch[2] >= 0)[:, None]
        for layer, mixer, step in zip(self.layers, self.mixers, DILATIONS, strict=True):
            normalised = functional.layer_norm(state, (WIDTH,)) * present
            window = torch.cat([normalised.roll(step, 0), normalised, normalised.roll(-step, 0)], 1)
            state = state + mixer(layer(window).relu())
        return self.tags(functional.layer_norm(state, (WIDTH,)))

    def _kept(self, size: Sequence[int], dropped: float) -> Tensor:
        return (torch.rand(size) > dropped).float() if self.training else torch.ones(size)

    @torch.no_grad()
    def save(self, path: Path) -> None:
        word = self.word.weight.T.clone()
        word[-features.MEANING_WIDTH :] *= 8
        arrays = {"hashes": self.words.hashes, "word": word.numpy()}
        arrays["shape"] = (self.shape.weight + self.word.bias).half().numpy()
        tables = {
            "spelling": self.spelling.weight,
            "lexicon": self.lexicon(self.words.table.float()),
        }
        for name, table in tables.items():
            step = table.std(0) / 6  # fine enough to cost no accuracy, and it compresses well
            arrays[name] = (table / step).round().clamp(-127, 127).char().numpy()
            arrays[f"{name}_step"] = step.numpy()
        for name, group in {"layers": self.layers, "mixers": self.mixers}.items():
            arrays[name] = torch.stack([each.weight.T for each in group]).half().numpy()
            arrays[f"{name}_bias"] = torch.stack([each.bias for each in group]).numpy()
        arrays["tags"], arrays["tags_bias"] = self.tags.weight.T.numpy(), self.tags.bias.numpy()
        np.savez_compressed(path, **arrays)


@torch.no_grad()
def agreement(network: Network, corpus: Sequence[Sentence]) -> float:
    """F1 against the mended labels, for people, organisations and places."""
    network.eval()
    found: set[tuple[int, int, int, str]] = set()
    true = found.copy()
    for number, batch in enumerate(batches(corpus, network.words)):
        chances = network(batch).softmax(1)
        given = functional.one_hot(batch[2].clamp(min=0), chances.shape[1]).float()
        chances[batch[2] < 0] = given[batch[2] < 0]
        for spans, table in ((found, chances), (true, given)):
            spans |= {(number, *span) for span in decode(table.numpy()) if span[2] != "MISC"}
    return 2 * len(found & true) / (len(found) + len(true))


def fit(
    network: Network,
    training: list[Sentence],
    held_out: Sequence[Sentence],
    epochs: int,
    rate: float,
    output: Path,
) -> None:
    """Train with a learning rate that warms up to `rate` and falls to zero, saving each epoch."""
    chance = random.Random(0)
    titled = [Sentence(title_case(s.tokens), s.spans) for s in held_out]
    distinct = sorted({(span[2], s.name(span)) for s in training for span in s.spans})
    names = {label: [n.split() for each, n in distinct if each == label] for label in LABELS}
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)

    def report(epoch: int) -> None:
        scores = agreement(network, held_out), agreement(network, titled)
        print("Epoch {}: F1 {:.3f}, in Title Case {:.3f}".format(epoch, *scores), flush=True)

    report(0)
    for epoch in range(epochs):
        network.train()
        chance.shuffle(training)
        varied = [recased(with_names_swapped(s, names, chance), chance) for s in training]
        work = list(batches(varied, network.words, join=True))
        for step, batch in enumerate(work):
            done = (epoch + step / len(work)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(0.02 + 50 * done, 1 - done)
            functional.cross_entropy(network(batch), batch[2]).backward()
            optimiser.step()
            optimiser.zero_grad()
        report(epoch + 1)
        network.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the tagger.")
    parser.add_argument("data", type=Path)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("labels", type=Path, nargs="*")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=14)
    arguments = parser.parse_args()
    torch.manual_seed(0)

    rows = chain.from_iterable(map(read_lines, [arguments.data / LABELLED, *arguments.labels]))
    corpus = mended(with_whole_names(list(sentences(rows))))
    with np.load(arguments.lexicon) as file:
        network = Network(Words(corpus, file["hashes"], torch.tensor(file["table"])))
    training = [sentence for i, sentence in enumerate(corpus) if i % HELD_OUT]
    fit(network, training, corpus[::HELD_OUT], arguments.epochs, 4e-3, arguments.output)


if __name__ == "__main__":
    main()
