//! The trees that the open documents are in.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::engine::Reach;
use crate::workspace::{Buffers, top_level};
use crate::{Error, Options, Project};

pub struct Projects {
    /// The editor's own folders, which are the roots of what is in no repository.
    folders: Vec<PathBuf>,
    /// By root: the tree as it was on disk, kept so that a keystroke costs no reading.
    kept: FxHashMap<PathBuf, Project>,
}

impl Projects {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Self { folders, kept: FxHashMap::default() }
    }

    fn root_of<'p>(&'p self, path: &'p Path) -> &'p Path {
        let folder = self.folders.iter().find(|folder| path.starts_with(folder));
        let dir = path.parent().unwrap_or(path);
        folder.and_then(|folder| top_level(folder)).or(top_level(dir)).or(folder.map(PathBuf::as_path)).unwrap_or(dir)
    }

    fn options(&self, path: &Path) -> Options {
        let root = self.root_of(path).to_owned();
        Options { paths: vec![root.clone()], root: Some(root), ..Options::default() }
    }

    /// The tree as it is on disk now. An edit to other files must never come from an older one.
    pub fn fresh(&self, path: &Path, buffers: &Buffers) -> Result<Project, Error> {
        Project::read(&self.options(path), Reach::OtherTools, buffers)
    }

    /// The tree as it was when a file was last saved.
    pub fn recent(&mut self, path: &Path, buffers: &Buffers) -> Result<Project, Error> {
        let options = self.options(path);
        let kept = match self.kept.entry(self.root_of(path).to_owned()) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(slot) => slot.insert(Project::load(&options)?.warmed_up()),
        };
        let mut project = kept.clone();
        project.workspace.lay_over(buffers);
        Ok(project)
    }

    pub fn forget(&mut self) {
        self.kept.clear();
    }
}
