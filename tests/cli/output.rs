//! Streams, colour and verbosity.

use std::io;

use crate::common::{WRAPPED, wrapped};
use crate::support::{Run, TFMIGRATE, Tree};

const ESCAPE: char = '\x1b';

#[test]
fn a_piped_dry_run_is_a_plain_patch() {
    let run = wrapped(&["main.tf"]).run_unchanged("apply --dry-run").exits(0).says("Would change 1 file");
    let patch =
        "--- a/main.tf\n+++ b/main.tf\n@@ -1,3 +1,3 @@\n locals {\n-  a = \"${path.cwd}\"\n+  a = path.cwd\n }\n";
    assert!(run.stdout.ends_with(patch), "{}", run.stdout);
}

#[test]
fn no_color_is_obeyed_unless_the_flag_says_otherwise() {
    let tree = wrapped(&["main.tf"]);
    // Forcing colour stands in for a terminal.
    let is_coloured = |no_color, choice| {
        let mut command = tree.command(TFMIGRATE);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).args(["apply", "--dry-run", "--color", choice]);
        Run::of(&mut command).exits(0).stdout.contains(ESCAPE)
    };
    assert!(is_coloured("", "auto"));
    assert!(!is_coloured("1", "auto"));
    assert!(is_coloured("1", "always"));
    assert!(!is_coloured("", "never"));
}

#[test]
fn control_codes_in_a_file_or_its_name_are_not_passed_on() {
    let tree = Tree::new(&[("\x1b[2J.tf", &WRAPPED.replace("}\"", "}\" # \x1b[2J"))]);
    for arguments in ["check --color always", "apply --dry-run --color always"] {
        let run = tree.run(arguments).prints("path.cwd");
        assert!(!(run.stdout + &run.stderr).contains("\x1b[2J"), "{arguments}");
    }
}

#[test]
fn quiet_leaves_only_the_diff() {
    assert_eq!(wrapped(&["main.tf"]).run("apply --dry-run --quiet").prints("+  a = path.cwd").stderr, "");
}

#[test]
fn many_notes_are_summarised_unless_verbose() {
    let variables: String = (0..200).map(|number| format!("variable \"v{number}\" {{}}\n")).collect();
    let tree = Tree::new(&[("main.tf", &variables)]);
    assert!(tree.run("check").exits(0).says("200").stderr.lines().count() < 40);
    assert_eq!(tree.run("check --verbose").stderr.matches("is left untyped").count(), 200);
}

#[test]
fn the_order_does_not_depend_on_the_number_of_threads() {
    let tree = Tree::new(&[]);
    (0..60).for_each(|number| tree.write(format!("m{number}/main.tf"), WRAPPED));
    let [one, many] = ["1", "8"]
        .map(|threads| Run::of(tree.command(TFMIGRATE).arg("check").env("RAYON_NUM_THREADS", threads)).exits(1).stdout);
    assert_eq!(one, many);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let tree = wrapped(&["main.tf"]);
    for (arguments, code) in [
        ("apply --dry-run", 0),
        ("check", 1),
        ("check --format json", 1),
        ("rules", 0),
        ("man", 0),
        ("completions zsh", 0),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let run = Run::of(tree.command(TFMIGRATE).arg("--quiet").args(arguments.split(' ')).stdout(writer));
        assert_eq!(run.exits(code).stderr, "", "{arguments}");
    }
}

#[test]
fn the_concise_format_has_one_line_for_each_finding() {
    let tree = Tree::new(&[("main.tf", WRAPPED), ("new\nline/main.tf", WRAPPED), ("v.tf", "variable \"v\" {}\n")]);
    let run = tree.run("check --format concise").exits(1).prints("main.tf:2:7: change[unwrap] ");
    assert_eq!(run.stdout.lines().count(), 2);
    assert_eq!(tree.run("check --format concise --verbose").prints("note[missing-type]").stdout.lines().count(), 3);
}

#[test]
fn statistics_count_each_rule_with_the_most_frequent_first() {
    let tree = wrapped(&["a/main.tf", "b/main.tf"]);
    tree.write("c/main.tf", "variable \"v\" {\n  default = \"a\"\n}\n");
    let run = tree.run("check --statistics").exits(1);
    let rows: Vec<Vec<&str>> = run.stdout.lines().map(|line| line.split_whitespace().take(3).collect()).collect();
    assert_eq!(rows, [["2", "change", "unwrap"], ["1", "change", "missing-type"]]);
}

#[test]
fn a_very_long_line_is_located_but_not_quoted() {
    let tree =
        Tree::new(&[("main.tf", &format!("locals {{\n  a = [{}\"${{path.cwd}}\"]\n}}\n", "\"é\", ".repeat(1000)))]);
    assert!(tree.run("check").exits(1).prints("main.tf:2:5008").stdout.len() < 300);
}
