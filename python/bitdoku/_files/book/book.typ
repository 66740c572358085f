// Typesets the pages that pages.py has laid out. Lengths in the data are in mm.
#let book = json(bytes(sys.inputs.book))
#let (full-width, full-height) = (book.width * 1mm, book.height * 1mm)
#let (paper-width, paper-height) = (a4: (210mm, 297mm), us-letter: (8.5in, 11in)).at(book.paper)

#set document(title: "Sudoku")
#set page(
  paper: book.paper,
  margin: (x: (paper-width - full-width) / 2, y: (paper-height - full-height) / 2),
  numbering: "1",
)
#set text(size: 8pt, top-edge: 0.85em, bottom-edge: -0.25em, ligatures: false, hyphenate: false)
#set par(leading: 0.1em, spacing: 1mm)
#set block(spacing: 0pt)
// A word that is longer than its line may break anywhere.
#show regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{21,}"): word => {
  word.text.clusters().chunks(6).map(part => box(part.join())).join()
}

#let above(figure, width) = block(width: width, inset: (bottom: 1mm), {
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 2mm,
    text(10pt, strong(str(figure.number))),
    text(10pt, strong(figure.title)),
    pad(top: 1.7pt, figure.rating),
  )
  if figure.author != "" { block(emph("by " + figure.author)) }
})

#let below(figure, width) = if figure.rules.len() > 0 {
  block(width: width, inset: (top: 1mm), figure.rules.map(par).join())
}

#let picture(figure, width) = block(image(bytes(figure.svg), format: "svg", width: width))

#let lay(slot) = context {
  let (figure, width) = (slot.figure, slot.width * 1mm)
  let room = if slot.height == none { 0.7 * full-height } else {
    slot.height * 1mm - measure(above(figure, width) + below(figure, width)).height
  }
  let side = calc.min(width, figure.most * 1mm, room / figure.aspect)
  above(figure, width) + picture(figure, side) + below(figure, width)
}

#for sheet in book.pages {
  pagebreak(weak: true)
  block(if sheet.title != "" { text(14pt, strong(sheet.title)) })
  for slot in sheet.boxes {
    if slot.height == none { lay(slot) } else {
      place(top + left, dx: slot.left * 1mm, dy: slot.top * 1mm, lay(slot))
    }
  }
}
