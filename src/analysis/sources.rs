//! Where variables, locals and module outputs get their values.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Edge, Index, Reference, Site, Symbol, SymbolKind};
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
    /// The `vars` of an Atmos stack.
    Atmos,
    /// The `inputs` of a `component` block in a Terraform stack.
    Component,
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
        self.scope(module).sources.get_or_init(|| self.find_sources(module)).get(name).map_or(&[], SmallVec::as_slice)
    }

    /// The sources of a variable in every module that shares its declaration.
    pub fn shared_sources(&self, declaration: Node<'a>) -> impl Iterator<Item = Assignment<'a>> {
        let name = declaration.label_name(0);
        self.sharers(declaration).iter().flat_map(move |&module| self.sources(module, name)).copied()
    }

    fn find_sources(&self, module: ModuleId) -> FxHashMap<&'a str, SmallVec<[Assignment<'a>; 1]>> {
        let mut sources: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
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
            let blocks =
                self.declarations(call.caller, Symbol::new(SymbolKind::Module, call.block.label_name(0))).iter();
            let own =
                blocks.filter(|&&block| block == call.block || self.workspace.is_override(call.caller, block.file()));
            let entries = own.flat_map(|block| block.entries());
            add_all(Origin::Caller, call.caller, &mut entries.filter(|&entry| self.sets_variable(call.caller, entry)));
        }
        let tests =
            self.tests().blocks(module).iter().flat_map(|&block| block.entries_named("variables").chain([block]));
        add_all(Origin::Test, module, &mut tests.filter(|block| block.name() == "variables").flat_map(Node::entries));
        // Many units share the inputs of one included file.
        let mut seen = FxHashSet::default();
        let inputs = self.units().running(module).flat_map(|unit| unit.inputs().items.iter().copied());
        add_all(Origin::Terragrunt, module, &mut inputs.filter(|&item| seen.insert(item)));
        add_all(Origin::Atmos, module, &mut self.atmos().vars(module).iter().flat_map(|vars| vars.entries()));
        let components = self.components().iter().filter(|component| component.edge.known() == Some(module));
        add_all(Origin::Component, module, &mut components.flat_map(|component| component.inputs.iter().copied()));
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
        let is_own = move |root: &Node| self.strays().edge(root.file()).is_none_or(|edge| edge.known() == Some(module));
        let members = self.workspace.trees(module, FileKind::Values).map(|tree| tree.root()).filter(is_own);
        members.chain(self.strays().adopted_by(module).iter().copied())
    }

    /// Whether something that is not understood may set any variable: a caller that cannot be read or
    /// traced, or a computed part of `inputs`.
    pub fn has_unread_caller(&self, module: ModuleId) -> bool {
        *self.scope(module).may_have_unread_caller.get_or_init(|| {
            let mut components = self.components().iter().filter(|component| component.edge.may_reach(module));
            self.unread_callers(module).next().is_some()
                || self
                    .units()
                    .running(module)
                    .any(|unit| !(unit.inputs().opaque.is_empty() && unit.inputs().absent.is_empty()))
                || components.any(|component| !component.opaque.is_empty())
        })
    }

    /// The entries that set a variable of this name in something that may or may not be `module`.
    pub fn doubtful_sources(&self, module: ModuleId, name: &str) -> Vec<Assignment<'a>> {
        let calls = self.calls.perhaps_to(module).map(|call| call.node);
        let var_files = self.strays().perhaps_for(module).iter().copied();
        let mut entries: Vec<Node> = calls.chain(var_files).filter_map(|holder| holder.entry(name)).collect();
        let is_in_doubt = |edge: &Edge| edge.is_in_doubt() && edge.may_reach(module);
        entries.extend(
            self.units().entries_named(name).filter(|(unit, _)| is_in_doubt(&unit.edge)).map(|(_, entry)| entry),
        );
        let components = self.components().iter().filter(|component| is_in_doubt(&component.edge));
        entries.extend(components.flat_map(|component| &component.inputs).filter(|input| input.name() == name));
        let origin = |entry: Node| match self.workspace.file(entry.file()).kind {
            FileKind::Config => Origin::Caller,
            FileKind::Values => Origin::VarFile,
            _ => Origin::Terragrunt,
        };
        entries.into_iter().map(|entry| Assignment { origin: origin(entry), entry: self.site_outside(entry) }).collect()
    }

    /// The `generate` blocks that add code to a module which cannot be read.
    pub fn unread_code(&self, module: ModuleId) -> impl Iterator<Item = Node<'a>> {
        self.units().running(module).flat_map(|unit| &unit.generated).filter_map(|generated| generated.unread(self))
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
            || !self.is_legacy(module) && super::repetition(self.declarations(module, reference.symbol)).is_some();
        if reference.symbol.kind != SymbolKind::Module || !self.calls.has_local(module) || is_repeated() {
            return None;
        }
        let name = reference.step.later_siblings().next()?.step_key()?.name();
        Some((self.callee(module, reference.symbol.name)?, Symbol::new(SymbolKind::Output, name)))
    }
}
