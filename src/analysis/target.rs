//! What a name in an expression refers to.

use super::{Symbol, SymbolKind};
use crate::syntax::{Kind, Node, Role};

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
                // OpenTofu evaluates the key of a provider's instance, as in `aws.by_region[each.key]`.
                Kind::Attribute if is_static(outer) && !is_in_key_of_provider(node, outer) => return Self::Nothing,
                Kind::Block if outer.name() == "content" && iterator_name(outer.owner()) == Some(name) => {
                    return Self::Iterator(outer.owner());
                }
                Kind::Heredoc if outer.role() == Role::Root => return Self::TemplateVariable,
                Kind::Item if json_iterator_name(outer) == Some(name) => return Self::Iterator(outer.owner()),
                _ => {}
            }
            inner = outer;
        }
        Self::if_unbound(node)
    }

    /// What a name refers to unless the code around it gives it another meaning. It is quicker to tell.
    pub fn if_unbound(node: Node<'a>) -> Self {
        let name = node.text();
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

/// The references to a few symbols at or below `node`, in the order of [`targets_in`]. Only names that fit are resolved.
pub(super) fn references_in<'a>(node: Node<'a>, symbols: &[Symbol]) -> impl Iterator<Item = Reference<'a>> {
    let fits = move |step: Node| step.step_key().is_some_and(|key| symbols.iter().any(|it| key.is_name(it.name)));
    let names =
        node.descendants().filter(move |name| name.kind() == Kind::Name && name.later_siblings().take(2).any(fits));
    let references = names.filter_map(|name| Target::of(name).reference());
    references.filter(move |reference| symbols.contains(&reference.symbol))
}

/// Whether an argument's value is read as it is written, and never evaluated.
fn is_static(attribute: Node) -> bool {
    let owner = || attribute.owner().name();
    match attribute.name() {
        "type" => owner() == "variable" || owner() == "output",
        "provider" | "providers" => {
            let is_in_check = owner() == "data" && attribute.top_level().name() == "check";
            attribute.owner().is_top_level() && !matches!(owner(), "locals" | "variables") || is_in_check
        }
        "ignore_changes" => owner() == "lifecycle",
        "iterator" => owner() == "dynamic",
        "from" | "to" => owner() == "moved",
        _ => false,
    }
}

fn is_in_key_of_provider(name: Node, attribute: Node) -> bool {
    attribute.name().starts_with("provider") && name.ancestors().any(|outer| outer.kind() == Kind::Index)
}

/// The name by which the content of a `dynamic` block reads each element.
pub fn iterator_name(block: Node<'_>) -> Option<&str> {
    let is_dynamic = block.kind() == Kind::Block && block.name() == "dynamic";
    is_dynamic.then(|| block.value_of("iterator").or(block.label(0)))?.map(Node::name)
}

/// The iterator that is in scope under `content`, in JSON, where the label of a block is a level of keys.
fn json_iterator_name(content: Node<'_>) -> Option<&str> {
    let block = content.owner();
    let is_dynamic = content.tree().is_json() && content.name() == "content" && block.owner().name() == "dynamic";
    is_dynamic.then(|| block.value_of("iterator").unwrap_or(block).name())
}
