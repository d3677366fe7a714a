//! The record of a write that is under way.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::steps::{Rename, Replacement};
use super::{WriteError, disk};
use crate::engine::relocation::{Relocations, exists, is_within_reach};
use crate::workspace::{JOURNAL, Workspace};

/// The version of the format. Version 1 has only `files`. Every later release must go on reading both.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Document<'a> {
    version: u32,
    files: Vec<FileEntry<'a>>,
    #[serde(default)]
    deletions: Vec<DeletionEntry<'a>>,
    #[serde(default)]
    moves: Vec<MoveEntry>,
    /// The folders that the write makes, outermost first.
    #[serde(default)]
    folders: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
struct FileEntry<'a> {
    path: Name,
    /// `None` for a file that the write adds.
    before: Option<Cow<'a, str>>,
    after: Cow<'a, str>,
    /// The two texts are the targets of a symbolic link.
    #[serde(default)]
    is_link: bool,
}

#[derive(Serialize, Deserialize)]
struct DeletionEntry<'a> {
    path: Name,
    before: Cow<'a, str>,
    is_link: bool,
}

#[derive(Serialize, Deserialize)]
struct MoveEntry {
    from: Name,
    to: Name,
}

/// A path from the root.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Name {
    Text(String),
    Bytes(OsString),
}

impl Name {
    fn new(root: &Path, path: &Path) -> Self {
        let path = path.strip_prefix(root).unwrap_or(path);
        path.to_str().map_or_else(|| Self::Bytes(path.into()), |text| Self::Text(text.to_owned()))
    }

    fn path(&self) -> &Path {
        match self {
            Self::Text(text) => Path::new(text),
            Self::Bytes(bytes) => Path::new(bytes),
        }
    }
}

pub struct Journal<'a> {
    pub root: &'a Path,
    document: Document<'a>,
}

pub fn draft_path(root: &Path) -> PathBuf {
    root.join(format!("{JOURNAL}.draft"))
}

pub fn failed(path: &Path) -> impl Fn(io::Error) -> WriteError {
    move |error| WriteError::Io(path.to_owned(), error)
}

pub fn remove_if_present(path: &Path) -> Result<(), WriteError> {
    fs::remove_file(path).or_else(|error| if exists(path) { Err(failed(path)(error)) } else { Ok(()) })
}

impl<'a> Journal<'a> {
    pub fn new(workspace: &'a Workspace, relocations: &'a Relocations) -> Self {
        let root = workspace.root();
        let name = |path: &Path| Name::new(root, path);
        let mut document = Document {
            version: VERSION,
            files: Vec::new(),
            deletions: Vec::new(),
            moves: Vec::new(),
            folders: Vec::new(),
        };
        let mut arrivals: Vec<&Path> = Vec::new();
        for file in workspace.files().iter().filter(|file| file.is_changed() && !file.is_deleted) {
            let before = (!file.is_new).then(|| file.original().into());
            document.files.push(FileEntry {
                path: name(&file.path),
                before,
                after: file.text().into(),
                is_link: false,
            });
            arrivals.extend(file.is_new.then_some(&*file.path));
        }
        for link in &relocations.relinks {
            let (before, after) = (Some(link.before.as_str().into()), link.after.as_str().into());
            document.files.push(FileEntry { path: name(&link.path), before, after, is_link: true });
        }
        for deletion in &relocations.deletions {
            let before = deletion.content.as_str().into();
            document.deletions.push(DeletionEntry { path: name(&deletion.path), before, is_link: deletion.is_link });
        }
        for one in &relocations.moves {
            document.moves.push(MoveEntry { from: name(&one.from), to: name(&one.to) });
            arrivals.push(&one.to);
        }
        let missing = arrivals.into_iter().flat_map(|path| path.ancestors().skip(1).take_while(|dir| !exists(dir)));
        document.folders = missing.collect::<BTreeSet<_>>().into_iter().map(name).collect();
        Self { root, document }
    }

