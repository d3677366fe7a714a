//! The bodies of resources and providers, and the blocks in them that were written as maps.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::maps::by_name;
use super::{Walk, dynamic};
use crate::analysis::Parameter;
use crate::rules::legacy::draft::Draft;
use crate::schema::Field;
use crate::syntax::literal::is_identifier;
use crate::syntax::{Code, Entry, Kind, Node};

/// An entry, and what takes its place.
type Replacement<'a> = (Node<'a>, Vec<Entry>);

/// The body of a resource, a provider, or a block nested in one.
pub fn body<'a, W: Walk>(draft: &mut Draft<'_, 'a>, block: Node<'a>) {
    let replacements = rewrite_entries::<W>(draft, block);
    replace(draft, replacements);
}

fn replace<'a>(draft: &mut Draft<'_, 'a>, replacements: Vec<Replacement<'a>>) {
    for (old, new) in replacements {
        draft.editor.replace_entry(old, new);
    }
}

/// Rewrites in place the entries that stay, and returns the others.
fn rewrite_entries<'a, W: Walk>(draft: &mut Draft<'_, 'a>, holder: Node<'a>) -> Vec<Replacement<'a>> {
    let maps: FxHashSet<Node> =
        holder.entries().filter(|&entry| entry.kind() == Kind::Block && W::is_map(draft, entry)).collect();
    let is_lifecycle =
        |entry: Node| entry.name() == "lifecycle" && matches!(entry.value().kind(), Kind::Body | Kind::Object);
    let mut replacements = Vec::new();
    for entries in by_name(holder, |entry| is_lifecycle(entry) || maps.contains(&entry)) {
        let first = entries[0];
        if entries.len() > 1 && is_lifecycle(first) {
            let (mut names, all) = (FxHashSet::default(), entries.iter().flat_map(|entry| entry.entries()));
            let mut arguments = all.filter(|it| it.kind() != Kind::Block);
            if let Some(odd) = arguments.find(|it| !is_identifier(it.name()) || !names.insert(it.name())) {
                let message = "the `lifecycle` blocks must become one, but this is set twice or is no valid name";
                draft.error(odd.key(), message, "join the blocks by hand");
                continue;
            }
            draft.proves_legacy();
            let merged: Vec<Entry> = entries.iter().flat_map(|entry| copy_of::<W>(draft, entry.value())).collect();
            replacements.push((first, vec![Entry::block("lifecycle", &[], merged)]));
            replacements.extend(entries[1..].iter().map(|&later| (later, Vec::new())));
        } else if first.kind() == Kind::Block && !maps.contains(&first) {
            let inner = rewrite_entries::<W>(draft, first);
            let is_emptied = !inner.is_empty()
                && inner.len() == first.entries().count()
                && inner.iter().all(|(_, new)| new.is_empty());
            if is_emptied && is_lifecycle(first) {
                replacements.push((first, Vec::new()))
            } else {
                replace(draft, inner)
            }
        } else {
            replacements.extend(W::argument(draft, &entries).map(|new| (first, new)));
        }
    }
    replacements
}

/// The entries of an object or body, rewritten as those of a block.
fn copy_of<'a, W: Walk>(draft: &mut Draft<'_, 'a>, holder: Node<'a>) -> Vec<Entry> {
    let mut replacements: FxHashMap<&str, VecDeque<Vec<Entry>>> = FxHashMap::default();
    let rewrite = |draft: &mut Draft<'_, 'a>| {
        for (old, new) in rewrite_entries::<W>(draft, holder) {
            replacements.entry(old.name()).or_default().push_back(new);
        }
    };
    let mut entries = Vec::new();
    for entry in draft.read_changed(holder, rewrite, Entry::all_in) {
        let Some(new) = entry.name().and_then(|name| replacements.get_mut(name)?.pop_front()) else {
            entries.push(entry);
            continue;
        };
        let mut new = new.into_iter();
        entries.extend(new.next().map(|first| first.with_comments_of(entry)));
        entries.extend(new);
    }
    entries
}

/// How an argument that takes blocks was written.
pub enum Written<'a> {
    /// As objects.
    Literal(Vec<Node<'a>>),
    Computed(Field<'a>),
}

impl<'a> Written<'a> {
    /// `None` if `entry` can stay an argument.
    pub fn of(entry: Node<'a>, parameter: &Parameter<'a>) -> Option<Self> {
        let field = match parameter {
            Parameter::CoreBlock => None,
            Parameter::Field(field) if field.nested().is_some() => Some(*field),
            _ => return None,
        };
        let value = entry.value();
        let objects: Vec<Node> = if value.kind() == Kind::Tuple { value.children().collect() } else { vec![value] };
        if objects.iter().any(|object| object.kind() != Kind::Object) {
            return field.map(Self::Computed);
        }
        // Where the list is an attribute as well, `[]` is how to say that there are none.
        (!objects.is_empty() || field.is_none_or(Field::is_block)).then_some(Self::Literal(objects))
    }

    /// The blocks that take the place of `entry`, unless it stays.
    pub fn into_blocks<W: Walk>(self, draft: &mut Draft<'_, 'a>, entry: Node<'a>) -> Option<Vec<Entry>> {
        let objects = match self {
            Self::Computed(field) => return dynamic::blocks::<W>(draft, entry, field),
            Self::Literal(objects) => objects,
        };
        if draft.is_in_json() {
            in_json::<W>(draft, entry, &objects);
            return None;
        }
        if let Some(&odd) = objects.iter().find(|object| object.entries().any(|item| !is_identifier(item.name()))) {
            draft.error(odd, "this must become a block, but one of its keys is no valid name", "correct the key");
            return None;
        }
        draft.proves_legacy();
        let block = |object: Node<'a>| {
            let block = Entry::block(entry.name(), &[], copy_of::<W>(draft, object));
            if object == entry.value() { block } else { block.with_comments_of(Entry::of(object)) }
        };
        Some(objects.into_iter().map(block).collect())
    }
}

/// JSON spells blocks and maps alike. Where the blocks are an attribute, it must be a list of whole objects.
fn in_json<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entry: Node<'a>, objects: &[Node<'a>]) {
    let mark = draft.mark();
    objects.iter().for_each(|&object| body::<W>(draft, object));
    let Parameter::Field(field) = draft.index.parameter(draft.site(entry)) else { return };
    let Some(record) = field.nested().filter(|_| !field.is_block()) else { return };
    for &object in objects {
        for (name, _) in record.fields().filter(|(name, _)| object.entry(name).is_none()) {
            draft.editor.set(object, name, Code::name("null"));
        }
    }
    if entry.value().kind() == Kind::Object {
        draft.surround(mark, entry.value().span(), "[", "]");
    }
}
