//! Where variables, locals and module outputs get their values.

use rustc_hash::FxHashMap;

use super::{Index, Reference, Site, Symbol, SymbolKind};
use crate::syntax::Node;
use crate::workspace::{FileKind, ModuleId};

/// The names that a variable cannot have, since they mean something else in a `module` block.
pub const RESERVED: [&str; 9] =
    ["count", "depends_on", "for_each", "lifecycle", "locals", "provider", "providers", "source", "version"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Default,
    VarFile,
    Caller,
    Test,
    /// Terragrunt's `inputs`, which reach Terraform as `TF_VAR_` text.
    Terragrunt,
}

/// An entry that gives a variable a value.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub origin: Origin,
    pub entry: Site<'a>,
}

impl<'a> Assignment<'a> {
    pub fn value(self) -> Site<'a> {
        self.entry.at(self.entry.node.value())
    }
}

impl<'a> Index<'a> {
    /// The modules that share a declaration, through links to its file.
    pub fn sharers(&self, declaration: Node<'a>) -> &'a [ModuleId] {
        &self.workspace.file(declaration.file()).modules
    }

    /// Every entry in the tree that sets a variable of `module`.
    pub fn sources(&self, module: ModuleId, name: &str) -> &[Assignment<'a>] {
        self.scope(module).sources.get_or_init(|| self.find_sources(module)).get(name).map_or(&[], Vec::as_slice)
    }

    /// The sources of a variable in every module that shares its declaration.
    pub fn shared_sources(&self, declaration: Node<'a>) -> impl Iterator<Item = Assignment<'a>> {
        let name = declaration.label_name(0);
        self.sharers(declaration).iter().flat_map(move |&module| self.sources(module, name)).copied()
    }

    fn find_sources(&self, module: ModuleId) -> FxHashMap<&'a str, Vec<Assignment<'a>>> {
        let mut sources: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut add = |name, origin, entry| sources.entry(name).or_default().push(Assignment { origin, entry });
        let scope = self.scope(module);
        for variable in scope.symbols(SymbolKind::Variable) {
            for default in scope.declarations(variable).iter().flat_map(|block| block.entries_named("default")) {
                add(variable.name, Origin::Default, Site::new(module, default));
            }
        }
        let mut add_all = |origin, owner, entries: &mut dyn Iterator<Item = Node<'a>>| {
            entries.for_each(|entry| add(entry.name(), origin, Site::new(owner, entry)));
        };
        add_all(Origin::VarFile, module, &mut self.var_files(module).flat_map(Node::entries));
        for call in self.calls.to(module) {
            let symbol = Symbol::new(SymbolKind::Module, call.block.label_name(0));
            let entries = self.declarations(call.caller, symbol).iter().flat_map(|block| block.entries());
            add_all(Origin::Caller, call.caller, &mut entries.filter(|&entry| self.sets_variable(call.caller, entry)));
        }
        let runs = self.runs(module);
        let files = runs.chunk_by(|a, b| a.file() == b.file()).map(|runs| runs[0].parent());
        add_all(
            Origin::Test,
            module,
            &mut files
                .chain(runs.iter().copied())
                .flat_map(|body| body.entries_named("variables"))
                .flat_map(Node::entries),
        );
        for unit in self.units().running(module) {
            add_all(Origin::Terragrunt, module, &mut unit.inputs().items.into_iter());
        }
        sources
    }

    /// Whether an entry of a `module` block is passed to the module.
    pub fn sets_variable(&self, caller: ModuleId, entry: Node<'a>) -> bool {
        match entry.name() {
            "source" | "version" | "providers" => false,
            // In 0.11 these were names like any other.
            name @ ("count" | "for_each" | "depends_on") => {
                let callee = entry.top_level().label(0).and_then(|label| self.callee(caller, label.name()));
                callee.is_some_and(|callee| self.scope(callee).declares(Symbol::new(SymbolKind::Variable, name)))
            }
            _ => true,
        }
    }

    /// The bodies of the var files for a module.
    pub fn var_files(&self, module: ModuleId) -> impl Iterator<Item = Node<'a>> {
        let strays = self.stray_values.get_or_init(|| self.adopt_stray_values()).get(&module).into_iter().flatten();
        self.workspace.trees(module, FileKind::Values).map(|tree| tree.root()).chain(strays.copied())
    }

