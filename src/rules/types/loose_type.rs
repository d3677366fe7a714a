use super::inference::Inference;
use super::{Variable, fix_of, guess, words};
use crate::analysis::{Kinds, Ty, Values};
use crate::rules::{Finding, Group, Proposal, Rule, Severity};
use crate::syntax::{Editor, Node};

pub static RULE: Rule = Rule {
    name: "loose-type",
    group: Group::Types,
    summary: "Suggest an element type for `list(any)` and `map(any)`",
    explanation: "If every value in the tree has one shape, that shape is suggested. A caller in another repository may pass \
        another, and an object type drops the keys that it does not name, so this is applied only with `--guess` or \
        through `-i`.",
    before: "variable \"sizes\" {\n  type    = map(any)\n  default = { small = { cpus = 1, disk = \"ssd\" } }\n}\n",
    after: "variable \"sizes\" {\n  type = map(object({\n    cpus = number\n    disk = string\n  }))\n  default = { small = { cpus = 1, disk = \"ssd\" } }\n}\n",
    flags: "--guess",
    ..Rule::DEFAULT
};

pub(super) fn is_loose(ty: Option<Node>) -> bool {
    ty.is_some_and(|ty| matches!(ty.text(), "list(any)" | "map(any)"))
}

pub(super) fn propose<'a>(values: &Values<'_, 'a>, variable: &Variable<'a>) -> Option<Proposal> {
    let [block] = variable.blocks[..] else { return None };
    let declared = block.value_of("type")?;
    let inference = Inference::new(values, variable);
    let element = inference.given.element();
    let ty = match Ty::read(declared) {
        loose if element.is_void() => words::from_words(block).filter(|ty| {
            std::mem::discriminant(ty) == std::mem::discriminant(&loose) && is_named_for_strings(variable.name)
        })?,
        _ if element.may_be(Kinds::UNKNOWN) || inference.has_private_source() => return None,
        Ty::List(_) => Ty::list(guess::precise(&element)?),
        _ => Ty::map(guess::precise(&element)?),
    };
    let mut editor = Editor::new();
    editor.replace(declared, ty.to_code());
    let finding =
        Finding::new(&RULE, Severity::Note, declared.place(), format!("`{}` has `any` in its type", variable.name));
    let note = finding.topic("a loose type").help(format!("it is probably `{ty}`; pass `--guess` to write that"));
    Some(Proposal::suggested(note, format!("`{}` is guessed to be {ty}", variable.name), fix_of(editor)))
}

/// With no value to go by, only the name can speak of the elements: a description speaks of the whole.
fn is_named_for_strings(name: &str) -> bool {
    ["tags", "labels", "annotations", "ids", "arns", "names", "cidrs", "groups", "zones"]
        .iter()
        .any(|ending| name.ends_with(ending))
}
