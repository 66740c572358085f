"""SudokuMaker's JSON to rules and givens. Whatever is malformed is a `ValueError`."""

import itertools
import math
import reprlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, Marks, Outside
from .._heading import Heading, heading_of
from .._regions import NO_REGION
from .._rules import Rules
from .._shape import ONE_GRID, Path, Position, Shape
from .._unread import Unread
from . import pairs, rare
from .draft import Draft
from .rare import Found

_GIVENS, _REGIONS, _DIFFERENCE, _RATIO, _XV, _ROWS_AND_COLUMNS = 0, 1, 200, 201, 202, 2003
_NO_RULES = {_GIVENS, _REGIONS, _ROWS_AND_COLUMNS, 4000, 4001}
_UNREAD = {1000: "rule in JavaScript", 2000: "drawing", 2001: "drawing", 2002: "drawing"}
_KEYS = {"name", "author", "comment", "cells", "constraints", "messages", "type", "id"}
_KEYS |= {"size", "width", "height", "minDigit", "maxDigit", "creationTimestamp", "exportSettings"}
_ENTRY_KEYS = {
    *("type", "id", "name", "style", "disabled", "solverIgnored", "negative", "slow"),
    *("areas", "bulbsWithArrows", "cages", "cells", "clues", "groups", "lines", "regions"),
    *("minDifference", "singleRegionTotals", "thermometers"),
    *("overrideNegativeDifferences", "overrideNegativeRatios"),
}
"""Those of the constraints that are rules."""
_FLAGS: dict[int, Constraint] = {
    10: c.Diagonal("falling"),
    11: c.Diagonal("rising"),
    12: c.AntiKing(),
    13: c.AntiKnight(),
    14: c.DisjointGroups(),
}
_MARKS: dict[int, type[Marks]] = {
    100: c.Even,
    101: c.Odd,
    102: c.Maximum,
    103: c.Minimum,
    600: c.RowIndexer,
    601: c.ColumnIndexer,
}
_LINES: dict[int, Callable[[Path], Constraint]] = {
    400: c.Renban,
    402: c.Palindrome,
    403: c.Between,
    407: c.Lockout,
    409: c.DoubleArrow,
}
_CLUES: dict[int, type[Outside]] = {501: c.Sandwich, 502: c.XSum, 503: c.Skyscraper}
_DOTS = {
    _DIFFERENCE: (c.Difference, pairs.with_difference, "overrideNegativeDifferences"),
    _RATIO: (c.Ratio, pairs.with_ratio, "overrideNegativeRatios"),
    _XV: (c.XV, pairs.with_sum, None),
}
"""Each kind of mark, its table, and the key by which other marks lift its negative rule."""
_FIRST_EXTRA = 1000
"""The types from here on are JavaScript, drawings, fog and the like."""
_LONGEST_SIDE = 100


