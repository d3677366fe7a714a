//! Reads the files whose names do not tell what they are for, once something turns out to need them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::read::read;
use super::walk::Found;
use super::{FileKind, ModuleId, Workspace};
use crate::syntax::Grammar;

/// A file that the code refers to, and what it is used as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub path: PathBuf,
    pub kind: FileKind,
    pub grammar: Grammar,
}

impl Workspace {
    /// The paths of the files that have not been read.
    pub fn unread_paths(&self) -> impl Iterator<Item = &Path> {
        self.unread.iter().map(|found| &*found.path)
    }

    /// Each symbolic link in the tree, with the text of its target.
    pub fn symbolic_links(&self) -> Vec<(PathBuf, String)> {
        let unread = self.unread.iter().filter(|found| found.target.is_some() || !found.is_regular);
        let broken = self.files.iter().filter(|file| file.text().is_empty()).map(|file| &file.path);
        let paths = self.links.iter().chain(unread.map(|found| &found.path)).chain(broken);
        let with_target = |path: &PathBuf| Some((path.clone(), path.read_link().ok()?.to_str()?.to_owned()));
        paths.filter_map(with_target).collect()
    }

    /// Reads those of `wanted` that exist and have not been read. Returns whether there were any.
    pub fn read_wanted(&mut self, wanted: impl IntoIterator<Item = Wanted>) -> bool {
        let real = wanted.into_iter().filter_map(|wanted| Some((super::real_path(&wanted.path).ok()?, wanted)));
        let mut missing: FxHashMap<PathBuf, Wanted> =
            real.filter(|(path, _)| !self.file_at.contains_key(path) && !path.is_dir()).collect();
        if missing.is_empty() {
            return false;
        }
        let listed: Vec<Found> = self.unread.extract_if(.., |found| missing.contains_key(&found.path)).collect();
        for found in listed {
            if let Some(Wanted { kind, grammar, .. }) = missing.remove(&found.path) {
                self.add(Found { kind, grammar, ..found });
            }
        }
        // The walk did not reach these, so they are in an ignored folder or outside the root.
        let mut unlisted: Vec<(PathBuf, Wanted)> = missing.into_iter().collect();
        unlisted.sort_by(|a, b| a.0.cmp(&b.0));
        for (path, Wanted { kind, grammar, .. }) in unlisted {
            let protection = (!path.starts_with(&self.root)).then_some(super::OUTSIDE_ROOT);
            self.add(Found {
                kind,
                grammar,
                protection,
                is_ignored: true,
                is_regular: path.is_file(),
                ..Found::new(path)
            });
        }
        true
    }

    /// Reads the unread files for which `is_candidate` holds, and keeps those whose text `is_kept`.
    pub fn read_unread(
        &mut self,
        is_candidate: impl Fn(&Path, FileKind) -> bool + Sync,
        is_kept: impl Fn(&str, FileKind) -> bool + Sync,
    ) {
        self.unread.par_iter_mut().filter(|found| is_candidate(&found.path, found.kind)).for_each(|found| {
            let text = found.text.take().unwrap_or_else(|| read(&found.path, found.is_regular));
            found.text = text.ok().filter(|text| is_kept(text, found.kind)).map(Ok);
        });
        let kept: Vec<Found> =
            self.unread.extract_if(.., |found| found.text.is_some() && is_candidate(&found.path, found.kind)).collect();
        for found in kept {
            self.add(found);
        }
    }

    /// Reads documents, scripts and CI files.
    pub fn read_prose(&mut self) {
        self.read_unread(|_, kind| kind == FileKind::Prose, |_, _| true);
    }

    /// Takes a file away from the module that was given it only for being the nearest.
    pub fn detach(&mut self, file: crate::syntax::FileId, module: ModuleId) {
        self.file_mut(file).modules.retain(|&other| other != module);
        self.modules[module.index()].members.retain(|member| member.file != file);
    }

    pub fn mark_as_fragment(&mut self, module: ModuleId) {
        self.modules[module.index()].is_fragment = true;
    }
}
