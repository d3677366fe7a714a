//! Var files that lie under no module, and so are for one that only their content can tell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, Fact};
use crate::analysis::{Index, Symbol, SymbolKind};
use crate::syntax::{FileId, Node};
use crate::workspace::{File, FileKind, ModuleId};

#[derive(Default)]
pub struct Strays<'a> {
    edges: FxHashMap<FileId, Edge>,
    /// By module: the bodies that are certainly for it.
    adopted: FxHashMap<ModuleId, Vec<Node<'a>>>,
    /// The same for those that may be.
    doubtful: FxHashMap<ModuleId, Vec<Node<'a>>>,
}

impl<'a> Strays<'a> {
    pub(in crate::analysis) fn find(index: &Index<'a>) -> Self {
        let (workspace, mut strays) = (index.workspace, Self::default());
        let of_units: FxHashSet<Node> =
            index.units().all.iter().flat_map(|unit| unit.var_files.iter().copied()).collect();
        let mut candidates = None;
        for file in workspace.files_of(FileKind::Values) {
            let stated = Fact::stated(&index.facts.var_files, workspace, &file.path, "");
            if stated.is_none() && !is_stray(index, file) {
                continue;
            }
            let Some(body) = file.tree().ok().map(|tree| tree.root()).filter(|body| !of_units.contains(body)) else {
                continue;
            };
            let edge = stated
                .unwrap_or_else(|| best_fit(index, candidates.get_or_insert_with(|| Candidates::of(index)), body));
            let bodies = if edge.is_in_doubt() { &mut strays.doubtful } else { &mut strays.adopted };
            for &module in edge.modules().iter().filter(|module| !file.modules.contains(module)) {
                bodies.entry(module).or_default().push(body);
            }
            strays.edges.insert(file.id, edge);
        }
        strays
    }

    /// Which module a file is for, if that is not simply the one that it lies in.
    pub fn edge(&self, file: FileId) -> Option<&Edge> {
        self.edges.get(&file)
    }

    pub fn adopted_by(&self, module: ModuleId) -> &[Node<'a>] {
        self.adopted.get(&module).map_or(&[], Vec::as_slice)
    }

    pub fn perhaps_for(&self, module: ModuleId) -> &[Node<'a>] {
        self.doubtful.get(&module).map_or(&[], Vec::as_slice)
    }
}

/// A file in a subfolder of a module is not for that module if it sets nothing that the module has.
fn is_stray(index: &Index, file: &File) -> bool {
    file.modules.iter().all(|&module| {
        let is_declared = |entry: Node| index.scope(module).declares(Symbol::new(SymbolKind::Variable, entry.name()));
        index.workspace.module(module).dir != file.dir()
            && file.tree().is_ok_and(|tree| !tree.root().entries().any(is_declared))
    })
}

/// The modules that a stray file may be for.
struct Candidates<'a> {
    /// By the name of a variable that some var file sets.
    declarers: FxHashMap<&'a str, Vec<ModuleId>>,
    /// The [`words`] of each ending of a module's path, the shortest first, once they are needed.
    endings: FxHashMap<ModuleId, Vec<String>>,
}

impl<'a> Candidates<'a> {
    fn of(index: &Index<'a>) -> Self {
        let bodies = index.workspace.files_of(FileKind::Values);
        let entries = bodies.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries());
        let mut declarers: FxHashMap<_, Vec<_>> = entries.map(|entry| (entry.name(), Vec::new())).collect();
        for module in index.workspace.modules().iter().filter(|module| !module.is_fragment) {
            let variables = index.scope(module.id).symbols(SymbolKind::Variable);
            for variable in variables {
                declarers.get_mut(variable.name).into_iter().for_each(|modules| modules.push(module.id));
            }
        }
        Self { declarers, endings: FxHashMap::default() }
    }
}

/// Of the modules that declare most of what a file sets, the one that its path names, or else the one that declares most.
fn best_fit(index: &Index, candidates: &mut Candidates, body: Node) -> Edge {
    let mut counts: FxHashMap<ModuleId, usize> = FxHashMap::default();
    for &module in body.entries().filter_map(|entry| candidates.declarers.get(entry.name())).flatten() {
        *counts.entry(module).or_default() += 1;
    }
    let (workspace, total) = (index.workspace, body.entries().count());
    let path = words(&workspace.relative(&workspace.file(body.file()).path));
    let mut likeness = |module: ModuleId| {
        let endings = candidates.endings.entry(module).or_insert_with(|| endings_of(&workspace.name_of(module)));
        endings.iter().take_while(|ending| path.contains(*ending)).last().map_or(0, String::len)
    };
    let fitting = counts.into_iter().filter(|&(_, count)| 2 * count >= total);
    let ranked: Vec<((usize, usize), ModuleId)> =
        fitting.map(|(module, count)| ((likeness(module), count), module)).collect();
    let Some(best @ (likeness, count)) = ranked.iter().map(|&(rank, _)| rank).max() else { return Edge::Outside };
    // A module that has all of it stays in the running against one that does not, whatever their names.
    let rivals = ranked.into_iter().filter(|&(rank, _)| rank == best || rank.1 == total && count < total);
    let edge: Edge = rivals.map(|(_, module)| Edge::Known(module)).collect();
    if count == total || likeness > 0 { edge } else { edge.doubted() }
}

fn endings_of(folder: &str) -> Vec<String> {
    let endings = folder.rmatch_indices('/').map(|(slash, _)| &folder[slash..]).chain([folder]).map(words);
    endings.filter(|ending| ending.len() > 1).collect()
}

/// The words and numbers of a path, with a space around each: ` s 1 dns ` for `s1_dns`.
fn words(path: &str) -> String {
    let characters: Vec<char> = path.chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic() && a.is_numeric() == b.is_numeric());
    runs.filter(|run| run[0].is_alphanumeric()).fold(" ".to_owned(), |words, run| words + &String::from_iter(run) + " ")
}
