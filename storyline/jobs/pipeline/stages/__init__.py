"""One module for each stage. `runner.STAGES` lists them, and `stage.py` gives their shape."""
