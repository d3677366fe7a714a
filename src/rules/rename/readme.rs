//! The generated tables of inputs and outputs in a module's README.

use super::Rename;
use super::change::Change;
use crate::analysis::SymbolKind;
use crate::syntax::{Edit, Span};

pub fn update(change: &mut Change, rename: &Rename) {
    let (anchor, headings): (_, &[&str]) = match rename.kind {
        SymbolKind::Variable => ("input", &["input", "variable"]),
        SymbolKind::Output => ("output", &["output"]),
        _ => return,
    };
    let workspace = change.index.workspace;
    let Some(readme) = workspace
        .file_at(&workspace.module(rename.module).dir.join("README.md"))
        .filter(|file| file.protection.is_none())
    else {
        return;
    };
    let (mut offset, mut is_in_section) = (0, false);
    for line in readme.text().split_inclusive('\n') {
        let is_entry_heading = line.starts_with('#') && line.contains(&format!("<a name=\"{anchor}_"));
        if line.starts_with('#') && !is_entry_heading {
            let heading = line.to_lowercase();
            is_in_section =
                headings.iter().any(|word| heading.contains(word)) || is_in_section && line.starts_with("###");
        }
        let cell = if is_entry_heading {
            Some(line)
        } else {
            line.strip_prefix('|').and_then(|row| row.split('|').next()).filter(|_| is_in_section)
        };
        if let Some(cell) = cell {
            let escapes = cell.contains("\\_")
                || !cell.contains(['[', '`']) && readme.mentions("\\_") && !rename.from.contains('_');
            let renamed = rename_cell(cell, anchor, rename, escapes);
            let start = offset + usize::from(!is_entry_heading);
            change.edits.extend(
                (renamed != cell).then(|| (readme.id, Edit::replace(Span::new(start, start + cell.len()), renamed))),
            );
        }
        offset += line.len();
    }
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
