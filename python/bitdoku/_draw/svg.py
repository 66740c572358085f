"""Drawing a grid as SVG.

Colours are attributes, so a picture is right even where style sheets are stripped. The "auto"
theme adds one style sheet that repaints it when the reader prefers dark.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from .._native import SYMBOLS
from .._rules import Rules
from .scene import Candidate, Position, Scene, digits_of

Theme: TypeAlias = Literal["auto", "light", "dark"]

CELL = 36
_BORDER = 2
_AXIS = 16

# Each ink's light and dark colour. Its name is its CSS class.
_INKS = {
    "paper": ("#fff", "#1b1e24"),
    "rule": ("#c9ced6", "#444b57"),
    "frame": ("#1f2430", "#aab2c0"),
    "given": ("#1f2430", "#eef1f6"),
    "filled": ("#1a64d6", "#7db4ff"),
    "mark": ("#596273", "#a3acbb"),
    "clash": ("#c81e1e", "#ff8f8f"),
    "clash-cell": ("#fde0e0", "#552428"),
    "pattern-cell": ("#fff3c4", "#48401f"),
    "pattern": ("#b4d2ff", "#2b5596"),
    "placed": ("#8fe0a6", "#1f7040"),
    "eliminated": ("#ffb0b0", "#9c3036"),
}

STYLE = (
    "<style>@media(prefers-color-scheme:dark){"
    + "".join(f".bitdoku-auto .{ink}{{fill:{dark}}}" for ink, (_, dark) in _INKS.items())
    + "}</style>"
)
"""What the "auto" theme needs, once in a page."""


def draw(scene: Scene, *, theme: Theme = "auto", axes: bool = False, inline: bool = False) -> str:
    """Return a scene as an SVG document.

    `axes` numbers the rows and columns from 1. `inline` makes a much smaller picture for an HTML
    page, which must hold `STYLE` once.
    """
    pen = _Pen(theme, inline)
    margin = _BORDER + (_AXIS if axes else 0)
    span = margin + scene.rules.size * CELL + _BORDER
    body = pen.axes(scene.rules.size) if axes else ""
    return pen.document(-margin, span, span, span, body + pen.scene(scene), "Sudoku grid")


def draw_sheet(scenes: Sequence[Scene], captions: Sequence[str], footer: str) -> str:
    """Return scenes side by side, four to a row, as one SVG document. All text is our own."""
    pen = _Pen("auto", inline=False)
    across, down = max(1, min(len(scenes), 4)), -(-len(scenes) // 4)
    side = max((scene.rules.size for scene in scenes), default=9) * CELL
    step_x, step_y, gap = side + 24, side + 52, 16
    width, height = across * step_x + 8, down * step_y + 8 + (40 if footer else 0)
    parts = [pen.fill("paper", f"M{-gap} {-gap}h{width}v{height}H{-gap}")]
    for index, (scene, caption) in enumerate(zip(scenes, captions, strict=True)):
        parts += [
            f'<g transform="translate({index % 4 * step_x} {index // 4 * step_y})">',
            pen.scene(scene),
            pen.text("mark", 20, [(side // 2, side + 28, caption)]),
            "</g>",
        ]
    if footer:
        parts.append(pen.text("mark", 22, [(width // 2 - gap, down * step_y + 12, footer)]))
    return pen.document(-gap, width, height, width * 5 // 8, "".join(parts), "Sudoku grids")


def _mark_pitch(size: int) -> tuple[int, int]:
    """How many pencil marks make a row in a cell, and the distance between them."""
    count = math.isqrt(size - 1) + 1
    return count, min(11, (CELL - 3) // count)


def _centre(size: int, row: int, column: int, digit: int) -> Position:
    """The x and y of a pencil mark."""
    count, pitch = _mark_pitch(size)
    first = (CELL - (count - 1) * pitch) // 2
    down, across = divmod(digit - 1, count)
    return column * CELL + first + pitch * across, row * CELL + first + pitch * down


class _Pen:
    """Writes SVG elements in one theme. Everything is a filled shape, so an ink is one property."""

    def __init__(self, theme: Theme, inline: bool) -> None:
        if theme not in ("auto", "light", "dark"):
            raise ValueError(f"theme must be 'auto', 'light' or 'dark', not {theme!r}")
        self.theme = theme
        self.inline = inline

    def document(
        self, origin: int, width: int, height: int, shown: int, body: str, label: str
    ) -> str:
        style = STYLE if self.theme == "auto" and not self.inline else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="bitdoku-{self.theme}" role="img" '
            f'aria-label="{label}" viewBox="{origin} {origin} {width} {height}" '
            f'width="{shown}" height="{height * shown // width}" text-anchor="middle" '
            f'font-family="Helvetica,Arial,sans-serif">{style}{body}</svg>'
        )

    def ink(self, name: str) -> str:
        return f'class="{name}" fill="{_INKS[name][self.theme == "dark"]}"'

    def fill(self, ink: str, path: str) -> str:
        return f'<path {self.ink(ink)} d="{path}"/>' if path else ""

    def text(self, ink: str, size: int, items: Sequence[tuple[int, int, object]]) -> str:
        """Write (x, y, text) items. Inline, where each is one character, a line shares a tag."""
        if not items:
            return ""
        if self.inline:
            lines = defaultdict(list)
            for x, y, character in items:
                lines[y].append((str(x), str(character)))
            tags = (
                f'<text x="{" ".join(x for x, _ in line)}" y="{y}">'
                f"{''.join(character for _, character in line)}</text>"
                for y, line in lines.items()
            )
        else:
            tags = (f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in items)
        weight = ' font-weight="700"' if ink == "given" else ""
        return f'<g {self.ink(ink)} font-size="{size}"{weight}>{"".join(tags)}</g>'

    def axes(self, size: int) -> str:
        start, span = -_BORDER - _AXIS, _AXIS + size * CELL + 2 * _BORDER
        labels = [(i * CELL + 18, -6, i + 1) for i in range(size)]
        labels += [(-10, i * CELL + 22, i + 1) for i in range(size)]
        paper = self.fill("paper", f"M{start} {start}h{span}v{span}H{start}")
        return paper + self.text("mark", 11, labels)

    def scene(self, scene: Scene) -> str:
        clashes, side = set(scene.clashes), scene.rules.size * CELL
        return "".join(
            [
                self.fill("paper", f"M0 0H{side}V{side}H0"),
                self.tint("pattern-cell", scene.highlights),
                self.tint("clash-cell", sorted(clashes)),
                self.lines(scene.rules),
                self.digits(scene, clashes),
                self.marks(scene),
            ]
        )

    def tint(self, ink: str, cells: Iterable[Position]) -> str:
        squares = (f"M{column * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}" for row, column in cells)
        return self.fill(ink, "".join(squares))

    def lines(self, rules: Rules) -> str:
        size, side = rules.size, rules.size * CELL
        height, width = rules.box or (size, size)
        thin = "".join(f"M{at} 0h1V{side}h-1M0 {at}H{side}v1H0" for at in range(CELL, side, CELL))
        down = (f"M{at - 1}-1h2V{side + 1}h-2" for at in range(0, side + 1, width * CELL))
        across = (f"M-1 {at - 1}H{side + 1}v2H-1" for at in range(0, side + 1, height * CELL))
        return self.fill("rule", thin) + self.fill("frame", "".join([*down, *across]))

    def digits(self, scene: Scene, clashes: set[Position]) -> str:
        givens = scene.cells if scene.givens is None else scene.givens
        inks = defaultdict(list)
        for cell, digit in enumerate(scene.cells):
            if digit:
                row, column = divmod(cell, scene.rules.size)
                ink = "clash" if (row, column) in clashes else "given" if givens[cell] else "filled"
                inks[ink].append((column * CELL + 18, row * CELL + 26, SYMBOLS[digit - 1]))
        return "".join(self.text(ink, 22, items) for ink, items in inks.items())

    def marks(self, scene: Scene) -> str:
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
            x, y = _centre(size, *candidate)
            discs[ink] += f"M{x - 6} {y}a6 6 0 1 0 12 0a6 6 0 1 0-12 0"
        # The stroke tells an elimination from a placement without colour.
        strokes = (
            f"M{x - 5} {y + 4}l9-9l.8.8l-9 9" for x, y in (_centre(size, *c) for c in eliminated)
        )

        def write(ink: str, candidates: Iterable[Candidate]) -> str:
            centres = ((*_centre(size, *candidate), candidate[2]) for candidate in candidates)
            font = _mark_pitch(size)[1]
            items = [(x, y + (font + 1) // 3, SYMBOLS[digit - 1]) for x, y, digit in centres]
            return self.text(ink, font, items)

        return "".join(
            [
                *(self.fill(ink, path) for ink, path in discs.items()),
                write("mark", (candidate for candidate in plain if candidate not in marked)),
                write("given", marked),
                self.fill("clash", "".join(strokes)),
            ]
        )
