//! The readers of an output: callers, other stacks and tests.

use super::change::Change;
use super::keys::{Key, first_read};
use super::{Alias, RULE, Rename, RenameOptions, Status, alias, terragrunt};
use crate::analysis::{Flow, Goal, Index, Site, Symbol, SymbolKind, Target, Value, targets_in};
use crate::rules::{Finding, Severity};
use crate::syntax::literal::quote;
use crate::syntax::{Kind, Role};
use crate::workspace::{FileKind, ModuleId, Producer};

/// `first_word` is where this rename's references start among the change's words.
pub fn rename<'a>(
    change: &mut Change<'_, '_, 'a>,
    rename: &Rename,
    all: &[Rename],
    status: Status,
    options: RenameOptions,
    first_word: usize,
) {
    let (index, module) = (change.index, rename.module);
    let is_the_object = |value: &Value<'a>| {
        value
            .outputs_of()
            .is_some_and(|of| of == module || all.iter().any(|other| other.module == of && other.from == rename.from))
    };
    let key = Key { from: &rename.from, to: &rename.to, is_the_object: &is_the_object };
    // Once the alias is there, the new name is rightly read.
    let was_pending = std::mem::replace(&mut change.is_pending, status == Status::Pending);

    let calls = index.calls.to(module).iter().map(|call| Site::new(call.caller, call.block));
    change.rename_key(&Flow::new(index, Goal::Keys).uses_of_outputs(calls), &key);
    in_tests(change, rename);
    let mut stacks = through_state(change, rename, &key);
    stacks.extend(terragrunt::dependents(change, &|unit| unit.module == Some(module), &key));
    change.is_pending = was_pending;
    refuse_unmatched_readers(change, rename);

    match (status, options.alias) {
        (Status::Aliased, Alias::Drop) => alias::remove(change, rename, first_word),
        (Status::Pending, alias) => {
            if alias == Alias::Keep || !stacks.is_empty() && alias == Alias::WhereRead {
                change.aliases.push(rename.clone());
            }
            change.remarks.extend(alias::rollout(index, rename, stacks, alias));
            for reexport in reexports(index, rename).into_iter().filter(|_| !options.cascade) {
                let message = format!(
                    "{} passes `{}` on under the old name",
                    index.workspace.describe(reexport.module),
                    rename.from
                );
                change.remarks.push(
                    Finding::new(&RULE, Severity::Note, reexport.place(), message)
                        .help("`--cascade` renames such outputs too"),
                );
            }
        }
        _ => {}
    }
}

/// The labels of callers' outputs that are this output, under the same name.
pub fn reexports<'a>(index: &Index<'a>, rename: &Rename) -> Vec<Site<'a>> {
    let in_caller = |caller: ModuleId| {
        let output =
            index.scope(caller).find(SymbolKind::Output, &rename.from).filter(|_| rename.kind == SymbolKind::Output)?;
        let value = index.scope(caller).argument(output, "value")?.peel();
        let value = if value.calls("try") || value.calls("one") { value.get(Role::Argument) } else { value };
        let called = Target::of(value.find(Role::Base).filter(|base| base.kind() == Kind::Name)?).reference()?.symbol;
        let reads_it = value.children().last()?.step_key()?.name() == rename.from;
        let is_ours = called.kind == SymbolKind::Module && index.callee(caller, called.name) == Some(rename.module);
        (reads_it && is_ours).then(|| value.top_level().label(0))?.map(|label| Site::new(caller, label))
    };
    let mut found: Vec<Site> = index.calls.to(rename.module).iter().filter_map(|call| in_caller(call.caller)).collect();
    found.dedup();
    found
}

/// Renames the reads through remote state, and returns the folders that have any.
fn through_state<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, key: &Key<'_, 'a>) -> Vec<String> {
    let index = change.index;
    let mut stacks = Vec::new();
    for reader in index.states().readers_of(rename.module) {
        let (site, before) = (Site::new(reader.module, reader.block), change.words.len());
        change.rename_key(&Flow::new(index, Goal::Keys).uses_of_outputs([site]), key);
        stacks.extend((change.words.len() > before).then(|| index.workspace.name_of(reader.module)));
        if let Some(defaults) = reader.block.value_of("defaults") {
            change.rename_item(site.at(defaults), key.from, key.to);
        }
    }
    stacks
}

impl<'a> Change<'_, '_, 'a> {
    /// Renames a key of an object that stands in for a module's outputs.
    pub fn rename_item(&mut self, object: Site<'a>, from: &str, to: &str) {
        let literal = object.node.peel();
        if let Some(item) = literal.entry(from) {
            self.key(object.at(item), to);
        } else if !matches!(literal.kind(), Kind::Object | Kind::Body)
            && self.values.of(object).fields().is_none_or(|fields| fields.contains_key(from))
        {
            self.refuse_if_pending(
                "these stand-in outputs are computed, and may hold the old name",
                object.place(),
                "write them out as an object",
            );
        }
    }
}

fn refuse_unmatched_readers<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, workspace) = (change.index, change.index.workspace);
    for reader in index
        .states()
        .readers
        .iter()
        .filter(|reader| matches!(&reader.producer, Producer::Perhaps(modules) if modules.contains(&rename.module)))
    {
        let uses = Flow::new(index, Goal::Keys).uses_of_outputs([Site::new(reader.module, reader.block)]);
        if let Some(read) = first_read(&uses, &rename.from) {
            let [dir, name] = [&*workspace.name_of(reader.module), reader.block.label_name(1)].map(quote);
            let producer = quote(&workspace.name_of(rename.module));
            let help = format!(
                "find out whose state that is, and say so in tfmigrate.hcl:\n\nremote_state {{\n  reader   = {dir}\n  name     = {name}\n  producer = {producer} # or another directory, or null\n}}"
            );
            change.refuse_if_pending(
                "it is read from a state that may or may not be this module's",
                read.site.place(),
                help,
            );
        }
    }
}

/// `run.NAME.output`, and the outputs that `override_module` supplies.
fn in_tests<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    for run in index.runs(module).iter().filter(|block| block.name() == "run") {
        let is_this_run =
            |symbol: Symbol| symbol.ty == "run" && run.label(0).is_some_and(|label| label.name() == symbol.name);
        let references = targets_in(run.parent())
            .filter_map(|(_, target)| target.reference())
            .filter(|reference| is_this_run(reference.symbol));
        let uses = Flow::new(index, Goal::Keys)
            .uses_after_steps(references.map(|reference| Site::new(module, reference.step)));
        change.rename_key(&uses, &Key { from: &rename.from, to: &rename.to, is_the_object: &|_| true });
    }
    if index.workspace.files_of(FileKind::Test).next().is_none() {
        return;
    }
    for tested in index.workspace.modules().iter().map(|module| module.id) {
        let overrides = index
            .runs(tested)
            .iter()
            .flat_map(|block| block.descendants())
            .filter(|node| node.kind() == Kind::Block && node.name() == "override_module");
        for block in overrides {
            let target =
                block.value_of("target").and_then(|target| super::address::resolve(index, tested, target).pop());
            let is_ours = target.is_some_and(|(owner, symbol, _)| {
                symbol.kind == SymbolKind::Module && index.callee(owner, symbol.name) == Some(module)
            });
            if let Some(outputs) = block.value_of("outputs").filter(|_| is_ours) {
                change.rename_item(Site::new(tested, outputs), &rename.from, &rename.to);
            }
        }
    }
}
