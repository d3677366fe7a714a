//! Maps that were written as blocks.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Walk;
use crate::analysis::Ty;
use crate::analysis::dialect::is_map_as_block;
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::Want;
use crate::syntax::{Code, Entry, Kind, Node, Role};

/// A body in which everything is an argument, of the type that `type_of` gives for it.
pub fn arguments<'a, W: Walk>(
    draft: &mut Draft<'_, 'a>,
    body: Node<'a>,
    type_of: impl Fn(&Draft<'_, 'a>, Node<'a>) -> Ty,
) {
    for entries in by_name(body, |entry| entry.kind() == Kind::Block) {
        if entries[0].kind() != Kind::Block || is_map_as_block(draft.index, draft.site(entries[0])) {
            let ty = type_of(draft, entries[0]);
            assignment::<W>(draft, &entries, Want::of(&ty));
        }
    }
}

/// The entries of an object, or of a block that is becoming one.
pub fn items<'a, W: Walk>(draft: &mut Draft<'_, 'a>, map: Node<'a>, want: Want) {
    for same_name in by_name(map, |entry| matches!(entry.value().kind(), Kind::Body | Kind::Object)) {
        let first = same_name[0];
        match first.kind() {
            Kind::Item => W::expression(draft, first.key(), Want::TEXT),
            Kind::Attribute if first.name() == "for" => draft.replace(first.key().span(), "\"for\""),
            _ => {}
        }
        assignment::<W>(draft, &same_name, want);
    }
}

/// An argument, or the blocks of one name that together are its map.
pub fn assignment<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>], want: Want) {
    let &[first, ref later @ ..] = entries else { return };
    if first.kind() == Kind::Block {
        draft.proves_legacy();
    }
    if !later.is_empty() {
        return gather::<W>(draft, entries, Vec::new(), want);
    }
    if first.kind() != Kind::Block {
        return W::expression(draft, first.value(), want);
    }
    // `a "b" { }` is `a = { "b" = { } }`.
    draft.insert(first.key().span().end(), " =");
    let labels = first.all(Role::Label);
    for label in labels.clone() {
        draft.insert(label.span().start(), "{ ");
        draft.insert(label.span().end(), " =");
    }
    items::<W>(draft, first.value(), below_labels(first, want).element());
    draft.insert(first.span().end(), " }".repeat(labels.count()));
}

/// Replaces `entries` with one argument, whose object has `added` and then all of their items.
pub fn gather<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>], mut added: Vec<Entry>, want: Want) {
    added.extend(rewritten_items::<W>(draft, entries, want));
    entries[1..].iter().for_each(|&entry| draft.editor.remove(entry));
    draft.editor.replace_entry(entries[0], [Entry::argument(entries[0].name(), Code::object(added))]);
}

/// One object that has the items of all `entries`, rewritten.
pub fn merged<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>], want: Want) -> Code {
    Code::object(rewritten_items::<W>(draft, entries, want))
}

fn rewritten_items<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entries: &[Node<'a>], want: Want) -> Vec<Entry> {
    let mut all = Vec::new();
    for &entry in entries {
        let (map, want) = (entry.value(), below_labels(entry, want).element());
        let mut own = draft.read_changed(map, |draft| items::<W>(draft, map, want), Entry::all_in);
        for label in entry.all(Role::Label).collect::<Vec<_>>().into_iter().rev() {
            own = vec![Entry::argument(label.name(), Code::object(own))];
        }
        all.extend(own);
    }
    all
}

fn below_labels<'t>(block: Node, want: Want<'t>) -> Want<'t> {
    block.all(Role::Label).fold(want, |want, _| want.element())
}

/// The entries of a body or object, with those that `merges` gathered by name at the first of them.
pub fn by_name<'a>(holder: Node<'a>, mut merges: impl FnMut(Node<'a>) -> bool) -> Vec<SmallVec<[Node<'a>; 1]>> {
    let mut groups: Vec<SmallVec<[Node; 1]>> = Vec::with_capacity(holder.entries().count());
    let mut positions: FxHashMap<&str, usize> = FxHashMap::default();
    for entry in holder.entries() {
        let position =
            if merges(entry) { *positions.entry(entry.name()).or_insert(groups.len()) } else { groups.len() };
        match groups.get_mut(position) {
            Some(group) => group.push(entry),
            None => groups.push([entry].into()),
        }
    }
    groups
}
