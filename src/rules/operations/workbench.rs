//! One instance's arguments, as they stand between two operations.

use super::fate::{Fate, Reader};
use super::formula::{self, CAN, Formula, code};
use super::members::{self, BY_HAND, Member, Reach, Stop, check_computed_keys};
use super::scratch::Scratch;
use super::verdict::Verdict;
use super::{Action, ArgumentPath, Instance, Operation, Task, constant, inputs};
use crate::analysis::{Index, targets_in};
use crate::rules::snippet::Snippet;
use crate::rules::{Edits, Finding, Severity, names};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Editor, Entry, Node, Patch, Place, Position, Role};

/// The names that a formula gives a meaning.
const PLACEHOLDERS: [&str; 3] = ["old", "new", "self"];

/// `seen(CONDITION)` does not hold unless the code, or a value that the tree gives, shows that the condition can.
const SEEN: &str = "seen";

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

/// One operation at work on one layer.
pub struct Pass<'d, 'i, 'a> {
    pub bench: &'d Workbench<'d, 'i, 'a>,
    pub operation: &'d Operation,
    pub layer: usize,
    pub editor: Editor<'d>,
    /// What to tell the user, at nodes of the copies.
    pub reports: Vec<(Severity, Stop<'d>)>,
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
            return verdict.refuse(format!("`{}` is set in `extra_arguments`", operation.path.head()), place, BY_HAND);
        }
        let mut results = Vec::new();
        for layer in self.layers_for(operation) {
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
            let layer = &mut self.layers[layer];
            layer.is_changed |= !edited.edits.is_empty();
            let discards: Vec<_> = edited.discards.iter().map(|place| place.span).collect();
            if layer.scratch.apply(edited.edits.into_iter().map(|(_, edit)| edit).collect(), &discards).is_none() {
                verdict.refuse(
                    format!("`{}` cannot be written here", operation.path),
                    self.instance().place(),
                    BY_HAND,
                );
            }
        }
    }

    /// The layers that set an argument.
    pub fn layers_with(&self, name: &str) -> Vec<usize> {
        (0..self.layers.len())
            .filter(|&layer| !Member::named(self.layers[layer].scratch.holder(), name).is_empty())
            .collect()
    }

    /// The layers that have the operation's argument, or else the one in which a new argument belongs.
    fn layers_for(&self, operation: &Operation) -> Vec<usize> {
        let mut layers = self.layers_with(operation.path.head());
        let is_unit = self.instance().unit.is_some();
        // A unit's own input wins over one that it shares with other units.
        if let (Some(unit), Action::Set(value), [_]) = (self.instance().unit, &operation.action, operation.path.parts())
            && !value.mentions("old")
        {
            layers.retain(|&layer| !inputs::gives_way(unit, self.layers[layer].origin));
        }
        if layers.is_empty() && !self.layers.is_empty() {
            layers.push(if is_unit { self.layers.len() - 1 } else { 0 });
        }
        layers
    }

    pub fn place_of(&self, node: Node) -> Place {
        let layer = self.layers.iter().find(|layer| layer.scratch.owns(node) && node != layer.scratch.holder());
        layer.map_or(self.instance().place(), |layer| layer.scratch.place_of(node.span()))
    }
}

impl Operation {
    fn severity_if_out_of_reach(&self) -> Severity {
        match &self.action {
            Action::Report(report) => report.severity,
            _ => Severity::Error,
        }
    }
}

impl<'d, 'i, 'a> Pass<'d, 'i, 'a> {
    fn new(bench: &'d Workbench<'d, 'i, 'a>, operation: &'d Operation, layer: usize) -> Self {
        Self { bench, operation, layer, editor: Editor::new(), reports: Vec::new() }
    }

