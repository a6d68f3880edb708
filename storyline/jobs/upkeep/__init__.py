"""Backing up, restoring, checking, rebuilding and removing."""
