//! Writes a plan whole or not at all.
//!
//! 1. The journal is written under its draft name, with each file's old and new text.
//! 2. Each new text is written to a hidden file beside its target. A full disk fails here.
//! 3. The journal takes its real name.
//! 4. Each hidden file is renamed over its target.
//! 5. The journal is removed.
//!
//! So a draft journal means that no target has been touched, and under the real one a target has
//! been replaced exactly if its hidden file is gone.

mod journal;
mod recover;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use journal::{Entry, Journal};
pub use recover::{Recovery, recover};

use crate::workspace::{File, Workspace};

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
    #[error("cannot write {}: {}; nothing was changed, so mend that and run again", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// An earlier write was cut short, and has not been put right.
    #[error("a write under {root} was cut short; run `tfmigrate apply` with that root to put it right", root = .0.display())]
    Unfinished(PathBuf),
    /// An earlier write was cut short, and cannot be put right without a person.
    #[error("{} records a write that was cut short, but {}; restore the tree from version control, then delete that file", .0.display(), .1)]
    Unrecoverable(PathBuf, String),
}

/// Keeps other runs on the same root from writing, or from reading while this one writes.
/// The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "held until it is dropped")] Option<fs::File>);

impl Lock {
    pub fn shared(root: &Path) -> Self {
        Self::take(root, fs::File::lock_shared)
    }

    fn exclusive(root: &Path) -> Self {
        Self::take(root, fs::File::lock)
    }

    /// Some network file systems have no locks. There, creating the journal still keeps writers apart.
    fn take(root: &Path, lock: fn(&fs::File) -> io::Result<()>) -> Self {
        Self(fs::File::open(root).ok().filter(|dir| lock(dir).is_ok()))
    }
}

pub fn write(workspace: &Workspace) -> Result<(), WriteError> {
    let changed: Vec<&File> = workspace.files().iter().filter(|file| file.is_changed()).collect();
    if changed.is_empty() {
        return Ok(());
    }
    let root = workspace.root();
    let _lock = Lock::exclusive(root);
    if let Some(path) = workspace.first_change_on_disk() {
        return Err(WriteError::Changed(path));
    }
    let is_read_only = |path: &&Path| path.metadata().is_ok_and(|metadata| metadata.permissions().readonly());
    if let Some(path) = changed.iter().flat_map(|file| [&*file.path, file.dir()]).find(is_read_only) {
        return Err(WriteError::ReadOnly(path.to_owned()));
    }

    let entries = changed.iter().map(|file| {
        Entry::new(
            file.path.strip_prefix(root).unwrap_or(&file.path),
            (!file.is_new).then(|| file.original()),
            file.text(),
        )
    });
    let journal = Journal::new(root, entries.collect());
    journal.write_draft()?;
    let prepared = journal
        .targets()
        .collect::<Vec<_>>()
        .par_iter()
        .try_for_each(|target| target.prepare())
        .and_then(|()| journal.commit());
    if let Err(error) = prepared {
        journal.discard()?;
        return Err(error);
    }
    if let Err(error) = journal.targets().try_for_each(|target| target.replace()) {
        recover::roll_back(&journal).map_err(|_| WriteError::Unfinished(root.to_owned()))?;
        return Err(error);
    }
    journal.finish()
}

/// Whether the file at `path` has this text or, for `None`, is absent.
fn holds(path: &Path, text: Option<&str>) -> bool {
    match (path.symlink_metadata(), text) {
        (Ok(metadata), Some(text)) => {
            metadata.is_file()
                && metadata.len() == text.len() as u64
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        }
        (found, text) => found.is_err() && text.is_none(),
    }
}
