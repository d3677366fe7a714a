//! Finds and reads the files of a tree, one task a folder.
//!
//! The ignore files decide which folders to enter. They are only a first opinion: in a repository,
//! git has the last word (see `checkout.rs`).

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::read::read;
use super::{Fault, FileKind, git};
use crate::syntax::Grammar;

/// Git's own folder, and those that tools fill with copies.
const CACHES: [&str; 4] = [".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack"];

#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    /// What the path leads to, if it is a symbolic link.
    pub target: Option<PathBuf>,
    pub kind: FileKind,
    pub grammar: Grammar,
    pub is_ignored: bool,
    pub is_regular: bool,
    /// Why nothing may change it, if so.
    pub protection: Option<&'static str>,
    /// `None` for a file that is read later or never.
    pub text: Option<Result<Arc<str>, Fault>>,
}

impl Found {
    /// An ordinary file that is yet to be read.
    pub fn new(path: PathBuf) -> Self {
        let (kind, grammar) = FileKind::of(&path);
        Self { path, target: None, kind, grammar, is_ignored: false, is_regular: true, protection: None, text: None }
    }
}

#[derive(Default)]
pub struct Listing {
    /// In a stable order, those of one folder together.
    pub files: Vec<Found>,
    /// The folders that an ignore file matches, and that were not entered.
    pub skipped: Vec<PathBuf>,
    /// The folders with a `.git` of their own, which were not entered either.
    pub checkouts: Vec<PathBuf>,
}

impl Listing {
    pub fn append(&mut self, mut other: Self) {
        self.files.append(&mut other.files);
        self.skipped.append(&mut other.skipped);
        self.checkouts.append(&mut other.checkouts);
    }
}

pub struct Walk<'w> {
    /// Whether to enter a folder although it is ignored.
    pub enters: &'w (dyn Fn(&Path) -> bool + Sync),
}

impl Walk<'_> {
    pub fn list(&self, start: &Path) -> Listing {
        let top = git::top_level(start).unwrap_or(start);
        let above: Vec<&Path> = start.ancestors().skip(1).take_while(|dir| dir.starts_with(top)).collect();
        self.descend(&above, start, &Rules::excludes(top))
    }

    /// Gathers the rules of the folders between the top of the repository and `start`.
    fn descend(&self, above: &[&Path], start: &Path, outer: &Rules) -> Listing {
        match above {
            [rest @ .., dir] => self.descend(rest, start, &outer.inside(dir, true)),
            [] => self.folder(start, outer, true),
        }
    }

    fn folder(&self, dir: &Path, outer: &Rules, is_start: bool) -> Listing {
        let mut listing = Listing::default();
        let mut entries = Vec::new();
        for entry in WalkDir::new(dir).min_depth(1).max_depth(1) {
            match entry {
                Ok(entry) => entries.push((entry.file_type(), entry.into_path())),
                Err(error) => listing.files.push(unlisted(dir, &error)),
            }
        }
        entries.sort_unstable_by(|(_, a), (_, b)| a.as_os_str().cmp(b.as_os_str()));
        let has = |name: &str| entries.iter().any(|(_, path)| name_of(path, dir) == name.as_bytes());
        if !is_start && has(".git") {
            return Listing { checkouts: vec![dir.to_owned()], ..Listing::default() };
        }
        let rules = outer.inside(dir, has(".gitignore"));

        let mut folders = Vec::new();
        for (file_type, path) in entries {
            if file_type.is_dir() {
                let is_cache = CACHES.iter().any(|cache| name_of(&path, dir) == cache.as_bytes());
                match (is_cache || rules.matches(&path, true)) && !(self.enters)(&path) {
                    true => listing.skipped.extend((!is_cache).then_some(path)),
                    false => folders.push(path),
                }
                continue;
            }
            let mut found = Found::new(path);
            found.target = file_type.is_symlink().then(|| super::real_path(&found.path).ok()).flatten();
            found.is_regular = found.target.as_ref().map_or(file_type.is_file(), |target| target.is_file());
            found.is_ignored = rules.is_ignored || rules.matches(&found.path, false);
            found.text = found.kind.is_parsed().then(|| read(&found.path, found.is_regular));
            listing.files.push(found);
        }
        let nested: Vec<Listing> = folders.par_iter().map(|dir| self.folder(dir, &rules, false)).collect();
        listing.files.reserve_exact(nested.iter().map(|inner| inner.files.len()).sum());
        nested.into_iter().for_each(|inner| listing.append(inner));
        listing
    }
}

/// The name of an entry of `dir`, without the cost of taking its path apart.
fn name_of<'p>(path: &'p Path, dir: &Path) -> &'p [u8] {
    path.as_os_str().as_encoded_bytes().get(dir.as_os_str().len() + 1..).unwrap_or_default()
}

/// A folder that cannot be listed may hold callers, so it stands in the tree as an unreadable file.
fn unlisted(dir: &Path, error: &walkdir::Error) -> Found {
    let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
    Found { is_regular: false, text: Some(Err(Fault::Unreadable(cause))), ..Found::new(dir.join("*.tf")) }
}

/// The ignore rules in force in a folder, the innermost first.
struct Rules<'a> {
    own: Option<Gitignore>,
    outer: Option<&'a Rules<'a>>,
    /// The folder itself is ignored, and so is all that is in it.
    is_ignored: bool,
}

impl<'a> Rules<'a> {
    /// The rules that hold for a whole repository, from outside its files.
    fn excludes(top: &Path) -> Self {
        let mut excludes = GitignoreBuilder::new(top);
        let global = ignore::gitignore::gitconfig_excludes_path();
        for file in global.into_iter().chain([git::common_dir(top).join("info/exclude")]) {
            excludes.add(file);
        }
        Self { own: excludes.build().ok(), outer: None, is_ignored: false }
    }

    fn inside(&'a self, dir: &Path, may_have_own: bool) -> Self {
        // Opening a FIFO would block.
        let file = may_have_own.then(|| dir.join(".gitignore")).filter(|file| file.is_file());
        let is_ignored = self.is_ignored || self.outer.is_some() && self.matches(dir, true);
        Self { own: file.map(|file| Gitignore::new(file).0), outer: Some(self), is_ignored }
    }

    fn matches(&self, path: &Path, is_dir: bool) -> bool {
        let levels = std::iter::successors(Some(self), |rules| rules.outer).filter_map(|rules| rules.own.as_ref());
        let mut verdicts = levels.map(|own| own.matched(path, is_dir));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
