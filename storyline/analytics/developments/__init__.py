"""What happened in a saga, when, and who reported it first."""
