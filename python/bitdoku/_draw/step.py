"""The reasoning of a step, drawn over its board."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

from .._rules import Rules
from .._shape import Position
from .areas import outline
from .arrows import Arrow, Plan, links, towards
from .pen import CELL, Pen, Point, centre, circle, number, polyline, rectangle
from .scene import Candidate, digits_of

_AREA_INKS = ("set-a", "set-b", "set-c", "set-d")
_AREA_CAPTIONS = {"pivot": "pivot", "pincer": "pincer", "innie": "innies", "outie": "outies"}
_BLOCKERS = {"pincer": "blocks", "cover": "needs a digit", "base": "known total"}
_CAPTIONS = {
    "simple_coloring": {"true": "one color", "false": "the other"},
    "law_of_leftovers": {"base": "lines", "cover": "regions"},
    "blocked_combination": _BLOCKERS,
    "confined_digit": _BLOCKERS,
    "cage_splitting": _BLOCKERS,
    "innie_outie_difference": _BLOCKERS,
    "shared_exclusion": {"pivot": "one is true"},
}
"""What some techniques call a sign, where that is not its usual name."""


def _disc(at: Point, scale: float) -> str:
    return circle(at, round(5.5 * scale, 1))


def _square(at: Point, scale: float) -> str:
    return rectangle(at[0] - 5 * scale, at[1] - 5 * scale, 10 * scale, 10 * scale)


def _diamond(at: Point, scale: float) -> str:
    half = number(7.5 * scale)
    return f"{polyline([(at[0], at[1] - 7.5 * scale)])}l{half} {half}-{half} {half}-{half}-{half}z"


class _Badge(NamedTuple):
    """What is drawn behind a candidate. Shapes tell the roles apart where colours do not."""

    ink: str
    shape: Callable[[Point, float], str]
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


def classic_cells(house: tuple[str, int]) -> list[Position]:
    """The cells of a house of the classic grid: "row", "column" or "box", and its index."""
    kind, index = house
    if kind == "box":
        return [(index // 3 * 3 + at // 3, index % 3 * 3 + at % 3) for at in range(9)]
    return [(index, at) if kind == "row" else (at, index) for at in range(9)]


@dataclass(frozen=True)
class Diagram:
    """An overlay with pencil marks of its own and a key. Its digits are ranks.

    Attributes:
        rules, technique: The step's.
        grid, candidates: A digit or 0, and a mask, for each cell.
        focus: Cells to tint.
        houses, covers: The cells of houses to tint, and of houses to outline.
        parts: Candidates by role: one of `_BADGES` or `_AREA_CAPTIONS`, or "set".
        arrows: The links.
    """

    rules: Rules
    technique: str
    grid: Sequence[int]
    candidates: Sequence[int]
    focus: Sequence[Position]
    houses: Sequence[Sequence[Position]]
    covers: Sequence[Sequence[Position]]
    parts: Sequence[tuple[str, Sequence[Candidate]]]
    arrows: Sequence[Arrow]

    def under(self, pen: Pen) -> str:
        focus = () if self._areas and self.technique != "blocked_combination" else self.focus
        houses = {cell for house in self.houses for cell in house}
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
        outlines = "".join(outline(tuple(house), 1) for house in self.covers)
        layers = [
            pen.stroke("cover", outlines, 1.5),
            self._blockers(pen),
            links(pen, self._plan, self.arrows, self._with_role("eliminated")),
            self._marks(pen),
        ]
        return "".join(layers)

    @cached_property
    def _plan(self) -> Plan:
        return Plan.of(self.rules)

    def _with_role(self, role: str) -> Sequence[Candidate]:
        return [each for name, candidates in self.parts if name == role for each in candidates]

    @cached_property
    def _areas(self) -> list[tuple[str, str, set[Position]]]:
        """The ink, caption and cells of each pivot, pincer and set."""
        sets = [candidates for role, candidates in self.parts if role == "set"]
        # A wing that is made of sets is drawn as its text tells it: by those.
        in_sets = set(self._with_role("set"))
        named = [
            (name, set(self._with_role(role)) - in_sets) for role, name in _AREA_CAPTIONS.items()
        ]
        named += [(f"set {chr(ord('A') + index)}", set(each)) for index, each in enumerate(sets)]
        areas = [(name, {each[:2] for each in members}) for name, members in named if members]
        return [(ink, *area) for ink, area in zip(cycle(_AREA_INKS), areas)]

    @cached_property
    def _roles(self) -> dict[Candidate, str]:
        return {candidate: role for role in _BADGES for candidate in self._with_role(role)}

    def _rivals(self) -> list[Position]:
        """The other empty cells in the house of a hidden single."""
        placed = [each[:2] for each in self._with_role("placed")]
        house = self.focus if self.technique == "hidden_single" else ()
        number_of = self.rules._shape.number_of
        return [cell for cell in house if not self.grid[number_of(cell)] and cell not in placed]

    @cached_property
    def _blocked(self) -> dict[Position, list[Position]]:
        """For a single, few enough filled cells to force it, each with the cells that it bars."""
        placed = self._with_role("placed")
        if self.technique not in ("hidden_single", "naked_single") or not placed:
            return {}
        (row, column, digit), width, sees = placed[0], self.rules.shape[1], self._plan.sees
        filled = {divmod(cell, width): held for cell, held in enumerate(self.grid) if held}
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
        roles, spot, scale = self._roles, self._plan.spot, self._plan.scale
        pitch, symbols = self._plan.marks.pitch, self.rules._shape.symbols
        digits = {digit for _, _, digit in roles}
        is_single = self.technique in ("full_house", "hidden_single")
        inks: dict[str, list[Candidate]] = {"faint": [], "mark": [], "given": list(roles)}
        # Other digits would only hide the point, most of all that of a single.
        for cell, bits in enumerate(() if is_single else self.candidates):
            for digit in digits_of(bits):
                if (candidate := (*divmod(cell, self.rules.shape[1]), digit)) not in roles:
                    inks["mark" if digit in digits else "faint"].append(candidate)

        badges = (
            pen.fill(
                ink, "".join(shape(spot(each), scale) for each in roles if roles[each] == role)
            )
            for role, (ink, shape, _) in _BADGES.items()
        )
        drop = (pitch + 1) // 3
        texts = (
            pen.text(
                ink, pitch, [(spot(it)[0], spot(it)[1] + drop, symbols[it[2] - 1]) for it in found]
            )
            for ink, found in inks.items()
        )
        strikes = _strike(pen, map(spot, self._with_role("eliminated")), round(4 * scale))
        return "".join([*badges, *texts, strikes])

    def signs(self, pen: Pen) -> list[tuple[str, str]]:
        at, swatch = (0, 0), rectangle(-6, -6, 12, 12)
        signs = [(pen.fill(ink, swatch), caption) for ink, caption, _ in self._areas]
        if self.covers:
            signs += [(pen.fill("house", swatch), "base")] if self.houses else []
            signs += [(pen.stroke("cover", swatch, 1.5), "cover")]
        if self._blocked:
            signs += [(pen.stroke("clash", circle(at, 5), 1.5), "blocks")]
        for strong in sorted({strong for _, _, strong in self.arrows}, reverse=True):
            line = pen.stroke("link", "M-7 0h14", 1.3, dashed=not strong)
            signs += [(line, "strong" if strong else "weak")]
        for role, (ink, shape, caption) in _BADGES.items():
            if caption and role in self._roles.values():
                sign = pen.fill(ink, shape(at, 1)) + _strike(pen, [at] * (role == "eliminated"), 4)
                signs += [(sign, caption)]
        captions = _CAPTIONS.get(self.technique, {})
        return [(sign, captions.get(caption, caption)) for sign, caption in signs]


def _strike(pen: Pen, spots: Iterable[Point], reach: int) -> str:
    strokes = (f"M{x - reach} {y + reach}l{2 * reach}-{2 * reach}" for x, y in spots)
    return pen.stroke("clash", "".join(strokes), 1)
