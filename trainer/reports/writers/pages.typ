// Lays out the blocks of document.py.
#let data = json(bytes(sys.inputs.data))
#let (ink, faint, rule, accent, blush) = ("ink", "faint", "rule", "accent", "blush").map(name => rgb(data.colours.at(name)))

#set document(title: data.pages.first().title)
#set page(paper: "a4", margin: (x: 14mm, y: 13mm))
#set text(font: data.fonts, size: 9.2pt, fill: ink, lang: data.language)
#set par(leading: 0.6em, spacing: 0.9em)
#set block(spacing: 0.7em)
#show heading: set block(above: 0pt, below: 0.6em)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 10.5pt, fill: accent)
#show regex(data.sum): box
// A word too long for its line would run off the paper.
#show regex("\S{24,}"): word => word.text.clusters().map(box).join(sym.zws)

#let small(words) = text(size: 0.86em, fill: faint, words)
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let fill-of(cell) = if cell.tone in data.fills { rgb(data.fills.at(cell.tone)) }
#let ink-of(cell) = rgb(data.inks.at(cell.tone, default: data.colours.ink))

#let toned(cell, narrow: false) = table.cell(fill: fill-of(cell), {
  set text(fill: ink-of(cell), weight: if cell.tone == "poor" { "bold" } else { "regular" })
  if cell.tone == "unsure" { small(cell.text) } else if cell.text != "" { cell.text }
  if cell.detail != "" {
    [ ]
    text(size: 0.8em, weight: "regular", fill: if cell.tone == "plain" { faint } else { ink-of(cell) }, cell.detail)
  }
  if cell.picture != "" { picture(cell.picture, width: if narrow { 4.5em } else { 7em }) }
})

#let any-table(it, narrow: false, ..look) = table(
  align: (x, y) => if x == 0 { left } else { center } + if y == 0 { bottom } else { horizon },
  ..look,
  table.header(..it.head.map(small)),
  ..it.rows.flatten().map(toned.with(narrow: narrow)),
)

// A draft is only measured, so it leaves out these hundreds of cells.
#let fact-grid(it, draft: false) = layout(room => {
  let side = calc.min(room.width / it.head.len(), 13pt)
  if draft { return block(height: side * (it.rows.len() + 1)) }
  set text(size: side * 0.72)
  any-table(it, columns: (1fr,) * it.head.len(), rows: side, inset: 0pt, align: center + horizon, stroke: 0.6pt + white)
})

#let aside(note) = if note.aside != "" { linebreak() + text(size: 0.93em, fill: faint, note.aside) }

#let figure-tile(cell) = grid.cell(inset: 0.65em, stroke: 0.6pt + rule, {
  block(height: 1.3em, below: 0.5em, align(horizon, text(
    size: if cell.tone == "unsure" { 1em } else { 1.6em },
    weight: if cell.tone == "unsure" { "regular" } else { "bold" },
    cell.text,
  )))
  small(cell.detail)
})

#let exercise(cell, columns) = {
  let dotted = cell.picture != ""
  let (size, padding) = ((38pt, if dotted { 3.6em } else { 1.9em }), (24pt, 1.7em), (19pt, 2.1em)).at(columns - 1)
  let sum = text(size: size, weight: if columns == 1 { "bold" } else { "regular" }, cell.line)
  block(width: 100%, inset: (x: 0.7em, y: padding), radius: 0.8em, stroke: 0.6pt + faint, {
    place(top + left, dy: 0.7em - padding, small(str(cell.number)))
    if cell.story != "" { block(below: 2.4em, text(size: size * 0.55, cell.story)) }
    align(center + horizon, if not dotted { sum } else if columns == 1 {
      grid(columns: (1fr, auto), sum, picture(cell.picture, width: 22em))
    } else {
      stack(spacing: 2.4em, sum, picture(cell.picture, width: 21em))
    })
  })
}

