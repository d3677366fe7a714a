//! The arguments and blocks at a path, however they are spelled.

use super::formula::code;
use super::path::EACH;
use crate::analysis::iterator_name;
use crate::rules::snippet::Snippet;
use crate::syntax::parens::Slot;
use crate::syntax::{Argument, Block, Code, EditError, Kind, Node, Obstacle, Place, Span};

/// Why an operation cannot be made, at a node of a copy.
pub struct Stop<'d> {
    pub at: Node<'d>,
    pub reason: String,
    pub help: String,
}

pub const BY_HAND: &str = "change it by hand";

impl<'d> Stop<'d> {
    pub fn new(at: Node<'d>, reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { at, reason: reason.into(), help: help.into() }
    }

    pub fn out_of_reach(at: Node<'d>) -> Self {
        Self::new(at, Obstacle::NotAnObject.to_string(), "change it by hand, where the value is defined")
    }

    pub fn of_several_values(word: Node<'d>) -> Self {
        Self::new(word, format!("`{}` is set in several places, or only in some runs", word.name()), BY_HAND)
    }

    pub fn set_elsewhere(at: Node<'d>, name: &str) -> Self {
        Self::new(
            at,
            format!("`{name}` is set by `extra_arguments`, or by a var file that is not the unit's own"),
            BY_HAND,
        )
    }

    /// An error of the editor, which was working on the tree of `near`.
    pub fn of(error: &EditError, near: Node<'d>) -> Self {
        let Place { span, .. } = error.place;
        let found = near.tree().node_at(span.start()).into_iter().flat_map(Node::ancestors);
        let at = found.into_iter().find(|node| node.span().contains(span) && span != Span::default());
        Self::new(at.unwrap_or(near), error.to_string(), BY_HAND)
    }
}

#[derive(Clone, Copy)]
pub enum Member<'d> {
    /// In JSON, a nested block is one too.
    Argument(Argument<'d>),
    Block(Block<'d>),
    /// A `dynamic` block; in JSON, an item of `"dynamic"`.
    Dynamic(Node<'d>),
}

impl<'d> Member<'d> {
    pub fn all(holder: Node<'d>) -> Vec<Self> {
        let mut members = Vec::new();
        for entry in holder.entries() {
            match (Block::cast(entry), Argument::cast(entry)) {
                (Some(block), _) if block.type_name() == "dynamic" => members.push(Self::Dynamic(entry)),
                (Some(block), _) => members.push(Self::Block(block)),
                (_, Some(_)) if entry.tree().is_json() && entry.name() == "dynamic" => {
                    members.extend(entry.entries().map(Self::Dynamic));
                }
                (_, argument) => members.extend(argument.map(Self::Argument)),
            }
        }
        members
    }

    pub fn named(holder: Node<'d>, name: &str) -> Vec<Self> {
        let mut members = Self::all(holder);
        members.retain(|member| member.word().string().is_some_and(|own| own == name));
        members
    }

    pub fn node(self) -> Node<'d> {
        match self {
            Self::Argument(argument) => argument.node(),
            Self::Block(block) => block.node(),
            Self::Dynamic(node) => node,
        }
    }

    /// The word that names it.
    pub fn word(self) -> Node<'d> {
        match self {
            Self::Dynamic(node) => node.label(0).unwrap_or(node.key()),
            _ => self.node().key(),
        }
    }

    /// What to remove, to be rid of it.
    pub fn extent(self) -> Node<'d> {
        match self {
            Self::Dynamic(item) if item.kind() == Kind::Item && item.parent().children().count() == 1 => item.owner(),
            _ => self.node(),
        }
    }

    pub fn value(self) -> Option<Node<'d>> {
        if let Self::Argument(argument) = self { Some(argument.value()) } else { None }
    }

    /// The bodies or objects that it holds.
    pub fn holders(self) -> Result<Vec<Node<'d>>, Stop<'d>> {
        let value = match self {
            Self::Block(block) => return Ok(vec![block.body()]),
            Self::Argument(argument) => argument.value(),
            Self::Dynamic(node) => node.value_of("content").ok_or_else(|| Stop::out_of_reach(node.key()))?,
        };
        objects_in(value)
    }

    /// For a `dynamic` block: `[for ... : value]`, where `value` is code from its content.
    pub fn for_each_block(self, value: &Code) -> Option<Code> {
        let Self::Dynamic(block) = self else { return None };
        let iterator =
            iterator_name(block).or(block.value_of("iterator").map(Node::name)).unwrap_or(self.word().name());
        let (key, value) = (format!("{iterator}_key"), Snippet::of(value)?);
        let (reads_key, reads_whole) = (std::cell::Cell::new(false), std::cell::Cell::new(false));
        let filled = super::formula::fill(value.node(), &|names| match names {
            [name, "value", ..] if *name == iterator => Some((code(iterator), 2)),
            [name, "key", ..] if *name == iterator => {
                reads_key.set(true);
                Some((code(&key), 2))
            }
            _ => {
                reads_whole.set(reads_whole.get() || names[0] == iterator);
                None
            }
        });
        let variables = if reads_key.get() { format!("{key}, {iterator}") } else { iterator.to_owned() };
        let collection = Code::of(block.value_of("for_each")?.peel()).fitted(Slot::CONDITION);
        let value = filled.unwrap_or_else(|| Code::of(value.node())).fitted(Slot::ELEMENT);
        Code::parse(&format!("[for {variables} in {collection} : {value}]")).ok().filter(|_| !reads_whole.get())
    }
}

