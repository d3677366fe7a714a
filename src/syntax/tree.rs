//! A compact syntax tree: kinds and spans in document order, about two bytes a source byte.
//!
//! hcl-edit's own tree is more than ten times as large, so it is lowered to this one and dropped.
//! That lets a whole monorepo stay in memory, with a link from every node to its parent.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use hcl_edit::expr::BinaryOperator as Operator;

use super::layout::Style;
use super::{FileId, Grammar, Patch, Place, Span, literal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Body,
    /// `key = value` in a body.
    Attribute,
    Block,
    /// `key = value` in an object.
    Item,
    /// A name that refers to nothing: a key, a label, a function, a loop variable.
    Word,

    Null,
    Bool,
    Number,
    /// A quoted string with no interpolation.
    String,
    /// A quoted string with an interpolation or directive.
    Template,
    /// A heredoc, or the whole of a template file.
    Heredoc,
    /// A string that Terraform reads as code, as in `depends_on = ["a.b"]`.
    Quoted,
    /// The first name of a reference.
    Name,
    Paren,
    Tuple,
    Object,
    /// A call; `expands` if its last argument is followed by `...`.
    Call {
        expands: bool,
    },
    Not,
    Negate,
    Binary(Operator),
    Conditional,
    /// A `for` expression; `groups` if its value is followed by `...`.
    For {
        groups: bool,
    },
    Traversal,

    /// `.name`; the span is the name alone.
    Field,
    Index,
    /// `.0`
    LegacyIndex,
    /// `[*]`
    Splat,
    /// `.*`
    LegacySplat,

    Text,
    Interpolation,
    IfDirective,
    ForDirective,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Root,
    /// An entry of a body or object, or an element of a tuple.
    Member,
    /// The key of an entry, the type of a block, or the name of a function.
    Key,
    Label,
    /// The value of an entry or `for`, the body of a block, or the inside of brackets.
    Value,
    Argument,
    Left,
    /// The right operand, or the only one.
    Right,
    Condition,
    Branch,
    Base,
    Step,
    Part,
    KeyVariable,
    ValueVariable,
    Collection,
}

#[derive(Clone, Copy, Debug)]
struct Data {
    kind: Kind,
    role: Role,
    span: Span,
    parent: u32,
    /// The index after this node's last descendant.
    end: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Parts {
    nodes: Vec<Data>,
    comments: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct Tree {
    file: FileId,
    text: Arc<str>,
    grammar: Grammar,
    parts: Parts,
    /// Its [`Style`], found once, since that may take a pass over the text.
    newline: &'static str,
    indent_unit: Box<str>,
}

impl Tree {
    pub(super) fn new(file: FileId, text: Arc<str>, grammar: Grammar, parts: Parts) -> Self {
        let Style { newline, unit } = Style::of(&text);
        Self { file, indent_unit: unit.into(), newline, text, grammar, parts }
    }

    /// Lays the tree over `text`, which `patch` made by replacing whole words.
    pub(super) fn move_to(&mut self, text: Arc<str>, patch: &Patch) {
        patch.shift(self.parts.nodes.iter_mut().map(|node| &mut node.span));
        patch.shift(self.parts.comments.iter_mut());
        self.text = text;
    }

    pub fn style(&self) -> Style<'_> {
        Style { newline: self.newline, unit: &self.indent_unit }
    }

    pub fn grammar(&self) -> Grammar {
        self.grammar
    }

    pub fn is_json(&self) -> bool {
        matches!(self.grammar, Grammar::JsonBlocks | Grammar::JsonValues | Grammar::JsonTemplates)
    }

    pub fn file(&self) -> FileId {
        self.file
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, index: id.index }
    }

    pub fn comments(&self) -> &[Span] {
        &self.parts.comments
    }

    pub fn comments_in(&self, span: Span) -> &[Span] {
        let comments = self.comments();
        let first = comments.partition_point(|comment| comment.start() < span.start());
        let end = comments.partition_point(|comment| comment.start() < span.end());
        &comments[first..end]
    }

    pub fn has_comment_in(&self, span: Span) -> bool {
        !self.comments_in(span).is_empty()
    }

    /// The last node that starts at or before `offset`.
    pub fn node_at(&self, offset: usize) -> Option<Node<'_>> {
        let index = self.parts.nodes.partition_point(|node| node.span.start() <= offset).checked_sub(1)?;
        Some(Node { tree: self, index: index as u32 })
    }

    /// The first node that starts after `offset`.
    pub fn node_after(&self, offset: usize) -> Option<Node<'_>> {
        let index = self.parts.nodes.partition_point(|node| node.span.start() <= offset);
        (index < self.parts.nodes.len()).then_some(Node { tree: self, index: index as u32 })
    }
}

pub(super) struct Builder<'a> {
    pub text: &'a str,
    parts: Parts,
    parent: u32,
}

