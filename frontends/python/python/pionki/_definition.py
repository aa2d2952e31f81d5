"""Turns Python's values into a definition."""

import json
import operator
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Protocol

import numpy as np

from . import _boards
from ._engine import Table
from ._layout import Layout, number_of

DIGITS = "0123456789abcdef"
# More than any list of a definition may hold. An endless iterator stops here.
MAX_ITEMS = 1 << 22


class Graph(Protocol):
    """As in networkx: `adj` gives each node's neighbours."""

    @property
    def adj(self) -> Mapping[Any, Iterable[Any]]: ...


def build(keys: dict[str, Any], nodes: tuple[Hashable, ...] | None = None) -> Layout:
    keys = {key: value for key, value in keys.items() if value is not None}
    if isinstance(keys.get("symbols"), Iterator):
        keys["symbols"] = _plain(keys["symbols"])
    if "colours" in keys:
        colours = whole(keys.pop("colours"), "colours", 2, len(DIGITS))
        if len(keys.setdefault("symbols", DIGITS[:colours])) != colours:
            raise ValueError(f"symbols: {colours} colours need {colours} symbols, not {len(keys['symbols'])}")
    goal = None if _is_text(keys.get("goal", "")) else keys.pop("goal")
    if isinstance(goal, int | np.integer):
        symbols = list(keys.get("symbols", "01"))
        keys["goal"], goal = str(symbols[whole(goal, "goal", 0, len(symbols) - 1)]), None
    text = ",".join(f'"{key}":{_json(key, value)}' for key, value in keys.items())
    layout = Layout(Table.from_json(f"{{{text}}}"), nodes)
    return layout if goal is None else Layout(layout.table.with_goal(_boards.one(layout, goal, "goal")), nodes)


def of_graph(graph: Graph | Mapping[Any, Iterable[Any]], keys: dict[str, Any]) -> Layout:
    neighbours = getattr(graph, "adj", graph)
    if not isinstance(neighbours, Mapping):
        raise TypeError(f"graph is a networkx graph, or a dict of each node's neighbours, not {type(graph).__name__}")
    if not neighbours:
        raise ValueError("the graph has no nodes")
    numbers = {node: number for number, node in enumerate(neighbours, 1)}
    moves = [
        sorted({number} | {number_of(numbers, other, f"graph[{node!r}]") for other in neighbours[node]})
        for node, number in numbers.items()
    ]
    if keys["locked"] is not None:
        keys["locked"] = [number_of(numbers, node, "locked") for node in keys["locked"]]
    if isinstance(keys["costs"], Mapping):
        costs = {number_of(numbers, node, "costs"): cost for node, cost in keys["costs"].items()}
        keys["costs"] = [costs.get(number, 1) for number in numbers.values()]
    return build({**keys, "rows": 1, "cols": len(numbers), "moves": moves}, tuple(numbers))


def whole(value: Any, name: str, least: int, most: int) -> int:
    if not isinstance(value, int | np.integer):
        raise TypeError(f"{name} is a whole number, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} is {least} to {most}, not {value}")
    return operator.index(value)


def _is_text(goal: object) -> bool:
    return isinstance(goal, str) or isinstance(goal, list | tuple) and all(isinstance(row, str) for row in goal)


def _json(key: str, value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{key}: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        is_matrix_of_truths = value.dtype == bool and value.ndim == 2
        return (value.astype(np.uint8) if is_matrix_of_truths else value).tolist()
    if not isinstance(value, Iterable) or isinstance(value, bytes):
        raise TypeError(f"a definition holds numbers, text and lists, not {type(value).__name__}")
    items = list(islice(value, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise ValueError(f"a list has at most {MAX_ITEMS} items")
    return items
