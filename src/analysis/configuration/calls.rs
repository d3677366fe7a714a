//! Which module calls which, found by resolving `source`.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, Fact};
use crate::analysis::kept::Kept;
use crate::analysis::resolve::Frame;
use crate::analysis::{Index, Site};
use crate::syntax::{Node, NodeId};
use crate::workspace::{File, FileKind, Module, ModuleId, Workspace, normalize};

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub caller: ModuleId,
    pub callee: ModuleId,
    /// The `module` block; never an override.
    pub block: Node<'a>,
}

/// A call that may be of a module in this tree, as far as the caller's own files tell.
pub(in crate::analysis) struct OwnCall {
    block: NodeId,
    source: NodeId,
    /// `None` if the source is computed.
    edge: Option<Edge>,
}

impl OwnCall {
    fn all_of<'a>(index: &Index<'a>, module: &Module) -> Vec<Self> {
        let own_call = |(call, source): (Site<'a>, Node<'a>)| {
            let is_computed = source.string().is_none() || index.workspace.is_interpolated(source.place());
            let edge = (!is_computed).then(|| index.edge_of_call(call, source));
            (edge != Some(Edge::Outside)).then_some(Self { block: call.node.id(), source: source.id(), edge })
        };
        sources_in(index.workspace, module).into_iter().filter_map(own_call).collect()
    }
}

#[derive(Default)]
pub struct Calls<'a> {
    /// By caller.
    made: Vec<Vec<Call<'a>>>,
    /// By callee.
    received: Vec<Vec<Call<'a>>>,
    /// Where each call leads, unless that is outside the tree.
    edges: FxHashMap<Site<'a>, Edge>,
    in_doubt: Vec<Site<'a>>,
    unread: Vec<&'a File>,
}

impl<'a> Calls<'a> {
    /// A source may be computed from variables, whose values come through calls. So those sources are
    /// resolved last, by an index that has all other calls.
    pub(in crate::analysis) fn find(index: &Index<'a>, resolves_computed: bool) -> (Self, bool) {
        let workspace = index.workspace;
        let own_calls = |module: &'a Module| {
            let kept = Kept::of(workspace, module.id).calls.get_or_init(|| OwnCall::all_of(index, module));
            kept.iter().map(|call| (module.id, call))
        };
        let own: Vec<_> =
            workspace.modules().par_iter().filter(|module| !module.is_fragment).flat_map_iter(own_calls).collect();
        let node = |id: NodeId| Some(workspace.file(id.file).tree().ok()?.node(id));
        let resolved = own.iter().filter_map(|&(module, call)| {
            let site = Site::new(module, node(call.block)?);
            let edge = match &call.edge {
                Some(edge) => edge.clone(),
                None if resolves_computed => index.edge_of_call(site, node(call.source)?),
                None => return None,
            };
            (edge != Edge::Outside).then_some((site, edge))
        });

        let empty = vec![Vec::new(); workspace.modules().len()];
        let mut calls = Self { made: empty.clone(), received: empty, ..Self::default() };
        for (site, edge) in resolved {
            match edge {
                Edge::Known(callee) => {
                    let call = Call { caller: site.module, callee, block: site.node };
                    calls.made[call.caller.index()].push(call);
                    calls.received[callee.index()].push(call);
                }
                _ => calls.in_doubt.push(site),
            }
            calls.edges.insert(site, edge);
        }
        // A caller's other files may hold references to the call.
        let callers = calls.made.par_iter().filter_map(|calls| calls.first());
        callers.flat_map_iter(|call| workspace.members(call.caller, FileKind::Config)).for_each(File::parse_now);
        calls.unread = workspace.files_of(FileKind::Config).filter(|file| file.is_known_to_be_faulty()).collect();
        (calls, own.iter().any(|(_, call)| call.edge.is_none()))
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

    /// Whether a module has a call that may be of another in this tree.
    pub fn has_local(&self, module: ModuleId) -> bool {
        !self.made_by(module).is_empty() || self.in_doubt.binary_search_by_key(&module, |call| call.module).is_ok()
    }

    /// Where a `module` block leads.
    pub fn edge(&self, block: Site<'a>) -> &Edge {
        self.edges.get(&block).unwrap_or(&Edge::Outside)
    }

    /// The calls whose source is not certain, and may be `module`.
    pub fn perhaps_to(&self, module: ModuleId) -> impl Iterator<Item = Site<'a>> {
        // A file that is linked into other folders has its meaning there, not where it is kept.
        let is_settled_elsewhere = move |call: Site<'a>| self.to(module).iter().any(|known| known.block == call.node);
        let fitting = self.in_doubt.iter().copied().filter(move |&call| self.edge(call).may_reach(module));
        fitting.filter(move |&call| call.module != module && !is_settled_elsewhere(call))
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

/// Each call of a module that may be local, with the `source` that is in force for it.
fn sources_in<'a>(workspace: &'a Workspace, module: &Module) -> Vec<(Site<'a>, Node<'a>)> {
    let files = || workspace.members(module.id, FileKind::Config);
    // In 0.11 a source could be a bare subfolder, which only the parser can tell from an address.
    if !module.has_submodules && !files().any(File::may_have_local_source) {
        return Vec::new();
    }
    let (overrides, blocks): (Vec<Node>, Vec<Node>) =
        workspace.blocks(module.id, "module").partition(|block| workspace.is_override(module.id, block.file()));
    let replaced: FxHashMap<&str, Node> =
        overrides.iter().filter_map(|block| Some((block.label_name(0), block.value_of("source")?))).collect();
    let source = |block: Node<'a>| replaced.get(block.label_name(0)).copied().or(block.value_of("source"));
    blocks.into_iter().filter_map(|block| Some((Site::new(module.id, block), source(block)?))).collect()
}

impl<'a> Index<'a> {
    /// Where the `source` of a `module` block, or of a test's, leads.
    pub(super) fn edge_of_call(&self, call: Site<'a>, source: Node<'a>) -> Edge {
        let (workspace, caller) = (self.workspace, self.workspace.module(call.module));
        Fact::stated(&self.facts.sources, workspace, &caller.dir, call.node.label_name(0)).unwrap_or_else(|| {
            let is_subfolder = |source: &str| {
                caller.has_submodules
                    && call.node.entry("version").is_none()
                    && workspace.module_in(&normalize(&caller.dir.join(source))).is_some()
            };
            let sources = self.likely().texts(&Frame::Module(call.module), source);
            sources.iter().map(|source| self.source_edge(&caller.dir, source, is_subfolder(source))).collect()
        })
    }

    /// `module` and every module that calls it, however indirectly.
    pub fn with_callers(&self, module: ModuleId) -> Vec<ModuleId> {
        let (mut found, mut seen) = (vec![module], FxHashSet::from_iter([module]));
        let mut next = 0;
        while let Some(&module) = found.get(next) {
            found.extend(self.calls.to(module).iter().map(|call| call.caller).filter(|&caller| seen.insert(caller)));
            next += 1;
        }
        found
    }

    /// The modules in which Terraform is run, and that load `module`.
    pub fn roots_of(&self, module: ModuleId) -> Vec<ModuleId> {
        self.with_callers(module).into_iter().filter(|&module| self.is_root(module)).collect()
    }
}