pub(super) struct Checkpoint {
    nodes: usize,
    parent: u32,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        let nodes = Vec::with_capacity(text.len() / 6);
        Self { text, parts: Parts { nodes, comments: Vec::new() }, parent: 0 }
    }

    pub fn leaf(&mut self, kind: Kind, role: Role, span: Span) {
        let end = self.parts.nodes.len() as u32 + 1;
        self.parts.nodes.push(Data { kind, role, span, parent: self.parent, end });
    }

    /// Starts a node. Whatever is added until the matching [`Builder::close`] is its child.
    pub fn open(&mut self, kind: Kind, role: Role, span: Span) {
        self.leaf(kind, role, span);
        self.parent = self.parts.nodes.len() as u32 - 1;
    }

    pub fn close(&mut self) {
        let end = self.parts.nodes.len() as u32;
        let node = &mut self.parts.nodes[self.parent as usize];
        node.end = end;
        self.parent = node.parent;
    }

    /// Closes a node whose end was not known when it was opened.
    pub fn close_at(&mut self, end: usize) {
        let span = &mut self.parts.nodes[self.parent as usize].span;
        *span = Span::new(span.start(), end);
        self.close();
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { nodes: self.parts.nodes.len(), parent: self.parent }
    }

    /// Takes back the nodes that were added since `checkpoint`.
    pub fn go_back_to(&mut self, checkpoint: Checkpoint) {
        self.parts.nodes.truncate(checkpoint.nodes);
        self.parent = checkpoint.parent;
    }

    pub fn comment(&mut self, span: Span) {
        self.parts.comments.push(span);
    }

    pub fn finish(self) -> Parts {
        // A copy has no spare room, whereas an allocator may decline to shrink.
        self.parts.clone()
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

/// Finds a node again for as long as its file is unchanged, without borrowing the tree.
#[derive(Clone, Copy)]
pub struct NodeId {
    pub file: FileId,
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.tree.file == other.tree.file
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.tree.file, self.index).hash(state);
    }
}

/// Position in the tree.
impl<'a> Node<'a> {
    fn data(self) -> &'a Data {
        &self.tree.parts.nodes[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { tree: self.tree, index }
    }

    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    pub fn file(self) -> FileId {
        self.tree.file
    }

    pub fn id(self) -> NodeId {
        NodeId { file: self.file(), index: self.index }
    }

    pub fn kind(self) -> Kind {
        self.data().kind
    }

    pub fn role(self) -> Role {
        self.data().role
    }

    pub fn span(self) -> Span {
        self.data().span
    }

    pub fn place(self) -> Place {
        Place { file: self.file(), span: self.span() }
    }

    pub fn text(self) -> &'a str {
        self.span().of(&self.tree.text)
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.at(self.data().parent)
    }

    /// This node, then its parent, up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index != 0).then(|| node.parent()))
    }

    /// This node and all below it, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().end).map(move |index| self.at(index))
    }

    fn run(self, first: u32, end: u32) -> impl Iterator<Item = Self> + Clone {
        let node = move |index| (index < end).then(|| self.at(index));
        std::iter::successors(node(first), move |previous| node(previous.data().end))
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.run(self.index + 1, self.data().end)
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> + Clone {
        self.run(self.data().end, self.parent().data().end)
    }

    pub fn all(self, role: Role) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.role() == role)
    }

    pub fn find(self, role: Role) -> Option<Self> {
        self.all(role).next()
    }

    /// A child that the grammar guarantees to this kind of node. Where the kind is not known, use `find`.
    fn guaranteed(self, role: Role) -> Self {
        let child = self.find(role);
        debug_assert!(child.is_some(), "{:?} has no {role:?}", self.kind());
        child.unwrap_or(self)
    }
}

/// Structure. Bodies and objects answer alike, since JSON and 0.11 do not tell them apart.
impl<'a> Node<'a> {
    pub fn key(self) -> Self {
        self.guaranteed(Role::Key)
    }

    pub fn value(self) -> Self {
        self.guaranteed(Role::Value)
    }

    /// The span of a word or string without its quotes.
    pub fn name_span(self) -> Span {
        if self.tree.text.as_bytes().get(self.span().start()) == Some(&b'"') {
            self.span().inside()
        } else {
            self.span()
        }
    }

