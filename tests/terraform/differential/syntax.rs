//! The syntax rules on modern code: `"${}"` at any depth and in any position, and the older spellings.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::batch::{self, Batch, Case};
use super::grammar::Grammar;
use crate::tools::{APPLY, Tool};

pub const DEPTH: u8 = 4;
pub const LOCALS: &str = r#"locals {
  n    = 3
  yes  = true
  key  = "a"
  list = [4, 5, 6]
  map  = { a = 1, b = 2, key = 9 }
  rows = [{ z = [1, 2] }, { z = [3, 4] }]
}
"#;

#[test]
#[ignore = "needs scripts/install-tools"]
fn the_syntax_rules_keep_values_and_formatting() {
    let grammar = Grammar::parse(include_str!("syntax.grammar"));
    let generate = |case: &mut Case, mut rng: Rng| case.output("value", &grammar.generate(&mut rng, "value", DEPTH));
    batch::run(300, generate, |batch| {
        batch.tree.write("locals.tf", LOCALS);
        batch.before(Tool::Terraform, &["validate"]);
        format_half(batch);
        batch.before(Tool::Terraform, APPLY);
        let old = Tool::Terraform.at(&batch.tree, ".").outputs();
        let (wrappers, untidy) = (batch.occurrences("\"${"), unformatted(batch));

        batch.migrate(&["apply", "--yes", "--only", "syntax", "--from", "0.12"]);
        assert!(batch.occurrences("\"${") * 2 < wrappers, "most wrappers are still there");
        batch.after(Tool::Terraform, APPLY);
        batch.compare_outputs(&old, |old, new| old == new);
        for file in unformatted(batch).difference(&untidy) {
            batch.blame(file, "terraform fmt -check no longer passes");
        }
    });
}

/// Not all of the files, because `terraform fmt` removes an outermost wrapper itself.
pub fn format_half(batch: &Batch) {
    let files = batch.tree.snapshot();
    let mut command = vec!["fmt"];
    command.extend(files.keys().step_by(2).map(|path| path.to_str().unwrap()));
    Tool::Terraform.at(&batch.tree, ".").run(&command).exits(0);
}

pub fn unformatted(batch: &Batch) -> BTreeSet<String> {
    let run = Tool::Terraform.at(&batch.tree, ".").run(&["fmt", "-check"]);
    assert_eq!(run.stderr, "");
    run.stdout.lines().map(str::to_owned).collect()
}
