//! The workspace as it stands in one stage, with each fact about it worked out on first use.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::configuration::{Atmos, Calls, Component, Edge, Facts, Scripts, States, Strays, Tests, Units};
use super::resolve::Frame;
use super::resolve::pattern::{HOLE, Patterns};
use super::{Reference, Scope, Symbol, SymbolKind, targets_in};
use crate::schema::{Era, Schemas};
use crate::syntax::{FileId, Grammar, Node, Place};
use crate::workspace::{EXCLUDED, Fault, File, FileKind, Member, ModuleId, Wanted, Workspace, is_local, normalize};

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
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub schemas: Schemas,
    pub facts: Facts,
}

pub struct Index<'a> {
    pub workspace: &'a Workspace,
    pub schemas: &'a Schemas,
    pub calls: Calls<'a>,
    pub(super) facts: &'a Facts,
    /// By module: whether to read it as Terraform 0.11 did.
    legacy: Vec<bool>,
    scopes: Vec<OnceLock<Box<Scope<'a>>>>,
    known: Known<'a>,
    pub(super) module_paths: OnceLock<Patterns<ModuleId>>,
    pub(super) file_paths: OnceLock<Patterns<()>>,
    /// The files that evaluation has asked for, and that have not been read.
    wanted: Mutex<Vec<Wanted>>,
}

/// The parts of the configuration that many trees and most commands do without.
#[derive(Default)]
struct Known<'a> {
    units: OnceLock<Units<'a>>,
    states: OnceLock<States<'a>>,
    atmos: OnceLock<Atmos<'a>>,
    components: OnceLock<Vec<Component<'a>>>,
    tests: OnceLock<Tests<'a>>,
    strays: OnceLock<Strays<'a>>,
    scripts: OnceLock<Scripts>,
    templates: OnceLock<FxHashMap<FileId, Vec<Site<'a>>>>,
    var_files_by_folder: OnceLock<FxHashMap<&'a Path, Vec<&'a File>>>,
}

impl<'a> Index<'a> {
    pub fn new(workspace: &'a Workspace, knowledge: &'a Knowledge) -> Self {
        let with = |calls| Self {
            workspace,
            schemas: &knowledge.schemas,
            calls,
            facts: &knowledge.facts,
            legacy: vec![false; workspace.modules().len()],
            scopes: workspace.modules().iter().map(|_| OnceLock::new()).collect(),
            known: Known::default(),
            module_paths: OnceLock::new(),
            file_paths: OnceLock::new(),
            wanted: Mutex::default(),
        };
        let mut index = with(Calls::default());
        let has_computed_sources;
        (index.calls, has_computed_sources) = Calls::find(&index, false);
        if has_computed_sources { with(Calls::find(&index, true).0) } else { index }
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
        self.scopes[module.index()].get_or_init(|| Box::new(Scope::new(self.workspace, module)))
    }

