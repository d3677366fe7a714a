//! The steps of a write, each of which the disk makes whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use super::journal::{Journal, failed, remove_if_present};
use super::{WriteError, disk};
use crate::engine::relocation::exists;

pub enum Step<'j> {
    Draft,
    MakeFolder(PathBuf),
    Prepare(Replacement<'j>),
    Commit,
    Replace(Replacement<'j>),
    Rename(Rename<'j>),
    Tidy(Rename<'j>),
    Finish,
}

impl<'j> Step<'j> {
    pub fn all(journal: &'j Journal) -> Vec<Self> {
        let mut steps = vec![Self::Draft];
        steps.extend(journal.folders().map(Self::MakeFolder));
        steps.extend(journal.replacements().map(Self::Prepare));
        steps.push(Self::Commit);
        steps.extend(journal.replacements().map(Self::Replace));
        steps.extend(journal.renames().map(Self::Rename));
        steps.extend(Self::last(journal));
        steps
    }

    /// Those that are left once every file is in its place.
    pub fn last(journal: &'j Journal) -> impl Iterator<Item = Self> {
        journal.renames().map(Self::Tidy).chain([Self::Finish])
    }

    pub fn run(&self, journal: &Journal) -> Result<(), WriteError> {
        let unfinished = |_| WriteError::Unfinished(journal.root.to_owned());
        match self {
            Self::Draft => journal.write_draft(),
            Self::MakeFolder(dir) => fs::create_dir_all(dir).map_err(failed(dir)),
            Self::Prepare(replacement) => replacement.prepare(),
            Self::Commit => journal.commit(),
            Self::Replace(replacement) => replacement.replace(),
            Self::Rename(rename) => rename.make(),
            Self::Tidy(rename) => rename.tidy(journal.root).map_err(unfinished),
            Self::Finish => remove_if_present(&journal.path()).map_err(unfinished),
        }
    }
}

/// A file that gets new text, or a link that gets a new target.
pub struct Replacement<'j> {
    pub path: PathBuf,
    /// The hidden file that holds the new text until it is renamed.
    pub pending: PathBuf,
    /// `None` for a file that the write adds.
    pub before: Option<&'j str>,
    pub after: &'j str,
    pub is_link: bool,
}

impl Replacement<'_> {
    fn restoring(&self) -> PathBuf {
        self.pending.with_extension("old")
    }

    pub fn is_old(&self) -> bool {
        disk::holds(&self.path, self.before, self.is_link)
    }

    pub fn is_new(&self) -> bool {
        disk::holds(&self.path, Some(self.after), self.is_link)
    }

    pub fn is_prepared(&self) -> bool {
        disk::holds(&self.pending, Some(self.after), self.is_link)
    }

    pub fn was_replaced(&self) -> bool {
        !exists(&self.pending) && !self.is_old()
    }

    pub fn prepare(&self) -> Result<(), WriteError> {
        self.write_beside(&self.pending, self.after)
    }

    pub fn replace(&self) -> Result<(), WriteError> {
        fs::rename(&self.pending, &self.path).map_err(failed(&self.path))
    }

    pub fn restore(&self) -> Result<(), WriteError> {
        let Some(before) = self.before else { return remove_if_present(&self.path) };
        remove_if_present(&self.restoring())?;
        self.write_beside(&self.restoring(), before)?;
        fs::rename(self.restoring(), &self.path).map_err(failed(&self.path))
    }

    pub fn remove_hidden_files(&self) -> Result<(), WriteError> {
        remove_if_present(&self.pending)?;
        remove_if_present(&self.restoring())
    }

    fn write_beside(&self, path: &Path, content: &str) -> Result<(), WriteError> {
        let create = if self.is_link { disk::link_like } else { disk::create_like };
        create(&self.path, path, content).map_err(failed(&self.path))
    }
}

/// A move, or a deletion, which is a move to a hidden name until all else is done.
pub struct Rename<'j> {
    pub from: PathBuf,
    pub to: PathBuf,
    /// What the file holds, if this is a deletion.
    pub deleted: Option<&'j str>,
    pub is_link: bool,
}

impl Rename<'_> {
    pub fn was_made(&self) -> bool {
        if self.deleted.is_some() {
            exists(&self.to) || !exists(&self.from)
        } else {
            exists(&self.to) && !exists(&self.from)
        }
    }

    /// Whether it can be made with nothing lost.
    pub fn is_ready(&self) -> bool {
        !exists(&self.to) && exists(&self.from) && self.holds_deleted_text(&self.from)
    }

    fn holds_deleted_text(&self, path: &Path) -> bool {
        self.deleted.is_none_or(|content| disk::holds(path, Some(content), self.is_link))
    }

    pub fn make(&self) -> Result<(), WriteError> {
        // A rename would overwrite a file that has appeared.
        if exists(&self.to) {
            return Err(WriteError::Changed(self.to.clone()));
        }
        fs::rename(&self.from, &self.to).map_err(failed(&self.from))
    }

    pub fn undo(&self) -> Result<(), WriteError> {
        fs::rename(&self.to, &self.from).map_err(failed(&self.from))
    }

    /// Removes a deleted file for good, and as git does, the folders that are left empty.
    fn tidy(&self, root: &Path) -> Result<(), WriteError> {
        if self.deleted.is_some() && self.holds_deleted_text(&self.to) {
            remove_if_present(&self.to)?;
        }
        for dir in self.from.ancestors().skip(1).take_while(|&dir| dir != root) {
            if fs::remove_dir(dir).is_err() && exists(dir) {
                break;
            }
        }
        Ok(())
    }
}
