"""What the questions other than `solve` give."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._engine import Shortest
from ._layout import Layout

# Solutions are fetched in growing runs of at most this many.
MAX_RUN = 256


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """What `Puzzle.solve_many` gives: arrays with an entry for each board."""

    counts: NDArray[np.int32]
    """The count of an impossible board is -1."""
    presses: NDArray[Any]
    """How often each move is made, as uint8; for packed boards, as packed uint64. An impossible board has none.

    Where order matters no board has any, so the shape is (n, 0).
    """
    optimal: NDArray[np.bool_]
    """Whether there is a solution, and it is a proved minimum."""
    moves: NDArray[np.int16] | None = None
    """Only where order matters: a row for each board, with its moves' numbers in order, and then zeros."""

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        proved = np.count_nonzero(self.optimal)
        impossible = np.count_nonzero(self.counts < 0)
        return f"<Batch of {len(self)}: {proved} minimal, {impossible} impossible, {len(self) - proved - impossible} unproved>"


@dataclass(frozen=True, eq=False)
class Repair:
    """What `Puzzle.repair` gives."""

    board: NDArray[np.uint8]
    """The solvable board."""
    changed: list[Any]
    """The numbers of the squares that were recoloured, or a graph's nodes."""
    optimal: bool
    """Whether it is proved that no fewer will do."""
    at_least: int
    """No repair recolours fewer squares."""


class Solutions:
    """What `Puzzle.all_solutions` gives. Iterating finds each solution's moves when they are asked for."""

    def __init__(self, layout: Layout, shortest: Shortest) -> None:
        self._layout = layout
        self._shortest = shortest

    @property
    def ways(self) -> int:
        """How many there are. Unlike `len`, this may be of any size."""
        return int.from_bytes(self._shortest.ways(), "little")

    def __len__(self) -> int:
        return self.ways

    def __bool__(self) -> bool:
        return self.ways > 0

    def __iter__(self) -> Iterator[list[Any]]:
        listing = self._shortest.listing()
        most = 8
        while run := listing.take(most):
            yield from map(self._layout.names, run)
            most = min(2 * most, MAX_RUN)

    def __repr__(self) -> str:
        return f"<Solutions: {self.ways} shortest>"
