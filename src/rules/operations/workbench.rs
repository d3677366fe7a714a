//! One instance's arguments, as they stand between two operations.

use super::fate::{Fate, Reader};
use super::formula::code;
use super::members::{BY_HAND, Member, Stop};
use super::pass::Pass;
use super::scratch::Scratch;
use super::verdict::Verdict;
use super::{Action, ArgumentPath, Instance, Operation, Task, inputs};
use crate::analysis::{Index, Target, targets_in};
use crate::rules::{Edits, Finding, Severity};
use crate::syntax::{Editor, Entry, Node, Place, Position};

pub struct Workbench<'t, 'i, 'a> {
    pub index: &'i Index<'a>,
    pub task: &'t Task<'t, 'i, 'a>,
    /// A copy of each of the instance's holders, and perhaps of one that a unit still lacks.
    pub layers: Vec<Layer<'a>>,
    /// The arguments whose default has changed, and that are not set.
    pub relied_on: Vec<ArgumentPath>,
}

pub struct Layer<'a> {
    /// The holder in the file.
    pub origin: Node<'a>,
    pub scratch: Scratch,
    /// Whether an operation has changed it.
    pub is_changed: bool,
}

impl<'t, 'i, 'a> Workbench<'t, 'i, 'a> {
    /// `seeds` are the edits of the job so far. Those that lie in the instance are made first.
    pub fn new(index: &'i Index<'a>, task: &'t Task<'t, 'i, 'a>, seeds: &Edits) -> Option<Self> {
        let (instance, mut layers) = (task.instance, Vec::new());
        for &origin in &instance.holders {
            let mut scratch = Scratch::of(origin)?;
            let start = seeds
                .partition_point(|(file, edit)| (*file, edit.span.start()) < (origin.file(), origin.span().start()));
            let inside = seeds[start..]
                .iter()
                .take_while(|(file, edit)| *file == origin.file() && origin.span().contains(edit.span));
            scratch.seed(inside.map(|(_, edit)| edit))?;
            layers.push(Layer { origin, scratch, is_changed: false });
        }
        if instance.unit.is_some() && instance.block.entry("inputs").is_none() {
            let mut scratch = Scratch::of(instance.block)?;
            let mut editor = Editor::new();
            editor.insert(scratch.holder(), Position::Last, Entry::argument("inputs", code("{\n}")).set_apart());
            let edits = editor.finish().ok()?.edits.into_iter().map(|(_, edit)| edit).collect();
            scratch.apply(edits, &[])?;
            scratch.enter_last_entry();
            layers.push(Layer { origin: instance.block, scratch, is_changed: false });
        }
        Some(Self { index, task, layers, relied_on: Vec::new() })
    }

