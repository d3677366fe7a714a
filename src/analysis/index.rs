//! The workspace as it stands in one stage, with each fact about it worked out on first use.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Reference, Scope, Symbol, SymbolKind};
use crate::schema::{Era, Schemas};
use crate::syntax::{FileId, Node, Place};
use crate::workspace::{Calls, File, FileKind, Link, ModuleId, States, Units, Workspace, normalize, pattern};

/// A node as one module sees it. A file that is linked into several has a site in each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site<'a> {
    pub module: ModuleId,
    pub node: Node<'a>,
}

impl<'a> Site<'a> {
    pub fn new(module: ModuleId, node: Node<'a>) -> Self {
        Self { module, node }
    }

    /// Another node of the same module.
    pub fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub fn place(self) -> Place {
        self.node.place()
    }
}

/// What is known beyond the code.
#[derive(Debug, Default)]
pub struct Knowledge {
    pub schemas: Schemas,
    pub links: Vec<Link>,
}

pub struct Index<'a> {
    pub workspace: &'a Workspace,
    pub schemas: &'a Schemas,
    pub calls: Calls<'a>,
    links: &'a [Link],
    /// By module: whether to read it as Terraform 0.11 did.
    legacy: Vec<bool>,
    scopes: Vec<OnceLock<Scope<'a>>>,
    units: OnceLock<Units<'a>>,
    states: OnceLock<States<'a>>,
    runs: OnceLock<FxHashMap<ModuleId, Vec<Node<'a>>>>,
    templates: OnceLock<FxHashMap<FileId, Vec<Site<'a>>>>,
    pub(super) stray_values: OnceLock<FxHashMap<ModuleId, Vec<Node<'a>>>>,
}

impl<'a> Index<'a> {
    pub fn new(workspace: &'a Workspace, knowledge: &'a Knowledge) -> Self {
        Self {
            workspace,
            schemas: &knowledge.schemas,
            calls: Calls::find(workspace),
            links: &knowledge.links,
            legacy: vec![false; workspace.modules().len()],
            scopes: workspace.modules().iter().map(|_| OnceLock::new()).collect(),
            units: OnceLock::new(),
            states: OnceLock::new(),
            runs: OnceLock::new(),
            templates: OnceLock::new(),
            stray_values: OnceLock::new(),
        }
    }

    pub fn read_as_legacy(&mut self, module: ModuleId, is_legacy: bool) {
        self.legacy[module.index()] = is_legacy;
    }

    pub fn is_legacy(&self, module: ModuleId) -> bool {
        self.legacy[module.index()]
    }

    pub fn era(&self, module: ModuleId) -> Era {
        if self.is_legacy(module) { Era::Old } else { Era::Current }
    }

    pub fn scope(&self, module: ModuleId) -> &Scope<'a> {
        self.scopes[module.index()].get_or_init(|| Scope::new(self.workspace, module))
    }

    pub fn declarations<'s>(&'s self, module: ModuleId, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        self.scope(module).declarations(symbol)
    }

    /// The references to `symbol` in a module's configuration and in the tests that run it.
    pub fn references<'s>(&'s self, module: ModuleId, symbol: Symbol<'s>) -> &'s [Reference<'a>] {
        let code = || {
            let config = self.workspace.trees(module, FileKind::Config).map(|tree| tree.root());
            config.chain(self.runs(module).iter().copied()).collect()
        };
        self.scope(module).references(symbol, code)
    }

    /// The module of this tree that `module.NAME` loads. An override file has the last word.
    pub fn callee(&self, module: ModuleId, name: &str) -> Option<ModuleId> {
        let blocks = self.declarations(module, Symbol::new(SymbolKind::Module, name));
        self.workspace.callee(module, *blocks.iter().rfind(|block| block.entry("source").is_some())?)
    }

    pub fn units(&self) -> &Units<'a> {
        self.units.get_or_init(|| Units::find(self.workspace))
    }

    pub fn states(&self) -> &States<'a> {
        self.states.get_or_init(|| States::find(self.workspace, self.units(), self.links))
    }

    /// The blocks of test files that are about `module`: runs, mocks and overrides.
    pub fn runs(&self, module: ModuleId) -> &[Node<'a>] {
        let runs = self.runs.get_or_init(|| {
            let mut runs: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for file in self.workspace.files_of(FileKind::Test) {
                for block in file.tree().into_iter().flat_map(|tree| tree.root().entries()) {
                    let tested = |&owner| self.tested_by(owner, block);
                    file.modules
                        .iter()
                        .filter_map(tested)
                        .for_each(|module| runs.entry(module).or_default().push(block));
                }
            }
            runs
        });
        runs.get(&module).map_or(&[], Vec::as_slice)
    }

    /// The module that a block of one of `owner`'s test files is about.
    pub fn tested_by(&self, owner: ModuleId, block: Node) -> Option<ModuleId> {
        block.entry("module").map_or(Some(owner), |other| self.workspace.callee(owner, other))
    }

    /// The template that a call of `templatefile` renders.
    pub fn template(&self, call: Site<'a>) -> Option<Node<'a>> {
        let file = self.workspace.file_at(&pattern::template_path(self.workspace, call.module, call.node)?)?;
        Some(file.tree().ok().filter(|_| file.kind == FileKind::Template)?.root())
    }

    /// The calls of `templatefile` that render a file.
    pub fn renderers(&self, template: FileId) -> &[Site<'a>] {
        let templates = self.templates.get_or_init(|| {
            let mut templates: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for module in self.workspace.modules() {
                for call in self.workspace.template_calls(module.id).map(|call| Site::new(module.id, call)) {
                    self.template(call)
                        .into_iter()
                        .for_each(|root| templates.entry(root.file()).or_default().push(call));
                }
            }
            templates
        });
        templates.get(&template).map_or(&[], Vec::as_slice)
    }

    /// Whether Terraform is run in this module itself, so that `-var` and `TF_VAR_` can reach it.
    pub fn is_root(&self, module: ModuleId) -> bool {
        let has_backend = |block: Node| block.entries().any(|entry| matches!(entry.name(), "backend" | "cloud"));
        self.calls.to(module).is_empty()
            || self.workspace.members(module, FileKind::Values).next().is_some()
            || self.scope(module).settings().iter().copied().any(has_backend)
            || self.units().running(module).next().is_some()
    }

    /// The configuration files that cannot be read, and that might call `module` or add to a call of it.
    pub fn unread_callers(&self, module: ModuleId) -> impl Iterator<Item = &'a File> {
        let dir = &self.workspace.module(module).dir;
        self.calls.unread().iter().copied().filter(move |file| {
            let leads_here = |quoted: &str| quoted.starts_with('.') && normalize(&file.dir().join(quoted)) == *dir;
            let is_in_caller = self.calls.to(module).iter().any(|call| file.modules.contains(&call.caller));
            let is_above = file.text().is_empty() && dir.starts_with(file.dir()) && dir != file.dir();
            is_in_caller || is_above || file.text().split('"').any(leads_here)
        })
    }

    /// Whether one of a module's own files cannot be read.
    pub fn is_broken(&self, module: ModuleId) -> bool {
        self.scope(module).is_incomplete
    }
}
