//! What a module declares.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use self_cell::self_cell;

use super::Symbol;
use super::kept::Kept;
use crate::syntax::{Node, Tree};
use crate::workspace::{FileKind, ModuleId, Workspace};

#[derive(Default)]
pub struct Declarations<'a> {
    /// In the order of the code, each with its part of `nodes`.
    symbols: IndexMap<Symbol<'a>, Range<u32>, FxBuildHasher>,
    /// A name has several declarations if it has an override, or a `.tofu` twin. Overrides are last.
    nodes: Vec<Node<'a>>,
    pub settings: Vec<Node<'a>>,
    pub history: Vec<Node<'a>>,
    /// One of the module's files cannot be read.
    pub is_incomplete: bool,
}

type Trees = Vec<Option<Arc<Tree>>>;

self_cell!(
    pub(super) struct OwnedDeclarations {
        owner: Trees,
        #[covariant]
        dependent: Declarations,
    }
);

impl<'a> Declarations<'a> {
    pub fn of(workspace: &'a Workspace, module: ModuleId) -> &'a Self {
        let work_out = || {
            let members = &workspace.module(module).members;
            let (base, overrides) =
                (members.iter().filter(|m| !m.is_override), members.iter().filter(|m| m.is_override));
            let files = base.chain(overrides).map(|member| workspace.file(member.file));
            let trees = files.filter(|file| file.kind == FileKind::Config).map(|file| file.shared_tree());
            OwnedDeclarations::new(trees.collect(), |trees| Declarations::read(trees))
        };
        Kept::of(workspace, module).declarations.get_or_init(work_out).borrow_dependent()
    }

    fn read(trees: &'a Trees) -> Self {
        let mut own = Self { is_incomplete: trees.iter().any(Option::is_none), ..Self::default() };
        let mut candidates = Vec::new();
        for block in trees.iter().flatten().flat_map(|tree| tree.root().entries()) {
            match block.name() {
                "terraform" => own.settings.push(block),
                "moved" | "removed" => own.history.push(block),
                _ => {}
            }
            each_candidate(block, |node| candidates.push(node));
        }

        own.symbols.reserve_exact(candidates.len());
        let number = |node| Some((own.symbols.insert_full(Symbol::declared_by(node)?.0, 0..0).0, node));
        let mut numbered: Vec<(usize, Node)> = candidates.into_iter().filter_map(number).collect();
        numbered.sort_by_key(|&(number, _)| number);
        let mut start = 0;
        for (range, nodes) in own.symbols.values_mut().zip(numbered.chunk_by(|a, b| a.0 == b.0)) {
            *range = start..start + nodes.len() as u32;
            start = range.end;
        }
        own.nodes = numbered.iter().map(|&(_, node)| node).collect();
        own
    }

    pub fn get(&self, symbol: Symbol) -> &[Node<'a>] {
        // Seen with shorter-lived keys, the map can be searched for any name.
        let symbols: &IndexMap<Symbol, _, _> = &self.symbols;
        symbols.get(&symbol).map_or(&[], |range| &self.nodes[range.start as usize..range.end as usize])
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> {
        self.symbols.keys().copied()
    }
}

/// The symbols that some files declare, for a single look at them. Unlike a scope, this keeps nothing.
pub fn symbols_in<'a>(trees: &[&'a Tree]) -> FxHashSet<Symbol<'a>> {
    let mut symbols = FxHashSet::with_capacity_and_hasher(64, FxBuildHasher);
    for block in trees.iter().flat_map(|tree| tree.root().entries()) {
        each_candidate(block, |node| symbols.extend(Symbol::declared_by(node).map(|(symbol, _)| symbol)));
    }
    symbols
}

/// Visits the parts of a top-level block that may declare a symbol.
fn each_candidate<'a>(block: Node<'a>, mut visit: impl FnMut(Node<'a>)) {
    match block.name() {
        "terraform" => {
            let providers = block.entries_named("required_providers").flat_map(Node::entries);
            let aliases = providers.filter_map(|provider| provider.value_of("configuration_aliases"));
            aliases.flat_map(Node::children).for_each(visit);
        }
        "locals" => block.entries().for_each(visit),
        "check" => block.entries_named("data").for_each(visit),
        _ => visit(block),
    }
}
