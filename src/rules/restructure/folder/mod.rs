//! Moves a folder, and mends each path that leads into it or out of it.
//!
//! The paths are mended first, wherever they are recognised. Then the model of the configuration
//! says which calls, units and reads cross the folder's edge, and each must have been among them.

mod checks;
mod code;
mod documents;
mod habits;
mod settings;
mod shift;
mod terragrunt;
mod usage;

use std::path::PathBuf;

use habits::Habits;
use rustc_hash::FxHashSet;
pub use shift::Shift;
use shift::Spelling;

use super::conclude;
use crate::analysis::{Index, Values};
use crate::rules::rename::change::Change;
use crate::rules::{FileOperation, Proposal, Rule};
use crate::syntax::{Node, Place};
use crate::workspace::{File, FileKind, ModuleId};

pub static RULE: Rule = Rule { name: "move", summary: "A folder that moves", ..Rule::DEFAULT };

struct Mover<'c, 'i, 'a> {
    index: &'i Index<'a>,
    shift: &'c Shift,
    habits: Habits,
    change: Change<'c, 'i, 'a>,
    /// The strings whose start is right afterwards.
    anchored: FxHashSet<Node<'a>>,
    /// Those of them that are right to their end, or at least as far as the moved folder.
    settled: FxHashSet<Node<'a>>,
    /// The places in the moved folder that those lead to from outside.
    entered: FxHashSet<PathBuf>,
}

/// `links` are the symbolic links of the tree, each with its target. `place` is in the folder.
pub fn propose(values: &Values, shift: &Shift, links: &[(PathBuf, String)], place: Place) -> Proposal {
    let (index, workspace) = (values.index, values.index.workspace);
    let (anchored, settled, entered) = Default::default();
    let mut mover = Mover {
        index,
        shift,
        habits: Habits::find(index, shift),
        change: Change::new(values),
        anchored,
        settled,
        entered,
    };
    let modules = mover.concerned_modules();
    mover.mend_modules(&modules);
    mover.mend_terragrunt();
    mover.mend_settings();
    mover.mend_documents();
    mover.check(&modules);
    mover.list_mentions();

    let mut operations = vec![FileOperation::Move { from: shift.from.clone(), to: shift.to.clone() }];
    for (path, old) in links {
        let target = shift.respell(path.parent().unwrap_or(path), old, Spelling::Plain);
        operations.extend((target != *old).then(|| FileOperation::Relink { path: path.clone(), target }));
    }
    let subject = format!("move {} to {}", workspace.relative(&shift.from), workspace.relative(&shift.to));
    conclude(mover.change, &RULE, place, subject, operations)
}

impl Mover<'_, '_, '_> {
    fn is_moved(&self, module: ModuleId) -> bool {
        self.shift.moves(&self.index.workspace.module(module).dir)
    }

    /// The last part of the folder's path, which any path into it must spell.
    fn folder_name(&self) -> String {
        self.shift.from.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The modules that move, all that those load, and the others that spell the folder's name.
    fn concerned_modules(&self) -> Vec<ModuleId> {
        let (workspace, name) = (self.index.workspace, self.folder_name());
        let all = || workspace.modules().iter().map(|module| module.id);
        let mut pending: Vec<ModuleId> = all().filter(|&module| self.is_moved(module)).collect();
        let mut found = FxHashSet::default();
        while let Some(module) = pending.pop() {
            if found.insert(module) {
                pending.extend(self.index.calls.made_by(module).iter().map(|call| call.callee));
            }
        }
        let may_lead_there = |file: &File| file.mentions(&name) || file.mentions("../${");
        let kinds = [FileKind::Config, FileKind::Values, FileKind::Test];
        let spells_it = |module| kinds.into_iter().flat_map(|kind| workspace.members(module, kind)).any(may_lead_there);
        all().filter(|module| found.contains(module) || spells_it(*module)).collect()
    }
}
