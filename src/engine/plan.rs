//! The outcome of a run: what was found, and the new text of each file.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::diagnostic::{Diagnostic, Reported, Sources};
use super::preview::{self, Preview};
use super::relocation::{self, Relocations};
use super::write::{self, WriteError};
use crate::rules::Severity;
use crate::workspace::{File, Workspace};

/// A file that a plan changes or adds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FileChange<'a> {
    /// Its absolute path.
    pub path: &'a Path,
    /// Its text now; `None` for a new file.
    pub before: Option<&'a str>,
    /// Its text once the plan is written.
    pub after: &'a str,
    /// Git ignores it, so it may hold secrets and should not be shown.
    pub is_ignored: bool,
}

/// The result of a run, held in memory until it is written.
pub struct Plan {
    pub(crate) workspace: Workspace,
    pub(crate) records: Vec<Reported>,
    pub(super) relocations: Relocations,
    /// The root of an earlier write that was cut short. No rule has run.
    pub(crate) unfinished: Option<PathBuf>,
    is_written: bool,
}

impl Plan {
    pub(super) fn new(
        mut workspace: Workspace,
        mut records: Vec<Reported>,
        relocations: Relocations,
        unfinished: Option<PathBuf>,
    ) -> Self {
        records.sort_by_key(|record| record.finding.place);
        records.dedup_by(|a, b| {
            a.finding.place == b.finding.place
                && a.finding.rule_name() == b.finding.rule_name()
                && a.finding.message == b.finding.message
        });
        mark_relocated_files(&mut workspace, &relocations);
        Self { workspace, records, relocations, unfinished, is_written: false }
    }

    /// The changes, errors and notes, by file and line.
    pub fn diagnostics(&self) -> Vec<Diagnostic<'_>> {
        let sources = self.sources();
        self.records.iter().map(|record| sources.diagnostic(record)).collect()
    }

    /// The files whose text would change, and the new ones. Their paths are from before any move.
    pub fn changes(&self) -> impl Iterator<Item = FileChange<'_>> {
        self.edited_files().map(|file| FileChange {
            path: &file.path,
            before: (!file.is_new).then(|| file.original()),
            after: file.text(),
            is_ignored: file.is_private,
        })
    }

    /// The old and the new path of each file that would move.
    pub fn moves(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.relocations.moved_files.iter().map(|moved| (&*moved.from, &*moved.to))
    }

    /// The files that would be deleted.
    pub fn deletions(&self) -> impl Iterator<Item = &Path> {
        self.relocations.deletions.iter().map(|deletion| &*deletion.path)
    }

    /// Whether something is left that only a person can do.
    pub fn needs_attention(&self) -> bool {
        self.unfinished.is_some() || self.records.iter().any(|record| record.finding.severity == Severity::Error)
    }

    /// Writes every change or none. It fails if any file has changed on disk since it was read.
    pub fn write(&mut self) -> Result<(), WriteError> {
        if let Some(root) = &self.unfinished {
            return Err(WriteError::Unfinished(root.clone()));
        }
        if !self.is_written {
            write::write(&self.workspace, &self.relocations)?;
        }
        self.is_written = true;
        Ok(())
    }

    pub(crate) fn sources(&self) -> Sources<'_> {
        Sources::new(&self.workspace).once_written(self.is_written)
    }

    fn edited_files(&self) -> impl Iterator<Item = &File> {
        self.workspace.files().iter().filter(|file| file.is_changed() && !file.is_deleted)
    }

    /// Each file that is edited, added, moved or deleted, once.
    pub(crate) fn changed_files(&self) -> impl Iterator<Item = &Path> {
        let paths = self.edited_files().map(|file| &*file.path).chain(self.relocations.paths());
        let mut seen = FxHashSet::default();
        paths.filter(move |path| self.relocations.is_empty() || seen.insert(*path))
    }

    pub(crate) fn previews(&self) -> Vec<Preview<'_>> {
        let edited = self
            .edited_files()
            .map(|file| Preview::of_edit(file, file.original(), file.text().into(), |span| file.to_current(span)));
        preview::with_relocations(edited.collect(), &self.relocations)
    }
}

fn mark_relocated_files(workspace: &mut Workspace, relocations: &Relocations) {
    for moved in &relocations.moved_files {
        if let Some(id) = relocation::file_at(workspace, &moved.from).map(|file| file.id) {
            workspace.file_mut(id).moved_to = Some(moved.to.clone());
        }
    }
    for deletion in &relocations.deletions {
        if let Some(id) = relocation::file_at(workspace, &deletion.path).map(|file| file.id) {
            workspace.file_mut(id).is_deleted = true;
        }
    }
}
