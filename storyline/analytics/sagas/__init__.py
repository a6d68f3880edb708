"""Resurgence: a new chain takes up a dead one, by shared articles or by telling the same event."""
