"""Chart layouts: pure functions from figures to the shapes that the templates draw.

Across, a chart is measured in percent of its width, and down in pixels. So shapes stretch to any
screen while their labels keep their size.
"""