    /// A var file under no module belongs to the only module that declares all that it sets.
    fn adopt_stray_values(&self) -> FxHashMap<ModuleId, Vec<Node<'a>>> {
        let strays = self.workspace.files_of(FileKind::Values).filter(|file| file.modules.is_empty());
        let mut declarers: Option<FxHashMap<&str, Vec<ModuleId>>> = None;
        let mut adopted: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for body in strays.filter_map(|file| file.tree().ok()).map(|tree| tree.root()) {
            let declarers = declarers.get_or_insert_with(|| {
                let mut declarers: FxHashMap<_, Vec<_>> = FxHashMap::default();
                for module in self.workspace.modules() {
                    let variables = self.scope(module.id).symbols(SymbolKind::Variable);
                    variables.for_each(|variable| declarers.entry(variable.name).or_default().push(module.id));
                }
                declarers
            });
            let rarest = body
                .entries()
                .map(|entry| declarers.get(entry.name()).map_or(&[][..], Vec::as_slice))
                .min_by_key(|modules| modules.len());
            let mut fitting = rarest.unwrap_or_default().iter().filter(|&&module| self.fits(module, body));
            if let (Some(&module), None) = (fitting.next(), fitting.next()) {
                adopted.entry(module).or_default().push(body);
            }
        }
        adopted
    }

    /// Whether `module` declares every variable that a var file sets.
    pub fn fits(&self, module: ModuleId, values: Node<'a>) -> bool {
        values.entries().all(|entry| self.scope(module).declares(Symbol::new(SymbolKind::Variable, entry.name())))
    }

    /// Whether a caller that cannot be read, or a computed part of `inputs`, may set any variable.
    pub fn has_unread_caller(&self, module: ModuleId) -> bool {
        *self.scope(module).may_have_unread_caller.get_or_init(|| {
            self.unread_callers(module).next().is_some()
                || self.units().running(module).any(|unit| !unit.inputs().opaque.is_empty())
        })
    }

    /// The expressions that a reference to a variable, local or module output stands for.
    pub fn definitions(&self, module: ModuleId, reference: Reference<'a>) -> Vec<Site<'a>> {
        let symbol = reference.symbol;
        let declarations = self.declarations(module, symbol);
        match symbol.kind {
            SymbolKind::Local => declarations.iter().map(|local| Site::new(module, local.value())).collect(),
            SymbolKind::Variable => declarations
                .iter()
                .take(1)
                .flat_map(|&block| self.shared_sources(block))
                .map(Assignment::value)
                .collect(),
            SymbolKind::Module => {
                let output = self
                    .output_read_by(module, reference)
                    .map(|(callee, output)| (callee, self.declarations(callee, output)));
                let values = output.into_iter().flat_map(|(callee, blocks)| {
                    blocks.iter().filter_map(move |block| Some(Site::new(callee, block.value_of("value")?)))
                });
                values.collect()
            }
            _ => Vec::new(),
        }
    }

    /// The output that `module.NAME.OUTPUT` reads, if the module is in this tree and not repeated.
    pub fn output_read_by(&self, module: ModuleId, reference: Reference<'a>) -> Option<(ModuleId, Symbol<'a>)> {
        let is_repeated =
            !self.is_legacy(module) && super::repetition(self.declarations(module, reference.symbol)).is_some();
        if reference.symbol.kind != SymbolKind::Module || is_repeated {
            return None;
        }
        let name = reference.step.later_siblings().next()?.step_key()?.name();
        Some((self.callee(module, reference.symbol.name)?, Symbol::new(SymbolKind::Output, name)))
    }
}
