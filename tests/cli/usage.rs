//! Mistakes on the command line: exit 2, a next step, and nothing written.

use crate::common::wrapped;
use crate::support::Tree;

#[test]
fn without_a_terminal_a_mode_must_be_given() {
    let tree = wrapped(&["main.tf"]);
    for arguments in ["apply", "apply -i", "rename local . a b", "bump acme/queue/aws --to 2.0.0"] {
        tree.run_unchanged(arguments).exits(2).says("--dry-run").says("--yes");
    }
}

#[test]
fn a_mistake_is_named() {
    let tree = wrapped(&["main.tf"]);
    for (arguments, message) in [
        ("apply --yes --dry-run", "cannot be used with"),
        ("apply --yes nowhere", "cannot open nowhere"),
        ("apply --yes --only unwarp", "did you mean `unwrap`?"),
        ("apply --yes --from 0.10", "0.11"),
        ("apply --yes --schema nowhere.json", "nowhere.json"),
        ("apply --yes --changed-since nowhere", "`nowhere` is not a revision"),
        ("rename local . a --yes", "NEW"),
        ("rename local . a b --cascade --yes", "only for outputs"),
        ("rename local . ( b --regex --yes", "unclosed group"),
        ("bump aws --to 6 --yes", "such as `hashicorp/aws`"),
        ("rules unwarp", "did you mean `unwrap`?"),
    ] {
        tree.run_unchanged(arguments).exits(2).says(message);
    }
}

#[test]
fn a_folder_with_no_terraform_is_pointed_out() {
    Tree::new(&[("notes.txt", "")]).run("apply --yes").exits(0).says("there are no Terraform files");
}

#[test]
fn auto_approve_means_yes() {
    let tree = wrapped(&["main.tf"]);
    tree.run("apply --auto-approve").exits(0);
    assert_eq!(tree.unwrapped(), ["main.tf"]);
}
