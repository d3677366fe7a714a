//! Whether the names in an expression mean anything where it is to be written.

use super::suggestion;
use crate::analysis::{Index, Symbol, SymbolKind, Target, iterator_name, repetition};
use crate::syntax::{Kind, Node};
use crate::workspace::FileKind;

/// A name that refers to nothing.
pub struct Unknown {
    pub reason: String,
    pub help: String,
}

/// Checks `name`, a node of kind [`Kind::Name`] that is in no file yet, as if it stood in or at `place`.
pub fn check<'a>(index: &Index<'a>, name: Node, place: Node<'a>) -> Result<(), Unknown> {
    let file = index.workspace.file(place.file());
    let unknown = |reason: String, help: &str| Err(Unknown { reason, help: help.to_owned() });
    let word = name.text();
    let symbol = match Target::of(name) {
        Target::Loop(_) => return Ok(()),
        _ if file.kind == FileKind::Test || has_iterator(place.top_level(), word) => return Ok(()),
        _ if file.kind == FileKind::Values => {
            return unknown(format!("a var file cannot refer to `{word}`"), "leave it out with `--exclude`");
        }
        Target::Symbol(reference) => reference.symbol,
        Target::Iterator(block) if !block.is_top_level() => return Ok(()),
        Target::Nothing if name.parent().kind() != Kind::Traversal => {
            return unknown(
                format!("`{word}` is not a valid reference"),
                &format!(
                    "for text, write `\"{word}\"` with its quotes; in a shell, put the whole argument in 'single quotes'"
                ),
            );
        }
        _ => {
            let needed = match word {
                "each" => "for_each",
                "count" => "count",
                _ => return Ok(()),
            };
            return match is_repeated_by(index, place.top_level(), needed) {
                true => Ok(()),
                false => unknown(format!("`{word}` needs `{needed}`, which this block lacks"), "leave this block out"),
            };
        }
    };
    if file.kind == FileKind::Settings {
        let mut locals = place.tree().root().entries_named("locals");
        let exists = match symbol.kind {
            SymbolKind::Local => locals.any(|locals| locals.entry(symbol.name).is_some()),
            SymbolKind::Resource => matches!(symbol.ty, "dependency" | "include" | "feature" | "values"),
            _ => false,
        };
        return if exists {
            Ok(())
        } else {
            unknown(format!("this file has no `{symbol}`"), "declare it, or leave it out")
        };
    }
    for &module in &file.modules {
        let scope = index.scope(module);
        if !scope.declares(symbol) {
            let peers = scope.symbols(symbol.kind).filter(|peer| peer.ty == symbol.ty).map(|peer| peer.name);
            let help = match super::nearest(symbol.name, peers) {
                Some(nearest) => suggestion(symbol.name, [nearest]),
                None => "declare it first, or leave this module out with `--exclude`".to_owned(),
            };
            return unknown(format!("there is no `{symbol}` in {}", index.workspace.describe(module)), &help);
        }
    }
    Ok(())
}

fn is_repeated_by<'a>(index: &Index<'a>, block: Node<'a>, argument: &str) -> bool {
    let Some((symbol, _)) = Symbol::declared_by(block) else { return block.entry(argument).is_some() };
    let is_repeated = |&module| repetition(index.declarations(module, symbol)).is_some_and(|by| by.name() == argument);
    index.sharers(block).iter().all(is_repeated)
}

fn has_iterator(block: Node, name: &str) -> bool {
    block.descendants().any(|node| iterator_name(node) == Some(name))
}
