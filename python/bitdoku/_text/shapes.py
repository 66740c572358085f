"""Puzzles that are not one square of the usual digits: rectangles, samurai and the like."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from .._arrangements import Row, has_row, is_whole, join_grids, overlap, read_rows, split_row
from .._errors import InvalidPuzzleError
from .._rules import Rules, brief
from .cells import count_of, quote, tidy
from .found import Damage, Entry, Run, entries_of, gather, refusal
from .plain import lines_of
from .plain.findings import Findings
from .plain.kinds import COMMENT
from .reading import MOST_GRIDS, Reading, name_the_rules, usual_layouts
from .words import PRINTED_RULE, names_a_solution

_MOST_TITLES = 20
"""Lines without cells, before the text is taken to show no layout."""
_SURE_SHARE = 4
"""Unrelated puzzles have one box alike, with so many clues, about once in ten million pairs."""


class Unjoined(Damage):
    """Sound grids that do not make up the overlapping puzzle."""


def scan_rows(chunks: Iterable[bytes], rules: Rules, reading: Reading) -> Iterator[Run | Damage]:
    """Read puzzles of one shape, each in one line or with a line for each row."""
    found, shape, rows = Findings(reading), rules._shape, list[tuple[int, Row, str]]()
    own, is_skipping = {repr(rules._with([])), *map(repr, rules.constraints)}, False

    def close() -> None:
        try:
            if rows and not is_skipping:
                cells = read_rows([row[1] for row in rows], shape, [row[2] for row in rows])
                found.add(reading.admit(Entry(cells, rules, rows[0][0])))
        except (InvalidPuzzleError, Damage) as error:
            where = re.match(r"r(?:ow )?(\d+)", error.cause)
            found.add(
                Damage(error.cause, rows[min(int(where[1]) if where else 1, len(rows)) - 1][0])
            )
        rows.clear()

    for line, text in lines_of(chunks):
        found.spend(line, text, is_quick=not text.strip())
        if (bare := text.strip()).lower() == "end":
            break
        if row := _row_in(text, rules):
            if is_whole(row, shape):
                close()
            rows.append((line, row, text))
            if len(rows) == shape.height or len(row) > 2 * shape.width or is_whole(row, shape):
                close()
        elif row is None and bare not in own:
            close()
            is_skipping = names_a_solution(bare) and found.count > 0
            if PRINTED_RULE.match(bare) and not reading.ignores_unread:
                cause = (
                    f"{quote(bare)} is not among the rules: save puzzles with write or to_string"
                )
                found.spoil(Damage(cause, line), is_above=not found.count)
            elif len(bare) > 70 and not COMMENT.match(bare) and " " not in bare:
                found.add(Damage(f"{quote(bare)} is not a grid of {brief(rules)}", line))
            else:
                found.note_words(line, bare)
        elif not bare and len(rows) % (rules.box or rules.shape)[0]:
            close()  # An empty line may only part bands.
        found.fresh.clear()
        yield from found.take()
    close()
    found.close()
    yield from found.take()


def _row_in(text: str, rules: Rules) -> Row | None:
    """The cells of a line, of which a frame has none. None for a title or a comment."""
    bare, symbols = text.strip(), rules._shape.symbols
    letters = len(re.findall(rf"(?i)[^\W\d_x{symbols}]", bare))
    is_size = rules.shape[1] > 4 and re.fullmatch(r"\d\d?[ x]\d\d?", bare)
    is_title = is_size or PRINTED_RULE.match(bare) or (letters > 2 and 6 * letters > len(bare))
    return None if is_title or COMMENT.match(bare) else split_row(tidy(text), rules._shape)


def first_overlapping(chunks: Iterable[bytes], reading: Reading) -> Entry | None:
    """A text's first puzzle, if it has a usual layout. See `Reading.overlapping`.

    It reads no further than the first line that fits none.
    """
    fitting, rows, lines, titles = usual_layouts(), list[Row](), list[str](), 0
    for _, text in lines_of(chunks):
        if not (row := _row_in(text, fitting[0])):
            if (titles := titles + 1) > _MOST_TITLES + len(rows):
                break
            continue
        rows.append(row)
        lines.append(text)
        if shown := reading.overlapping(rows, lines):
            return shown
        fitting = [it for it in fitting if has_row(it._shape, len(rows) - 1, row)]
        if not fitting:
            break
    return None


def joined(found: Iterable[Run | Damage], reading: Reading) -> Iterator[Run | Damage]:
    """Make the stated shape of its grids, which were read as so many squares."""
    rules, held = reading.stated, list[Entry | Damage]()
    count = len(rules.grids)
    for item in found:
        if isinstance(item, Run) and item.rules != reading.rules and not held:
            yield item
            continue
        for part in entries_of(item) if isinstance(item, Run) else [item]:
            held.append(part)
            if len(held) >= count or (isinstance(part, Damage) and len(held) == 1):
                yield from gather([_join(held, reading)])
                held = []
    yield from gather([_join(held, reading)] if held else [])


def _join(parts: list[Entry | Damage], reading: Reading) -> Entry | Damage:
    rules, line = reading.stated, parts[0].line
    if damage := next((part for part in parts if isinstance(part, Damage)), None):
        return damage
    grids = [part for part in parts if isinstance(part, Entry) and part.rules == reading.rules]
    is_made_of = reading.rules._shape.digits == rules.digits and len(grids) == len(rules.grids) > 1
    if not (is_made_of and rules._size == reading.size) or any(grid.has_marks for grid in grids):
        found = f"{count_of(len(parts), 'grid')} of {reading.rules._shape}"
        kind = Unjoined if rules.grids[1:] else Damage
        return kind(f"expected {brief(rules)}, found {found}", line)
    try:
        cells = join_grids([grid.cells for grid in grids], rules._shape)
    except InvalidPuzzleError as error:
        return Unjoined(error.cause, line)
    unread = (part for grid in grids if grid.unread for part in grid.unread.parts)
    return reading.with_unread(Entry(cells, rules, line or 0), unread)


def kept_apart(found: Iterator[Run | Damage], reading: Reading) -> Iterator[Run | Damage]:
    """Refuse classics if the first of them are rather the grids of a samurai or its kin.

    A live stream's grids are held back only while their writer can be expected to go on.
    """
    held, grids = list[Run | Damage](), list[bytes]()
    try:
        for item in found:
            held.append(item)
            if isinstance(item, Damage) or item.has_marks or not item.rules.is_classic:
                break
            grids += (grid.tobytes() for grid in item.puzzles[:MOST_GRIDS])
            if len(grids) >= MOST_GRIDS:
                break
            if reading.is_live and not (reading.is_amid_grid or _start_a_layout(grids)):
                if _layout_of(grids, reading):
                    break
                yield from held
                held = []
    except InvalidPuzzleError:
        yield from held
        raise
    if rules := _layout_of(grids, reading):
        raise refusal(
            f"the grids overlap as in a {rules._layout_name or 'mirrored layout'}: "
            f'{name_the_rules(rules)}, or unread="ignore" (--unread ignore) '
            "if they are separate puzzles"
        )
    yield from held
    yield from found


def _start_a_layout(grids: list[bytes]) -> bool:
    """Whether they overlap like the first grids of a puzzle that has more."""
    larger = (it for it in usual_layouts() if len(it.grids) > len(grids)) if grids[1:] else ()
    return any(_shared(grids, rules) > 1 for rules in larger)


def _layout_of(grids: list[bytes], reading: Reading) -> Rules | None:
    """The largest layout that the first grids fill as one puzzle."""
    fitting = (it for it in _layouts_for(grids) if _are_one(grids[: len(it.grids)], it, reading))
    return max(fitting, key=lambda it: len(it.grids), default=None)


def _layouts_for(grids: list[bytes]) -> list[Rules]:
    """Those worth a try. Each further grid of a layout repeats a box, as few other grids do."""
    cells = np.frombuffer(b"".join(grids), np.uint8).reshape(-1, 3, 3, 3)
    boxes = cells.swapaxes(1, 2).ravel().view("V9").tolist()
    most = min(len(boxes) - len(set(boxes)) + 1, len(grids))
    return [it for it in usual_layouts() if len(it.grids) <= most] if most > 1 else []


def _shared(grids: list[bytes], rules: Rules) -> int:
    """How many clues they share as the first grids of a layout, or -1 if they disagree there."""
    found = overlap(grids, rules._shape)
    return found[1] if found else -1


def _are_one(grids: list[bytes], rules: Rules, reading: Reading) -> bool:
    if (shared := _shared(grids, rules)) < 0 or not any(0 < g.count(0) < len(g) for g in grids):
        return False
    return shared >= _SURE_SHARE or reading.is_proper(join_grids(grids, rules._shape), rules)
