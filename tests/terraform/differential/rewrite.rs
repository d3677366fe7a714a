//! `rewrite` with identities, which can change a value only if an operand or a parenthesis goes astray.

use fastrand::Rng;

use super::batch::{self, Case};
use super::grammar::Grammar;
use super::syntax::{DEPTH, LOCALS, format_half, unformatted};
use crate::tools::{APPLY, Tool};

const IDENTITIES: [[&str; 2]; 5] = [
    ["$a + $b", "$b + $a"],
    ["$c ? $x : $y", "!$c ? $y : $x"],
    ["$a && $b", "!(!$a || !$b)"],
    ["$list.0", "$list[0]"],
    ["max($a, $b)", "[$b, $a][$a > $b ? 1 : 0]"],
];

#[test]
#[ignore = "needs scripts/install-tools"]
fn identities_keep_values_and_formatting() {
    let grammar = Grammar::parse(include_str!("syntax.grammar"));
    let generate = |case: &mut Case, mut rng: Rng| {
        let mut values = std::iter::repeat_with(|| grammar.generate(&mut rng, "value", DEPTH));
        case.output("value", &values.find(|value| value.contains(" + ") || value.contains(" ? ")).unwrap());
    };
    batch::run(2200, generate, |batch| {
        batch.tree.write("locals.tf", LOCALS);
        batch.before(Tool::Terraform, &["validate"]);
        format_half(batch);
        batch.before(Tool::Terraform, APPLY);
        let (old, untidy) = (Tool::Terraform.at(&batch.tree, ".").outputs(), unformatted(batch));

        batch.change(IDENTITIES.map(|[pattern, replacement]| ["rewrite", pattern, replacement, "--yes"]));
        assert!(batch.occurrences("!") > 20, "few conditions were turned round");
        batch.after(Tool::Terraform, APPLY);
        batch.compare_outputs(&old, |old, new| old == new);
        for file in unformatted(batch).difference(&untidy) {
            // The lines of a heredoc never move, even those of an interpolation that `terraform fmt` would indent.
            if !batch.tree.read(file).contains("<<") {
                batch.blame(file, "terraform fmt -check no longer passes");
            }
        }
    });
}
