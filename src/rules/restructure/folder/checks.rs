//! Holds what has been mended against the model of the configuration.

use std::path::Path;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::Mover;
use crate::analysis::resolve::pattern::HOLE;
use crate::analysis::resolve::{Frame, Term};
use crate::analysis::{Edge, Site, Unit};
use crate::rules::restructure::{copied_folder, is_opened};
use crate::rules::{Finding, Severity};
use crate::syntax::{Node, Place};
use crate::workspace::{FileKind, ModuleId};

const WRITE_IT_OUT: &str = "write the path out, or say where it leads with `module_source` in tfmigrate.hcl";

impl<'a> Mover<'_, '_, 'a> {
    pub(super) fn check(&mut self, concerned: &[ModuleId]) {
        let (index, workspace) = (self.index, self.index.workspace);
        let moved: Vec<ModuleId> = concerned.iter().copied().filter(|&module| self.is_moved(module)).collect();
        let mut calls: Vec<Site> = Vec::new();
        for &module in &moved {
            self.check_module(module);
            let known = index.calls.to(module).iter().chain(index.calls.made_by(module));
            calls.extend(known.map(|call| Site::new(call.caller, call.block)).chain(index.calls.perhaps_to(module)));
            calls.extend(workspace.blocks(module, "module").map(|block| Site::new(module, block)));
        }
        for &call in &calls {
            if let Some(source) = call.node.value_of("source").filter(|source| source.string().is_none()) {
                self.check_edge(
                    &Frame::Module(call.module),
                    source,
                    self.is_moved(call.module),
                    index.calls.edge(call),
                );
            }
        }
        for unit in &index.units().all {
            self.check_unit(unit);
        }
        for &module in concerned.iter().filter(|module| !moved.contains(module)) {
            self.check_reads(module);
        }
        if let Some(call) = calls.iter().find(|call| {
            index.calls.edge(**call).known().is_some_and(|callee| self.is_moved(callee) != self.is_moved(call.module))
        }) {
            let note = Finding::new(
                &super::RULE,
                Severity::Note,
                call.node.key().place(),
                "Terraform must install the module from its new folder",
            );
            self.change.remarks.push(note.help("run `terraform init` before the next plan"));
        }
    }

    fn check_module(&mut self, module: ModuleId) {
        let (index, workspace) = (self.index, self.index.workspace);
        let own =
            workspace.members(module, FileKind::Config).filter(|file| file.mentions("..") || file.mentions("path."));
        for file in own.chain(index.unread_callers(module)) {
            if let Err(fault) = file.tree() {
                self.change.refuse(
                    "this file cannot be read, and may hold a path",
                    fault.place_in(file.id),
                    fault.next_step(),
                );
            }
        }
        if index.atmos().has_component(module)
            && !workspace.files_of(FileKind::Data).all(|file| self.shift.moves(&file.path))
        {
            let place = Place::start_of(workspace.module(module).members[0].file);
            let help =
                "move it by hand, and set `metadata.component` and the backend's `workspace_key_prefix` in its stacks";
            self.change.refuse("Atmos finds this component, and names its state, by its folder", place, help);
        }
        let names_state = |body: Node| {
            ["key", "prefix", "path", "address", "schema_name", "secret_suffix", "workspaces"]
                .iter()
                .any(|name| body.entry(name).is_some())
        };
        let is_completed = index.units().running(module).next().is_some()
            || workspace.trees(module, FileKind::Settings).any(|tree| names_state(tree.root()));
        for backend in index.scope(module).settings().iter().flat_map(|block| block.entries_named("backend")) {
            if !is_completed && backend.label(0).is_some_and(|kind| kind.name() != "local") && !names_state(backend) {
                let reason = "the state's key is not in the code, and may be made from the folder's path";
                self.change.refuse_unless_unrelated(reason, backend.key().place(), "write the key here");
            }
        }
    }

    /// Refuses unless the expression `path`, which leads along `edge`, is right afterwards.
    fn check_edge(&mut self, frame: &Frame<'a>, path: Node<'a>, is_start_moved: bool, edge: &Edge) {
        let is_end_moved = *edge == Edge::Anywhere || edge.modules().iter().any(|&module| self.is_moved(module));
        let needed = match (is_start_moved, is_end_moved) {
            _ if *edge == Edge::Outside => return,
            (false, false) => return,
            (false, true) => &self.settled,
            (true, _) if edge.modules().iter().all(|&module| self.is_moved(module) == is_end_moved) => &self.anchored,
            (true, _) => &self.settled,
        };
        let is_right = |term: &Term| term.node().is_some_and(|node| needed.contains(&node));
        let is_plain_call = path.peel().is_call() && !path.text().contains(['"', '.']);
        if !(needed.contains(&path)
            || needed.contains(&path.peel())
            || is_plain_call
            || self.index.likely().terms(frame, path).iter().all(is_right))
        {
            self.change.refuse_unless_unrelated(
                "this is computed, and may lead into or out of the folder",
                path.place(),
                WRITE_IT_OUT,
            );
        }
    }

