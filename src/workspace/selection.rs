//! Where a run starts: its root, and the paths in it that may change.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git::{is_worktree, top_level};

/// A path or pattern that a run cannot start from.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The path does not exist, or cannot be reached.
    #[error("cannot open {}: {}; check the path", .0.display(), if .1.kind() == std::io::ErrorKind::NotFound { "it does not exist".to_owned() } else { .1.to_string() })]
    Path(PathBuf, std::io::Error),
    /// The path is not under the root.
    #[error("{} is outside the root, {}; pass a `--root` that holds it", .0.display(), .1.display())]
    OutsideRoot(PathBuf, PathBuf),
    /// The glob is malformed.
    #[error("{0}; globs are written as in .gitignore")]
    Glob(#[from] ignore::Error),
}

/// Paths under a root, matched as the lines of a `.gitignore` are.
#[derive(Clone, Debug)]
pub struct Globs(Gitignore);

impl Default for Globs {
    fn default() -> Self {
        Self(Gitignore::empty())
    }
}

impl Globs {
    pub fn new<'a>(root: &Path, globs: impl IntoIterator<Item = &'a String>) -> Result<Self, LoadError> {
        let mut builder = GitignoreBuilder::new(root);
        for glob in globs {
            let anchored = glob.strip_prefix('.').filter(|rest| rest.starts_with('/'));
            builder.add_line(None, anchored.unwrap_or(if glob == "." { "**" } else { glob }))?;
        }
        Ok(Self(builder.build()?))
    }

    pub fn matches(&self, path: &Path, is_dir: bool) -> bool {
        !self.0.is_empty()
            && path.starts_with(self.0.path())
            && self.0.matched_path_or_any_parents(path, is_dir).is_ignore()
    }
}

/// What the rules may change.
#[derive(Clone, Default)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    pub excluded: Globs,
}

/// The root for `paths`, and those paths made absolute.
pub fn find_root(root: Option<&Path>, paths: &[PathBuf]) -> Result<(PathBuf, Vec<PathBuf>), LoadError> {
    let real = |path: &Path| super::real_path(path).map_err(|error| LoadError::Path(path.to_owned(), error));
    // A link to a file selects the module that the link is in, not that of its target.
    let real_or_link = |path: &PathBuf| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if path.is_file() => Ok(real(&Path::new(".").join(parent))?.join(name)),
        _ => real(path),
    };
    let mut paths = paths.iter().map(real_or_link).collect::<Result<Vec<_>, _>>()?;
    let current = real(Path::new("."))?;
    let root = root.map(real).transpose()?;
    if paths.is_empty() {
        paths.push(root.clone().filter(|root| !current.starts_with(root)).unwrap_or_else(|| current.clone()));
    }
    let holds_all = |dir: &&Path| dir.is_dir() && paths.iter().all(|path| path.starts_with(dir));
    let root = root.unwrap_or_else(|| {
        let common = paths[0].ancestors().find(holds_all).unwrap_or(&current);
        // The repository that the user stands in comes first, since PATH may be in a submodule of it.
        let own = top_level(&current).filter(|top| holds_all(top) && !is_separate(top, common));
        own.or(top_level(common)).or(Some(&*current).filter(holds_all)).unwrap_or(common).to_owned()
    });
    match paths.iter().find(|path| !path.starts_with(&root)) {
        Some(path) => Err(LoadError::OutsideRoot(path.clone(), root)),
        None => Ok((root, paths)),
    }
}

/// Whether `inner` is in a checkout that has nothing to do with the repository at `top`, except to lie in it.
fn is_separate(top: &Path, inner: &Path) -> bool {
    top_level(inner).is_some_and(|own| own != top && (is_worktree(own) || !top.join(".gitmodules").exists()))
}
