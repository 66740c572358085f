"""What each constraint means, from its public attributes, on a full grid of any shape.

A filling maps each cell, hidden or not, to its digit as it is written.
"""

import re
from collections import Counter
from itertools import combinations, groupby, pairwise
from string import ascii_uppercase, digits

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def moved(cell, down, right):
    return cell[0] + down, cell[1] + right, *cell[2:]


def is_one_piece(cells):
    rest = set(cells)
    pending = [rest.pop()] if rest else []
    while pending:
        cell = pending.pop()
        near = rest & {moved(cell, *side) for side in SIDES}
        rest -= near
        pending += near
    return bool(cells) and not rest


def differ(line):
    return len(set(line)) == len(line)


def between_crusts(line):
    left, right = sorted([line.index(min(line)), line.index(max(line))])
    return sum(line[left + 1 : right])


def run_machine(rule, line):
    line = list(line)
    for place in sorted(rule.breaks, reverse=True):
        line.insert(place, -1)
    states = set(rule.start)
    for digit in line:
        states = {to for source, read, to in rule.step if source in states and read == digit}
    return not states.isdisjoint(rule.accept)


class Judge:
    """Judges constraints on one filling of a plan, whose hidden groups have these digits."""

    def __init__(self, plan, ranges, filling):
        self.plan, self.ranges, self.filling = plan, ranges, filling

    def __call__(self, rule):
        line = self.read(getattr(rule, "cells", ()))
        return bool(getattr(self, type(rule).__name__)(rule, line))

    def read(self, cells):
        return [self.filling[cell] for cell in cells]

    def ray(self, rule, step=None):
        (row, column), (height, width) = rule.cell, self.plan.extent
        step = step or ((row < 0) - (row >= height), (column < 0) - (column >= width))
        cell, line = moved(rule.cell, *step), []
        while cell in self.filling:
            line.append(self.filling[cell])
            cell = moved(cell, *step)
        return line

    def apart(self, steps):
        grid = [(cell, digit) for cell, digit in self.filling.items() if len(cell) == 2]
        pairs = ((a, self.filling.get(moved(cell, *step))) for cell, a in grid for step in steps)
        return [(a, b) for a, b in pairs if b is not None]

    def regions(self):
        return self.plan.houses()[len(self.plan.grids) * sum(self.plan.size) :]

    def readings(self):
        lines = map(self.read, self.plan.houses()[: sum(self.plan.size)])
        return [tuple(line[::way]) for line in lines for way in (1, -1)]

    def index(self, rule, houses):
        for cell in rule.cells:
            house = next(house for house in houses if cell in house)
            place = self.filling[cell]
            if not 0 < place <= len(house) or self.read(house)[place - 1] != house.index(cell) + 1:
                return False
        return True

    def extreme(self, rule, sign):
        around = ((cell, moved(cell, *side)) for cell in rule.cells for side in SIDES)
        pairs = (self.read(it) for it in around if it[1] in self.filling.keys() - rule.cells)
        return all(sign * (own - other) > 0 for own, other in pairs)

    def thirds(self, rule, line):
        ranges = [self.ranges[cell[2]] if cell[2:] else self.plan.digits for cell in rule.cells]
        hull = range(min(it.start for it in ranges), max(it.stop for it in ranges))
        outer = (len(hull) + 1) // 3
        return [(digit in hull[:outer], digit in hull[len(hull) - outer :]) for digit in line]

    def run(self, arm):
        labels = [self.filling[*cell, "region"] for cell in arm]
        return len(list(next(groupby(labels))[1]))

    # fmt: off
    def AllOf(self, rule, _): return all(map(self, rule.constraints))
    def AnyOf(self, rule, _): return any(map(self, rule.constraints))
    def Given(self, rule, _): return self.filling[rule.cell] in rule.digits
    def Odd(self, _, line): return all(digit % 2 for digit in line)
    def Even(self, _, line): return not any(digit % 2 for digit in line)
    def Minimum(self, rule, _): return self.extreme(rule, -1)
    def Maximum(self, rule, _): return self.extreme(rule, 1)
    def ExtraRegion(self, _, line): return differ(line)
    def Cage(self, rule, line): return differ(line) and rule.sum in (None, sum(line))
    def Clone(self, rule, line): return line == self.read(rule.clones)
    def Quadruple(self, rule, line): return Counter(rule.digits) <= Counter(line)
    def Difference(self, rule, line): return max(line) - min(line) == rule.value
    def Ratio(self, rule, line): return max(line) == min(line) * rule.value
    def XV(self, rule, line): return sum(line) == rule.value
    def Thermo(self, _, line): return line == sorted(set(line))
    def SlowThermo(self, _, line): return line == sorted(line)
    def Palindrome(self, _, line): return line == line[::-1]
    def Between(self, _, line): return all((line[0] - d) * (line[-1] - d) < 0 for d in line[1:-1])
    def Renban(self, _, line): return sorted(line) == list(range(min(line), max(line) + 1))
    def Nabner(self, _, line): return all(abs(a - b) > 1 for a, b in combinations(line, 2))
    def Whispers(self, rule, line): return all(abs(a - b) >= rule.gap for a, b in pairwise(line))
    def DoubleArrow(self, _, line): return line[0] + line[-1] == sum(line[1:-1])
    def Lunchbox(self, rule, line): return differ(line) and between_crusts(line) == rule.sum
    def Sandwich(self, rule, _): return between_crusts(self.ray(rule)) == rule.value
    def Custom(self, rule, line): return tuple(line) in rule.predicate
    def Automaton(self, rule, line): return run_machine(rule, line)
    def EqualSums(self, rule, _): return len({sum(self.read(it)) for it in rule.groups}) == 1
    def CountingCircles(self, _, line): return all(line.count(digit) == digit for digit in line)
    def CountDistinct(self, rule, line): return self.filling[rule.cell] == len(set(line))
    def AntiKing(self, *_): return all(a != b for a, b in self.apart([(1, 1), (1, -1)]))
    def NonConsecutive(self, *_): return all(a != b + 1 for a, b in self.apart(SIDES))
    def NegativeRatio(self, *_): return all(a != 2 * b for a, b in self.apart(SIDES))
    def NegativeXV(self, *_): return all(a + b not in (5, 10) for a, b in self.apart(SIDES))
    def UntiedRanks(self, *_): return differ(self.readings())
    def BoxIndexer(self, rule, _): return self.index(rule, self.regions())
    # fmt: on

    def AntiKnight(self, *_):
        return all(a != b for a, b in self.apart([(1, 2), (2, 1), (1, -2), (2, -1)]))

    def DisjointGroups(self, *_):
        return all(map(differ, zip(*map(self.read, self.regions()), strict=True)))

    def RowIndexer(self, rule, _):
        return self.index(rule, self.plan.blocks(self.plan.grids, self.plan.size[0], 1))

    def ColumnIndexer(self, rule, _):
        return self.index(rule, self.plan.blocks(self.plan.grids, 1, self.plan.size[1]))

    def Arrow(self, rule, _):
        bulb = sum(digit * 10**place for place, digit in enumerate(self.read(rule.bulb)[::-1]))
        return bulb == sum(self.read(rule.shaft))

    def Lockout(self, rule, line):
        low, high = sorted([line[0], line[-1]])
        return high - low >= rule.gap and not any(low <= digit <= high for digit in line[1:-1])

    def Entropic(self, rule, line):
        return all(differ(self.thirds(rule, line[at : at + 3])) for at in range(len(line)))

    def Modular(self, _, line):
        return all(differ([digit % 3 for digit in line[at : at + 3]]) for at in range(len(line)))

    def Zipper(self, _, line):
        half = len(line) // 2
        sums = [line[at] + line[~at] for at in range(half)] + line[half : len(line) - half]
        return len(set(sums)) == 1

    def RegionSum(self, rule, _):
        runs = groupby(rule.cells, lambda cell: [cell in it for it in self.regions()])
        return len({sum(self.read(run)) for _, run in runs}) == 1

    def LittleKiller(self, rule, _):
        step = -1 if "U" in rule.direction else 1, -1 if "L" in rule.direction else 1
        return sum(self.ray(rule, step)) == rule.value

    def XSum(self, rule, _):
        line = self.ray(rule)
        return line[0] <= len(line) and sum(line[: line[0]]) == rule.value

    def Skyscraper(self, rule, _):
        line = self.ray(rule)
        return sum(digit > max([0, *line[:at]]) for at, digit in enumerate(line)) == rule.value

    def FullRank(self, rule, _):
        line, readings = tuple(self.ray(rule)), sorted(self.readings())
        is_alone = readings.count(line) == 1
        return readings.index(line) + 1 == rule.value and (rule.may_tie or is_alone)

    def Sum(self, rule, line):
        weights = rule.weights or [1] * len(line)
        return sum(a * b for a, b in zip(line, weights, strict=True)) == rule.total

    def Contains(self, rule, line):
        spare = [line.count(digit) - times for digit, times in Counter(rule.digits).items()]
        return all(count == 0 if rule.exact else count >= 0 for count in spare)

    def SameDigits(self, rule, _):
        return len({tuple(sorted(self.read(group))) for group in rule.groups}) == 1

    def Regex(self, rule, line):
        return re.fullmatch(rule.pattern, "".join((digits + ascii_uppercase)[it] for it in line))

    def Connected(self, rule, _):
        area = [cell for cell in rule.cells if self.filling[cell] in rule.digits]
        return is_one_piece(area) and rule.size in (None, len(area))

    def ChaosCount(self, rule, _):
        labels = [self.filling[*cell, "region"] for cell in rule.cells]
        return labels.count(labels[0]) == self.filling[rule.cell] + rule.offset

    def ChaosArrow(self, rule, _):
        count = 1 + sum(self.run(arm) - 1 for arm in rule.arms)
        return count == self.filling[rule.cell] + rule.offset


def divisions(cells, size):
    """Each way to cut some cells into connected regions, in the order of their first cells."""
    if not cells:
        yield []
        return
    regions = {frozenset([min(cells)])}
    for _ in range(size - 1):
        grown = ((it, moved(cell, *side)) for it in regions for cell in it for side in SIDES)
        regions = {it | {cell} for it, cell in grown if cell in cells and cell not in it}
    for region in sorted(regions, key=sorted):
        yield from ([region, *rest] for rest in divisions(cells - region, size))
