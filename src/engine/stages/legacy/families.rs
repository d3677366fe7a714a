//! Sorts the modules of each family by dialect.

use rayon::prelude::*;

use crate::analysis::Index;
use crate::analysis::dialect::{self, Clues, Dialect, modern_syntax};
use crate::engine::Project;
use crate::rules::legacy::{self, Respelled};
use crate::rules::{DIALECT, Finding, Severity};
use crate::syntax::{FileId, Place};
use crate::workspace::{FileKind, ModuleId, Workspace};

#[derive(Default)]
pub struct Family {
    pub modern: Vec<ModuleId>,
    /// Those that are 0.11, and those that may be.
    pub old: Vec<ModuleId>,
    /// Whether any of `old` is known to be 0.11.
    pub is_decided: bool,
    /// For each of `modern` that the user calls 0.11, what shows that it is not.
    proofs_against_user: Vec<Place>,
}

/// The families that have a selected module.
pub fn selected(project: &Project, respelled: &Respelled) -> Vec<Family> {
    let (index, workspace) = (project.index(), &project.workspace);
    let sort = |modules: Vec<ModuleId>| {
        let clues = Clues {
            stated: &|module| project.stated_dialect(module),
            was_rejected: &|file| is_all_legacy(workspace, respelled, file),
        };
        let mut family = Family::default();
        for (&module, decision) in modules.iter().zip(dialect::of_family(&index, &modules, &clues)) {
            family.is_decided |= decision.dialect == Some(Dialect::Legacy);
            match decision.dialect {
                Some(Dialect::Modern) if workspace.is_selected(module) => {
                    family.modern.push(module);
                    let is_overruled = project.stated_dialect(module) == Some(Dialect::Legacy);
                    family.proofs_against_user.extend(decision.proof.filter(|_| is_overruled));
                }
                Some(Dialect::Modern) => {}
                _ if is_excluded(workspace, module) => {}
                _ => family.old.push(module),
            }
        }
        if !family.old.iter().any(|&module| workspace.is_selected(module)) {
            family.old.clear();
        }
        family
    };
    let families = index.calls.families(workspace).into_par_iter();
    families.filter(|modules| modules.iter().any(|&module| workspace.is_selected(module))).map(sort).collect()
}

fn is_excluded(workspace: &Workspace, module: ModuleId) -> bool {
    let dir = &workspace.module(module).dir;
    let mut own = workspace.members(module, FileKind::Config).filter(|file| file.dir() == dir).peekable();
    own.peek().is_some() && own.all(|file| file.protection.is_some())
}

/// Whether today's parser rejected a file in which nothing is beyond 0.11.
fn is_all_legacy(workspace: &Workspace, respelled: &Respelled, file: FileId) -> bool {
    let has_only_old_syntax = || workspace.file(file).tree().is_ok_and(|tree| modern_syntax(tree.root()).is_none());
    respelled
        .get(&file)
        .is_some_and(|respelling| respelling.was_rejected && (!respelling.literals.is_empty() || has_only_old_syntax()))
}

/// The var files under no module that are for one that is to be upgraded.
pub fn stray_var_files(project: &Project, families: &[Family]) -> Vec<(FileId, ModuleId)> {
    let workspace = &project.workspace;
    if workspace.files_of(FileKind::Values).all(|file| !file.modules.is_empty()) {
        return Vec::new();
    }
    let (index, mut strays) = (project.index(), Vec::new());
    for &module in families.iter().flat_map(|family| &family.old) {
        let files = index.var_files(module).map(|body| body.file());
        strays.extend(files.filter(|&file| workspace.file(file).modules.is_empty()).map(|file| (file, module)));
    }
    strays
}

/// One note for all the modules that are not read as the user asked.
pub fn overruled(families: &[Family]) -> Option<Finding> {
    let proofs: Vec<Place> = families.iter().flat_map(|family| &family.proofs_against_user).copied().collect();
    let (&first, others) = proofs.split_first()?;
    let message = match others.len() {
        0 => "this needs Terraform 0.12 or later, so its module is not read as 0.11".to_owned(),
        _ => format!("{} modules need Terraform 0.12 or later, so they are not read as 0.11", proofs.len()),
    };
    let mut note = Finding::new(&DIALECT, Severity::Note, first, message);
    note.related.extend(proofs.iter().filter(|_| !others.is_empty()).map(|&place| ("".into(), place)));
    Some(
        note.help(
            "if one was last applied with 0.11 after all, undo this run and what was added for 0.12, then run again",
        ),
    )
}

/// A file that only 0.11 parses, in a modern module, has never run beside its neighbours. Where the
/// two readings of it differ there is no telling which is meant, so it is left.
pub fn mixed_files(index: &mut Index, families: &[Family], respelled: &Respelled) -> Vec<Finding> {
    let (workspace, mut findings) = (index.workspace, Vec::new());
    let is_old =
        |file: FileId| workspace.file(file).kind == FileKind::Config && is_all_legacy(workspace, respelled, file);
    for &module in families.iter().flat_map(|family| &family.modern).filter(|_| !respelled.is_empty()) {
        if !workspace.module(module).members.iter().any(|member| is_old(member.file)) {
            continue;
        }
        index.read_as_legacy(module, true);
        let upgrade = legacy::upgrade(index, &[module], respelled);
        index.read_as_legacy(module, false);
        for difference in upgrade.evidence().differences.iter().filter(|difference| is_old(difference.place.file)) {
            let message = format!("this file is 0.11 code in a modern module, and {}", difference.how);
            let finding = Finding::new(&DIALECT, Severity::Error, difference.place, message);
            findings.push(finding.help("rewrite this by hand for current Terraform, then run again"));
        }
    }
    findings
}
