"""One ingest, of plain articles and of front pages, with the graph that it must end in."""

import os
from collections import Counter
from itertools import chain, cycle, islice
from random import Random

from storyline.jobs.edit import definitions
from storyline.jobs.upkeep.backup import back_up, restore
from storyline.jobs.upkeep.check import check
from storyline.model import Topic
from tests.faults import stepping
from tests.faults.stepping import AFTER_COMMIT, BEFORE_COMMIT, READ, WRITE, Moment
from tests.graphs import contents, differences
from tests.newsroom import sample_rows

SEED = int(os.environ.get("FAULT_SEED", 1))
# How often articles and documents are read depends on which thread fills their caches first.
_CACHED = "a.variantOf, a.language]", "d.capitals"


def front_pages():
    """Stories that split, merge, nest, die and come back."""
    random = Random(0)
    pages = {}
    for n in range(8):
        names = [f"s{i}" for i in range(2 * n, 2 * n + 14) if random.random() < 0.9]
        cuts = [0, *sorted(random.sample(range(1, len(names)), 6)), len(names)]
        clusters = [" ".join(names[cuts[i] : cuts[i + 1]]) for i in range(7)]
        pages[n] = [clusters[0], f"> {clusters[1]}", *clusters[2:]]
    return pages


class Trial:
    """The articles go to a collection that has some, and many are late. The pages start one."""

    def __init__(self, news):
        self.news = news
        rows = sample_rows()[:100]
        news.wipe()
        news.articles(rows[:15] + rows[45:60])
        definitions.save_topic(news.graph, "news", Topic("Measles", ("measles",)))
        back_up(news.graph, news.folder / "before.gz")

        at, title, summary, url = rows[10]
        rows[10] = at, title, f"{summary} More was known by the evening.", url
        self.command = "ingest", news.article_file(rows), news.page_file(front_pages())
        self.start_over()
        undisturbed = stepping.run(self.command)
        assert undisturbed.code == 0, undisturbed.said
        self.moments = undisturbed.moments
        self.expected = contents(news.graph, counters=False)

    def start_over(self):
        self.news.wipe()
        restore(self.news.graph.settings, self.news.folder / "before.gz")

    def points(self, count, seed):
        """Moments, each with the time that it comes, in the order of the undisturbed run.

        Three in four are at commits, and each kind of transaction has one before any has two. The
        draw is from sorted lists, because threads do not take turns in the same way each time.
        """
        random, seen, order = Random(f"{SEED} {seed}"), Counter(), []
        for moment in self.moments:
            seen[moment] += 1
            order.append((moment, seen[moment]))

        transactions = sorted({m.statement for m in seen if m.kind == AFTER_COMMIT})
        random.shuffle(transactions)
        turns = [
            {Moment(BEFORE_COMMIT, statement), Moment(AFTER_COMMIT, statement)}
            for statement in (2 * transactions)[: count * 3 // 4]
        ]
        sure = [m for m in seen if not any(part in m.statement for part in _CACHED)]
        between = cycle({m for m in sure if m.kind == kind} for kind in (WRITE, READ))
        chosen = []
        for moments in islice(chain(turns, between), count):
            left = sorted(point for point in order if point[0] in moments and point not in chosen)
            chosen.append(random.choice(left))
        return sorted(chosen, key=order.index)

    def finish(self):
        """Run the command again, and find the graph of the undisturbed run."""
        again = stepping.run(self.command)
        assert again.code == 0, again.said
        self.assert_finished(self.news.graph)

    def assert_finished(self, graph):
        found = differences(self.expected, contents(graph, counters=False))
        assert not found, "\n".join(found)
        found = check(graph)
        assert (found.damage, found.work_is_owed) == ([], False)