    /// Reads a journal. Anyone can commit one, so it is believed only about paths inside the root.
    pub fn read(root: &'a Path, path: &Path) -> Result<Self, String> {
        let bytes = if path.is_file() {
            fs::read(path).map_err(|error| format!("it cannot be read ({error})"))?
        } else {
            Vec::new()
        };
        let mut document: Document = serde_json::from_slice(&bytes).map_err(|_| "it is damaged")?;
        if !(1..=VERSION).contains(&document.version) {
            return Err("a later release of tfmigrate wrote it".to_owned());
        }
        let files = document.files.iter().map(|file| &file.path);
        let deleted = document.deletions.iter().map(|deletion| &deletion.path);
        let moved = document.moves.iter().flat_map(|one| [&one.from, &one.to]);
        if !files.chain(deleted).chain(moved).chain(&document.folders).all(|name| is_within_reach(root, name.path())) {
            return Err("it names a file that is not inside the root".to_owned());
        }
        if document.version == 1 {
            let added = document.files.iter().filter(|file| file.before.is_none());
            let folders = added.filter_map(|file| file.path.path().parent().filter(|dir| dir.file_name().is_some()));
            document.folders = folders.map(|dir| Name::new(root, dir)).collect();
        }
        Ok(Self { root, document })
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(JOURNAL)
    }

    pub fn replacements(&self) -> impl Iterator<Item = Replacement<'_>> {
        self.document.files.iter().enumerate().map(|(number, file)| {
            let path = self.root.join(file.path.path());
            let pending = path.with_file_name(format!(".tfmigrate-{number}.new"));
            Replacement { path, pending, before: file.before.as_deref(), after: &file.after, is_link: file.is_link }
        })
    }

    /// The deletions, which first only set a file aside, and then the moves.
    pub fn renames(&self) -> impl Iterator<Item = Rename<'_>> {
        let deletions = self.document.deletions.iter().enumerate().map(|(number, deletion)| Rename {
            from: self.root.join(deletion.path.path()),
            to: self.root.join(format!(".tfmigrate-{number}.deleted")),
            deleted: Some(&deletion.before),
            is_link: deletion.is_link,
        });
        deletions.chain(self.document.moves.iter().map(|one| Rename {
            from: self.root.join(one.from.path()),
            to: self.root.join(one.to.path()),
            deleted: None,
            is_link: false,
        }))
    }

    pub fn folders(&self) -> impl DoubleEndedIterator<Item = PathBuf> {
        self.document.folders.iter().map(|name| self.root.join(name.path()))
    }

    pub fn write_draft(&self) -> Result<(), WriteError> {
        let path = draft_path(self.root);
        if exists(&path) || exists(&self.path()) {
            return Err(WriteError::Unfinished(self.root.to_owned()));
        }
        // It holds the text of var files.
        let file = disk::create_private(&path).map_err(failed(&path))?;
        let mut writer = BufWriter::with_capacity(1 << 16, &file);
        let written = serde_json::to_writer(&mut writer, &self.document)
            .map_err(io::Error::from)
            .and_then(|()| writer.flush())
            .and_then(|()| file.sync_all());
        written.or_else(|error| remove_if_present(&path).and(Err(failed(&path)(error))))
    }

    pub fn commit(&self) -> Result<(), WriteError> {
        fs::rename(draft_path(self.root), self.path()).map_err(failed(&self.path()))
    }

    /// Takes the journal back to a draft, once every file is as it was.
    pub fn uncommit(&self) -> Result<(), WriteError> {
        fs::rename(self.path(), draft_path(self.root)).map_err(failed(&self.path()))
    }

    /// Removes a draft, and all that was prepared under it.
    pub fn discard(&self) -> Result<(), WriteError> {
        self.replacements().try_for_each(|replacement| replacement.remove_hidden_files())?;
        // This fails, as it should, for a folder that has anything in it.
        self.folders().rev().for_each(|dir| _ = fs::remove_dir(dir));
        remove_if_present(&draft_path(self.root))
    }
}
