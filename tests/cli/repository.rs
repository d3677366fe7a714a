//! Git decides what is tracked and ignored, and other checkouts are neither written nor passed over in silence.

use std::os::unix::fs::PermissionsExt;

use crate::common::{assert_contains, wrapped};
use crate::privacy::SECRET;
use crate::support::{Run, TFMIGRATE, Tree};

const MODULE: &str = "variable \"user\" {\n  type = string\n}\n\noutput \"id\" {\n  value = var.user\n}\n";
const RENAME_OUTPUT: &str = "rename output net id net_id --yes";

fn caller_of(source: &str) -> String {
    format!("module \"net\" {{\n  source = \"{source}\"\n  user   = \"a\"\n}}\n\nlocals {{\n  id = module.net.id\n}}\n")
}

fn with_caller(path: &str) -> Tree {
    Tree::new(&[("net/main.tf", MODULE), (path, &caller_of("../net"))])
}

fn add_submodule(outer: &Tree, inner: &Tree, path: &str) {
    outer.git(&["init", "--quiet"]);
    outer.git(&["-c", "protocol.file.allow=always", "submodule", "add", inner.root().to_str().unwrap(), path]);
}

fn run_in(tree: &Tree, folder: &str, arguments: &str) -> Run {
    Run::of(tree.command(TFMIGRATE).current_dir(tree.root().join(folder)).args(arguments.split(' ')))
}

#[track_caller]
fn assert_only_named(run: Run, file: &str) {
    assert!(!run.stdout.contains(SECRET) && !run.stderr.contains(SECRET), "{run:?}");
    run.exits(0).says(file);
}

#[test]
fn tracked_files_count_although_an_ignore_file_matches_them() {
    let tree = with_caller("build/main.tf");
    tree.write("net/example.tfvars", "user = \"a\"\n");
    tree.commit("first");
    tree.write(".gitignore", "build/\n*.tfvars\n");
    tree.run("rename variable net user login --dry-run").exits(0).prints("+login = \"a\"").prints("b/build/main.tf");
}

#[test]
fn a_file_in_an_ignored_folder_is_private() {
    let tree = Tree::new(&[(".gitignore", "net/\n"), ("net/main.tf", MODULE)]);
    tree.commit("first");
    tree.write("net/terraform.tfvars", format!("user = \"{SECRET}\"\n"));
    assert_only_named(tree.run("rename variable net user login --dry-run"), "terraform.tfvars");
}

#[test]
fn every_exclude_file_counts_in_a_worktree() {
    let tree = Tree::new(&[("net/main.tf", MODULE), ("more-excludes", "b.tfvars\n")]);
    tree.commit("first");
    tree.write(".git/info/exclude", "a.tfvars\n");
    tree.git(&["config", "core.excludesFile", tree.root().join("more-excludes").to_str().unwrap()]);
    tree.git(&["worktree", "add", "--quiet", "other"]);
    for name in ["a", "b"] {
        tree.write(format!("other/net/{name}.tfvars"), format!("user = \"{SECRET}\"\n"));
    }
    assert_only_named(run_in(&tree, "other", "rename variable net user login --dry-run"), "b.tfvars");
}

#[test]
fn without_git_what_may_be_private_is_not_shown() {
    let tree = with_caller("app/main.tf");
    tree.write("app/text.tf", "locals {\n  text = templatefile(\"a.tpl\", { net = module.net })\n}\n");
    tree.write("app/a.tpl", format!("{SECRET}\n${{net.id}}\n"));
    tree.commit("first");
    let run = Run::of(tree.command(TFMIGRATE).env("PATH", "").args(["rename", "output", "net", "id", "net_id", "-n"]));
    assert_only_named(run.says("cannot run git").prints("module.net.net_id"), "a.tpl");
}

#[test]
fn other_checkouts_are_named_and_not_written() {
    let (tree, library) = (wrapped(&["main.tf"]), wrapped(&["main.tf"]));
    library.commit("first");
    tree.commit("first");
    tree.git(&["worktree", "add", "--quiet", "branches/next"]);
    add_submodule(&tree, &library, "vendor/library");
    tree.run("apply --yes").exits(0).says("branches/next is another worktree").says("vendor/library is a repository");
    assert_eq!(tree.unwrapped(), ["main.tf"]);
    tree.run("apply --yes vendor/library").exits(0);
    assert_eq!(tree.unwrapped(), ["main.tf", "vendor/library/main.tf"]);
}

