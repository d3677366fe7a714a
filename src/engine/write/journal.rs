//! The record of a write that is under way, and the steps of that write.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::WriteError;
use crate::workspace::JOURNAL;

/// The version of the format. Every later release must go on reading this one.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Document<'a> {
    version: u32,
    files: Vec<Entry<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<'a> {
    /// From the root.
    path: Name,
    /// `None` for a file that the write adds.
    pub before: Option<Cow<'a, str>>,
    pub after: Cow<'a, str>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Name {
    Text(String),
    Bytes(OsString),
}

impl<'a> Entry<'a> {
    pub fn new(path: &Path, before: Option<&'a str>, after: &'a str) -> Self {
        let path = path.to_str().map_or_else(|| Name::Bytes(path.into()), |text| Name::Text(text.to_owned()));
        Self { path, before: before.map(Cow::Borrowed), after: after.into() }
    }

    fn path(&self) -> &Path {
        match &self.path {
            Name::Text(text) => Path::new(text),
            Name::Bytes(bytes) => Path::new(bytes),
        }
    }
}

pub struct Journal<'a> {
    root: &'a Path,
    document: Document<'a>,
}

/// A file of the journal, on disk.
pub struct Target<'j> {
    pub entry: &'j Entry<'j>,
    pub path: PathBuf,
    /// The hidden file that holds the new text until it is renamed.
    pub pending: PathBuf,
}

pub fn draft_path(root: &Path) -> PathBuf {
    root.join(format!("{JOURNAL}.draft"))
}

fn failed(path: &Path) -> impl Fn(io::Error) -> WriteError {
    move |error| WriteError::Io(path.to_owned(), error)
}

pub fn remove_if_present(path: &Path) -> Result<(), WriteError> {
    fs::remove_file(path)
        .or_else(|error| if path.symlink_metadata().is_err() { Ok(()) } else { Err(failed(path)(error)) })
}

impl<'a> Journal<'a> {
    pub fn new(root: &'a Path, files: Vec<Entry<'a>>) -> Self {
        Self { root, document: Document { version: VERSION, files } }
    }

    /// Reads a journal. Anyone can commit one, so it is believed only about paths inside the root.
    pub fn read(root: &'a Path, path: &Path) -> Result<Self, String> {
        let bytes = if path.is_file() {
            fs::read(path).map_err(|error| format!("it cannot be read ({error})"))?
        } else {
            Vec::new()
        };
        let document: Document = serde_json::from_slice(&bytes).map_err(|_| "it is damaged")?;
        let is_inside = |entry: &Entry| {
            let is_plain = entry
                .path()
                .components()
                .all(|part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git")));
            let path = root.join(entry.path());
            let existing = path.ancestors().skip(1).find(|dir| dir.symlink_metadata().is_ok());
            is_plain
                && entry.path().file_name().is_some()
                && existing.is_some_and(|dir| dir.canonicalize().is_ok_and(|real| real == dir))
        };
        match document {
            Document { version: VERSION, ref files } if files.iter().all(is_inside) => Ok(Self { root, document }),
            Document { version: VERSION, .. } => Err("it names a file that is not inside the root".to_owned()),
            _ => Err("a later release of tfmigrate wrote it".to_owned()),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(JOURNAL)
    }

    pub fn targets(&self) -> impl Iterator<Item = Target<'_>> {
        self.document.files.iter().enumerate().map(|(number, entry)| {
            let path = self.root.join(entry.path());
            Target { entry, pending: path.with_file_name(format!(".tfmigrate-{number}.new")), path }
        })
    }

    pub fn write_draft(&self) -> Result<(), WriteError> {
        let path = draft_path(self.root);
        if [&path, &self.path()].iter().any(|journal| journal.symlink_metadata().is_ok()) {
            return Err(WriteError::Unfinished(self.root.to_owned()));
        }
        // It holds the text of var files, so only its owner may read it.
        let file = fs::File::options().write(true).create_new(true).mode(0o600).open(&path).map_err(failed(&path))?;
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

    /// Takes the journal back to a draft, once every target is as it was.
    pub fn uncommit(&self) -> Result<(), WriteError> {
        fs::rename(self.path(), draft_path(self.root)).map_err(failed(&self.path()))
    }

    /// Removes a draft, and all that was prepared under it.
    pub fn discard(&self) -> Result<(), WriteError> {
        for target in self.targets() {
            remove_if_present(&target.pending)?;
            remove_if_present(&target.restoring())?;
            if let (None, Some(dir)) = (&target.entry.before, target.path.parent()) {
                // This fails, as it should, unless the folder was made for the file alone.
                let _ = fs::remove_dir(dir);
            }
        }
        remove_if_present(&draft_path(self.root))
    }

    pub fn finish(&self) -> Result<(), WriteError> {
        remove_if_present(&self.path()).map_err(|_| WriteError::Unfinished(self.root.to_owned()))
    }
}

impl Target<'_> {
    fn restoring(&self) -> PathBuf {
        self.pending.with_extension("old")
    }

    pub fn prepare(&self) -> Result<(), WriteError> {
        self.write_beside(&self.pending, &self.entry.after).map_err(failed(&self.path))
    }

    pub fn replace(&self) -> Result<(), WriteError> {
        fs::rename(&self.pending, &self.path).map_err(failed(&self.path))
    }

    pub fn restore(&self) -> Result<(), WriteError> {
        let Some(before) = &self.entry.before else { return remove_if_present(&self.path) };
        remove_if_present(&self.restoring())?;
        self.write_beside(&self.restoring(), before)
            .and_then(|()| fs::rename(self.restoring(), &self.path))
            .map_err(failed(&self.path))
    }

    /// Writes `text` to `path`, with the owner and permissions of the target.
    fn write_beside(&self, path: &Path, text: &str) -> io::Result<()> {
        let existing = self.path.metadata().ok();
        if let (None, Some(dir)) = (&existing, path.parent()) {
            fs::create_dir_all(dir)?;
        }
        let mode = if existing.is_some() { 0o600 } else { 0o666 };
        let mut file = fs::File::options().write(true).create_new(true).mode(mode).open(path)?;
        file.write_all(text.as_bytes())?;
        existing.map_or(Ok(()), |metadata| {
            // Only root may give a file away; anyone else's copy is theirs, as an editor's would be.
            let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()));
            file.set_permissions(metadata.permissions())
        })
    }
}
