"""What is true of every sound graph, each as Cypher that finds the nodes `n` of which it is not.

Each reads a node's own edges a fixed number of times, so the cost is in step with the graph's size.
Work that a job has noted as still owed is passed over.
"""

from dataclasses import dataclass

from storyline.graph.connection import Run

EXAMPLES = 5


@dataclass(frozen=True)
class Invariant:
    label: str
    breach: str  # completes "3 chains …"
    match: str
    derived: bool = True  # and so made again by a rebuild


def _each(label: str, breach: str, *truths: str, owed: str = "false") -> Invariant:
    holds = " AND ".join(f"({truth})" for truth in truths)
    match = f"MATCH (n:{label}) WHERE NOT coalesce({owed}, false) AND NOT coalesce({holds}, false)"
    return Invariant(label, breach, match)


def _near(stored: str, worked_out: str) -> str:
    return f"abs({stored} - ({worked_out})) <= 1e-5 * (1 + abs({stored}))"


def _sum(values: str) -> str:
    return f"reduce(total = 0.0, x IN {values} | total + x)"


def _home(truth: str) -> str:
    return f"EXISTS {{ MATCH (home:Collection {{name: n.collection}}) WHERE {truth} }}"


def _behind(step: str) -> str:
    return _home(f"coalesce(home.{step}Revision, 0) < home.revision")


def _positions(tracked: bool) -> Invariant:
    match = f"""
        MATCH (n:Edition)-[:IN]->(:Collection {{tracked: {tracked}}})
        WITH n, COLLECT {{ MATCH (s)-[:ON]->(n) RETURN s.position ORDER BY s.position }} AS places
        WHERE NOT coalesce(
            places = range(0, n.snapshotCount - 1)
            AND n.articleCount = COUNT {{ (n)<-[:ON]-()-[:CONTAINS]->() }}, false)
    """
    whose = "the tracker" if tracked else "an aggregator"
    breach = f"from {whose} with listings missing, or positions that do not run from 0"
    return Invariant("Edition", breach, match, derived=tracked)


# Grouping two editions' listings by article reads each listing once, however often it recurs.
_LINKS = f"""
    MATCH (e:Edition) WITH e ORDER BY e.at
    WITH e.collection AS collection, collect(e) AS series
    UNWIND [i IN range(0, size(series) - 1) | [CASE WHEN i > 0 THEN series[i - 1] END, series[i]]]
        AS pair
    WITH pair[0] AS before, pair[1] AS n
    CALL (before, n) {{
        UNWIND [before, n] AS e MATCH (e)<-[:ON]-(s)-[:CONTAINS]->(a)
        WITH a, collect(CASE WHEN e = before THEN s END)[0] AS x,
             collect(CASE WHEN e = n THEN s END)[0] AS y
        WHERE x IS NOT NULL AND y IS NOT NULL
        WITH x, y, toFloat(count(*)) AS shared
        RETURN count(*) AS due, count(CASE WHEN EXISTS {{
            MATCH (x)-[link:LINKS_TO {{kind: 'overlap'}}]->(y)
            WHERE {_near("link.jaccard", "shared / (x.articleCount + y.articleCount - shared)")}
              AND {_near("link.dice", "2 * shared / (x.articleCount + y.articleCount)")}
              AND {_near("link.inclusion", "shared / x.articleCount")}
              AND {_near("link.exclusion", "shared / y.articleCount")}
        }} THEN 1 END) AS right
    }}
    WITH n, due, right, COUNT {{
        MATCH (n)<-[:ON]-()<-[link:LINKS_TO]-() WHERE coalesce(link.kind, '') <> 'manual'
    }} AS found
    WHERE right <> due OR found <> due
"""

_TRAVERSAL = """
    MATCH (n:Chain)
    CALL (n) {
        MATCH (start)-[:PART_OF]->(n) WITH start LIMIT 1
        MATCH (start)-[:LINKS_TO*0..]-(s) WITH DISTINCT s
        RETURN count(s) AS reached,
               count(CASE WHEN n IN [(s)-[:PART_OF]->(c) | c] THEN 1 END) AS inside
    }
    WITH * WHERE reached = 0 OR inside <> reached OR inside <> COUNT { ()-[:PART_OF]->(n) }
"""

