"""Choose the sentences that a trained tagger is least sure of, for a larger teacher to label.

    python -m training.entities.hard_cases DATA tagger.npz hard.json [--sentences 12000]

The first `VALIDATION` are a random sample instead, on which fine-tuning is scored, never trained.
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

import numpy as np

from storyline.analytics.entities.tagger import Network
from storyline.analytics.entities.tokens import tagger_tokens
from training.entities.texts import prose, stream_sentences

VALIDATION = 512
CANDIDATES = 40_000


def doubts(texts: Sequence[str], network: Network) -> Iterator[float]:
    """The tags that the tagger expects to get wrong in each text, over the root of its length."""
    for batch in batched(texts, 128, strict=False):
        passages = [[token[0] for token in tagger_tokens(text)] for text in batch]
        chances, starts = network.chances(passages)
        errors = np.add.reduceat(1 - chances.max(1), starts)
        yield from errors / np.sqrt([len(passage) for passage in passages])


def main() -> None:
    parser = argparse.ArgumentParser(description="Choose the sentences that the tagger finds hard.")
    parser.add_argument("data", type=Path)
    parser.add_argument("weights", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=12_000)
    arguments = parser.parse_args()

    chance = random.Random(0)
    pool = chance.sample(stream_sentences(arguments.data), CANDIDATES) + prose(arguments.data)
    chance.shuffle(pool)
    validation, candidates = pool[:VALIDATION], pool[VALIDATION:]
    ranked = sorted(zip(doubts(candidates, Network(arguments.weights)), candidates, strict=True))
    hardest = [text for _, text in reversed(ranked[-arguments.sentences :])]
    arguments.output.write_text(json.dumps(validation + hardest))


if __name__ == "__main__":
    main()
