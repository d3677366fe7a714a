//! Writes a plan whole or not at all.
//!
//! 1. The journal is written under its draft name, with each file's old and new text, and each move.
//! 2. Each new text is written to a hidden file beside its target. A full disk fails here.
//! 3. The journal takes its real name.
//! 4. Each hidden file is renamed over its target.
//! 5. Each file to delete is renamed to a hidden name, and then each move is made.
//! 6. The deleted files are removed, and last the journal.
//!
//! So a draft journal means that no file has been touched. Under the real one a file has been replaced
//! exactly if its hidden file is gone, and once anything has moved, every file has been replaced.

mod disk;
mod journal;
mod recover;
mod steps;
#[cfg(all(test, unix))]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use disk::Lock;
use journal::Journal;
pub use recover::{Recovery, recover};
use steps::Step;

use super::relocation::Relocations;
use crate::workspace::Workspace;

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// A file is not what it was when it was read.
    #[error("{} changed while tfmigrate ran, so nothing was written; run it again", .0.display())]
    Changed(PathBuf),
    /// A file or its folder is marked read-only.
    #[error("{} is read-only, so nothing was written; make it writable, or leave it out with `--exclude`", .0.display())]
    ReadOnly(PathBuf),
    /// The system refused a write.
    #[error("cannot write {}: {}; nothing was changed, so fix that and run again", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// An earlier write was cut short, and has not been put right.
    #[error("an earlier run was interrupted while it wrote to {root}; run `tfmigrate apply` there to recover", root = .0.display())]
    Unfinished(PathBuf),
    /// An earlier write was cut short, and cannot be put right without a person.
    #[error("{} records an interrupted write, but {}; restore the tree from version control, then delete that file", .0.display(), .1)]
    Unrecoverable(PathBuf, String),
}

pub fn write(workspace: &Workspace, relocations: &Relocations) -> Result<(), WriteError> {
    if relocations.is_empty() && !workspace.files().iter().any(|file| file.is_changed()) {
        return Ok(());
    }
    let _lock = Lock::exclusive(workspace.root());
    if let Some(path) = workspace.first_change_on_disk() {
        return Err(WriteError::Changed(path));
    }
    let journal = Journal::new(workspace, relocations);
    check(&journal)?;

    let steps = Step::all(&journal);
    let is_independent = |a: &Step, b: &Step| matches!((a, b), (Step::Prepare(_), Step::Prepare(_)));
    let mut done = 0;
    for group in steps.chunk_by(is_independent) {
        let outcome = match group {
            [step] => step.run(&journal),
            _ => group.par_iter().try_for_each(|step| step.run(&journal)),
        };
        if let Err(error) = outcome {
            take_back(&journal, &steps[..done], &group[0])?;
            return Err(error);
        }
        done += group.len();
    }
    Ok(())
}

/// Fails if what is to be moved or deleted has changed, or if anything to change is read-only.
fn check(journal: &Journal) -> Result<(), WriteError> {
    let is_read_only = |path: &&Path| disk::is_read_only(path);
    let check_writable = |paths: [Option<&Path>; 2]| {
        paths.into_iter().flatten().find(is_read_only).map_or(Ok(()), |path| Err(WriteError::ReadOnly(path.to_owned())))
    };
    for replacement in journal.replacements() {
        if replacement.is_link && !replacement.is_old() {
            return Err(WriteError::Changed(replacement.path));
        }
        check_writable([Some(&replacement.path), replacement.path.parent()])?;
    }
    for rename in journal.renames() {
        if !rename.is_ready() {
            return Err(WriteError::Changed(rename.from));
        }
        check_writable([rename.from.parent(), rename.to.parent()])?;
    }
    Ok(())
}

/// Undoes the steps that were `done` before one `failed`.
fn take_back(journal: &Journal, done: &[Step], failed: &Step) -> Result<(), WriteError> {
    match failed {
        Step::Draft | Step::Tidy(_) | Step::Finish => Ok(()),
        Step::MakeFolder(_) | Step::Prepare(_) | Step::Commit => journal.discard(),
        Step::Replace(_) | Step::Rename(_) => {
            let undo = |step: &Step| if let Step::Rename(rename) = step { rename.undo() } else { Ok(()) };
            let undone = done.iter().rev().try_for_each(undo).and_then(|()| recover::roll_back(journal));
            undone.map_err(|_| WriteError::Unfinished(journal.root.to_owned()))
        }
    }
}
