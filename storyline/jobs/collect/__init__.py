"""Bringing news in: from files, polled sources, archives and articles' own pages."""
