//! Migration files: renames that are recorded, so that they can be made again elsewhere.

mod catalogue;
mod parse;
mod status;
mod write;

use std::path::PathBuf;

pub use catalogue::catalogue;
pub use parse::read;
pub use status::{check_cycles, in_tree, resolve};
pub use write::{Draft, next_path};

use crate::analysis::SymbolKind;
use crate::syntax::Place;
use crate::workspace::Source;
use crate::workspace::version::Version;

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
    /// The release that brings the rename.
    pub version: Option<Version>,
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
