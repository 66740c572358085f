"""The parts of every picture: the grid's lines, its digits and its pencil marks."""

import itertools
from collections import defaultdict
from collections.abc import Iterable

from .._native import SYMBOLS
from .._rules import Rules
from ..constraints import Cage
from .pen import CELL, Pen, circle, mark_centre, mark_pitch, rectangle
from .scene import Candidate, Scene, digits_of, walls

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
    size, eliminated = scene.rules.size, list(scene.eliminated)
    groups = {"pattern": scene.pattern, "eliminated": eliminated, "placed": scene.placed}
    marked = {candidate: ink for ink, group in groups.items() for candidate in group}
    plain = [
        (cell // size, cell % size, digit)
        for cell, bits in enumerate(() if scene.candidates is None else scene.candidates)
        if not scene.cells[cell]
        for digit in digits_of(bits)
    ]
    discs: dict[str, str] = defaultdict(str)
    for candidate, ink in marked.items():
        discs[ink] += circle(mark_centre(size, *candidate), 6)
    # The stroke tells an elimination from a placement without colour.
    strokes = (
        f"M{x - 5} {y + 4}l9-9l.8.8l-9 9" for x, y in (mark_centre(size, *c) for c in eliminated)
    )
    # Marks keep clear of a cage's sum.
    has_cages = any(isinstance(rule, Cage) for rule in scene.rules.constraints)
    room, drop = (_ROOM_IN_A_CAGE, 3) if has_cages else (CELL - 3, 0)
    font = mark_pitch(size, room)[1]

    def write(ink: str, candidates: Iterable[Candidate]) -> str:
        centres = ((*mark_centre(size, *each, room), each[2]) for each in candidates)
        items = [(x, y + drop + (font + 1) // 3, SYMBOLS[digit - 1]) for x, y, digit in centres]
        return pen.text(ink, font, items)

    return "".join(
        [
            *(pen.fill(ink, path) for ink, path in discs.items()),
            write("mark", (candidate for candidate in plain if candidate not in marked)),
            write("given", marked),
            pen.fill("clash", "".join(strokes)),
        ]
    )
