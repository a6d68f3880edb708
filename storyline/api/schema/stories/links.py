"""Links in GraphQL, and the arguments that filter a lineage."""

from typing import Annotated

import strawberry

from storyline import model
from storyline.api.schema.arguments import Period, span
from storyline.api.schema.fields import Choices, about, argument, build, described
from storyline.errors import InputError
from storyline.graph.connection import Row
from storyline.graph.queries.lineage import LineageFilter
lazy from storyline.api.schema.stories.snapshots import Snapshot

LazySnapshot = Annotated["Snapshot", strawberry.lazy("storyline.api.schema.stories.snapshots")]

described(
    model.LinkKind,
    "Why two snapshots are linked.",
    OVERLAP="They share articles.",
    MANUAL="A user merged their chains.",
)


@strawberry.enum(description="One of a link's four weights.")
class LinkWeight(Choices):
    JACCARD = "jaccard", "Shared articles over those of either."
    DICE = "dice", "Shared articles over the mean size."
    INCLUSION = "inclusion", "The share of the earlier that carries on."
    EXCLUSION = "exclusion", "The share of the later that was in the earlier."


MinWeight = Annotated[
    float | None,
    argument("Leave out weaker links: 0 to 1. A user's merge always stays."),
]
Weight = Annotated[LinkWeight, argument("The weight that `minWeight` applies to.")]


def lineage_filter(
    during: Period | None, min_weight: float | None, weight: LinkWeight
) -> LineageFilter:
    if not 0 <= (min_weight or 0) <= 1:
        raise InputError("`minWeight` runs from 0 to 1.")
    return LineageFilter(*span(during), weight.value, min_weight or 0.0)


@strawberry.interface(description="The overlap of snapshot A with snapshot B in the next edition.")
class Overlap:
    jaccard: float = about("|A∩B| / |A∪B|")
    dice: float = about("2|A∩B| / (|A| + |B|)")
    inclusion: float = about("|A∩B| / |A|: the share of A that carries on.")
    exclusion: float = about("|A∩B| / |B|: the share of B that was in A.")
    kind: model.LinkKind = about("Why the two are linked.")


@strawberry.type(description="Joins two snapshots that share articles.")
class Link(Overlap):
    id: strawberry.ID = about("From its two snapshots.")
    source: LazySnapshot = about("A, the earlier.")
    target: LazySnapshot = about("B, the later.")


def link_from(row: Row, source: "Snapshot", target: "Snapshot") -> Link:
    id = model.fingerprint(source.id, target.id)
    return build(Link, row | {"id": id, "source": source, "target": target})
