//! Finds the references to an instance's attributes, which must follow its operations.

mod traversals;

use rustc_hash::FxHashMap;

use super::fate::{Fate, Reader};
use super::verdict::Verdict;
use super::{Action, Instance, Operation, Task};
use crate::analysis::{Dependency, Effect, Flow, Goal, Index, Site, Step, Target, Ty, Unit, Use, Values, targets_in};
use crate::rules::rename::change::Change;
use crate::rules::rename::keys::Key;
use crate::rules::rename::terragrunt;
use crate::rules::{Edits, Severity};
use crate::syntax::{Editor, Kind, Node, Role};

const BY_HAND: &str = "change this reference by hand";

pub struct Reads<'t, 'i, 'a> {
    index: &'i Index<'a>,
    pub task: &'t Task<'t, 'i, 'a>,
    verdict: &'t mut Verdict,
    pub editor: Editor<'a>,
}

/// A word that reads a key of the instance, or of something inside it.
#[derive(Clone)]
struct Read<'a> {
    word: Site<'a>,
    /// The keys that lead to it, and its own.
    path: Vec<&'a str>,
}

impl<'a> Read<'a> {
    /// The step of a traversal that the word is. `None` for the key of a `lookup`.
    fn step(&self) -> Option<Node<'a>> {
        let part = self.word.node.ancestors().find(|node| matches!(node.role(), Role::Step | Role::Argument));
        part.filter(|part| part.step_key() == Some(self.word.node))
    }
}

/// The edits of the references to a task's instance. `units` are all those of its job.
pub fn follow<'t, 'i, 'a>(
    index: &'i Index<'a>,
    task: &'t Task<'t, 'i, 'a>,
    units: &[&Unit<'a>],
    verdict: &'t mut Verdict,
) -> Edits {
    let instance = task.instance;
    let concerns_reads = |operation: &Operation| match operation.action {
        Action::Attribute { .. } => true,
        Action::Remove { .. } => instance.is_resource(),
        Action::Unset => unsets_a_key(index, instance, operation),
        _ => instance.is_resource() && operation.destination().is_some(),
    };
    if task.signature.is_none() && !task.operations.iter().any(concerns_reads) {
        return Edits::new();
    }
    let mut reads = Reads { index, task, verdict, editor: Editor::new() };
    let values = Values::new(index);
    let uses = reads.uses();
    let mut edits = Edits::new();
    if instance.is_call() {
        edits = reads.rename_outputs(&values, &uses, units);
    } else {
        reads.follow_ignore_changes();
        reads.check_whole_uses(&uses);
    }
    let found = reads.reads_among(&uses);
    reads.check_unset_keys(&found);
    let mut by_traversal: FxHashMap<Node, Vec<&Read>> = FxHashMap::default();
    for read in &found {
        by_traversal.entry(read.step().map_or(read.word.node, Node::parent)).or_default().push(read);
    }
    let mut by_traversal: Vec<Vec<&Read>> = by_traversal.into_values().collect();
    by_traversal.sort_by_key(|words| words[0].word.place());
    by_traversal.iter().for_each(|words| reads.follow_words(&values, words));
    match reads.editor.finish() {
        Ok(edited) => edits.extend(edited.edits),
        Err(error) => reads.verdict.refuse(error.to_string(), error.place, BY_HAND),
    }
    edits
}

/// An argument that is not set can still be read, but a key that a map lacks cannot.
fn unsets_a_key<'a>(index: &Index<'a>, instance: &Instance<'_, 'a>, operation: &Operation) -> bool {
    let (path, parent) = (&operation.path, operation.path.parent());
    let is_in_a_map = |value: Node| {
        value.kind() != Kind::Body && !value.tree().is_json()
            || !instance.is_block(index, parent.iter().map(String::as_str))
    };
    matches!(operation.action, Action::Unset)
        && instance.is_resource()
        && !parent.is_empty()
        && instance.argument(path.head()).is_some_and(is_in_a_map)
}

