//! What a module declares, and where it refers to each.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Reference, Symbol, SymbolKind, targets_in};
use crate::syntax::Node;
use crate::workspace::{FileKind, ModuleId, Workspace};

/// The `count` or `for_each` argument of a resource or module, from all of its declarations.
pub fn repetition<'a>(declarations: &[Node<'a>]) -> Option<Node<'a>> {
    declarations.iter().flat_map(|block| block.entries()).find(|entry| matches!(entry.name(), "count" | "for_each"))
}

/// The names that one module declares and uses.
pub struct Scope<'a> {
    /// A name has several declarations if it has an override, or a `.tofu` twin. Overrides are last.
    declarations: FxHashMap<Symbol<'a>, SmallVec<[Node<'a>; 1]>>,
    in_order: Vec<Symbol<'a>>,
    settings: Vec<Node<'a>>,
    history: Vec<Node<'a>>,
    references: OnceLock<FxHashMap<Symbol<'a>, Vec<Reference<'a>>>>,
    pub(super) sources: OnceLock<FxHashMap<&'a str, Vec<super::Assignment<'a>>>>,
    pub(super) may_have_unread_caller: OnceLock<bool>,
    pub(super) is_incomplete: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(workspace: &'a Workspace, module: ModuleId) -> Self {
        let (declarations, in_order, settings, references, sources, may_have_unread_caller) = Default::default();
        let mut scope = Self {
            declarations,
            in_order,
            settings,
            history: Vec::new(),
            references,
            sources,
            may_have_unread_caller,
            is_incomplete: false,
        };
        let members = &workspace.module(module).members;
        scope
            .declarations
            .reserve(workspace.trees(module, FileKind::Config).map(|tree| tree.root().children().count()).sum());
        let (base, overrides) = (members.iter().filter(|m| !m.is_override), members.iter().filter(|m| m.is_override));
        for file in
            base.chain(overrides).map(|member| workspace.file(member.file)).filter(|file| file.kind == FileKind::Config)
        {
            scope.is_incomplete |= file.tree().is_err();
            for block in file.tree().into_iter().flat_map(|tree| tree.root().entries()) {
                match block.name() {
                    "terraform" => {
                        scope.settings.push(block);
                        let providers = block.entries_named("required_providers").flat_map(Node::entries);
                        let aliases = providers.filter_map(|provider| provider.value_of("configuration_aliases"));
                        aliases.flat_map(Node::children).for_each(|alias| scope.declare(alias));
                    }
                    "moved" | "removed" => scope.history.push(block),
                    "locals" => block.entries().for_each(|local| scope.declare(local)),
                    "check" => block.entries_named("data").for_each(|data| scope.declare(data)),
                    _ => scope.declare(block),
                }
            }
        }
        scope
    }

    fn declare(&mut self, node: Node<'a>) {
        if let Some((symbol, _)) = Symbol::declared_by(node) {
            let declarations = self.declarations.entry(symbol).or_default();
            self.in_order.extend(declarations.is_empty().then_some(symbol));
            declarations.push(node);
        }
    }

    pub fn declarations<'s>(&'s self, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        // Seen with shorter-lived keys, the map can be searched for any name.
        let declarations: &'s FxHashMap<Symbol<'s>, _> = &self.declarations;
        declarations.get(&symbol).map_or(&[], SmallVec::as_slice)
    }

    /// The symbol of that name, borrowed from its declaration.
    pub fn find(&self, kind: SymbolKind, name: &str) -> Option<Symbol<'a>> {
        Some(Symbol::declared_by(*self.declarations(Symbol::new(kind, name)).first()?)?.0)
    }

    pub fn declares(&self, symbol: Symbol) -> bool {
        !self.declarations(symbol).is_empty()
    }

    pub fn symbols(&self, kind: SymbolKind) -> impl Iterator<Item = Symbol<'a>> {
        self.in_order.iter().copied().filter(move |symbol| symbol.kind == kind)
    }

    /// An argument of a symbol's block, once overrides are merged.
    pub fn argument(&self, symbol: Symbol, name: &str) -> Option<Node<'a>> {
        self.declarations(symbol).iter().rev().find_map(|block| block.value_of(name))
    }

    /// The `terraform` blocks.
    pub fn settings(&self) -> &[Node<'a>] {
        &self.settings
    }

    /// The `moved` and `removed` blocks.
    pub fn history(&self) -> &[Node<'a>] {
        &self.history
    }

    pub(super) fn references<'s>(
        &'s self,
        symbol: Symbol<'s>,
        code: impl FnOnce() -> Vec<Node<'a>>,
    ) -> &'s [Reference<'a>] {
        let all: &'s FxHashMap<Symbol<'s>, Vec<Reference<'a>>> = self.references.get_or_init(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for reference in code().into_iter().flat_map(targets_in).filter_map(|(_, target)| target.reference()) {
                all.entry(reference.symbol).or_default().push(reference);
            }
            all
        });
        all.get(&symbol).map_or(&[], Vec::as_slice)
    }
}
