//! Names that only 0.11 allowed.

use rustc_hash::FxHashSet;

use crate::analysis::{Index, RESERVED, Symbol, SymbolKind};
use crate::rules::legacy::Respelled;
use crate::rules::legacy::draft::Draft;
use crate::rules::rename;
use crate::syntax::Node;
use crate::workspace::{FileKind, ModuleId};

/// Renames the variables that have a reserved name. It comes before the walk, whose copies take in its edits.
pub fn reserved_variables(draft: &mut Draft) {
    let (index, module) = (draft.index, draft.module);
    for old in RESERVED {
        let Some(&declaration) = index.declarations(module, Symbol::new(SymbolKind::Variable, old)).first() else {
            continue;
        };
        draft.proves_legacy();
        let mut new = format!("{old}_value");
        let sharers = index.sharers(declaration);
        while sharers.iter().any(|&sharer| index.scope(sharer).find(SymbolKind::Variable, &new).is_some()) {
            new.push('_');
        }
        draft.out.spanning.extend(rename::forced_variable(draft.values, module, old, &new));
        note_renamed_variable(draft, declaration.label(0).unwrap_or(declaration), old, &new);
    }
}

fn note_renamed_variable(draft: &mut Draft, label: Node, old: &str, new: &str) {
    let help = format!("change `-var {old}=`, `TF_VAR_{old}` and any callers outside this repository");
    draft.note(label, format!("a variable can no longer be named `{old}`, so it is now `{new}`"), help);
}

/// Reports the labels that the respelling has changed, since they were no identifiers.
pub fn respelled_labels(draft: &mut Draft, respelled: &Respelled) {
    for file in draft.index.workspace.members(draft.module, FileKind::Config) {
        let (Some(respelling), Ok(tree)) = (respelled.get(&file.id), file.tree()) else { continue };
        for &span in &respelling.renamed {
            if let Some(label) = tree.node_at(file.to_current(span).start()) {
                respelled_label(draft, label, span.of(file.original()).trim_matches('"'));
            }
        }
    }
}

fn respelled_label<'a>(draft: &mut Draft<'_, 'a>, label: Node<'a>, old: &str) {
    let (index, module) = (draft.index, draft.module);
    let Some((symbol, _)) = Symbol::declared_by(label.parent()) else { return };
    let new = symbol.name;
    let has_state = match symbol.kind {
        SymbolKind::Resource => true,
        SymbolKind::Module => index.callee(module, new).is_none_or(|callee| may_manage_resources(index, callee)),
        _ => false,
    };
    let is_taken =
        index.declarations(module, symbol).iter().any(|other| other.file() == label.file() && *other != label.parent());
    let help = match symbol.kind {
        _ if is_taken => format!("rename it by hand: `{new}` is taken"),
        _ if has_state => format!("while still on 0.11, rename it and run `terraform state mv` to `{symbol}`"),
        SymbolKind::Output if index.states().readers_of(module).next().is_some() => {
            "while still on 0.11, rename it here and in the stacks that read it".to_owned()
        }
        SymbolKind::Output => {
            let message = format!("an output can no longer be named `{old}`, so it is now `{new}`");
            return draft.note(label, message, "change any script or outside caller that reads it");
        }
        SymbolKind::Variable => return note_renamed_variable(draft, label, old, new),
        _ => return,
    };
    draft.obstacle(label.place(), format!("`{old}` is not a valid name today"), help);
}

fn may_manage_resources(index: &Index, module: ModuleId) -> bool {
    let (mut pending, mut seen) = (vec![module], FxHashSet::default());
    while let Some(module) = pending.pop() {
        if index.scope(module).symbols(SymbolKind::Resource).next().is_some() {
            return true;
        }
        for call in index.scope(module).symbols(SymbolKind::Module) {
            let Some(callee) = index.callee(module, call.name) else { return true };
            pending.extend(seen.insert(callee).then_some(callee));
        }
    }
    false
}
