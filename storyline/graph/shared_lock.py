"""Lets threads that wait for the same lock take it together."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from threading import Lock


@dataclass
class _Party:
    members: int = 0
    entering: Lock = field(default_factory=Lock)
    held: ExitStack = field(default_factory=ExitStack)


class Shared:
    """All who are waiting go in at once. Latecomers wait, so that others get their turn too."""

    def __init__(self, take: Callable[[], AbstractContextManager[None]]) -> None:
        self._take = take
        self._counting = Lock()
        self._waiting = _Party()

    @contextmanager
    def hold(self) -> Iterator[None]:
        with self._counting:
            party = self._waiting
            party.members += 1
        try:
            with party.entering:
                if party is self._waiting:
                    party.held.enter_context(self._take())
                    with self._counting:
                        self._waiting = _Party()
            yield
        finally:
            with self._counting:
                party.members -= 1
                held = ExitStack() if party.members else party.held.pop_all()
            held.close()
