//! What the test crates share: a scratch tree, and running tfmigrate in it.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const TFMIGRATE: &str = env!("CARGO_BIN_EXE_tfmigrate");

/// The files of a tree by their relative paths. A symbolic link is given as `-> target`.
pub type Snapshot = BTreeMap<PathBuf, Vec<u8>>;

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.stdin(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\nstdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

/// A temporary folder.
pub struct Tree {
    root: PathBuf,
    _guard: TempDir,
}

impl Tree {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let guard = tempfile::tempdir().unwrap();
        let tree = Self { root: guard.path().canonicalize().unwrap(), _guard: guard };
        files.iter().for_each(|(path, text)| tree.write(path, text));
        tree
    }

    pub fn copy_of(source: &Path) -> Self {
        let tree = Self::new(&[]);
        for (path, bytes) in snapshot(source) {
            match fs::read_link(source.join(&path)) {
                Ok(target) => tree.link(&path, target),
                Err(_) => tree.write(&path, bytes),
            }
        }
        tree
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn place(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::write(self.place(path), bytes).unwrap();
    }

    pub fn link(&self, path: impl AsRef<Path>, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.place(path)).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn snapshot(&self) -> Snapshot {
        snapshot(&self.root)
    }

    /// A command that runs in the tree, untouched by the user's own git and colour settings.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("GIT_CONFIG_GLOBAL", "/dev/null").env("XDG_CONFIG_HOME", "/dev/null");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn tfmigrate(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(TFMIGRATE).args(arguments))
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> Run {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
        Run::of(self.command("git").args(identity).args(arguments)).exits(0)
    }
}

pub fn snapshot(root: &Path) -> Snapshot {
    let entries = walkdir::WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let read = |path: PathBuf| {
        let bytes = match fs::read_link(&path) {
            Ok(target) => format!("-> {}", target.display()).into_bytes(),
            Err(_) if path.is_file() => fs::read(&path).unwrap(),
            Err(_) => return None,
        };
        Some((path.strip_prefix(root).unwrap().to_owned(), bytes))
    };
    entries.map(|entry| entry.unwrap().into_path()).filter_map(read).collect()
}
