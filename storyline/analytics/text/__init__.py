"""Words, embeddings and kinds of article, and the summary of a chain's text."""
