//! Makes operations on every instance that a selector finds.

use rayon::prelude::*;

use super::operations::{self, Action, ArgumentPath, Formula, Instance, Job, Operation, Recipe, Task};
use super::{Finding, Fix, Proposal, Rule, Severity, suggestion};
use crate::analysis::{Index, Symbol, SymbolKind, Target, targets_in};
use crate::syntax::Block;

pub static RULE: Rule =
    Rule { name: "edit", summary: "An argument or block of a selected module call or resource", ..Rule::DEFAULT };

/// Proposals, and the number of places that they were sought in.
#[derive(Default)]
pub struct Survey {
    pub proposals: Vec<Proposal>,
    pub matched: usize,
}

pub fn propose(index: &Index, recipe: &Recipe) -> Survey {
    let instances = recipe.selector.subject.instances(index);
    let error = |instance: &Instance, reason: &str| {
        Finding::new(&RULE, Severity::Error, instance.place(), format!("cannot edit {}: {reason}", instance.describe()))
    };
    let answers: Vec<_> = instances.par_iter().map(|instance| recipe.selector.admits(index, instance)).collect();
    let (mut survey, mut selected) = (Survey::default(), Vec::new());
    for (instance, answer) in instances.iter().zip(answers) {
        survey.matched += usize::from(!matches!(answer, Ok(false)));
        match answer {
            Ok(false) => {}
            Ok(true) => selected.push(instance),
            Err(stop) => {
                let finding = error(instance, "cannot tell whether it matches");
                survey.proposals.push(finding.because(stop.reason, stop.at.place()).help(stop.help).into());
            }
        }
    }
    // A name to be rid of need not be known, as long as something still has it.
    let is_in_use = |path: &ArgumentPath| selected.iter().any(|instance| instance.sets(path.head()));
    let unused: Vec<bool> = recipe.operations.iter().map(|operation| !is_in_use(&operation.path)).collect();
    let is_done: Vec<bool> = recipe.operations.iter().map(|it| it.destination().is_some_and(is_in_use)).collect();
    let mut jobs = Vec::new();
    for instance in selected.iter().copied() {
        let doubtful =
            unused.iter().zip(&is_done).map(|(&is_unused, &is_done)| is_unused && !is_done && recipe.is_typed);
        let mut checks = recipe.operations.iter().zip(doubtful);
        match checks
            .find_map(|(operation, is_doubtful)| objection(index, instance, &recipe.operations, operation, is_doubtful))
        {
            Some((reason, help)) => survey.proposals.push(error(instance, &reason).help(help).into()),
            None => jobs.push(Job {
                tasks: vec![Task::new(instance, &recipe.operations)],
                fix: Fix::default(),
                remarks: Vec::new(),
                place: instance.place(),
                summary: format!("edit {}", instance.describe()),
                if_refused: format!("cannot edit {}", instance.describe()),
            }),
        }
    }
    survey.proposals.extend(operations::plan(index, &RULE, &jobs));
    survey
}

/// Why the instance's module or schema rules an operation out, and the next step.
/// The old name is checked only if it `is_doubtful`: a slip would otherwise pass for nothing to do.
fn objection<'a>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    operations: &[Operation],
    operation: &Operation,
    is_doubtful: bool,
) -> Option<(String, String)> {
    let path = &operation.path;
    let old = || is_doubtful.then(|| lack(index, instance, path.names())).flatten();
    let is_generated = index.workspace.file(instance.block.file()).host.is_some();
    let new = || operation.destination().and_then(|to| lack(index, instance, to.names()));
    if let Some(objection) = broken_references(index, instance, operation) {
        return Some(objection);
    }
    let is_interpolated =
        || instance.argument(path.head()).is_some_and(|it| index.workspace.is_interpolated(it.place()));
    match &operation.action {
        Action::Set(value) if value.mentions("old") && is_interpolated() => Some((
            format!("Terragrunt fills in `{}`, so `old` is not known", path.head()),
            "write the value out".to_owned(),
        )),
        Action::Set(value) | Action::Default(value) => lack(index, instance, path.names())
            .or_else(|| lost_default(index, instance, path))
            .or_else(|| absent_sibling(is_generated, instance, operations, path, value)),
        Action::Add(blocks) => {
            let mut names = Block::all_in(blocks.root()).map(|block| block.generated_type());
            names.find_map(|name| lack(index, instance, path.names().chain([name])))
        }
        Action::Attribute { .. } | Action::Report(_) | Action::Require { .. } | Action::OldDefault(_) => None,
        // The reads of a resource follow even where the argument is not set.
        _ if !instance.sets(path.head()) => old().or_else(|| new().filter(|_| instance.is_resource())),
        _ => new().or_else(|| loss(index, instance, operation)),
    }
}

