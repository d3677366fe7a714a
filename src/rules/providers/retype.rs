//! Gives a resource or data source another type, and makes its references and its state follow.

use super::imports::{self, Import};
use super::{Destination, Obstacle, RULE, error, note};
use crate::analysis::{Index, Reference, Symbol, repetition};
use crate::rules::moved;
use crate::rules::operations::{self, Handover, Instance, Job, Task, TypeChange};
use crate::rules::{Finding, Fix, Proposal, Severity};
use crate::syntax::{Code, Edit, Editor, Entry, Node, Position};
use crate::workspace::version::Version;

/// The first Terraform that moves an object to another type, and the first that can drop one from the state.
const FIRST_WITH_MOVED_TYPES: Version = Version::new(1, 8, 0);
const FIRST_WITH_REMOVED: Version = Version::new(1, 7, 0);

pub fn propose<'i, 'a>(
    index: &'i Index<'a>,
    instance: &Instance<'i, 'a>,
    change: &TypeChange,
    destination: &Destination,
) -> Vec<Proposal> {
    let (keyword, old) = (instance.block.name(), instance.block.label_name(0));
    let is_gone = destination.record(index.schemas, keyword, old).is_none();
    let left = |finding: Finding| match is_gone {
        true => finding.topic("type"),
        false => Finding { severity: Severity::Note, ..finding },
    };
    match attempt(index, instance, change) {
        Ok(mut proposal) if !proposal.fix.is_empty() => {
            if is_gone && destination.has_schema(index.schemas) && matches!(change.handover, Handover::Import(_)) {
                let message = format!("the new version cannot read the type `{old}` in the state, even to drop it");
                let help = format!(
                    "before the next plan, run `terraform state rm` on each address of {}; the `import` brings it back",
                    instance.describe()
                );
                proposal.remarks.push(Finding { is_next_step: true, ..note(instance.place(), message).help(help) });
            }
            vec![proposal]
        }
        Ok(refused) => vec![left(refused.finding).into()],
        Err(Obstacle { reason, place }) => {
            let finding = error(instance.place(), refusal(instance, change)).because(reason, place);
            let help = if keyword == "data" {
                "change it by hand"
            } else {
                "change it by hand, then drop the old address from the state and import the new"
            };
            vec![left(finding.help(help)).into()]
        }
    }
}

fn refusal(instance: &Instance, change: &TypeChange) -> String {
    format!("{} cannot be given the type `{}`", instance.describe(), change.to)
}

/// The change, or else the error of its operations.
pub(super) fn attempt<'i, 'a>(
    index: &'i Index<'a>,
    instance: &Instance<'i, 'a>,
    change: &TypeChange,
) -> Result<Proposal, Obstacle> {
    let (block, place) = (instance.block, instance.place());
    let (old, _) = Symbol::declared_by(block).ok_or_else(|| Obstacle::new("it has no name", place))?;
    let new = Symbol { ty: &change.to, ..old };
    let mut words: Vec<Node> = Vec::new();
    for &module in index.sharers(block) {
        if let Some(taken) = index.declarations(module, new).first() {
            return Err(Obstacle::new(format!("there is a `{new}` already"), taken.key().place()));
        }
        words.extend(index.declarations(module, old).iter().filter_map(|declaration| declaration.label(0)));
        words.extend(index.references(module, old).iter().copied().filter_map(type_word));
    }
    let shares_its_type = |block: Node| {
        block.tree().is_json()
            && block
                .parent()
                .entries()
                .filter(|other| other.label(0).map(Node::span) == block.label(0).map(Node::span))
                .count()
                > 1
    };
    if shares_its_type(block) || !block.is_top_level() {
        return Err(Obstacle::new("it does not stand alone in its file", place));
    }
    let mut editor = Editor::new();
    hand_over(index, instance, change, [old, new], &mut editor)?;
    let mut fix = Fix::from(editor.finish().map_err(|error| Obstacle::new(error.to_string(), error.place))?);
    // It makes sure that there is a proposal, even if no operation has anything to do.
    fix.edits.extend(block.label(0).map(|label| (label.file(), Edit::replace(label.name_span(), change.to.clone()))));

    let summary = format!("give {} the type `{}`", instance.describe(), change.to);
    let tasks = vec![Task::new(instance, &change.operations)];
    let job = Job { tasks, fix, remarks: Vec::new(), place, summary, if_refused: refusal(instance, change) };
    let mut proposal = operations::plan(index, &RULE, std::slice::from_ref(&job))
        .pop()
        .ok_or_else(|| Obstacle::new("nothing changes", place))?;
    if proposal.fix.is_empty() {
        return Ok(proposal);
    }
    words.sort_by_key(|word| word.place());
    words.dedup();
    for word in words {
        // An operation may have written the whole reference again.
        match proposal
            .fix
            .edits
            .iter_mut()
            .find(|(file, edit)| *file == word.file() && edit.span.contains(word.name_span()))
        {
            Some((_, edit)) => edit.text = edit.text.replace(&old.to_string(), &new.to_string()).into(),
            None => proposal.fix.edits.push((word.file(), Edit::replace(word.name_span(), change.to.clone()))),
        }
    }
    Ok(proposal)
}

/// The word of a reference that names the type.
pub(super) fn type_word(reference: Reference<'_>) -> Option<Node<'_>> {
    let before = reference.traversal().children().take_while(|&part| part != reference.step).last()?;
    Some(before.step_key().unwrap_or(before))
}

/// Writes the blocks that keep the real object, under its new address.
fn hand_over<'a>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    change: &TypeChange,
    [old, new]: [Symbol; 2],
    editor: &mut Editor<'a>,
) -> Result<(), Obstacle> {
    let block = instance.block;
    let (from, to) = (old.to_string(), new.to_string());
    let (entry, what, needs) = match &change.handover {
        Handover::None => return Ok(()),
        Handover::Moved => (moved::block(&from, &to), "a move to another type", FIRST_WITH_MOVED_TYPES),
        Handover::Import(_) => {
            let lifecycle = Entry::block("lifecycle", &[], [Entry::argument("destroy", Code::name("false"))]);
            let from = Entry::argument("from", Code::name(&from));
            (Entry::block("removed", &[], [from, lifecycle]), "a `removed` block", FIRST_WITH_REMOVED)
        }
    };
    imports::check_home(index, block)?;
    for &module in index.sharers(block) {
        for above in index.with_callers(module) {
            if index.is_root(above) {
                imports::check_version(index, above, what, &needs)?;
            }
            let records = ["import", "moved"].into_iter().flat_map(|keyword| index.workspace.blocks(above, keyword));
            if let Some(address) =
                records.filter_map(|record| record.value_of("to")).find(|to| to.text().contains(&from))
            {
                return Err(Obstacle::new("a `moved` or `import` block leads to its old address", address.place()));
            }
        }
    }
    editor.insert(block.parent(), Position::After(block), entry);
    if let Handover::Import(id) = &change.handover {
        let blocks: Vec<Node> = instance.holders.iter().map(|holder| holder.parent()).collect();
        let repetition = repetition(&blocks).map(|own| (own.name(), Code::of(own.value().peel())));
        let import = Import { origin: instance, to: &change.to, repetition, id, can_read_origin: false };
        imports::insert(editor, imports::blocks(index, &import)?);
    }
    Ok(())
}