    fn run(&mut self) -> Result<(), Stop<'d>> {
        match &self.operation.action {
            Action::Rename { to, value, .. } => self.rename(to, value.as_ref()),
            Action::Set(value) => self.set(value, true),
            Action::Default(value) | Action::OldDefault(value) => self.set(value, false),
            Action::Unset => self.remove(None),
            Action::Remove { otherwise } => self.remove(otherwise.as_deref()),
            Action::Require { message } => self.require(message.as_deref()),
            Action::Report(report) => self.report(report),
            Action::ReportAbsence(report) => self.report_absence(report),
            Action::Add(blocks) => self.add(blocks),
            Action::ToBlocks { to, for_each, content, .. } => self.make_blocks(to, for_each.as_ref(), content.as_ref()),
            Action::ToArgument { to, value, .. } => self.make_argument(to, value.as_ref()),
            Action::Attribute { .. } => Ok(()),
        }
    }

    pub fn root(&self) -> Node<'d> {
        self.bench.layers[self.layer].scratch.holder()
    }

    pub fn is_block(&self, path: &[String]) -> bool {
        self.bench.instance().is_block(self.bench.index, path.iter().map(String::as_str))
    }

    pub fn reach(&self, path: &[String]) -> Result<Reach<'d>, Stop<'d>> {
        members::reach(self.root(), path, &|path| self.is_block(path))
    }

    /// Each holder that has the operation's argument, with the members that set it.
    pub fn occurrences(&self) -> Result<Vec<(Node<'d>, Vec<Member<'d>>)>, Stop<'d>> {
        let (path, mut found) = (&self.operation.path, Vec::new());
        for holder in self.reach(path.parent())?.holders {
            match Member::named(holder, path.last()) {
                members if members.is_empty() => check_computed_keys(holder, path.last())?,
                members => found.push((holder, members)),
            }
        }
        Ok(found)
    }

    /// The members at `names` below the instance. Those beside the operation's argument are taken from `holder`.
    fn sibling(&self, holder: Node<'d>, names: &[&str]) -> Result<(Vec<Member<'d>>, usize), Stop<'d>> {
        let parent: Vec<&str> = self.operation.path.names().collect();
        let parent = &parent[..parent.len().saturating_sub(1)];
        let (mut members, mut used) = match names.strip_prefix(parent) {
            Some([name, ..]) if !parent.is_empty() && holder != self.root() => {
                (Member::named(holder, name), parent.len() + 1)
            }
            _ => {
                let layer = self.bench.layers_with(names[0]).pop().unwrap_or(self.layer);
                (Member::named(self.bench.layers[layer].scratch.holder(), names[0]), 1)
            }
        };
        while let (Some(name), [member]) = (names.get(used), &members[..])
            && !matches!(member, Member::Dynamic(_))
            && let Ok([inner]) = member.holders().as_deref()
        {
            (members, used) = (Member::named(*inner, name), used + 1);
        }
        let used = if members.is_empty() { names.len() } else { used };
        Ok((members, used))
    }

    /// What `old` and `self.NAME` mean for the members `old` of `holder`.
    pub fn meaning(&self, holder: Node<'d>, old: Option<&Code>, names: &[&str]) -> Option<(Code, usize)> {
        // In these blocks Terraform has a `self` of its own.
        let has_own_self = matches!(self.operation.path.head(), "provisioner" | "connection" | "lifecycle");
        match names {
            ["old", ..] => Some((old.cloned().unwrap_or_else(|| code("null")), 1)),
            ["self", rest @ ..] if !rest.is_empty() && !has_own_self => {
                let (members, used) = self.sibling(holder, rest).ok()?;
                Some((members::value_of(&members).ok()?, used + 1))
            }
            [CAN, "self", rest @ ..] if !rest.is_empty() => {
                let (members, used) = self.sibling(holder, rest).ok()?;
                (used == rest.len()).then(|| (code(&(!members.is_empty()).to_string()), 0))
            }
            _ => None,
        }
    }

    /// The code that a formula gives, once its names are checked.
    pub fn fill(&self, formula: &Formula, holder: Node<'d>, members: &[Member<'d>]) -> Result<Code, Stop<'d>> {
        self.check_names(formula.node(), &[])?;
        let old = formula.mentions("old").then(|| members::value_of(members)).transpose()?;
        Ok(formula.fill(&|names| self.meaning(holder, old.as_ref(), names)))
    }

    /// Fails if new code refers to something that the instance's module lacks.
    pub fn check_names(&self, code: Node, given: &[&str]) -> Result<(), Stop<'d>> {
        let path = &self.operation.path;
        if matches!(path.head(), "provider" | "providers")
            || matches!(path.last(), "ignore_changes" | "when" | "on_failure")
        {
            return Ok(());
        }
        let is_ignored =
            |name: Node| name.ancestors().any(|outer| outer.is_entry() && outer.name() == "ignore_changes");
        for (name, _) in targets_in(code).filter(|&(name, _)| !is_ignored(name)) {
            if !PLACEHOLDERS.contains(&name.text()) && !given.contains(&name.text()) {
                let origin = self.bench.layers[self.layer].origin;
                names::check(self.bench.index, name, origin)
                    .map_err(|it| Stop::new(self.root(), it.reason, it.help))?;
            }
        }
        Ok(())
    }

    /// The operation's condition, as far as it can be worked out for these members.
    pub fn condition(&self, holder: Node<'d>, members: &[Member<'d>]) -> Result<Truth, Stop<'d>> {
        let Some(when) = &self.operation.when else { return Ok(Truth::Known(true)) };
        let filled = self.fill(when, holder, members)?;
        let filled = self.with_evidence(&filled).unwrap_or(filled);
        let value = Snippet::of(&filled).and_then(|snippet| constant::of(snippet.node()));
        Ok(match value {
            Some(value) => Truth::Known(constant::as_bool(&value) == Some(true)),
            None => Truth::Depends(filled),
        })
    }

    /// A condition with each `seen(x)` replaced: by `x` if that is constant or holds for some value, else by `false`.
    fn with_evidence(&self, condition: &Code) -> Option<Code> {
        let (condition, mut edits) = (Snippet::of(condition)?, Vec::new());
        for call in condition.node().descendants().filter(|node| node.calls(SEEN)) {
            let sought = call.arguments().next()?;
            let tested = sought.find(Role::Left).filter(|_| sought.text().ends_with(" == null")).map(Node::peel);
            let can_hold = constant::of(sought).is_some()
                || tested.is_some_and(|it| self.may_be_null(it))
                || self.holds_for_some_value(&Code::of(sought));
            let new = if can_hold { Code::of(sought).fitted(Slot::of(call)) } else { "false".to_owned() };
            edits.push(Edit::replace(call.span(), new));
        }
        edits.first()?;
        Code::parse(&Patch::excerpt(condition.node().tree().text(), condition.node().span(), &edits)).ok()
    }

    /// Whether the condition holds, for an operation that cannot be made by halves.
    pub fn applies(&self, holder: Node<'d>, members: &[Member<'d>]) -> Result<bool, Stop<'d>> {
        match self.condition(holder, members)? {
            Truth::Known(holds) => Ok(holds),
            Truth::Depends(_) => {
                let at = members.first().map_or(holder, |member| member.word());
                let when = self.operation.when.as_ref().map_or("", |when| when.node().text());
                Err(Stop::new(
                    at,
                    format!(
                        "`{}` changes if `{when}`, which depends on values that are not in the code",
                        self.operation.path
                    ),
                    BY_HAND,
                ))
            }
        }
    }

    /// Removes members with the comments that are about them alone.
    pub fn discard(&mut self, members: &[Member<'d>]) {
        members.iter().for_each(|member| self.editor.discard(member.extent()));
    }

    pub fn is_null(members: &[Member<'d>]) -> bool {
        members.iter().all(|member| member.value().is_some_and(|value| formula::is_null(&Code::of(value.peel()))))
    }
}

pub enum Truth {
    Known(bool),
    /// It is this code's to decide.
    Depends(Code),
}
