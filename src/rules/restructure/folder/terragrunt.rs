//! The paths in Terragrunt's files and those of stacks, and the functions whose results depend on where a unit is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Mover;
use super::code::Context;
use super::usage::Drift;
use crate::analysis::resolve::pattern::HOLE;
use crate::analysis::resolve::{Config, Frame};
use crate::syntax::{FileId, Node};
use crate::workspace::{FileKind, normalize};

impl<'a> Mover<'_, '_, 'a> {
    pub(super) fn mend_terragrunt(&mut self) {
        let (index, workspace) = (self.index, self.index.workspace);
        let mut loaders: FxHashMap<FileId, Vec<Arc<Config>>> = FxHashMap::default();
        for unit in &index.units().all {
            unit.config.bodies().for_each(|body| loaders.entry(body.file()).or_default().push(unit.config.clone()));
        }
        for file in
            workspace.files_of(FileKind::Settings).filter(|file| !self.is_own_settings(file)).collect::<Vec<_>>()
        {
            if file.is_named(".terraform.lock.hcl") {
                continue;
            }
            let Ok(root) = file.tree().map(|tree| tree.root()) else { continue };
            let alone = || vec![index.possible().configuration(root, file.dir().to_owned(), None)];
            let configs = loaders.remove(&file.id).unwrap_or_else(alone);
            let context = |config: &Arc<Config<'a>>| Context {
                module: index.site_outside(root).module,
                frame: Frame::Terragrunt(config.clone()),
                home: config.dir.clone(),
                working_dirs: vec![config.dir.clone()],
            };
            let contexts: Vec<Context> = configs.iter().map(context).collect();
            for node in root.descendants() {
                self.mend_string(node, &contexts);
                if node.is_call() {
                    contexts.iter().for_each(|context| self.check_function(node, context));
                }
            }
        }
    }

    fn check_function(&mut self, call: Node<'a>, context: &Context<'a>) {
        let (index, shift, unit) = (self.index, self.shift, &*context.home);
        let results = || index.possible().texts(&context.frame, call);
        let folders = || -> Vec<PathBuf> { results().iter().map(|text| normalize(&unit.join(text))).collect() };
        match call.name() {
            "find_in_parent_folders" => self.check_search(call, context),
            "path_relative_to_include" | "get_path_from_repo_root" => {
                let start = |text: &String| unit.ancestors().nth(text.split('/').filter(|step| *step != ".").count());
                let is_changed =
                    |text: &String| match start(text).filter(|_| !text.contains(HOLE) && !text.contains("..")) {
                        Some(start) => shift.separates(start, unit),
                        None => {
                            shift.moves(unit) != shift.moves(&index.workspace.file(call.file()).path)
                                || text.contains(HOLE) && shift.moves(unit)
                        }
                    };
                if results().iter().any(is_changed) {
                    let reason = format!(
                        "this gives another value for {}, and with it perhaps another state",
                        index.workspace.relative(unit)
                    );
                    let help = "give the unit the key and the values that it has now, written out in its own file";
                    self.change.refuse(reason, call.place(), help);
                }
            }
            "get_terragrunt_dir" | "get_original_terragrunt_dir" | "get_parent_terragrunt_dir" => {
                let folders = folders();
                let is_changed = folders.iter().any(|folder| shift.moves(folder));
                self.check_usage(index.site_outside(call), Drift::of_folders(shift, &folders, is_changed));
            }
            "get_path_to_repo_root" | "path_relative_from_include" => {
                let folders = folders();
                let is_changed = folders.iter().any(|folder| shift.separates(unit, folder));
                self.check_usage(index.site_outside(call), Drift::of_folders(shift, &folders, is_changed));
            }
            _ => {}
        }
    }

    /// `find_in_parent_folders` must find the file that it finds now.
    fn check_search(&mut self, call: Node<'a>, context: &Context<'a>) {
        let (shift, unit) = (self.shift, &*context.home);
        let names = call.arguments().next().map(|name| self.index.possible().texts(&context.frame, name));
        for name in names.unwrap_or_else(|| vec!["terragrunt.hcl".to_owned()]) {
            let search = |start: &Path, exists: &dyn Fn(&Path) -> bool| {
                start.ancestors().skip(1).map(|parent| normalize(&parent.join(&name))).find(|path| exists(path))
            };
            let before = search(unit, &Path::exists).map(|found| shift.apply(&found));
            let after = search(&shift.apply(unit), &|path| shift.exists_afterwards(path));
            if before != after || name.contains(HOLE) && shift.moves(unit) && shift.from.parent() != shift.to.parent() {
                let reason =
                    format!("for {} this would find another file, or none", self.index.workspace.relative(unit));
                self.change.refuse(reason, call.place(), "write out the path of the file that it finds now");
            }
        }
        self.anchored.insert(call);
        self.settled.insert(call);
    }
}
