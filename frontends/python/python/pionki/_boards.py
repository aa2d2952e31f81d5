"""Takes boards in each form that users have them, and says what is wrong with a bad one."""

import warnings
from collections.abc import Collection, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._layout import Layout, number_of

Board: TypeAlias = str | ArrayLike | Collection[Any]
WORD_BITS = 64


def one(layout: Layout, board: Board, place: str = "board") -> bytes:
    """A colour for each square. `place` is what messages call the board."""
    if isinstance(board, str):
        return _text(layout, board, place)
    if type(board) is np.ndarray:
        array = board
    elif type(board) is not list and layout.nodes is not None and isinstance(board, Mapping | AbstractSet):
        return _by_node(layout, board, place)
    else:
        array = _as_array(layout, board, place)
    return layout.table.take(array) or _other(layout, array, place)


def many(layout: Layout, boards: Any) -> tuple[NDArray[Any], bool]:
    """The boards in three dimensions, and whether they are packed. An array is not copied."""
    if isinstance(boards, str | bytes | Mapping):
        raise TypeError(f"boards is an array or a list of boards, not {type(boards).__name__}")
    if not hasattr(boards, "__array__") or _as_array(layout, boards, "boards").dtype.kind in "OU":
        colours = b"".join(one(layout, board, f"boards[{index}]") for index, board in enumerate(boards))
        return np.frombuffer(colours, np.uint8).reshape(-1, 1, layout.squares), False
    array = np.asarray(boards)
    _check_type(array, "boards")
    if array.shape[1:] == (layout.rows, layout.cols):
        return array, False
    if array.shape[1:] == (layout.squares,):
        return array[:, None], False
    words = -(-layout.squares // WORD_BITS)
    if array.ndim > 0 and array.shape[1:] in ((words,), () if words == 1 else None):
        if array.dtype.kind != "u" or array.itemsize != 8:
            raise TypeError(
                f"boards has the shape {array.shape} of packed boards, but its type is {array.dtype}, not uint64"
            )
        if len(layout.symbols) != 2:
            raise ValueError(f"packed boards hold two colours, not {len(layout.symbols)}")
        return array.reshape(len(array), 1, words), True
    raise ValueError(f"boards has the shape {array.shape}, not (n, {', '.join(map(str, layout.shape))})")


def refuse(layout: Layout, boards: NDArray[Any], is_packed: bool, index: int, cause: str) -> NoReturn:
    """Raises the error for a board that the engine has refused."""
    if not is_packed:
        _check_colours(layout, boards[index].reshape(layout.shape), f"boards[{index}]")
    # The engine counts the boards of a block.
    raise ValueError(f"boards[{index}]: {cause.split(': ', 1)[-1]}") from None


def _text(layout: Layout, text: str, place: str) -> bytes:
    try:
        colours, notes = layout.table.read(text)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    for note in notes:
        warnings.warn(f"{place}: {note}", stacklevel=4)
    return colours


def _by_node(layout: Layout, board: Mapping[Any, Any] | AbstractSet[Any], place: str) -> bytes:
    colours = bytearray(layout.squares)
    for node, colour in board.items() if isinstance(board, Mapping) else ((node, 1) for node in board):
        if isinstance(colour, str) and colour in layout.symbols:
            colour = layout.symbols.index(colour)
        if not isinstance(colour, int | np.integer | np.bool_) or not 0 <= colour < len(layout.symbols):
            raise ValueError(_not_a_colour(layout, f"{place}[{node!r}]", colour))
        colours[number_of(layout.numbers, node, place) - 1] = int(colour)
    return bytes(colours)


def _as_array(layout: Layout, board: Any, place: str) -> NDArray[Any]:
    if type(board) is not list and hasattr(board, "mask") and np.ma.is_masked(board):
        raise ValueError(f"{place} has masked values; give them a colour with filled()")
    try:
        return np.asarray(board)
    except ValueError as error:
        for index, row in enumerate(board):
            if not isinstance(row, Collection) or len(row) != layout.cols:
                raise ValueError(f"{place}[{index}] is not a row of {layout.cols} squares") from None
        raise ValueError(f"{place}: {error}") from None


def _other(layout: Layout, array: NDArray[Any], place: str) -> bytes:
    """An array that is not plainly a board: strings, Python's own integers, or a mistake."""
    if array.dtype.kind == "O" and array.ndim > 0:
        array = _as_array(layout, array.tolist(), place)
    is_shaped = array.shape in ((layout.rows, layout.cols), (layout.squares,))
    if array.dtype.kind == "U" and is_shaped:
        holes = layout.table.holes()
        for number, (at, symbol) in enumerate(np.ndenumerate(array), 1):
            if symbol not in layout.symbols and number not in holes:
                raise ValueError(f"{place}{list(at)} is {str(symbol)!r}, not one of {', '.join(layout.symbols)}")
        return bytes(
            layout.symbols.index(symbol) if symbol in layout.symbols and number not in holes else 0
            for number, symbol in enumerate(array.flat, 1)
        )
    if array.dtype.kind == "U" and array.ndim <= 1:
        return _text(layout, "\n".join(array.flat), place)
    if not is_shaped and array.ndim > 0:
        raise ValueError(f"{place} has the shape {array.shape}, not {layout.shape}")
    if array.ndim == 0:
        raise TypeError(f"{place} is text, nested lists or an array, not {type(array.item()).__name__}")
    for at, value in np.ndenumerate(array) if array.dtype.kind == "O" else ():
        if not isinstance(value, int) or not 0 <= value < len(layout.symbols):
            raise ValueError(_not_a_colour(layout, f"{place}{list(at)}", value))
    _check_type(array, place)
    _check_colours(layout, array, place)
    return layout.table.take(array) or array.astype(np.uint8).tobytes()


def _check_type(array: NDArray[Any], place: str) -> None:
    if array.dtype.kind not in "biu":
        advice = "; if they are whole, use astype(int)" if array.dtype.kind == "f" else ""
        raise TypeError(f"{place} holds values of type {array.dtype}, not integers or booleans{advice}")


def _check_colours(layout: Layout, board: NDArray[Any], place: str) -> None:
    is_hole = np.isin(np.arange(1, layout.squares + 1), layout.table.holes()).reshape(board.shape)
    is_colour = (board >= 0) & (board < len(layout.symbols))
    for at in np.argwhere(np.where(is_hole, is_colour & (board != 0), ~is_colour))[:1].tolist():
        value = board[tuple(at)].item()
        if is_hole[tuple(at)]:
            raise ValueError(f"{place}{at} is a hole, so it cannot have the colour {value}") from None
        raise ValueError(_not_a_colour(layout, f"{place}{at}", value)) from None


def _not_a_colour(layout: Layout, place: str, value: object) -> str:
    return f"{place} is {value!r}, but the colours go from 0 to {len(layout.symbols) - 1}"
