"""Grow one graph from a month to years, and time ingests, one more hour and all ways of reading."""

import gc
from argparse import Namespace
from collections.abc import Iterator
from compileall import compile_dir
from pathlib import Path

import storyline
from benchmarks.harness import Install, fresh_install, install_at, parser, print_table
from benchmarks.speed import crowd, features, hours, peer, stream

PARTS = "peer", "reading", "hours", "crowd"


def _steps(months: list[Path], chosen: Namespace, folder: Path) -> Iterator[list[Path]]:
    for copy in range(chosen.first_copy or 0, chosen.copies + 1):
        files = [stream.shifted(month, copy, chosen.copies, folder) for month in months]
        yield from [files] if copy else (files[:1], files[1:])


def _grow(install: Install, files: list[Path], without: list[str]) -> dict[str, str]:
    before = install.articles()
    so_far, to_come = hours.hold_back(files[-1], install.home)
    seconds, megabytes = install.run("ingest", *files[:-1], so_far)
    rows = install.sizes() | {
        "the ingest that brought it there": f"{seconds:.0f} s",
        "for each new article": f"{1000 * seconds / (install.articles() - before):.1f} ms",
        "Python's peak": f"{megabytes:,.0f} MB",
    }
    if "hours" not in without:
        rows |= {job: f"{taken:.1f} s" for job, taken in hours.measure(install, to_come).items()}
    return rows if "reading" in without else rows | features.measure(install)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--without", nargs="+", choices=PARTS, default=[], help="parts to skip")
    arguments.add_argument(
        "--copies",
        type=int,
        choices=range(stream.MOST_COPIES + 1),
        default=1,
        help="further runs of the nine months; 9 make 2.5 million articles",
    )
    arguments.add_argument("--home", type=Path, help="a data folder to keep the graph in")
    arguments.add_argument("--first-copy", type=int, help="to carry on in such a folder")
    chosen = arguments.parse_args()
    compile_dir(Path(storyline.__file__).parent, quiet=1)  # as installing it does
    first, *later = months = sorted((chosen.data / "stream-2023").glob("*.jsonl.gz"))

    with install_at(chosen.home) if chosen.home else fresh_install() as install:
        for files in _steps(months, chosen, install.home):
            print_table(("", ""), _grow(install, files, chosen.without).items())
    if {"peer", "crowd"} - set(chosen.without):
        with fresh_install() as install:
            january = install.run("ingest", first)
            if "peer" not in chosen.without:
                print_table(("January", "time", "against BERTopic"), peer.race(first, january))
                gc.freeze()  # or collecting PyTorch's objects would count as the server's time
            if "crowd" not in chosen.without:
                print_table(("16 clients during an ingest", ""), crowd.measure(install, later))


if __name__ == "__main__":
    main()
