"""The reasoning of a step, drawn over its board."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple, TypeAlias

from .._shape import Position
from .arrows import RADIUS, Arrow, links, sees, spot, towards
from .pen import CELL, Pen, Point, centre, circle, polyline, rectangle
from .scene import Candidate, digits_of

House: TypeAlias = tuple[str, int]
"""("row", "column" or "box", its number from 0)."""

_AREA_INKS = ("set-a", "set-b", "set-c", "set-d")


def _disc(at: Point) -> str:
    return circle(at, RADIUS)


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
    "true": _Badge("true", _disc, "true"),
    "false": _Badge("false", _square, "false"),
    "fin": _Badge("odd-one", _diamond, "fin"),
    "extra": _Badge("odd-one", _diamond, "extra"),
    "eliminated": _Badge("eliminated", _disc, "remove"),
    "placed": _Badge("placed", _disc, "place"),
}


def cells_of(house: House) -> list[Position]:
    """The cells of a house of the classic grid."""
    kind, index = house
    if kind == "box":
        return [(index // 3 * 3 + at // 3, index % 3 * 3 + at % 3) for at in range(9)]
    return [(index, at) if kind == "row" else (at, index) for at in range(9)]


@dataclass(frozen=True)
class Diagram:
    """An overlay for a classic grid, with pencil marks of its own and a key.

    Attributes:
        technique: The step's.
        grid, candidates: A digit or 0, and a mask, for each cell.
        focus: Cells to tint.
        houses, covers: Houses to tint, and houses to outline.
        parts: Candidates by role: one of `_BADGES`, "pivot", "pincer" or "set".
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

    def under(self, pen: Pen) -> str:
        focus = () if self._areas else self.focus
        houses = {cell for house in self.houses for cell in cells_of(house)}
        tints = pen.tint("house", sorted(houses.difference(focus)))
        tints += pen.tint("pattern-cell", focus)
        taken: set[Position] = set()
        for ink, _, cells in self._areas:
            # A cell in two sets is half in each colour.
            halves = (f"M{c * CELL} {r * CELL}v{CELL}h{CELL}z" for r, c in sorted(cells & taken))
            tints += pen.tint(ink, sorted(cells - taken)) + pen.fill(ink, "".join(halves))
            taken |= cells
        return tints

    def over(self, pen: Pen) -> str:
        outlines = "".join(_outline(house) for house in self.covers)
        layers = [
            pen.stroke("cover", outlines, 1.5),
            self._blockers(pen),
            links(pen, self.arrows, self._with_role("eliminated")),
            self._marks(pen),
        ]
        return "".join(layers)

    def _with_role(self, role: str) -> Sequence[Candidate]:
        return [each for name, candidates in self.parts if name == role for each in candidates]

    @cached_property
    def _areas(self) -> list[tuple[str, str, set[Position]]]:
        """The ink, caption and cells of each pivot, pincer and set."""
        sets = [candidates for role, candidates in self.parts if role == "set"]
        # A wing that is made of sets is drawn as its text tells it: by those.
        in_sets = set(self._with_role("set"))
        named = [(role, set(self._with_role(role)) - in_sets) for role in ("pivot", "pincer")]
        named += [(f"set {chr(ord('A') + number)}", set(each)) for number, each in enumerate(sets)]
        areas = [(name, {each[:2] for each in members}) for name, members in named if members]
        return [(ink, *area) for ink, area in zip(cycle(_AREA_INKS), areas)]

    @cached_property
    def _roles(self) -> dict[Candidate, str]:
        return {candidate: role for role in _BADGES for candidate in self._with_role(role)}

    def _rivals(self) -> list[Position]:
        """The other empty cells in the house of a hidden single."""
        placed = [each[:2] for each in self._with_role("placed")]
        house = self.focus if self.technique == "hidden_single" else ()
        return [(r, c) for r, c in house if not self.grid[9 * r + c] and (r, c) not in placed]

    @cached_property
    def _blocked(self) -> dict[Position, list[Position]]:
        """For a single, few enough filled cells to force it, each with the cells that it bars."""
        if self.technique not in ("hidden_single", "naked_single"):
            return {}
        row, column, digit = self._with_role("placed")[0]
        filled = {divmod(cell, 9): held for cell, held in enumerate(self.grid) if held}
        if self.technique == "naked_single":
            seen = (cell for cell in filled if sees(cell, (row, column)))
            farthest_first = sorted(seen, key=lambda cell: -math.dist(cell, (row, column)))
            return {cell: [] for cell in {filled[cell]: cell for cell in farthest_first}.values()}
        rivals = self._rivals()
        holders = [cell for cell in filled if filled[cell] == digit]
        blocked = {}
        while options := [
            (holder, barred)
            for holder in holders
            if (barred := [cell for cell in rivals if sees(holder, cell)])
        ]:
            holder, barred = max(options, key=lambda option: len(option[1]))
            blocked[holder] = barred
            rivals = [cell for cell in rivals if cell not in barred]
        return blocked

    def _blockers(self, pen: Pen) -> str:
        rings = "".join(circle(centre(cell), 14) for cell in self._blocked)
        rays = "".join(
            polyline([towards(centre(holder), centre(cell), 14), centre(cell)])
            for holder, barred in self._blocked.items()
            for cell in barred
        )
        crosses = "".join(
            f"M{x - 5:g} {y - 5:g}l10 10m0-10l-10 10" for x, y in map(centre, self._rivals())
        )
        faint = pen.faint(0.4, pen.stroke("clash", rays, 1.5))
        return faint + pen.stroke("clash", rings + crosses, 1.5)

    def _marks(self, pen: Pen) -> str:
        roles = self._roles
        digits = {digit for _, _, digit in roles}
        is_single = self.technique in ("full_house", "hidden_single")
        inks: dict[str, list[Candidate]] = {"faint": [], "mark": [], "given": list(roles)}
        # Other digits would only hide the point, most of all that of a single.
        for cell, bits in enumerate(() if is_single else self.candidates):
            for digit in digits_of(bits):
                if (candidate := (cell // 9, cell % 9, digit)) not in roles:
                    inks["mark" if digit in digits else "faint"].append(candidate)

        badges = (
            pen.fill(ink, "".join(shape(spot(each)) for each in roles if roles[each] == role))
            for role, (ink, shape, _) in _BADGES.items()
        )
        texts = (
            pen.text(ink, 11, [(spot(each)[0], spot(each)[1] + 4, each[2]) for each in found])
            for ink, found in inks.items()
        )
        return "".join([*badges, *texts, _strike(pen, map(spot, self._with_role("eliminated")))])

    def signs(self, pen: Pen) -> list[tuple[str, str]]:
        at, swatch = (0, 0), rectangle(-6, -6, 12, 12)
        is_coloring = self.technique == "simple_coloring"
        captions = {"true": "one color", "false": "the other"} if is_coloring else {}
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
        return signs


def _outline(house: House) -> str:
    (top, left), *_, (bottom, right) = cells_of(house)
    width, height = (right - left + 1) * CELL, (bottom - top + 1) * CELL
    return rectangle(left * CELL + 1, top * CELL + 1, width - 2, height - 2)


def _strike(pen: Pen, spots: Iterable[Point]) -> str:
    return pen.stroke("clash", "".join(f"M{x - 4} {y + 4}l8-8" for x, y in spots), 1)
