"""A book as a PDF, which Typst sets from the template `book.typ`."""

import json
import re
from pathlib import Path

import typst

from .pages import HEIGHT, WIDTH, Page

_TYPST_PAPERS = {"a4": "a4", "letter": "us-letter"}


def as_pdf(pages: list[Page], paper: str) -> bytes:
    book = {"paper": _TYPST_PAPERS[paper], "width": WIDTH, "height": HEIGHT, "pages": pages}
    try:
        # Users' text goes in as data, never as markup. PDF/A fails where a font lacks a letter,
        # which any other PDF would print as a box.
        return typst.compile(
            Path(__file__).with_name("book.typ").read_bytes(),
            sys_inputs={"book": json.dumps(book, default=vars)},
            pdf_standards="a-2b",
        )
    except typst.TypstError as error:
        if not (lacking := re.search(r'"(.+)"`? could not be displayed', error.message)):
            raise
        raise ValueError(
            f"no font on this computer can show {lacking[1]!r}: install one that can, such as "
            "a Noto font, or write the book as .html"
        ) from None
