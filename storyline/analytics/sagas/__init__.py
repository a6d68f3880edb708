"""Sagas: all the chains and lone articles that a reader would call one story.

`grouping` runs the steps. `profiles` sums up the sagas in view, `candidates` pairs the nearest,
and `features` and `classifier` score each pair. `ids`, `sequels` and `titles` then give each saga
its id, the edges between its chains, and its title.
"""