    fn check_unit(&mut self, unit: &Unit<'a>) {
        let (index, shift, frame) = (self.index, self.shift, unit.frame());
        let is_moved = shift.moves(&unit.config.dir);
        if let Some(source) = unit.source() {
            self.check_edge(&frame, source, is_moved, &unit.edge);
        }
        let dependencies =
            unit.config.blocks("dependency").into_iter().filter_map(|(_, block)| block.value_of("config_path"));
        let includes = unit.config.blocks("include").into_iter().filter_map(|(_, block)| block.value_of("path"));
        for path in dependencies.chain(includes) {
            let crosses = |target: &String| shift.moves(Path::new(target)) != is_moved || target.starts_with(HOLE);
            let resolver = index.likely();
            let is_right = |term: &Term| term.node().is_some_and(|node| self.settled.contains(&node));
            let is_mended = self.settled.contains(&path.peel())
                || self.settled.contains(&path)
                || resolver.terms(&frame, path).iter().all(is_right);
            if !is_mended && resolver.paths(&frame, path, &unit.config.dir).iter().any(crosses) {
                self.change.refuse_unless_unrelated(
                    "this is computed, and may lead into or out of the folder",
                    path.place(),
                    "write the path out",
                );
            }
        }
        if is_moved && let Some(&include) = unit.config.unknown_includes.first() {
            self.change.refuse_unless_unrelated(
                "this file is not found, and may name the state by the unit's path",
                include.key().place(),
                "write its path out",
            );
        }

        let is_run_elsewhere = is_moved || unit.module.is_some_and(|module| self.is_moved(module));
        if let Some(source) = unit.source().filter(|_| is_run_elsewhere && has_state_in_cache(unit)) {
            let reason = "its state is in `.terragrunt-cache`, under a name that is made from its path and this source";
            self.change.refuse(reason, source.place(), "give the unit a `remote_state` first");
        }

        // All that the module loads must be in the copy that Terragrunt makes.
        let (Some(module), Some(source), Some(copied)) = (unit.module, unit.source(), copied_folder(index, unit))
        else {
            return;
        };
        let dir = |module| &index.workspace.module(module).dir;
        let new_copy = shift.apply(&copied);
        let new_copy =
            new_copy.ancestors().find(|outer| shift.apply(dir(module)).starts_with(outer)).unwrap_or(&new_copy);
        let (mut pending, mut seen) = (vec![module], FxHashSet::default());
        while let Some(next) = pending.pop() {
            if dir(next).starts_with(&copied) && !shift.apply(dir(next)).starts_with(new_copy) {
                let reason = format!("Terragrunt would no longer copy {} along", index.workspace.describe(next));
                self.change.refuse(
                    reason,
                    source.place(),
                    "put `//` in that source after a folder that holds both places",
                );
            }
            pending
                .extend(index.calls.made_by(next).iter().map(|call| call.callee).filter(|&callee| seen.insert(callee)));
        }
    }

    /// A path may be put together from parts, none of which is a path.
    fn check_reads(&mut self, module: ModuleId) {
        let (index, workspace) = (self.index, self.index.workspace);
        let nodes = workspace.trees(module, FileKind::Config).flat_map(|tree| tree.root().descendants());
        for path in nodes.filter(|&node| is_opened(node) && node.string().is_none()) {
            for target in index.likely().paths(&Frame::Module(module), path, &workspace.module(module).dir) {
                let target = Path::new(&target);
                if self.shift.moves(target) && !target.ancestors().any(|outer| self.entered.contains(outer)) {
                    self.change.refuse_unless_unrelated(
                        "this is computed, and leads into the folder",
                        path.place(),
                        "write the path out",
                    );
                }
            }
        }
    }
}

fn has_state_in_cache(unit: &Unit) -> bool {
    let cache = WalkDir::new(unit.config.dir.join(".terragrunt-cache")).into_iter();
    let mut files = cache.filter_entry(|entry| entry.file_name() != ".terraform").flatten();
    files.any(|entry| entry.file_name() == "terraform.tfstate")
}