    pub fn instance(&self) -> &'t Instance<'i, 'a> {
        self.task.instance
    }

    pub fn run_all(&mut self, verdict: &mut Verdict) {
        let mut remaining = self.task.operations;
        while let [operation, later @ ..] = remaining {
            remaining = later;
            match operation.action {
                Action::Attribute { .. } => {}
                Action::OldDefault(_) => self.run_old_default(operation, later, verdict),
                _ if later.len() >= self.task.optional => self.run(operation, verdict),
                _ => {
                    let mut aside = Verdict::new(verdict.rule);
                    self.run(operation, &mut aside);
                    let said = aside.errors.into_iter().chain(aside.remarks);
                    said.for_each(|finding| verdict.add(Finding { severity: Severity::Note, ..finding }));
                }
            }
        }
    }

    /// A default that a later release does away with is neither kept nor worth a note.
    fn run_old_default(&mut self, operation: &Operation, later: &[Operation], verdict: &mut Verdict) {
        let fate = Fate::of(&operation.path.names().collect::<Vec<_>>(), later, Reader::Argument);
        let rules_out = |other: &Operation| {
            matches!(&other.action, Action::Report(report) if report.severity == Severity::Error)
                && other.when.is_none()
                && other.path.names().eq(fate.path.iter().copied())
        };
        if fate.is_gone || later.iter().any(rules_out) {
            return;
        }
        if self.task.keeps_defaults {
            return self.run(operation, verdict);
        }
        let is_unset = |layer| Pass::new(self, operation, layer).is_unset().unwrap_or(true);
        let name = ArgumentPath::of(&fate.path);
        if self.layers_for(operation).into_iter().any(is_unset) && !self.relied_on.contains(&name) {
            self.relied_on.push(name);
        }
    }

    fn run(&mut self, operation: &Operation, verdict: &mut Verdict) {
        if let Some(computed) = self.instance().opaque.first().filter(|_| !operation.path.parts().is_empty()) {
            let reason = "these arguments are computed, and may hold those that change";
            return verdict.refuse(reason, computed.place(), "write the arguments out by name");
        }
        if let Some(place) = self.instance().setting(operation.path.head()) {
            return verdict.refuse(
                Stop::set_elsewhere(self.instance().block, operation.path.head()).reason,
                place,
                BY_HAND,
            );
        }
        let (layers, mut results) = (self.layers_for(operation), Vec::new());
        if let Some(included) = self.merged_value(operation, &layers) {
            let reason = "Terragrunt merges this value with the unit's own, as `merge_strategy` is deep";
            return verdict.refuse(reason, included.place(), BY_HAND);
        }
        if let Some(place) = self.lacks_room(operation, &layers) {
            return verdict.refuse(
                "only some runs get this, and there is no place for what the others need",
                place,
                BY_HAND,
            );
        }
        for layer in layers {
            let mut pass = Pass::new(self, operation, layer);
            let outcome = pass.run();
            let Pass { editor, mut reports, .. } = pass;
            let holder = self.layers[layer].scratch.holder();
            match outcome.and_then(|()| editor.finish().map_err(|error| Stop::of(&error, holder))) {
                Ok(edited) => results.push((layer, edited)),
                Err(stop) => reports.push((operation.severity_if_out_of_reach(), stop)),
            }
            for (severity, Stop { at, reason, help }) in reports {
                let finding = verdict.finding(severity, self.place_of(at), reason);
                verdict.add(if help.is_empty() { finding } else { finding.help(help) });
            }
        }
        for (layer, edited) in results {
            let takes_constants = self.takes_only_constants(layer);
            let layer = &mut self.layers[layer];
            layer.is_changed |= !edited.edits.is_empty();
            let discards: Vec<_> = edited.discards.iter().map(|place| place.span).collect();
            if layer.scratch.apply(edited.edits.into_iter().map(|(_, edit)| edit).collect(), &discards).is_none() {
                verdict.refuse(
                    format!("`{}` cannot be written here", operation.path),
                    self.instance().place(),
                    BY_HAND,
                );
            } else if takes_constants && computed_parts(layer.scratch.holder()) > computed_parts(layer.origin) {
                let place = layer.origin.entry(operation.path.head()).map_or(self.task.instance.place(), Node::place);
                verdict.refuse("Terraform takes no function or reference here", place, "write the value out");
            }
        }
    }

    /// Whether a layer is a var file, or has the settings of a backend.
    fn takes_only_constants(&self, layer: usize) -> bool {
        let (instance, origin) = (self.instance(), self.layers[layer].origin);
        match instance.unit {
            Some(unit) => unit.var_files.contains(&origin),
            None => instance.block.top_level().name() == "terraform",
        }
    }

    /// Where only alternatives set an argument, the other runs need a holder that hides none of those values.
    fn lacks_room(&self, operation: &Operation, layers: &[usize]) -> Option<Place> {
        let (instance, setters) = (self.instance(), self.layers_with(operation.path.head()));
        let origin = |layer: &usize| self.layers[*layer].origin;
        let hides_nothing = matches!(operation.action, Action::Set(_)) && operation.path.parent().is_empty();
        let hides = |sure: Node<'a>| !hides_nothing && setters.iter().any(|layer| instance.wins(sure, origin(layer)));
        let is_needed = instance.unit.is_some()
            && operation.gives_a_value()
            && setters.iter().all(|layer| instance.is_alternative(origin(layer)));
        let has_room = layers.iter().map(origin).any(|holder| !instance.is_alternative(holder) && !hides(holder));
        let first = setters.first().map(origin).or(instance.holders.last().copied())?;
        (is_needed && !has_room).then(|| first.place())
    }

    /// An included value that is one part of what the operation would set. No part can stand for the whole.
    fn merged_value(&self, operation: &Operation, layers: &[usize]) -> Option<Node<'a>> {
        let (head, is_nested) = (operation.path.head(), operation.path.parts().len() > 1);
        let sets = matches!(operation.action, Action::Set(_)) || is_nested && operation.gives_a_value();
        let merged = |layers: &[usize], head: &str| {
            let mut origins = layers.iter().map(|&layer| self.layers[layer].origin).filter(|_| layers.len() > 1);
            origins.find(|&origin| self.instance().is_merged(origin, head))?.value_of(head)
        };
        // A key that moves may meet one of that name in another part.
        let meets_key = || {
            let to = operation.destination().filter(|to| !to.parent().is_empty() && self.instance().sets(head))?;
            let layers = self.layers_with(to.head());
            let values = layers.iter().filter_map(|&layer| self.layers[layer].scratch.holder().value_of(to.head()));
            let is_taken = values.flat_map(Node::descendants).any(|node| node.is_entry() && node.name() == to.last());
            merged(&layers, to.head()).filter(|_| is_taken)
        };
        merged(layers, head).filter(|_| sets).or_else(meets_key)
    }

    /// The layers that set an argument.
    pub fn layers_with(&self, name: &str) -> Vec<usize> {
        (0..self.layers.len())
            .filter(|&layer| !Member::named(self.layers[layer].scratch.holder(), name).is_empty())
            .collect()
    }

    /// The layers that have the operation's argument, or else the one in which a new argument belongs.
    fn layers_for(&self, operation: &Operation) -> Vec<usize> {
        let (instance, head) = (self.instance(), operation.path.head());
        let mut layers = self.layers_with(head);
        // A unit's own input wins over one that it shares with other units.
        if let (Some(unit), Action::Set(value), [_]) = (instance.unit, &operation.action, operation.path.parts())
            && !value.mentions("old")
        {
            let stays = |origin| !inputs::gives_way(unit, origin) || instance.is_merged(origin, head);
            layers.retain(|&layer| stays(self.layers[layer].origin));
        }
        let is_alternative = |layer: &usize| instance.is_alternative(self.layers[*layer].origin);
        // A unit may run with none of its alternatives, but a backend with several files is given one of them.
        let may_lack_it = layers.iter().all(is_alternative)
            && (instance.unit.is_some() || (0..self.layers.len()).filter(is_alternative).count() > layers.len());
        if !self.layers.is_empty() && (layers.is_empty() || may_lack_it && operation.gives_a_value()) {
            let last_sure = (0..self.layers.len()).rfind(|layer| !is_alternative(layer));
            layers.extend(if instance.unit.is_some() { last_sure } else { Some(0) });
        }
        layers
    }

    pub fn place_of(&self, node: Node) -> Place {
        let layer = self.layers.iter().find(|layer| layer.scratch.owns(node) && node != layer.scratch.holder());
        layer.map_or(self.instance().place(), |layer| layer.scratch.place_of(node.span()))
    }
}

/// How many calls and references there are in a holder.
fn computed_parts(holder: Node) -> usize {
    let references = targets_in(holder).filter(|(_, target)| !matches!(target, Target::Loop(_)));
    references.count() + holder.descendants().filter(|node| node.is_call()).count()
}

impl Operation {
    fn severity_if_out_of_reach(&self) -> Severity {
        match &self.action {
            Action::Report(report) => report.severity,
            _ => Severity::Error,
        }
    }
}
