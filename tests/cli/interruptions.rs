//! Real signals and real races, on an upgrade that would go wrong if it were half written.

use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::LazyLock;
use std::thread;

use crate::common::assert_contains;
use crate::support::{Run, Snapshot, TFMIGRATE, Tree};

const UPGRADE: &str = "apply --yes --from 0.11";
const FILES: usize = 120;

/// One module: once a file of it is upgraded, the rest would read as modern and keep their `7 / 2`.
fn old_tree() -> Tree {
    let tree = Tree::new(&[]);
    for number in 0..FILES {
        tree.write(format!("{number:03}.tf"), format!("output \"o{number}\" {{\n  value = \"${{7 / 2}}\"\n}}\n"));
    }
    tree
}

static OLD: LazyLock<Snapshot> = LazyLock::new(|| old_tree().snapshot());
static NEW: LazyLock<Snapshot> = LazyLock::new(|| {
    let tree = old_tree();
    tree.run(UPGRADE).exits(0).says(&format!("Changed {FILES} files"));
    tree.snapshot()
});

fn start(tree: &Tree) -> Child {
    tree.command(TFMIGRATE).args(UPGRADE.split(' ')).stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A point in a write, told by what is on disk.
#[derive(Debug)]
enum Moment {
    Start,
    Exists(String),
    Replaced(usize),
}

impl Moment {
    fn all() -> impl Iterator<Item = Self> {
        let files = || (0..FILES).step_by(FILES / 6);
        let journals = [".tfmigrate-journal.draft", ".tfmigrate-journal"].map(str::to_owned);
        let prepared = files().map(|number| format!(".tfmigrate-{number}.new"));
        [Self::Start]
            .into_iter()
            .chain(journals.into_iter().chain(prepared).map(Self::Exists))
            .chain(files().map(Self::Replaced))
    }

    /// Returns at this moment or, if it was missed, when the run ends. The outcome must be right either way.
    fn wait(&self, tree: &Tree, child: &mut Child) {
        let has_come = || match self {
            Self::Start => true,
            Self::Exists(name) => tree.root().join(name).exists(),
            Self::Replaced(number) => tree.read(format!("{number:03}.tf")).contains("floor"),
        };
        while !has_come() && child.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
    }
}

#[test]
fn after_a_kill_every_file_is_whole_and_the_next_run_finishes() {
    let is_whole = |path: &Path, bytes: &Vec<u8>| [&OLD, &NEW].iter().any(|tree| tree[path] == *bytes);
    for moment in Moment::all() {
        let tree = old_tree();
        let mut child = start(&tree);
        moment.wait(&tree, &mut child);
        child.kill().unwrap();
        child.wait().unwrap();

        let left = tree.snapshot();
        assert!(OLD.keys().all(|path| is_whole(path, &left[path])), "killed at {moment:?}");
        tree.run(UPGRADE).exits(0);
        assert!(tree.snapshot() == *NEW, "killed at {moment:?}");
    }
}

#[test]
fn an_interrupt_leaves_the_tree_wholly_old_or_wholly_new() {
    for (moment, signal) in Moment::all().zip(["INT", "TERM", "HUP"].into_iter().cycle()) {
        let tree = old_tree();
        let mut child = start(&tree);
        moment.wait(&tree, &mut child);
        // Until a child is waited for, its number cannot go to another process.
        if child.try_wait().unwrap().is_none() {
            Run::of(tree.command("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
        }
        child.wait().unwrap();
        assert!([&*OLD, &*NEW].contains(&&tree.snapshot()), "{signal} at {moment:?}");
    }
}

#[test]
fn of_two_runs_at_once_one_writes() {
    for moment in Moment::all().step_by(2) {
        let tree = old_tree();
        let mut first = start(&tree);
        moment.wait(&tree, &mut first);
        let second = start(&tree);
        let runs = [first, second].map(|child| child.wait_with_output().unwrap());

        assert!(tree.snapshot() == *NEW, "second run at {moment:?}");
        let (writers, others): (Vec<_>, Vec<_>) =
            runs.iter().map(|run| String::from_utf8_lossy(&run.stderr)).partition(|said| said.contains("Changed"));
        assert_eq!(writers.len(), 1, "{writers:?} {others:?}");
        if !others[0].contains("Nothing to change") {
            assert_contains(&others[0], "changed while tfmigrate ran");
        }
    }
}