_COVERS = """
    MATCH (n:Chain)
    CALL (n) {
        CALL (n) {
            MATCH (n)<-[:PART_OF]-()-[:CONTAINS]->(a) RETURN DISTINCT a, 1 AS side
            UNION ALL
            MATCH (n)-[:COVERS]->(a) RETURN a, -1 AS side
        }
        WITH a, sum(side) AS balance
        RETURN count(a) AS articles, sum(abs(balance)) AS unmatched
    }
    WITH * WHERE unmatched > 0 OR articles <> coalesce(n.articleCount, -1)
"""

_INVOLVES = """
    MATCH (home:Collection) MATCH (n:Chain {collection: home.name})
    WHERE n.revision <= home.entitiesRevision AND NOT (n)-[:COVERS]->(:Unread)
    CALL (n) {
        CALL (n) {
            MATCH (n)-[:COVERS]->()-[m:MENTIONS]->(e)
            RETURN e, m.count AS uses, 1 AS articles, m.relevance / n.articleCount AS relevance
            UNION ALL
            MATCH (n)-[i:INVOLVES]->(e)
            RETURN e, -i.count AS uses, -i.articleCount AS articles, -i.relevance AS relevance
        }
        WITH e, abs(sum(uses)) + abs(sum(articles)) + abs(sum(relevance)) AS difference
        RETURN max(difference) AS worst
    }
    WITH * WHERE worst > 1e-5
"""

_SNAPSHOTS = "[(s)-[:PART_OF]->(n) | s.{}]".format
_REPORTS = "[(a)-[r:REPORTS]->(n) WHERE r.role = 'report' | a.id]"
_REMOVING = _home("home.removing IS NOT NULL")