impl<'t, 'a> Reads<'t, '_, 'a> {
    fn check_unset_keys(&mut self, reads: &[Read<'a>]) {
        for operation in self.task.operations.iter().filter(|it| unsets_a_key(self.index, self.task.instance, it)) {
            let steps =
                reads.iter().filter(|read| operation.path.names().eq(read.path.iter().copied())).filter_map(Read::step);
            for step in steps.filter(|step| !step.is_in_try_or_can()) {
                self.verdict.refuse(format!("this reads `{}`", operation.path), step.place(), BY_HAND);
            }
        }
    }

    fn fate(&self, path: &[&'t str]) -> Fate<'t> {
        Fate::of(
            path,
            self.task.operations,
            if self.task.instance.is_call() { Reader::Output } else { Reader::Attribute },
        )
    }

    /// What is done with the instance as a whole.
    fn uses(&mut self) -> Vec<Use<'a>> {
        let (index, instance) = (self.index, self.task.instance);
        let mut uses = Vec::new();
        if let Some(producer) = instance.unit {
            let units = index.units();
            let is_ours = |dependency: &&Dependency<'a>| {
                dependency.targets.iter().any(|&target| std::ptr::eq(&units.all[target], producer))
            };
            uses.extend(
                units
                    .reads(index)
                    .dependencies
                    .iter()
                    .filter(is_ours)
                    .flat_map(|dependency| terragrunt::reads(index, dependency)),
            );
            return uses;
        }
        // Code that Terragrunt generates for a published module may be read from that module's own files.
        if index.sharers(instance.block).is_empty() {
            let reason =
                "Terragrunt generates it for a module outside this repository, so its references cannot be followed";
            self.verdict.refuse(reason, instance.place(), super::members::BY_HAND);
        }
        for &module in index.sharers(instance.block) {
            if index.is_broken(module) {
                self.verdict.refuse(
                    "another file of this module cannot be read",
                    instance.place(),
                    "fix that file first",
                );
            }
            uses.extend(Flow::new(index, Goal::Keys).uses_of_instances(Site::new(module, instance.block)));
            let names = instance.holders.iter().flat_map(|&holder| targets_in(holder));
            let own =
                names.filter(|(_, target)| matches!(target, Target::Own(_))).map(|(name, _)| Site::new(module, name));
            uses.extend(Flow::new(index, Goal::Keys).uses_after_steps(own));
        }
        uses
    }

    /// The reads by name among `uses`, and those further in, where an operation reaches that far.
    fn reads_among(&self, uses: &[Use<'a>]) -> Vec<Read<'a>> {
        let read = |found: &Use<'a>, start: &[&'a str]| {
            let Effect::Entered(Step::Field(name)) = found.effect else { return None };
            let between =
                found.path.iter().filter_map(|step| if let Step::Field(name) = step { Some(*name) } else { None });
            Some(Read { word: found.site, path: start.iter().copied().chain(between).chain([name]).collect() })
        };
        let mut reads: Vec<Read> = uses.iter().filter_map(|found| read(found, &[])).collect();
        let nested = self.task.operations.iter().filter(|operation| operation.path.parts().len() > 1);
        for outer in reads.clone() {
            let last_name = self.fate(&outer.path).path.first().copied();
            let goes_in =
                |operation: &Operation| [Some(outer.path[0]), last_name].contains(&Some(operation.path.head()));
            if let Some(step) = outer.step().filter(|_| nested.clone().any(goes_in)) {
                let inner = Flow::new(self.index, Goal::Everything).uses_after_steps([outer.word.at(step)]);
                reads.extend(inner.iter().filter_map(|found| read(found, &outer.path)));
            }
        }
        reads.sort_by_key(|read| (read.word.place(), read.path.clone()));
        reads.dedup_by(|a, b| a.word.node == b.word.node && a.path == b.path);
        reads
    }

    /// Plain renames of outputs, which also reach Terragrunt's mocks, and which no use of the whole module may see.
    fn rename_outputs(&mut self, values: &Values<'_, 'a>, uses: &[Use<'a>], units: &[&Unit<'a>]) -> Edits {
        let instance = self.task.instance;
        let mut change = Change::new(values);
        let is_ours = |unit: &Unit<'a>| units.iter().any(|&own| std::ptr::eq(own, unit));
        let mut names: Vec<&str> = self.task.operations.iter().map(|operation| operation.path.head()).collect();
        names.sort_unstable();
        names.dedup();
        for from in names {
            let fate = self.fate(&[from]);
            let ([to], []) = (&fate.path[..], &fate.formulas[..]) else { continue };
            let key = Key { from, to, is_the_object: &|value| value.published_call() == Some(instance.block) };
            if from == *to {
                continue;
            } else if instance.unit.is_none() {
                change.rename_key(uses, &key);
                continue;
            }
            let readers = terragrunt::dependents(&mut change, &is_ours, &key);
            if !readers.is_empty() {
                let message =
                    format!("`{to}` is read through this unit's state, which has `{from}` until it is applied");
                let note = self.verdict.finding(Severity::Note, instance.place(), message);
                self.verdict.add(note.help(format!("apply it before {}", readers.join(", "))));
            }
        }
        match change.finish() {
            Ok((edits, _)) => edits,
            Err(refusal) => {
                self.verdict.add(refusal.into_finding(self.verdict.rule, instance.place(), String::new()));
                Edits::new()
            }
        }
    }

    /// A resource that goes somewhere whole may be read there, out of our sight.
    fn check_whole_uses(&mut self, uses: &[Use<'a>]) {
        let mut changed: Vec<&str> = self.task.operations.iter().map(|operation| operation.path.head()).collect();
        changed.retain(|name| {
            let fate = self.fate(&[name]);
            fate.path != [*name] || fate.is_gone || !fate.formulas.is_empty()
        });
        let Some(example) = changed.first() else { return };
        for found in uses {
            match &found.effect {
                Effect::Converted(ty @ Ty::Object(_)) if found.layers.is_empty() => {
                    if let Some(name) = changed.iter().find(|name| ty.field(name).is_some()) {
                        let reason = format!("the whole of it is passed to an object type that has `{name}`");
                        self.verdict.refuse(
                            reason,
                            found.site.place(),
                            "pass an object with explicit keys, as in `{ id = x.id }`",
                        );
                    }
                }
                Effect::Opaque(_)
                | Effect::Exported
                | Effect::Encoded
                | Effect::Stored
                | Effect::Entered(Step::Key | Step::Element) => {
                    let message = format!(
                        "the whole of {} is {}",
                        self.task.instance.describe(),
                        found.describe().trim_start_matches("it ")
                    );
                    let note = self.verdict.finding(Severity::Note, found.site.place(), message).topic("used whole");
                    self.verdict
                        .add(note.help(format!("check what reads it there: attributes such as `{example}` change")));
                }
                _ => {}
            }
        }
    }
}
