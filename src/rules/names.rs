//! Whether the names in an expression mean anything where it is to be written.

use rustc_hash::FxHashSet;

use super::suggestion;
use crate::analysis::{Index, Symbol, SymbolKind, Target, iterator_name, repetition, targets_in};
use crate::syntax::{Kind, Node};
use crate::workspace::{FileKind, ModuleId};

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
        if is_made_from(index, module, symbol, place) {
            return unknown(
                format!("`{symbol}` is made from this, and would then be made from itself"),
                "leave this place as it is",
            );
        }
    }
    Ok(())
}

/// Whether `symbol` is, or gets its value from, the local or the resource that `place` is in.
fn is_made_from<'a>(index: &Index<'a>, module: ModuleId, symbol: Symbol, place: Node<'a>) -> bool {
    // A call is left out, since Terraform orders its arguments and outputs one by one.
    let is_one_value = |kind| matches!(kind, SymbolKind::Local | SymbolKind::Resource | SymbolKind::Data);
    let mut pending = if is_one_value(symbol.kind) { index.declarations(module, symbol).to_vec() } else { Vec::new() };
    let mut seen = FxHashSet::default();
    // Each place of a large module must not go through all of it.
    const MAX_SEEN: usize = 500;
    while let Some(declaration) = pending.pop().filter(|_| seen.len() < MAX_SEEN) {
        if declaration.file() == place.file() && declaration.span().contains(place.span()) {
            return true;
        }
        let read = targets_in(declaration).filter_map(|(_, target)| Some(target.reference()?.symbol));
        for symbol in read.filter(|symbol| is_one_value(symbol.kind) && seen.insert(*symbol)) {
            pending.extend(index.declarations(module, symbol));
        }
    }
    false
}

fn is_repeated_by<'a>(index: &Index<'a>, block: Node<'a>, argument: &str) -> bool {
    let Some((symbol, _)) = Symbol::declared_by(block) else { return block.entry(argument).is_some() };
    let is_repeated = |&module| repetition(index.declarations(module, symbol)).is_some_and(|by| by.name() == argument);
    index.sharers(block).iter().all(is_repeated)
}

fn has_iterator(block: Node, name: &str) -> bool {
    block.descendants().any(|node| iterator_name(node) == Some(name))
}
