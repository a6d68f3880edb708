"""Sixteen GraphQL clients that check their answers, while an ingest writes."""

import random
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
import networkx as nx

from benchmarks.harness import Install
from benchmarks.speed.features import QUERIES, posted, subjects

CLIENTS, SECONDS = 16, 120

# The chains of the latest edition are those that the ingest is rewriting.
LATEST = """edition(collection: "news") { snapshots { chain { id } } }"""
WHOLE = """chain(id: $chain) { cardinality articleCount articles(first: 1) { totalCount }
    lineage { snapshots { id } links { source { id } target { id } } } }"""
OTHERS = "20 chains, with entities and top articles", "a search of chains", "an entity's chains"


def is_whole(chain: dict[str, Any]) -> bool:
    lineage = nx.Graph((x["source"]["id"], x["target"]["id"]) for x in chain["lineage"]["links"])
    lineage.add_nodes_from(snapshot["id"] for snapshot in chain["lineage"]["snapshots"])
    return (
        len(lineage) == chain["cardinality"]
        and nx.is_connected(lineage)
        and chain["articles"]["totalCount"] == chain["articleCount"]
    )


def _client(origin: str, names: list[str], seed: int, end: float) -> tuple[list[float], Counter]:
    chance, times, seen, latest = random.Random(seed), [], Counter(), [""]
    with httpx.Client(base_url=origin, timeout=60) as http:
        for field in cycle((LATEST, *(q for other in OTHERS for q in (WHOLE, QUERIES[other])))):
            if (start := time.perf_counter()) > end:
                break
            values = {"name": chance.choice(names), "chain": chance.choice(latest)}
            response = http.post("/graphql", json=posted(field, values)).json()
            times.append(1000 * (time.perf_counter() - start))
            if "errors" in response:
                seen["errors"] += 1
                print(response["errors"][0])
            elif edition := response["data"].get("edition"):
                latest = [snapshot["chain"]["id"] for snapshot in edition["snapshots"]]
            elif chain := response["data"].get("chain"):
                seen["chains"] += 1
                seen["half-written"] += not is_whole(chain)
    return times, seen


def measure(install: Install, months: list[Path]) -> Iterator[tuple[str, object]]:
    with install.serving() as http, ThreadPoolExecutor(CLIENTS) as pool:
        names, origin = subjects(http)["names"], str(http.base_url)
        with install.running("ingest", *months, stdout=subprocess.DEVNULL) as ingest:
            before, end = install.commits(), time.perf_counter() + SECONDS
            results = list(pool.map(lambda n: _client(origin, names, n, end), range(CLIENTS)))
            if ingest.poll() is not None:
                raise SystemExit("The ingest ended before the clients did.")
    times = [ms for latencies, _ in results for ms in latencies]
    seen = sum((counts for _, counts in results), Counter())
    yield "commits by the ingest", install.commits() - before
    yield "requests a second", f"{len(times) / SECONDS:.0f}"
    yield "median; p99", f"{median(times):.0f} ms; {quantiles(times, n=100)[-1]:.0f} ms"
    yield "errors", f"{seen['errors']} of {len(times):,}"
    yield "half-written chains", f"{seen['half-written']} of {seen['chains']:,}"
