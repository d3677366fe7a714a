//! Puts the `moved` blocks in the innermost module in which one list is right for every state.

use rustc_hash::FxHashSet;

use super::Counted;
use super::lists::Case;
use crate::analysis::{Site, Symbol, SymbolKind, repetition};
use crate::rules::moved;
use crate::rules::rename::change::Change;
use crate::rules::restructure::{entanglement, given_up, history_file, label_of};
use crate::syntax::{Position, literal};

/// The instances that are reached through some calls, the innermost first.
pub struct Group<'c, 'a> {
    calls: &'c [Site<'a>],
    pub keys: &'c [String],
}

/// `None` once it has refused.
pub fn group<'c, 'a>(change: &mut Change, counted: Counted<'a>, cases: &'c [Case<'a>]) -> Option<Vec<Group<'c, 'a>>> {
    for case in cases {
        let mut seen = FxHashSet::default();
        if let Some(key) = case.keys.iter().find(|&key| !seen.insert(key)) {
            let reason = format!("two elements of this list have the key {}", literal::quote(key));
            change.refuse(reason, case.place, "remove one of them, or tell them apart with `--key`");
        }
        if case.is_map != cases[0].is_map {
            change.refuse("this is a list in one place and a map in another", case.place, "give its variable a type");
        }
    }
    let mut groups = Vec::new();
    // An empty list has no instances, so any blocks suit it.
    let with_instances: Vec<&Case> = cases.iter().filter(|case| !case.keys.is_empty()).collect();
    if counted.symbol.kind != SymbolKind::Data {
        divide(change, &with_instances, 0, &mut groups);
    }
    (!change.is_refused()).then_some(groups)
}

/// `cases` share their first `depth` calls.
fn divide<'c, 'a>(change: &mut Change, cases: &[&'c Case<'a>], depth: usize, groups: &mut Vec<Group<'c, 'a>>) {
    let Some(first) = cases.first() else { return };
    let Some(other) = cases.iter().find(|case| case.keys != first.keys) else {
        return groups.push(Group { calls: &first.calls[..depth], keys: &first.keys });
    };
    if cases.iter().any(|case| case.calls.len() == depth) {
        let help = "one set of `moved` blocks must suit every state of a root module: give each list a root module or a call of its own";
        change.refuse("it is given this list", first.place, help);
        return change.refuse("and also this one", other.place, help);
    }
    for through_one_call in cases.chunk_by(|a, b| a.calls[depth] == b.calls[depth]) {
        divide(change, through_one_call, depth + 1, groups);
    }
}

pub fn write<'a>(change: &mut Change<'_, '_, 'a>, counted: Counted<'a>, groups: &[Group<'_, 'a>]) {
    let index = change.index;
    for group in groups {
        let (mut address, mut home, mut symbol) =
            (counted.symbol.to_string(), Site::new(counted.module, counted.block), counted.symbol);
        refuse_history(change, home, &address);
        for &call in group.calls {
            (home, symbol) = (call, Symbol::new(SymbolKind::Module, call.node.label_name(0)));
            address = format!("{symbol}.{address}");
            refuse_history(change, home, &address);
            if let Some(argument) = repetition(index.declarations(call.module, symbol)) {
                let reason = "the callers give different lists, and this one has several instances";
                change.refuse(reason, argument.key().place(), "write the `moved` blocks by hand");
            }
        }
        if let Some((reason, node)) = entanglement(index, home.module, symbol) {
            change.refuse(reason, label_of(node), "make it one block in a `.tf` file of this module alone");
        }
        let (file, position) = match history_file(index, home.module) {
            Some(file) => (file, Position::Last),
            None => (home.node.parent(), Position::After(home.node)),
        };
        for (number, key) in group.keys.iter().enumerate() {
            let block = moved::block(&format!("{address}[{number}]"), &format!("{address}[{}]", literal::quote(key)));
            change.editor.insert(file, position, block);
        }
    }
}

/// An instance cannot be moved twice, nor back to where it was.
fn refuse_history<'a>(change: &mut Change<'_, '_, 'a>, home: Site<'a>, address: &str) {
    for from in given_up(change.index, home.module, address) {
        if from.peel().text().ends_with(']') && !from.peel().text()[address.len()..].contains("].") {
            change.refuse(
                "this moves one of its instances already",
                from.place(),
                "remove that block once it has been applied to every state",
            );
        }
    }
}
