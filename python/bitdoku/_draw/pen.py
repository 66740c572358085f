"""SVG elements in a theme.

Colours are attributes, so a picture is right even where style sheets are stripped. The "auto"
theme adds one style sheet that repaints it where the notebook, or else the reader, prefers dark.
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .._shape import Position

Theme: TypeAlias = Literal["auto", "light", "dark"]
Point: TypeAlias = tuple[float, float]

CELL = 36

# Each ink's light and dark colour. Its name is its CSS class.
_INKS = {
    "paper": ("#fff", "#1b1e24"),
    "rule": ("#c9ced6", "#444b57"),
    "frame": ("#1f2430", "#aab2c0"),
    "given": ("#1f2430", "#eef1f6"),
    "filled": ("#1a64d6", "#7db4ff"),
    "mark": ("#596273", "#a3acbb"),
    "clue": ("#1f2430", "#dde2ea"),
    "clash": ("#c81e1e", "#ff8f8f"),
    "clash-cell": ("#fde0e0", "#552428"),
    "pattern-cell": ("#fff3c4", "#48401f"),
    "pattern": ("#c9d3e3", "#4d596e"),
    "placed": ("#8fe0a6", "#1f7040"),
    "eliminated": ("#ffb0b0", "#9c3036"),
    "true": ("#8fc1ff", "#2463bd"),
    "false": ("#ffc069", "#94700a"),
    "odd-one": ("#ec9bff", "#9440c4"),
    "faint": ("#a4abb8", "#687181"),
    "house": ("#e9f1fd", "#222d40"),
    "cover": ("#d9822b", "#e0a060"),
    "link": ("#7a1fb8", "#e0b3ff"),
    "set-a": ("#d5f2dc", "#1f402c"),
    "set-b": ("#fdeab0", "#4a3f17"),
    "set-c": ("#ecdcfb", "#3b2b55"),
    "set-d": ("#cff0f5", "#17414a"),
}
_FONTS = "Helvetica,Arial"
# The maker of PDFs looks up no likenesses, and brings the last of these itself.
_FONTS_IN_PRINT = f"{_FONTS},Liberation Sans,DejaVu Sans,DejaVu Sans Mono"
_IN_PRINT = {"rule": "#999", "mark": "#333", "filled": "#444"}
_IN_PRINT |= dict.fromkeys(["frame", "given", "clue"], "#000")
# The notebooks that set no `color-scheme` for their theme: VS Code, Colab, and JupyterLab before 4.
_SCHEMES = {
    "": "light dark",
    ":is(.vscode-light,[theme=light],[data-jp-theme-light=true]) ": "light",
    ":is(.vscode-dark,[theme=dark],[data-jp-theme-light=false]) ": "dark",
}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Bounds(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def centre(cell: Position) -> Point:
    return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL


def printable(text: str) -> str:
    """Text without the control characters and half pairs that no document may hold."""
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def number(value: float) -> str:
    return f"{round(value, 1):g}"


def polyline(points: Iterable[Point]) -> str:
    """The path through some points. One point alone makes a dot when stroked."""
    pairs = [f"{number(x)} {number(y)}" for x, y in points]
    # Some readers of PDF draw nothing for a line of no length.
    return "M" + " ".join(pairs) + ("" if pairs[1:] else "h.01")


def rectangle(left: float, top: float, width: float, height: float) -> str:
    return f"M{number(left)} {number(top)}h{number(width)}v{number(height)}h{number(-width)}z"


def circle(at: Point, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{number(at[0] - radius)} {number(at[1])}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


class Pen:
    """Writes SVG elements, escaping all that it is given.

    An ink is a name in the table above, or a colour such as "#30c040" that suits both themes.
    `inline` makes text much smaller, for pages with many pictures. `for_print` darkens the inks
    that would be too faint in black and white.
    """

    def __init__(self, theme: Theme, inline: bool = False, for_print: bool = False) -> None:
        if theme not in ("auto", "light", "dark"):
            raise ValueError(f"theme must be 'auto', 'light' or 'dark', not {theme!r}")
        self.theme = theme
        self.inline = inline
        self.for_print = for_print
        self._used: dict[str, tuple[str, tuple[str, str]]] = {}

    def document(self, bounds: Bounds, shown_width: int, body: str, label: str) -> str:
        """Wrap what this pen has written."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="bitdoku-{self.theme}" role="img" '
            f'aria-label="{html.escape(printable(label))}" '
            f'viewBox="{" ".join(map(str, bounds))}" width="{shown_width}" '
            f'height="{bounds.height * shown_width // bounds.width}" text-anchor="middle" '
            f'font-family="{_FONTS_IN_PRINT if self.for_print else _FONTS},sans-serif">'
            f"{self._style() if self.theme == 'auto' else ''}{body}</svg>"
        )

    def _style(self) -> str:
        if self.inline:  # An image takes the scheme of its page, and its styles reach nothing else.
            rules = [f".{name}{{{part}:{inks[1]}}}" for name, (part, inks) in self._used.items()]
            return f"<style>@media(prefers-color-scheme:dark){{{''.join(rules)}}}</style>"
        rules = [f"{page}.bitdoku-auto{{color-scheme:{its}}}" for page, its in _SCHEMES.items()]
        for name, (part, inks) in self._used.items():
            rules.append(f".bitdoku-auto .{name}{{{part}:light-dark({','.join(inks)})}}")
        # Programs that are no browser skip what is under @media, and so does a printer.
        return f"<style>@media screen{{{''.join(rules)}}}</style>"

    def _paint(self, ink: str, part: Literal["fill", "stroke"] = "fill") -> str:
        ink = _IN_PRINT.get(ink, ink) if self.for_print else ink
        if ink.startswith("#"):
            return f'{part}="{ink}"'
        name = ink if part == "fill" else f"{ink}-line"
        self._used[name] = part, _INKS[ink]
        return f'class="{name}" {part}="{_INKS[ink][self.theme == "dark"]}"'

    def fill(self, ink: str, path: str) -> str:
        return f'<path {self._paint(ink)} d="{html.escape(path)}"/>' if path else ""

    def stroke(self, ink: str, path: str, width: float, dashed: bool = False) -> str:
        if not path:
            return ""
        ends = 'stroke-dasharray="3 2"' if dashed else 'stroke-linecap="round"'
        return (
            f'<path {self._paint(ink, "stroke")} fill="none" stroke-width="{number(width)}" '
            f'{ends} stroke-linejoin="round" d="{html.escape(path)}"/>'
        )

    def tint(self, ink: str, cells: Iterable[Position]) -> str:
        squares = (rectangle(column * CELL, row * CELL, CELL, CELL) for row, column in cells)
        return self.fill(ink, "".join(squares))

    def faint(self, opacity: float, body: str) -> str:
        return f'<g opacity="{opacity}">{body}</g>' if body else ""

    def text(
        self,
        ink: str,
        size: float,
        items: Sequence[tuple[float, float, object]],
        from_left: bool = False,
    ) -> str:
        """Write (x, baseline, text) items. Inline, single characters on a line share a tag."""
        runs: dict[object, list[tuple[str, str, str]]] = defaultdict(list)
        for index, (x, y, text) in enumerate(items):
            is_shared = self.inline and len(str(text)) == 1
            runs[y if is_shared else (index,)].append((number(x), number(y), str(text)))
        tags = "".join(
            f'<text x="{" ".join(x for x, _, _ in run)}" y="{run[0][1]}">'
            f"{html.escape(printable(''.join(text for _, _, text in run)))}</text>"
            for run in runs.values()
        )
        style = ' font-weight="700"' * (ink == "given") + ' text-anchor="start"' * from_left
        return tags and f'<g {self._paint(ink)} font-size="{number(size)}"{style}>{tags}</g>'

    def label(self, ink: str, size: float, at: Point, text: object) -> str:
        """Write text with its middle at a point."""
        return self.text(ink, size, [(at[0], at[1] + 0.36 * size, text)])