#[test]
fn a_rename_in_a_submodule_reaches_the_callers_around_it() {
    let (tree, library) =
        (Tree::new(&[("app/main.tf", &caller_of("../lib/net"))]), Tree::new(&[("net/main.tf", MODULE)]));
    library.commit("first");
    add_submodule(&tree, &library, "lib");
    run_in(&tree, "lib", "rename output net id net_id --dry-run").exits(0).says("pass `--root ..`");
    tree.run("rename output lib/net id net_id --yes").exits(0);
    assert_contains(&tree.read("app/main.tf"), "module.net.net_id");
}

#[test]
fn a_caller_outside_a_sparse_checkout_stops_a_rename() {
    let tree = with_caller("app/main.tf");
    tree.commit("first");
    tree.git(&["sparse-checkout", "set", "net"]);
    tree.run_unchanged(RENAME_OUTPUT).exits(1).says("app/main.tf").says("git sparse-checkout add");
}

#[test]
fn outside_git_a_narrow_root_is_pointed_out() {
    let tree = with_caller("app/main.tf");
    run_in(&tree, "app", "rename output ../net id net_id --dry-run").says("--root");
}

#[test]
fn a_caller_that_cannot_be_opened_stops_a_rename() {
    let tree = with_caller("app/main.tf");
    // Permissions do not stop root, but a file that is too large stops everyone.
    std::fs::File::options().write(true).open(tree.root().join("app/main.tf")).unwrap().set_len(17 << 20).unwrap();
    tree.run(RENAME_OUTPUT).exits(1).says("app/main.tf");
    tree.run(&format!("{RENAME_OUTPUT} --exclude app")).exits(0);
}

#[test]
fn a_file_that_appears_or_fills_after_it_was_read_stops_the_write() {
    for path in ["empty.tf", "new.tf"] {
        let tree = wrapped(&["main.tf"]);
        tree.write("empty.tf", "");
        let mut options = tfmigrate::Options::default();
        options.paths = vec![tree.root().to_owned()];
        let mut plan = tfmigrate::Project::load(&options).unwrap().plan().unwrap();
        tree.write(path, MODULE);
        assert_contains(&plan.write().unwrap_err().to_string(), &format!("{path} changed"));
        assert!(tree.unwrapped().is_empty());
    }
}

#[test]
fn an_earlier_revision_has_its_links_and_line_endings() {
    let text = "variable \"text\" {\n  default = <<EOT\na\nEOT\n}\n";
    let tree = Tree::new(&[("net/main.tf", MODULE), ("shared/text.tf", text)]);
    tree.link("net/text.tf", "../shared/text.tf");
    tree.commit("first");
    tree.write("shared/text.tf", text.replace('\n', "\r\n"));
    tree.run("interface net --since HEAD").exits(0).says("0 changes");
    std::fs::remove_file(tree.root().join("net/text.tf")).unwrap();
    tree.run("interface net --since HEAD").exits(1).prints("variable text removed");
}

#[test]
fn an_earlier_revision_is_read_from_a_hook_of_a_worktree() {
    let tree = Tree::new(&[("net/main.tf", MODULE)]);
    tree.commit("first");
    tree.git(&["worktree", "add", "--quiet", "other"]);
    tree.write(".git/hooks/pre-commit", format!("#!/bin/sh\n'{TFMIGRATE}' interface net --since HEAD\n"));
    std::fs::set_permissions(tree.root().join(".git/hooks/pre-commit"), PermissionsExt::from_mode(0o755)).unwrap();
    tree.git(&["-C", "other", "commit", "--allow-empty", "--message", "second"]).says("0 changes");
}

#[test]
fn a_line_break_in_a_path_starts_no_command_for_a_ci_runner() {
    let run = Tree::new(&[]).tfmigrate(&["interface", "no\n::error::boom"]).exits(2);
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
}