INVARIANTS = (
    Invariant(
        "Article",
        "in no collection",
        "MATCH (n:Article) WHERE NOT (n)-[:IN]->(:Collection) AND NOT n:Leaving",
        derived=False,
    ),
    _each(
        "Article",
        "not joined to the right outlet",
        "[(n)-[:PUBLISHED_BY]->(o) | o.name] = [name IN [n.outlet] WHERE name IS NOT NULL]",
    ),
    _each("Article", "never read for names", "n.names IS NOT NULL", owed="n:Unread"),
    Invariant(
        "Edition",
        "in no collection",
        "MATCH (n:Edition) WHERE [(n)-[:IN]->(c) | c.name] <> [n.collection]",
        derived=False,
    ),
    _positions(tracked=False),
    _positions(tracked=True),
    Invariant("Edition", "with links from the one before missing, stray or misweighed", _LINKS),
    _each(
        "Snapshot",
        "not in exactly one edition and one chain, or with a wrong count of articles",
        "[(n)-[:ON]->(e) | e.at] = [n.at]",
        "COUNT { (n)-[:PART_OF]->() } = 1",
        "0 < n.articleCount = COUNT { (n)-[:CONTAINS]->() }",
    ),
    Invariant("Chain", "at odds with a traversal of LINKS_TO", _TRAVERSAL),
    Invariant("Chain", "covering other articles than the snapshots list", _COVERS),
    _each(
        "Chain",
        "with a profile that the snapshots and outlets do not add up to",
        "n.cardinality = COUNT { ()-[:PART_OF]->(n) }",
        _near("n.salience", _sum(_SNAPSHOTS("salience"))),
        _near("n.averageArticles * n.cardinality", _sum(_SNAPSHOTS("articleCount"))),
        _near("n.cohesiveness * n.cardinality", _sum(_SNAPSHOTS("cohesiveness"))),
        f"n.splitCount = size([events IN {_SNAPSHOTS('events')} WHERE 'split' IN events])",
        f"n.mergeCount = size([events IN {_SNAPSHOTS('events')} WHERE 'merge' IN events])",
        f"n.peakHeadline IN {_SNAPSHOTS('headline')}",
        "n.headline = coalesce(n.userTitle, n.developmentHeadline, n.peakHeadline)",
        "n.outletCount = COUNT { (n)-[:REPORTED_BY]->() }",
        "n.began <= n.ended",
    ),
    _each(
        "Chain",
        "with an id, present or former, that does not lead back",
        "all(id IN n.formerIds + n.id WHERE EXISTS { (i:ChainId {id: id}) WHERE i.chain = n.id })",
        owed=_REMOVING,
    ),
    _each(
        "ChainId",
        "pointing at a chain that is missing or does not own it",
        "EXISTS { MATCH (c:Chain {id: n.chain}) WHERE n.id IN c.formerIds + c.id }",
        owed="n.chain IS NULL",
    ),
    _each(
        "Chain",
        "without a document",
        "COUNT { (n)-[:SUMMED_UP_IN]->() } = 1",
        owed=_behind("documents"),
    ),
    _each(
        "Chain",
        "not in exactly one saga, or following other than one earlier chain of it",
        "[(n)-[:IN_SAGA]->(s) | s.collection] = [n.collection]",
        "COUNT { (n)-[:FOLLOWS|RESURGES]->() } <= 1",
        "all(m IN [(n)-[:FOLLOWS|RESURGES]->(m) | m] WHERE m.began <= n.began"
        " AND [(m)-[:IN_SAGA]->(s) | s] = [(n)-[:IN_SAGA]->(s) | s])",
        owed=_behind("sagas"),
    ),
    _each(
        "Saga",
        "at odds with a traversal of FOLLOWS and RESURGES, or with its members' figures",
        "1 = COUNT { MATCH (c:Chain)-[:IN_SAGA]->(n) WHERE NOT (c)-[:FOLLOWS|RESURGES]->() }",
        "n.chainCount = COUNT { (:Chain)-[:IN_SAGA]->(n) }",
        "n.articleCount = COUNT { (:Article)-[:IN_SAGA]->(n) }"
        " + COUNT { MATCH (n)<-[:IN_SAGA]-(:Chain)-[:COVERS]->(a) RETURN DISTINCT a }",
        _near("n.salience", _sum("[(c:Chain)-[:IN_SAGA]->(n) | c.salience]")),
        "n.title IS NOT NULL",
        "all(id IN n.formerIds + n.id WHERE EXISTS { (i:SagaId {id: id}) WHERE i.saga = n.id })",
        owed=_behind("sagas"),
    ),
    Invariant(
        "Article",
        "joined to a saga, though in a chain or not in its collection",
        f"""
        MATCH (a:Article)-[:IN_SAGA]->(n) WHERE NOT {_behind("sagas")} AND (
            n.collection IN [(a)<-[:COVERS]-(c) | c.collection]
            OR NOT n.collection IN [(a)-[:IN]->(c) | c.name])
        WITH a AS n
        """,
    ),
    _each(
        "Development",
        "not in exactly one saga, or at odds with its reports",
        "[(n)-[:IN_SAGA]->(s) | s.collection] = [n.collection]",
        "n.articleCount = COUNT { ()-[:REPORTS]->(n) }",
        "n.outletCount = COUNT { (n)-[:REPORTED_BY]->() }",
        f"n.firstReport IN {_REPORTS}",
        f"n.headlineArticle IN {_REPORTS}",
        "n.began <= n.at <= n.ended",
        owed=_behind("developments"),
    ),
    _each(
        "Theme",
        "with a wrong count of chains",
        "2 <= n.chainCount = COUNT { ()-[:IN_THEME]->(n) }",
        owed=_behind("themes"),
    ),
    Invariant("Chain", "with entities that the articles' mentions do not add up to", _INVOLVES),
    _each(
        "Entity",
        "with figures that the mentions and chains do not add up to",
        "n.articleCount = COUNT { (n)<-[:MENTIONS]-() }",
        "n.chainCount = COUNT { (n)<-[:INVOLVES]-() }",
        _near("n.salience", _sum("[(n)<-[i:INVOLVES]-(c) | c.salience * i.relevance]")),
        owed="n:Unsummed",
    ),
    _each(
        "Day",
        "with a total that the outlets do not add up to",
        f"n.articleCount = {_sum('n.counts')}",
    ),
)


def breaches(run: Run, invariant: Invariant) -> tuple[int, list[str]]:
    """How many nodes break an invariant, and the ids of the first few."""
    [row] = run(
        f"{invariant.match} WITH n.id AS id ORDER BY id "
        f"RETURN count(*) AS count, collect(id)[..{EXAMPLES}] AS examples"
    )
    return row["count"], row["examples"]


def size(run: Run, label: str) -> int:
    return int(run(f"MATCH (n:{label}) RETURN count(n) AS count")[0]["count"])
