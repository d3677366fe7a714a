//! Recovery from each state that a killed write can leave.
//!
//! The journals are spelt out in version 1 of the format, which every later release must go on reading.

use serde_json::json;

use crate::common::{UNWRAPPED, WRAPPED, wrapped};
use crate::support::Tree;

const JOURNAL: &str = ".tfmigrate-journal";
const DRAFT: &str = ".tfmigrate-journal.draft";
const EDITED: &str = "# An edit made since.\n";

/// Recovers, and has nothing of its own to change.
const RECOVER: &str = "apply --yes --only types";

fn journal_of(paths: &[&str]) -> String {
    let files: Vec<_> =
        paths.iter().map(|path| json!({ "path": path, "before": WRAPPED, "after": UNWRAPPED })).collect();
    json!({ "version": 1, "files": files }).to_string()
}

fn two_files(a: &str, b: &str) -> Tree {
    Tree::new(&[("a/main.tf", a), ("b/main.tf", b)])
}

/// A write of two files that was killed once it had replaced this many.
fn killed_after(replaced: usize) -> Tree {
    let tree = two_files(WRAPPED, WRAPPED);
    tree.write(JOURNAL, journal_of(&["a/main.tf", "b/main.tf"]));
    for (number, dir) in ["a", "b"].into_iter().enumerate() {
        let name = if number < replaced { "main.tf".to_owned() } else { format!(".tfmigrate-{number}.new") };
        tree.write(format!("{dir}/{name}"), UNWRAPPED);
    }
    tree
}

#[track_caller]
fn assert_holds_only(tree: &Tree, a: &str, b: &str) {
    assert_eq!([tree.read("a/main.tf"), tree.read("b/main.tf")], [a, b]);
    assert_eq!(tree.snapshot().len(), 2, "stray files: {:?}", tree.snapshot().keys());
}

#[test]
fn a_draft_is_discarded_with_what_it_prepared() {
    let tree = two_files(WRAPPED, WRAPPED);
    tree.write(DRAFT, journal_of(&["a/main.tf", "b/main.tf"]));
    tree.write("a/.tfmigrate-0.new", &UNWRAPPED[..5]);
    tree.run(RECOVER).exits(0).says("have been undone");
    assert_holds_only(&tree, WRAPPED, WRAPPED);
}

#[test]
fn half_a_draft_is_discarded() {
    let tree = two_files(WRAPPED, WRAPPED);
    tree.write(DRAFT, &journal_of(&["a/main.tf"])[..20]);
    tree.run(RECOVER).exits(0);
    assert_holds_only(&tree, WRAPPED, WRAPPED);
}

#[test]
fn a_partial_write_is_undone() {
    for replaced in [0, 1] {
        let tree = killed_after(replaced);
        tree.run(RECOVER).exits(0).says("have been undone");
        assert_holds_only(&tree, WRAPPED, WRAPPED);
    }
}

#[test]
fn undoing_removes_a_file_that_the_write_added() {
    let tree = two_files(WRAPPED, WRAPPED);
    let files = json!([
        { "path": "migrations/1.migration.hcl", "before": null, "after": "# New\n" },
        { "path": "b/main.tf", "before": WRAPPED, "after": UNWRAPPED },
    ]);
    tree.write(JOURNAL, json!({ "version": 1, "files": files }).to_string());
    tree.write("migrations/1.migration.hcl", "# New\n");
    tree.write("b/.tfmigrate-1.new", UNWRAPPED);
    tree.run(RECOVER).exits(0);
    assert_holds_only(&tree, WRAPPED, WRAPPED);
}

#[test]
fn a_complete_write_is_kept() {
    let tree = killed_after(2);
    tree.run(RECOVER).exits(0).says("have been finished");
    assert_holds_only(&tree, UNWRAPPED, UNWRAPPED);
}

#[test]
fn an_edit_of_new_text_is_kept_and_the_write_finished() {
    let tree = killed_after(1);
    tree.write("a/main.tf", EDITED);
    tree.run(RECOVER).exits(0).says("have been finished");
    assert_holds_only(&tree, EDITED, UNWRAPPED);
}

#[test]
fn an_edit_of_old_text_is_kept_and_the_write_undone() {
    let tree = killed_after(1);
    tree.write("b/main.tf", EDITED);
    tree.run(RECOVER).exits(0).says("have been undone");
    assert_holds_only(&tree, WRAPPED, EDITED);
}

#[test]
fn edits_on_both_sides_need_a_person() {
    let tree = killed_after(1);
    tree.write("a/main.tf", EDITED);
    tree.write("b/main.tf", EDITED);
    tree.run_unchanged("apply --yes").exits(2).says(JOURNAL).says("edited since");
}

#[test]
fn a_dry_run_and_check_report_it_and_repair_nothing() {
    let tree = killed_after(1);
    for arguments in ["apply --dry-run", "rename local a a b --dry-run", "check", "check --format json"] {
        tree.run_unchanged(arguments).exits(1).says("was interrupted");
    }
}

#[test]
fn a_journal_that_cannot_be_read_is_left_for_a_person() {
    for (journal, reason) in [("{ \"version\": 1", "damaged"), ("{ \"version\": 99, \"files\": [] }", "later release")]
    {
        let tree = wrapped(&["main.tf"]);
        tree.write(JOURNAL, journal);
        tree.run_unchanged("apply --yes").exits(2).says(reason);
    }
}

#[test]
fn a_journal_is_not_believed_about_files_outside_the_root() {
    // Were it believed, undoing it would put the old text into these files.
    let tree = Tree::new(&[("outside/main.tf", UNWRAPPED), ("root/.git/config.tf", UNWRAPPED)]);
    tree.write("root/main.tf", WRAPPED);
    tree.write("root/.tfmigrate-1.new", UNWRAPPED);
    tree.link("root/link", "../outside");
    let absolute = tree.root().join("outside/main.tf");
    for path in ["../outside/main.tf", absolute.to_str().unwrap(), "link/main.tf", ".git/config.tf"] {
        tree.write(format!("root/{JOURNAL}"), journal_of(&[path, "main.tf"]));
        tree.run_unchanged("apply --yes --root root root").exits(2).says("not inside the root");
        assert_eq!(tree.read("root/.git/config.tf"), UNWRAPPED);
    }
}
