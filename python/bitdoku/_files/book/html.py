"""A book as one HTML file, which needs no other."""

from html import escape

from .pages import HEIGHT, WIDTH, Box, Page

_STYLE = f"""
@page {{ margin: 13mm 12mm; @bottom-center {{ content: counter(page); font: 9pt serif }} }}
body {{ margin: 0; background: #fff; color: #000; font: 8pt/1.2 serif; overflow-wrap: anywhere }}
section {{ position: relative; width: {WIDTH}mm; min-height: {HEIGHT}mm; margin: auto }}
section + section {{ break-before: page }}
@media screen {{ section {{ margin: 15mm auto }} }}
h1 {{ margin: 0; font-size: 14pt }}
h2 {{ display: flex; gap: 2mm; margin: 0 0 1mm; align-items: baseline; font-size: 10pt }}
h2 bdi {{ flex: 1; text-align: left }}
h2 b, h2 small {{ white-space: nowrap }}
h2 small {{ font-size: 8pt; font-weight: normal }}
p {{ margin: 0 0 1mm }}
article.boxed {{ position: absolute; display: flex; flex-direction: column }}
article div {{ min-height: 0; margin-bottom: 1mm }}
svg {{ display: block; width: 100%; height: 100% }}
"""


def as_html(pages: list[Page]) -> str:
    sections = (
        f"<section>{page.title and f'<h1>{page.title}</h1>'}\n"
        f"{''.join(map(_article, page.boxes))}</section>\n"
        for page in pages
    )
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>Sudoku</title>'
        f"<style>{_STYLE}</style></head><body>\n{''.join(sections)}</body></html>\n"
    )


def _article(box: Box) -> str:
    figure = box.figure
    tall = min(box.width, figure.most) * figure.aspect
    if box.height is None:
        place, tall = f'style="padding-top:{box.top and 2}mm"', min(tall, HEIGHT * 0.7)
    else:
        sides = {"left": box.left, "top": box.top, "width": box.width, "height": box.height}
        lengths = ";".join(f"{name}:{length:.1f}mm" for name, length in sides.items())
        place = f'class="boxed" style="{lengths}"'
    author = figure.author and f"<p><i>by <bdi>{escape(figure.author)}</bdi></i></p>"
    rules = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in figure.rules)
    picture = figure.svg.replace("<svg ", '<svg preserveAspectRatio="xMinYMin" ', 1)
    return (
        f"<article {place}><h2><b>{figure.number}</b> <bdi>{escape(figure.title)}</bdi> "
        f'<small>{figure.rating}</small></h2>{author}<div style="height:{tall:.1f}mm">'
        f"{picture}</div>{rules}</article>\n"
    )
