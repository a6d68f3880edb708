"""The data steps of the migrations in `graph/schema.py`, one module for each subject."""
