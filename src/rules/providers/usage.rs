//! Which providers a module uses, and what kind of module it is.

use crate::analysis::{Index, SymbolKind, provider_of};
use crate::rules::bump::constraints::{names, requirements};
use crate::schema::namespace_of;
use crate::syntax::Node;
use crate::workspace::{FileKind, ModuleId, Source};

/// The entries of a module's `required_providers`.
pub fn listed<'a>(index: &Index<'a>, module: ModuleId) -> Vec<Node<'a>> {
    index.scope(module).settings().iter().copied().flat_map(requirements).collect()
}

/// The `resource`, `data` and `provider` blocks of a module, each with the local name of its provider.
fn users<'a>(index: &Index<'a>, module: ModuleId) -> Vec<(Node<'a>, &'a str)> {
    let mut users = Vec::new();
    for top in index.workspace.trees(module, FileKind::Config).flat_map(|tree| tree.root().entries()) {
        match top.name() {
            "provider" => users.push((top, top.label_name(0))),
            "resource" | "data" => users.push((top, provider_of(top))),
            "check" => users.extend(top.entries_named("data").map(|data| (data, provider_of(data)))),
            _ => {}
        }
    }
    users
}

/// The local names under which a module knows `provider`.
pub fn local_names<'n, 'a: 'n>(index: &Index<'a>, module: ModuleId, provider: &'n Source) -> Vec<&'n str> {
    let listed = listed(index, module);
    let mut found: Vec<&str> =
        listed.iter().filter(|&&entry| names(provider, entry.name(), Some(entry))).map(|entry| entry.name()).collect();
    let is_free = listed.iter().all(|entry| entry.name() != provider.name());
    found.extend((is_free && names(provider, provider.name(), None)).then(|| provider.name()));
    found
}

/// A module's `resource`, `data` and `provider` blocks of one provider.
pub fn blocks_of<'a>(index: &Index<'a>, module: ModuleId, provider: &Source) -> Vec<Node<'a>> {
    let own = local_names(index, module, provider);
    users(index, module).into_iter().filter(|(_, name)| own.contains(name)).map(|(block, _)| block).collect()
}

/// The address of each provider that a module lists or uses, with a place that does. Some come twice.
pub fn addresses_in<'a>(index: &Index<'a>, module: ModuleId) -> Vec<(String, Node<'a>)> {
    let listed = listed(index, module);
    let mut used = users(index, module);
    used.retain(|(_, name)| *name != "terraform" && listed.iter().all(|entry| entry.name() != *name));
    used.dedup_by_key(|(_, name)| *name);
    let address = |name: &str| match name.contains('/') {
        true => name.to_owned(),
        false => format!("{}/{name}", namespace_of(name).unwrap_or("hashicorp")),
    };
    let of_entry =
        |&entry: &Node<'a>| (address(&entry.string_of("source").unwrap_or(entry.name().into())), entry.key());
    listed.iter().map(of_entry).chain(used.into_iter().map(|(block, name)| (address(name), block.key()))).collect()
}

/// Whether a module is one that others call from outside the tree, rather than one with a state of its own.
pub fn is_reusable(index: &Index, module: ModuleId) -> bool {
    let (workspace, scope) = (index.workspace, index.scope(module));
    let has_backend = scope.settings().iter().any(|block| block.entry("backend").or(block.entry("cloud")).is_some());
    if has_backend || index.units().running(module).next().is_some() || index.atmos().has_component(module) {
        return false;
    }
    if workspace.name_of(module).split('/').any(|folder| matches!(folder, "modules" | "module")) {
        return true;
    }
    let is_run = workspace.blocks(module, "provider").next().is_some()
        || workspace.members(module, FileKind::Values).next().is_some();
    let lacks_a_value = |variable: crate::analysis::Symbol| scope.argument(variable, "default").is_none();
    !is_run && scope.symbols(SymbolKind::Variable).any(lacks_a_value)
}

/// `modules` and every module that they call, however indirectly, in order.
pub fn with_callees(index: &Index, modules: &[ModuleId]) -> Vec<ModuleId> {
    let mut found: std::collections::BTreeSet<ModuleId> = modules.iter().copied().collect();
    let mut pending = modules.to_vec();
    while let Some(module) = pending.pop() {
        pending.extend(index.calls.made_by(module).iter().map(|call| call.callee).filter(|&it| found.insert(it)));
    }
    found.into_iter().collect()
}

/// Those of `modules` that are selected, or that a selected Terragrunt unit runs, and all that they call.
pub fn selected_modules(index: &Index, modules: &[ModuleId]) -> Vec<ModuleId> {
    let is_selected = |&module: &ModuleId| {
        index.workspace.is_selected(module) || index.units().running(module).any(|unit| unit.file.is_selected)
    };
    with_callees(index, &modules.iter().copied().filter(is_selected).collect::<Vec<_>>())
}
