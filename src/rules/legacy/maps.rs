//! Maps that were written as blocks.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::coerce::Want;
use super::rewriter::Rewriter;
use crate::syntax::{Kind, Node, Role, layout};

impl<'a> Rewriter<'_, '_, 'a> {
    /// The entries of an object, or of a block that is becoming one.
    pub fn map_entries(&mut self, map: Node<'a>, want: Want) {
        for same_name in by_name(map, |entry| entry.kind() == Kind::Block || entry.value().kind() == Kind::Object) {
            if same_name[0].kind() == Kind::Item && self.is_legacy {
                self.expression(same_name[0].key(), Want::TEXT);
            }
            if same_name[0].kind() == Kind::Attribute && same_name[0].name() == "for" {
                self.replace(same_name[0].key().span(), "\"for\"");
            }
            self.assignment(&same_name, want);
        }
    }

    /// An argument, or the blocks of one name that together are its map.
    pub fn assignment(&mut self, entries: &[Node<'a>], want: Want) {
        match entries {
            [only] if only.kind() != Kind::Block => self.expression(only.value(), want),
            [first, ..] => {
                if first.kind() == Kind::Block {
                    self.proves_legacy();
                    self.insert(first.key().span().end(), " =");
                }
                self.merged(entries, &mut |this, entry| this.labelled_map(entry, want));
            }
            [] => {}
        }
    }

    /// `a "b" { }` is `a = { "b" = { } }`.
    fn labelled_map(&mut self, entry: Node<'a>, mut want: Want) {
        let labels = entry.all(Role::Label);
        for label in labels.clone() {
            self.insert(label.span().start(), "{ ");
            self.insert(label.span().end(), " =");
            want = want.element();
        }
        self.map_entries(entry.value(), want.element());
        self.insert(entry.span().end(), " }".repeat(labels.count()));
    }

    /// Rewrites each entry with `rewrite`, and moves the contents of the later ones into the first.
    pub fn merged(&mut self, entries: &[Node<'a>], rewrite: &mut dyn FnMut(&mut Self, Node<'a>)) {
        let first = entries[0];
        let start = self.mark();
        rewrite(self, first);
        if entries.len() == 1 {
            return;
        }
        // The text between an entry's outermost braces, once it is rewritten.
        let contents = |this: &mut Self, mark, entry: Node<'a>| {
            let span = entry.label(0).unwrap_or(entry.value()).span().through(entry.span());
            let text = this.extract(mark, entry, span);
            (span, text.get(1..text.len() - 1).unwrap_or_default().trim().to_owned())
        };
        let (span, own) = contents(self, start, first);
        let mut parts = vec![own];
        for &later in &entries[1..] {
            let mark = self.mark();
            rewrite(self, later);
            parts.push(contents(self, mark, later).1);
            let mut deletion = layout::delete_block(later);
            deletion.text = "".into();
            self.edits.push(deletion);
        }
        let lines: String =
            parts.iter().filter(|part| !part.is_empty()).map(|part| self.line_break(first, 1) + part).collect();
        self.replace(span, format!("{{{lines}{}}}", self.line_break(first, 0)));
    }
}

/// The entries of a body or object, with those that `merges` gathered by name at the first of them.
pub fn by_name<'a>(holder: Node<'a>, merges: impl Fn(Node<'a>) -> bool) -> Vec<SmallVec<[Node<'a>; 1]>> {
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
