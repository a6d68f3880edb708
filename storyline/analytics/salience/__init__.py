"""How much a story mattered: its profile, weighted salience and regression salience."""
