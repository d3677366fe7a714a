//! Holds a fix's operations on files against the disk, and lists the moves and deletions that they come to.
//!
//! The workspace goes on knowing each file by the path that it was read from.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;
use ignore::gitignore::Gitignore;
use rustc_hash::{FxHashMap, FxHashSet};

use super::overlap::Claimed;
use crate::rules::FileOperation;
use crate::workspace::{File, Git, Workspace, real_path, top_level};

#[derive(Default)]
pub struct Relocations {
    /// Each is one rename, of a file, a link or a whole folder.
    pub moves: Vec<Move>,
    /// Every file and link that `moves` take along.
    pub moved_files: Vec<Move>,
    pub deletions: Vec<Deletion>,
    pub relinks: Vec<Relink>,
    /// Those of all these files that git ignores.
    pub private: FxHashSet<PathBuf>,
}

#[derive(Clone)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

pub struct Deletion {
    pub path: PathBuf,
    /// The text of a file, or the target of a link.
    pub content: String,
    pub is_link: bool,
}

pub struct Relink {
    pub path: PathBuf,
    pub before: String,
    pub after: String,
}

/// Why an operation on a path cannot be made.
#[derive(Debug)]
pub struct Impediment {
    pub path: PathBuf,
    pub reason: Reason,
}

/// Each follows the path in a sentence.
#[derive(Debug, thiserror::Error)]
pub enum Reason {
    #[error("exists already")]
    Exists,
    #[error("is outside the root, inside `.git`, or behind a symbolic link")]
    OutOfReach,
    #[error("is in more than one of the moves and deletions")]
    Entangled,
    #[error("must change too, but {0}")]
    Protected(&'static str),
    #[error("is ignored by git, and would not be in its new place")]
    Exposed,
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

impl Reason {
    fn at(self, path: &Path) -> Impediment {
        Impediment { path: path.to_owned(), reason: self }
    }

    pub fn next_step(&self) -> &'static str {
        match self {
            Self::Exists => "choose another name, or remove what is there",
            Self::OutOfReach => "give a real path under the root, or pass a wider `--root`",
            Self::Entangled => "make these changes in separate runs",
            Self::Protected(_) => {
                "half of this change would break the code, so none of it was made; let this place change, then run again"
            }
            Self::Exposed => "add the new path to .gitignore first",
            Self::Unreadable(_) => "fix that, then run again",
        }
    }
}

/// Whether `relative` names something under `root`, through no link and outside git's own files.
pub fn is_within_reach(root: &Path, relative: &Path) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
    let path = root.join(relative);
    let existing = path.ancestors().skip(1).find(|dir| exists(dir));
    relative.components().all(is_plain)
        && relative.file_name().is_some()
        && existing.is_some_and(|dir| real_path(dir).is_ok_and(|real| real == dir))
}

/// Whether anything is there, even a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

/// The workspace's file at exactly this path, and not one that a link there leads to.
pub fn file_at<'w>(workspace: &'w Workspace, path: &Path) -> Option<&'w File> {
    workspace.file_at(path).filter(|file| file.path == path)
}

fn link_target(path: &Path) -> io::Result<String> {
    fs::read_link(path)?.into_os_string().into_string().map_err(|_| io::ErrorKind::InvalidData.into())
}

impl Relocations {
    pub fn of(workspace: &Workspace, operations: &[FileOperation]) -> Result<Self, Impediment> {
        let mut found = Self::default();
        for operation in operations {
            for path in operation.paths() {
                if !path
                    .strip_prefix(workspace.root())
                    .is_ok_and(|relative| is_within_reach(workspace.root(), relative))
                {
                    return Err(Reason::OutOfReach.at(path));
                }
                if let Some(reason) = file_at(workspace, path).and_then(|file| file.protection) {
                    return Err(Reason::Protected(reason).at(path));
                }
            }
            found.add(workspace, operation)?;
        }
        found.list_moved_files()?;

        let (known, unknown): (Vec<&Path>, Vec<&Path>) =
            found.paths().partition(|path| file_at(workspace, path).is_some());
        let known = known.into_iter().filter(|path| file_at(workspace, path).is_some_and(|file| file.is_private));
        let mut private: FxHashSet<PathBuf> = known.map(Path::to_owned).collect();
        if !unknown.is_empty() && top_level(workspace.root()).is_some() {
            // What git cannot vouch for is not shown.
            let ignored = Git::at(workspace.root()).ignored(unknown.iter().copied());
            private.extend(ignored.unwrap_or_else(|_| unknown.into_iter().map(Path::to_owned).collect()));
        }
        found.private = private;
        match found.first_exposed(workspace.root()) {
            Some(path) => Err(Reason::Exposed.at(path)),
            None => Ok(found),
        }
    }

    /// A file that git would offer to commit only once it has moved. It may hold secrets, or a state.
    fn first_exposed(&self, root: &Path) -> Option<&Path> {
        let is_ignore_file = |moved: &&Move| moved.from.ends_with(".gitignore") && moved.from.is_file();
        let rules: Vec<Gitignore> =
            self.moved_files.iter().filter(is_ignore_file).map(|moved| Gitignore::new(&moved.from).0).collect();
        let takes_its_rule_along = |path: &Path| {
            rules.iter().any(|rules| {
                path.starts_with(rules.path()) && rules.matched_path_or_any_parents(path, false).is_ignore()
            })
        };
        let is_at_risk = |moved: &&Move| self.private.contains(&moved.from) && !takes_its_rule_along(&moved.from);
        let at_risk: Vec<&Move> = self.moved_files.iter().filter(is_at_risk).collect();
        if at_risk.is_empty() || top_level(root).is_none() {
            return None;
        }
        let git = Git::at(root);
        let mut safe = FxHashSet::from_iter(git.ignored(at_risk.iter().map(|moved| &*moved.to)).unwrap_or_default());
        if let Ok(tracked) = git.tracked() {
            safe.extend(tracked.paths().map(|entry| root.join(entry.path.to_path_lossy())));
        }
        at_risk
            .into_iter()
            .find(|moved| !safe.contains(&moved.to) && !safe.contains(&moved.from))
            .map(|moved| &*moved.from)
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.deletions.is_empty() && self.relinks.is_empty()
    }

