//! Which module calls which, found by resolving `source`.

use rayon::prelude::*;

use super::{File, FileKind, ModuleId, Workspace, normalize};
use crate::syntax::Node;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub caller: ModuleId,
    pub callee: ModuleId,
    /// The `module` block.
    pub block: Node<'a>,
}

pub struct Calls<'a> {
    /// By caller.
    made: Vec<Vec<Call<'a>>>,
    /// By callee.
    received: Vec<Vec<Call<'a>>>,
    unread: Vec<&'a File>,
}

impl<'a> Calls<'a> {
    pub fn find(workspace: &'a Workspace) -> Self {
        let made_by = |module: &super::Module| {
            // A local source starts with a dot; only in 0.11 could it be a bare subfolder.
            let files = workspace
                .members(module.id, FileKind::Config)
                .filter(|file| module.has_submodules || file.has_relative_path());
            let blocks = files.filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().entries_named("module"));
            let call = |block| Some(Call { caller: module.id, callee: workspace.callee(module.id, block)?, block });
            blocks.filter_map(call).collect()
        };
        let made: Vec<Vec<Call>> = workspace.modules().par_iter().map(made_by).collect();
        let mut received = vec![Vec::new(); made.len()];
        made.iter().flatten().for_each(|call| received[call.callee.index()].push(*call));
        // A caller's other files may hold an override of the call, or references to it.
        let callers = made.par_iter().filter_map(|calls| calls.first());
        callers.flat_map_iter(|call| workspace.members(call.caller, FileKind::Config)).for_each(File::parse_now);
        let unread = workspace.files_of(FileKind::Config).filter(|file| file.is_known_to_be_faulty()).collect();
        Self { made, received, unread }
    }

    /// The files that may hold calls, but cannot be read.
    pub fn unread(&self) -> &[&'a File] {
        &self.unread
    }

    pub fn made_by(&self, module: ModuleId) -> &[Call<'a>] {
        &self.made[module.index()]
    }

    pub fn to(&self, module: ModuleId) -> &[Call<'a>] {
        &self.received[module.index()]
    }

    /// The sets of modules that calls or shared files join, and that one binary therefore runs.
    pub fn families(&self, workspace: &Workspace) -> Vec<Vec<ModuleId>> {
        let mut seen = vec![false; self.made.len()];
        let mut family_of = |first: ModuleId| {
            let (mut family, mut pending) = (Vec::new(), vec![first]);
            while let Some(module) = pending.pop() {
                if std::mem::replace(&mut seen[module.index()], true) {
                    continue;
                }
                family.push(module);
                pending.extend(self.made_by(module).iter().map(|call| call.callee));
                pending.extend(self.to(module).iter().map(|call| call.caller));
                for file in workspace.members(module, FileKind::Config) {
                    // Each sharer leads to the first, and the first to all.
                    pending.extend(if file.modules[0] == module { &file.modules[1..] } else { &file.modules[..1] });
                }
            }
            family.sort_unstable();
            family
        };
        workspace.modules().iter().map(|module| family_of(module.id)).filter(|family| !family.is_empty()).collect()
    }
}

impl Workspace {
    /// The module of this tree that a `module` block in `caller` loads.
    pub fn callee(&self, caller: ModuleId, block: Node) -> Option<ModuleId> {
        let (source, caller) = (block.string_of("source")?, self.module(caller));
        if super::source::is_local(&source) {
            return self.module_at(&caller.dir.join(&*source));
        }
        let may_be_subfolder = caller.has_submodules && block.entry("version").is_none();
        may_be_subfolder.then(|| self.module_at.get(&normalize(&caller.dir.join(&*source))).copied())?
    }
}
