//! Terragrunt before 0.19, which kept its settings in the var file of a unit.

use super::UPGRADE;
use crate::analysis::{Index, Unit};
use crate::rules::{Finding, Severity};
use crate::syntax::hcl1::TERRAGRUNT;
use crate::syntax::{FileId, Node};
use crate::workspace::{File, FileKind, ModuleId, Workspace};

pub fn may_have_settings(file: &File) -> bool {
    file.kind == FileKind::Values && file.mentions(TERRAGRUNT)
}

fn settings_in(file: &File) -> Option<Node<'_>> {
    let settings = may_have_settings(file).then(|| file.tree().ok()?.root().entry(TERRAGRUNT))??;
    settings.entries().next().map(|_| settings)
}

/// What a file with such settings needs, which is to be split in two.
pub fn errors(workspace: &Workspace) -> Vec<Finding> {
    let error = |settings: Node| {
        let message =
            "Terragrunt runs Terraform 0.12 and later only from 0.19, which does not read settings from a var file";
        Finding::new(&UPGRADE, Severity::Error, settings.key().place(), message).help(
            "move what is inside `terragrunt` to a `terragrunt.hcl` beside it, and the other values to its `inputs`; \
             there, write `config = {`, `get_terragrunt_dir()` and `get_parent_terragrunt_dir()`",
        )
    };
    workspace.files().iter().filter(|file| file.is_selected).filter_map(settings_in).map(error).collect()
}

/// A var file that a unit passes to a module of this tree.
pub struct Passed {
    pub file: FileId,
    pub module: ModuleId,
}

pub fn var_files(index: &Index) -> Vec<Passed> {
    let mut passed = Vec::new();
    for unit in
        index.workspace.files().iter().filter_map(settings_in).map(|settings| Unit::of_old_settings(index, settings))
    {
        let files = unit.var_files.iter().map(|root| root.file());
        passed
            .extend(unit.module.into_iter().flat_map(|module| files.clone().map(move |file| Passed { file, module })));
    }
    passed
}
