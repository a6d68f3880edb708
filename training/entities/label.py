"""Have a teacher model label a JSON list of sentences.

    python -m training.entities.label base|large sentences.json labels.jsonl

The output is model-labelled, in the shape of `entities/model-labelled-60k.jsonl.gz`. Needs `torch`
and `transformers`, and nothing of Storyline's.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

TEACHERS = {
    "base": ("dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"),
    "large": ("dslim/bert-large-NER", "6fe43d9ec0bba0f67e367ecd74399216fc409c7f"),
}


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


def write_labels(texts: Sequence[str], output: Path, teacher: str, revision: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(teacher, revision=revision)
    model = AutoModelForTokenClassification.from_pretrained(teacher, revision=revision)
    model.eval()
    with output.open("w", encoding="utf-8") as file:
        for start in range(0, len(texts), 512):
            # Texts of like length share a batch, which wastes less on padding.
            block = sorted(texts[start : start + 512], key=lambda t: len(tokenizer.tokenize(t)))
            for first in range(0, len(block), 32):
                for row in label(block[first : first + 32], tokenizer, model):
                    print(json.dumps(row), file=file, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Label news text with the teacher model.")
    parser.add_argument("teacher", choices=TEACHERS)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    texts = json.loads(arguments.sentences.read_text())
    write_labels(texts, arguments.output, *TEACHERS[arguments.teacher])


if __name__ == "__main__":
    main()
