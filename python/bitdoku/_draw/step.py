"""The reasoning of a step, drawn over its board."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from .._constraint import Position
from .pen import CELL, Pen, Point, centre, circle, mark_centre, polyline, rectangle
from .scene import Candidate, digits_of

House: TypeAlias = tuple[str, int]
"""("row", "column" or "box", its number from 0)."""
Arrow: TypeAlias = tuple[Sequence[Candidate], Sequence[Candidate], bool]
"""The candidates that a link leads from, those that it leads to, and whether it is strong."""

_SIDE = 9 * CELL
_RADIUS = 5.5
_KEY_LINE = 15
_SET_INKS = ("set-a", "set-b", "set-c", "set-d")


def _disc(at: Point) -> str:
    return circle(at, _RADIUS)


def _square(at: Point) -> str:
    return rectangle(at[0] - 5, at[1] - 5, 10, 10)


def _diamond(at: Point) -> str:
    return f"{polyline([(at[0], at[1] - 7.5)])}l7.5 7.5-7.5 7.5-7.5-7.5z"


class _Badge(NamedTuple):
    """What is drawn behind a candidate. Shapes tell the roles apart where colours do not."""

    ink: str
    shape: Callable[[Point], str]
    caption: str


# A candidate with several roles gets the last.
_BADGES = {
    "pattern": _Badge("pattern", _disc, ""),
    "false": _Badge("false", _square, "false"),
    "true": _Badge("true", _disc, "true"),
    "fin": _Badge("odd-one", _diamond, "fin"),
    "extra": _Badge("odd-one", _diamond, "extra"),
    "eliminated": _Badge("eliminated", _disc, "remove"),
    "placed": _Badge("placed", _disc, "place"),
}
_CELL_INKS = {"pivot": "set-a", "pincer": "set-b"}


def cells_of(house: House) -> list[Position]:
    """The cells of a house of the classic grid."""
    kind, index = house
    if kind == "box":
        return [(index // 3 * 3 + at // 3, index % 3 * 3 + at % 3) for at in range(9)]
    return [(index, at) if kind == "row" else (at, index) for at in range(9)]


def _sees(one: Position, other: Position) -> bool:
    in_a_box = (one[0] // 3, one[1] // 3) == (other[0] // 3, other[1] // 3)
    return in_a_box or one[0] == other[0] or one[1] == other[1]


def _spot(candidate: Candidate) -> Point:
    return mark_centre(9, *candidate)


@dataclass(frozen=True)
class Diagram:
    """An overlay for a classic grid, with pencil marks of its own and a key.

    Attributes:
        technique: The step's.
        grid, candidates: A digit or 0, and a mask, for each cell.
        focus: Cells to tint.
        houses, covers: Houses to tint, and houses to outline.
        parts: Candidates by role: one of `_BADGES` or `_CELL_INKS`, or "set".
        arrows: The links.
    """

    technique: str
    grid: Sequence[int]
    candidates: Sequence[int]
    focus: Sequence[Position]
    houses: Sequence[House]
    covers: Sequence[House]
    parts: Sequence[tuple[str, Sequence[Candidate]]]
    arrows: Sequence[Arrow]

    @property
    def foot(self) -> int:
        return _KEY_LINE * len(self._key(Pen("light"))) + 6

    def under(self, pen: Pen) -> str:
        areas = self._areas
        focus = () if areas else self.focus
        houses = {cell for house in self.houses for cell in cells_of(house)}
        tints = [
            pen.tint("house", sorted(houses.difference(focus))),
            pen.tint("pattern-cell", focus),
            *(pen.tint(ink, cells) for ink, _, cells in areas),
        ]
        return "".join(tints)

    def over(self, pen: Pen) -> str:
        outlines = "".join(_around(cells_of(house), -2) for house in self.covers)
        key = (
            f'<g transform="translate(0 {_SIDE + _KEY_LINE * number - 2})">{line}</g>'
            for number, line in enumerate(self._key(pen), 1)
        )
        layers = self._blockers(pen), self._groups(pen), _arrows(pen, self.arrows), self._marks(pen)
        return "".join([pen.stroke("cover", outlines, 1.5), *layers, *key])

    def _with_role(self, role: str) -> Sequence[Candidate]:
        return [each for name, candidates in self.parts if name == role for each in candidates]

    @cached_property
    def _areas(self) -> list[tuple[str, str, list[Position]]]:
        """The ink, caption and cells of each pivot, pincer and set."""
        sets = [candidates for role, candidates in self.parts if role == "set"]
        areas = [(ink, role, self._with_role(role)) for role, ink in _CELL_INKS.items()]
        areas += [
            (_SET_INKS[number % len(_SET_INKS)], f"set {chr(ord('A') + number)}", candidates)
            for number, candidates in enumerate(sets)
        ]
        return [(ink, name, sorted({c[:2] for c in found})) for ink, name, found in areas if found]

    @cached_property
    def _roles(self) -> dict[Candidate, str]:
        return {candidate: role for role in _BADGES for candidate in self._with_role(role)}

    @cached_property
    def _blocked(self) -> dict[Position, list[Position]]:
        """For a single, few enough filled cells to force it, each with the cells that it bars."""
        if self.technique not in ("hidden_single", "naked_single"):
            return {}
        row, column, digit = self._with_role("placed")[0]
        filled = {divmod(cell, 9): held for cell, held in enumerate(self.grid) if held}
        if self.technique == "naked_single":
            seen = (cell for cell in filled if _sees(cell, (row, column)))
            farthest_first = sorted(seen, key=lambda cell: -math.dist(cell, (row, column)))
            return {cell: [] for cell in {filled[cell]: cell for cell in farthest_first}.values()}
        rivals = [cell for cell in self.focus if cell not in filled and cell != (row, column)]
        holders = [cell for cell in filled if filled[cell] == digit]
        blocked = {}
        while options := [
            (holder, barred)
            for holder in holders
            if (barred := [cell for cell in rivals if _sees(holder, cell)])
        ]:
            holder, barred = max(options, key=lambda option: len(option[1]))
            blocked[holder] = barred
            rivals = [cell for cell in rivals if cell not in barred]
        return blocked

    def _blockers(self, pen: Pen) -> str:
        rings = "".join(circle(centre(cell), 14) for cell in self._blocked)
        rays = crosses = ""
        for holder, barred in self._blocked.items():
            for cell in barred:
                start, (x, y) = centre(holder), centre(cell)
                rays += polyline([_towards(start, (x, y), 14), (x, y)])
                crosses += f"{polyline([(x - 5, y - 5)])}l10 10m0-10l-10 10"
        return pen.faint(0.4, pen.stroke("clash", rays, 1.5)) + pen.stroke(
            "clash", rings + crosses, 1.5
        )

    def _groups(self, pen: Pen) -> str:
        """A band through the candidates of each node that has several."""
        nodes = dict.fromkeys(tuple(sorted(node)) for *ends, _ in self.arrows for node in ends)
        bands = "".join(polyline(map(_spot, node)) for node in nodes if len(node) > 1)
        return pen.faint(0.25, pen.stroke("link", bands, 2 * _RADIUS + 3))

    def _marks(self, pen: Pen) -> str:
        roles = self._roles
        digits = {digit for _, _, digit in roles}
        is_single = self.technique in ("full_house", "hidden_single")
        inks: dict[str, list[Candidate]] = {"faint": [], "mark": [], "given": list(roles)}
        for cell, bits in enumerate(self.candidates):
            for digit in digits_of(bits):
                candidate = cell // 9, cell % 9, digit
                # Other digits would only hide the point, most of all that of a single.
                if candidate not in roles and not is_single:
                    inks["mark" if digit in digits else "faint"].append(candidate)

        badges = (
            pen.fill(ink, "".join(shape(_spot(each)) for each in roles if roles[each] == role))
            for role, (ink, shape, _) in _BADGES.items()
        )
        texts = (
            pen.text(ink, 11, [(_spot(each)[0], _spot(each)[1] + 4, each[2]) for each in found])
            for ink, found in inks.items()
        )
        return "".join([*badges, *texts, _strike(pen, map(_spot, self._with_role("eliminated")))])

    def _key(self, pen: Pen) -> list[str]:
        """The lines that say what each sign means."""
        at, swatch = (0, 0), rectangle(-6, -6, 12, 12)
        is_chain = self.technique not in ("simple_coloring", "remote_pair")
        captions = {} if is_chain else {"true": "one color", "false": "the other"}
        signs = [(pen.fill(ink, swatch), caption) for ink, caption, _ in self._areas]
        if self.covers:
            signs += [(pen.fill("house", swatch), "base")]
            signs += [(pen.stroke("cover", swatch, 1.5), "cover")]
        if self._blocked:
            signs += [(pen.stroke("clash", circle(at, 5), 1.5), "blocks")]
        for strong in sorted({strong for _, _, strong in self.arrows}, reverse=True):
            line = pen.stroke("link", "M-7 0h14", 1.3, dashed=not strong)
            signs += [(line, "strong" if strong else "weak")]
        for role, (ink, shape, caption) in _BADGES.items():
            if caption and role in self._roles.values():
                sign = pen.fill(ink, shape(at)) + _strike(pen, [at] * (role == "eliminated"))
                signs += [(sign, captions.get(role, caption))]

        lines, left = [""], 0
        for sign, caption in signs:
            half = 3 * len(caption)
            if left + 18 + 2 * half > _SIDE:
                lines, left = [*lines, ""], 0
            words = pen.text("mark", 11, [(9 + half, 4, caption)])
            lines[-1] += f'<g transform="translate({left + 7})">{sign}{words}</g>'
            left += 23 + 2 * half
        return lines


def _around(cells: Sequence[Position], margin: int) -> str:
    """The outline of a house."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    width, height = (right - left + 1) * CELL, (bottom - top + 1) * CELL
    return rectangle(
        left * CELL - margin, top * CELL - margin, width + 2 * margin, height + 2 * margin
    )


