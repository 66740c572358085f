"""The limits on input, each far above what real files need. docs/file-forms.md lists them."""

LINE_LENGTH = 100_000
"""Bytes of UTF-8 in a line, or in a table's row. Structured text may have longer lines."""

PUZZLE_LENGTH = 250_000
"""Characters of a string that is passed as one puzzle. Links and f-puzzles JSON may be longer."""

ROW_LINES = 200
"""Lines that the quoted fields of one row may span."""

IDLE_LINES = 100_000
"""Consecutive lines, or lists and objects, that yield no puzzle."""

IDLE_ITEMS = 20_000
"""Points for short lines and bad items. One takes about as long as a puzzle on a line."""

ITEMS_A_PUZZLE = 8
"""How many more of them each sound puzzle allows."""

FREE_EFFORT = 1000
"""Points of effort, on what gives no puzzle, that may lie between two puzzles at no cost."""

CHARACTERS_A_POINT = 12
"""The effort of a line of words is a point, and another for so many characters."""

SHORT_LINE = 50
"""A line counts as the share of so many characters that it lacks."""

IDLE_VALUES = 1000
"""Consecutive keys of a record, or first items of one of its lists, that yield no puzzle."""

NESTING = 32
"""Depth of lists, objects and XML elements."""

TOO_DEEP = f"the nesting is over the limit of {NESTING} levels"

WHOLE_LENGTH = 2 << 20
"""Characters that are parsed at once. JSON goes on in parts, but Python lists end here."""

IDLE_LENGTH = 16 << 20
"""Characters of one JSON string, of an average Parquet row, or of XML that yields no puzzle."""

OBJECT_LENGTH = 256 << 20
"""Characters of one JSON object, whose puzzles are held until all its keys are known."""

OBJECT_VALUES = 4_000_000
"""Puzzles and other values that such an object holds."""
