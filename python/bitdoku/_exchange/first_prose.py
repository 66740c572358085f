"""The prose in the links of release 0.1.0, which has no checksum to tell that it is our own.

It has a fixed sentence for each kind of constraint, and a line with a gap goes on to tell that.
"""

import zlib

from .._constraint import GapLine
from .._rules import Rules
from .._shape import cell_name

# The CRC-32 of each kind's sentence. A stored format.
_SENTENCES = {
    "antiking": 0x6BB78E8A,
    "antiknight": 0x94F769DF,
    "arrow": 0x568CB9E5,
    "between": 0xB5A53A54,
    "box_indexer": 0x5FDDDBA4,
    "cage": 0x1094EFAE,
    "clone": 0xAE400402,
    "column_indexer": 0x500D1BE7,
    "custom": 0x171CFDFD,
    "diagonal": 0x630904A3,
    "difference": 0xE45917CF,
    "disjoint": 0xEC47482D,
    "double_arrow": 0xD8379A9A,
    "entropic": 0xFDCFDEBC,
    "even": 0xA162A227,
    "extra_region": 0xA84E718A,
    "little_killer": 0x3CC0187B,
    "lockout": 0x2FD4FF42,
    "maximum": 0x6C4E183B,
    "minimum": 0xF663335A,
    "modular": 0xFD05197F,
    "nabner": 0x6A86378B,
    "negative_ratio": 0x1F3B4FC4,
    "negative_xv": 0xBE15ACF4,
    "nonconsecutive": 0x76290FE1,
    "odd": 0x3EA666CC,
    "palindrome": 0x94C920DB,
    "quadruple": 0xE922CC85,
    "ratio": 0x8E994871,
    "region_sum": 0xE7AE3EE3,
    "renban": 0x8572C8B6,
    "row_indexer": 0x75DED909,
    "sandwich": 0xFCCB84A5,
    "skyscraper": 0x6C41345C,
    "slow_thermo": 0x93CD165F,
    "thermo": 0x52134B7A,
    "whispers": 0x053897C4,
    "windoku": 0xE9CE8DE2,
    "x_sum": 0x55EE8B01,
    "xv": 0x959147A4,
    "zipper": 0x45C4033C,
}


def only_tells(prose: str, rules: Rules) -> bool:
    """Whether each line is one that the release wrote for one of these rules."""
    known = set()
    for rule in rules.constraints:
        gap = ""
        if isinstance(rule, GapLine):
            place = "" if rule.gap is None else f" on the line from {cell_name(rule.cells[0])}"
            gap = f"{rule._values(rules._shape)[0]}{place}."
        known.add((_SENTENCES.get(rule._kind), gap))
    lines = (line.partition(" The gap is ") for line in prose.splitlines() if line.strip())
    return all((zlib.crc32(said.encode(errors="replace")), gap) in known for said, _, gap in lines)
