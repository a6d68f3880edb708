"""Who and what is in the news: `recognise` finds names, and `resolve` ties them to entities.

Importing this package loads neither spaCy nor NumPy. `docs/reference/recognition.md` has the
method.
"""

from storyline.analytics.entities.entity import Entity, Resolved
from storyline.analytics.entities.recognition import recognise
from storyline.analytics.entities.registry import Registry, alias_keys, lookup_keys
from storyline.analytics.entities.resolution import resolve

__all__ = ["Entity", "Registry", "Resolved", "alias_keys", "lookup_keys", "recognise", "resolve"]
