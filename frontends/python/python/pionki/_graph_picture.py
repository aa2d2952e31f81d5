"""Draws a graph's puzzle with the nodes' own names, on a circle."""

import json
import math
from collections.abc import Sequence
from html import escape

from . import _engine
from ._layout import Layout

MAX_NODES = 120
MAX_NAME_CHARS = 16
NODE_RADIUS = 11
# The room around the circle, for the names.
MARGIN = 130


def draw(layout: Layout, heading: str, board: bytes, marks: Sequence[int]) -> str | None:
    """Rings each node whose mark is not 0. A larger graph than can be read gets no picture."""
    nodes = layout.nodes or ()
    if len(nodes) > MAX_NODES:
        return None
    radius = max(70, 5.5 * len(nodes))
    middle = max(radius + MARGIN, 4 * len(heading))
    angles = [math.tau * index / len(nodes) - math.pi / 2 for index in range(len(nodes))]
    points = [(round(radius * math.cos(angle), 1), round(radius * math.sin(angle), 1)) for angle in angles]
    reaches = json.loads(layout.definition.to_json())["moves"]
    edges = sorted({(min(a, b), max(a, b)) for a, squares in enumerate(reaches, 1) for b in squares if a != b})
    parts = ['<path d="M{} {}L{} {}" stroke="#b5b5b5"/>'.format(*points[a - 1], *points[b - 1]) for a, b in edges]
    for node, angle, (x, y), colour, mark in zip(nodes, angles, points, board, marks, strict=True):
        paint, has_dark_text = _engine.paint(colour) or (b"\xff\xff\xff", True)
        ring = 'stroke="#f5b32e" stroke-width="5"' if mark else 'stroke="#888"'
        is_left = math.cos(angle) < -1e-9
        name = _shown(str(node)) + (f" \N{MULTIPLICATION SIGN}{mark}" if mark not in (0, 1) else "")
        parts += [
            f'<circle cx="{x}" cy="{y}" r="{NODE_RADIUS}" fill="#{paint.hex()}" {ring}/>',
            f'<text x="{x}" y="{y + 4}" text-anchor="middle" fill="{"#222" if has_dark_text else "#fff"}">',
            f"{_shown(layout.symbols[colour])}</text>",
            f'<text transform="rotate({math.degrees(angle) + 180 * is_left:.1f})" y="4" fill="#222"',
            f' x="{(-1) ** is_left * (radius + NODE_RADIUS + 8)}" text-anchor="{"end" if is_left else "start"}"',
            f' font-weight="{"bold" if mark else "normal"}">{name}</text>',
        ]
    width = 2 * middle
    height = 2 * (radius + MARGIN) + 24
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="sans-serif" font-size="12"><rect width="{width}" height="{height}" fill="#fff"/>'
        f'<text x="12" y="22" font-size="14" font-weight="bold" fill="#222">{_shown(heading, len(heading))}</text>'
        f'<g transform="translate({middle} {radius + MARGIN + 24})">{"".join(parts)}</g></svg>'
    )


def _shown(text: str, most: int = MAX_NAME_CHARS) -> str:
    text = "".join(char if char.isprintable() else "?" for char in text)
    return escape(text if len(text) <= most else text[: most - 1] + "\N{HORIZONTAL ELLIPSIS}")
