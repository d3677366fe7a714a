//! Completes a workspace with what only evaluation can tell: the files that Terragrunt and Atmos
//! read, and those that Terragrunt adds to a module.

use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Unit, atmos};
use crate::analysis::resolve::Term;
use crate::analysis::{Index, Knowledge, Site};
use crate::syntax::{FileId, Grammar, Place};
use crate::workspace::{FileKind, ModuleId, Wanted, Workspace};

/// A file that is read may name more files, but not for ever.
const MAX_ROUNDS: usize = 6;

#[derive(PartialEq, Eq, Hash, Clone)]
enum Addition {
    /// A file of the tree that a module gets too, under this name.
    Copy {
        module: ModuleId,
        file: FileId,
        name: PathBuf,
    },
    Generated {
        module: Option<ModuleId>,
        template: Place,
        name: PathBuf,
    },
    /// A var file in the folder of a unit, which is not for the module above that folder.
    Claimed(FileId),
}

pub fn link(workspace: &mut Workspace, knowledge: &Knowledge) {
    atmos::read_stacks(workspace);
    let is_for_terragrunt = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b"terragrunt.");
    if !workspace.files_of(FileKind::Settings).any(|file| file.path.file_name().is_some_and(is_for_terragrunt)) {
        return;
    }
    let mut additions = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let index = Index::new(workspace, knowledge);
        index.units().reads(&index);
        additions = index.units().all.iter().flat_map(|unit| additions_of(&index, unit)).collect();
        let wanted = index.into_wanted();
        if !workspace.read_wanted(wanted) {
            break;
        }
    }
    let mut seen = FxHashSet::default();
    additions.retain(|addition| seen.insert(addition.clone()));
    add(workspace, additions);
}

fn additions_of<'a>(index: &Index<'a>, unit: &Unit<'a>) -> Vec<Addition> {
    let workspace = index.workspace;
    let mut additions: Vec<_> =
        index.var_files_in(unit.config.home).iter().map(|file| Addition::Claimed(file.id)).collect();
    let mut copies: Vec<(FileId, PathBuf)> = Vec::new();
    let beside = workspace.module_in(unit.config.home).filter(|&beside| unit.module != Some(beside));
    let own = beside.into_iter().flat_map(|beside| workspace.members(beside, FileKind::Config));
    let var_files = unit.var_files.iter().map(|root| workspace.file(root.file()));
    for file in own.chain(var_files).chain(index.var_files_in(unit.config.home).iter().copied()) {
        copies.push((file.id, file.path.file_name().unwrap_or_default().into()));
    }
    for generated in &unit.generated {
        let name = generated.name.clone();
        match &generated.contents {
            Term::Literal(_, template) => {
                additions.push(Addition::Generated { module: unit.module, template: template.place(), name });
            }
            Term::File(path) => {
                let (kind, grammar) = FileKind::of(&name);
                copies.extend(index.open(path, kind, grammar).map(|root| (root.file(), name)));
            }
            _ => {}
        }
    }
    if let Some(module) = unit.module {
        additions.extend(copies.into_iter().map(|(file, name)| Addition::Copy { module, file, name }));
    }
    additions
}

fn add(workspace: &mut Workspace, additions: Vec<Addition>) {
    for addition in &additions {
        if let Addition::Claimed(file) = *addition {
            let path = &workspace.file(file).path;
            let above =
                workspace.nearest_module(path).filter(|&module| Some(&*workspace.module(module).dir) != path.parent());
            above.into_iter().for_each(|module| workspace.detach(file, module));
        }
    }
    let mut copied = FxHashSet::default();
    for addition in additions {
        let (module, file, name) = match addition {
            Addition::Copy { module, file, name } => {
                // What counts is the name that it gets, whatever it is called where it is kept.
                if let (kind @ (FileKind::Config | FileKind::Values), _) = FileKind::of(&name) {
                    workspace.file_mut(file).kind = kind;
                }
                (Some(module), Some(file), name)
            }
            Addition::Generated { module, template, name } => (module, workspace.generate(template, &name), name),
            Addition::Claimed(_) => continue,
        };
        if let Some((module, file)) =
            module.zip(file).filter(|(module, file)| !workspace.file(*file).modules.contains(module))
        {
            workspace.add_member(module, file, &workspace.module(module).dir.join(name));
            copied.insert(file);
        }
    }
    let homes = copied.iter().filter_map(|&file| workspace.module_in(workspace.file(file).dir()));
    let is_fragment = |&module: &ModuleId| {
        let own = |file: &&crate::workspace::File| file.host.is_none() && file.dir() == workspace.module(module).dir;
        workspace.members(module, FileKind::Config).filter(own).all(|file| copied.contains(&file.id))
    };
    let fragments: Vec<ModuleId> = homes.collect::<FxHashSet<_>>().into_iter().filter(is_fragment).collect();
    fragments.into_iter().for_each(|module| workspace.mark_as_fragment(module));
}

/// Reads the files that `modules` pass to `templatefile`.
pub fn read_templates(workspace: &mut Workspace, knowledge: &Knowledge, modules: &[ModuleId]) {
    let calls_in = |&module: &ModuleId| workspace.template_calls(module).map(move |call| Site::new(module, call));
    let calls: Vec<Site> = modules.par_iter().flat_map_iter(calls_in).collect();
    if calls.is_empty() {
        return;
    }
    let index = Index::new(workspace, knowledge);
    let paths: Vec<PathBuf> = calls.into_iter().filter_map(|call| index.template_path(call)).collect();
    drop(index);
    workspace.read_wanted(paths.into_iter().map(|path| Wanted {
        path,
        kind: FileKind::Template,
        grammar: Grammar::Template,
    }));
}
