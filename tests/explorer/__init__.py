"""A package, so that its server and its settings end with its last test."""
