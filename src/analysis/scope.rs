//! What a module declares, and where it refers to each.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::declarations::Declarations;
use super::target::references_in;
use super::{Reference, Symbol, SymbolKind, targets_in};
use crate::syntax::Node;
use crate::workspace::{Member, ModuleId, Workspace};

/// The `count` or `for_each` argument of a resource or module, from all of its declarations.
pub fn repetition<'a>(declarations: &[Node<'a>]) -> Option<Node<'a>> {
    declarations.iter().flat_map(|block| block.entries()).find(|entry| matches!(entry.name(), "count" | "for_each"))
}

/// The names that one module declares and uses.
pub struct Scope<'a> {
    declared: &'a Declarations<'a>,
    /// Those to the first symbol that was asked about. Most commands ask about no other.
    first_references: OnceLock<Box<[Reference<'a>]>>,
    /// Those to one symbol together, in the order of the code.
    references: OnceLock<Box<[Reference<'a>]>>,
    pub(super) sources: OnceLock<FxHashMap<&'a str, SmallVec<[super::Assignment<'a>; 1]>>>,
    pub(super) unread_var_files: OnceLock<Vec<&'a Member>>,
    pub(super) may_have_unread_caller: OnceLock<bool>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(workspace: &'a Workspace, module: ModuleId) -> Self {
        let (first_references, references, sources, unread_var_files, may_have_unread_caller) = Default::default();
        Self {
            declared: Declarations::of(workspace, module),
            first_references,
            references,
            sources,
            unread_var_files,
            may_have_unread_caller,
        }
    }

    /// Whether one of the module's own files cannot be read.
    pub(super) fn is_incomplete(&self) -> bool {
        self.declared.is_incomplete
    }

    pub fn declarations<'s>(&'s self, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        self.declared.get(symbol)
    }

    /// The symbol of that name, borrowed from its declaration.
    pub fn find(&self, kind: SymbolKind, name: &str) -> Option<Symbol<'a>> {
        Some(Symbol::declared_by(*self.declarations(Symbol::new(kind, name)).first()?)?.0)
    }

    pub fn declares(&self, symbol: Symbol) -> bool {
        !self.declarations(symbol).is_empty()
    }

    pub fn symbols(&self, kind: SymbolKind) -> impl Iterator<Item = Symbol<'a>> {
        self.declared.symbols().filter(move |symbol| symbol.kind == kind)
    }

    /// An argument of a symbol's block, once overrides are merged.
    pub fn argument(&self, symbol: Symbol, name: &str) -> Option<Node<'a>> {
        self.declarations(symbol).iter().rev().find_map(|block| block.value_of(name))
    }

    /// The `terraform` blocks.
    pub fn settings(&self) -> &[Node<'a>] {
        &self.declared.settings
    }

    /// The `moved` and `removed` blocks.
    pub fn history(&self) -> &[Node<'a>] {
        &self.declared.history
    }

    pub(super) fn references<'s>(
        &'s self,
        symbol: Symbol<'s>,
        code: impl Fn() -> Vec<Node<'a>>,
    ) -> &'s [Reference<'a>] {
        let mut is_first = false;
        let first = self.first_references.get_or_init(|| {
            is_first = true;
            code().into_iter().flat_map(|node| references_in(node, symbol)).collect()
        });
        if is_first || first.first().is_some_and(|reference| reference.symbol == symbol) {
            return first;
        }
        let all = self.references.get_or_init(|| {
            let targets = code().into_iter().flat_map(targets_in);
            let mut all: Box<[Reference]> = targets.filter_map(|(_, target)| target.reference()).collect();
            all.sort_by_key(|reference| sort_key(reference.symbol));
            all
        });
        let from_first = &all[all.partition_point(|reference| sort_key(reference.symbol) < sort_key(symbol))..];
        &from_first[..from_first.partition_point(|reference| reference.symbol == symbol)]
    }
}

/// An order that can mostly be told without reading any text.
fn sort_key(Symbol { kind, ty, name }: Symbol<'_>) -> (usize, SymbolKind, &str, Option<&str>) {
    (name.len(), kind, name, (!ty.is_empty()).then_some(ty))
}
