"""What each kind of constraint is called, and what it demands wherever it lies."""

from .. import constraints as c
from .._constraint import Constraint
from .._shape import Shape

_DOTS = "unless a difference or ratio dot joins them"

# fmt: off
_KINDS: dict[str, tuple[str, str, str]] = {
    # A kind's name, how it looks in a picture or a link, and its rule.
    "antiknight": ("Antiknight", "", "Cells a knight's move apart differ."),
    "antiking": ("Antiking", "", "Cells a king's move apart differ."),
    "disjoint": ("Disjoint groups", "", "Cells in the same place in their boxes or regions, "
        "counted in reading order, differ."),
    "windoku": ("Windoku", "shaded", "No digit repeats in a window."),
    "nonconsecutive": ("Nonconsecutive", "", "Cells that share an edge never differ by 1, "
        f"{_DOTS}."),
    "negative_ratio": ("Negative ratio", "", "Of two cells that share an edge, one is never double "
        f"the other, {_DOTS}. If there are ratio dots, their ratios are banned in place of 2."),
    "negative_xv": ("Negative XV", "", "Cells that share an edge never add up to 5 or 10, "
        "unless an X or V joins them."),
    "untied_ranks": ("No tied ranks", "", "No two rows or columns, read either way, hold the same "
        "digits in the same order."),
    "diagonal": ("Diagonal", "", "No digit repeats on the diagonal."),
    "extra_region": ("Extra region", "shaded", "No digit repeats in the region."),
    "cage": ("Killer cage", "", "No digit repeats in the cage, and its digits add up to its sum "
        "if it has one."),
    "clone": ("Clone", "", "Paired cells hold the same digit."),
    "quadruple": ("Quadruple", "circle on a corner", "The cells hold each of the digits, at least "
        "as often as it is listed."),
    "arrow": ("Arrow", "", "The digits on the shaft add up to the number in the bulb. "
        "A bulb of several cells is a decimal number."),
    "thermo": ("Thermometer", "grey", "Digits strictly rise from the bulb, the first cell."),
    "slow_thermo": ("Slow thermometer", "blue", "Digits never fall from the bulb, the first cell."),
    "palindrome": ("Palindrome", "grey line", "The line reads the same from either end."),
    "between": ("Between line", "circled ends", "The digits of the inner cells lie strictly "
        "between those of the two ends."),
    "renban": ("Renban line", "purple", "The cells hold consecutive digits in any order, "
        "with no repeat."),
    "whispers": ("Whispers line", "green or orange", "Successive digits on the line differ by "
        "at least its gap."),
    "region_sum": ("Region sum line", "blue", "The borders of boxes or regions cut the line into "
        "runs, which all have the same sum."),
    "entropic": ("Entropic line", "peach", "Cells one or two apart on the line hold digits of "
        "different groups: {thirds}."),
    "modular": ("Modular line", "teal", "Cells one or two apart on the line leave different "
        "remainders on division by 3."),
    "nabner": ("Nabner line", "yellow", "Any two digits on the line differ by at least 2."),
    "zipper": ("Zipper line", "lilac", "Each two cells equally far from the middle of the line "
        "have the same sum, which is the middle digit if there is one."),
    "double_arrow": ("Double arrow", "red, circled ends", "The inner cells add up to as much as "
        "the two ends."),
    "lockout": ("Lockout line", "diamond ends", "The two ends differ by at least the gap, and each "
        "inner digit is lower than both ends or higher than both."),
    "lunchbox": ("Lunchbox", "", "No digit repeats on the line, and the cells between its lowest "
        "and its highest digit add up to its sum."),
    "difference": ("Difference dot", "white", "The two digits differ by its value, or by 1 if it "
        "shows none."),
    "ratio": ("Ratio dot", "black", "One digit is its value times the other, or double if it "
        "shows none."),
    "xv": ("XV", "", "The two digits add up to 10 for an X, and to 5 for a V."),
    "little_killer": ("Little killer", "outside, with an arrow", "The digits on the diagonal add "
        "up to the clue."),
    "sandwich": ("Sandwich", "outside", "The cells between the lowest and the highest digit of the "
        "row or column add up to the clue."),
    "x_sum": ("X-sum", "outside, in a circle", "The first X digits of the row or column add up to "
        "the clue, where X is the first digit."),
    "skyscraper": ("Skyscraper", "outside, in a square", "The clue counts the digits of the row or "
        "column that are higher than all before them{zero}."),
    "full_rank": ("Full rank", "outside", "Every row and column, read both ways, is a number. "
        "The clue is 1 more than the count of those that are lower than its own. No other equals "
        "its own, unless it may tie."),
    "odd": ("Odd", "grey circle", "Each cell is odd."),
    "even": ("Even", "grey square", "Each cell is even."),
    "minimum": ("Minimum", "arrows pointing in", "Each cell is lower than those that share an edge "
        "with it, other minimums aside."),
    "maximum": ("Maximum", "arrows pointing out", "Each cell is higher than those that share an "
        "edge with it, other maximums aside."),
    "row_indexer": ("Row indexer", "blue cell", "If the cell in row R holds X, then row X of its "
        "column holds R."),
    "column_indexer": ("Column indexer", "red cell", "If the cell in column C holds X, then column "
        "X of its row holds C."),
    "box_indexer": ("Box indexer", "green cell", "If the cell at place P of its box or region, in "
        "reading order, holds X, then place X holds P."),
    "given": ("Pencil marks", "", "The cell holds one of its digits."),
    "sum": ("Sum", "", "The cells add up to the total."),
    "equal_sums": ("Equal sums", "", "The groups of cells all have the same sum."),
    "contains": ("Contains", "", "The cells hold some digits so many times. Others are free."),
    "same_digits": ("Same digits", "", "The groups of cells hold the same digits, as often, in any "
        "order."),
    "counting_circles": ("Counting circles", "", "A digit in one of a set of circles tells how "
        "many of the set hold that digit."),
    "count_distinct": ("Count of digits", "", "One digit tells how many different digits some "
        "cells hold."),
    "connected": ("Connected area", "", "The cells that hold certain digits form one area, joined "
        "by its edges."),
    "chaos": ("Chaos construction", "", "The grid divides into regions of one size, which you must "
        "find. Each is joined by its edges, and no digit repeats in it."),
    "chaos_count": ("Chaos count", "", "A digit counts how many of some cells lie in the same "
        "region as the first of them, which counts too."),
    "chaos_arrow": ("Chaos arrow", "", "A digit counts the cells along some arms, each up to where "
        "it leaves the region of their first cell, which counts once."),
    "hidden": ("Hidden cells", "", "These lie outside the grid, and must be filled too. Only the "
        "rules that name them bind them."),
    "custom": ("Custom rule", "", "The cells, in order, hold a filling that is allowed."),
    "regex": ("Pattern", "", "The whole line of digits matches the regular expression{letters}."),
    "automaton": ("Automaton", "", "The digits of the line, in order, lead by the listed steps "
        "from a start to an end."),
    "any_of": ("Alternatives", "", "At least one of the rules in the list holds."),
    "all_of": ("Set of rules", "", "Every rule in the list holds."),
}
# fmt: on


