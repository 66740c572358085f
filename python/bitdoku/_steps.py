"""`Step` and `Explanation`: deductions as values, as text and as pictures."""

import html
import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from ._draw import svg
from ._draw.scene import Scene
from ._rules import CLASSIC

_SINGLES_IN_A_HOUSE = ("full_house", "hidden_single")
_LINKS_IN_A_PAGE = 1500
"""About how many links an explanation shows in a notebook. Its longest chains are cut to fit."""
_LIST = "max-height:40em;overflow:auto;padding-left:3em"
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
    def _of(cls, state: dict[str, Any], givens: bytes) -> "Step":
        step = object.__new__(cls)
        step._state = state | {"givens": givens}
        return step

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

    def to_svg(self, *, theme: svg.Theme = "auto") -> str:
        """Draw the board before the step: pattern in blue, placement green, eliminations red."""
        return svg.draw(self._scene(), theme=theme, axes=True)

    def _scene(self) -> Scene:
        state = self._state
        candidates = struct.unpack("<81H", state["candidates"])
        if self.technique in _SINGLES_IN_A_HOUSE:
            # Other digits would only hide the point.
            bit = 1 << (self.placements[0][2] - 1)
            candidates = tuple(bits & bit for bits in candidates)
        return Scene(
            CLASSIC,
            state["grid"],
            state["givens"],
            candidates,
            highlights=state["focus"],
            pattern=state["pattern"],
            placed=self.placements,
            eliminated=self.eliminations,
        )

    def _outline(self) -> list[str]:
        """The links without the nested chains."""
        return [link for link in self._state["links"] if not link.startswith("    ")]

    def _heading(self) -> str:
        return f"{self._state['title']} ({self.rating})"

    def _html_heading(self) -> str:
        return f"<b>{html.escape(self._heading())}</b>: {html.escape(self._state['text'])}"

    def _html_body(self, links: Sequence[str]) -> str:
        picture = svg.draw(self._scene(), axes=True, inline=True)
        text = html.escape("\n".join(links), quote=False)
        beside = f'<pre style="{_SCROLL}">{text}</pre>' if links else ""
        return f'<div style="{_BESIDE}">{picture}{beside}</div>'

    def _repr_html_(self) -> str:
        body = self._html_body(self._state["links"])
        return f"<div><p>{self._html_heading()}</p>{body}</div>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return "\n  ".join([f"{self._heading()}: {self._state['text']}", *self._state["links"]])

    def __repr__(self) -> str:
        return f"<Step {self._heading()}: {self._state['text']}>"

    def _key(self) -> tuple[object, ...]:
        state = self._state
        effect = (*self.placements, None, *self.eliminations)
        return self.technique, effect, tuple(self.cells), state["grid"], state["candidates"]

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Step) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        # A stored format: see docs/rating.md.
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state


class Explanation(Sequence[Step]):
    """The steps that solve a puzzle, as `explain` returns them: an immutable sequence.

    `str(explanation)` gives every step in full. In a notebook it is a list whose steps unfold.
    Both number the steps from 1. A slice is an `Explanation` too.
    """

    __module__ = "bitdoku"
    __slots__ = ("_steps",)

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)

    @property
    def rating(self) -> float:
        """The rating of the hardest step, which is the puzzle's. With no steps it is 0.0."""
        return max((step.rating for step in self), default=0.0)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Explanation": ...
    def __getitem__(self, index: int | slice) -> "Step | Explanation":
        return Explanation(self._steps[index]) if isinstance(index, slice) else self._steps[index]

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def _summary(self) -> str:
        return f"{len(self)} step{'' if len(self) == 1 else 's'}, rated {self.rating}"

    def __str__(self) -> str:
        steps = (f"{number}. {step}" for number, step in enumerate(self, 1))
        return "\n".join([self._summary(), *steps])

    def __repr__(self) -> str:
        return f"<Explanation: {self._summary()}>"

    def _repr_html_(self) -> str:
        outlines = [step._outline() for step in self]
        most = max(map(len, outlines), default=0)
        while sum(min(len(links), most) for links in outlines) > _LINKS_IN_A_PAGE:
            most -= 1

        items = []
        for index, (step, outline) in enumerate(zip(self, outlines, strict=True)):
            links = outline[:most]
            if len(links) < len(step._state["links"]):
                links.append(f"(Shortened. Item [{index}] of this explanation has every link.)")
            summary = f'<summary style="cursor:pointer">{step._html_heading()}</summary>'
            items.append(f"<li><details>{summary}{step._html_body(links)}</details></li>")
        return (
            f"<div><p>{self._summary()}. Click a step to see its board.</p>"
            f'<ol style="{_LIST}">{"".join(items)}</ol></div>'
        )

    def __eq__(self, other: object) -> bool:
        return self._steps == other._steps if isinstance(other, Explanation) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._steps)

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/rating.md.
        return type(self), (self._steps,)
