//! Migration files: changes that are recorded, so that they can be made again elsewhere.

mod catalogue;
mod parse;
mod recipes;
mod reshaping;
mod status;
mod write;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

pub use catalogue::catalogue;
pub use parse::read;
pub use status::{check_cycles, files_in_tree, in_tree, resolve};
pub use write::{Draft, next_path};

use crate::analysis::SymbolKind;
use crate::rules::operations::{Action, ArgumentPath, NamePattern, Operation, Recipe, Subject};
use crate::rules::rewrite::Rewrite;
use crate::syntax::Place;
use crate::workspace::Source;
use crate::workspace::version::Version;

#[derive(Clone)]
pub struct MigrationFile {
    /// The release that brings its changes.
    pub version: Option<Version>,
    /// The published module or the providers that it is about, if not this tree.
    pub sources: Vec<Source>,
    pub instructions: Vec<Instruction>,
}

/// A top-level block of a migration file.
#[derive(Clone)]
pub enum Instruction {
    Rename(Migration),
    Edit(Box<Recipe>, Place),
    Rewrite(Rewrite, Place),
}

impl MigrationFile {
    pub fn is_about(&self, published: &Source) -> bool {
        self.sources.iter().any(|source| source.repository == published.repository)
    }

    /// What it asks of the callers of the module in `folder`.
    pub fn operations_for(&self, folder: &Path) -> Vec<Operation> {
        let mut operations = Vec::new();
        for instruction in &self.instructions {
            match instruction {
                Instruction::Rename(rename) if rename.module == folder => {
                    operations.extend(renaming(rename.kind, &rename.from, ArgumentPath::of(&[&rename.to])));
                }
                Instruction::Edit(recipe, _) if matches!(&recipe.selector.subject, Subject::Local(own) if names(own, folder)) =>
                {
                    operations.extend_from_slice(&recipe.operations);
                }
                _ => {}
            }
        }
        operations
    }
}

/// What the files of one release ask of the callers of the module in `folder`. The catalogue, the
/// module and the user may each say the same, and a new value must not be made twice.
pub fn operations_of_release(files: &[MigrationFile], folder: &Path) -> Vec<Operation> {
    let mut operations: Vec<Operation> = Vec::new();
    for file in files {
        let mut own = file.operations_for(folder);
        if !own.is_empty() && !operations.is_empty() && file.version.is_some() {
            let earlier: FxHashSet<String> = operations.iter().map(write::spelled).collect();
            own.retain(|operation| !earlier.contains(&write::spelled(operation)));
        }
        operations.append(&mut own);
    }
    operations
}

/// Whether the label of a `module` block, which may be a glob, names `folder`.
fn names(label: &Path, folder: &Path) -> bool {
    let glob = NamePattern::parse(&label.to_string_lossy());
    label == folder || glob.is_ok_and(|glob| glob.matches(&folder.to_string_lossy()))
}

/// What the rename of a variable or an output is to the module's callers.
pub fn renaming(kind: SymbolKind, from: &str, to: ArgumentPath) -> Option<Operation> {
    let action = match kind {
        SymbolKind::Variable => Action::Rename { to, value: None, read: None },
        SymbolKind::Output => Action::Attribute { to: Some(to), read: None, report: None },
        _ => return None,
    };
    Some(Operation::new(ArgumentPath::of(&[from]), action))
}

/// One `rename` block.
#[derive(Clone, Debug)]
pub struct Migration {
    pub kind: SymbolKind,
    /// The module's folder. For a published module, the path within its repository.
    pub module: PathBuf,
    pub from: String,
    pub to: String,
    pub place: Place,
    /// Where the module is named.
    pub module_place: Place,
    /// The published module that it is about, if that is not in this tree.
    pub source: Option<Source>,
}

impl Migration {
    fn is_about_the_same_as(&self, other: &Self) -> bool {
        let type_of = |migration: &Self| migration.from.rsplit_once('.').map(|(ty, _)| ty.to_owned());
        self.kind == other.kind && self.module == other.module && type_of(self) == type_of(other)
    }

    /// The names without a resource's type.
    fn names(&self) -> (&str, &str) {
        let [from, to] = [&self.from, &self.to].map(|name| name.rsplit('.').next().unwrap_or_default());
        (from, to)
    }
}
