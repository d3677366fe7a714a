//! An editor's unsaved text, laid over the files on disk.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::walk::Found;
use super::{FileKind, Workspace};

/// By real path.
pub type Buffers = FxHashMap<PathBuf, Arc<str>>;

impl Workspace {
    /// Takes each buffer for what was read. One that has no file yet joins the module of its folder.
    pub fn lay_over(&mut self, buffers: &Buffers) {
        for (path, text) in buffers.iter().filter(|(path, _)| path.starts_with(&self.root)).collect::<Vec<_>>() {
            if let Some(&id) = self.file_at.get(path) {
                if self.file(id).original() != &**text {
                    self.file_mut(id).replace(text.clone());
                }
            } else if let Some(unread) = self.unread.iter_mut().find(|found| found.path == *path) {
                unread.text = Some(Ok(text.clone()));
            } else if FileKind::of(path).0.is_parsed() && !path.exists() {
                // Nobody has said yet whether git would ignore it.
                let is_ignored = FileKind::of(path).0 == FileKind::Values;
                self.add_unsaved(Found { text: Some(Ok(text.clone())), is_ignored, ..Found::new(path.clone()) });
            }
        }
        self.regenerate();
    }
}
