//! What each name refers to, and what a module declares.

use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::syntax::{Kind, Node, Role};
use crate::workspace::{FileKind, ModuleId, Workspace};

/// The kinds of thing that a module declares by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SymbolKind {
    Output,
    Variable,
    Local,
    Module,
    Resource,
    Data,
    Ephemeral,
}

impl SymbolKind {
    pub const RENAMABLE: [Self; 6] =
        [Self::Output, Self::Variable, Self::Local, Self::Module, Self::Resource, Self::Data];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Output => "output",
            Self::Variable => "variable",
            Self::Local => "local",
            Self::Module => "module",
            Self::Resource => "resource",
            Self::Data => "data",
            Self::Ephemeral => "ephemeral",
        }
    }

    pub fn of_keyword(keyword: &str) -> Option<Self> {
        Self::RENAMABLE.into_iter().chain([Self::Ephemeral]).find(|kind| kind.keyword() == keyword)
    }

    /// Whether its name comes after a type, as in `aws_vpc.main`.
    pub fn has_type(self) -> bool {
        matches!(self, Self::Resource | Self::Data | Self::Ephemeral)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol<'a> {
    pub kind: SymbolKind,
    /// Empty unless the kind has a type.
    pub ty: &'a str,
    pub name: &'a str,
}

impl<'a> Symbol<'a> {
    pub fn new(kind: SymbolKind, name: &'a str) -> Self {
        Self { kind, ty: "", name }
    }

    /// What a top-level block, or an entry of `locals`, declares, with the word that names it.
    pub fn declared_by(node: Node<'a>) -> Option<(Self, Node<'a>)> {
        if !node.is_top_level() && node.owner().is_top_level() && node.owner().name() == "locals" {
            return Some((Self::new(SymbolKind::Local, node.name()), node.key()));
        }
        let kind = SymbolKind::of_keyword(node.name()).filter(|&kind| kind != SymbolKind::Local)?;
        let (ty, word) = if kind.has_type() { (node.label(0)?.name(), node.label(1)?) } else { ("", node.label(0)?) };
        Some((Self { kind, ty, name: word.name() }, word))
    }

    pub fn reads_state(self) -> bool {
        self.kind == SymbolKind::Data && crate::workspace::States::TYPES.contains(&self.ty)
    }
}

/// As it is written in a reference.
impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            SymbolKind::Variable => write!(f, "var.{}", self.name),
            SymbolKind::Resource => write!(f, "{}.{}", self.ty, self.name),
            kind if kind.has_type() => write!(f, "{}.{}.{}", kind.keyword(), self.ty, self.name),
            kind => write!(f, "{}.{}", kind.keyword(), self.name),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub symbol: Symbol<'a>,
    /// The step that names the symbol. Any steps after it read into the symbol's value.
    pub step: Node<'a>,
}

impl<'a> Reference<'a> {
    pub fn word(self) -> Node<'a> {
        self.step.step_key().unwrap_or(self.step)
    }

    pub fn traversal(self) -> Node<'a> {
        self.step.parent()
    }
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Symbol(Reference<'a>),
    /// A variable of a `for` expression or directive, given as the word that binds it.
    Loop(Node<'a>),
    /// `each` or the iterator of a `dynamic` block, given as the block with the `for_each`.
    Iterator(Node<'a>),
    /// `self`, given as its resource.
    Own(Node<'a>),
    /// `count`, `path` or `terraform`.
    Builtin,
    /// A variable of a template file.
    TemplateVariable,
    /// A keyword, a provider, an attribute to ignore, or an address that an object once had.
    Nothing,
}

impl<'a> Target<'a> {
    /// Resolves a node of kind [`Kind::Name`].
    pub fn of(node: Node<'a>) -> Self {
        let name = node.text();
        let mut inner = node;
        for outer in node.ancestors().skip(1) {
            match outer.kind() {
                Kind::For { .. } | Kind::ForDirective if inner.role() != Role::Collection => {
                    let mut words = outer.children().take_while(|child| child.kind() == Kind::Word);
                    if let Some(word) = words.find(|word| word.text() == name) {
                        return Self::Loop(word);
                    }
                }
                Kind::Attribute if is_static(outer) => return Self::Nothing,
                Kind::Block if outer.name() == "content" && iterator_name(outer.owner()) == Some(name) => {
                    return Self::Iterator(outer.owner());
                }
                Kind::Heredoc if outer.role() == Role::Root => return Self::TemplateVariable,
                _ => {}
            }
            inner = outer;
        }
        let kind = match name {
            "each" => return Self::Iterator(node.top_level()),
            "self" => return Self::Own(node.top_level()),
            "count" | "path" | "terraform" => return Self::Builtin,
            "var" => SymbolKind::Variable,
            "local" => SymbolKind::Local,
            "module" => SymbolKind::Module,
            "data" => SymbolKind::Data,
            "ephemeral" => SymbolKind::Ephemeral,
            "output" => SymbolKind::Output,
            _ => SymbolKind::Resource,
        };
        let mut steps = node.later_siblings().take_while(|step| step.role() == Role::Step);
        let ty = match kind {
            SymbolKind::Resource if name != "resource" => Some(name),
            kind if kind.has_type() => steps.next().and_then(Node::step_key).map(Node::name),
            _ => Some(""),
        };
        let reference = ty.zip(steps.next()).and_then(|(ty, step)| {
            Some(Reference { symbol: Symbol { kind, ty, name: step.step_key()?.name() }, step })
        });
        reference.map_or(Self::Nothing, Self::Symbol)
    }

    pub fn reference(self) -> Option<Reference<'a>> {
        if let Self::Symbol(reference) = self { Some(reference) } else { None }
    }
}

/// Each name at or below `node`, with what it refers to.
pub fn targets_in(node: Node<'_>) -> impl Iterator<Item = (Node<'_>, Target<'_>)> {
    node.descendants().filter(|node| node.kind() == Kind::Name).map(|name| (name, Target::of(name)))
}

/// Whether an argument's value is read as it is written, and never evaluated.
fn is_static(attribute: Node) -> bool {
    let owner = || attribute.owner().name();
    match attribute.name() {
        "type" => owner() == "variable" || owner() == "output",
        "provider" | "providers" => attribute.owner().is_top_level() && owner() != "locals",
        "ignore_changes" => owner() == "lifecycle",
        "iterator" => owner() == "dynamic",
        "from" | "to" => owner() == "moved",
        _ => false,
    }
}

fn iterator_name(block: Node<'_>) -> Option<&str> {
    let is_dynamic = block.kind() == Kind::Block && block.name() == "dynamic";
    is_dynamic.then(|| block.value_of("iterator").or(block.label(0)))?.map(Node::name)
}

/// The `count` or `for_each` argument of a resource or module, from all of its declarations.
pub fn repetition<'a>(declarations: &[Node<'a>]) -> Option<Node<'a>> {
    declarations.iter().flat_map(|block| block.entries()).find(|entry| matches!(entry.name(), "count" | "for_each"))
}

