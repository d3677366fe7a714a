//! What is read as Terraform and what is not, up to the limits.

use std::path::PathBuf;

use crate::common::wrapped;
use crate::support::{Run, Tree, project_path, snapshot};

const CHECK: &str = "check --from 0.12 --only types";

/// The files under `parser-cases/KIND` for which `check` does not go as `is_right` wants.
fn misjudged(kind: &str, is_right: impl Fn(&Run) -> bool) -> Vec<(PathBuf, Run)> {
    let cases = snapshot(&project_path("tests/cli/parser-cases").join(kind));
    assert!(!cases.is_empty());
    let check = |(name, bytes)| {
        let tree = Tree::new(&[]);
        tree.write("main.tf", bytes);
        (name, tree.run(CHECK))
    };
    cases.into_iter().map(check).filter(|(_, run)| !is_right(run)).collect()
}

#[test]
fn what_terraform_parses_is_read() {
    let wrong = misjudged("valid", |run| run.code == Some(0));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_terraform_rejects_is_refused_at_a_line() {
    let wrong = misjudged("invalid", |run| {
        run.code == Some(1) && run.stdout.contains("error[unreadable]") && run.stdout.contains("--> main.tf:")
    });
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Checks a local with this value in each dialect. The limit on processor time turns a runaway parse into a failure.
fn check_value(value: &str) -> [Run; 3] {
    let tree = Tree::new(&[("main.tf", &format!("locals {{\n  a = {value}\n}}\n"))]);
    ["", "--from 0.11", "--from 0.12"].map(|from| tree.run_limited("-t 60", &format!("check {from}")))
}

#[test]
fn nesting_stops_at_64_levels() {
    // The `locals` block is the first level.
    let nested = |levels: usize| format!("{}1{}", "(".repeat(levels - 1), ")".repeat(levels - 1));
    for run in check_value(&nested(64)) {
        run.exits(0);
    }
    for run in [65, 100_000].into_iter().flat_map(|levels| check_value(&nested(levels))) {
        run.exits(1).prints("nested more than 64 levels deep");
    }
}

#[test]
fn nested_invalid_input_is_refused() {
    for (open, close) in [("1+1+(", ")"), ("[", "]"), ("f(", ")"), ("{a=", "}"), ("a?b:(", ")"), ("\"${", "}\"")] {
        let (open, close) = (open.repeat(24), close.repeat(24));
        let values = [format!("{open}\"x"), format!("{open}1 1{close}"), format!("{open}1+{close}")];
        for run in values.iter().flat_map(|value| check_value(value)) {
            run.exits(1).prints("main.tf:");
        }
    }
}

#[test]
fn an_error_far_along_a_line_is_placed() {
    for run in check_value(&format!("[{}@]", "1, ".repeat(30_000))) {
        assert!(run.exits(1).prints("main.tf:2:90008").stdout.len() < 2000);
    }
}

#[test]
fn size_stops_at_16_mib() {
    let tree = wrapped(&["neighbour/main.tf"]);
    let comment = |bytes: usize| format!("#{}\n", "x".repeat(bytes - 2));
    tree.write("large/main.tf", comment(16 << 20));
    tree.run("check large").exits(0);
    tree.write("large/main.tf", comment((16 << 20) + 1));
    tree.run("apply --yes").exits(1).says("large/main.tf").says("larger than 16 MiB");
    assert_eq!(tree.unwrapped(), ["neighbour/main.tf"]);
}
