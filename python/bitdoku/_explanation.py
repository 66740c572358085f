"""`Explanation`: the steps that solve a puzzle, as text and as a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, overload

from ._steps import Step

_SINGLES = ("full_house", "hidden_single", "naked_single")
_KEY_STEPS = 3
_LINKS_IN_A_PAGE = 1500
"""About how many links an explanation shows in a notebook. Its longest chains are cut to fit."""
_LIST = "max-height:50em;overflow:auto;padding-left:3em"


class Explanation(Sequence[Step]):
    """The steps that solve a puzzle, as `explain` returns them: an immutable sequence.

    `str(explanation)` gives every step in full. In a notebook it opens with its key steps, and
    each run of singles is folded. Both number the steps from 1. A slice is an `Explanation` too.
    """

    __module__ = "bitdoku"
    __slots__ = ("_steps",)

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)

    @property
    def rating(self) -> float:
        """The rating of the hardest step, or 0.0 with none, as `rate` gives it."""
        return max((step.rating for step in self), default=0.0)

    def to_dict(self) -> dict[str, Any]:
        """The `rating` and the `steps` as plain JSON."""
        return {"rating": self.rating, "steps": [step.to_dict() for step in self]}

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
        numbered = list(enumerate(self, 1))
        hard = [(number, step) for number, step in numbered if step.technique not in _SINGLES]
        key = sorted(hard, key=lambda item: -item[1].rating)[:_KEY_STEPS]
        opening = "".join(f'<li value="{number}">{s._html_heading()}</li>' for number, s in key)
        opening = opening and f'<p>Key steps:</p><ol style="{_LIST}">{opening}</ol>'

        folds = self._html_folds(shown=key[0][0] if key else None)
        items = []
        for are_singles, run in groupby(numbered, lambda item: item[1].technique in _SINGLES):
            first, *rest = numbers = [number for number, _ in run]
            listed = "".join(f'<li value="{number}">{folds[number - 1]}</li>' for number in numbers)
            if are_singles and rest:
                fold = _fold(f"{len(numbers)} singles", f"<ol>{listed}</ol>")
                listed = f'<li value="{first}">{fold}</li>'
            items.append(listed)
        return (
            f"<div><p>{self._summary()}.</p>{opening}<p>Click a step to see its board.</p>"
            f'<ol style="{_LIST}">{"".join(items)}</ol></div>'
        )

    def _html_folds(self, shown: int | None) -> list[str]:
        """Each step as a heading that unfolds to its board. Step number `shown` starts open."""
        outlines = [step._outline() for step in self]
        most = max(map(len, outlines), default=0)
        while sum(min(len(lines), most) for lines in outlines) > _LINKS_IN_A_PAGE:
            most -= 1

        folds = []
        for index, (step, outline) in enumerate(zip(self, outlines, strict=True)):
            lines = outline[:most]
            is_whole = len(lines) == len(step._lines())
            if not is_whole:
                lines.append(f"(Shortened. Item [{index}] of this explanation has every link.)")
            body = step._html_body(lines, with_arrows=is_whole)
            folds.append(_fold(step._html_heading(), body, index + 1 == shown))
        return folds

    def __eq__(self, other: object) -> bool:
        return self._steps == other._steps if isinstance(other, Explanation) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._steps)

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/internals/stored-formats.md.
        return type(self), (self._steps,)


def _fold(summary: str, body: str, is_open: bool = False) -> str:
    start = '<details open="">' if is_open else "<details>"
    return f'{start}<summary style="cursor:pointer">{summary}</summary>{body}</details>'