/// The names that one module declares and uses.
pub struct Scope<'a> {
    /// A name has several declarations if it has an override, or a `.tofu` twin. Overrides are last.
    declarations: FxHashMap<Symbol<'a>, SmallVec<[Node<'a>; 1]>>,
    in_order: Vec<Symbol<'a>>,
    settings: Vec<Node<'a>>,
    references: OnceLock<FxHashMap<Symbol<'a>, Vec<Reference<'a>>>>,
    pub(super) sources: OnceLock<FxHashMap<&'a str, Vec<super::Source<'a>>>>,
    pub(super) may_have_unread_caller: OnceLock<bool>,
    pub(super) is_incomplete: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(workspace: &'a Workspace, module: ModuleId) -> Self {
        let (declarations, in_order, settings, references, sources, may_have_unread_caller) = Default::default();
        let mut scope = Self {
            declarations,
            in_order,
            settings,
            references,
            sources,
            may_have_unread_caller,
            is_incomplete: false,
        };
        let members = &workspace.module(module).members;
        scope
            .declarations
            .reserve(workspace.trees(module, FileKind::Config).map(|tree| tree.root().children().count()).sum());
        let (base, overrides) = (members.iter().filter(|m| !m.is_override), members.iter().filter(|m| m.is_override));
        for file in
            base.chain(overrides).map(|member| workspace.file(member.file)).filter(|file| file.kind == FileKind::Config)
        {
            scope.is_incomplete |= file.tree().is_err();
            for block in file.tree().into_iter().flat_map(|tree| tree.root().entries()) {
                match block.name() {
                    "terraform" => scope.settings.push(block),
                    "locals" => block.entries().for_each(|local| scope.declare(local)),
                    "check" => block.entries_named("data").for_each(|data| scope.declare(data)),
                    _ => scope.declare(block),
                }
            }
        }
        scope
    }

    fn declare(&mut self, node: Node<'a>) {
        if let Some((symbol, _)) = Symbol::declared_by(node) {
            let declarations = self.declarations.entry(symbol).or_default();
            self.in_order.extend(declarations.is_empty().then_some(symbol));
            declarations.push(node);
        }
    }

    pub fn declarations<'s>(&'s self, symbol: Symbol<'s>) -> &'s [Node<'a>] {
        // Seen with shorter-lived keys, the map can be searched for any name.
        let declarations: &'s FxHashMap<Symbol<'s>, _> = &self.declarations;
        declarations.get(&symbol).map_or(&[], SmallVec::as_slice)
    }

    /// The symbol of that name, borrowed from its declaration.
    pub fn find(&self, kind: SymbolKind, name: &str) -> Option<Symbol<'a>> {
        Some(Symbol::declared_by(*self.declarations(Symbol::new(kind, name)).first()?)?.0)
    }

    pub fn declares(&self, symbol: Symbol) -> bool {
        !self.declarations(symbol).is_empty()
    }

    pub fn symbols(&self, kind: SymbolKind) -> impl Iterator<Item = Symbol<'a>> {
        self.in_order.iter().copied().filter(move |symbol| symbol.kind == kind)
    }

    /// An argument of a symbol's block, once overrides are merged.
    pub fn argument(&self, symbol: Symbol, name: &str) -> Option<Node<'a>> {
        self.declarations(symbol).iter().rev().find_map(|block| block.value_of(name))
    }

    /// The `terraform` blocks.
    pub fn settings(&self) -> &[Node<'a>] {
        &self.settings
    }

    pub(super) fn references<'s>(
        &'s self,
        symbol: Symbol<'s>,
        code: impl FnOnce() -> Vec<Node<'a>>,
    ) -> &'s [Reference<'a>] {
        let all: &'s FxHashMap<Symbol<'s>, Vec<Reference<'a>>> = self.references.get_or_init(|| {
            let mut all: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for reference in code().into_iter().flat_map(targets_in).filter_map(|(_, target)| target.reference()) {
                all.entry(reference.symbol).or_default().push(reference);
            }
            all
        });
        all.get(&symbol).map_or(&[], Vec::as_slice)
    }
}
