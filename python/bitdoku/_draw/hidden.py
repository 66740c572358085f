"""The hidden cells of a solved grid: as shading where they suit that, and otherwise in the key."""

import numpy as np

from .captions import Sign
from .pen import Pen, rectangle
from .scene import Scene

_GREY = "#8c929c"
_MOST_SHADES = 4
_MOST_LISTED = 4


def solved(pen: Pen, scene: Scene) -> tuple[str, list[Sign]]:
    """The shading, and its key. The regions of a chaos construction are walls instead."""
    shading, shades, lists = "", list[Sign](), list[Sign]()
    for name, digits in (scene.hidden or {}).items():
        if name == "region" and scene.found_regions is not None:
            continue
        _, *higher = np.unique(digits).tolist()
        if not shading and digits.shape == scene.rules.shape and 0 < len(higher) < _MOST_SHADES:
            for level, digit in enumerate(higher, 1):
                opacity = round(level / (len(higher) + 1.5), 2)
                cells = [(row, column) for row, column in np.argwhere(digits == digit).tolist()]
                shading += pen.faint(opacity, pen.tint(_GREY, cells))
                swatch = pen.faint(opacity, pen.fill(_GREY, rectangle(-6, -6, 12, 12)))
                shades.append((swatch, f"{name} is {digit}"))
        else:
            gap = " " * int(digits.max() > 9 or len(digits) == 1)
            rows = (gap.join(map(str, row)) for row in digits.tolist())
            lists.append(("", f"{name} is {' / '.join(rows)}"))
    return shading, shades + lists[:_MOST_LISTED]
