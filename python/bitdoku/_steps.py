"""`Step`: one deduction as a value, as text and as a picture."""

import html
import struct
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, cast

from ._constraint import Constraint
from ._draw.pen import Theme
from ._draw.scene import Candidate, Scene
from ._rules import CLASSIC, Rules
from ._shape import Position, cell_name

Told: TypeAlias = tuple[dict[str, Any], dict[str, Any] | None]
"""A step's state as the native code gives it, and what it has besides under other rules."""

_OPTIONAL = {
    "ladder": "explainer",
    "notation": "",
    "digits": [],
    "houses": [],
    "covers": [],
    "parts": [],
    "arrows": [],
}
"""The keys that the pickles of release 0.1 lack."""
_BESIDE = "display:flex;flex-wrap:wrap;gap:0 1em;align-items:flex-start;margin:.5em 0"
_SCROLL = "margin:0;max-height:340px;overflow:auto;white-space:pre-wrap;flex:1 1 22em"


class Step:
    """One deduction, as `hint` and `explain` return it: immutable, hashable and picklable.

    `str(step)` teaches it in a sentence or two, followed by its links if it is a chain. In a
    notebook it draws its board. Rows and columns count from 0 in data, and from 1 in prose.
    """

    __module__ = "bitdoku"
    __slots__ = ("_state",)

    _state: dict[str, Any]

    def __init__(self) -> None:
        raise TypeError("steps come from hint and explain")

    @classmethod
    def _of(cls, told: Told, rules: Rules, givens: bytes, ladder: str) -> "Step":
        step = object.__new__(cls)
        step._state, variant = told
        step._state["givens"], step._state["ladder"] = givens, ladder
        if variant:
            # The groups of hidden cells come first among the constraints, and have no index.
            stated, place = rules.constraints[-len(rules._wire) :], rules._shape.position_of
            step._state.update(
                rules=rules,
                constraints=[stated[index] for index in variant["constraints"]],
                outlines=variant["outlines"],
                hidden=[(places, place(cell), digit) for places, cell, digit in variant["hidden"]],
            )
        return step

    def _after(self, earlier: Sequence["Step"]) -> "Step":
        """This step together with those before it, which concern hidden cells alone."""
        if not earlier:
            return self
        steps, merged = [*earlier, self], object.__new__(Step)
        lines = [line for step in earlier for line in str(step).splitlines()]
        merged._state = self._state | {
            "rating": max(step.rating for step in steps),
            "links": [*self._state["links"], "That rests on these steps in hidden cells:", *lines],
            "constraints": [*dict.fromkeys(each for step in steps for each in step.constraints)],
            "hidden": [effect for step in steps for effect in step._state["hidden"]],
        }
        return merged

    @property
    def _rules(self) -> Rules:
        return cast(Rules, self._state.get("rules", CLASSIC))

    @property
    def technique(self) -> str:
        """The technique's name, such as "hidden_single" or "x_wing"."""
        return str(self._state["technique"])

    @property
    def rating(self) -> float:
        """How hard the step is, on Sudoku Explainer's scale."""
        return float(self._state["rating"])

    @property
    def placements(self) -> list[tuple[int, int, int]]:
        """The (row, column, digit) that the step places, if any."""
        return list(self._state["placements"])

    @property
    def eliminations(self) -> list[tuple[int, int, int]]:
        """Each (row, column, digit) that it rules out, besides the peers of a placement."""
        return list(self._state["eliminations"])

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each cell that the reasoning rests on."""
        return list(self._state["cells"])

    @property
    def constraints(self) -> list[Constraint]:
        """The constraints of the puzzle that the reasoning uses."""
        return list(self._state.get("constraints", ()))

    def to_dict(self) -> dict[str, Any]:
        """The step as plain JSON: its words, what follows, and its houses, digits and links."""
        state = self._state
        digits = state["digits"] or {c[2] for c in state["pattern"] + state["placements"]}
        plain = {
            "technique": self.technique,
            "title": state["title"],
            "rating": self.rating,
            "text": state["text"],
            "notation": state["notation"],
            "lines": list(state["links"]),
            "placements": _lists(state["placements"]),
            "eliminations": _lists(state["eliminations"]),
            "cells": _lists(state["cells"]),
            "digits": sorted(digits),
            "houses": [{"kind": kind, "index": index} for kind, index in state["houses"]],
            "covers": [{"kind": kind, "index": index} for kind, index in state["covers"]],
            "pattern": _lists(state["pattern"]),
            "parts": [{"role": role, "candidates": _lists(part)} for role, part in state["parts"]],
            "links": [
                {"from": _lists(tail), "to": _lists(tip), "strong": strong}
                for tail, tip, strong in state["arrows"]
            ],
        }
        if "rules" in state:
            for house, cells in zip(
                plain["houses"] + plain["covers"], self._outlines(), strict=True
            ):
                house["cells"] = _lists(cells)
            plain["constraints"] = list(map(repr, self.constraints))
            plain["hidden"] = [
                {"cell": cell_name(cell), "digit": digit, "placed": places}
                for places, cell, digit in state["hidden"]
            ]
        return plain

    def _outlines(self) -> Sequence[Sequence[Position]]:
        """The cells of each house, and then of each cover."""
        from ._draw.step import classic_cells

        state = self._state
        return state.get("outlines") or [*map(classic_cells, state["houses"] + state["covers"])]

    def to_svg(self, *, theme: Theme = "auto") -> str:
        """Draw the reasoning on the board before the step, with a key to its signs."""
        return self._picture(theme)

    def _picture(self, theme: Theme, *, inline: bool = False, with_arrows: bool = True) -> str:
        from ._draw import svg
        from ._draw.step import Diagram

        state, rules, outlines = self._state, self._rules, self._outlines()

        def ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
            return [
                (row, column, digit + 1 - rules.digits.start) for row, column, digit in candidates
            ]

        parts = [
            *state["parts"],
            ("pattern", state["pattern"]),
            ("placed", self.placements),
            ("eliminated", self.eliminations),
        ]
        arrows = state["arrows"] if with_arrows else ()
        diagram = Diagram(
            rules,
            self.technique,
            state["grid"],
            struct.unpack(
                f"<{len(state['grid'])}{'HI'[len(rules.digits) > 16]}", state["candidates"]
            ),
            state["focus"],
            outlines[: len(state["houses"])],
            outlines[len(state["houses"]) :],
            [(role, ranked(candidates)) for role, candidates in parts],
            [(ranked(tail), ranked(tip), strong) for tail, tip, strong in arrows],
        )
        scene = Scene(rules, state["grid"], state["givens"])
        return svg.draw(scene, theme=theme, axes=True, inline=inline, overlay=diagram)

    def _fits(self, rules: Rules, cells: bytes) -> bool:
        """Whether a grid has the rules and the givens of the step's puzzle."""
        pairs = zip(self._state["givens"], cells, strict=True)
        return rules == self._rules and all(given in (0, digit) for given, digit in pairs)

    def _lines(self) -> list[str]:
        """A chain link by link, after any Eureka notation if it is a modern step."""
        state = self._state
        has_notation = state["ladder"] == "modern" and state["notation"]
        return [state["notation"], *state["links"]] if has_notation else state["links"]

    def _outline(self) -> list[str]:
        """The lines without the nested chains."""
        return [line for line in self._lines() if not line.startswith("    ")]

    def _heading(self) -> str:
        return f"{self._state['title']} ({self.rating})"

    def _html_heading(self) -> str:
        return f"<b>{html.escape(self._heading())}</b>: {html.escape(self._state['text'])}"

    def _html_body(self, links: Sequence[str], *, with_arrows: bool = True) -> str:
        return beside(self._picture("auto", inline=True, with_arrows=with_arrows), links)

    def _repr_html_(self) -> str:
        return f"<div><p>{self._html_heading()}</p>{self._html_body(self._lines())}</div>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return "\n  ".join([f"{self._heading()}: {self._state['text']}", *self._lines()])

    def __repr__(self) -> str:
        return f"<Step {self._heading()}: {self._state['text']}>"

    def _key(self) -> tuple[object, ...]:
        state = self._state
        effect = (*self.placements, None, *self.eliminations, *state.get("hidden", ()))
        before = self._rules, state["grid"], state["candidates"]
        return self.technique, effect, tuple(self.cells), before

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Step) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        # A stored format: see docs/internals/stored-formats.md.
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = _OPTIONAL | state


def _lists(items: Iterable[Iterable[int]]) -> list[list[int]]:
    return list(map(list, items))


def beside(picture: str, lines: Sequence[str]) -> str:
    """A picture for a page, with any lines of text next to it."""
    text = html.escape("\n".join(lines), quote=False)
    words = f'<pre style="{_SCROLL}">{text}</pre>' if lines else ""
    return f'<div style="{_BESIDE}">{picture}{words}</div>'
