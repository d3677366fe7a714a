//! How an element gives its key, and the expressions that are made with that.

use super::{Condition, Counted};
use crate::analysis::{Index, Target};
use crate::rules::restructure::free_name;
use crate::rules::snippet::Snippet;
use crate::syntax::layout::normalized;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Kind, Node, Patch, Role, Span};
use crate::workspace::FileKind;

/// Stands for the element in the text of a key.
pub const ELEMENT: &str = "__element";

/// The expression of `--key`, with [`ELEMENT`] in it.
pub struct Key(pub Snippet);

impl Key {
    /// The element may be written as `each.value` or as `LIST[count.index]`. A bare name is an attribute of it.
    pub fn read(written: Node, list: Node) -> Result<Self, &'static str> {
        let mut edits = Vec::new();
        for name in written.descendants().filter(|node| node.kind() == Kind::Name) {
            let step = name.later_siblings().next().filter(|step| step.role() == Role::Step);
            let span = match (name.text(), step) {
                ("var" | "local", _) => continue,
                _ if matches!(Target::of(name), Target::Loop(_)) => continue,
                ("each", Some(step)) if step.text() == "value" => name.span().through(step.span()),
                ("count", _) => {
                    picked(name.parent(), &normalized(list)).ok_or("a key must not depend on the position")?
                }
                (attribute, None) => {
                    edits.push(Edit::replace(name.span(), format!("{ELEMENT}.{attribute}")));
                    continue;
                }
                _ => return Err("a key can be made only of the element, variables and locals"),
            };
            edits.push(Edit::replace(span, ELEMENT));
        }
        let text = Patch::excerpt(written.tree().text(), written.span(), &edits);
        Snippet::parse(&text).ok().filter(|_| !edits.is_empty()).map(Self).ok_or("the key does not use the element")
    }
}

/// The span of `LIST[position]` or `element(LIST, position)`, where `list` is the normalized text of `LIST`.
pub fn picked(position: Node, list: &str) -> Option<Span> {
    let position = position
        .ancestors()
        .take_while(|outer| outer.peel() == position || outer.kind() == Kind::Interpolation)
        .last()?;
    let parent = position.parent();
    if parent.calls("element") {
        let first = parent.arguments().next().filter(|&first| first != position)?;
        return (normalized(first.peel()) == list).then_some(parent.span());
    }
    let traversal = Some(parent.parent()).filter(|_| parent.kind() == Kind::Index)?;
    let before = Span::new(traversal.span().start(), parent.span().start());
    let collection = Snippet::parse(before.of(traversal.tree().text())).ok()?;
    let is_in_splat = traversal.children().take_while(|&step| step != parent).any(|step| step.kind() == Kind::Splat);
    (!is_in_splat && normalized(collection.node().peel()) == list).then(|| before.through(parent.span()))
}

/// The list, and the way from each element to its instance.
pub struct Keying {
    pub list: Code,
    condition: Option<Code>,
    key: Option<Key>,
    /// The elements are strings, and are the keys themselves.
    pub is_of_strings: bool,
    /// The variable of new `for` expressions, which hides no other.
    pub item: String,
}

impl Keying {
    pub fn new<'a>(index: &Index<'a>, counted: Counted<'a>, list: Code, key: Option<Key>, is_of_strings: bool) -> Self {
        let trees = || {
            [FileKind::Config, FileKind::Test].into_iter().flat_map(|kind| index.workspace.trees(counted.module, kind))
        };
        let is_taken = |name: &str| {
            trees()
                .flat_map(|tree| tree.root().descendants())
                .any(|node| node.kind() == Kind::Name && node.text() == name && is_around(node, counted))
        };
        let item = free_name(if is_of_strings { "key" } else { "item" }, is_taken);
        Self { list, condition: counted.condition.map(Condition::code), key, is_of_strings, item }
    }

    /// The key of the element that the expression `element` gives.
    pub fn key_of(&self, element: &str) -> String {
        self.key.as_ref().map_or_else(|| element.to_owned(), |key| key.0.text().replace(ELEMENT, element))
    }

    /// What goes before and after a position, to make the key of the element there.
    pub fn around_position(&self) -> (String, String) {
        let (list, key) = (self.list.fitted(Slot::BASE), self.key_of(ELEMENT));
        match key.split(ELEMENT).collect::<Vec<_>>()[..] {
            [before, after] => (format!("{before}{list}["), format!("]{after}")),
            _ => (format!("[{}{}][", self.head(), self.key_of(&self.item)), "]".to_owned()),
        }
    }

    /// `for item in LIST : `
    pub fn head(&self) -> String {
        format!("for {} in {} : ", self.item, self.list.fitted(Slot::CONDITION))
    }

    pub fn filter(&self) -> String {
        self.condition.as_ref().map(|condition| format!(" if {}", condition.text())).unwrap_or_default()
    }

    pub fn for_each(&self) -> String {
        let list = self.list.fitted(Slot::ELEMENT);
        match &self.condition {
            _ if !self.is_of_strings => {
                format!("{{ {}{} => {}{} }}", self.head(), self.key_of(&self.item), self.item, self.filter())
            }
            Some(condition) => format!("toset({} ? {list} : [])", condition.fitted(Slot::CONDITION)),
            None => format!("toset({list})"),
        }
    }
}

/// Whether `name` is read in a step of a reference to the block, where a new loop would hide it.
fn is_around(name: Node, counted: Counted) -> bool {
    let refers_to_it = |outer: Node| {
        let base = outer.find(Role::Base).filter(|base| base.kind() == Kind::Name);
        base.and_then(|base| Target::of(base).reference()).is_some_and(|reference| reference.symbol == counted.symbol)
    };
    name.ancestors().any(refers_to_it)
}
