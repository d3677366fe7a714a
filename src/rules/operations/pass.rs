//! One operation at work on one layer of a workbench, and what its formulas mean there.

use std::cell::Cell;

use super::formula::{self, CAN, Formula, code};
use super::members::{self, BY_HAND, Member, Reach, Stop, check_computed_keys};
use super::selector::are_alike;
use super::workbench::Workbench;
use super::{Action, Operation, constant};
use crate::analysis::targets_in;
use crate::rules::snippet::Snippet;
use crate::rules::{Severity, names};
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Editor, Grammar, Node, Patch, Role};

/// The names that a formula gives a meaning.
const PLACEHOLDERS: [&str; 3] = ["old", "new", "self"];

/// `seen(CONDITION)` does not hold unless the code, or a value that the tree gives, shows that the condition can.
const SEEN: &str = "seen";

pub struct Pass<'d, 'i, 'a> {
    pub bench: &'d Workbench<'d, 'i, 'a>,
    pub operation: &'d Operation,
    pub layer: usize,
    pub editor: Editor<'d>,
    /// What to tell the user, at nodes of the copies.
    pub reports: Vec<(Severity, Stop<'d>)>,
    /// Why a `self.NAME` of a formula could not be filled in.
    unfilled: Cell<Option<Stop<'d>>>,
}

impl<'d, 'i, 'a> Pass<'d, 'i, 'a> {
    pub fn new(bench: &'d Workbench<'d, 'i, 'a>, operation: &'d Operation, layer: usize) -> Self {
        Self { bench, operation, layer, editor: Editor::new(), reports: Vec::new(), unfilled: Cell::new(None) }
    }

    pub fn run(&mut self) -> Result<(), Stop<'d>> {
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
        }?;
        self.unfilled.take().map_or(Ok(()), Err)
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
            _ => (self.in_force(names[0])?, 1),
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

    /// The members that give the instance's argument `name` its value, wherever this layer counts.
    fn in_force(&self, name: &str) -> Result<Vec<Member<'d>>, Stop<'d>> {
        let (instance, layers) = (self.bench.instance(), &self.bench.layers);
        let (setters, own) = (self.bench.layers_with(name), layers[self.layer].origin);
        let members_in = |layer: usize| Member::named(layers[layer].scratch.holder(), name);
        if instance.setting(name).is_some() {
            return Err(Stop::set_elsewhere(self.root(), name));
        }
        let is_a_choice_of_file = |holder: Node<'a>| holder.role() == Role::Root && instance.is_alternative(holder);
        if is_a_choice_of_file(own) && setters.contains(&self.layer) {
            return Ok(members_in(self.layer));
        }
        let mut holders = instance.in_force(name, setters.iter().map(|&layer| layers[layer].origin));
        // No run loads two such files.
        holders.retain(|&holder| !(is_a_choice_of_file(own) && is_a_choice_of_file(holder)));
        let mut setters = setters.into_iter().filter(|&layer| holders.contains(&layers[layer].origin));
        let Some(first) = setters.next() else { return Ok(Vec::new()) };
        let members = members_in(first);
        let value = members[0].value();
        let differs = |layer| !value.zip(members_in(layer)[0].value()).is_some_and(|(a, b)| are_alike(a, b));
        if setters.any(differs) || holders.iter().all(|&holder| holder != own && instance.is_alternative(holder)) {
            return Err(Stop::of_several_values(members[0].word()));
        }
        // Each of Terragrunt's files has its own names, and a var file has none.
        let is_elsewhere = instance.unit.is_some() && layers[first].origin.file() != own.file();
        let is_portable = |value: Node| constant::of(value).is_some() && value.tree().grammar() != Grammar::Yaml;
        match value.filter(|&value| is_elsewhere && !is_portable(value)) {
            Some(value) => {
                Err(Stop::new(value, "this is computed or in YAML, and cannot be copied to another file", BY_HAND))
            }
            None => Ok(members),
        }
    }

    /// The value of `self.NAMES`, and how many of the names that takes in.
    fn value_of_sibling(&self, holder: Node<'d>, names: &[&str]) -> Result<(Code, usize), Stop<'d>> {
        let (members, used) = self.sibling(holder, names)?;
        let is_written = !matches!(self.operation.action, Action::Remove { .. } | Action::Report(_));
        match members.first().filter(|first| is_written && used < names.len() && first.value().is_none()) {
            Some(block) => Err(Stop::new(
                block.word(),
                format!("there may be several of these blocks, or none, for `self.{}`", names.join(".")),
                BY_HAND,
            )),
            None => Ok((members::value_of(&members)?, used)),
        }
    }

    /// What `old` and `self.NAME` mean for the members `old` of `holder`.
    pub fn meaning(&self, holder: Node<'d>, old: Option<&Code>, names: &[&str]) -> Option<(Code, usize)> {
        // In these blocks Terraform has a `self` of its own.
        let has_own_self = matches!(self.operation.path.head(), "provisioner" | "connection" | "lifecycle");
        match names {
            ["old", ..] => Some((old.cloned().unwrap_or_else(|| code("null")), 1)),
            ["self", rest @ ..] if !rest.is_empty() && !has_own_self => {
                let (value, used) =
                    self.value_of_sibling(holder, rest).map_err(|stop| self.unfilled.set(Some(stop))).ok()?;
                Some((value, used + 1))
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
