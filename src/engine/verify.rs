//! What must hold of every edited file: it parses, keeps its comments, and loses no reference.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Project;
use crate::analysis::{Index, Reference, Symbol, SymbolKind, Target, symbols_in, targets_in};
use crate::syntax::{FileId, Kind, Node, Role, Span, Tree};
use crate::workspace::{FileKind, ModuleId, Source};

/// A bug in a rule, caught before it reached the disk.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Defect {
    #[error("its edits overlap")]
    Overlap,
    #[error("the result would not parse ({0})")]
    Unparsable(crate::workspace::Fault),
    #[error("another change adds to a file that it deletes")]
    AddsToDeleted,
    #[error("a comment would be lost")]
    CommentLost,
    #[error("a reference would be left unresolved")]
    Unresolved,
}

/// The comments that an edit takes out of a file and those that it puts in, by their text.
#[derive(Default)]
pub struct CommentBalance(FxHashMap<String, isize>);

impl CommentBalance {
    /// The comments in `discards` may go.
    pub fn of(old: Option<&Tree>, new: &Tree, discards: &[Span]) -> Self {
        fn texts(tree: &Tree) -> impl Iterator<Item = &str> {
            tree.comments().iter().map(|comment| comment.of(tree.text()).trim_end())
        }
        let mut balance = Self::default();
        if old.is_some_and(|old| texts(old).eq(texts(new))) {
            return balance;
        }
        texts(new).for_each(|comment| *balance.0.entry(comment.to_owned()).or_default() += 1);
        let Some(old) = old else { return balance };
        let discarded: FxHashSet<&Span> = discards.iter().flat_map(|&span| old.comments_in(span)).collect();
        for comment in old.comments().iter().filter(|comment| !discarded.contains(comment)) {
            *balance.0.entry(comment.of(old.text()).trim_end().to_owned()).or_default() -= 1;
        }
        balance
    }

    /// The files that lose a comment which no other gains.
    pub fn losers<'b>(files: impl Iterator<Item = (FileId, &'b Self)> + Clone) -> Vec<FileId> {
        let mut total: FxHashMap<&str, isize> = FxHashMap::default();
        for (comment, count) in files.clone().flat_map(|(_, balance)| &balance.0) {
            *total.entry(comment).or_default() += count;
        }
        let loses = |balance: &Self| balance.0.iter().any(|(comment, &count)| count < 0 && total[&**comment] < 0);
        files.filter(|(_, balance)| loses(balance)).map(|(file, _)| file).collect()
    }
}

/// False if the change from one tree to the other cannot leave a reference unresolved. That spares
/// parsing the other files of its module.
pub fn affects_names(old: &Tree, new: &Tree) -> bool {
    fn names(tree: &Tree) -> impl Iterator<Item = &str> {
        let is_a_name = |node: &Node| match (node.kind(), node.role()) {
            (Kind::Name, role) => role == Role::Base,
            (Kind::Field, _) | (Kind::Word, Role::Label) => true,
            (Kind::String, _) => node.parent().kind() == Kind::Index,
            (Kind::Attribute, _) => matches!(node.owner().name(), "module" | "locals"),
            _ => false,
        };
        tree.root().descendants().filter(is_a_name).map(Node::name)
    }
    if names(old).eq(names(new)) {
        return false;
    }
    !declared_and_passed(old).eq(declared_and_passed(new)) || !referred_to(new).is_subset(&referred_to(old))
}

/// The labels of a file's blocks, its locals, and the arguments that it may pass to modules of this tree.
fn declared_and_passed(tree: &Tree) -> impl Iterator<Item = &str> {
    let is_published = |call: Node| {
        let Some(source) = call.string_of("source").filter(|source| !source.starts_with('.')) else { return false };
        call.entry("version").is_some() || Source::parse(&source).is_some_and(|source| source.pin.is_some())
    };
    let has_named_entries =
        move |block: &Node| block.name() == "locals" || block.name() == "module" && !is_published(*block);
    tree.root().entries().flat_map(move |block| {
        let checked = block.entries().filter(move |_| block.name() == "check").flat_map(|data| data.all(Role::Label));
        let entries = Some(block).filter(has_named_entries).into_iter().flat_map(Node::entries);
        [block].into_iter().chain(block.all(Role::Label)).chain(checked).chain(entries).map(Node::name)
    })
}

