"""Which rules have their customary drawing, which get a tag, and the words for each."""

import functools
import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .. import _words
from .. import constraints as c
from .._constraint import Constraint, GapLine, Groups, Line
from .._rules import Rules
from .._shape import Position, Shape
from .._words.clues import clue_of, table_of, value_of
from .._words.meanings import is_worded
from ..constraints._connected import ChaosArrow, ChaosCount
from ..constraints._counts import CountDistinct
from ..constraints._lines import Lunchbox
from ..constraints._outside import FullRank
from .captions import Sign
from .pen import Pen
from .tags import Figure, Tag, figures_of, pieces, sample
from .unclear import unclear_among

_UNCUSTOMARY = (
    *(c.Sum, Groups, c.Contains, c.CountingCircles, c.Connected, c.Regex, c.Automaton, c.Hidden),
    *(c.AnyOf, c.AllOf, Lunchbox, CountDistinct, ChaosArrow, ChaosCount),
)
_COLOURS = ("#e8590c", "#1c8fe0", "#2fa84f", "#c050d0", "#c9a000", "#14a8a0", "#e8508a", "#8070f0")
_STROKES = ("area", "line", "arrow")
_MOST_IN_A_CELL = 3
_LONGEST_ENTRY = 200
_LONGEST_LEGEND = 1200
"""In characters. A picture counts the rules that these cannot hold."""
_LONGEST_TABLE = 40
_LONGEST_IN_PRINT = 20_000


class Entry(NamedTuple):
    """Some rules that have the same words.

    Attributes:
        tag: None for those that are drawn in the customary way, or not at all.
        is_complete: Whether the words and the picture together state the rules.
        unclear: Those whose drawing could be read as another rule, so that their cells are named.
    """

    words: str
    rules: Sequence[Constraint]
    tag: Tag | None = None
    is_complete: bool = False
    unclear: Sequence[Constraint] = ()


