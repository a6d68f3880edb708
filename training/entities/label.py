"""Have dslim/bert-base-NER label more news text for the recogniser to learn from.

    python -m training.entities.label DATA more-labels.jsonl [--sentences 40000]

The output is model-labelled, in the shape of `entities/model-labelled-60k.jsonl.gz`. That set is
headlines and first sentences, so this one adds running prose, and names that it lacks.
Needs `torch` and `transformers`.
"""

import argparse
import json
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from training.entities.texts import LABELLED, read_lines, stream_items

TEACHER = "dslim/bert-base-NER"
TEACHER_REVISION = "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z“])")
_CAPITALISED = re.compile(r"\b[A-Z]\w+")


def stream_sentences(data: Path) -> list[str]:
    """The stream's distinct headlines and whole sentences that are not in Title Case."""
    texts: dict[str, None] = {}
    for title, summary in stream_items(data):
        whole = [each for each in _SENTENCE_END.split(summary) if each.endswith((".", "?", "”"))]
        texts.update(dict.fromkeys([title, *whole]))
    return [
        text
        for text in texts
        if 30 < len(text) < 320 and len(_CAPITALISED.findall(text)) < 0.55 * len(text.split())
    ]


def with_new_names(texts: Iterable[str], labelled: Iterable[str]) -> Iterator[str]:
    """The texts with two or more capitalised words that no earlier text had."""
    seen = {word.lower() for text in labelled for word in re.findall(r"\w+", text)}
    rest = []
    for text in texts:
        new = {word.lower() for word in _CAPITALISED.findall(text)} - seen
        if len(new) >= 2:
            seen |= new
            yield text
        elif new:
            rest.append((text, new))
    for text, new in rest:  # then those with one
        if new - seen:
            seen |= new
            yield text


def label(texts: Sequence[str], tokenizer: Any, model: Any) -> Iterator[dict[str, Any]]:
    """Each text with its spans. A word takes the tag of its first piece."""
    # The teacher was trained on straight quotes, and this swap keeps every offset.
    plain = [text.translate(str.maketrans("‘’“”", "''\"\"")) for text in texts]
    batch = tokenizer(plain, padding=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        tags = model(**batch).logits.argmax(-1).tolist()
    for row, text in enumerate(texts):
        spans: list[list[Any]] = []
        words, previous = batch.word_ids(row), "O"
        for index, word in enumerate(words):
            if word is None or word == words[index - 1]:
                continue
            tag = model.config.id2label[tags[row][index]]
            start, end = batch.word_to_chars(row, word)
            if tag.startswith("I") and tag[2:] == previous[2:]:
                spans[-1][1] = end
            elif tag != "O":
                spans.append([start, end, tag[2:]])
            previous = tag
        yield {"text": text, "entities": spans}


def main() -> None:
    parser = argparse.ArgumentParser(description="Label news text with the teacher model.")
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=40_000)
    arguments = parser.parse_args()
    data = arguments.data

    labelled = [row["text"] for row in read_lines(data / LABELLED)]
    prose = [
        row["sentence_normalized"] for row in read_lines(data / "sentiment/newsmtsc-train.jsonl")
    ]
    pool = stream_sentences(data) + prose
    random.Random(0).shuffle(pool)
    texts = list(islice(with_new_names(pool, labelled), arguments.sentences))
    print(f"Labelling {len(texts):,} of {len(pool):,} sentences", flush=True)

    tokenizer = AutoTokenizer.from_pretrained(TEACHER, revision=TEACHER_REVISION)
    model = AutoModelForTokenClassification.from_pretrained(TEACHER, revision=TEACHER_REVISION)
    model = model.to(torch.bfloat16).eval()
    with arguments.output.open("w", encoding="utf-8") as file:
        for start in range(0, len(texts), 1024):
            # Texts of like length share a batch, which wastes less on padding.
            block = sorted(texts[start : start + 1024], key=lambda t: len(tokenizer.tokenize(t)))
            for first in range(0, len(block), 32):
                for row in label(block[first : first + 32], tokenizer, model):
                    print(json.dumps(row), file=file, flush=True)


if __name__ == "__main__":
    main()
