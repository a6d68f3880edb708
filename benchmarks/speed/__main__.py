"""Time ingests, one more hour, every way of reading, and a crowd of clients, on `stream-2023`."""

import gc
from compileall import compile_dir
from pathlib import Path

import storyline
from benchmarks.harness import fresh_install, parser, print_table
from benchmarks.speed import crowd, features, hours, peer

PARTS = "peer", "reading", "hours", "crowd"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--without", nargs="+", choices=PARTS, default=(), help="parts to skip")
    chosen = arguments.parse_args()
    compile_dir(Path(storyline.__file__).parent, quiet=1)  # as installing it does
    first, *later = months = sorted((chosen.data / "stream-2023").glob("*.jsonl.gz"))

    with fresh_install() as install:
        costs = {"January": install.run("ingest", first)}
        if "peer" not in chosen.without:
            print_table(("January", "time", "against BERTopic"), peer.race(first, costs["January"]))
            gc.freeze()  # or collecting PyTorch's objects would count as the server's time
        if "crowd" not in chosen.without:
            print_table(("16 clients during an ingest", ""), crowd.measure(install, later))

    # Both end with the same news, so that they can be asked the same and given the same hours.
    columns: dict[str, dict[str, str]] = {}
    for name, files in ("September", months[-1:]), ("nine months", months):
        with fresh_install() as install:
            so_far, to_come = hours.hold_back(files[-1], install.home)
            costs[name] = install.run("ingest", *files[:-1], so_far)
            columns[name] = install.sizes()
            if "reading" not in chosen.without:
                columns[name] |= features.measure(install)
            if "hours" not in chosen.without:
                columns[name] |= hours.measure(install, to_come)
    print_table(
        ("ingest", "time", "times January's", "Python's peak"),
        (
            (name, f"{s:.1f} s", f"{s / costs['January'].seconds:.1f}", f"{megabytes:,.0f} MB")
            for name, (s, megabytes) in costs.items()
        ),
    )
    print_table(
        ("", *columns),
        ((row, *(column[row] for column in columns.values())) for row in columns["September"]),
    )


if __name__ == "__main__":
    main()
