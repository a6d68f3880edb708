"""The table of chains that several commands print, and the GraphQL fields that it needs."""

from typing import Any

from storyline.cli.terminal import lasting, local, print_table

SUMMARY = """
    id collection headline salience regressionSalience hotness began ended alive durationHours
    articleCount reportCount outletCount splitCount mergeCount
"""


def print_chains(chains: list[dict[str, Any]], timezone: str) -> None:
    print_table(
        ("id", "salience", "articles", "began", "lasted", "headline"),
        (
            (
                chain["id"],
                chain.get("salienceDuring", chain["salience"]),
                chain["articleCount"],
                f"{local(chain['began'], timezone):%Y-%m-%d}",
                lasting(chain["durationHours"]),
                chain["headline"],
            )
            for chain in chains
        ),
        wrap="headline",
    )
