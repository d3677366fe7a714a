//! What may or may not lead to the module. It stops a change only if it uses the name in question.

use super::Rename;
use super::change::Change;
use super::keys::first_read;
use super::terragrunt;
use crate::analysis::{Effect, Flow, Goal, Index, Site, Step, Symbol, SymbolKind, Use};
use crate::syntax::literal::quote;
use crate::syntax::{Entry, Kind, Node, Role};
use crate::workspace::{FileKind, ModuleId};

pub fn refuse_setters<'a>(change: &mut Change<'_, '_, 'a>, rename: &Rename) {
    let (index, workspace, module) = (change.index, change.index.workspace, rename.module);
    for entry in index.doubtful_sources(module, &rename.from).into_iter().map(|source| source.entry.node) {
        let (file, block) = (workspace.file(entry.file()), entry.top_level());
        match file.kind {
            FileKind::Values => {
                let paths = format!("[{}]", quote(&workspace.relative(&file.path)));
                let help =
                    how_to_state(index, "which module it is for", "var_files", &[("paths", paths)], "module", module);
                change.refuse_if_pending(
                    "it is set in a var file that may or may not be for this module",
                    entry.key().place(),
                    help,
                );
            }
            _ => {
                let unit = index
                    .units()
                    .entries_named(&rename.from)
                    .find(|&(unit, own)| own == entry && unit.edge.is_in_doubt());
                let help = how_to_state_source(index, unit.map_or(block, |(unit, _)| unit.config.root), module);
                change.refuse_if_pending(
                    "it is passed to a module that may or may not be this one",
                    entry.key().place(),
                    help,
                );
            }
        }
    }
    for unit in index.units().perhaps_running(module) {
        let settings = unit.settings.iter().filter(|setting| setting.name == rename.from).map(|setting| setting.place);
        for place in settings.chain(unit.inputs().opaque.iter().map(|opaque| opaque.place())) {
            let help = how_to_state_source(index, unit.config.root, module);
            change.refuse_if_pending("it may be passed to a module that may or may not be this one", place, help);
        }
    }
    let components = index.components().iter().filter(|component| component.edge.may_reach(module));
    for opaque in components.flat_map(|component| &component.opaque) {
        change.refuse_unless_unrelated(
            "this is computed, and may set it",
            opaque.place(),
            "write the variables out by name",
        );
    }
}

pub fn refuse_readers<'a>(change: &mut Change<'_, '_, 'a>, module: ModuleId, name: &str) {
    let (index, workspace) = (change.index, change.index.workspace);
    let uses_of = |block| Flow::new(index, Goal::Keys).uses_of_outputs([block]);
    let mut refuse = |uses: Vec<Use<'a>>, reason, help: &dyn Fn() -> String| {
        if let Some(read) = first_read(&uses, name).filter(|_| could_be_outputs_of(index, &uses, module)) {
            change.refuse_if_pending(reason, read.site.place(), help());
        }
    };
    for call in index.calls.perhaps_to(module) {
        let help = || how_to_state_source(index, call.node, module);
        refuse(uses_of(call), "it is read from a module that may or may not be this one", &help);
    }
    if !index.is_root(module) {
        return;
    }
    let how_to_state_producer = |reader: &std::path::Path, name: &str| {
        let keys = [("reader", quote(&workspace.relative(reader))), ("name", quote(name))];
        how_to_state(index, "whose state that is", "remote_state", &keys, "producer", module)
    };
    for reader in index.states().perhaps_reading(module) {
        let help = || how_to_state_producer(&workspace.module(reader.module).dir, reader.name());
        refuse(
            uses_of(Site::new(reader.module, reader.block)),
            "it is read from a state that may or may not be this module's",
            &help,
        );
    }
    let dependencies = index.units().reads(index).dependencies.iter();
    for dependency in
        dependencies.filter(|dependency| dependency.edge.is_in_doubt() && dependency.edge.may_reach(module))
    {
        let help = || how_to_state_producer(index.units().all[dependency.reader].config.home, dependency.name);
        refuse(
            terragrunt::reads(index, dependency),
            "it is read from a dependency that may or may not run this module",
            &help,
        );
    }
}

/// Whether the module has each output that `uses` cannot do without.
fn could_be_outputs_of(index: &Index, uses: &[Use], module: ModuleId) -> bool {
    uses.iter().all(|found| match found.effect {
        Effect::Entered(Step::Field(name)) if found.site.node.kind() == Kind::Field && !found.is_attempted() => {
            index.scope(module).declares(Symbol::new(SymbolKind::Output, name)) || may_be_skipped(found.site.node)
        }
        _ => true,
    })
}

/// A read in one branch of a conditional may be for the times when the other module is meant.
fn may_be_skipped(read: Node) -> bool {
    read.ancestors().any(|outer| outer.role() == Role::Branch)
}

/// `caller` is a `module` or `component` block, or the root of a unit's file.
fn how_to_state_source(index: &Index, caller: Node, module: ModuleId) -> String {
    let folder = index.workspace.relative(index.workspace.file(caller.file()).dir());
    let name = caller.label(0).map(|label| ("name", quote(label.name())));
    let keys: Vec<_> = [("caller", quote(&folder))].into_iter().chain(name).collect();
    how_to_state(index, "which module that is", "module_source", &keys, "module", module)
}

fn how_to_state(
    index: &Index,
    what: &str,
    block: &str,
    keys: &[(&str, String)],
    answer: &str,
    module: ModuleId,
) -> String {
    let guess = format!("{} # or another directory, or null", quote(&index.workspace.name_of(module)));
    let lines: Vec<String> =
        keys.iter().map(|(key, value)| format!("{key} = {value}")).chain([format!("{answer} = {guess}")]).collect();
    let text = Entry::file(Entry::parse(&format!("{block} {{\n{}\n}}\n", lines.join("\n"))).unwrap_or_default());
    format!("find out {what}, and say so in tfmigrate.hcl:\n\n{}", text.trim_end())
}