def name_of(rule: Constraint) -> str:
    """Such as "Renban line"."""
    return _KINDS[_kind(rule)][0]


def look_of(rule: Constraint) -> str:
    """What tells its drawing from others, if anything needs to."""
    return _KINDS[_kind(rule)][1]


def is_worded(rule: Constraint) -> bool:
    """Whether its `text` states it. A text in quotation marks is only a name."""
    return rule.text is not None and not (rule.text[0] == rule.text[-1] == '"')


def meaning(rule: Constraint, shape: Shape) -> str:
    """A rule in words, without its cells and clues."""
    if rule.text and is_worded(rule):
        return " ".join(rule.text.split())
    thirds = thirds_of(rule, shape) if isinstance(rule, c.Entropic) else ()
    highest = max([shape.digits[-1], *(group.digits[-1] for group in shape.hidden)])
    return _KINDS[_kind(rule)][2].format(
        thirds=listed([span(third) for third in thirds if third]),
        zero=", but never a 0" * (0 in shape.digits),
        letters=", in which A is 10, B is 11 and so on" * (highest > 9),
    )


def thirds_of(line: c.Entropic, shape: Shape) -> tuple[range, range, range]:
    """The low, middle and high digits, among all that its cells may hold."""
    ranges = list(map(shape.digits_at, line.cells))
    start, stop = min(it.start for it in ranges), max(it.stop for it in ranges)
    outer = (stop - start + 1) // 3
    return (
        range(start, start + outer),
        range(start + outer, stop - outer),
        range(stop - outer, stop),
    )


def span(digits: range) -> str:
    return f"{digits[0]} to {digits[-1]}" if len(digits) > 1 else str(digits[0])


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _kind(rule: Constraint) -> str:
    return "given" if isinstance(rule, c.Custom) and len(rule.cells) == 1 else rule._kind
