"""The parts of every picture: the grid's lines, its digits and its pencil marks."""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._rules import Rules
from .._shape import Shape
from ..constraints import Cage
from .pen import CELL, Pen, rectangle
from .scene import Scene, digits_of, walls

_ROOM_IN_A_CAGE = 24


class MarkLayout(NamedTuple):
    """Where a cell's pencil marks lie: `across` in a row, `pitch` apart, which is their size."""

    across: int
    pitch: int
    drop: int

    def at(self, row: int, column: int, rank: int) -> tuple[int, int]:
        """The x and y of a mark's middle."""
        first = (CELL - (self.across - 1) * self.pitch) // 2
        down, right = divmod(rank - 1, self.across)
        x, y = column * CELL + first, row * CELL + first + self.drop
        return x + self.pitch * right, y + self.pitch * down


@functools.lru_cache(16)
def marks_of(rules: Rules) -> MarkLayout:
    # Marks keep clear of a cage's sum.
    has_cages = any(isinstance(rule, Cage) for rule in rules.constraints)
    room, drop = (_ROOM_IN_A_CAGE, 3) if has_cages else (CELL - 3, 0)
    across = math.isqrt(len(rules.digits) - 1) + 1
    pitch, rows = min(11, room // across), math.ceil(len(rules.digits) / across)
    return MarkLayout(across, pitch, drop + (across - rows) * pitch // 2)


def axes(pen: Pen, shape: Shape, left: int, top: int) -> str:
    """The numbers of the rows and columns, beyond margins of these widths."""
    labels = [(i * CELL + 18, -6 - top, i + 1) for i in range(shape.width)]
    labels += [(-10 - left, i * CELL + 22, i + 1) for i in range(shape.height)]
    return pen.text("mark", 11, labels)


def overlaps(pen: Pen, shape: Shape) -> str:
    """A tint on the cells that several grids share, which is deeper the more there are."""
    if len(shape.grids) < 2:
        return ""
    cells = itertools.product(shape.grids, np.ndindex(shape.size))
    counts = Counter((top + row, left + column) for (top, left), (row, column) in cells)
    layers = ([cell for cell in counts if counts[cell] > n] for n in range(1, max(counts.values())))
    return "".join(
        pen.faint(0.22, pen.tint("rule", layer)) for layer in itertools.islice(layers, 4)
    )


def lines(pen: Pen, scene: Scene) -> str:
    rules, shape = scene.rules, scene.rules._shape
    is_cell = np.ones(shape[:2], bool)
    is_cell.flat[list(shape.holes)] = False
    inner = ((each[1:] & each[:-1]).tolist() for each in (is_cell, is_cell.T))
    thin = _bars([[[], *each] for each in inner], 0, 1)
    # A jigsaw's borders are harder to follow than a box's.
    found = scene.found_regions
    half = 1 if rules.regions is None and found is None else 1.5
    thick = _bars(walls(rules, found), half, 2 * half)
    return pen.fill("rule", "".join(thin)) + pen.fill("frame", "".join(thick))


def _bars(edges: Sequence[list[list[bool]]], reach: float, width: float) -> Iterator[str]:
    """A bar on each run of edges, across and then down, that goes `reach` beyond its ends."""
    for is_across, direction in zip((True, False), edges, strict=True):
        for index, line in enumerate(direction):
            for is_drawn, run in itertools.groupby(range(len(line)), line.__getitem__):
                if is_drawn:
                    first, *others = run
                    start, length = first * CELL - reach, (1 + len(others)) * CELL + 2 * reach
                    at = index * CELL - reach
                    yield (
                        rectangle(start, at, length, width)
                        if is_across
                        else rectangle(at, start, width, length)
                    )


def digits(pen: Pen, scene: Scene) -> str:
    shape = scene.rules._shape
    givens = scene.cells if scene.givens is None else scene.givens
    clashes, inks, symbols = set(scene.clashes), defaultdict(list), shape.symbols
    for cell, rank in enumerate(scene.cells):
        if rank:
            row, column = divmod(cell, shape.width)
            ink = "clash" if (row, column) in clashes else "given" if givens[cell] else "filled"
            inks[ink].append((column * CELL + 18, row * CELL + 26, symbols[rank - 1]))
    return "".join(pen.text(ink, 22, items) for ink, items in inks.items())


def marks(pen: Pen, scene: Scene) -> str:
    shape, layout = scene.rules._shape, marks_of(scene.rules)
    items, symbols, holes = [], shape.symbols, shape.holes
    for cell, bits in enumerate(() if scene.candidates is None else scene.candidates):
        for rank in () if scene.cells[cell] or cell in holes else digits_of(bits):
            x, y = layout.at(*divmod(cell, shape.width), rank)
            items.append((x, y + (layout.pitch + 1) // 3, symbols[rank - 1]))
    return pen.text("mark", layout.pitch, items)
