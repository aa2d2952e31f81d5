"""Takes a goal in any form that a board has, with `?` where any colour will do."""

from . import _boards
from ._boards import Board
from ._layout import BoardLayout

ANY_COLOUR = 255


def as_text(goal: object, symbols: list[str], rows: object) -> str | list[str] | None:
    """The goal as a definition has it, if it is text or rows of text."""
    if isinstance(goal, str):
        return goal
    if isinstance(goal, list | tuple) and all(isinstance(row, str) for row in goal):
        is_flat_board = len(goal) != rows and all(item in (*symbols, "?", "_") for item in goal)
        return None if is_flat_board else list(goal)
    return None


def picture(layout: BoardLayout, goal: Board) -> bytes | list[str]:
    """The goal's colours or, if it takes any colour somewhere, its rows as text."""
    wider = BoardLayout(layout.definition, layout.nodes)
    wider.colour_of.setdefault("?", ANY_COLOUR)
    colours = _boards.one(wider, goal, "goal")
    return as_rows(layout, colours) if ANY_COLOUR in colours else colours


def as_rows(layout: BoardLayout, colours: bytes) -> list[str]:
    cells = ["?" if colour == ANY_COLOUR else layout.symbols[colour] for colour in colours]
    for hole in layout.definition.holes():
        cells[hole - 1] = "_"
    return [" ".join(cells[first : first + layout.cols]) for first in range(0, layout.squares, layout.cols)]
