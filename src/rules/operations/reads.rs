//! Makes the references to an instance's attributes follow its operations.

use rustc_hash::FxHashMap;

use super::fate::{Fate, Reader};
use super::formula::code;
use super::verdict::Verdict;
use super::{Action, Operation, Task, path};
use crate::analysis::{Dependency, Unit};
use crate::analysis::{
    Effect, Flow, Goal, Index, Site, Step, Symbol, SymbolKind, Target, Ty, Use, Value, Values, targets_in,
};
use crate::rules::rename::change::Change;
use crate::rules::rename::keys::Key;
use crate::rules::rename::terragrunt;
use crate::rules::{Edits, Severity};
use crate::schema::Type;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Editor, Kind, Node, Role};

const BY_HAND: &str = "change this read by hand";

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

impl<'t, 'a> Reads<'t, '_, 'a> {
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
        for &module in index.sharers(instance.block) {
            if index.is_broken(module) {
                self.verdict.refuse(
                    "another file of this module cannot be read",
                    instance.place(),
                    "mend that file first",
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
                        self.verdict.refuse(reason, found.site.place(), "pass an object written out key by key");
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

    /// Follows the words of one traversal, the innermost first.
    fn follow_words(&mut self, values: &Values<'_, 'a>, words: &[&Read<'a>]) {
        let is_call = self.task.instance.is_call();
        let mut renamed: Vec<(Node<'a>, &str)> = Vec::new();
        let mut rebuilt: Option<Rebuilt> = None;
        for (position, read) in words.iter().enumerate().rev() {
            let is_replaced = |rebuilt: &Rebuilt| rebuilt.first.span().start() <= read.word.node.span().start();
            if rebuilt.as_ref().is_some_and(is_replaced) {
                continue;
            }
            let (fate, place) = (self.fate(&read.path), read.word.place());
            for (severity, message, help) in &fate.reports {
                let finding = self.verdict.finding(*severity, place, message.clone());
                self.verdict.add(if help.is_empty() { finding } else { finding.help((*help).to_owned()) });
            }
            if let (Some(signature), [name], []) = (self.task.signature, &fate.path[..], &fate.reports[..])
                && !signature.outputs.iter().any(|output| output == name)
            {
                self.verdict.refuse(format!("the new version has no output `{name}`"), place, "stop reading it first");
            }
            // The words before `kept` stay as they are, or are renamed in their own right.
            let is_kept = |kept: &usize| {
                let start = self.fate(&read.path[..*kept]).path;
                fate.path.starts_with(&start) && fate.path.len() > start.len()
            };
            let kept = (0..read.path.len()).rev().find(is_kept).unwrap_or(0);
            let start = self.fate(&read.path[..kept]).path.len();
            let is_one_word = kept + 1 == read.path.len() && start + 1 == fate.path.len() && fate.formulas.is_empty();
            if fate.is_gone || is_one_word && (fate.path[start] == read.path[kept] || is_call && kept == 0) {
                continue;
            }
            if !self.is_certain(values, read) {
                let help = "read the attribute before the two are mixed";
                self.verdict.refuse("the same read may be of another object", place, help);
            } else if is_one_word {
                renamed.push((read.word.node, fate.path[start]));
            } else {
                let first = position.checked_sub(read.path.len() - 1 - kept).and_then(|first| words[first].step());
                match (first.zip(read.step()), &rebuilt) {
                    (Some((first, last)), None) => rebuilt = Some(Rebuilt { first, last, fate, start }),
                    _ => self.verdict.refuse(format!("this is now `{}`", fate.path.join(".")), place, BY_HAND),
                }
            }
        }
        let Some(rebuilt) = rebuilt else {
            return renamed.into_iter().for_each(|(word, name)| self.rename_word(word, name));
        };
        match self.rebuild(&rebuilt, &renamed) {
            Some(new) => self.editor.replace(rebuilt.last.parent(), new),
            None => self.verdict.refuse(
                format!("this is now `{}`", rebuilt.fate.path.join(".")),
                rebuilt.last.place(),
                BY_HAND,
            ),
        }
    }

    fn rename_word(&mut self, word: Node<'a>, name: &str) {
        match word.kind() {
            Kind::String => self.editor.replace(word, Code::string(name)),
            _ => self.editor.rename(word, name),
        }
    }

    /// Whether the word can only be read from the instance, and not from other values that are mixed with it.
    fn is_certain(&self, values: &Values<'_, 'a>, read: &Read<'a>) -> bool {
        let instance = self.task.instance;
        let source = match (read.step(), read.word.node.parent()) {
            (Some(step), _) => step.parent(),
            (None, lookup) => lookup.arguments().next().map_or(lookup, Node::peel),
        };
        let is_the_object = |value: Value<'a>| match (instance.is_call(), value.records()) {
            (true, _) => value.published_call() == Some(instance.block),
            (false, Some(records)) => {
                read.path.len() > 1 || records.into_iter().flatten().eq(instance.schemas(self.index))
            }
            (false, None) => false,
        };
        self.leads_to_instance(read.word.at(source))
            || is_the_object(
                read.step()
                    .map_or_else(|| values.of(read.word.at(source)), |step| values.before_step(read.word.at(step))),
            )
    }

    /// Whether a reference starts at the instance, or at a loop variable or local that is only a part of it.
    fn leads_to_instance(&self, mut reference: Site<'a>) -> bool {
        const MAX_HOPS: usize = 16;
        let own = Symbol::declared_by(self.task.instance.block).map(|(symbol, _)| symbol);
        for _ in 0..MAX_HOPS {
            let node = reference.node.peel();
            let name = node.find(Role::Base).unwrap_or(node);
            let next = match (name.kind() == Kind::Name).then(|| Target::of(name)) {
                Some(Target::Own(_)) => return true,
                Some(Target::Symbol(to)) if Some(to.symbol) == own || to.symbol.ty == "dependency" => return true,
                Some(Target::Symbol(to)) if to.symbol.kind == SymbolKind::Local => {
                    let declarations = self.index.declarations(reference.module, to.symbol);
                    declarations.first().filter(|_| declarations.len() == 1).map(|local| local.value())
                }
                Some(Target::Loop(binder)) => binder.parent().find(Role::Collection),
                Some(Target::Iterator(block)) => block.value_of("for_each"),
                _ => None,
            };
            let Some(next) = next else { return false };
            reference = reference.at(next);
        }
        false
    }

    /// The steps that read `path` from what its first `start` parts lead to. `None` if one is a set.
    pub fn spell(&self, path: &[&str], start: usize, is_in_legacy_splat: bool) -> Option<String> {
        let instance = self.task.instance;
        let mut text = String::new();
        for end in start + 1..=path.len() {
            text += &path::step(path[end - 1]);
            let names = path[..end].iter().copied();
            if end < path.len() && instance.is_block(self.index, names.clone()) {
                match instance.field(self.index, names).map(|field| field.ty()) {
                    Some(Type::Record(_)) => {}
                    Some(Type::Set(_)) => return None,
                    _ => text += if is_in_legacy_splat { ".0" } else { "[0]" },
                }
            }
        }
        Some(text)
    }

    /// The whole traversal, with the steps of `rebuilt` replaced and its formulas put around them.
    fn rebuild(&self, rebuilt: &Rebuilt<'t, 'a>, renamed: &[(Node<'a>, &str)]) -> Option<Code> {
        let Rebuilt { first, last, fate, start } = rebuilt;
        let parts: Vec<Node> = last.parent().children().collect();
        let (before, rest) = parts.split_at(parts.iter().position(|part| part == first)?);
        let (replaced, after) = rest.split_at(rest.iter().position(|part| part == last)? + 1);
        let spell =
            |part: &Node<'a>| match (renamed.iter().find(|(word, _)| Some(*word) == part.step_key()), part.kind()) {
                (Some((_, name)), _) => path::step(name),
                (_, Kind::Field) => format!(".{}", part.text()),
                (_, Kind::Index) => format!("[{}]", Code::of(part.value()).fitted(Slot::ELEMENT)),
                _ if part.role() == Role::Step => part.text().to_owned(),
                _ => Code::of(*part).fitted(Slot::BASE),
            };
        let has = |steps: &[Node], kind| steps.iter().any(|step| step.kind() == kind);
        if has(replaced, Kind::Splat) || has(replaced, Kind::LegacySplat) {
            return None;
        }
        let is_in_legacy_splat = has(before, Kind::LegacySplat) && !before.iter().any(|step| step.ends_legacy_splat());
        let read =
            before.iter().map(spell).collect::<String>() + &self.spell(&fate.path, *start, is_in_legacy_splat)?;
        let after: String = after.iter().map(spell).collect();
        if fate.formulas.is_empty() {
            return Code::parse(&(read + &after)).ok();
        }
        let as_it_was = |new: Code| {
            let fill = |new: Code, formula: &&super::Formula| {
                formula.fill(&|names| (names[0] == "new").then(|| (new.clone(), 1)))
            };
            fate.formulas.iter().rev().fold(new, fill)
        };
        let splats = before.iter().filter(|step| step.kind() == Kind::Splat).count() + usize::from(is_in_legacy_splat);
        let text = match splats {
            0 if after.is_empty() => return Some(as_it_was(Code::parse(&read).ok()?)),
            0 => as_it_was(Code::parse(&read).ok()?).fitted(Slot::BASE) + &after,
            1 if after.is_empty() => format!("[for value in {read} : {}]", as_it_was(code("value")).text()),
            _ => return None,
        };
        Code::parse(&text).ok()
    }
}

/// Steps of a traversal that become other steps.
struct Rebuilt<'t, 'a> {
    first: Node<'a>,
    last: Node<'a>,
    fate: Fate<'t>,
    /// How many parts of the new path the steps before them lead through.
    start: usize,
}
