"""Turning lineages and networks into pictures: which ties to show, and where each node goes."""
