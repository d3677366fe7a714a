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

use memchr::memmem::Finder;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
pub use word::{Word, WordFinder};

use super::configuration::is_document;
use super::{Edge, Index, Symbol, SymbolKind, Values};
use crate::syntax::Place;
use crate::workspace::{EXCLUDED, File, FileKind, Module, ModuleId, Workspace};

/// Says of a line, or of the next one, that the name on it is some other thing's.
pub const MARKER: &str = "tfmigrate-unrelated";

/// Up to this many names are looked for one by one.
const FEW: usize = 24;

/// The places that may mean each of some declarations.
pub struct Residue<'s, 'i, 'a> {
    index: &'i Index<'a>,
    /// For each declaration, the places in the files that have been searched for all names at once.
    gathered: FxHashMap<(ModuleId, Symbol<'s>), Vec<Place>>,
    /// By module: whether its code can only mean its own names, and few of those are asked about. Such code is
    /// searched last, when most occurrences are known to go and so need no look.
    is_put_off: Vec<bool>,
}

/// One name, and the modules that are to lose it.
struct Search<'s, 'i, 'a> {
    index: &'i Index<'a>,
    values: &'s Values<'i, 'a>,
    /// The files of Terragrunt and of other tools that are written in HCL.
    tool_files: &'s [&'a File],
    symbol: Symbol<'s>,
    modules: &'s FxHashSet<ModuleId>,
}

impl<'s, 'i, 'a> Residue<'s, 'i, 'a> {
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

    pub fn find(index: &'i Index<'a>, names: impl IntoIterator<Item = (ModuleId, Symbol<'s>)>) -> Self {
        let workspace = index.workspace;
        let gathered: FxHashMap<_, _> = names.into_iter().map(|declaration| (declaration, Vec::new())).collect();
        let mut by_name: FxHashMap<&str, FxHashMap<Symbol, FxHashSet<ModuleId>>> = FxHashMap::default();
        let mut counts = vec![0; workspace.modules().len()];
        for &(module, symbol) in gathered.keys() {
            by_name.entry(symbol.name).or_default().entry(symbol).or_default().insert(module);
            counts[module.index()] += 1;
        }
        let has_outputs = gathered.keys().any(|(_, symbol)| symbol.kind == SymbolKind::Output);
        let sees_others = |module| index.calls.has_local(module) || has_outputs && index.states().has_reader_in(module);
        let is_put_off = |module: &Module| counts[module.id.index()] <= FEW && !sees_others(module.id);
        let mut residue = Self { index, gathered, is_put_off: workspace.modules().iter().map(is_put_off).collect() };

        let settings = workspace.root().join("tfmigrate.hcl");
        let has_unread_code = residue.gathered.keys().any(|&(module, _)| index.unread_code(module).next().is_some());
        let is_searched_now = |file: &&File| {
            file.protection != Some(EXCLUDED)
                && match file.kind {
                    FileKind::Migration | FileKind::VersionPin => false,
                    FileKind::Prose => has_unread_code && !is_document(&file.path),
                    FileKind::Settings => file.path != settings,
                    _ => !residue.puts_off(file),
                }
        };
        let files: Vec<&File> = workspace.files().iter().filter(is_searched_now).collect();
        let finder = WordFinder::new(by_name.keys().copied());
        let tool_files = &Vec::from_iter(workspace.files_of(FileKind::Settings));
        let search = |files: &[&'a File]| {
            let (values, mut found) = (&Values::new(index), Vec::new());
            for word in files.iter().flat_map(|file| finder.in_file(file)) {
                for (&symbol, modules) in by_name.get(word.text()).into_iter().flatten() {
                    let meant = Search { index, values, tool_files, symbol, modules }.modules_meant_by(&word);
                    found.extend(meant.into_iter().map(|module| ((module, symbol), word.place())));
                }
            }
            found
        };
        // The files that share a cache of values are fixed, so that results never depend on the machine.
        let found: Vec<_> = files.par_chunks(64.max(files.len() / 32)).flat_map_iter(search).collect();
        found.into_iter().for_each(|(declaration, place)| residue.gathered.entry(declaration).or_default().push(place));
        residue
    }

    fn puts_off(&self, file: &File) -> bool {
        file.kind == FileKind::Config && matches!(file.modules[..], [module] if self.is_put_off[module.index()])
    }

    /// The places that may mean one of the declarations, other than those for which `is_gone` holds.
    pub fn left_of(&self, module: ModuleId, symbol: Symbol, is_gone: &dyn Fn(Place) -> bool) -> Vec<Place> {
        // Seen with shorter-lived keys, the map can be searched for any name.
        let gathered: &FxHashMap<(ModuleId, Symbol), Vec<Place>> = &self.gathered;
        let Some(gathered) = gathered.get(&(module, symbol)) else { return Vec::new() };
        let (index, modules) = (self.index, &FxHashSet::from_iter([module]));
        let search = Search { index, values: &Values::new(index), tool_files: &[], symbol, modules };
        let files = index.workspace.members(module, FileKind::Config);
        let own = files.filter(|file| self.puts_off(file) && file.protection != Some(EXCLUDED));
        let name = Finder::new(symbol.name);
        let words = own.flat_map(|file| Word::all_of(&name, file)).filter(|word| !is_gone(word.place()));
        let meant = words.filter(|word| !search.modules_meant_by(word).is_empty()).map(|word| word.place());
        meant.chain(gathered.iter().copied().filter(|&place| !is_gone(place))).collect()
    }
}

impl<'a> Search<'_, '_, 'a> {
    /// Those of the modules whose symbol `word` may mean.
    fn modules_meant_by(&self, word: &Word<'a>) -> Vec<ModuleId> {
        let mut owners = match self.owners(word) {
            Edge::Anywhere => self.modules.iter().copied().collect(),
            edge => edge.modules().to_vec(),
        };
        owners.retain(|owner| self.modules.contains(owner) && !word.is_marked(MARKER));
        owners
    }

    fn owners(&self, word: &Word<'a>) -> Edge {
        match word.file.kind {
            FileKind::Config | FileKind::Test => self.in_code(word),
            FileKind::Values => self.in_var_file(word),
            _ if word.is_in_comment() || self.index.workspace.generated_over(word.place()).is_some() => Edge::Outside,
            FileKind::Settings => self.in_settings(word),
            // Terraform gives a template nothing but the variables that are passed to it.
            FileKind::Template if !self.index.renderers(word.file.id).is_empty() => Edge::Outside,
            FileKind::Data => self.in_stack(word),
            FileKind::Prose => self.in_source_of_unread_code(word),
            _ => self.in_foreign_file(word),
        }
    }

    fn those(&self, test: impl Fn(ModuleId) -> bool) -> Edge {
        Edge::perhaps(self.modules.iter().copied().filter(|&module| test(module)))
    }
}
