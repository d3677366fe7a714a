//! Runs each case under `golden/` as a test of its own.
//!
//! A case is a folder `golden/GROUP/NAME/` that holds:
//!
//! - `command`: the arguments, without `--yes` or `--dry-run`. `'` quotes, and a line that starts with `#` is a comment.
//! - `input/`: the tree to run in.
//! - `expected/`: the tree afterwards. It is left out when nothing may change.
//! - `messages`: the exit status and standard error.
//!
//! `CASE=text` runs the cases whose `GROUP/NAME` contains the text. `BLESS=1` rewrites `expected/` and `messages`.

mod support;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use similar::TextDiff;
use support::{Run, Snapshot, Tree, project_path, snapshot};

fn main() -> ExitCode {
    let filter = env::var("CASE").unwrap_or_default();
    let dirs = folders_in(&project_path("golden")).into_iter().flat_map(|group| folders_in(&group));
    let cases = dirs.map(|dir| Case { dir }).filter(|case| case.name().contains(&filter));
    let trials: Vec<Trial> = cases.map(|case| Trial::test(case.name(), move || Ok(case.check()?))).collect();
    assert!(!trials.is_empty(), "no case matches `{filter}`");
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

struct Case {
    dir: PathBuf,
}

impl Case {
    fn name(&self) -> String {
        self.dir.strip_prefix(project_path("golden")).unwrap().display().to_string()
    }

    fn check(&self) -> Result<(), String> {
        let tree = self.input();
        let input = tree.snapshot();
        let run = self.run(&tree, "--yes");
        let messages = format!("exit {}\n{}", run.code.ok_or("killed by a signal")?, run.stderr);
        if env::var_os("BLESS").is_some() {
            self.bless(&tree, &messages);
        }

        let expected = Some(self.dir.join("expected")).filter(|dir| dir.exists());
        let expected = expected.map_or_else(|| input.clone(), |dir| snapshot(&dir));
        same_tree("the result is not as expected", &expected, &tree)?;
        let expected_messages = fs::read_to_string(self.dir.join("messages")).unwrap_or_default();
        if messages != expected_messages {
            return Err(format!(
                "the messages are not as expected\n{}",
                diff("messages", &expected_messages, &messages)
            ));
        }

        self.run(&tree, "--yes");
        same_tree("a second run changed the tree", &expected, &tree)?;

        let tree = self.input();
        let dry_run = self.run(&tree, "--dry-run");
        same_tree("a dry run changed the tree", &input, &tree)?;
        if dry_run.code != run.code {
            return Err(format!("a dry run exits with {:?}, a real one with {:?}", dry_run.code, run.code));
        }
        apply_patch(&tree, &dry_run.stdout)?;
        same_tree("the dry run's patch gives another result", &expected, &tree)
    }

    fn input(&self) -> Tree {
        Tree::copy_of(&self.dir.join("input"))
    }

    fn run(&self, tree: &Tree, mode: &str) -> Run {
        let command = fs::read_to_string(self.dir.join("command")).unwrap();
        let lines = command.lines().filter(|line| !line.starts_with('#'));
        tree.tfmigrate(&lines.flat_map(words).chain([mode]).collect::<Vec<_>>())
    }

    fn bless(&self, result: &Tree, messages: &str) {
        fs::write(self.dir.join("messages"), messages).unwrap();
        let expected = self.dir.join("expected");
        if expected.exists() {
            fs::remove_dir_all(&expected).unwrap();
        }
        let files = result.snapshot();
        if files == snapshot(&self.dir.join("input")) {
            return;
        }
        for (path, bytes) in files {
            let copy = expected.join(&path);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            match fs::read_link(result.root().join(path)) {
                Ok(target) => std::os::unix::fs::symlink(target, copy).unwrap(),
                Err(_) => fs::write(copy, bytes).unwrap(),
            }
        }
    }
}

fn folders_in(dir: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

/// Splits at spaces, except between single quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

fn apply_patch(tree: &Tree, patch: &str) -> Result<(), String> {
    if patch.is_empty() {
        return Ok(());
    }
    let aside = Tree::new(&[("changes.patch", patch)]);
    let git = Run::of(tree.command("git").arg("apply").arg(aside.root().join("changes.patch")));
    if git.code == Some(0) { Ok(()) } else { Err(format!("git refuses the patch: {}\n{patch}", git.stderr)) }
}

fn same_tree(complaint: &str, expected: &Snapshot, tree: &Tree) -> Result<(), String> {
    let found = tree.snapshot();
    let text = |files: &Snapshot, path: &Path| {
        files.get(path).map_or("(no such file)\n".to_owned(), |bytes| String::from_utf8_lossy(bytes).into_owned())
    };
    let paths: BTreeSet<&PathBuf> = expected.keys().chain(found.keys()).collect();
    let differences: String = paths
        .into_iter()
        .filter(|&path| expected.get(path) != found.get(path))
        .map(|path| diff(&path.to_string_lossy(), &text(expected, path), &text(&found, path)))
        .collect();
    if differences.is_empty() { Ok(()) } else { Err(format!("{complaint}\n{differences}")) }
}

fn diff(name: &str, expected: &str, found: &str) -> String {
    let diff = TextDiff::from_lines(expected, found);
    diff.unified_diff().header(&format!("expected {name}"), &format!("found {name}")).to_string()
}
