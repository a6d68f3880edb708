"""Give chains their share of live blogs, and have every day's articles categorised and counted."""

from storyline.graph.connection import Run


def migrate(run: Run) -> None:
    run(
        """
        MATCH (c:Chain)-[:COVERS]->(a)
        WITH c, avg(CASE a.kind WHEN 'live' THEN 1.0 ELSE 0.0 END) AS share SET c.liveShare = share
        """
    )
    run("MATCH (t:Theme) WHERE t.hotness IS NULL SET t.hotness = 0.0")
    run("MATCH (d:Day) SET d.stale = true")