class Legend:
    """The constraints of some rules, sorted for a picture.

    Attributes:
        customary: Those that solvers know by sight.
        entries: Their words, and then those of the others. `for_print` gives a letter to each
            kind that only its colour tells from another.
    """

    def __init__(self, rules: Rules, for_print: bool) -> None:
        self._rules, self._shape = rules, rules._shape
        self._load: dict[Position, float] = defaultdict(float)
        self.customary, others = _sorted_by_custom(list(_unpacked(rules.constraints)), self._shape)
        self.entries = list(self._customary_entries(for_print))
        self._in_key = [entry for entry in self.entries if isinstance(entry.rules[0], FullRank)]
        self._left_out, room = 0, _LONGEST_LEGEND
        for words, alike in _grouped(others, self._shape):
            if room > 0 or for_print:
                self.entries.append(self._entry(words, alike))
                self._in_key.append(self.entries[-1])
                room -= min(len(words), _LONGEST_ENTRY) + 20
            else:
                self.entries.append(Entry(words, alike))
                self._left_out += len(alike)
        self._room_for_cells = room

    @property
    def tags(self) -> list[Tag]:
        return [entry.tag for entry in self.entries if entry.tag]

    def signs(self, pen: Pen) -> list[Sign]:
        """The key under a picture."""
        signs = [("", notes)] if (notes := ", ".join(self._notes())) else []
        undrawn: dict[str, list[Constraint]] = defaultdict(list)
        for words, alike, tag, is_complete, _ in self._in_key:
            if tag or is_complete:
                signs.append((sample(pen, tag) if tag else "", words))
            else:
                undrawn[words] += alike
        signs += [("", _placed(words, alike, self._shape)) for words, alike in undrawn.items()]
        signs += [("", line) for line in self._cells_in_doubt()]
        if self._left_out:
            signs.append(("", f"And {self._left_out:,} more: describe() lists every rule."))
        return signs

    def paragraphs(self) -> list[str]:
        """All that a solver needs besides the picture."""
        ordinary, highest = _words.ordinary_rules(self._rules), self._shape.digits[-1]
        if highest > 9:
            ordinary.append(f"A stands for 10{', B for 11, and so on' * (highest > 10)}.")
        if any(entry.unclear or not entry.is_complete for entry in self.entries):
            ordinary.append(_words.CELL_NAMES)
        said, room = [" ".join(ordinary)], _LONGEST_IN_PRINT
        for words, alike, tag, is_complete, unclear in self.entries:
            text = f"[{tag.letter}] " if tag else ""
            text += words if is_complete else _in_full(alike, self._shape)
            if is_complete and unclear:
                places = (f"\N{BULLET} {clue_of(rule, self._shape)}" for rule in unclear)
                text += f" Where the picture leaves doubt: {' '.join(places)}"
            if len(text) > room:
                cut = " \N{HORIZONTAL ELLIPSIS} The rules are too long to give in full."
                return [*said, text[:room] + cut]
            said.append(text)
            room -= len(text)
        return said

    def _cells_in_doubt(self) -> Iterator[str]:
        """A line for each rule that is drawn unclearly. Kinds that have no room are counted."""
        room, unnamed = self._room_for_cells, 0
        for entry in self.entries:
            letter = entry.tag and entry.tag.letter
            lines = [
                f"{letter or _words.name_of(rule)}: {clue_of(rule, self._shape)}"
                for rule in entry.unclear
            ]
            needed = sum(len(line) + 20 for line in lines)
            if needed <= room and all(len(line) <= _LONGEST_ENTRY for line in lines):
                room -= needed
                yield from lines
            else:
                unnamed += len(lines)
        if unnamed:
            noun = "rules" if unnamed > 1 else "rule"
            yield f"The picture leaves {unnamed:,} {noun} in doubt: describe() gives the cells."

    def _notes(self) -> Iterator[str]:
        """The names of the rules that have nothing to draw."""
        shape = self._shape
        if shape.digits != range(1, self._rules.size + 1):
            yield f"digits {shape.symbols[0]} to {shape.symbols[-1]}"
        if not shape.grids:
            yield "no row or column rule"
        yield from dict.fromkeys(rule._unseen for rule in self.customary if rule._unseen)

    def _customary_entries(self, for_print: bool) -> Iterator[Entry]:
        kinds: dict[str, list[Constraint]] = defaultdict(list)
        for rule in self.customary:
            kinds[_customary_words(rule, self._shape)].append(rule)
        looks = Counter(_look(alike[0]) for alike in kinds.values())
        letters = iter(string.ascii_uppercase)
        unclear = unclear_among(self.customary, self._shape, for_print)
        for words, alike in kinds.items():
            tag = None
            look, paths = _look(alike[0]), [rule._covered(self._shape) for rule in alike]
            if for_print and look and looks[look] > 1 and any(paths):
                letter = next(letters)
                if look == "tint":
                    paths = [(cell,) for path in paths for cell in path]
                tag = Tag(letter, "", [Figure("label", path, letter) for path in paths])
            yield Entry(words, alike, tag, True, [rule for rule in alike if rule in unclear])

    def _entry(self, words: str, alike: Sequence[Constraint]) -> Entry:
        """Rules get a tag unless their figures would crowd the grid."""
        taken, cells = len(self.tags), self._shape.cell_count
        if taken >= len(string.ascii_uppercase) or len(alike) > max(2 * cells // 3, 12):
            return Entry(words, alike)
        letter, figures, unclear = string.ascii_uppercase[taken], list[Figure](), set[Constraint]()
        owners: dict[Position, list[Constraint]] = defaultdict(list)
        for number, rule in enumerate(alike, 1):
            own = f"{letter}{number}" if alike[1:] else letter
            general, value = _split_clue(rule)
            clue = f"={value}" if general == words else ""
            found, is_shown = figures_of(rule, self._shape, letter + clue, own + clue)
            figures += found
            unclear.update(() if is_shown else [rule])
            for cell in _followed(found):
                owners[cell].append(rule)
        # Figures of one colour cannot be followed through a cell that they share.
        unclear.update(rule for sharing in owners.values() if sharing[1:] for rule in sharing)
        load = self._load.copy()
        for style, path, _ in figures:
            for cell in path[: {"label": 0, "pointer": 0, "outside": 1}.get(style)]:
                load[cell] += 0.5 if style == "arrow" or (style, len(path)) == ("line", 2) else 1
        widest = max((len(it.cells) for it in figures if it.style == "area"), default=0)
        if not figures or max(load.values()) > _MOST_IN_A_CELL or widest > max(cells // 2, 9):
            return Entry(words, alike)
        # Nor can those of different tags, without their colours.
        drawn = (cell for it in figures if it.style in _STROKES for cell in it.cells)
        is_apart = not any(self._load.get(cell) for cell in drawn)
        is_complete = is_apart and not unclear and all(map(_is_told, alike))
        self._load, tag = load, Tag(letter, _COLOURS[taken % 8], figures)
        named = [rule for rule in alike if rule in unclear and clue_of(rule, self._shape)]
        return Entry(words, alike, tag, is_complete, named)


legend_of = functools.lru_cache(8)(Legend)


def _followed(figures: Iterable[Figure]) -> Iterator[Position]:
    """The cells through which a solver must follow a figure. Plain pairs may form chains."""
    for style, cells, label in figures:
        is_plain_pair = (style, len(cells)) == ("line", 2) and label.isalpha()
        if style in _STROKES and not is_plain_pair:
            yield from cells


def _unpacked(rules: Iterable[Constraint]) -> Iterator[Constraint]:
    for rule in rules:
        if isinstance(rule, c.AllOf) and rule.text is None:
            yield from _unpacked(rule.constraints)
        else:
            yield rule


def _sorted_by_custom(
    rules: list[Constraint], shape: Shape
) -> tuple[list[Constraint], list[Constraint]]:
    # One grey cannot show several regions that overlap or lie in pieces.
    regions = [rule.cells for rule in rules if isinstance(rule, c.ExtraRegion)]
    shaded = {cell for cells in regions for cell in cells}
    is_grey_enough = len(regions) < 2 or (
        len(shaded) == sum(map(len, regions))
        and all(len(cell) == 2 for cell in shaded)
        and all(len(pieces(cells)) == 1 for cells in regions)
    )

    def is_customary(rule: Constraint) -> bool:
        if isinstance(rule, _UNCUSTOMARY):
            return False
        if shape.hidden and not rule._unseen and any(it[2:] for it in rule._covered(shape)):
            return False
        match rule:
            case c.Custom():
                return len(rule.cells) == 1
            case c.Cage():
                return len(pieces(rule.cells)) == 1
            case c.ExtraRegion():
                return is_grey_enough
        return True

    sorts: dict[bool, list[Constraint]] = {True: [], False: []}
    for rule in rules:
        sorts[is_customary(rule)].append(rule)
    return sorts[True], sorts[False]


def _look(rule: Constraint) -> str:
    """The same for drawings that differ only in their colour."""
    match rule:
        case c.Thermo() | c.SlowThermo():
            return "thermometer"
        case c.Between() | c.DoubleArrow():
            return "circled ends"
        case Line() if not isinstance(rule, c.Lockout):
            return "line"
        case c.RowIndexer() | c.ColumnIndexer() | c.BoxIndexer() | c.ExtraRegion() | c.Windoku():
            return "tint"
    return ""


def _customary_words(rule: Constraint, shape: Shape) -> str:
    words = _words.legend(rule, shape, with_look=True)
    if isinstance(rule, GapLine):
        return f"{words} The gap is {rule._usual_gap(shape)} unless it is marked."
    if isinstance(rule, c.Clone):
        return f"{words} Unless listed, pairs are in the same place in areas with one letter."
    if isinstance(rule, c.Chaos):
        return f"{words} Each has {rule._values(shape)[0]} cells."
    return words


def _split_clue(rule: Constraint) -> tuple[str, str]:
    """Of a text such as "Sum line 10: ...", the words with n for that number, and the number."""
    if not (rule.text and (match := re.match(r"[^\W\d][\w -]* ([0-9]+): ", rule.text))):
        return "", ""
    return re.sub(rf"\b{match[1]}\b", "n", " ".join(rule.text.split())), match[1]


def _is_told(rule: Constraint) -> bool:
    """Whether the words of `_grouped` hold all of a rule but its cells and its label."""
    return is_worded(rule) or not isinstance(rule, c.AnyOf | c.AllOf | c.Custom | c.Automaton)


def _grouped(rules: list[Constraint], shape: Shape) -> Iterator[tuple[str, list[Constraint]]]:
    """Rules that differ only in their cells and labels, with their words."""
    groups: dict[tuple[str, object], list[Constraint]] = defaultdict(list)
    hidden = ", ".join(f"{it.name} ({it.height}x{it.width})" for it in shape.hidden)
    wordings = Counter(words for words, _ in set(map(_split_clue, rules)) if words)
    for rule in rules:
        table: object = None
        words = _words.legend(rule, shape)
        if wordings[general := _split_clue(rule)[0]] > 1:
            words = general
        match rule:
            case c.Hidden():
                words = f"{_name(rule)}: {hidden}"
            case c.Sum():
                words += " A digit may repeat, and \N{MULTIPLICATION SIGN} gives a cell's weight."
            case c.Contains():
                bound = "exactly" if rule.exact else "at least"
                words += f" Each is there {bound} as often as it is listed."
            case c.Connected():
                words = f"{words[:-1]}: {value_of(rule, shape)}."
            case c.Regex() if not is_worded(rule):
                words = f"{_name(rule)}: The whole line matches {rule.pattern}"
            case c.Custom() | c.Automaton() if not is_worded(rule):
                words = _name(rule)
                table = rule.predicate if isinstance(rule, c.Custom) else rule._packed
        groups[words, table].append(rule)
    for (words, table), (first, *others) in groups.items():
        if isinstance(first, c.AnyOf | c.AllOf) and not is_worded(first) and len(others) < 3:
            yield from ((_words.sentence(rule, shape), [rule]) for rule in (first, *others))
            continue
        if isinstance(table, tuple) and len(table) <= _LONGEST_TABLE:
            words += f". {table_of(first, shape)}"
        yield words, [first, *others]


def _in_full(alike: Sequence[Constraint], shape: Shape) -> str:
    """Rules with their cells and clues, on one line."""
    if isinstance(alike[0], c.AnyOf | c.AllOf) and not is_worded(alike[0]):
        return " ".join(_words.sentence(rule, shape) for rule in alike)
    return " ".join(
        re.sub("^- ", "\N{BULLET} ", it) for it in _words.constraint_lines(alike, shape)
    )


def _name(rule: Constraint) -> str:
    return " ".join([_words.name_of(rule), *(rule.text or "").split()])


def _placed(words: str, alike: Sequence[Constraint], shape: Shape) -> str:
    """The words for rules that are not drawn, with where they hold."""
    cells = alike[0]._covered(shape)
    if alike[1:] and cells:
        return f"In {len(alike):,} {'hidden ' * all(it[2:] for it in cells)}places: {words}"
    return f"{words} ({clue_of(alike[0], shape)})" if 0 < len(cells) <= 12 else words
