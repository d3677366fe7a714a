//! The renames that migration files ask for.
//!
//! Each may build on those before it. Those that cannot are made together, in one round.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::analysis::{Index, SymbolKind};
use crate::engine::Error;
use crate::engine::session::Session;
use crate::migration::{self, Migration};
use crate::rules::Proposal;
use crate::rules::rename::{self, RULE, Rename, RenameOptions, Renamer};
use crate::syntax::{FileId, Place};
use crate::workspace::{FileKind, Folders, ModuleId, Workspace};

const OPTIONS: RenameOptions = RenameOptions { is_recorded: true, alias: rename::Alias::WhereRead, cascade: false };

/// The migrations that one module has yet to see, in order.
#[derive(Default)]
struct Queue {
    migrations: Vec<Migration>,
    /// Where those are written that name the module by a glob, and so pass over it if it lacks the name.
    optional: FxHashSet<Place>,
}

impl Session<'_> {
    pub(super) fn migrations(&mut self) -> Result<(), Error> {
        if !self.project.rules.has(&RULE) {
            return Ok(());
        }
        let workspace = &self.project.workspace;
        let (migrations, mut faults) = migration::in_tree(workspace);
        let mut queues = queues(workspace, migrations);
        faults.extend(queues.values().filter_map(|queue| migration::check_cycles(&queue.migrations).err()));
        // None runs past a file that cannot be read.
        let is_unreadable =
            workspace.files_of(FileKind::Migration).any(|file| file.is_selected && file.fault().is_some());
        if !faults.is_empty() || is_unreadable {
            faults.into_iter().for_each(|fault| self.report(fault));
            return Ok(());
        }
        if !queues.is_empty() {
            self.read_surroundings(None);
        }
        while !queues.is_empty() {
            let (proposals, done) = round(&self.project.index(), &queues);
            for (dir, queue) in &mut queues {
                queue.migrations.retain(|migration| !done.contains(&(dir.clone(), migration.place)));
            }
            queues.retain(|_, queue| !queue.migrations.is_empty());
            self.settle(proposals, |_| false)?;
        }
        Ok(())
    }
}

fn queues(workspace: &Workspace, migrations: Vec<Migration>) -> BTreeMap<PathBuf, Queue> {
    let mut queues: BTreeMap<PathBuf, Queue> = BTreeMap::new();
    for migration in migrations.into_iter().filter(|migration| migration.source.is_none()) {
        let glob = Folders::parse(&migration.module).ok().filter(Folders::is_glob);
        let dirs: Vec<PathBuf> = match &glob {
            Some(glob) => {
                glob.modules(workspace).into_iter().map(|module| workspace.module(module).dir.clone()).collect()
            }
            None => vec![migration.module.clone()],
        };
        for module in dirs {
            let is_selected = workspace.module_at(&module).is_some_and(|module| workspace.is_selected(module));
            if is_selected || glob.is_none() && workspace.file(migration.place.file).is_selected {
                let queue = queues.entry(module.clone()).or_default();
                queue.optional.extend(glob.is_some().then_some(migration.place));
                queue.migrations.push(Migration { module, ..migration.clone() });
            }
        }
    }
    queues
}

/// The proposals of the migrations that wait for no other, and which those are.
fn round(index: &Index, queues: &BTreeMap<PathBuf, Queue>) -> (Vec<Proposal>, FxHashSet<(PathBuf, Place)>) {
    let (mut proposals, mut done) = (Vec::new(), FxHashSet::default());
    let mut taken: FxHashSet<(ModuleId, SymbolKind, String)> = FxHashSet::default();
    let mut ready: BTreeMap<Place, Vec<(&PathBuf, Vec<Rename>)>> = BTreeMap::new();
    for (dir, queue) in queues {
        for (position, migration) in queue.migrations.iter().enumerate() {
            let resolved = migration::resolve(index, migration, &queue.migrations[position + 1..], OPTIONS);
            let is_optional = queue.optional.contains(&migration.place);
            let renames = match resolved {
                Ok(rename) => rename::complete(index, rename.into_iter().collect(), OPTIONS),
                Err(finding) => {
                    proposals.extend((!is_optional).then(|| finding.into()));
                    Vec::new()
                }
            };
            let names =
                |rename: &Rename| [&rename.from, &rename.to].map(|name| (rename.module, rename.kind, name.clone()));
            let waits = renames.iter().flat_map(names).any(|name| taken.contains(&name));
            let is_passed_over =
                is_optional && !renames.iter().any(|rename| index.scope(rename.module).declares(rename.old()));
            if waits || !is_passed_over {
                taken.extend(renames.iter().flat_map(names));
            }
            match waits {
                true => {}
                false if is_passed_over || renames.is_empty() => _ = done.insert((dir.clone(), migration.place)),
                false => ready.entry(migration.place).or_default().push((dir, renames)),
            }
        }
    }

    let renamer = Renamer::new(index, ready.values().flatten().flat_map(|(_, renames)| renames), OPTIONS);
    // An alias copies a value, which no other change of the same round may edit.
    let (mut edited, mut copied) = (FxHashSet::<FileId>::default(), FxHashSet::<FileId>::default());
    for (&place, groups) in &ready {
        let renames =
            rename::complete_each(index, groups.iter().map(|(_, renames)| renames.clone()).collect(), OPTIONS);
        let mut found = renamer.propose_each(&renames, place);
        let edits = || found.iter().flat_map(|proposal| &proposal.fix.edits);
        let is_of_output = renames.iter().flatten().any(|rename| rename.kind == SymbolKind::Output);
        let aliases = || edits().filter(|(_, edit)| is_of_output && edit.text.contains('\n')).map(|(file, _)| *file);
        if edits().any(|(file, _)| copied.contains(file)) || aliases().any(|file| edited.contains(&file)) {
            continue;
        }
        edited.extend(edits().map(|(file, _)| *file));
        copied.extend(aliases());
        for proposal in found.iter_mut().filter(|proposal| proposal.finding.place != place) {
            proposal.finding.related.push(("asked for".into(), place));
        }
        proposals.append(&mut found);
        done.extend(groups.iter().map(|&(dir, _)| (dir.clone(), place)));
    }
    (proposals, done)
}