    pub fn declarations<'s>(&'s self, module: ModuleId, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        self.scope(module).declarations(symbol)
    }

    /// The references to `symbol` in a module's configuration and in the tests that run it.
    pub fn references<'s>(&'s self, module: ModuleId, symbol: Symbol<'s>) -> &'s [Reference<'a>] {
        self.scope(module).references(symbol, || self.code_of(module))
    }

    /// Says whose references will be asked for. A few are found more quickly than all.
    pub fn look_for_references(&self, module: ModuleId, symbols: &[Symbol]) {
        const FEW: usize = 8;
        if (1..=FEW).contains(&symbols.len()) {
            self.scope(module).look_for(symbols, || self.code_of(module));
        }
    }

    fn code_of(&self, module: ModuleId) -> Vec<Node<'a>> {
        let config = self.workspace.trees(module, FileKind::Config).map(|tree| tree.root());
        config.chain(self.tests().blocks(module).iter().copied()).collect()
    }

    /// The declarations that count: the last override, or else the one for Terraform and any for OpenTofu.
    pub fn in_force<'s>(&'s self, module: ModuleId, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        match self.declarations(module, symbol) {
            [.., last] if self.workspace.is_override(module, last.file()) => std::slice::from_ref(last),
            all => all,
        }
    }

    /// Where `module.NAME` leads. With a `.tofu` twin, Terraform and OpenTofu may disagree.
    pub fn edge_of(&self, module: ModuleId, name: &str) -> Edge {
        let blocks = self.declarations(module, Symbol::new(SymbolKind::Module, name)).iter();
        blocks.map(|&block| self.calls.edge(Site::new(module, block)).clone()).collect()
    }

    /// The module of this tree that `module.NAME` certainly loads.
    pub fn callee(&self, module: ModuleId, name: &str) -> Option<ModuleId> {
        match self.declarations(module, Symbol::new(SymbolKind::Module, name)) {
            &[block] => self.calls.edge(Site::new(module, block)).known(),
            _ => self.edge_of(module, name).known(),
        }
    }

    pub fn units(&self) -> &Units<'a> {
        self.known.units.get_or_init(|| Units::find(self))
    }

    pub fn states(&self) -> &States<'a> {
        self.known.states.get_or_init(|| States::find(self))
    }

    pub fn atmos(&self) -> &Atmos<'a> {
        self.known.atmos.get_or_init(|| Atmos::find(self.workspace))
    }

    pub fn components(&self) -> &[Component<'a>] {
        self.known.components.get_or_init(|| Component::find_all(self))
    }

    pub fn tests(&self) -> &Tests<'a> {
        self.known.tests.get_or_init(|| Tests::find(self))
    }

    pub fn strays(&self) -> &Strays<'a> {
        self.known.strays.get_or_init(|| Strays::find(self))
    }

    pub fn scripts(&self) -> &Scripts {
        self.known.scripts.get_or_init(|| Scripts::find(self.workspace))
    }

    /// The var files directly in a folder.
    pub(super) fn var_files_in(&self, dir: &Path) -> &[&'a File] {
        let by_folder = self.known.var_files_by_folder.get_or_init(|| {
            let mut by_folder: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for file in self.workspace.files_of(FileKind::Values).filter(|file| file.host.is_none()) {
                by_folder.entry(file.dir()).or_default().push(file);
            }
            by_folder
        });
        by_folder.get(dir).map_or(&[], Vec::as_slice)
    }

    /// The root of a file that the code refers to. One that has not been read is noted as wanted.
    pub(super) fn open(&self, path: &Path, kind: FileKind, grammar: Grammar) -> Option<Node<'a>> {
        let Some(file) = self.workspace.file_at(path) else {
            let mut wanted = self.wanted.lock().unwrap_or_else(PoisonError::into_inner);
            wanted.push(Wanted { path: path.to_owned(), kind, grammar });
            return None;
        };
        Some(file.tree().ok().filter(|_| file.kind.is_parsed())?.root())
    }

    pub(super) fn into_wanted(self) -> Vec<Wanted> {
        self.wanted.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file that a call of `templatefile` reads, if its path is constant.
    pub fn template_path(&self, call: Site<'a>) -> Option<PathBuf> {
        let dir = &self.workspace.module(call.module).dir;
        let paths = self.possible().paths(&Frame::Module(call.module), call.node.arguments().next()?, dir);
        <[String; 1]>::try_from(paths).ok().filter(|[path]| !path.contains(HOLE)).map(|[path]| path.into())
    }

    /// The template that a call of `templatefile` renders.
    pub fn template(&self, call: Site<'a>) -> Option<Node<'a>> {
        let file = self.workspace.file_at(&self.template_path(call)?)?;
        Some(file.tree().ok().filter(|_| file.kind == FileKind::Template)?.root())
    }

    /// The calls of `templatefile` that render a file.
    pub fn renderers(&self, template: FileId) -> &[Site<'a>] {
        let templates = self.known.templates.get_or_init(|| {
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
            || self.atmos().has_component(module)
    }

    /// The configuration files that cannot be read, and that might call `module` or add to a call of it.
    pub fn unread_callers(&self, module: ModuleId) -> impl Iterator<Item = &'a File> {
        let dir = &self.workspace.module(module).dir;
        self.calls.unread().iter().copied().filter(move |file| {
            let leads_here =
                |quoted: &str| is_local(quoted) && normalize(&file.dir().join(quoted.replace('\\', "/"))) == *dir;
            let is_in_caller = self.calls.to(module).iter().any(|call| file.modules.contains(&call.caller));
            // Nothing at all is known of a file that has no text, unless it cannot hold any.
            let is_unseen = file.text().is_empty()
                && file.protection != Some(EXCLUDED)
                && !matches!(file.tree(), Err(Fault::BrokenLink | Fault::NotRegular | Fault::Binary));
            let is_above = file.text().is_empty() && dir.starts_with(file.dir()) && dir != file.dir();
            is_in_caller || is_unseen || is_above || file.text().split('"').any(leads_here)
        })
    }

    /// The var files of a module that cannot be read.
    pub fn unread_var_files(&self, module: ModuleId) -> &[&'a Member] {
        self.scope(module).unread_var_files.get_or_init(|| {
            let is_unread = |file: &File| file.kind == FileKind::Values && file.tree().is_err();
            let members = self.workspace.module(module).members.iter();
            members.filter(|member| is_unread(self.workspace.file(member.file))).collect()
        })
    }

    /// Whether a folder is only where a file is kept for other modules: it cannot load the file itself.
    pub fn only_keeps(&self, module: ModuleId, file: &File) -> bool {
        let dir = &self.workspace.module(module).dir;
        let leads_nowhere = |call: Node| {
            call.string_of("source").is_some_and(|source| is_local(&source) && !dir.join(&*source).exists())
        };
        let dangles = |root: Node| {
            let mut references = targets_in(root).filter_map(|(_, target)| target.reference());
            root.entries_named("module").any(leads_nowhere)
                || references.any(|reference| {
                    reference.symbol.kind == SymbolKind::Variable && !self.scope(module).declares(reference.symbol)
                })
        };
        self.workspace.module(module).is_fragment
            || file.dir() == dir
                && self.calls.to(module).is_empty()
                && file.tree().is_ok_and(|tree| dangles(tree.root()))
    }

    /// Terragrunt's and Atmos's files belong to no module, but a site needs one. Any will do.
    pub fn site_outside(&self, node: Node<'a>) -> Site<'a> {
        Site::new(self.sharers(node).first().copied().unwrap_or_default(), node)
    }

    /// Whether one of a module's own files cannot be read.
    pub fn is_broken(&self, module: ModuleId) -> bool {
        self.scope(module).is_incomplete()
    }
}
