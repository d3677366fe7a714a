use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::inference::Inference;
use super::verdict::{self, Verdict};
use super::{Convention, Variable, fix_of, guess};
use crate::analysis::{Ty, Values};
use crate::rules::{Finding, Group, Proposal, Retype, Rule, Severity};
use crate::syntax::{Code, Editor, Place};

pub static RULE: Rule = Rule {
    name: "missing-type",
    group: Group::Types,
    summary: "Add `type` to a variable that has none",
    explanation: "The type comes from the default, var files, tests, Terragrunt inputs and callers' arguments, or from \
        uses that accept nothing else. If it would convert any value, no use may give another result, as `var.n == \"1\"` would. A variable that \
        is left gets a note with the reason, and with a suggestion if no value speaks against one; `--guess` applies \
        the suggestions and `-i` offers them.",
    before: "variable \"replicas\" {\n  description = \"How many to run\"\n  default     = 3\n}\n",
    after: "variable \"replicas\" {\n  description = \"How many to run\"\n  type        = number\n  default     = 3\n}\n",
    tflint_rule: Some("terraform_typed_variables"),
    ..Rule::DEFAULT
};

pub(super) fn propose<'a>(
    values: &Values<'_, 'a>,
    variables: impl Iterator<Item = Variable<'a>>,
    offers_choice: bool,
) -> Vec<Proposal> {
    let mut conventions = FxHashMap::default();
    let mut fix = |variable: &Variable<'a>, ty: &Ty| {
        let mut editor = Editor::new();
        for &block in &variable.blocks {
            let convention = conventions.entry(block.file()).or_insert_with(|| Convention::of_file(block.parent()));
            convention.insert_type(&mut editor, block, ty.to_code());
        }
        fix_of(editor)
    };
    let propose = |variable: Variable<'a>| {
        let (block, name) = (variable.blocks[0], variable.name);
        let place = block.label(0).unwrap_or(block).place();
        let inference = Inference::new(values, &variable);
        let mut proposal = match verdict::of(&inference) {
            Verdict::Proven { ty, evidence, for_known_callers } => {
                values.assume(block, ty.clone());
                let mut finding = Finding::new(&RULE, Severity::Change, place, format!("`{name}` is {ty}"));
                finding.related = evidence;
                if for_known_callers {
                    finding = finding
                        .caveat("judged by the callers in this repository")
                        .help("this fits the callers in this repository; check any others yourself");
                }
                Proposal { fix: fix(&variable, &ty), ..finding.into() }
            }
            Verdict::Open { reason, evidence } => {
                let message = format!("`{name}` is left untyped: {reason}");
                let note = Finding { related: evidence, ..Finding::new(&RULE, Severity::Note, place, message) };
                let note = note.topic(reason);
                let Some(ty) = guess::suggestion(&inference) else { return note.into() };
                let note = note.help(format!("it is probably `{ty}`; pass `--guess` to write that"));
                Proposal::suggested(note, format!("`{name}` is guessed to be {ty}"), fix(&variable, &ty))
            }
        };
        proposal.retype = offers_choice.then(|| retype(&variable, place));
        proposal
    };
    variables.map(propose).collect()
}

fn retype(variable: &Variable, place: Place) -> Retype {
    let name = variable.name.to_owned();
    let blocks: Vec<Place> = variable.blocks.iter().map(|block| block.place()).collect();
    Arc::new(move |workspace, ty| {
        let mut editor = Editor::new();
        for Place { file, span } in &blocks {
            let Some(word) = workspace.file(*file).tree().ok().and_then(|tree| tree.node_at(span.start())) else {
                continue;
            };
            let block = word.top_level();
            Convention::of_file(block.parent()).insert_type(&mut editor, block, Code::name(ty));
        }
        Proposal::new(&RULE, place, format!("`{name}` is {ty}, as you chose"), fix_of(editor))
    })
}
