//! Git-ignored files are updated but never shown, and no finding quotes a var file.

use crate::common::{assert_contains, wrapped};
use crate::support::Tree;

pub const SECRET: &str = "hunter2";

const REPORTS: [&str; 4] = [
    "check --verbose",
    "check --verbose --format json",
    "check --verbose --format sarif",
    "check --verbose --format github",
];

const MAIN: &str = "variable \"token\" {\n  default = 1\n}\n\noutput \"token\" {\n  value = var.token\n}\n";
const MIGRATION: &str = "rename \"variable\" {\n  from = \"token\"\n  to = \"key\"\n}\n";

pub fn with_secrets() -> Tree {
    let tree = Tree::new(&[(".gitignore", "secret*\n"), ("main.tf", MAIN)]);
    tree.write("secret.auto.tfvars", format!("token = \"${{\"{SECRET}\"}}\"\n"));
    tree.write(
        "secret_override.tf",
        format!("output \"token\" {{\n  value = \"${{[var.token, \"{SECRET}\"]}}\"\n}}\n"),
    );
    tree.commit("first");
    tree
}

#[track_caller]
fn assert_kept_secret(tree: &Tree, arguments: &str) {
    let run = tree.run(&format!("{arguments} --from 0.12"));
    assert!(matches!(run.code, Some(0 | 1)), "{run:?}");
    let all = run.stdout + &run.stderr;
    assert!(!all.contains(SECRET), "`{arguments}` shows it:\n{all}");
}

#[test]
fn an_ignored_file_is_updated_but_only_named() {
    let tree = with_secrets();
    tree.write("migrations/1.migration.hcl", MIGRATION);
    tree.run("apply --dry-run --from 0.12").says("secret.auto.tfvars").says("secret_override.tf");
    for arguments in
        REPORTS.into_iter().chain(["apply --dry-run -v", "apply --dry-run --color always", "apply --yes -v"])
    {
        assert_kept_secret(&tree, arguments);
    }
    assert_eq!(tree.read("secret.auto.tfvars"), format!("key = \"{SECRET}\"\n"));
    assert_contains(&tree.read("secret_override.tf"), "value = [var.key, ");
}

#[test]
fn a_syntax_error_does_not_show_an_ignored_file() {
    let tree = with_secrets();
    tree.write("secret_override.tf", format!("locals {{ a = [\"{SECRET}\" }}\n"));
    tree.run("check").exits(1).prints("secret_override.tf");
    REPORTS.into_iter().for_each(|arguments| assert_kept_secret(&tree, arguments));
}

#[test]
fn findings_do_not_quote_a_tracked_var_file() {
    for value in [format!("\"{SECRET}\""), format!("\"${{\"{SECRET}\"}}\""), format!("[\"{SECRET}\"")] {
        let tree = Tree::new(&[("main.tf", MAIN), ("migrations/1.migration.hcl", MIGRATION)]);
        tree.write("terraform.tfvars", format!("token = {value}\n"));
        REPORTS.into_iter().for_each(|arguments| assert_kept_secret(&tree, arguments));
    }
}

#[test]
fn an_ignored_folder_is_skipped() {
    let tree = wrapped(&["main.tf", "build/main.tf"]);
    tree.write(".gitignore", "build/\n");
    tree.commit("first");
    tree.run("apply --yes").exits(0);
    assert_eq!(tree.unwrapped(), ["main.tf"]);
}

#[test]
fn a_linked_file_is_shown_unless_its_target_is_ignored() {
    let tree = Tree::new(&[("shared/.gitignore", "local/\n"), ("shared/open.include", "locals { a = \"${1}\" }\n")]);
    tree.write("shared/local/closed.include", format!("locals {{ b = \"${{\"{SECRET}\"}}\" }}\n"));
    tree.link("app/open.tf", "../shared/open.include");
    tree.link("app/closed.tf", "../shared/local/closed.include");
    tree.commit("first");
    tree.run("apply --dry-run --from 0.12").prints("+locals { a = 1 }").says("closed.include");
    assert_kept_secret(&tree, "apply --dry-run");
}
