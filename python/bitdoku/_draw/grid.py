"""The parts of every picture: the grid's lines, its digits and its pencil marks."""

import itertools
from collections import defaultdict

from .._native import SYMBOLS
from .._rules import Rules
from ..constraints import Cage
from .pen import CELL, Pen, mark_centre, mark_pitch, rectangle
from .scene import Scene, digits_of, walls

_ROOM_IN_A_CAGE = 21


def axes(pen: Pen, size: int) -> str:
    labels = [(i * CELL + 18, -6, i + 1) for i in range(size)]
    labels += [(-10, i * CELL + 22, i + 1) for i in range(size)]
    return pen.text("mark", 11, labels)


def lines(pen: Pen, rules: Rules) -> str:
    side = rules.size * CELL
    thin = "".join(f"M{at} 0h1V{side}h-1M0 {at}H{side}v1H0" for at in range(CELL, side, CELL))
    # A jigsaw's borders are harder to follow than a box's.
    half = 1 if rules.regions is None else 1.5
    thick = []
    for is_across, direction in zip((True, False), walls(rules), strict=True):
        for index, line in enumerate(direction):
            for is_wall, run in itertools.groupby(range(rules.size), line.__getitem__):
                if is_wall:
                    first, *others = run
                    start, length = first * CELL - half, (1 + len(others)) * CELL + 2 * half
                    at = index * CELL - half
                    thick.append(
                        rectangle(start, at, length, 2 * half)
                        if is_across
                        else rectangle(at, start, 2 * half, length)
                    )
    return pen.fill("rule", thin) + pen.fill("frame", "".join(thick))


def digits(pen: Pen, scene: Scene) -> str:
    givens = scene.cells if scene.givens is None else scene.givens
    clashes, inks = set(scene.clashes), defaultdict(list)
    for cell, digit in enumerate(scene.cells):
        if digit:
            row, column = divmod(cell, scene.rules.size)
            ink = "clash" if (row, column) in clashes else "given" if givens[cell] else "filled"
            inks[ink].append((column * CELL + 18, row * CELL + 26, SYMBOLS[digit - 1]))
    return "".join(pen.text(ink, 22, items) for ink, items in inks.items())


def marks(pen: Pen, scene: Scene) -> str:
    size = scene.rules.size
    # Marks keep clear of a cage's sum.
    has_cages = any(isinstance(rule, Cage) for rule in scene.rules.constraints)
    room, drop = (_ROOM_IN_A_CAGE, 3) if has_cages else (CELL - 3, 0)
    font = mark_pitch(size, room)[1]
    items = []
    for cell, bits in enumerate(() if scene.candidates is None else scene.candidates):
        for digit in () if scene.cells[cell] else digits_of(bits):
            x, y = mark_centre(size, *divmod(cell, size), digit, room)
            items.append((x, y + drop + (font + 1) // 3, SYMBOLS[digit - 1]))
    return pen.text("mark", font, items)
