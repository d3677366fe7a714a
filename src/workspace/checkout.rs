//! Lists the files under a root, with git as the judge of what is tracked and what is ignored.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use bstr::{ByteSlice, ByteVec};
use rustc_hash::FxHashSet;

use super::FileKind;
use super::git::{self, Git, GitError, Tracked, TrackedPath, is_worktree};
use super::read::{Fault, decode};
use super::walk::{Found, Listing, Walk};

/// A part of the tree that a run does not see, or may not change.
#[derive(Clone, Debug)]
pub enum Omission {
    /// Another checkout of the same repository, with its own copy of every module.
    Worktree(PathBuf),
    /// A submodule or a nested clone, which is read but not written.
    Submodule(PathBuf),
    /// A submodule whose files are not there.
    AbsentSubmodule(PathBuf),
    /// The root is a submodule of this repository, which may hold callers.
    Superproject(PathBuf),
    /// Git could not say what is tracked or ignored, for this reason.
    GitFailed(String),
}

pub struct Survey {
    pub files: Vec<Found>,
    pub omissions: Vec<Omission>,
}

/// `chosen` are the paths that the user named. They are entered even if they are ignored.
pub fn survey(root: &Path, chosen: &[PathBuf]) -> Survey {
    let mut survey = Survey { files: Vec::new(), omissions: Vec::new() };
    if let Some(top) = git::top_level(root).filter(|top| top.join(".git").is_file() && !is_worktree(top)) {
        survey
            .omissions
            .extend(top.parent().and_then(git::top_level).map(|outer| Omission::Superproject(outer.into())));
    }
    survey.add_checkout(root, chosen, None);
    survey
}

impl Survey {
    fn add_checkout(&mut self, dir: &Path, chosen: &[PathBuf], protection: Option<&'static str>) {
        let leads_to_chosen = |folder: &Path| chosen.iter().any(|path| path.starts_with(folder));
        let top = git::top_level(dir).filter(|top| git::git_dir(top).join("HEAD").exists());
        let (mut listing, tracked) = std::thread::scope(|scope| {
            let tracked = top.map(|_| scope.spawn(|| Git::at(dir).tracked()));
            (Walk { enters: &leads_to_chosen }.list(dir), tracked.and_then(|asking| asking.join().ok()))
        });
        let judged = tracked.map(|tracked| self.judge(dir, &tracked?, &mut listing, &leads_to_chosen));
        if let (Some(Err(error)), Some(top)) = (judged, top) {
            hide_what_may_be_private(top, &mut listing.files);
            self.omissions.push(Omission::GitFailed(error.to_string()));
        }
        listing.files.iter_mut().for_each(|found| found.protection = found.protection.or(protection));
        match self.files.is_empty() {
            true => self.files = listing.files,
            false => self.files.append(&mut listing.files),
        }

        for inner in listing.checkouts {
            // Without a repository around them, clones that lie side by side are all the user's own.
            if leads_to_chosen(&inner) || top.is_none() {
                self.add_checkout(&inner, chosen, protection);
            } else if is_worktree(&inner) {
                self.omissions.push(Omission::Worktree(inner));
            } else {
                let before = self.files.len();
                self.add_checkout(&inner, chosen, Some("it is in a submodule; name that folder as PATH to change it"));
                let has_code = self.files[before..].iter().any(|found| found.kind == FileKind::Config);
                self.omissions.extend(has_code.then_some(Omission::Submodule(inner)));
            }
        }
    }

