//! Typed views of nodes. A view is made only of a node of its kind, so its parts are certain to be there.

use super::{Kind, Node, Role};

/// `type "label" { ... }`
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block<'a> {
    node: Node<'a>,
    body: Node<'a>,
}

/// `name = value`, in a body or an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Argument<'a> {
    node: Node<'a>,
    key: Node<'a>,
    value: Node<'a>,
}

impl<'a> Block<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        (node.kind() == Kind::Block).then_some(Self { node, body: node.find(Role::Value)? })
    }

    /// The blocks of a file or a block. JSON does not tell a nested block from an argument, so it has none.
    pub fn all_in(holder: Node<'a>) -> impl Iterator<Item = Self> + Clone {
        holder.entries().filter_map(Self::cast)
    }

    pub fn node(self) -> Node<'a> {
        self.node
    }

    pub fn body(self) -> Node<'a> {
        self.body
    }

    pub fn type_name(self) -> &'a str {
        self.node.name()
    }

    pub fn label(self, position: usize) -> Option<&'a str> {
        self.node.label(position).map(Node::name)
    }

    /// The type of the blocks that this one stands for, which for `dynamic "rule"` is `rule`.
    pub fn generated_type(self) -> &'a str {
        self.label(0).filter(|_| self.type_name() == "dynamic").unwrap_or(self.type_name())
    }

    /// The block that holds their arguments: the `content` of a `dynamic` block, or else this one.
    pub fn content(self) -> Option<Self> {
        if self.type_name() != "dynamic" {
            return Some(self);
        }
        Self::all_in(self.body).find(|block| block.type_name() == "content")
    }
}

impl<'a> Argument<'a> {
    pub fn cast(node: Node<'a>) -> Option<Self> {
        if !matches!(node.kind(), Kind::Attribute | Kind::Item) {
            return None;
        }
        Some(Self { node, key: node.find(Role::Key)?, value: node.find(Role::Value)? })
    }

    /// The arguments of a file, a block, an object, or an argument whose value is an object.
    pub fn all_in(holder: Node<'a>) -> impl Iterator<Item = Self> + Clone {
        holder.entries().filter_map(Self::cast)
    }

    /// An object may have a key twice, and then the last counts.
    pub fn named(holder: Node<'a>, name: &str) -> Option<Self> {
        Self::all_in(holder).filter(|argument| argument.name().is_some_and(|own| own == name)).last()
    }

    pub fn node(self) -> Node<'a> {
        self.node
    }

    pub fn key(self) -> Node<'a> {
        self.key
    }

    /// `None` if the key is computed.
    pub fn name(self) -> Option<std::borrow::Cow<'a, str>> {
        self.key.string()
    }

    pub fn value(self) -> Node<'a> {
        self.value
    }

    /// The value, if it is written as an object.
    pub fn object(self) -> Option<Node<'a>> {
        Some(self.value.peel()).filter(|value| value.kind() == Kind::Object)
    }
}

impl<'a> From<Block<'a>> for Node<'a> {
    fn from(block: Block<'a>) -> Self {
        block.node
    }
}

impl<'a> From<Argument<'a>> for Node<'a> {
    fn from(argument: Argument<'a>) -> Self {
        argument.node
    }
}
