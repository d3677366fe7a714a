//! What is at a path that the code names. Thousands of Terragrunt units ask about the same few, in every stage.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// For each path that has been asked about: whether it is a folder, or `None` if nothing is there.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<FxHashMap<OsString, Option<bool>>>>);

impl Disk {
    pub fn has(&self, path: &Path) -> bool {
        self.look_at(path).is_some()
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        self.look_at(path) == Some(true)
    }

    fn look_at(&self, path: &Path) -> Option<bool> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *known.entry(path.into()).or_insert_with(|| path.metadata().ok().map(|found| found.is_dir()))
    }
}
