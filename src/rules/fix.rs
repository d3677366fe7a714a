//! What a rule offers to do.

use std::path::{Path, PathBuf};

use super::Text;
use crate::syntax::{Edit, Edited, FileId, Place};

/// Edits over any number of files.
pub type Edits = Vec<(FileId, Edit)>;

/// A change to the tree, made whole or not at all.
#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub edits: Edits,
    /// Made after the edits, so one fix can edit a file and move it.
    pub operations: Vec<FileOperation>,
    /// The code that it removes on purpose. No other comment may be lost.
    pub discards: Vec<Place>,
    /// The files whose respelling of 0.11 syntax, staged beforehand, is part of it.
    pub adopts: Vec<FileId>,
    /// The files to lay out whole as `terraform fmt` does, and not only around the edits.
    pub reformats: Vec<FileId>,
    pub applicability: Applicability,
    /// It is one of many that each stand alone, so an ignore comment or `--exclude` drops it in
    /// silence. Any other fix is refused with an error there.
    pub is_splittable: bool,
}

/// Paths are absolute, and are those from before any move: a file that is created in a folder moves with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileOperation {
    Create {
        path: PathBuf,
        text: String,
    },
    /// Moves a file of any kind, a link, or a folder with all that is in it.
    Move {
        from: PathBuf,
        to: PathBuf,
    },
    /// Deletes a text file, comments and all, or a link.
    Delete {
        path: PathBuf,
    },
    /// Points a symbolic link at another target.
    Relink {
        path: PathBuf,
        target: String,
    },
}

impl FileOperation {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let (first, second) = match self {
            Self::Move { from, to } => (from, Some(to)),
            Self::Create { path, .. } | Self::Delete { path } | Self::Relink { path, .. } => (path, None),
        };
        [first].into_iter().chain(second).map(PathBuf::as_path)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Applicability {
    #[default]
    Proved,
    /// No evidence proves it, so it is made only on request, and then reported with this message.
    Suggested(Text),
}

impl Fix {
    pub fn splittable(self) -> Self {
        Self { is_splittable: true, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.operations.is_empty() && self.adopts.is_empty() && self.reformats.is_empty()
    }

    pub fn is_suggested(&self) -> bool {
        self.applicability != Applicability::Proved
    }

    /// The files whose text it changes, perhaps with repeats.
    pub fn files(&self) -> impl Iterator<Item = FileId> {
        self.edits.iter().map(|(file, _)| *file).chain(self.adopts.iter().chain(&self.reformats).copied())
    }
}

impl From<Edits> for Fix {
    fn from(edits: Edits) -> Self {
        Self { edits, ..Self::default() }
    }
}

impl From<Edited> for Fix {
    fn from(Edited { edits, discards }: Edited) -> Self {
        Self { edits, discards, ..Self::default() }
    }
}

impl FromIterator<(FileId, Edit)> for Fix {
    fn from_iter<I: IntoIterator<Item = (FileId, Edit)>>(edits: I) -> Self {
        Edits::from_iter(edits).into()
    }
}