    /// Corrects a listing of `dir` by what git knows.
    fn judge(
        &mut self,
        dir: &Path,
        tracked: &Tracked,
        listing: &mut Listing,
        leads_to_chosen: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<(), GitError> {
        let entries: Vec<TrackedPath> = tracked.paths().collect();
        let paths: FxHashSet<&[u8]> = entries.iter().map(|entry| entry.path).collect();
        // The index is sorted by path.
        let holds_tracked = |folder: &Path| {
            let prefix = [&*key(dir, folder), b"/"].concat();
            let first = entries.partition_point(|entry| entry.path < &prefix[..]);
            folder == dir || entries.get(first).is_some_and(|entry| entry.path.starts_with(&prefix))
        };
        let is_kept = |folder: &Path| holds_tracked(folder) || leads_to_chosen(folder);
        for folder in std::mem::take(&mut listing.skipped).iter().filter(|folder| holds_tracked(folder)) {
            listing.append(Walk { enters: &is_kept }.list(folder));
        }

        let mut doubtful: FxHashSet<&Path> = listing.checkouts.iter().map(PathBuf::as_path).collect();
        for found in listing.files.iter().filter(|found| !paths.contains(&*key(dir, &found.path))) {
            doubtful.extend(found.path.ancestors().take(2).filter(|path| *path != dir));
        }
        let ignored: FxHashSet<PathBuf> = Git::at(dir).ignored(doubtful)?.into_iter().collect();
        let is_chosen =
            |folder: &Path| folder.ancestors().take_while(|outer| ignored.contains(*outer)).any(leads_to_chosen);
        let is_skipped = |folder: &Path| ignored.contains(folder) && !holds_tracked(folder) && !is_chosen(folder);
        listing.checkouts.retain(|inner| paths.contains(&*key(dir, inner)) || !is_skipped(inner));
        listing.files.retain_mut(|found| {
            found.is_ignored = !ignored.is_empty() && ignored.contains(&found.path);
            !(found.is_ignored && found.path.parent().is_some_and(is_skipped))
        });

        let absolute = |entry: &TrackedPath| dir.join(entry.path.to_path_lossy());
        let submodules = entries.iter().filter(|entry| entry.is_submodule).map(absolute);
        self.omissions.extend(submodules.filter(|inner| !inner.join(".git").exists()).map(Omission::AbsentSubmodule));
        let sparse = entries.iter().filter(|entry| entry.is_sparse).map(|entry| (entry, Found::new(absolute(entry))));
        let absent = sparse.filter(|(_, found)| found.kind.is_parsed() && !found.path.exists());
        listing.files.extend(read_from_index(dir, absent.collect())?);
        Ok(())
    }
}

/// A path under `dir`, as git spells it.
fn key<'p>(dir: &Path, path: &'p Path) -> Cow<'p, [u8]> {
    let skipped = dir.as_os_str().len() + 1;
    match Vec::from_path_lossy(path) {
        Cow::Borrowed(bytes) if !cfg!(windows) => Cow::Borrowed(bytes.get(skipped..).unwrap_or_default()),
        bytes => Cow::Owned(bytes.get(skipped..).unwrap_or_default().replace("\\", "/")),
    }
}

/// The files that a sparse checkout leaves out are callers like any other.
fn read_from_index(dir: &Path, files: Vec<(&TrackedPath, Found)>) -> Result<Vec<Found>, GitError> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    // In a partial clone git fails on the first file that it would have to fetch.
    let mut contents =
        Git::at(dir).contents(files.iter().map(|(entry, _)| entry.object.to_vec())).unwrap_or_default().into_iter();
    let read = |(_, found)| Found {
        text: Some(contents.next().flatten().map_or(Err(Fault::NotFetched), |bytes| decode(&bytes))),
        protection: Some(super::OUTSIDE_SPARSE_CHECKOUT),
        ..found
    };
    Ok(files.into_iter().map(read).collect())
}

/// Without git only the ignore files are left to go by, and they may not be the whole story.
fn hide_what_may_be_private(top: &Path, files: &mut [Found]) {
    let settings = std::fs::read(git::common_dir(top).join("config")).unwrap_or_default().to_ascii_lowercase();
    let has_unread_rules = settings.contains_str("excludesfile") || settings.contains_str("[include");
    for found in files {
        found.is_ignored |= has_unread_rules || !matches!(found.kind, FileKind::Config | FileKind::Migration);
    }
}
