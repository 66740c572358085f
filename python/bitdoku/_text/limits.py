"""The limits on input, each far above what real files need. docs/files.md lists them."""

LINE_LENGTH = 100_000
"""Bytes of UTF-8 in a line, or in a table's row. Structured text may be one longer line."""

ROW_LINES = 200
"""Lines that the quoted fields of one row may span."""

IDLE_LINES = 100_000
"""Consecutive lines that yield no puzzle."""

NESTING = 32
"""Depth of lists, objects and XML elements."""

TOO_DEEP = f"the nesting is over the limit of {NESTING} levels"

DOCUMENT_LENGTH = 256 << 20
"""Bytes of JSON or XML, which is parsed whole."""

LITERAL_LENGTH = 2 << 20
"""Bytes of Python lists, whose syntax tree takes hundreds of times their size."""

GZIP_RATIO = 100
"""How many times its size a gzip file may unpack to, once past `GZIP_ALLOWANCE` bytes."""

GZIP_ALLOWANCE = 1 << 30
