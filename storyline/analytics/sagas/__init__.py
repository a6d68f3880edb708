"""Resurgence: a new chain revives a dead one, by sharing its articles or its subject."""
