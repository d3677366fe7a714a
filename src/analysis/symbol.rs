//! The things that a module declares by name.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::syntax::{Kind, Node};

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
    /// A provider configuration that has an alias.
    Provider,
}

impl SymbolKind {
    pub const RENAMABLE: [Self; 7] =
        [Self::Output, Self::Variable, Self::Local, Self::Module, Self::Resource, Self::Data, Self::Provider];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Output => "output",
            Self::Variable => "variable",
            Self::Local => "local",
            Self::Module => "module",
            Self::Resource => "resource",
            Self::Data => "data",
            Self::Ephemeral => "ephemeral",
            Self::Provider => "provider",
        }
    }

    pub fn of_keyword(keyword: &str) -> Option<Self> {
        Self::RENAMABLE.into_iter().chain([Self::Ephemeral]).find(|kind| kind.keyword() == keyword)
    }

    /// Whether its name comes after a type, as in `aws_vpc.main`.
    pub fn has_type(self) -> bool {
        matches!(self, Self::Resource | Self::Data | Self::Ephemeral | Self::Provider)
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub struct Symbol<'a> {
    pub kind: SymbolKind,
    /// Empty unless the kind has a type.
    pub ty: &'a str,
    pub name: &'a str,
}

/// An empty string points at no memory, and on some processors `memcmp` is many times slower for that.
impl PartialEq for Symbol<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.name == other.name
            && (self.ty.is_empty() && other.ty.is_empty() || self.ty == other.ty)
    }
}

impl Hash for Symbol<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.name.as_bytes());
        if !self.ty.is_empty() {
            state.write(self.ty.as_bytes());
        }
    }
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
        let alias = |ty: Node<'a>, word: Node<'a>| {
            Some((Self { kind: SymbolKind::Provider, ty: ty.name(), name: word.name() }, word))
        };
        match node.kind() {
            // An element of `configuration_aliases`.
            Kind::Traversal => return alias(node.children().next()?, node.children().nth(1)?),
            Kind::Block if node.name() == "provider" => return alias(node.label(0)?, node.value_of("alias")?.peel()),
            _ => {}
        }
        let kind = SymbolKind::of_keyword(node.name()).filter(|&kind| kind != SymbolKind::Local)?;
        let (ty, word) = if kind.has_type() { (node.label(0)?.name(), node.label(1)?) } else { ("", node.label(0)?) };
        Some((Self { kind, ty, name: word.name() }, word))
    }

    pub fn reads_state(self) -> bool {
        self.kind == SymbolKind::Data && super::States::TYPES.contains(&self.ty)
    }
}

/// The local name of the provider of a `resource` or `data` block.
pub fn provider_of(block: Node<'_>) -> &str {
    match block.value_of("provider") {
        Some(chosen) => chosen.text().trim_matches(['"', '$', '{', '}']).split(['.', '[']).next(),
        None => block.label_name(0).split('_').next(),
    }
    .unwrap_or_default()
}

/// As it is written in a reference.
impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            SymbolKind::Variable => write!(f, "var.{}", self.name),
            SymbolKind::Resource | SymbolKind::Provider => write!(f, "{}.{}", self.ty, self.name),
            kind if kind.has_type() => write!(f, "{}.{}.{}", kind.keyword(), self.ty, self.name),
            kind => write!(f, "{}.{}", kind.keyword(), self.name),
        }
    }
}