    /// The key of an entry, the type of a block, the function of a call, or a word, unquoted.
    pub fn name(self) -> &'a str {
        let word = match self.kind() {
            Kind::Attribute | Kind::Item | Kind::Block | Kind::Call { .. } => self.at(self.index + 1),
            _ => self,
        };
        word.name_span().of(&self.tree.text)
    }

    pub fn label(self, position: usize) -> Option<Self> {
        self.all(Role::Label).nth(position)
    }

    /// A label without its quotes; empty if the block has too few.
    pub fn label_name(self, position: usize) -> &'a str {
        self.label(position).map_or("", Self::name)
    }

    /// The attributes, blocks or items of a body, an object, or an entry that holds one.
    pub fn entries(self) -> impl Iterator<Item = Self> + Clone {
        let holder = if self.is_entry() { self.value() } else { self };
        let end = if matches!(holder.kind(), Kind::Body | Kind::Object) { holder.data().end } else { 0 };
        self.run(holder.index + 1, end)
    }

    pub fn is_entry(self) -> bool {
        matches!(self.kind(), Kind::Attribute | Kind::Item | Kind::Block)
    }

    pub fn entries_named(self, name: &str) -> impl Iterator<Item = Self> + Clone {
        self.entries().filter(move |entry| entry.at(entry.index + 1).is_name(name))
    }

    /// Whether a word or string is `name`. Most differ in length, which spares reading their text.
    pub fn is_name(self, name: &str) -> bool {
        matches!(self.span().len().checked_sub(name.len()), Some(0 | 2)) && self.name_span().of(&self.tree.text) == name
    }

    pub fn entry(self, name: &str) -> Option<Self> {
        self.entries_named(name).next()
    }

    pub fn value_of(self, name: &str) -> Option<Self> {
        self.entry(name).map(Self::value)
    }

    pub fn string_of(self, name: &str) -> Option<Cow<'a, str>> {
        self.value_of(name)?.string()
    }

    /// The entry that directly holds this one, or the root.
    pub fn owner(self) -> Self {
        self.parent().parent()
    }

    pub fn is_top_level(self) -> bool {
        self.index != 0 && self.data().parent == 0
    }

    /// The top-level block or attribute that this node is in.
    pub fn top_level(self) -> Self {
        self.ancestors().find(|node| node.is_top_level()).unwrap_or(self)
    }
}

/// Expressions.
impl<'a> Node<'a> {
    pub fn is_call(self) -> bool {
        matches!(self.kind(), Kind::Call { .. })
    }

    /// Whether this calls `function`, with no `...`.
    pub fn calls(self, function: &str) -> bool {
        self.kind() == Kind::Call { expands: false } && self.name() == function
    }

    /// Whether this is in a call of `try` or `can`, or is one.
    pub fn is_in_try_or_can(self) -> bool {
        self.ancestors().any(|outer| outer.calls("try") || outer.calls("can"))
    }

    /// Whether this is the word that binds a variable of a `for`.
    pub fn is_binder(self) -> bool {
        matches!(self.role(), Role::KeyVariable | Role::ValueVariable)
    }

    pub fn arguments(self) -> impl Iterator<Item = Self> + Clone {
        self.all(Role::Argument)
    }

    /// The `e` of `"${e}"`.
    pub fn wrapped(self) -> Option<Self> {
        let part = (self.kind() == Kind::Template).then(|| self.at(self.index + 1))?;
        (part.kind() == Kind::Interpolation && part.data().end == self.data().end).then(|| part.value())
    }

    /// The expression inside any parentheses and `"${ }"`.
    pub fn peel(self) -> Self {
        match self.kind() {
            Kind::Paren | Kind::Quoted => self.value().peel(),
            _ => self.wrapped().map_or(self, Self::peel),
        }
    }

    /// The value of a constant string, or of a word.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let node = self.peel();
        match node.kind() {
            Kind::String => Some(literal::decode(node.name())),
            // JSON has a string with an escaped marker, `$${`, as a template.
            Kind::Template if node.children().all(|part| part.kind() == Kind::Text) => {
                Some(literal::decode(node.name()))
            }
            Kind::Word | Kind::Field => Some(Cow::Borrowed(node.name())),
            _ => None,
        }
    }

    /// The value of a constant where Terraform wants a boolean, as for `sensitive`.
    pub fn boolean(self) -> Option<bool> {
        match self.peel().name() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    /// The word or string that a step reads by name: `.name` or `["name"]`.
    pub fn step_key(self) -> Option<Self> {
        match self.kind() {
            Kind::Field => Some(self),
            Kind::Index => Some(self.value().peel()).filter(|key| key.kind() == Kind::String),
            _ => None,
        }
    }

    /// Whether this step is a bracket after `.*`, which indexes the result and not each element.
    pub fn ends_legacy_splat(self) -> bool {
        // Only leaves can stand between the two, so they are the nodes just before this one.
        let mut earlier = (self.data().parent + 1..self.index).rev().map(|index| self.at(index));
        matches!(self.kind(), Kind::Index | Kind::Splat)
            && earlier
                .find(|node| node.parent() != self.parent() || !matches!(node.kind(), Kind::Field | Kind::LegacyIndex))
                .is_some_and(|node| node.parent() == self.parent() && node.kind() == Kind::LegacySplat)
    }
}
