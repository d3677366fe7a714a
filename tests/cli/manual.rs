//! What tfmigrate says about itself.

use std::fs;

use crate::support::{Tree, project_path};

/// The migration that the example of the `rename` rule assumes.
const MIGRATION: &str = "rename \"local\" {\n  from = \"env\"\n  to   = \"environment\"\n}\n";

fn printed(arguments: &str) -> String {
    Tree::new(&[]).run(arguments).exits(0).stdout
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> (&'a str, &'a str) {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).unwrap_or_else(|| panic!("no {start} in {text}"))
}

#[test]
fn every_rule_does_what_its_example_shows() {
    let (page, list) = (printed("rules --markdown"), printed("rules"));
    let names: Vec<_> = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(names.contains(&"unwrap"), "{list}");
    for name in names {
        let (_, section) = between(&page, &format!("\n## {name}\n"), "\n");
        let (before, rest) = between(section, "```hcl\n", "```");
        let (arguments, rest) = between(rest, "After `tfmigrate ", "`");
        let (after, _) = between(rest, "```hcl\n", "```");

        let tree = Tree::new(&[("main.tf", before)]);
        if name == "rename" {
            tree.write("migrations/1.migration.hcl", MIGRATION);
        }
        tree.run(&format!("{arguments} --yes")).exits(0).says(name);
        assert_eq!(tree.read("main.tf"), after, "{name}");
        tree.run(&format!("rules {name}")).exits(0).prints(after.lines().nth(1).unwrap());
    }
}

#[test]
fn the_page_of_rules_is_current() {
    let page = fs::read_to_string(project_path("docs/rules.md")).unwrap_or_default();
    assert!(page == printed("rules --markdown"), "run `cargo run -- rules --markdown > docs/rules.md`");
}

#[test]
fn each_command_has_examples_in_its_help() {
    for command in ["apply", "check", "rename", "interface", "bump"] {
        Tree::new(&[]).run(&format!("{command} --help")).exits(0).prints(&format!("Examples:\n  tfmigrate {command}"));
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Tree::new(&[]).run(&format!("completions {shell}")).exits(0).prints("tfmigrate").prints("changed-since");
    }
}

#[test]
fn the_man_page_is_roff() {
    Tree::new(&[]).run("man").exits(0).prints(".TH tfmigrate 1").prints("rename");
}

#[test]
fn the_pre_commit_hooks_take_each_kind_of_file() {
    let hooks = fs::read_to_string(project_path(".pre-commit-hooks.yaml")).unwrap();
    let files = regex::Regex::new(between(&hooks, "&files |\n", "\n\n").0.trim()).unwrap();
    let names = "a.tf a.tofu a.tf.json a.tfvars a.tfvars.json a.tfvars.example a.tftest.hcl a.tftest.json a.tfbackend \
        terragrunt.hcl terragrunt.hcl.json a.tfcomponent.hcl migrations/a.migration.hcl .terraform-version stacks/a.yaml";
    for name in names.split(' ') {
        assert!(files.is_match(name), "{name}");
        let tree = Tree::new(&[("main.tf", ""), (name, if name.ends_with(".json") { "{}" } else { "" })]);
        tree.tfmigrate(&["check", name]).exits(0);
    }
    assert!(!files.is_match("package.json") && !files.is_match("main.tf.orig"));
}
