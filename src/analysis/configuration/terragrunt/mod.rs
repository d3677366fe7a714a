//! Terragrunt's units: the module that each one runs, what it gives that module, and what it reads.

mod dependencies;
mod discover;
mod precedence;
mod unit;

use std::sync::{Arc, OnceLock};

pub use dependencies::{Dependency, Reads};
pub use precedence::Precedence;
use rustc_hash::FxHashMap;
pub use unit::Unit;

use crate::analysis::Index;
use crate::analysis::resolve::Config;
use crate::syntax::{FileId, Node};
use crate::workspace::ModuleId;

#[derive(Default)]
pub struct Units<'a> {
    pub all: Vec<Unit<'a>>,
    stacks: Vec<Arc<Config<'a>>>,
    by_module: FxHashMap<ModuleId, Vec<usize>>,
    in_doubt: Vec<usize>,
    /// By name: each unit that sets such a variable in its inputs or var files, and the entry that does.
    entries: FxHashMap<&'a str, Vec<(usize, Node<'a>)>>,
    reads: OnceLock<Reads<'a>>,
}

impl<'a> Units<'a> {
    pub(in crate::analysis) fn find(index: &Index<'a>) -> Self {
        let (configs, stacks) = discover::configurations(index);
        let mut units = Self { stacks, ..Self::default() };
        for (position, unit) in configs.into_iter().map(|config| Unit::read(index, config)).enumerate() {
            unit.module.into_iter().for_each(|module| units.by_module.entry(module).or_default().push(position));
            units.in_doubt.extend(unit.edge.is_in_doubt().then_some(position));
            let in_files = unit.var_files.iter().flat_map(|root| root.entries());
            for entry in unit.inputs().items.iter().copied().chain(in_files) {
                units.entries.entry(entry.name()).or_default().push((position, entry));
            }
            units.all.push(unit);
        }
        units
    }

    pub fn running(&self, module: ModuleId) -> impl Iterator<Item = &Unit<'a>> {
        self.by_module.get(&module).into_iter().flatten().map(|&position| &self.all[position])
    }

    /// The units whose source is not certain, and may be `module`.
    pub fn perhaps_running(&self, module: ModuleId) -> impl Iterator<Item = &Unit<'a>> {
        self.in_doubt.iter().map(|&position| &self.all[position]).filter(move |unit| unit.edge.may_reach(module))
    }

    /// Each entry of inputs or of a var file that has this name, once for each unit that it goes to.
    pub fn entries_named(&self, name: &str) -> impl Iterator<Item = (&Unit<'a>, Node<'a>)> {
        self.entries.get(name).into_iter().flatten().map(|&(position, entry)| (&self.all[position], entry))
    }

    pub fn reads(&self, index: &Index<'a>) -> &Reads<'a> {
        self.reads.get_or_init(|| Reads::find(index, self))
    }

    /// The units for which Terragrunt evaluates a file.
    pub fn loading(&self, index: &Index<'a>, file: FileId) -> impl Iterator<Item = &Unit<'a>> {
        self.reads(index).loaders.get(&file).into_iter().flatten().map(|&position| &self.all[position])
    }
}
