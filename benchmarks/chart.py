"""The throughput chart: puzzles a second for each set, as SVG."""

from collections.abc import Mapping
from html import escape

_COLOURS = {"bitdoku": "#1a64d6", "tdoku": "#e08a1e"}
_LEFT, _LONGEST, _WIDTH, _TOP, _BAR, _GAP = 100, 410, 720, 62, 16, 14


def _rate(micros: float) -> str:
    return f"{1 / micros:.3g} million" if micros <= 1 else f"{float(f'{1e6 / micros:.3g}'):,.0f}"


def draw(times: Mapping[str, Mapping[str, float]]) -> str:
    """Chart µs a puzzle by set and solver. Sets differ a hundredfold, so each has its own scale."""
    parts = []
    y = _TOP
    for name, micros in sorted(times.items(), key=lambda item: item[1]["bitdoku"]):
        shown = {solver: micros[solver] for solver in _COLOURS if solver in micros}
        parts.append(
            f'<text x="{_LEFT - 10}" y="{y + len(shown) * _BAR // 2 + 4}" text-anchor="end">'
            f"{escape(name)}</text>"
        )
        for solver, time in shown.items():
            length = round(_LONGEST * min(shown.values()) / time)
            lead = solver == "bitdoku" and "tdoku" in shown
            label = _rate(time) + (f" ({shown['tdoku'] / time:.1f} times tdoku)" if lead else "")
            parts += [
                f'<rect x="{_LEFT}" y="{y}" width="{length}" height="{_BAR - 2}" '
                f'fill="{_COLOURS[solver]}"/>',
                f'<text x="{_LEFT + length + 6}" y="{y + 11}" font-size="12">{label}</text>',
            ]
            y += _BAR
        y += _GAP
    for place, solver in enumerate(s for s in _COLOURS if any(s in m for m in times.values())):
        x = _LEFT + 90 * place
        parts += [
            f'<rect x="{x}" y="36" width="12" height="12" fill="{_COLOURS[solver]}"/>',
            f'<text x="{x + 17}" y="47">{solver}</text>',
        ]
    title = "Puzzles a second on one thread, each set on its own scale"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y}" role="img" '
            'font-family="Helvetica,Arial,sans-serif" font-size="13" fill="#1f2430">',
            f'<title>{title}</title><rect width="100%" height="100%" rx="6" fill="#fff"/>',
            f'<text x="{_LEFT}" y="24" font-size="15" font-weight="700">{title}</text>',
            *parts,
            "</svg>\n",
        ]
    )
