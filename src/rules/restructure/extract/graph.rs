//! What waits for what among the declarations of one module.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::providers::configurations_of;
use crate::analysis::{Index, Symbol, targets_in};
use crate::syntax::Node;
use crate::workspace::ModuleId;

/// All that some declarations wait for, each with the declaration that reads it.
pub struct Awaited<'a>(FxHashMap<Node<'a>, Option<Node<'a>>>);

impl<'a> Awaited<'a> {
    pub fn by(index: &Index<'a>, module: ModuleId, starts: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut pending: VecDeque<Node> = starts.into_iter().collect();
        let mut readers: FxHashMap<_, _> = pending.iter().map(|&start| (start, None)).collect();
        let providers: Vec<Node> = index.workspace.blocks(module, "provider").collect();
        while let Some(reader) = pending.pop_front() {
            let references = targets_in(reader).filter_map(|(_, target)| target.reference());
            let read = references.flat_map(|reference| index.declarations(module, reference.symbol));
            let used = configurations_of(reader);
            let is_used = |provider: &&Node| {
                let inherits_all = reader.name() == "module" && used.is_empty();
                inherits_all || used.iter().any(|configuration| configuration.is_made_by(**provider))
            };
            for &next in read.chain(providers.iter().filter(is_used)) {
                readers.entry(next).or_insert_with(|| {
                    pending.push_back(next);
                    Some(reader)
                });
            }
        }
        Self(readers)
    }

    pub fn includes(&self, declaration: Node<'a>) -> bool {
        self.0.contains_key(&declaration)
    }

    /// A shortest chain from one of the starts to `end`, as the names on it.
    pub fn chain_to(&self, end: Node<'a>) -> Option<Vec<String>> {
        let backwards = std::iter::successors(Some(end), |node| *self.0.get(node)?);
        let mut names: Vec<String> = backwards.map(name_of).collect();
        names.reverse();
        self.includes(end).then_some(names)
    }
}

fn name_of(declaration: Node) -> String {
    match Symbol::declared_by(declaration) {
        Some((symbol, _)) => symbol.to_string(),
        None => format!("{}.{}", declaration.name(), declaration.label_name(0)),
    }
}

/// The block or local that `node` is in.
pub fn declaration_around(node: Node<'_>) -> Node<'_> {
    let top = node.top_level();
    let is_local = |outer: &Node| outer.is_entry() && outer.owner() == top;
    node.ancestors().find(is_local).filter(|_| top.name() == "locals").unwrap_or(top)
}
