//! What is left to do of each migration. There is no state file: the code tells.

use super::{Instruction, Migration, MigrationFile, read};
use crate::analysis::Index;
use crate::rules::rename::{RULE, Rename, RenameOptions, Status};
use crate::rules::{Finding, Severity};
use crate::workspace::{File, FileKind, Workspace};

/// The renames of a tree in file-name order, and the faults of its selected migration files.
pub fn in_tree(workspace: &Workspace) -> (Vec<Migration>, Vec<Finding>) {
    let (files, faults) = files_in_tree(workspace);
    let instructions = files.into_iter().flat_map(|(_, file)| file.instructions);
    (
        instructions
            .filter_map(|instruction| if let Instruction::Rename(rename) = instruction { Some(rename) } else { None })
            .collect(),
        faults,
    )
}

/// The migration files of a tree in the order of their names, and the faults of those that are selected.
pub fn files_in_tree(workspace: &Workspace) -> (Vec<(&File, MigrationFile)>, Vec<Finding>) {
    let mut files: Vec<&File> =
        workspace.files_of(FileKind::Migration).filter(|file| file.protection.is_none()).collect();
    files.sort_by_key(|file| (file.path.file_name(), &file.path));
    let (mut migrations, mut faults) = (Vec::new(), Vec::new());
    for file in files {
        match file.tree().map(|tree| read(tree.root(), file.dir().parent().unwrap_or(file.dir()))) {
            Ok(Ok(read)) => migrations.push((file, read)),
            Ok(Err(invalid)) if file.is_selected => faults.push(invalid.into_finding(&RULE)),
            _ => {}
        }
    }
    (migrations, faults)
}

/// A migration that leads back to a name that an earlier one gave up. No order could make both done.
pub fn check_cycles(migrations: &[Migration]) -> Result<(), Finding> {
    for (position, first) in migrations.iter().enumerate() {
        let (start, mut name) = first.names();
        let mut last = first;
        for later in migrations[position + 1..].iter().filter(|later| later.is_about_the_same_as(first)) {
            if name != start && later.names().0 == name {
                (name, last) = (later.names().1, later);
            }
        }
        if name == start {
            let finding = Finding::new(
                &RULE,
                Severity::Error,
                last.place,
                format!("these migrations form a cycle, back to `{start}`"),
            );
            return Err(finding.because("it starts", first.place).help("remove the renames that cancel out"));
        }
    }
    Ok(())
}

/// The rename that `migration` asks for today, given the `later` ones. `None` if they supersede it.
pub fn resolve(
    index: &Index,
    migration: &Migration,
    later: &[Migration],
    options: RenameOptions,
) -> Result<Option<Rename>, Finding> {
    let error = |message: String| Finding::new(&RULE, Severity::Error, migration.place, message);
    let missing = || {
        let message = format!("there is no module at {}", index.workspace.relative(&migration.module));
        Finding { place: migration.module_place, ..error(message) }
            .help("`module` is relative to the folder that holds `migrations/`")
    };
    let module = index.workspace.module_at(&migration.module).ok_or_else(missing)?;
    let rename_of = |migration: &Migration| Rename::new(index, module, migration.kind, &migration.from, &migration.to);
    let mut rename = rename_of(migration).map_err(error)?;
    let later = || later.iter().filter(|later| later.is_about_the_same_as(migration));
    // The old name may have been given to something else since.
    if later()
        .filter(|later| later.names().1 == rename.from)
        .filter_map(|later| rename_of(later).ok())
        .any(|reuse| matches!(reuse.status(index, options), Status::Done | Status::Aliased))
    {
        return Ok(None);
    }
    // The new name may have been renamed in turn.
    let mut onward = rename.clone();
    for later in later() {
        if !index.scope(module).declares(onward.renamed()) && later.names().0 == onward.to {
            later.names().1.clone_into(&mut onward.to);
        }
    }
    if matches!(onward.status(index, options), Status::Done | Status::Aliased) {
        rename = onward;
    }
    Ok(Some(rename))
}
