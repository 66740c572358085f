"""Follows an explanation as a reader would, with no help from the library."""

import re

CELLS = [(row, column) for row in range(9) for column in range(9)]
HOUSES = {
    **{f"row {i + 1}": {(i, j) for j in range(9)} for i in range(9)},
    **{f"column {i + 1}": {(j, i) for j in range(9)} for i in range(9)},
    **{f"box {i + 1}": {c for c in CELLS if c[0] // 3 * 3 + c[1] // 3 == i} for i in range(9)},
}
PEERS = {cell: set().union(*(h for h in HOUSES.values() if cell in h)) - {cell} for cell in CELLS}


def cells_in(text):
    return {(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d)c(\d)", text)}


class Notes:
    """The candidates of the open cells, from a line of 81 or 729 characters."""

    def __init__(self, line):
        width = len(line) // 81
        texts = (line[i : i + width].replace(".", "") for i in range(0, len(line), width))
        self.open = {c: set(map(int, t or "123456789")) for c, t in zip(CELLS, texts, strict=True)}
        for cell, digit in [(c, *left) for c, left in self.open.items() if len(left) == 1]:
            self.place(cell, digit)

    def place(self, cell, digit):
        assert digit in self.open.pop(cell)
        for peer in PEERS[cell] & self.open.keys():
            self.open[peer].discard(digit)

    def apply(self, step, solution):
        """Make a step, which must change something and agree with the solution."""
        assert step.placements or step.eliminations
        for row, column, digit in step.eliminations:
            assert solution[9 * row + column] != str(digit), step
            self.open[row, column].remove(digit)
        for row, column, digit in step.placements:
            assert solution[9 * row + column] == str(digit), step
            self.place((row, column), digit)

    def check_links(self, step):
        """Each plain link of a chain must follow from the notes and the links above it."""
        known = set()
        for line in str(step).splitlines()[1:]:
            if line.startswith("      if "):
                continue
            supposed, name, negated, digit, reason = re.fullmatch(
                r" +(Suppose )?(r\dc\d) is (not )?(\d)(.*)\.", line
            ).groups()
            (cell,), digit = cells_in(name), int(digit)
            assert digit in self.open[cell], line
            if supposed:
                known = set()
            else:
                assert self._premises(cell, digit, bool(negated), reason) <= known, (line, step)
            known.add((cell, digit, not negated))

    def _premises(self, cell, digit, negated, reason):
        if match := re.fullmatch(r", as it is (\d)", reason):
            assert negated
            assert int(match[1]) != digit
            return {(cell, int(match[1]), True)}
        if match := re.fullmatch(r", as (\w+ \d) has it in (.*)", reason):
            (other,) = cells_in(match[2]) - {cell}
            assert negated
            assert {cell, other} <= HOUSES[match[1]]
            return {(other, digit, True)}
        if match := re.fullmatch(r", its last candidate without (.*)", reason):
            others = self.open[cell] - {digit}
            assert not negated
            assert others == set(map(int, re.findall(r"\d", match[1])))
            return {(cell, other, False) for other in others}
        if match := re.fullmatch(r", the last place in (\w+ \d) without (.*)", reason):
            others = {c for c in HOUSES[match[1]] - {cell} if digit in self.open.get(c, ())}
            assert not negated
            assert cell in HOUSES[match[1]]
            assert others == cells_in(match[2])
            return {(other, digit, False) for other in others}
        assert re.fullmatch(r", by a nested chain| \(.*\)", reason)
        return set()


def follow(puzzle, steps, solution):
    """Check every step and link, and that together they fill the grid."""
    notes = Notes(puzzle)
    for step in steps:
        notes.check_links(step)
        notes.apply(step, solution)
    assert not notes.open
