//! The readers of an output: callers, other stacks and tests.

use super::change::Change;
use super::keys::Key;
use super::{Alias, RULE, Rename, RenameOptions, Status, alias, doubts, terragrunt};
use crate::analysis::{Dependency, Edge, Flow, Goal, Index, Site, Symbol, SymbolKind, Target, Use, Value, targets_in};
use crate::rules::{Finding, Severity};
use crate::syntax::{Kind, Node, Role};
use crate::workspace::ModuleId;

/// `first_word` is where this rename's references start among the change's words.
pub fn rename<'a>(
    change: &mut Change<'_, '_, 'a>,
    rename: &Rename,
    status: Status,
    options: RenameOptions,
    first_word: usize,
) {
    let (index, module) = (change.index, rename.module);
    // Once the alias is there, the new name is rightly read.
    let was_pending = std::mem::replace(&mut change.is_pending, status == Status::Pending);
    let stacks = follow_readers(change, rename);
    change.is_pending = was_pending;
    if status != Status::Pending {
        doubts::refuse_readers(change, module, &rename.from);
    }

    match (status, options.alias) {
        (Status::Aliased, Alias::Drop) => alias::remove(change, rename, first_word),
        (Status::Pending, alias) => {
            if alias == Alias::Keep || !stacks.is_empty() && alias == Alias::WhereRead {
                change.aliases.push(rename.clone());
            }
            change.remarks.extend(alias::rollout(index, rename, stacks, alias));
            for reexport in reexports(index, rename).into_iter().filter(|_| !options.cascade) {
                let message = format!(
                    "{} exports `{}` again under the old name",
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

/// Renames every read. Returns the stacks that read the output through state.
pub fn follow_readers<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) -> Vec<String> {
    let (index, module) = (change.index, rename.module);
    let together = change.renamed_together(&rename.from);
    let is_the_object = |value: &Value<'a>| value.outputs_of().is_some_and(|of| together.contains(&of));
    let key = Key { from: &rename.from, to: &rename.to, is_the_object: &is_the_object };
    let calls = index.calls.to(module).iter().map(|call| Site::new(call.caller, call.block));
    let (of_twins, others): (Vec<Use>, Vec<Use>) = Flow::new(index, Goal::Keys)
        .uses_of_outputs(calls)
        .into_iter()
        .partition(|found| callee_of_twin(index, found.site).is_some());
    let of_twins: Vec<Use> =
        of_twins.into_iter().filter(|found| callee_of_twin(index, found.site) == Some(module)).collect();
    change.rename_key(&of_twins, &Key { is_the_object: &|_| true, ..key });
    change.rename_key(&others, &key);
    in_tests(change, rename);
    let mut stacks = through_state(change, rename, &key);
    stacks.extend(in_stacks(change, rename, &key));
    if index.is_root(module) {
        let is_ours = |dependency: &Dependency| dependency.edge.known().is_some_and(|own| together.contains(&own));
        stacks.extend(terragrunt::rename_reads(change, &is_ours, &key));
    }
    doubts::refuse_readers(change, module, &rename.from);
    stacks
}

/// The labels of callers' outputs that are this output, under the same name.
pub fn reexports<'a>(index: &Index<'a>, rename: &Rename) -> Vec<Site<'a>> {
    let in_caller = |caller: ModuleId| {
        let output =
            index.scope(caller).find(SymbolKind::Output, &rename.from).filter(|_| rename.kind == SymbolKind::Output)?;
        let value = index.scope(caller).argument(output, "value")?.peel();
        let value = if value.calls("try") || value.calls("one") { value.arguments().next()? } else { value };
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
                "these mock outputs are computed, and may hold the old name",
                object.place(),
                "write them out as an object",
            );
        }
    }
}

/// With a `.tofu` twin, `module.NAME` may be one module to Terraform and another to OpenTofu. This is
/// the one that it is in a file which only one of the two loads.
fn callee_of_twin(index: &Index, read: Site) -> Option<ModuleId> {
    let workspace = index.workspace;
    let traversal = read.node.ancestors().find(|outer| outer.kind() == Kind::Traversal)?;
    let call = Target::of(traversal.find(Role::Base).filter(|base| base.kind() == Kind::Name)?).reference()?.symbol;
    let [first, second] = index.declarations(read.module, call) else { return None };
    let is_for_tofu =
        |node: Node| workspace.file(node.file()).path.extension().is_some_and(|extension| extension == "tofu");
    let has_twin = || workspace.file_at(&workspace.file(read.node.file()).path.with_extension("tofu")).is_some();
    let are_twins = is_for_tofu(*first) != is_for_tofu(*second) && !workspace.is_override(read.module, second.file());
    let block = if is_for_tofu(*first) == is_for_tofu(read.node) { first } else { second };
    (are_twins && has_twin()).then(|| index.calls.edge(read.at(*block)).known())?
}

/// The reads in Terraform stacks and in Atmos's. Returns the files of the latter, which read state.
fn in_stacks<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename, key: &Key<'_, 'a>) -> Vec<String> {
    let (index, ours) = (change.index, Edge::Known(rename.module));
    for component in index.components().iter().filter(|component| component.edge == ours) {
        change.rename_key(&component.uses(index), &Key { is_the_object: &|_| true, ..*key });
    }
    let mut stacks = Vec::new();
    for &(place, _) in index.atmos().output_reads(key.from).iter().filter(|(_, edge)| *edge == ours) {
        change.text(place, key.to);
        stacks.push(format!("the components in {}", index.workspace.relative(&index.workspace.file(place.file).path)));
    }
    stacks
}

/// `run.NAME.output`, and the outputs that `override_module` supplies.
fn in_tests<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, module) = (change.index, rename.module);
    for run in index.tests().blocks(module).iter().filter(|block| block.name() == "run") {
        let is_this_run =
            |symbol: Symbol| symbol.ty == "run" && run.label(0).is_some_and(|label| label.name() == symbol.name);
        let references = targets_in(run.parent())
            .filter_map(|(_, target)| target.reference())
            .filter(|reference| is_this_run(reference.symbol));
        let uses = Flow::new(index, Goal::Keys)
            .uses_after_steps(references.map(|reference| Site::new(module, reference.step)));
        change.rename_key(&uses, &Key { from: &rename.from, to: &rename.to, is_the_object: &|_| true });
    }
    for tested in index.tests().modules() {
        let overrides = index
            .tests()
            .blocks(tested)
            .iter()
            .flat_map(|block| block.descendants())
            .filter(|node| node.is_entry() && node.name() == "override_module");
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
