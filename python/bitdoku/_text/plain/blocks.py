"""Which rows belong together, where empty lines may stand between grids or within them."""

from collections.abc import Callable

from ..found import Damage, Entry
from ..reading import Reading
from .grids import read_grids
from .labels import is_ruler, label_of, sequences
from .rows import Row, Spacing

_MOST_HELD = 5000


class Blocks:
    """Collects rows. A grid is read only once its end is seen, so an extra row cannot slip by."""

    def __init__(self, emit: Callable[[Entry | Damage], None], reading: Reading) -> None:
        self._emit = emit
        self._reading = reading
        self._size = reading.size
        self._unfinished: list[Row] = []
        self._paragraph: list[Row] = []
        self._widest_gap = 0
        self._heights: list[int] = []
        """How many rows each paragraph gave to the unfinished grid."""
        self._doubtful: list[Entry] = []
        """Grids joined over gaps, which a shortfall further down would show to be misjoined."""
        self._doubtful_heights: set[int] = set()
        self._last_label = ""

    @property
    def is_open(self) -> bool:
        return bool(self._unfinished or self._paragraph or self._doubtful)

    def add(self, row: Row) -> None:
        size = self._size
        label, label_above = label_of(row), self._last_label
        self._last_label = label
        above = self._paragraph or self._unfinished
        if label in ("a", "1") and len(above) % size == 1 and is_ruler(above[-1], size):
            above.pop()
        elif (
            label_above
            and any(label_above == labels[-1] for labels in sequences(size))
            and is_ruler(row, size)
        ):
            return
        self._paragraph.append(row)
        # A long stretch with a fault in it is lost already, and its fault should not wait.
        count = len(self._paragraph)
        is_lost = count % (20 * size) == 0 and any(
            r.fault and not label_of(r) for r in above[-size:]
        )
        if count == size * _MOST_HELD or is_lost:
            self.close()

    def gap(self) -> None:
        """A blank line, which may stand between two grids or between two bands of one."""
        paragraph, self._paragraph = self._paragraph, []
        if not paragraph:
            return
        size = self._size
        held, new = (len(_without_rules(rows, size)) for rows in (self._unfinished, paragraph))
        gap = paragraph[0].line - self._unfinished[-1].line if self._unfinished else 0
        # Join what brings the count nearer to a grid's, except over a gap unlike the grid's own.
        is_new_grid = new >= size or (3 * held >= 2 * size and gap > self._widest_gap > 0)
        if is_new_grid or abs(held + new - size) > abs(held - size):
            self._finish()
        self._widest_gap = max(self._widest_gap, gap) if self._unfinished else 0
        self._heights = [*self._heights, new] if self._unfinished else [new]
        self._unfinished += paragraph
        count = len(_without_rules(self._unfinished, size))
        if count >= size or len(self._unfinished) > 5 * size:
            self._finish()

    def close(self) -> None:
        """Something that no grid goes on past: a title, a one-line puzzle, the end."""
        self.gap()
        self._finish()
        self._release()
        self._last_label = ""

    def _finish(self) -> None:
        rows, self._unfinished = _without_rules(self._unfinished, self._size), []
        if not rows:
            return
        is_short = len(rows) < self._size
        if is_short and self._doubtful and self._doubtful_heights.issuperset(self._heights):
            # Whole paragraphs are missing, and nothing shows from which of these grids.
            lines = f"{self._doubtful[0].line}-{rows[-1].line}"
            cause = f"rows are missing from the grids on lines {lines}, and it is not clear where"
            doubtful, self._doubtful = self._doubtful, []
            for line in [*(entry.line for entry in doubtful), rows[0].line]:
                self._emit(Damage(cause, line))
            return
        is_joined = len(self._heights) > 1
        for item in read_grids(rows, self._reading):
            if isinstance(item, Entry) and is_joined and not self._reading.is_proper(item.cells):
                if len(self._doubtful) == _MOST_HELD:
                    self._release()
                self._doubtful.append(item)
                self._doubtful_heights = set(self._heights)
            else:
                self._release()
                self._emit(item)

    def _release(self) -> None:
        for entry in self._doubtful:
            self._emit(entry)
        self._doubtful.clear()


def _without_rules(rows: list[Row], size: int) -> list[Row]:
    """Keep a row of dashes, say, only if the other rows write their blanks as dashes."""
    if not any(row.may_be_rule for row in rows):
        return rows
    for height in range(2, size // 2 + 1):  # Of a band.
        extra = len(rows) - size - size // height
        first_rule = height if extra < 0 else 0
        rules = rows[first_rule :: height + 1]
        if size % height == 0 and abs(extra) == 1 and all(row.may_be_rule for row in rules):
            return [row for at, row in enumerate(rows) if at % (height + 1) != first_rule]
    blanks = set[str]().union(*(row.blanks for row in rows if not row.may_be_rule))
    if not blanks and len(rows) == size and all(r.spacing is not Spacing.POSITION for r in rows):
        return rows
    return [row for row in rows if not row.may_be_rule or row.blanks <= blanks]
