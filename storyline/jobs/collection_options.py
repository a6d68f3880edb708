"""A user's choices for a collection. They are made when it is created and changed by a rebuild."""

from dataclasses import asdict, dataclass, replace
from datetime import timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from storyline.errors import InputError
from storyline.model import Collection, Tracking

_LONGEST_WINDOW = 24 * 90  # hours
_LONGEST_NAME = 100


def checked_name(noun: str, name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME):
        raise InputError(f"A {noun}'s name has 1 to {_LONGEST_NAME} printable characters.")
    return name


@dataclass(frozen=True)
class CollectionOptions:
    """What is None is left as it is, or at its default."""

    timezone: str | None = None
    cadence: int | None = None  # hours
    window: int | None = None  # hours
    granularity: float | None = None
    lead_weight: float | None = None
    other_weight: float | None = None
    optimum: float | None = None

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone or "UTC")
        except ZoneInfoNotFoundError, ValueError, OSError:
            raise InputError(
                f'"{self.timezone}" is not a time zone; use a name such as Europe/London.'
            ) from None
        if self.granularity is not None and not 0 <= self.granularity <= 1:
            raise InputError("--granularity runs from 0 (coarse stories) to 1 (fine ones).")
        if not all(0 <= w < 1e6 for w in (self.lead_weight or 0, self.other_weight or 0)):
            raise InputError("--lead-weight and --other-weight run from 0 to under a million.")
        if not 0 <= (self.optimum or 0) <= 1:
            raise InputError("--optimum is a cohesiveness, from 0 to 1.")
        if any(
            h is not None and not 1 <= h <= _LONGEST_WINDOW for h in (self.cadence, self.window)
        ):
            raise InputError(f"--cadence and --window run from 1 to {_LONGEST_WINDOW} hours.")

    def new_collection(self, name: str, tracked: bool) -> Collection:
        checked_name("collection", name)
        return self.applied_to(Collection(name, tracking=Tracking() if tracked else None))

    def applied_to(self, collection: Collection) -> Collection:
        tracking = collection.tracking
        if tracking:
            tracking = Tracking(
                timedelta(hours=self.cadence) if self.cadence else tracking.cadence,
                timedelta(hours=self.window) if self.window else tracking.window,
                tracking.granularity if self.granularity is None else self.granularity,
            )
            if tracking.window < 2 * tracking.cadence:
                raise InputError(
                    "--window must be at least twice --cadence, or no story outlives an edition."
                )
        weights = {"lead": self.lead_weight, "other": self.other_weight, "optimum": self.optimum}
        weighting = replace(
            collection.weighting, **{k: w for k, w in weights.items() if w is not None}
        )
        timezone = self.timezone or collection.timezone
        return replace(collection, timezone=timezone, tracking=tracking, weighting=weighting)

    def check(self, collection: Collection) -> None:
        """Refuse to ingest with other tracker settings than the collection has."""
        if self.applied_to(collection).tracking != collection.tracking:
            chosen = asdict(replace(self, timezone=None)).items()
            flags = " ".join(f"--{name} {value}" for name, value in chosen if value is not None)
            raise InputError(
                f'The collection "{collection.name}" is tracked with other settings; change them '
                f'with: storyline rebuild --collection "{collection.name}" {flags}'
            )
