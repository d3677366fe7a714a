//! Small trees and assertions that the modules here share.

use serde_json::Value;

use crate::support::{Run, TFMIGRATE, Tree};

/// A file with one change to make, in either dialect.
pub const WRAPPED: &str = "locals {\n  a = \"${path.cwd}\"\n}\n";
pub const UNWRAPPED: &str = "locals {\n  a = path.cwd\n}\n";

/// A tree with [`WRAPPED`] at each path.
pub fn wrapped(paths: &[&str]) -> Tree {
    Tree::new(&paths.iter().map(|&path| (path, WRAPPED)).collect::<Vec<_>>())
}

impl Tree {
    /// Runs tfmigrate with arguments that hold no spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.tfmigrate(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs tfmigrate under a limit, given as arguments of `ulimit`.
    pub fn run_limited(&self, limit: &str, arguments: &str) -> Run {
        Run::of(self.command("sh").args(["-c", &format!("ulimit {limit} && exec \"$0\" {arguments}"), TFMIGRATE]))
    }

    /// Runs tfmigrate, and asserts that it wrote nothing.
    #[track_caller]
    pub fn run_unchanged(&self, arguments: &str) -> Run {
        let before = self.snapshot();
        let run = self.run(arguments);
        assert!(self.snapshot() == before, "`{arguments}` changed the tree: {run:?}");
        run
    }

    /// The paths that now hold [`UNWRAPPED`].
    pub fn unwrapped(&self) -> Vec<String> {
        let files = self.snapshot().into_iter().filter(|(_, bytes)| bytes == UNWRAPPED.as_bytes());
        files.map(|(path, _)| path.display().to_string()).collect()
    }

    /// Commits everything, in a new repository if need be.
    pub fn commit(&self, tag: &str) {
        self.git(&["init", "--quiet"]);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", tag]);
        self.git(&["tag", tag]);
    }

    #[track_caller]
    pub fn git_apply(&self, patch: &str) {
        let aside = Tree::new(&[("changes.patch", patch)]);
        self.git(&["apply", aside.root().join("changes.patch").to_str().unwrap()]);
    }
}

impl Run {
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert_contains(&self.stderr, text);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert_contains(&self.stdout, text);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.stdout))
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap_or_else(|| panic!("{array} is not an array"))
}
