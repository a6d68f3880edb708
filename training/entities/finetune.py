"""Fine-tune a trained tagger on corrected labels and on its hard cases.

    python -m training.entities.finetune DATA tagger.npz hard-labels.jsonl -o tuned.npz

Besides the teachers' labels it learns from other sentences that the tagger labels itself, with the
same corrections. Those are tagged in sentence case and shown again in Title Case, which narrows the
gap between the two. Needs `torch`.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

import numpy as np
import torch

from storyline.analytics.entities import features, tagger
from storyline.analytics.entities.tokens import tagger_tokens
from training.entities.corpus import Sentence, mended, sentences
from training.entities.hard_cases import VALIDATION
from training.entities.hyphens import with_whole_names
from training.entities.texts import LABELLED, prose, read_lines, stream_sentences
from training.entities.train import LEXICON_WIDTH, Network, Words, fit

SELF_LABELLED = 30_000  # sentences of the stream
HARD_REPEATS = 4
LEARNING_RATE = 1.5e-3


def self_labelled(texts: Sequence[str], weights: Path) -> Iterator[Sentence]:
    network = tagger.Network(weights)
    for batch in batched(texts, 128, strict=False):
        passages = [[token[0] for token in tagger_tokens(text)] for text in batch]
        yield from map(Sentence, passages, network.tag(passages), strict=True)


def load(weights: Path, corpus: Sequence[Sentence]) -> Network:
    """The inverse of `Network.save`. The lexicon is already projected, and stays as it is."""
    with np.load(weights) as file:
        hashes = file["hashes"]
        saved = {name: torch.tensor(array.astype(np.float32)) for name, array in file.items()}
    network = Network(Words(corpus, hashes, saved["lexicon"] * saved["lexicon_step"]))
    saved["word"][-features.MEANING_WIDTH :] /= 8
    state = {
        "spelling.weight": saved["spelling"] * saved["spelling_step"],
        "lexicon.weight": torch.eye(LEXICON_WIDTH),
        "word.weight": saved["word"].T,
        "word.bias": torch.zeros_like(network.word.bias),
        "shape.weight": saved["shape"],
        "tags.weight": saved["tags"].T,
        "tags.bias": saved["tags_bias"],
    }
    for group in ("layers", "mixers"):
        for number, weight in enumerate(saved[group]):
            state[f"{group}.{number}.weight"] = weight.T
            state[f"{group}.{number}.bias"] = saved[f"{group}_bias"][number]
    network.load_state_dict(state)
    network.lexicon.requires_grad_(False)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Fine-tune the tagger.")
    parser.add_argument("data", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("hard_cases", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=2)
    arguments = parser.parse_args()
    torch.manual_seed(0)

    rows = list(read_lines(arguments.hard_cases))
    seen = {row["text"] for row in rows}
    first_rows = [r for r in read_lines(arguments.data / LABELLED) if r["text"] not in seen]
    seen.update(row["text"] for row in first_rows)
    texts = [text for text in stream_sentences(arguments.data) if text not in seen]
    texts = random.Random(0).sample(texts, SELF_LABELLED)
    texts += [text for text in prose(arguments.data) if text not in seen]

    validation, hard = list(sentences(rows[:VALIDATION])), list(sentences(rows[VALIDATION:]))
    rest = [*sentences(first_rows), *self_labelled(texts, arguments.weights)]
    corpus = mended(with_whole_names([*validation, *hard * HARD_REPEATS, *rest]))
    held_out, training = corpus[: len(validation)], corpus[len(validation) :]
    network = load(arguments.weights, corpus)
    fit(network, training, held_out, arguments.epochs, LEARNING_RATE, arguments.output)


if __name__ == "__main__":
    main()