/// Says so if the operation makes one block into several or the reverse, and references would then fail.
fn broken_references<'a>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    operation: &Operation,
) -> Option<(String, String)> {
    let [name] = operation.path.parts() else { return None };
    let is_repetition = matches!(&**name, "count" | "for_each") && instance.is_meta(name);
    if !is_repetition || operation.gives_a_value() == instance.sets(name) {
        return None;
    }
    let (symbol, _) = Symbol::declared_by(instance.block)?;
    let mut references = index.sharers(instance.block).iter().flat_map(|&module| index.references(module, symbol));
    let reason = format!("it is read elsewhere, and `{name}` changes how");
    let help = "change the references by hand; to replace `count` by `for_each`, use `tfmigrate for-each`";
    references.any(|reference| reference.step.later_siblings().next().is_some()).then(|| (reason, help.to_owned()))
}

/// Says so if a local module or a known schema has no such argument.
fn lack<'a, 'p>(
    index: &Index<'a>,
    instance: &Instance<'_, 'a>,
    path: impl Iterator<Item = &'p str>,
) -> Option<(String, String)> {
    let names: Vec<&str> = path.collect();
    let head = *names.first().filter(|head| !instance.is_meta(head))?;
    if let Some(callee) = instance.callee.filter(|&callee| !index.is_broken(callee)) {
        let scope = index.scope(callee);
        let variables: Vec<&str> = scope.symbols(SymbolKind::Variable).map(|variable| variable.name).collect();
        let reason = format!("{} has no variable `{head}`", index.workspace.describe(callee));
        return (!variables.contains(&head)).then(|| (reason, suggestion(head, variables)));
    }
    let mut records = instance.schemas(index);
    for (depth, name) in names.iter().enumerate() {
        let fields: Vec<_> =
            records.iter().filter_map(|record| record.field(name)).filter(|it| it.can_be_set()).collect();
        if let (Some(record), []) = (records.first(), &fields[..]) {
            let known: Vec<&str> = record.fields().filter(|(_, it)| it.can_be_set()).map(|(name, _)| name).collect();
            let reason = format!("`{}` has no argument `{}`", instance.block.label_name(0), names[..=depth].join("."));
            let help =
                format!("{}\nif your provider is newer, pass its schema with `--schema`", suggestion(name, known));
            return Some((reason, help));
        }
        records = fields.into_iter().filter_map(|field| field.nested()).collect();
    }
    None
}

/// Says so if setting one key would put a map of only that key in the place of the module's default.
fn lost_default<'a>(index: &Index<'a>, instance: &Instance<'_, 'a>, path: &ArgumentPath) -> Option<(String, String)> {
    let (head, callee) = (path.head(), instance.callee.filter(|_| !path.parent().is_empty())?);
    let default = index.scope(callee).argument(Symbol::new(SymbolKind::Variable, head), "default")?.peel();
    let is_set =
        instance.holders.iter().any(|&holder| !instance.is_alternative(holder) && holder.entry(head).is_some());
    let reason = format!("it uses the module's default for `{head}`, which this would replace");
    (default.entries().next().is_some() && !is_set && path.names().count() == path.parts().len())
        .then(|| (reason, format!("set the whole of `{head}`, or select the calls that have it with `--where {head}`")))
}

/// Says so if a value is copied from an argument that nothing sets. It would be null, and so remove the other.
fn absent_sibling(
    is_generated: bool,
    instance: &Instance,
    operations: &[Operation],
    path: &ArgumentPath,
    value: &Formula,
) -> Option<(String, String)> {
    let own =
        targets_in(value.node()).filter(|(_, target)| matches!(target, Target::Own(_)) && !path.has_its_own_self());
    let mut names = own
        .filter(|(name, _)| !name.is_in_try_or_can())
        .filter_map(|(name, _)| name.later_siblings().next()?.step_key());
    if is_generated && let Some(name) = names.next() {
        return Some((
            format!("Terragrunt generates it, so `{}` cannot be copied", name.name()),
            "write the value out".to_owned(),
        ));
    }
    let is_set = |name: &str| {
        instance.sets(name) || operations.iter().any(|other| other.destination().unwrap_or(&other.path).head() == name)
    };
    let name = names.find(|name| !is_set(name.name()))?.name();
    Some((format!("it has no `{name}` for `self.{name}`"), format!("select those that have it with `--where {name}`")))
}

/// Says so if the operation takes away an argument that a call cannot do without.
fn loss<'a>(index: &Index<'a>, instance: &Instance<'_, 'a>, operation: &Operation) -> Option<(String, String)> {
    let [name] = operation.path.parts() else { return None };
    let is_required = |callee| {
        let variable = Symbol::new(SymbolKind::Variable, name);
        index.scope(callee).declares(variable) && index.scope(callee).argument(variable, "default").is_none()
    };
    // Terragrunt may pass a variable in other ways too.
    let is_lost =
        instance.is_call() && instance.unit.is_none() && (name == "source" || instance.callee.is_some_and(is_required));
    let help = "to change the module too, use `tfmigrate rename variable` or `tfmigrate remove variable`";
    (is_lost && operation.destination().is_none_or(|to| to.head() != name))
        .then(|| (format!("the module requires `{name}`"), help.to_owned()))
}
