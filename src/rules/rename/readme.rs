//! The generated tables of inputs and outputs in a module's README.

use super::Rename;
use super::change::Change;
use crate::analysis::{Index, SymbolKind};
use crate::syntax::{Place, Span, layout};
use crate::workspace::File;

/// Returns the cells that it changes.
pub fn update(change: &mut Change, rename: &Rename) -> Vec<Place> {
    let cells = renamed_cells(change.index, rename);
    cells.iter().for_each(|(place, text)| change.text(*place, text));
    cells.into_iter().map(|(place, _)| place).collect()
}

/// The whole rows of tables that are about the old name.
pub fn rows(index: &Index, rename: &Rename) -> Vec<Place> {
    let row = |(cell, _): (Place, String)| {
        let text = index.workspace.file(cell.file).text();
        let span = Span::new(layout::line_start(text, cell.span.start()), layout::next_line(text, cell.span.start()));
        span.of(text).starts_with('|').then_some(Place { span, ..cell })
    };
    renamed_cells(index, rename).into_iter().filter_map(row).collect()
}

fn renamed_cells(index: &Index, rename: &Rename) -> Vec<(Place, String)> {
    let (anchor, headings): (_, &[&str]) = match rename.kind {
        SymbolKind::Variable => ("input", &["input", "variable"]),
        SymbolKind::Output => ("output", &["output"]),
        _ => return Vec::new(),
    };
    let workspace = index.workspace;
    let readme = workspace.file_in(rename.module, "README.md");
    let Some(readme) = readme.filter(|file| file.protection.is_none()) else { return Vec::new() };
    let longest_part = rename.from.split('_').max_by_key(|part| part.len()).unwrap_or_default();
    let renamed = |span: Span| {
        let cell = Some(span.of(readme.text())).filter(|cell| cell.contains(longest_part))?;
        let escapes =
            cell.contains("\\_") || !cell.contains(['[', '`']) && !rename.from.contains('_') && readme.mentions("\\_");
        Some((Place { file: readme.id, span }, rename_cell(cell, anchor, rename, escapes)))
            .filter(|(_, text)| text != cell)
    };
    names_in(readme, anchor, headings).into_iter().filter_map(renamed).collect()
}

/// The first cell of each row, and the heading of each entry, in the sections with one of `headings`.
fn names_in(readme: &File, anchor: &str, headings: &[&str]) -> Vec<Span> {
    let (mut names, mut offset, mut is_in_section) = (Vec::new(), 0, false);
    for line in readme.text().split_inclusive('\n') {
        if line.starts_with('#') && line.contains(&format!("<a name=\"{anchor}_")) {
            names.push(Span::new(offset, offset + line.len()));
        } else if line.starts_with('#') {
            let heading = line.to_lowercase();
            is_in_section =
                headings.iter().any(|word| heading.contains(word)) || is_in_section && line.starts_with("###");
        } else if let Some(cell) =
            line.strip_prefix('|').and_then(|row| row.split('|').next()).filter(|_| is_in_section)
        {
            names.push(Span::new(offset + 1, offset + 1 + cell.len()));
        }
        offset += line.len();
    }
    names
}

/// `escapes` tells a generator that writes `_` as `\_`.
fn rename_cell(cell: &str, anchor: &str, rename: &Rename, escapes: bool) -> String {
    let shown = |name: &str| if escapes { name.replace('_', "\\_") } else { name.to_owned() };
    let spellings = |name: &str| {
        [
            format!("\"{anchor}_{name}\""),
            format!("[{}]", shown(name)),
            format!("#{})", shown(&format!("{anchor}_{name}"))),
            format!("`{name}`"),
        ]
    };
    if cell.trim() == shown(&rename.from) {
        return cell.replace(cell.trim(), &shown(&rename.to));
    }
    spellings(&rename.from)
        .iter()
        .zip(spellings(&rename.to))
        .fold(cell.to_owned(), |cell, (old, new)| cell.replace(old, &new))
}
