//! The check that a name is really gone.
//!
//! The search for references starts at a declaration and follows what it understands. This starts at
//! the other end: it takes every whole-word occurrence of the name, in every file that a tool could
//! load, and asks what else that could be. So it catches what the search misses, and kinds of file
//! that nobody has thought of. It must not use the search: neither `Flow`, `references` nor `sources`.

mod foreign;
mod terraform;
mod terragrunt;
mod word;

use std::path::Path;

use rayon::iter::Either;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
pub use word::{Word, WordFinder};

use super::{Edge, Index, Symbol, SymbolKind, Values};
use crate::syntax::Place;
use crate::workspace::{EXCLUDED, File, FileKind, ModuleId, Workspace};

/// Says of a line, or of the next one, that the name on it is some other thing's.
pub const MARKER: &str = "tfmigrate-unrelated";

/// Up to this many names are looked for one by one.
const FEW: usize = 24;

/// The places that may mean each of some declarations.
pub struct Residue<'s>(FxHashMap<(ModuleId, Symbol<'s>), Vec<Place>>);

/// One name, and the modules that are to lose it.
struct Search<'s, 'i, 'a> {
    index: &'i Index<'a>,
    values: &'s Values<'i, 'a>,
    /// The files of Terragrunt and of other tools that are written in HCL.
    tool_files: &'s [&'a File],
    symbol: Symbol<'s>,
    modules: &'s FxHashSet<ModuleId>,
}

impl<'s> Residue<'s> {
    /// Whether [`Residue::read_files`] looks into a file.
    pub fn may_need(path: &Path, kind: FileKind) -> bool {
        kind == FileKind::Other && foreign::is_loadable(path)
    }

    /// Reads the files that are of no known kind, but may hold code or values. With `name`, only those that have it.
    pub fn read_files(workspace: &mut Workspace, name: Option<&str>) {
        workspace.read_unread(Self::may_need, |text, _| {
            name.is_none_or(|name| text.contains(name)) && foreign::may_be_code(text)
        });
    }

    pub fn find<'i, 'a>(index: &'i Index<'a>, names: impl IntoIterator<Item = (ModuleId, Symbol<'s>)>) -> Self {
        let mut by_name: FxHashMap<&str, FxHashMap<Symbol, FxHashSet<ModuleId>>> = FxHashMap::default();
        let mut by_module: FxHashMap<ModuleId, FxHashSet<&str>> = FxHashMap::default();
        for (module, symbol) in names {
            by_name.entry(symbol.name).or_default().entry(symbol).or_default().insert(module);
            by_module.entry(module).or_default().insert(symbol.name);
        }
        let has_outputs = by_name.values().flat_map(FxHashMap::keys).any(|symbol| symbol.kind == SymbolKind::Output);
        let (finder, workspace) = (WordFinder::new(by_name.keys().copied()), index.workspace);
        let sees_others = |module| index.calls.has_local(module) || has_outputs && index.states().has_reader_in(module);
        let settings = workspace.root().join("tfmigrate.hcl");
        let is_searched = |file: &&File| {
            !matches!(file.kind, FileKind::Prose | FileKind::Migration | FileKind::VersionPin)
                && file.protection != Some(EXCLUDED)
                && (file.kind != FileKind::Settings || file.path != settings)
        };
        // The code of a module that has no way to another can only mean its own names.
        let own_names = |file: &File| match (file.kind, &file.modules[..]) {
            (FileKind::Config, &[module]) if !sees_others(module) => {
                let names = by_module.get(&module);
                names.is_none_or(|names| names.len() <= FEW).then(|| names.into_iter().flatten())
            }
            _ => None,
        };
        let files: Vec<_> = workspace.files().iter().filter(is_searched).map(|file| (file, own_names(file))).collect();
        let tool_files = &Vec::from_iter(workspace.files_of(FileKind::Settings));
        let search = |values: &Values<'i, 'a>, (file, own_names): (&'a File, Option<_>)| {
            let words = match own_names {
                Some(names) => Either::Left(Iterator::flat_map(names, |name: &&str| Word::all_of(name, file))),
                None => Either::Right(finder.in_file(file)),
            };
            let mut found = Vec::new();
            for word in words {
                for (&symbol, modules) in by_name.get(word.text()).into_iter().flatten() {
                    let owners = match (Search { index, values, tool_files, symbol, modules }).owners(&word) {
                        Edge::Anywhere => modules.iter().copied().collect(),
                        edge => edge.modules().to_vec(),
                    };
                    let owners = owners.into_iter().filter(|owner| modules.contains(owner) && !word.is_marked(MARKER));
                    found.extend(owners.map(|owner| ((owner, symbol), word.place())));
                }
            }
            found
        };
        // The files that share a cache of values are fixed, so that results never depend on the machine.
        let chunk = 256.max(files.len() / 32);
        let search_all = |files: Vec<_>| {
            let values = Values::new(index);
            files.into_iter().flat_map(|file| search(&values, file)).collect()
        };
        let found: Vec<Vec<_>> = files.into_par_iter().chunks(chunk).map(search_all).collect();
        let mut residue = FxHashMap::<_, Vec<_>>::default();
        found
            .into_iter()
            .flatten()
            .for_each(|(declaration, place)| residue.entry(declaration).or_default().push(place));
        Self(residue)
    }

    pub fn of<'q>(&'q self, module: ModuleId, symbol: Symbol<'q>) -> &'q [Place] {
        // Seen with shorter-lived keys, the map can be searched for any name.
        let places: &'q FxHashMap<(ModuleId, Symbol<'q>), _> = &self.0;
        places.get(&(module, symbol)).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Search<'_, '_, 'a> {
    /// The modules in which `word` may mean the symbol.
    fn owners(&self, word: &Word<'a>) -> Edge {
        match word.file.kind {
            FileKind::Config | FileKind::Test => self.in_code(word),
            FileKind::Values => self.in_var_file(word),
            _ if word.is_in_comment() || self.index.workspace.generated_over(word.place()).is_some() => Edge::Outside,
            FileKind::Settings => self.in_settings(word),
            // Terraform gives a template nothing but the variables that are passed to it.
            FileKind::Template if !self.index.renderers(word.file.id).is_empty() => Edge::Outside,
            FileKind::Data => self.in_stack(word),
            _ => self.in_foreign_file(word),
        }
    }

    fn those(&self, test: impl Fn(ModuleId) -> bool) -> Edge {
        Edge::perhaps(self.modules.iter().copied().filter(|&module| test(module)))
    }
}
