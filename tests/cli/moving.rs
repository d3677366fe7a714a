//! What `move` does with the files that a golden case cannot hold.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::Tree;

const MOVE: [&str; 4] = ["move", "envs/dev", "live/dev", "--yes"];

fn repository(files: &[(&str, &str)]) -> Tree {
    let tree = Tree::new(files);
    tree.write("envs/dev/main.tf", "locals {}\n");
    tree.git(&["init", "-q"]);
    tree
}

#[test]
fn an_ignored_file_stays_ignored() {
    let tree = repository(&[(".gitignore", "/envs/*/secrets/\n"), ("envs/dev/secrets/key.pem", "hunter2")]);
    let before = tree.snapshot();
    let refused = tree.tfmigrate(&MOVE).exits(1);
    assert!(refused.stderr.contains("envs/dev/secrets/key.pem is ignored by git"), "{}", refused.stderr);
    assert_eq!(tree.snapshot(), before);

    tree.write(".gitignore", "/envs/*/secrets/\n/live/*/secrets/\n");
    tree.tfmigrate(&MOVE).exits(0);
    assert_eq!(tree.read("live/dev/secrets/key.pem"), "hunter2");
}

#[test]
fn an_ignore_file_that_moves_along_still_counts() {
    let tree = repository(&[("envs/dev/.gitignore", "*.tfstate\n"), ("envs/dev/terraform.tfstate", "{}")]);
    tree.tfmigrate(&MOVE).exits(0);
    assert_eq!(tree.read("live/dev/terraform.tfstate"), "{}");
}

#[test]
fn modes_and_bytes_go_along() {
    let tree = repository(&[]);
    tree.write("envs/dev/tool", [0, 159, 146, 150]);
    fs::set_permissions(tree.root().join("envs/dev/tool"), fs::Permissions::from_mode(0o750)).unwrap();
    tree.tfmigrate(&MOVE).exits(0);
    let moved = tree.root().join("live/dev/tool");
    assert_eq!(fs::read(&moved).unwrap(), [0, 159, 146, 150]);
    assert_eq!(moved.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn a_state_in_terragrunts_cache_is_not_left_behind() {
    let tree = repository(&[
        ("unit/terragrunt.hcl", "terraform {\n  source = \"../envs/dev\"\n}\n"),
        ("unit/.terragrunt-cache/a/b/terraform.tfstate", "{}"),
    ]);
    assert!(tree.tfmigrate(&MOVE).exits(1).stderr.contains("its state is in `.terragrunt-cache`"));
}
