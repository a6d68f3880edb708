"""Make the embedding table, and the copy of WordLlama's that the entity tagger reads.

    pip download --no-deps --only-binary :all: --python-version 3.13 wordllama==0.4.0.post1
    python -m venv teacher && teacher/bin/pip install torch==2.16.0 transformers
    python -m training.embeddings DATA wordllama-*.whl teacher/bin/python

The teacher takes about 20 minutes on one core. Its vectors are kept in `--cache`.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from storyline.analytics.entities import features
from storyline.analytics.text import embeddings
from training.embeddings.fitting import Settings, fit_table
from training.embeddings.sentences import sentences
from training.embeddings.teacher import teacher_vectors
from training.embeddings.vocabulary import make_tokenizer, token_counts, vocabulary
from training.embeddings.wordllama import read_wordllama

# The step between a row's stored values, as a share of their root mean square. Rows that the
# sentences hardly use are rough guesses, and most rows are such, so they get the fewest bits.
COARSE, FINE, TAGGER = 1.0, 0.3, 0.1


def save(path: Path, tokenizer: Tokenizer, table: NDArray, precision: NDArray | float) -> None:
    """Write a table as `embeddings.TokenTable` reads it."""
    steps = np.maximum(precision * np.sqrt((table**2).mean(axis=1)), 1e-6).astype(np.float16)
    np.savez_compressed(
        path,
        tokenizer=np.frombuffer(tokenizer.to_str().encode(), np.uint8),
        levels=np.rint(table / steps[:, None]).clip(-127, 127).astype(np.int8),
        steps=steps,
    )
    print(f"Wrote {path}: {path.stat().st_size / 1e6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the embedding table.")
    parser.add_argument("data", type=Path, help="the folder that holds the streams and sagas/")
    parser.add_argument("wheel", type=Path, help="WordLlama's wheel")
    parser.add_argument("teacher_python", type=Path, help="one that has torch and transformers")
    parser.add_argument("--cache", type=Path, default=Path("build/teacher"))
    arguments = parser.parse_args()

    llama_tokenizer, llama_table = wordllama = read_wordllama(arguments.wheel)
    save(features.WORDLLAMA, llama_tokenizer, llama_table[:, : features.MEANING_WIDTH // 2], TAGGER)

    texts = sentences(arguments.data)
    pieces = vocabulary(texts)
    teacher = partial(teacher_vectors, python=arguments.teacher_python, cache=arguments.cache)
    table = fit_table(pieces, texts, wordllama, teacher, Settings())
    tokenizer = make_tokenizer(pieces)
    uses = token_counts(tokenizer, texts["en"] + texts["pl"]).sum(axis=0)
    save(embeddings.WEIGHTS, tokenizer, table, np.where(uses < 10, COARSE, FINE))


if __name__ == "__main__":
    main()
