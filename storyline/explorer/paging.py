"""Numbered pages of a list."""

from dataclasses import dataclass

# The parameters that hold a page number. A change of question goes back to the first page.
PAGE_PARAMETERS = "page", "parts"


@dataclass(frozen=True)
class Paging:
    number: int  # from 1
    size: int
    total: int

    @property
    def skipped(self) -> int:
        return (self.number - 1) * self.size

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def offered(self) -> list[int | None]:
        """The pages to link to: both ends, and the neighbours. None stands for those between.

        >>> Paging(number=6, size=20, total=553).offered
        [1, None, 5, 6, 7, None, 28]
        """
        numbers = {1, self.number - 1, self.number, self.number + 1, self.last}
        offered: list[int | None] = []
        for number in sorted(n for n in numbers if 1 <= n <= self.last):
            if offered and number - 1 not in numbers:
                offered.append(number - 1 if number - 2 in numbers else None)
            offered.append(number)
        return offered
