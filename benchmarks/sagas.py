"""Score sagas through `ingest` and `export articles`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.harness import Install, fresh_install, parser, print_table
from training.sagas.scoring import across_languages, labels, saga_f1
from training.sagas.sets import STREAMS


def sagas(install: Install, data: Path) -> Iterator[tuple[str, ...]]:
    for stream in STREAMS:
        install.wipe()
        install.run("ingest", data / stream, "--collection", stream)
        rows = install.exported(stream)
        found = {row["url"]: row["saga"] for row in rows if row["saga"]}
        truth = labels(data, stream)
        polish = {row["url"] for row in rows if row["language"] == "pl"} & truth.keys()
        f1 = fmean(saga_f1(truth, found).values())
        yield stream, f"{f1:.3f}", f"{across_languages(truth, found, polish):.2f}"


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    with fresh_install() as install:
        print_table(("stream", "saga F1", "Polish with English"), sagas(install, data))
