"""The layout of a saga's map."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from storyline.analytics.layout.outline import outline
from storyline.explorer.charts.saga_map import spread
from tests.explorer.test_charts import seeded


@seeded
@given(st.lists(st.floats(-10, 110), max_size=60).map(sorted))
def test_pins_keep_their_order_apart_from_each_other_and_on_the_chart(places):
    found = spread(places, 4)

    gap = min(4, 100 / max(len(places) - 1, 1))
    assert len(found) == len(places)
    assert all(-1e-6 <= place <= 100 + 1e-6 for place in found)
    assert all(later - earlier >= gap - 1e-6 for earlier, later in pairwise(found))


@seeded
@given(st.data())
def test_an_outline_puts_each_shown_node_within_the_block_of_its_nearest_shown_ancestor(data):
    parents = {n: data.draw(st.integers(0, n - 1)) if n else None for n in range(12)}
    shown = data.draw(st.sets(st.sampled_from(list(parents))))

    def ancestors(node):
        return [] if parents[node] is None else [parents[node], *ancestors(parents[node])]

    entries = outline(parents, shown)

    order = [entry.node for entry in entries]
    assert sorted(order) == sorted(shown)
    for node, parent, skipped in entries:
        assert parent == next((each for each in ancestors(node) if each in shown), None)
        if parent is not None:
            assert ancestors(node)[skipped] == parent
            block = order[order.index(parent) + 1 : order.index(node) + 1]
            assert block and all(parent in ancestors(each) for each in block)