def read(blob: dict[str, Any]) -> tuple[Rules, bytes, Unread | None, Heading | None]:
    try:
        return _Reader(blob["puzzle"]).read()
    except (AttributeError, LookupError, TypeError, ArithmeticError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise ValueError(f"the puzzle from SudokuMaker is malformed: {cause}") from None


def _number(value: object, allowed: range = range(10_000)) -> int:
    if type(value) is not int or value not in allowed:
        last = allowed[-1] if allowed else allowed.start
        raise ValueError(
            f"SudokuMaker has {reprlib.repr(value)} for a number from {allowed.start} to {last}"
        )
    return value


def _shape_of(puzzle: dict[str, Any]) -> Shape:
    """Its rectangle and digits."""
    count, sides = len(puzzle["cells"]), range(1, _LONGEST_SIDE + 1)
    side = None if puzzle.get("width") else puzzle.get("size") or math.isqrt(count)
    height = puzzle.get("height") or side
    width = _number(puzzle.get("width") or count // _number(height, sides), sides)
    height = _number(height or count // width, sides)
    if height * width != count:
        raise ValueError(f"SudokuMaker's {height}x{width} grid cannot have {count} cells")
    lowest = _number(puzzle.get("minDigit", 1), range(36))
    highest = 9 if puzzle.get("type") == "custom" else lowest + max(height, width) - 1
    highest = _number(puzzle.get("maxDigit", highest), range(lowest, lowest + 25))
    return Shape(height, width, range(lowest, highest + 1))


class _Reader(Draft):
    def __init__(self, puzzle: dict[str, Any]) -> None:
        super().__init__(_shape_of(puzzle))
        self.puzzle, self.pairs, self.unread = puzzle, pairs.Pairs(self), Counter[str]()
        enabled = [entry for entry in puzzle["constraints"] if not entry.get("disabled")]
        self.entries = [entry for entry in enabled if not entry.get("solverIgnored")]
        self.unread["rule that its solver ignores"] = len(enabled) - len(self.entries)
        self.found: list[Constraint] = []
        self.labels = bytes([NO_REGION]) * self.shape.cell_count

    def read(self) -> tuple[Rules, bytes, Unread | None, Heading | None]:
        puzzle = self.puzzle
        self.shape = shape = self.shape._replace(grids=self._grids())
        layout = self._layout()
        for entry in self.entries:
            self.charge(1)
            try:
                self.found += self._rules(_number(entry["type"]), entry)
            except ValueError as error:
                raise ValueError(
                    f"SudokuMaker's constraint of type {entry['type']!r:.9}: {error}"
                ) from None
        self.found += self.pairs.settle(self.found, lambda: self.labels)
        rules = Rules(shape.size, *self.found, digits=shape.digits, grids=shape.grids, **layout)

        cells = [{} if at in shape.holes else it or {} for at, it in enumerate(puzzle["cells"])]
        values = (cell.get("value", -1) for cell in cells)
        ranks = [self.digits.index(it) + 1 if it in self.digits else 0 for it in values]
        types = [entry["type"] for entry in puzzle["constraints"]]
        has_givens = _GIVENS not in types or bool(self._of_type(_GIVENS))
        givens = bytearray(len(cells))
        for at, cell in enumerate(cells):
            if has_givens and cell.get("given") and cell.get("value") is not None:
                givens[at] = _number(cell["value"], self.digits) - self.digits[0] + 1
        parts = [
            f"{count} {name}" if count == 1 else f"{name} ({count} times)"
            for name, count in (+self.unread).items()
        ]
        parts += ["the prose under 'comment'"] * bool(str(puzzle.get("comment") or "").strip())
        parts += [
            f"the key {reprlib.repr(key)}" for key in puzzle if key not in _KEYS and puzzle[key]
        ]
        parts += dict.fromkeys(
            f"the key {reprlib.repr(key)} of a constraint"
            for entry in self.entries
            for key in entry
            if key not in _ENTRY_KEYS and entry[key] and entry["type"] < _FIRST_EXTRA
        )
        solution = bytes(ranks) if ranks.count(0) == len(shape.holes) else None
        heading = heading_of(puzzle.get("name"), puzzle.get("author"))
        return rules, bytes(givens), Unread(tuple(parts), solution) if parts else None, heading

    def _of_type(self, kind: int) -> list[dict[str, Any]]:
        return [entry for entry in self.entries if entry["type"] == kind]

    def _grids(self) -> Path:
        """The areas with rows and columns. Those that make no layout of ours become constraints."""
        height, width = self.shape[:2]
        if self.puzzle.get("type") != "custom":
            return ONE_GRID
        whole = [{"y": 0, "x": 0, "height": height, "width": width}]
        areas = {
            tuple(_number(area[key], range(_LONGEST_SIDE + 1)) for key in whole[0])
            for entry in self._of_type(_ROWS_AND_COLUMNS)
            for area in entry.get("areas") or whole
        }
        corners = tuple(sorted((top, left) for top, left, _, _ in areas))
        sizes = {area[2:] for area in areas}
        is_flush = areas and not any(map(min, zip(*corners, strict=True)))
        if is_flush and sizes == {self.shape._replace(grids=corners).size}:
            return corners
        for top, left, rows, columns in sorted(areas):
            self.charge(2 * rows * columns)
            lines = [[(top + r, left + k) for k in range(columns)] for r in range(rows)]
            for line in filter(None, [*lines, *zip(*lines, strict=True)]):
                self.found += rare.distinct(self, tuple(line))
        return ()

    def _layout(self) -> dict[str, Any]:
        """The first regions that make a jigsaw. Any others become constraints."""
        layout: dict[str, Any] = {"box": (1, self.shape.size[1])} if self.shape.grids else {}
        for entry in self._of_type(_REGIONS):
            self.charge(self.shape.cell_count)
            regions = defaultdict(list)
            for cell in self.shape.cells():
                if (label := entry["regions"][self.shape.number_of(cell)]) != -1:
                    regions[_number(label)].append(cell)
            lengths = set(map(len, regions.values()))
            is_jigsaw = len(lengths) == 1 and 1 < min(lengths) <= len(self.digits)
            if "regions" in layout or not is_jigsaw or len(regions) >= NO_REGION:
                self.found += (
                    rule for it in regions.values() for rule in rare.distinct(self, (*it,))
                )
                continue
            numbers = {cell: at for at, cells in enumerate(regions.values()) for cell in cells}
            places = list(map(self.shape.position_of, range(self.shape.cell_count)))
            layout = {"regions": list(map(numbers.get, places))}
            self.labels = bytes(numbers.get(place, NO_REGION) for place in places)
        return layout

    def _cells(self, numbers: list[object]) -> Path:
        self.charge(len(numbers) + 1)
        places = range(self.shape.cell_count)
        return tuple(divmod(_number(it, places), self.shape.width) for it in numbers)

    def _paths(self, lists: list[list[object]]) -> Iterator[Path]:
        return (cells for cells in map(self._cells, lists) if len(cells) > 1)

    def _groups(self, entry: dict[str, Any]) -> tuple[tuple[int, ...], ...]:
        _number(len(masks := entry["groups"]), range(1, 17))
        return tuple(tuple(digit for digit in self.digits if it >> digit & 1) for it in masks)

    def _rules(self, kind: int, entry: dict[str, Any]) -> Found:
        if kind in _FLAGS:
            return [_FLAGS[kind]]
        if kind in _MARKS:
            return [_MARKS[kind](self._cells(entry["cells"]))] if entry["cells"] else []
        if kind in _DOTS:
            return self._dots(kind, entry)
        if 400 <= kind <= 409 and kind != 408:
            return [
                it for line in self._paths(entry["lines"]) for it in self._line(kind, line, entry)
            ]
        if 500 <= kind <= 504:
            clues = (clue for clue in entry["clues"] if clue.get("value") is not None)
            return [rule for clue in clues for rule in self._outside(kind, clue)]
        return list(self._others(kind, entry))

    def _others(self, kind: int, entry: dict[str, Any]) -> Iterator[Constraint]:
        if kind == 15:
            self._ban(pairs.with_difference(self.digits, 1), set())
        elif kind == 16:
            yield from rare.in_every_square(self, self._groups(entry), "Global groups")
        elif kind == 300:
            yield from map(
                c.SlowThermo if entry.get("slow") else c.Thermo, self._paths(entry["thermometers"])
            )
        elif kind in (301, 304):
            for cage in entry["cages"]:
                cells, value = self._cells(cage["cells"]), cage.get("value")
                if cells and kind == 301:
                    yield c.Cage(cells, value or None)
                elif cells and value:
                    yield from rare.look_and_say(self, cells, value)
        elif kind == 302:
            yield from (c.Clone(cells[:-1], cells[1:]) for cells in self._paths(entry["groups"]))
        elif kind == 303:
            for clue in (clue for clue in entry["clues"] if clue["digits"]):
                row, column = divmod(_number(clue["corner"]), self.shape.width + 1)
                around = itertools.product((row - 1, row), (column - 1, column))
                yield c.Quadruple([it for it in around if self.shape.has(it)], clue["digits"])
        elif kind == 305:
            yield from (
                it for cells in self._paths([entry["cells"]]) for it in rare.distinct(self, cells)
            )
        elif kind == 408:
            for bulb in entry["bulbsWithArrows"]:
                shafts = list(self._paths(bulb["arrows"]))
                self.unread["bulb with no arrow"] += not shafts
                yield from (c.Arrow(self._cells(bulb["bulbCells"]), it[1:]) for it in shafts)
        elif kind not in _NO_RULES:
            self.unread[_UNREAD.get(kind, f"constraint of type {kind}")] += 1

    def _line(self, kind: int, cells: Path, entry: dict[str, Any]) -> Found:
        # No source says how SudokuMaker reads these.
        self.unread["closed line"] += cells[0] == cells[-1] and kind in (402, 404, 405, 406)
        self.unread["lockout line whose gap is a guess"] += kind == 407 and len(self.digits) != 9
        if kind in _LINES:
            return [_LINES[kind](cells)]
        if kind == 401:
            return rare.whispers(self, cells, _number(entry["minDifference"]))
        if kind == 405:
            return rare.constant_step(self, cells)
        if kind == 406:
            return rare.group_line(self, cells, self._groups(entry), "Group line")
        if not entry.get("singleRegionTotals"):
            return [c.RegionSum(cells)]
        totals = defaultdict(list)
        for cell in dict.fromkeys(cells):
            totals[self.labels[self.shape.number_of(cell)]].append(cell)
        return [c.EqualSums(*totals.values())] if len(totals) > 1 else []

    def _outside(self, kind: int, clue: dict[str, Any]) -> Found:
        row, column = divmod(_number(clue["outerCell"]), self.shape.width + 2)
        place, value = (row - 1, column - 1), _number(clue["value"])
        self.charge(self.shape.width)
        if kind in _CLUES:
            return [_CLUES[kind](place, value)]
        if kind == 504:
            return rare.numbered_room(self, c.XSum(place, 1)._covered(self.shape), value)
        across = -1 if _number(clue["diagonal"], range(-1, 2, 2)) == 1 else 1
        is_down = self.shape.has((place[0] + 1, place[1] + across))
        return [c.LittleKiller(place, value, "UD"[is_down] + "LR"[(across == 1) == is_down])]

    def _edge(self, clue: dict[str, Any]) -> tuple[Position, Position]:
        self.charge(2)
        line, column = divmod(_number(clue["edge"], range(1 << 20)), self.shape.width)
        row, is_below = divmod(line, 2)
        return (
            ((row, column), (row + 1, column)) if is_below else ((row, column - 1), (row, column))
        )

    def _dots(self, kind: int, entry: dict[str, Any]) -> Found:
        make, table_with, lifted_by = _DOTS[kind]
        if negative := entry.get("negative"):
            self.charge(len(self.entries) + len(negative))
            others = [it for it in self.entries if it["type"] in _DOTS and it.get(lifted_by)]
            banned = 0
            for value in negative:
                banned |= table_with(self.digits, _number(value, range(100)))
            self._ban(banned, {self._edge(clue) for it in [entry, *others] for clue in it["clues"]})
        found: list[Constraint] = []
        for clue in entry["clues"]:
            edge, value = self._edge(clue), _number(clue.get("value") or 1 + (kind == _RATIO))
            is_usual = kind != _XV and value > (kind == _RATIO)
            found += (
                [make(edge, value)]
                if is_usual
                else pairs.on_line(self, table_with(self.digits, value), edge)
            )
        return found

    def _ban(self, table: pairs.Table, exempt: set[pairs.Edge]) -> None:
        edges = pairs.edges_of(self.shape) - exempt
        self.charge(len(edges))
        self.pairs.keep(pairs.opposite(self.digits, table), edges)
