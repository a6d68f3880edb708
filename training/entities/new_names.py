"""Choose sentences with names that `entities/model-labelled-60k.jsonl.gz` lacks, for labelling.

python -m training.entities.new_names DATA more.json [--sentences 40000]
"""

import argparse
import json
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from training.entities.texts import CAPITALISED, LABELLED, prose, read_lines, stream_sentences


def with_new_names(texts: Iterable[str], labelled: Iterable[str]) -> Iterator[str]:
    """The texts with two or more capitalised words that no earlier text had."""
    seen = {word.lower() for text in labelled for word in re.findall(r"\w+", text)}
    rest = []
    for text in texts:
        new = {word.lower() for word in CAPITALISED.findall(text)} - seen
        if len(new) >= 2:
            seen |= new
            yield text
        elif new:
            rest.append((text, new))
    for text, new in rest:  # then those with one
        if new - seen:
            seen |= new
            yield text


def main() -> None:
    parser = argparse.ArgumentParser(description="Choose sentences with new names.")
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--sentences", type=int, default=40_000)
    arguments = parser.parse_args()

    labelled = [row["text"] for row in read_lines(arguments.data / LABELLED)]
    pool = stream_sentences(arguments.data) + prose(arguments.data)
    random.Random(0).shuffle(pool)
    texts = list(islice(with_new_names(pool, labelled), arguments.sentences))
    arguments.output.write_text(json.dumps(texts))


if __name__ == "__main__":
    main()
