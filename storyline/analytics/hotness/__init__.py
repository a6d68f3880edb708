"""How much attention a subject had: its share by day and outlet, and its hot days."""