def _strike(pen: Pen, spots: Iterable[Point]) -> str:
    return pen.stroke("clash", "".join(f"M{x - 4} {y + 4}l8-8" for x, y in spots), 1)


def _towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def _arrows(pen: Pen, arrows: Iterable[Arrow]) -> str:
    """Each link as a bow, so that it passes beside the candidates in between."""
    shafts, heads = {True: "", False: ""}, ""
    for tail, tip, strong in arrows:
        pairs = product(map(_spot, tail), map(_spot, tip))
        start, end = min(pairs, key=lambda pair: math.dist(*pair))
        length = math.dist(start, end)
        if not length:
            continue
        middle = _towards(start, end, length / 2)
        bow = (17 if length < CELL * 0.7 else min(6 + length / 8, 22)) / length
        across = bow * (start[1] - end[1]), bow * (end[0] - start[0])
        bends = ((middle[0] + side * across[0], middle[1] + side * across[1]) for side in (1, -1))
        bend = min(bends, key=lambda point: math.dist(point, (_SIDE / 2, _SIDE / 2)))

        point, neck = (_towards(end, bend, _RADIUS + back) for back in (0, 5))
        x, y = (neck[1] - point[1]) / 2, (point[0] - neck[0]) / 2
        heads += polyline([point, (neck[0] + x, neck[1] + y), (neck[0] - x, neck[1] - y)])
        curve = polyline([bend, neck]).replace("M", "Q")
        shafts[strong] += polyline([_towards(start, bend, _RADIUS)]).removesuffix("h0") + curve
    lines = (pen.stroke("link", path, 1.3, dashed=not strong) for strong, path in shafts.items())
    return "".join(lines) + pen.fill("link", heads)
