use rustc_hash::FxHashMap;

use super::infer::{Inference, Verdict};
use super::{Convention, Variable, guess};
use crate::analysis::Values;
use crate::rules::{Finding, Fix, Group, Proposal, Rule, Severity};
use crate::syntax::Node;
use crate::workspace::pattern::HOLE;

pub static RULE: Rule = Rule {
    name: "missing-type",
    group: Group::Types,
    summary: "Add `type` to a variable that has none",
    explanation: "The type comes from the default, var files, tests, Terragrunt inputs and callers' arguments, or from \
        uses that accept nothing else. If it would convert any value, every use must be unable to tell. A variable that \
        is left gets a note with the reason, and with a suggestion if no value speaks against one; `--guess` applies \
        the suggestions and `-i` offers them.",
    before: "variable \"replicas\" {\n  description = \"How many to run\"\n  default     = 3\n}\n",
    after: "variable \"replicas\" {\n  description = \"How many to run\"\n  type        = number\n  default     = 3\n}\n",
    ..Rule::DEFAULT
};

pub(super) fn propose<'a>(
    values: &Values<'_, 'a>,
    variables: impl Iterator<Item = Variable<'a>>,
    offers_choice: bool,
) -> Vec<Proposal> {
    let mut conventions = FxHashMap::default();
    let mut fix = |variable: &Variable<'a>, ty: &str| -> Fix {
        let mut edits_in = |block: Node<'a>| {
            let convention = conventions.entry(block.file()).or_insert_with(|| Convention::of_file(block.parent()));
            convention.insert_type(block, ty).into_iter().map(move |edit| (block.file(), edit))
        };
        variable.blocks.iter().flat_map(|&block| edits_in(block)).collect()
    };
    let propose = |variable: Variable<'a>| {
        let (block, name) = (variable.blocks[0], variable.name);
        let place = block.label(0).unwrap_or(block).place();
        let inference = Inference::new(values, &variable);
        let (finding, ty) = match inference.verdict() {
            Verdict::Proven { ty, evidence, for_known_callers } => {
                values.assume(block, ty.clone());
                let finding = Finding {
                    related: evidence,
                    ..Finding::new(&RULE, Severity::Change, place, format!("`{name}` is {ty}"))
                };
                (
                    if for_known_callers {
                        finding.help("this holds for the callers in this tree; any others are out of sight")
                    } else {
                        finding
                    },
                    Some(ty),
                )
            }
            Verdict::Open { reason, evidence } => {
                let finding = Finding {
                    related: evidence,
                    ..Finding::new(&RULE, Severity::Note, place, format!("`{name}` is left untyped: {reason}"))
                };
                match guess::suggestion(&inference) {
                    Some(ty) => (finding.help(format!("it may be `{ty}`; `--guess` applies that")), Some(ty)),
                    None => (finding, None),
                }
            }
        };
        let is_guess = finding.severity == Severity::Note && ty.is_some();
        let template = (offers_choice && ty.is_some()).then(|| fix(&variable, HOLE));
        let fix = ty.map(|ty| fix(&variable, &ty.to_lines())).unwrap_or_default();
        Proposal { fix, is_guess, template, ..finding.into() }
    };
    variables.map(propose).collect()
}
