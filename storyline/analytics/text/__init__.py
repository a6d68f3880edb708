"""One document for each chain: its wording, and many of them side by side as vectors."""
