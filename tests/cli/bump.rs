//! `bump` with a clone of the module. The cases without one are golden.

use crate::common::assert_contains;
use crate::interface::{RENAMES, queue_after};
use crate::support::{Run, Tree};

/// A consumer of `v1.0.0` that passes `arguments` and reads `output`.
fn consumer(arguments: &str, output: &str) -> String {
    let call = format!("module \"q\" {{\n  source = \"github.com/acme/queue?ref=v1.0.0\"\n\n  {arguments}\n}}\n");
    format!("{call}\nlocals {{\n  a = module.q.{output}\n}}\n")
}

fn released(replacements: &[(&str, &str)]) -> Tree {
    let clone = queue_after(replacements);
    clone.commit("v2.0.0");
    clone
}

fn bump(tree: &Tree, clone: &Tree) -> Run {
    bump_with(tree, clone, &[])
}

fn bump_with(tree: &Tree, clone: &Tree, flags: &[&str]) -> Run {
    let clone = clone.root().to_str().unwrap();
    tree.tfmigrate(
        &[&["bump", "github.com/acme/queue", "--to", "2.0.0", "--module-repo", clone, "--yes"], flags].concat(),
    )
}

#[test]
fn saved_renames_reach_the_consumer() {
    let clone = queue_after(&RENAMES);
    clone.run("interface --since v1.0.0 --save").exits(0);
    clone.commit("v2.0.0");
    let tree = Tree::new(&[("main.tf", &consumer("name = \"a\"", "id"))]);
    bump(&tree, &clone).exits(0).says("may itself change resources");
    assert_eq!(tree.read("main.tf"), consumer("queue_name = \"a\"", "queue_id").replace("v1", "v2"));
}

#[test]
fn a_call_that_would_break_stays_and_its_neighbour_moves() {
    let legacy = "variable \"legacy\" {\n  type    = bool\n  default = false\n}\n";
    let fine = consumer("name = \"a\"\n  delay = 1", "id");
    for (change, broken, culprit) in [
        ((legacy, ""), consumer("name = \"a\"\n  legacy = true", "id"), "`legacy`"),
        (("output \"size\" {\n  value = 1\n}\n", ""), consumer("name = \"a\"", "size"), "`size`"),
        (("  default = 0\n", ""), consumer("name = \"a\"", "id"), "`delay`"),
    ] {
        let tree = Tree::new(&[("broken/main.tf", &broken), ("fine/main.tf", &fine)]);
        bump(&tree, &released(&[change])).exits(1).says("is left at v1.0.0").says(culprit).says("broken/main.tf");
        assert_eq!(tree.read("broken/main.tf"), broken);
        assert_eq!(tree.read("fine/main.tf"), fine.replace("v1", "v2"));
    }
}

#[test]
fn a_changed_default_is_listed_only_if_a_call_relies_on_it() {
    let clone = released(&[("default = 0", "default = 5")]);
    for (arguments, relies) in [("name = \"a\"", true), ("name = \"a\"\n  delay = 1", false)] {
        let tree = Tree::new(&[("main.tf", &consumer(arguments, "id"))]);
        let run = bump(&tree, &clone).exits(0);
        assert_eq!(run.stderr.contains("`delay`"), relies, "{}", run.stderr);
        assert_contains(&tree.read("main.tf"), "ref=v2.0.0");
    }
}

#[test]
fn a_version_that_the_clone_lacks_stops_the_run() {
    let text = consumer("name = \"a\"", "id");
    let tree = Tree::new(&[("main.tf", &text)]);
    bump(&tree, &queue_after(&[])).exits(2).says("2.0.0");
    assert_eq!(tree.read("main.tf"), text);
}

#[test]
fn renames_that_the_clone_shows_are_made_without_a_migration_file() {
    let tree = Tree::new(&[("main.tf", &consumer("name = \"a\"", "id"))]);
    bump(&tree, &released(&RENAMES)).exits(0).says("`name` to `queue_name`, `id` to `queue_id`");
    assert_eq!(tree.read("main.tf"), consumer("queue_name = \"a\"", "queue_id").replace("v1", "v2"));
}

#[test]
fn a_doubtful_rename_waits_for_guess() {
    let clone = released(&[("\"delay\"", "\"pause\""), ("var.delay", "var.pause")]);
    let text = consumer("name = \"a\"\n  delay = 1", "id");
    let tree = Tree::new(&[("main.tf", &text)]);
    bump(&tree, &clone).exits(1).says("it may have become `pause`; if so, pass `--guess`");
    assert_eq!(tree.read("main.tf"), text);
    bump_with(&tree, &clone, &["--guess"]).exits(0);
    assert_contains(&tree.read("main.tf"), "pause = 1");
}

