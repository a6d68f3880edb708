"""Links in GraphQL, and the arguments that cut a lineage down."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import strawberry

from storyline import model
from storyline.api.fields import Period, about, build, span
from storyline.errors import InputError
from storyline.graph.connection import Row
from storyline.graph.queries.lineage import Cut

if TYPE_CHECKING:
    from storyline.api.snapshots import Snapshot

LazySnapshot = Annotated["Snapshot", strawberry.lazy("storyline.api.snapshots")]

strawberry.enum(
    model.LinkKind, description="Shared articles (OVERLAP), or a user's merge (MANUAL)."
)


@strawberry.enum(description="One of a link's four weights.")
class LinkWeight(StrEnum):
    JACCARD = "jaccard"
    DICE = "dice"
    INCLUSION = "inclusion"
    EXCLUSION = "exclusion"


MinWeight = Annotated[
    float | None,
    strawberry.argument(description="Leave out weaker links: 0 to 1. A user's merge always stays."),
]
Weight = Annotated[LinkWeight, strawberry.argument(description="The one that `minWeight` is of.")]


def cut(during: Period | None, min_weight: float | None, weight: LinkWeight) -> Cut:
    if not 0 <= (min_weight or 0) <= 1:
        raise InputError("`minWeight` runs from 0 to 1.")
    return Cut(*span(during), weight.value, min_weight or 0.0)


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
