"""Reads chains in Eureka notation, with no help from the library."""

import re
from itertools import pairwise, product

from oracles.reasoning import HOUSES, PEERS


class Eureka:
    """Checks a step's notation against the notes. A node is a set of (cell, digit)."""

    def __init__(self, notes):
        self.open = notes.open

    def check(self, step):
        chains, outcome = step.to_dict()["notation"].split(" => ")
        proved = set().union(*map(self.victims, chains.split("; ")))
        terms = re.findall(r"(\S+)<>(\d)", outcome)
        claimed = {(cell, int(digit)) for place, digit in terms for cell in self.cells(place)}
        assert claimed == {((row, column), digit) for row, column, digit in step.eliminations}
        assert claimed == proved, step

    def victims(self, chain):
        links = [self.strong(term) for term in chain.removesuffix(" - loop").split(" - ")]
        weak = [(one[1], other[0]) for one, other in pairwise(links)]
        ends = (links[-1][1], links[0][0])
        if not chain.endswith("loop"):
            assert all(other <= self.rivals(one) for one, other in weak), chain
            return self.rivals(ends[0]) & self.rivals(ends[1])
        assert all(other <= self.rivals(one) for one, other in [*weak, ends]), chain
        # A set keeps each of its other digits somewhere, which clears only that digit.
        kept = (node for link in links for node in link[2:])
        locked = ({c for c in self.rivals(node) if c[1] == min(node)[1]} for node in kept)
        gaps = (self.rivals(one) & self.rivals(other) for one, other in [*weak, ends])
        return set().union(*gaps, *locked)

    def strong(self, term):
        """The two nodes of a strong link, then the other digits of its set."""
        if match := re.fullmatch(r"\((\d)=(\d)\)(\S+)", term):
            cells, linked = self.cells(match[3]), [int(match[1]), int(match[2])]
            digits = set().union(*(self.open[cell] for cell in cells))
            assert len(digits) == len(cells) + 1, term
            assert any(cells <= house for house in HOUSES.values()), term
            return [self.node(cells, digit) for digit in [*linked, *(digits - set(linked))]]
        digit, one, other = re.fullmatch(r"\((\d)\)(\S+) = \(\1\)(\S+)", term).groups()
        nodes = [{(cell, int(digit)) for cell in self.cells(place)} for place in (one, other)]
        assert nodes[0] | nodes[1] in [self.node(h, int(digit)) for h in HOUSES.values()], term
        return nodes

    def node(self, cells, digit):
        return {(cell, digit) for cell in cells if digit in self.open.get(cell, ())}

    def rivals(self, node):
        def of(cell, digit):
            return self.node(PEERS[cell], digit) | {(cell, d) for d in self.open[cell] - {digit}}

        return set.intersection(*(of(*candidate) for candidate in node))

    @staticmethod
    def cells(place):
        blocks = re.findall(r"r(\d+)c(\d+)", place)
        return {(int(r) - 1, int(c) - 1) for block in blocks for r, c in product(*block)}