/// Each symbol that a file refers to and, for a module, the output that it reads.
fn referred_to(tree: &Tree) -> FxHashSet<(Symbol<'_>, Option<&str>)> {
    let references = targets_in(tree.root()).filter_map(|(_, target)| target.reference());
    let with_output = references.map(|reference| {
        let step = reference.step.later_siblings().next().filter(|_| reference.symbol.kind == SymbolKind::Module);
        (reference.symbol, step.and_then(Node::step_key).map(Node::name))
    });
    with_output.collect()
}

/// For each file, how many references are unresolved in its modules and their callers.
///
/// The modules `self_sufficient` have passed [`is_self_sufficient`].
pub fn unresolved(project: &Project, files: &[FileId], self_sufficient: &FxHashSet<ModuleId>) -> Vec<usize> {
    if files.is_empty() {
        return Vec::new();
    }
    let index = project.index();
    let own: FxHashSet<ModuleId> =
        files.iter().flat_map(|&file| &index.workspace.file(file).modules).copied().collect();
    let callers = |module: ModuleId| index.calls.to(module).iter().map(|call| call.caller);
    let concerned: FxHashSet<ModuleId> = own.iter().flat_map(|&module| callers(module).chain([module])).collect();
    let count = |module| match self_sufficient.contains(&module) && !index.calls.has_local(module) {
        true => (module, 0),
        false => (module, unresolved_in(&index, module)),
    };
    let counts: FxHashMap<ModuleId, usize> = concerned.into_par_iter().map(count).collect();
    let around: FxHashMap<ModuleId, usize> = own
        .into_iter()
        .map(|module| (module, callers(module).chain([module]).map(|module| counts[&module]).sum()))
        .collect();
    files.iter().map(|&file| index.workspace.file(file).modules.iter().map(|module| around[module]).sum()).collect()
}

/// Whether the files of a module declare all that they refer to.
pub fn is_self_sufficient(trees: &[&Tree]) -> bool {
    let declared = symbols_in(trees);
    let dangles = |target: Target| target.reference().is_some_and(|reference| is_undeclared(reference, &declared));
    let mut names = trees.iter().flat_map(|tree| tree.root().descendants()).filter(|node| node.kind() == Kind::Name);
    !names.any(|name| dangles(Target::if_unbound(name)) && dangles(Target::of(name)))
}

fn is_undeclared<'a>(reference: Reference<'a>, declared: &FxHashSet<Symbol<'a>>) -> bool {
    // The one names what is gone, and the other declares the aliases of providers.
    !declared.contains(&reference.symbol) && !matches!(reference.step.top_level().name(), "removed" | "terraform")
}

fn unresolved_in(index: &Index, module: ModuleId) -> usize {
    let trees = Vec::from_iter(index.workspace.trees(module, FileKind::Config));
    // This pass goes straight through the trees, which leaves them in the cache for the one that jumps.
    let targets = trees.iter().flat_map(|tree| targets_in(tree.root()));
    let references = Vec::from_iter(targets.filter_map(|(_, target)| target.reference()));
    let declared = symbols_in(&trees);
    let dangling = references.into_iter().filter(|&reference| {
        // What follows a module's name in an address is one of its resources.
        let is_address = || {
            let argument = reference.traversal().parent();
            matches!((argument.owner().name(), argument.name()), ("import", "to") | ("removed", "from"))
        };
        let output = index.output_read_by(module, reference).filter(|_| !is_address());
        is_undeclared(reference, &declared)
            || output.is_some_and(|(callee, output)| !index.scope(callee).declares(output))
    });
    let undeclared = index.calls.made_by(module).iter().flat_map(|call| {
        let arguments = call.block.entries().filter(|&entry| index.sets_variable(module, entry));
        arguments.filter(|entry| !index.scope(call.callee).declares(Symbol::new(SymbolKind::Variable, entry.name())))
    });
    // A rewrite may repeat an expression, and with it a reference that was dangling before.
    let dangling: FxHashSet<_> =
        dangling.map(|reference| (reference.symbol, index.output_read_by(module, reference))).collect();
    dangling.len() + undeclared.count()
}
