//! A write that the system refuses leaves the tree wholly old.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use crate::common::{WRAPPED, wrapped};
use crate::support::Tree;

fn set_mode(tree: &Tree, path: &str, mode: u32) {
    fs::set_permissions(tree.root().join(path), Permissions::from_mode(mode)).unwrap();
}

fn metadata(tree: &Tree, path: &str) -> fs::Metadata {
    fs::metadata(tree.root().join(path)).unwrap()
}

#[test]
fn permissions_are_kept() {
    for mode in [0o600, 0o664, 0o755] {
        let tree = wrapped(&["main.tf"]);
        set_mode(&tree, "main.tf", mode);
        tree.run("apply --yes").exits(0).says("Changed 1 file");
        assert_eq!(metadata(&tree, "main.tf").mode() & 0o7777, mode);
    }
}

#[test]
fn a_file_with_nothing_to_change_is_not_replaced() {
    let tree = wrapped(&["main.tf"]);
    tree.write("other.tf", "# Nothing yet.\n");
    let inode = metadata(&tree, "other.tf").ino();
    tree.run("apply --yes").exits(0).says("Changed 1 file");
    assert_eq!(metadata(&tree, "other.tf").ino(), inode);
}

#[test]
fn a_read_only_file_or_folder_stops_the_whole_write() {
    for path in ["b/main.tf", "b"] {
        let tree = wrapped(&["a/main.tf", "b/main.tf", "c/main.tf"]);
        set_mode(&tree, path, 0o555);
        tree.run_unchanged("apply --yes").exits(2).says(&format!("{path} is read-only"));
        tree.run("apply --yes --exclude b").exits(0);
        assert_eq!(tree.unwrapped(), ["a/main.tf", "c/main.tf"]);
        // Or a plain user could not remove the tree.
        set_mode(&tree, path, 0o755);
    }
}

#[test]
fn a_full_disk_leaves_no_trace() {
    let tree = wrapped(&["a/main.tf"]);
    tree.write("b/main.tf", format!("{WRAPPED}# {}\n", "x".repeat(100_000)));
    let before = tree.snapshot();
    tree.run_limited("-f 8", "apply --yes").exits(2).says("cannot write").says("nothing was changed");
    assert!(tree.snapshot() == before);
    tree.run("apply --yes").exits(0).says("Changed 2 files");
}
