//! The questions that only git can answer. Nothing here changes a repository or fetches into one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bstr::{ByteSlice, ByteVec};

/// Git sets these for a hook. They describe the folder that the hook started in, not the one that we ask about.
const HOOK_VARIABLES: [&str; 5] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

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

impl Commit {
    pub fn hash(&self) -> &str {
        &self.0
    }
}

/// What git's index lists under a folder.
pub struct Tracked(Vec<u8>);

pub struct TrackedPath<'t> {
    /// From the folder that was asked about, with `/` between its parts.
    pub path: &'t [u8],
    pub object: &'t [u8],
    pub is_submodule: bool,
    /// A sparse checkout may have left it out.
    pub is_sparse: bool,
}

impl Tracked {
    pub fn paths(&self) -> impl Iterator<Item = TrackedPath<'_>> {
        self.0.split_str("\0").filter_map(|line| {
            let (details, path) = line.split_once_str("\t")?;
            let mut details = details.split_str(" ");
            let (status, mode, object) = (details.next()?, details.next()?, details.next()?);
            Some(TrackedPath { path, object, is_submodule: mode == b"160000", is_sparse: status == b"S" })
        })
    }
}

impl<'a> Git<'a> {
    pub fn at(dir: &'a Path) -> Self {
        Self { dir }
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, GitError> {
        let mut command = Command::new("git");
        for variable in HOOK_VARIABLES {
            command.env_remove(variable);
        }
        command.arg("-C").arg(self.dir).args(["-c", "core.fsmonitor=false", "-c", "protocol.allow=never"]);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let stdin = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // Git answers as it reads, so both pipes must be served at once.
            scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output()
        })?;
        // `check-ignore` exits with 1 to say that nothing is ignored.
        if output.status.success() || arguments.first() == Some(&"check-ignore") && output.status.code() == Some(1) {
            return Ok(output.stdout);
        }
        Err(GitError::Failed(self.dir.to_owned(), output.stderr.trim().to_str_lossy().into_owned()))
    }

    fn text(&self, arguments: &[&str]) -> Result<String, GitError> {
        Ok(self.run(arguments, b"")?.into_string_lossy())
    }

    fn paths(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<PathBuf>, GitError> {
        let output = self.run(arguments, input)?;
        Ok(output.split_str("\0").filter(|path| !path.is_empty()).map(|path| path.to_path_lossy().into()).collect())
    }

    pub fn commit(&self, revision: &str) -> Result<Commit, GitError> {
        match self.text(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]) {
            Ok(hash) => Ok(Commit(hash.trim().to_owned())),
            Err(GitError::Failed(..)) => Err(GitError::Revision(revision.to_owned(), self.dir.to_owned())),
            Err(error) => Err(error),
        }
    }

    pub fn tracked(&self) -> Result<Tracked, GitError> {
        self.run(&["ls-files", "-z", "-t", "--stage"], b"").map(Tracked)
    }

    /// Those of `paths` that git ignores. All are absolute.
    pub fn ignored<'p>(&self, paths: impl IntoIterator<Item = &'p Path>) -> Result<Vec<PathBuf>, GitError> {
        let input = bstr::join("\0", paths.into_iter().map(Vec::from_path_lossy));
        if input.is_empty() {
            return Ok(Vec::new());
        }
        self.paths(&["check-ignore", "--no-index", "-z", "--stdin"], &input)
    }

    /// The files under this folder that differ from `commit` or are new.
    pub fn changed_since(&self, commit: &Commit) -> Result<Vec<PathBuf>, GitError> {
        let mut paths =
            self.paths(&["diff", "--name-only", "--relative", "--no-ext-diff", "-z", &commit.0, "--"], b"")?;
        paths.extend(self.paths(&["ls-files", "--others", "--exclude-standard", "-z"], b"")?);
        Ok(paths.iter().map(|path| self.dir.join(path)).collect())
    }

    /// The files at any depth, at `commit`, whose paths end in `suffix`.
    pub fn paths_ending(&self, commit: &Commit, suffix: &str) -> Result<Vec<PathBuf>, GitError> {
        let paths = self.paths(&["ls-tree", "-r", "--name-only", "-z", &commit.0], b"")?;
        Ok(paths.into_iter().filter(|path| path.to_string_lossy().ends_with(suffix)).collect())
    }

    /// The files directly in `folder` at `commit` whose names pass `wanted`, with their text.
    /// A link has the text of its target, as in a checkout.
    pub fn files(
        &self,
        commit: &Commit,
        folder: &Path,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<(PathBuf, String)>, GitError> {
        let folder = format!("./{}/", super::with_slashes(folder));
        let listing = self.text(&[
            "--literal-pathspecs",
            "ls-tree",
            "--name-only",
            "--full-name",
            "-z",
            &commit.0,
            "--",
            &folder,
        ])?;
        let paths: Vec<&str> = listing.split('\0').filter(|path| wanted(path)).collect();
        let contents = self.contents(paths.iter().map(|path| format!("{}:{path}", commit.0).into_bytes()))?;
        let files = paths.into_iter().zip(contents);
        Ok(files.filter_map(|(path, bytes)| Some((path.into(), bytes?.into_string_lossy()))).collect())
    }

    /// The content of each named object, or `None` if it is absent or is not a file.
    pub fn contents(&self, objects: impl IntoIterator<Item = Vec<u8>>) -> Result<Vec<Option<Vec<u8>>>, GitError> {
        // A name with a line break would be taken for two, and shift every later answer.
        let names: Vec<Vec<u8>> = objects.into_iter().map(|name| name.replace("\n", " ")).collect();
        let output = self.run(&["cat-file", "--batch", "--follow-symlinks"], &bstr::join("\n", &names))?;
        let mut rest = &output[..];
        let mut next = || {
            let (header, after) = rest.split_once_str("\n")?;
            rest = after;
            let (description, size) = header.rsplit_once_str(" ")?;
            let (content, after) = rest.split_at_checked(size.to_str().ok()?.parse().ok()?)?;
            rest = after.get(1..)?;
            description.ends_with(b" blob").then(|| content.to_vec())
        };
        Ok(names.iter().map(|_| next()).collect())
    }

    pub fn tags(&self) -> Result<Vec<String>, GitError> {
        Ok(self.text(&["tag", "--list"])?.lines().map(str::to_owned).collect())
    }

    /// The tags of `commit` and of all that came before it.
    pub fn tags_merged_into(&self, commit: &Commit) -> Result<Vec<String>, GitError> {
        Ok(self.text(&["tag", "--merged", &commit.0])?.lines().map(str::to_owned).collect())
    }

    /// The tags of the commit that is checked out.
    pub fn tags_here(&self) -> Vec<String> {
        self.text(&["tag", "--points-at", "HEAD"]).unwrap_or_default().lines().map(str::to_owned).collect()
    }

    pub fn origin(&self) -> Option<String> {
        Some(self.text(&["config", "--get", "remote.origin.url"]).ok()?.trim().to_owned())
    }
}

/// The folder in which git keeps the data of the checkout at `top`.
pub(super) fn git_dir(top: &Path) -> PathBuf {
    let dot_git = top.join(".git");
    let link = dot_git.is_file().then(|| std::fs::read_to_string(&dot_git).ok()).flatten();
    link.and_then(|link| Some(top.join(link.strip_prefix("gitdir:")?.trim()))).unwrap_or(dot_git)
}

/// The part of that data which all worktrees of a repository share.
pub(super) fn common_dir(top: &Path) -> PathBuf {
    let own = git_dir(top);
    std::fs::read_to_string(own.join("commondir")).map_or_else(|_| own.clone(), |common| own.join(common.trim()))
}

/// Whether the checkout at `top` was made by `git worktree add`.
pub(super) fn is_worktree(top: &Path) -> bool {
    git_dir(top) != common_dir(top)
}
