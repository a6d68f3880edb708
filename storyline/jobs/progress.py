"""How a job tells its caller how far it has come."""

from collections.abc import Callable

# Takes the name of the step, how much of it is done, and how much there is.
type Progress = Callable[[str, int, int], None]


def silent(step: str, done: int, total: int) -> None:
    """Report no progress."""