    /// Each file that is moved, deleted or linked anew.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let moved = self.moved_files.iter().map(|moved| &*moved.from);
        let deleted = self.deletions.iter().map(|deletion| &*deletion.path);
        moved.chain(deleted).chain(self.relinks.iter().map(|link| &*link.path))
    }

    pub fn extend(&mut self, other: Self) {
        self.moves.extend(other.moves);
        self.moved_files.extend(other.moved_files);
        self.deletions.extend(other.deletions);
        self.relinks.extend(other.relinks);
        self.private.extend(other.private);
    }

    fn add(&mut self, workspace: &Workspace, operation: &FileOperation) -> Result<(), Impediment> {
        match operation {
            FileOperation::Create { path, .. } => {
                if exists(path) || file_at(workspace, path).is_some_and(File::is_changed) {
                    return Err(Reason::Exists.at(path));
                }
            }
            FileOperation::Move { from, to } => self.add_move(from, to)?,
            FileOperation::Delete { path } => {
                let is_link = path.is_symlink();
                let content = match file_at(workspace, path).filter(|file| !file.original().is_empty()) {
                    Some(file) => Ok(file.original().to_owned()),
                    None if is_link => link_target(path),
                    None if path.is_file() => fs::read_to_string(path),
                    None => Err(io::ErrorKind::InvalidInput.into()),
                };
                let content = content.map_err(|error| Reason::from(error).at(path))?;
                self.deletions.push(Deletion { path: path.clone(), content, is_link });
            }
            FileOperation::Relink { path, target } => {
                let before = link_target(path).map_err(|error| Reason::from(error).at(path))?;
                self.relinks.push(Relink { path: path.clone(), before, after: target.clone() });
            }
        }
        Ok(())
    }

    /// A folder that goes into itself, or joins another, is moved entry by entry.
    fn add_move(&mut self, from: &Path, to: &Path) -> Result<(), Impediment> {
        let unreadable = |error| Reason::Unreadable(error).at(from);
        from.symlink_metadata().map_err(unreadable)?;
        if !exists(to) && !to.starts_with(from) {
            self.moves.push(Move { from: from.to_owned(), to: to.to_owned() });
            return Ok(());
        }
        if !is_folder(from) || exists(to) && (!is_folder(to) || to.starts_with(from)) {
            return Err(Reason::Exists.at(to));
        }
        let entries = fs::read_dir(from).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(unreadable)?;
        let mut names: Vec<_> = entries.iter().map(fs::DirEntry::file_name).collect();
        names.sort();
        for name in names {
            if to.starts_with(from.join(&name)) {
                return Err(Reason::Entangled.at(&from.join(name)));
            }
            self.add_move(&from.join(&name), &to.join(&name))?;
        }
        Ok(())
    }

    /// Fails unless each rename, of these and of the `earlier` ones, can be made, undone or found done
    /// whatever has become of the others.
    pub fn after(self, earlier: &Self, operations: &[FileOperation]) -> Result<Self, Impediment> {
        let (mut claimed, mut destinations) = (Claimed::default(), Claimed::default());
        for Move { from, to } in earlier.moves.iter().chain(&self.moves) {
            if let Some(path) = [from, to].into_iter().find(|path| claimed.covers(path)) {
                return Err(Reason::Entangled.at(path));
            }
            claimed.add(from);
            claimed.add(to);
            destinations.add(to);
        }
        for operation in operations {
            if let FileOperation::Create { path, .. } = operation
                && destinations.covers(path)
            {
                return Err(Reason::Entangled.at(path));
            }
        }
        Ok(self)
    }

    fn list_moved_files(&mut self) -> Result<(), Impediment> {
        let deleted: FxHashSet<&PathBuf> = self.deletions.iter().map(|deletion| &deletion.path).collect();
        for Move { from, to } in &self.moves {
            let mut pending = vec![Move { from: from.clone(), to: to.clone() }];
            while let Some(Move { from, to }) = pending.pop() {
                if !is_folder(&from) {
                    self.moved_files.extend((!deleted.contains(&from)).then_some(Move { from, to }));
                    continue;
                }
                let entries = fs::read_dir(&from).and_then(Iterator::collect::<io::Result<Vec<_>>>);
                for entry in entries.map_err(|error| Reason::from(error).at(&from))? {
                    let name = entry.file_name();
                    pending.extend((name != ".git").then(|| Move { from: from.join(&name), to: to.join(&name) }));
                }
            }
        }
        self.moved_files.sort_by(|a, b| a.from.cmp(&b.from));
        Ok(())
    }

    /// Tells where each path is once the moves are made, if it is among them.
    pub fn destinations<'s>(&'s self) -> impl Fn(&Path) -> Option<PathBuf> + Sync + 's {
        let moves: FxHashMap<&Path, &Path> = self.moves.iter().map(|one| (&*one.from, &*one.to)).collect();
        move |path| {
            let (from, to) =
                path.ancestors().take_while(|_| !moves.is_empty()).find_map(|outer| moves.get_key_value(outer))?;
            Some(to.components().chain(path.strip_prefix(from).ok()?.components()).collect())
        }
    }
}
