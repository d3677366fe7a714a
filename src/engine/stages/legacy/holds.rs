//! The reasons for leaving 0.11 code alone.

use crate::analysis::dialect::modern_constraint;
use crate::analysis::{Index, SymbolKind};
use crate::rules::legacy::{Difference, UPGRADE};
use crate::rules::{DIALECT, Finding, Severity};
use crate::syntax::Place;
use crate::workspace::{Fault, File, FileKind, ModuleId, Workspace};

/// The user says 0.11, and the code looks it, but its `required_version` says otherwise.
pub fn raised_constraint(index: &Index, modules: &[ModuleId]) -> Option<Finding> {
    let (module, place) = modules.iter().find_map(|&module| Some((module, modern_constraint(index, module)?)))?;
    let message =
        format!("{} is marked as 0.11 code, but this constraint does not allow 0.11", index.workspace.describe(module));
    let help = "if it was last applied with 0.11, remove the constraint; or else run it with `--from 0.12`";
    Some(Finding::new(&DIALECT, Severity::Error, place, message).help(help))
}

/// The two readings differ, and the upgrade is not to be made or not known to be right.
pub fn difference(index: &Index, module: ModuleId, Difference { how, place }: Difference, is_legacy: bool) -> Finding {
    let name = index.workspace.describe(module);
    let (message, help) = match is_legacy {
        true => (
            format!("{name} is left alone: it is 0.11 code, and {how}"),
            "run the `upgrade` rule first, as the other rules would change the value",
        ),
        false => (
            format!("cannot tell which Terraform {name} is for: {how}"),
            "pass `--from 0.11` if it was last applied with 0.11, or else `--from 0.12`",
        ),
    };
    Finding::new(&DIALECT, Severity::Error, place, message).help(help)
}

/// Why `modules`, of which `first` is selected, cannot be upgraded now. Empty if they can.
pub fn against_upgrade(
    index: &Index,
    first: ModuleId,
    modules: &[ModuleId],
    obstacles: &[Finding],
    unread_strays: &[&File],
) -> Vec<Finding> {
    let workspace = index.workspace;
    let Some(file) = workspace.members(first, FileKind::Config).next() else { return Vec::new() };
    let block = file.tree().ok().and_then(|tree| tree.root().entries().next());
    let held_back = |reason: &str| {
        let place = block.map_or(Place::start_of(file.id), |block| block.key().place());
        let message = format!("{} is not upgraded from 0.11: {reason}", workspace.describe(first));
        Finding::new(&UPGRADE, Severity::Error, place, message)
    };
    if let Some(unread) = unread_input(index, modules, unread_strays) {
        let finding = held_back("a file that it depends on cannot be read").because("", unread);
        return vec![finding.help("fix that file, or leave it out with `--exclude`")];
    }
    let outside: Vec<ModuleId> = modules.iter().copied().filter(|&module| !workspace.is_selected(module)).collect();
    if let Some((&other, more)) = outside.split_first() {
        let holds_all = |dir: &&_| modules.iter().all(|&module| workspace.module(module).dir.starts_with(dir));
        let common = workspace.module(first).dir.ancestors().find(holds_all).unwrap_or(workspace.root());
        let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
        let reason =
            format!("it is connected by module calls to {}{more}, which would stop working", workspace.describe(other));
        let help = format!(
            "upgrade them together: run tfmigrate on `{}` under the root, with `--exclude` for any that are to stay behind",
            workspace.relative(common)
        );
        return vec![held_back(&reason).help(help)];
    }
    let summary = (!obstacles.is_empty()).then(|| held_back("fix its other errors first"));
    obstacles.iter().cloned().chain(summary).collect()
}

/// Where a file cannot be read, unless the user has left it out.
fn fault_in(file: &File) -> Option<Place> {
    let fault = file.fault().and(file.tree().err()).filter(|_| file.protection.is_none())?;
    // A link to a var file that git ignores leads nowhere in a fresh clone: it is outside the tree.
    (file.kind == FileKind::Config || !matches!(fault, Fault::BrokenLink)).then(|| fault.place_in(file.id))
}

/// The var files under no module that cannot be read.
pub fn unread_strays(workspace: &Workspace) -> Vec<&File> {
    workspace.files_of(FileKind::Values).filter(|file| file.modules.is_empty() && fault_in(file).is_some()).collect()
}

/// Where a file that is part of one of `modules`, or may give it values, cannot be read.
fn unread_input(index: &Index, modules: &[ModuleId], strays: &[&File]) -> Option<Place> {
    let workspace = index.workspace;
    modules.iter().find_map(|&module| {
        let own = workspace.members(module, FileKind::Config).chain(workspace.members(module, FileKind::Values));
        let strays = strays.iter().copied().filter(|file| may_set_a_variable(index, module, file));
        own.chain(strays).find_map(fault_in).or_else(|| index.unread_callers(module).find_map(fault_in))
    })
}

fn may_set_a_variable(index: &Index, module: ModuleId, var_file: &File) -> bool {
    let mut variables = index.scope(module).symbols(SymbolKind::Variable);
    index.is_root(module) && variables.any(|variable| var_file.text().is_empty() || var_file.mentions(variable.name))
}
