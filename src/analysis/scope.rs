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
    /// Those to the first symbols that were asked about. Most commands ask about no other.
    first_references: OnceLock<References<'a>>,
    references: OnceLock<References<'a>>,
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
        let is_first = self.look_for(&[symbol], &code);
        let first = self.first_references.get().map(|first| first.to(symbol));
        first.filter(|found| is_first || !found.is_empty()).unwrap_or_else(|| {
            let targets = || code().into_iter().flat_map(targets_in);
            self.references.get_or_init(|| targets().filter_map(|(_, target)| target.reference()).collect()).to(symbol)
        })
    }

    /// Finds the references to a few symbols in one pass. It does so only once, and returns whether that was now.
    pub(super) fn look_for(&self, symbols: &[Symbol], code: impl Fn() -> Vec<Node<'a>>) -> bool {
        let mut is_first = false;
        self.first_references.get_or_init(|| {
            is_first = true;
            code().into_iter().flat_map(|node| references_in(node, symbols)).collect()
        });
        is_first
    }
}

/// Those to one symbol are together, in the order of the code.
struct References<'a>(Box<[Reference<'a>]>);

impl<'a> FromIterator<Reference<'a>> for References<'a> {
    fn from_iter<I: IntoIterator<Item = Reference<'a>>>(references: I) -> Self {
        let mut references = Box::<[Reference]>::from_iter(references);
        references.sort_by_key(|reference| sort_key(reference.symbol));
        Self(references)
    }
}

impl<'a> References<'a> {
    fn to<'s>(&'s self, symbol: Symbol<'s>) -> &'s [Reference<'a>] {
        let from_first = &self.0[self.0.partition_point(|reference| sort_key(reference.symbol) < sort_key(symbol))..];
        &from_first[..from_first.partition_point(|reference| reference.symbol == symbol)]
    }
}

/// An order that can mostly be told without reading any text.
fn sort_key(Symbol { kind, ty, name }: Symbol<'_>) -> (usize, SymbolKind, &str, Option<&str>) {
    (name.len(), kind, name, (!ty.is_empty()).then_some(ty))
}
