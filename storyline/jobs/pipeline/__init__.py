"""The stages that derive the rest of the graph from articles and editions."""