/// The objects that a value is or lists.
fn objects_in(value: Node<'_>) -> Result<Vec<Node<'_>>, Stop<'_>> {
    let value = value.peel();
    let elements = match value.kind() {
        Kind::Null => Vec::new(),
        Kind::Tuple => value.children().map(Node::peel).collect(),
        _ => vec![value],
    };
    match elements.iter().find(|element| !matches!(element.kind(), Kind::Object | Kind::Body)) {
        Some(&computed) => Err(Stop::out_of_reach(computed)),
        None => Ok(elements),
    }
}

/// The end of the way along a path.
#[derive(Default)]
pub struct Reach<'d> {
    pub holders: Vec<Node<'d>>,
    /// The holders that lack the next part, each with the number of parts that led to it.
    pub dead_ends: Vec<(Node<'d>, usize)>,
}

/// Follows `path` from `holder` into every block and object of each name.
/// `is_block` tells, of the start of the path, whether it names a block.
pub fn reach<'d>(
    holder: Node<'d>,
    path: &[String],
    is_block: &dyn Fn(&[String]) -> bool,
) -> Result<Reach<'d>, Stop<'d>> {
    let mut reach = Reach::default();
    let mut pending = vec![(holder, 0)];
    while let Some((holder, depth)) = pending.pop() {
        let Some(name) = path.get(depth) else {
            reach.holders.push(holder);
            continue;
        };
        let members = if name == EACH { Member::all(holder) } else { Member::named(holder, name) };
        if members.is_empty() && name != EACH {
            check_computed_keys(holder, name)?;
            reach.dead_ends.push((holder, depth));
        }
        for member in members.into_iter().rev() {
            let value = member.value().map(Node::peel);
            if value.is_some_and(|value| value.kind() == Kind::Null) {
                reach.dead_ends.push((holder, depth));
            }
            // After blocks or a list, `*` is each of those. After an object it is each value.
            let is_object = value.is_some_and(|value| value.kind() == Kind::Object)
                && !(holder.tree().is_json() && is_block(&path[..=depth]));
            let skipped = usize::from(!is_object && path.get(depth + 1).is_some_and(|next| next == EACH));
            pending.extend(member.holders()?.into_iter().rev().map(|inner| (inner, depth + 1 + skipped)));
        }
    }
    Ok(reach)
}

/// Fails if a computed key of `holder` may turn out to be `name`.
pub fn check_computed_keys<'d>(holder: Node<'d>, name: &str) -> Result<(), Stop<'d>> {
    for key in Argument::all_in(holder).filter(|item| item.name().is_none()).map(Argument::key) {
        let texts = key.peel().children().filter(|part| part.kind() == Kind::Text && !part.text().contains('\\'));
        if key.peel().kind() != Kind::Number && texts.into_iter().all(|text| name.contains(text.text().trim())) {
            return Err(Stop::new(key, format!("this key is computed, and may be `{name}`"), BY_HAND));
        }
    }
    Ok(())
}

/// The value of an argument; of blocks, a list with an object for each.
pub fn value_of<'d>(members: &[Member<'d>]) -> Result<Code, Stop<'d>> {
    let (mut lists, mut objects) = (Vec::new(), Vec::new());
    for &member in members {
        let object = |block: Block<'d>| Code::of_block(block).map_err(|error| Stop::of(&error, block.node()));
        match member {
            Member::Argument(_) => {
                let last = members.iter().rev().find_map(|member| member.value());
                return Ok(last.map_or_else(|| code("null"), |value| Code::of(value.peel())));
            }
            Member::Block(block) => objects.push(object(block)?),
            Member::Dynamic(node) => {
                let content = node.entry("content").ok_or_else(|| Stop::out_of_reach(node.key()))?;
                let content = Block::cast(content).map_or_else(|| Ok(Code::of(content.value())), object)?;
                let list = member.for_each_block(&content);
                lists.extend((!objects.is_empty()).then(|| Code::tuple(std::mem::take(&mut objects))));
                lists.push(list.ok_or_else(|| Stop::new(member.word(), "its iterator is used as a whole", BY_HAND))?);
            }
        }
    }
    lists.extend((!objects.is_empty()).then(|| Code::tuple(objects)));
    let parts: Vec<String> = lists.iter().map(|list| list.fitted(Slot::ELEMENT)).collect();
    Ok(match lists.len() {
        0 => code("null"),
        1 => lists.remove(0),
        _ => code(&format!("concat(\n{},\n)", parts.join(",\n"))),
    })
}
