//! Finds and reads the files of a tree, one task a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::read::read;
use super::{Fault, FileKind};
use crate::syntax::Grammar;

const SKIPPED: [&str; 4] = [".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack"];

pub struct Found {
    pub path: PathBuf,
    /// What the path leads to, if it is a symbolic link.
    pub target: Option<PathBuf>,
    pub kind: FileKind,
    pub grammar: Grammar,
    pub is_ignored: bool,
    pub is_regular: bool,
    /// `None` for prose, which is read later or never.
    pub text: Option<Result<Arc<str>, Fault>>,
}

/// The ignore rules in force in a folder, the innermost first.
struct Rules<'a> {
    own: Gitignore,
    outer: Option<&'a Rules<'a>>,
}

impl<'a> Rules<'a> {
    /// The rules that hold for a whole repository, from outside its files.
    fn excludes(top: &Path) -> Self {
        let mut excludes = GitignoreBuilder::new(top);
        for file in ignore::gitignore::gitconfig_excludes_path().into_iter().chain([top.join(".git/info/exclude")]) {
            excludes.add(file);
        }
        Self { own: excludes.build().unwrap_or_else(|_| Gitignore::empty()), outer: None }
    }

    fn inside(&'a self, dir: &Path) -> Self {
        let file = dir.join(".gitignore");
        // Opening a FIFO would block.
        let own = if file.is_file() { Gitignore::new(file).0 } else { Gitignore::empty() };
        Self { own, outer: Some(self) }
    }

    fn skip(&self, dir: &Path) -> bool {
        SKIPPED.iter().any(|name| dir.ends_with(name)) || self.ignore(dir, true)
    }

    fn ignore(&self, path: &Path, is_dir: bool) -> bool {
        let levels = std::iter::successors(Some(self), |rules| rules.outer);
        let mut verdicts = levels.map(|rules| rules.own.matched(path, is_dir));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// The files under `root` in a stable order. An ignored folder is entered only if it leads to `wanted`.
pub fn walk(root: &Path, wanted: &[PathBuf]) -> Vec<Found> {
    let top = super::top_level(root).unwrap_or(root);
    let above: Vec<&Path> = root.ancestors().skip(1).take_while(|dir| dir.starts_with(top)).collect();
    descend(&above, root, &Rules::excludes(top), wanted)
}

/// Gathers the rules of the folders between the top of the repository and `root`.
fn descend(above: &[&Path], root: &Path, outer: &Rules, wanted: &[PathBuf]) -> Vec<Found> {
    match above {
        [rest @ .., dir] => descend(rest, root, &outer.inside(dir), wanted),
        [] => folder(root, outer, wanted),
    }
}

/// Whether a file is ignored, or outside the repository. For a link's target, which the walk may never reach.
pub fn is_hidden(top: &Path, file: &Path) -> bool {
    fn below(dir: &Path, file: &Path, outer: &Rules) -> bool {
        let rules = outer.inside(dir);
        match file.ancestors().find(|next| next.parent() == Some(dir)) {
            Some(next) if next == file => rules.ignore(file, false),
            Some(next) => rules.skip(next) || below(next, file, &rules),
            None => true,
        }
    }
    below(top, file, &Rules::excludes(top))
}

fn folder(dir: &Path, outer: &Rules, wanted: &[PathBuf]) -> Vec<Found> {
    let mut found = Vec::new();
    let mut entries = Vec::new();
    for entry in WalkDir::new(dir).min_depth(1).max_depth(1) {
        match entry {
            Ok(entry) => entries.push((entry.file_type(), entry.into_path())),
            Err(error) => found.push(unlisted(dir, &error)),
        }
    }
    entries.sort_unstable_by(|(_, a), (_, b)| a.as_os_str().cmp(b.as_os_str()));
    let has_own = entries.iter().any(|(file_type, path)| file_type.is_file() && path.ends_with(".gitignore"));
    let own = has_own.then(|| outer.inside(dir));
    let rules = own.as_ref().unwrap_or(outer);

    let mut folders = Vec::new();
    for (file_type, path) in entries {
        if file_type.is_dir() {
            if !rules.skip(&path) || wanted.iter().any(|inner| inner.starts_with(&path)) {
                folders.push(path);
            }
        } else if let Some((kind, grammar)) = FileKind::of(&path) {
            let target = file_type.is_symlink().then(|| path.canonicalize().ok()).flatten();
            let is_regular = target.as_ref().map_or(file_type.is_file(), |target| target.is_file());
            let is_ignored = rules.ignore(&path, false);
            let text = (kind != FileKind::Prose).then(|| read(&path, is_regular));
            found.push(Found { path, target, kind, grammar, is_ignored, is_regular, text });
        }
    }
    let nested: Vec<Vec<Found>> = folders.par_iter().map(|dir| folder(dir, rules, wanted)).collect();
    found.extend(nested.into_iter().flatten());
    found
}

/// A folder that cannot be listed may hold callers, so it stands in the tree as an unreadable file.
fn unlisted(dir: &Path, error: &walkdir::Error) -> Found {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Found {
        path: dir.join("*.tf"),
        target: None,
        kind: FileKind::Config,
        grammar: Grammar::Hcl,
        is_ignored: false,
        is_regular: false,
        text: Some(Err(Fault::Unreadable(cause))),
    }
}