#[test]
fn old_defaults_are_written_out_on_request() {
    let tree = Tree::new(&[("main.tf", &consumer("name = \"a\"", "id"))]);
    bump_with(&tree, &released(&[("default = 0", "default = 5")]), &["--keep-defaults"]).exits(0);
    assert_eq!(tree.read("main.tf"), consumer("name  = \"a\"\n  delay = 0", "id").replace("v1", "v2"));
}

#[test]
fn a_default_that_is_reached_through_a_field_or_a_null_gets_a_note() {
    let module = |retries: u32, mode: &str| {
        let options = format!(
            "variable \"options\" {{\n  type    = object({{ retries = optional(number, {retries}) }})\n  default = {{}}\n}}\n"
        );
        format!(
            "{options}variable \"mode\" {{\n  nullable = false\n  default  = \"{mode}\"\n}}\noutput \"id\" {{\n  value = 1\n}}\n"
        )
    };
    let clone = Tree::new(&[("main.tf", &module(1, "old"))]);
    clone.commit("v1.0.0");
    clone.write("main.tf", module(2, "new"));
    clone.commit("v2.0.0");
    for (arguments, relies_on_field, passes_null) in [
        ("mode = null", true, true),
        ("options = {}", true, false),
        ("options = { retries = 5 }\n  mode = \"a\"", false, false),
    ] {
        let tree = Tree::new(&[("main.tf", &consumer(arguments, "id"))]);
        let said = bump_with(&tree, &clone, &["--keep-defaults"]).exits(0).stderr;
        assert_eq!(said.contains("`options.retries` has changed from 1 to 2"), relies_on_field, "{said}");
        assert_eq!(said.contains("null stands for the default"), passes_null, "{said}");
    }
}

#[test]
fn what_is_saved_needs_no_clone() {
    let call = consumer("name = \"a\"", "id");
    let tree = Tree::new(&[("dev/main.tf", &call), ("prod/main.tf", &call)]);
    bump_with(&tree, &released(&RENAMES), &["--save", "dev"]).exits(0);
    tree.run("bump github.com/acme/queue --to 2.0.0 --yes").exits(0);
    assert_contains(&tree.read("prod/main.tf"), "queue_name");
    assert_eq!(tree.read("prod/main.tf"), tree.read("dev/main.tf"));
}

#[test]
fn a_commit_moves_with_its_comment_even_if_that_is_stale() {
    let clone = released(&RENAMES);
    let hash = |tag| Run::of(clone.command("git").args(["rev-parse", tag])).stdout.trim().to_owned();
    let call = |hash: &str, comment, name| {
        format!("module \"q\" {{\n  source = \"github.com/acme/queue?ref={hash}\" # {comment}\n\n  {name} = 1\n}}\n")
    };
    let tree = Tree::new(&[("main.tf", &call(&hash("v1.0.0"), "v1.9.0", "name"))]);
    bump(&tree, &clone).exits(0);
    assert_eq!(tree.read("main.tf"), call(&hash("v2.0.0"), "v2.0.0", "queue_name"));
}

#[test]
fn a_submodule_that_is_gone_is_named() {
    let clone = Tree::new(&[("main.tf", "\n"), ("alarms/main.tf", "variable \"a\" {}\n")]);
    clone.commit("v1.0.0");
    std::fs::remove_dir_all(clone.root().join("alarms")).unwrap();
    clone.commit("v2.0.0");
    let tree =
        Tree::new(&[("main.tf", "module \"a\" {\n  source = \"github.com/acme/queue//alarms?ref=v1.0.0\"\n}\n")]);
    bump(&tree, &clone).exits(1).says("the new version has no module in `alarms`");
}

#[test]
fn a_release_that_two_files_record_is_made_once_and_other_modules_files_not_at_all() {
    let doubling = "version = \"2.0.0\"\nmodule \".\" {\n  set \"delay\" { value = old * 2 }\n}\n";
    let clone = queue_after(&[]);
    clone.write("migrations/own.migration.hcl", doubling);
    clone.write(
        "migrations/other.migration.hcl",
        format!("source = \"acme/db/aws\"\n{}", doubling.replace("* 2", "* 5")),
    );
    clone.commit("v2.0.0");
    let copy = format!("source = \"github.com/acme/queue\"\n{doubling}");
    let call = consumer("name  = \"a\"\n  delay = 3", "id");
    let tree = Tree::new(&[("main.tf", &call), ("migrations/queue.migration.hcl", &copy)]);
    bump(&tree, &clone).exits(0);
    assert_contains(&tree.read("main.tf"), "delay = 6");
}
