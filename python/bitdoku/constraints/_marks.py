"""Marks in single cells."""

from .._constraint import (
    Marks,
)


class Odd(Marks):
    """A cell with a grey circle is odd."""

    _kind = "odd"


class Even(Marks):
    """A cell with a grey square is even."""

    _kind = "even"


class Minimum(Marks):
    """A cell with arrows pointing in is lower than each neighbour without them."""

    _kind = "minimum"


class Maximum(Marks):
    """A cell with arrows pointing out is higher than each neighbour without them."""

    _kind = "maximum"


class RowIndexer(Marks):
    """A blue cell tells the row in which its column holds the cell's own row number."""

    _kind = "row_indexer"
    _colour = "#4890f0"


class ColumnIndexer(Marks):
    """A red cell tells the column in which its row holds the cell's own column number."""

    _kind = "column_indexer"
    _colour = "#f06060"


class BoxIndexer(Marks):
    """A green cell tells the place in its region that holds the number of the cell's own place."""

    _kind = "box_indexer"
    _colour = "#40c060"
