//! Working on part of a tree.

use crate::common::{WRAPPED, assert_contains, wrapped};
use crate::support::{Run, TFMIGRATE, Tree};

fn run_in(tree: &Tree, folder: &str, arguments: &str) -> Run {
    Run::of(tree.command(TFMIGRATE).current_dir(tree.root().join(folder)).args(arguments.split_whitespace()))
}

fn module_and_caller() -> Tree {
    Tree::new(&[
        ("net/main.tf", "output \"old\" {\n  value = 1\n}\n"),
        ("app/main.tf", "module \"net\" {\n  source = \"../net\"\n}\n\nlocals {\n  a = module.net.old\n}\n"),
    ])
}

#[test]
fn files_and_folders_narrow_the_change() {
    let tree = wrapped(&["a/main.tf", "b/deep/main.tf", "c/main.tf"]);
    // pre-commit passes whatever is staged.
    tree.write("c/README.md", "");
    tree.run("apply --yes a/main.tf b c/README.md").exits(0);
    assert_eq!(tree.unwrapped(), ["a/main.tf", "b/deep/main.tf"]);
}

#[test]
fn an_excluded_file_is_left_even_when_named() {
    wrapped(&["vendor/main.tf"]).run_unchanged("apply --yes --exclude vendor vendor/main.tf").exits(0);
}

#[test]
fn changed_since_takes_committed_edited_and_new_modules() {
    let tree = wrapped(&["same/main.tf"]);
    tree.write("edited/main.tf", "");
    tree.commit("base");
    tree.write("committed/main.tf", WRAPPED);
    tree.commit("next");
    tree.write("edited/main.tf", WRAPPED);
    tree.write("new/main.tf", WRAPPED);
    tree.run("apply --yes --changed-since base").exits(0);
    assert_eq!(tree.unwrapped(), ["committed/main.tf", "edited/main.tf", "new/main.tf"]);
}

#[test]
fn changed_since_passes_when_nothing_differs() {
    let tree = wrapped(&["main.tf"]);
    tree.commit("base");
    tree.run("check --changed-since base").exits(0);
}

#[test]
fn a_run_from_a_subfolder_changes_only_that() {
    let tree = wrapped(&["a/main.tf", "b/main.tf"]);
    tree.commit("base");
    tree.git_apply(&run_in(&tree, "a", "apply --dry-run").exits(0).stdout);
    assert_eq!(tree.unwrapped(), ["a/main.tf"]);
}

#[test]
fn a_rename_from_a_subfolder_reaches_the_whole_repository() {
    let tree = module_and_caller();
    tree.commit("base");
    run_in(&tree, "net", "rename output . old new --yes").exits(0);
    assert_contains(&tree.read("app/main.tf"), "module.net.new");
}

#[test]
fn root_widens_the_search_outside_git() {
    let tree = module_and_caller();
    run_in(&tree, "net", "rename output . old new --yes --root ..").exits(0);
    assert_contains(&tree.read("app/main.tf"), "module.net.new");
}

#[test]
fn an_excluded_caller_blocks_a_rename() {
    module_and_caller().run_unchanged("rename output net old new --yes --exclude app").exits(1).says("app/main.tf");
}

fn two_roots() -> Tree {
    let call = "module \"m\" {\n  source = \"../m\"\n  size   = 1\n}\n";
    Tree::new(&[
        ("m/main.tf", "variable \"size\" {\n  default = 0\n}\n"),
        ("dev/main.tf", call),
        ("prod/main.tf", call),
    ])
}

#[test]
fn a_change_to_a_part_of_the_tree_is_not_saved() {
    let tree = two_roots();
    for command in [
        "edit --module ./m --unset size dev",
        "edit --module ./m --unset size --exclude prod",
        "rewrite 1 2 dev",
        "rename module * m n --exclude prod",
    ] {
        tree.run_unchanged(&format!("{command} --save --yes")).exits(2).says("holds for the whole repository");
    }
    tree.run("edit --module ./m --unset size --save --yes").exits(0);
}

#[test]
fn operations_that_would_change_their_own_result_are_not_saved() {
    let tree = two_roots();
    for operations in ["--unset size --rename new=size", "--rename size=size.value", "--unset a.b --rename size=a"] {
        tree.run_unchanged(&format!("edit --module ./m {operations} --save --yes")).exits(2).says("change it again");
    }
}

#[cfg(unix)]
#[test]
fn an_edit_does_not_follow_a_link_into_a_folder_that_is_left_out() {
    let tree = two_roots();
    std::fs::remove_file(tree.root().join("prod/main.tf")).unwrap();
    std::os::unix::fs::symlink("../dev/main.tf", tree.root().join("prod/main.tf")).unwrap();
    for (command, other) in [
        ("edit --module ./m --set size=2 --exclude prod", "prod"),
        ("edit --module ./m --set size=2 prod", "dev"),
        ("rewrite 1 2 dev", "prod"),
    ] {
        tree.run_unchanged(&format!("{command} --yes")).exits(1).says(&format!("{other} has this file too"));
    }
    tree.run("edit --module ./m --set size=2 --yes").exits(0);
}
