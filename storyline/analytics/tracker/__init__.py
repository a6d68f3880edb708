"""The tracker: the built-in aggregator, which clusters plain articles into editions.

`edition` runs the steps. `article_features`, `term_vectors` and `window` turn articles into vectors
and a nearest-neighbour graph. `pair_features` and `classifier` score pairs of clusters. `joining`,
`merge_guards`, `small_clusters` and `splitting` act on the scores, `cores` finds the clusters that
are no story, and `ranking` lays out the page.
"""

from storyline.analytics.tracker.edition import issue_edition

__all__ = ["issue_edition"]
