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

use rustc_hash::{FxHashMap, FxHashSet};
pub use word::{Word, occurrences};

use super::{Edge, Index, Symbol, Values};
use crate::syntax::Place;
use crate::workspace::{EXCLUDED, FileKind, ModuleId, Workspace};

/// Says of a line, or of the next one, that the name on it is some other thing's.
pub const MARKER: &str = "tfmigrate-unrelated";

/// The places that may mean each of some declarations.
pub struct Residue<'s>(FxHashMap<(ModuleId, Symbol<'s>), Vec<Place>>);

/// One name, and the modules that are to lose it.
struct Search<'s, 'i, 'a> {
    index: &'i Index<'a>,
    values: &'s Values<'i, 'a>,
    symbol: Symbol<'s>,
    modules: &'s FxHashSet<ModuleId>,
}

impl<'s> Residue<'s> {
    /// Reads the files that are of no known kind, but may hold code or values.
    pub fn read_files(workspace: &mut Workspace) {
        workspace.read_unread(
            |path, kind| kind == FileKind::Other && foreign::is_loadable(path),
            |text, _| foreign::may_be_code(text),
        );
    }

    pub fn find(index: &Index, names: impl IntoIterator<Item = (ModuleId, Symbol<'s>)>) -> Self {
        let mut by_name: FxHashMap<&str, FxHashMap<Symbol, FxHashSet<ModuleId>>> = FxHashMap::default();
        for (module, symbol) in names {
            by_name.entry(symbol.name).or_default().entry(symbol).or_default().insert(module);
        }
        let settings = index.workspace.root().join("tfmigrate.hcl");
        let files = index.workspace.files().iter().filter(|file| {
            !matches!(file.kind, FileKind::Prose | FileKind::Migration | FileKind::VersionPin)
                && file.protection != Some(EXCLUDED)
                && (file.kind != FileKind::Settings || file.path != settings)
        });
        let (values, mut residue) = (Values::new(index), FxHashMap::<_, Vec<_>>::default());
        for word in occurrences(files.collect(), by_name.keys().copied()) {
            for (&symbol, modules) in by_name.get(word.text()).into_iter().flatten() {
                let owners = match (Search { index, values: &values, symbol, modules }).owners(&word) {
                    Edge::Anywhere => modules.iter().copied().collect(),
                    edge => edge.modules().to_vec(),
                };
                for owner in owners.into_iter().filter(|owner| modules.contains(owner) && !word.is_marked(MARKER)) {
                    residue.entry((owner, symbol)).or_default().push(word.place());
                }
            }
        }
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
