//! The few questions that only git can answer. Nothing here changes a repository.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A question that git could not answer.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    /// The program did not start.
    #[error("cannot run git: {0}; install it, or check PATH")]
    Missing(#[from] std::io::Error),
    /// The revision is unknown, or the folder is no repository.
    #[error("`{}` is not a revision of a git repository at {}; fetch it, or check its name", .0, .1.display())]
    Revision(String, PathBuf),
    /// Git reported an error.
    #[error("git failed in {}: {}", .0.display(), .1)]
    Failed(PathBuf, String),
}

pub fn top_level(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|dir| dir.join(".git").exists())
}

pub struct Git<'a> {
    dir: &'a Path,
}

/// The full hash of a commit: unlike a user's spelling of it, never mistaken for an option.
pub struct Commit(String);

impl<'a> Git<'a> {
    pub fn at(dir: &'a Path) -> Self {
        Self { dir }
    }

    fn run<A: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = A>) -> Result<Vec<u8>, GitError> {
        let output = Command::new("git").arg("-C").arg(self.dir).args(arguments).stdin(Stdio::null()).output()?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => {
                Err(GitError::Failed(self.dir.to_owned(), String::from_utf8_lossy(&output.stderr).trim().to_owned()))
            }
        }
    }

    fn text(&self, arguments: &[&str]) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.run(arguments)?).into_owned())
    }

    fn paths(&self, arguments: &[&str]) -> Result<Vec<PathBuf>, GitError> {
        let output = self.run(arguments)?;
        Ok(output
            .split(|&byte| byte == 0)
            .filter(|path| !path.is_empty())
            .map(|path| OsStr::from_bytes(path).into())
            .collect())
    }

    pub fn commit(&self, revision: &str) -> Result<Commit, GitError> {
        match self.text(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]) {
            Ok(hash) => Ok(Commit(hash.trim().to_owned())),
            Err(GitError::Failed(..)) => Err(GitError::Revision(revision.to_owned(), self.dir.to_owned())),
            Err(error) => Err(error),
        }
    }

    /// The files under this folder that differ from `commit` or are new.
    pub fn changed_since(&self, commit: &Commit) -> Result<Vec<PathBuf>, GitError> {
        let mut paths = self.paths(&["diff", "--name-only", "--relative", "--no-ext-diff", "-z", &commit.0, "--"])?;
        paths.extend(self.paths(&["ls-files", "--others", "--exclude-standard", "-z"])?);
        Ok(paths.iter().map(|path| self.dir.join(path)).collect())
    }

    /// The files at any depth, at `commit`, whose paths end in `suffix`.
    pub fn paths_ending(&self, commit: &Commit, suffix: &str) -> Result<Vec<PathBuf>, GitError> {
        let paths = self.paths(&["ls-tree", "-r", "--name-only", "-z", &commit.0])?;
        Ok(paths.into_iter().filter(|path| path.as_os_str().as_bytes().ends_with(suffix.as_bytes())).collect())
    }

    /// The files directly in `folder` at `commit` whose names pass `wanted`, with their text.
    pub fn files(
        &self,
        commit: &Commit,
        folder: &Path,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<(PathBuf, String)>, GitError> {
        let folder = format!("./{}/", folder.display());
        let listing = self.text(&["--literal-pathspecs", "ls-tree", "-z", &commit.0, "--", &folder])?;
        let blobs = listing.split('\0').filter_map(|line| line.strip_prefix("100")?.split_once('\t'));
        let read = |(object, path): (&str, &str)| {
            Ok((path.into(), self.text(&["cat-file", "blob", object.rsplit(' ').next().unwrap_or_default()])?))
        };
        blobs.filter(|(_, path)| wanted(path)).map(read).collect()
    }

    pub fn tags(&self) -> Result<Vec<String>, GitError> {
        Ok(self.text(&["tag", "--list"])?.lines().map(str::to_owned).collect())
    }

    /// The tags of the commit that is checked out.
    pub fn tags_here(&self) -> Vec<String> {
        self.text(&["tag", "--points-at", "HEAD"]).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    pub fn origin(&self) -> Option<String> {
        Some(self.text(&["config", "--get", "remote.origin.url"]).ok()?.trim().to_owned())
    }

    /// Those of `paths` that git ignores.
    pub fn ignored(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let inside: Vec<&OsStr> =
            paths.iter().filter(|path| path.starts_with(self.dir)).map(|path| path.as_os_str()).collect();
        let ask = |paths: &[&OsStr]| {
            let command =
                ["--literal-pathspecs", "ls-files", "--others", "--ignored", "--exclude-standard", "-z", "--"];
            let output = self.run(command.iter().map(OsStr::new).chain(paths.iter().copied())).unwrap_or_default();
            output.split(|&byte| byte == 0).map(|path| self.dir.join(OsStr::from_bytes(path))).collect::<Vec<_>>()
        };
        if top_level(self.dir).is_some() { inside.chunks(1000).flat_map(ask).collect() } else { Vec::new() }
    }
}