#let show-block(it, narrow) = {
  if it.kind == "figures" {
    grid(columns: (1fr,) * it.cells.len(), gutter: 0.6em, ..it.cells.map(figure-tile))
  } else if it.kind == "notes" {
    for note in it.notes { par[#strong(note.lead) #note.text#aside(note)] }
  } else if it.kind == "opening" {
    for note in it.notes { par(text(size: 1.4em, note.text)) }
  } else if it.kind == "roll" {
    let cells = it.notes.map(note => (strong(note.lead), note.text + aside(note))).flatten()
    let between = (x, y) => if y > 0 { (top: 0.5pt + rule) }
    table(columns: (13em, 1fr), inset: (left: 0pt, y: 0.5em), stroke: between, ..cells.map(table.cell.with(breakable: false)))
  } else if it.kind == "legend" {
    let swatch(cell) = box(width: 1.4em, outset: (y: 0.22em), fill: fill-of(cell), align(center, text(fill: ink-of(cell), cell.text)))
    par(leading: 0.7em, it.cells.map(cell => box[#swatch(cell) #small(cell.detail)]).join([#h(0.6em) ]))
  } else if it.kind == "table" {
    // Figures set a column's width, and a long heading takes two lines.
    it.head = it.head.map(words => if narrow or it.head.len() > 6 { words.replace(regex("^(.{5,}?|.:) (.{3,})$"), found => found.captures.join("\n")) } else { words })
    let columns = (1fr,) + (auto,) * (it.head.len() - 1)
    let inset = (x, y) => (left: if x == 0 { 0pt } else { 0.55em }, right: 0.55em, y: 0.36em)
    any-table(it, narrow: narrow, columns: columns, inset: inset, stroke: (x, y) => (bottom: 0.5pt + rule))
  } else if it.kind == "heat" {
    let tiles = it.head.len() - 1
    any-table(it, columns: (13em,) + (if tiles < 5 { 9em } else { 1fr },) * tiles, inset: (x: 0.1em, y: 0.45em), stroke: 1.2pt + white)
  } else if it.kind == "chart" {
    picture(it.picture, width: 100%)
  } else if it.kind == "exercises" {
    grid(columns: (1fr,) * it.columns, gutter: 1em, ..it.cells.map(cell => exercise(cell, it.columns)))
  }
}

#let show-section(section, narrow: false, draft: false) = {
  let look = if section.boxed { (fill: blush, inset: (x: 1em, y: 0.8em), stroke: (left: 2.5pt + accent)) } else { (:) }
  block(width: 100%, ..look, {
    if section.title != "" { heading(level: 2, outlined: false, section.title) }
    if section.hint != "" { block(sticky: true, small(section.hint)) }
    let grids = section.blocks.filter(it => it.kind == "grid")
    if grids != () { grid(columns: grids.map(it => it.head.len() * 1fr), gutter: 0.6em, ..grids.map(fact-grid.with(draft: draft))) }
    for it in section.blocks { show-block(it, narrow) }
  })
}

// Only a long list of children may run over the end of a sheet.
#let is-long(section) = section.blocks.all(it => it.kind != "chart") and section.blocks.any(it => (
  it.kind in ("roll", "notes") or it.at("rows", default: ()).len() > 40
))

#let show-page(it, draft: false) = {
  let title = heading(level: 1, text(size: if it.title.clusters().len() > 40 { 0.6em } else { 1em }, it.title)) + text(fill: faint, it.subtitle)
  if it.picture == "" { title } else {
    grid(columns: (auto, 1fr), gutter: 1em, align: horizon, picture(it.picture, width: 3.8em), title)
  }
  for row in it.rows {
    let sections = row.map(show-section.with(narrow: row.len() > 1, draft: draft))
    let columns = row.map(section => section.share * 1fr)
    block(above: if it.one_sheet { 1.3em } else { 1.8em }, breakable: row.any(is-long), grid(columns: columns, gutter: 2em, ..sections))
  }
  if it.footer != "" { block(above: 1.2em, width: 100%, inset: (top: 0.7em), stroke: (top: 0.5pt + rule), small(it.footer)) }
}

// Long names, long translations and wide fonts shrink the page a little rather than spill over.
#let on-one-sheet(it) = layout(room => {
  let (body, draft) = (show-page(it), show-page(it, draft: true))
  let fit(width) = (room.height - 1pt) / measure(block(width: width, draft)).height
  let factor = fit(room.width)
  if factor >= 1 { body } else {
    // Laid out wider by as much as it shrinks, it still fills the sheet from side to side.
    let width = room.width / factor
    let height = room.height / calc.min(factor, fit(width))
    // With its size given, `scale` needs no `reflow`, which would lay the page out once more.
    place(scale(room.height / height * 100%, origin: top + left, box(width: width, height: height, body)))
  }
})

#for it in data.pages {
  pagebreak(weak: true)
  if it.one_sheet { on-one-sheet(it) } else { show-page(it) }
}
