//! Rules that respell code without changing what it means.

mod bare_type;
pub(super) mod collection_call;
pub(super) mod legacy_index;
mod quoted_reference;
mod quoted_type;
pub(super) mod two_argument_lookup;
mod unwrap;

use super::{Proposal, Rule};
use crate::analysis::{Site, Values};
use crate::syntax::Node;

pub struct Check {
    pub rule: Rule,
    /// Looks through the file whose root is given.
    pub run: for<'a> fn(&Values<'_, 'a>, Site<'a>, &mut Vec<Proposal>),
}

/// Where the fixes of two overlap, that of the earlier is made first.
pub static CHECKS: [&Check; 7] = [
    &unwrap::CHECK,
    &quoted_type::CHECK,
    &bare_type::CHECK,
    &quoted_reference::CHECK,
    &collection_call::CHECK,
    &two_argument_lookup::CHECK,
    &legacy_index::CHECK,
];

/// The value of each variable's `type` argument in a file.
fn type_constraints(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.entries_named("variable").filter_map(|variable| variable.value_of("type"))
}

/// Whether `node` is part of a type constraint, where `list(...)` and `map(...)` are not calls.
fn is_in_type(node: Node) -> bool {
    node.ancestors().any(|outer| {
        outer.is_entry()
            && outer.name() == "type"
            && matches!(outer.owner().name(), "variable" | "output")
            && outer.owner().is_top_level()
    })
}

/// Whether an error in `node` would be caught, so that even its failures are part of its meaning.
pub(super) fn is_attempted(node: Node) -> bool {
    node.ancestors().any(|outer| outer.is_call() && matches!(outer.name(), "try" | "can"))
}
