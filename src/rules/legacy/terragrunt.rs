//! Terragrunt before 0.19, which kept its settings in the var file of a unit.

use std::path::{Path, PathBuf};

use super::UPGRADE;
use crate::rules::{Finding, Severity};
use crate::syntax::hcl1::TERRAGRUNT;
use crate::syntax::{FileId, Node};
use crate::workspace::pattern::{Evaluator, HOLE, Meaning};
use crate::workspace::{File, FileKind, ModuleId, Workspace, normalize, relative_to};

const UNIT_FILE: &str = "terraform.tfvars";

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

pub fn var_files(workspace: &Workspace) -> Vec<Passed> {
    let mut passed = Vec::new();
    for file in workspace.files() {
        let Some(unit) = Unit::read(workspace, file) else { continue };
        let Some(module) = unit.module() else { continue };
        let files = unit.extra_var_files().into_iter().chain([file]);
        passed.extend(files.map(|file| Passed { file: file.id, module }));
    }
    passed
}

struct Unit<'a> {
    workspace: &'a Workspace,
    dir: &'a Path,
    /// The folder of the file that it includes, or else its own.
    parent_dir: &'a Path,
    /// Its `terraform` blocks, then those of that file.
    blocks: Vec<Node<'a>>,
}

impl<'a> Unit<'a> {
    fn read(workspace: &'a Workspace, file: &'a File) -> Option<Self> {
        let own = settings_in(file)?;
        let blocks = own.entries_named("terraform").collect();
        let mut unit = Self { workspace, dir: file.dir(), parent_dir: file.dir(), blocks };
        let included = own.entry("include").and_then(|include| include.value_of("path"));
        if let Some(parent) = included.and_then(|path| workspace.file_at(&unit.path(&unit.text(path))?)) {
            unit.parent_dir = parent.dir();
            unit.blocks
                .extend(settings_in(parent).into_iter().flat_map(|settings| settings.entries_named("terraform")));
        }
        Some(unit)
    }

    fn module(&self) -> Option<ModuleId> {
        match self.blocks.iter().find_map(|block| block.value_of("source")) {
            Some(source) => self.workspace.module_at(&self.path(&self.text(source))?),
            None => self.workspace.module_at(self.dir),
        }
    }

    fn extra_var_files(&self) -> Vec<&'a File> {
        let mut files = Vec::new();
        let lists = self.blocks.iter().flat_map(|block| block.entries_named("extra_arguments")).flat_map(Node::entries);
        for list in lists.filter(|list| list.name() == "arguments" || list.name().ends_with("_var_files")) {
            for text in list.value().children().map(|element| self.text(element)) {
                let path = self.path(text.trim_start_matches("-var-file="));
                files.extend(
                    path.and_then(|path| self.workspace.file_at(&path)).filter(|file| file.kind == FileKind::Values),
                );
            }
        }
        files
    }

    fn path(&self, text: &str) -> Option<PathBuf> {
        (!text.contains(HOLE)).then(|| normalize(&self.dir.join(text)))
    }

    fn text(&self, node: Node<'a>) -> String {
        Evaluator::pattern(node, &|call, arguments| self.call(call.name(), arguments).map(Meaning::Text))
    }

    fn call(&self, function: &str, arguments: &[String]) -> Option<String> {
        match function {
            "get_tfvars_dir" => self.dir.to_str().map(str::to_owned),
            "get_parent_tfvars_dir" => self.parent_dir.to_str().map(str::to_owned),
            "path_relative_to_include" => Some(relative_to(self.parent_dir, self.dir)),
            "path_relative_from_include" => Some(relative_to(self.dir, self.parent_dir)),
            "find_in_parent_folders" => {
                let name = arguments.first().map_or(UNIT_FILE, String::as_str);
                let found = self.dir.ancestors().skip(1).find_map(|dir| self.workspace.file_at(&dir.join(name)))?;
                Some(relative_to(self.dir, &found.path))
            }
            _ => None,
        }
    }
}
