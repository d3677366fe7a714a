//! Structural edits: a rule says what to add, remove, replace or move, and this works out the bytes.
//!
//! The operations of one fix go to one [`Editor`], over any number of files. They are laid out
//! together at the end, so any of them can meet in one block. Alignment with the lines around an
//! edit is mended later, once for all fixes, by [`layout::realign`](super::layout::realign).
//!
//! A *holder* is a file's root, a block, an object or a list, or an argument whose value is one of
//! the last two. A *member* is an argument, block, item or element in it.

mod code;
mod comments;
mod convert;
mod entry;
mod expression;
mod extent;
mod flatten;
mod in_line;
mod json;
mod members;
mod on_lines;
mod path;
pub mod respell;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub use code::Code;
pub use entry::Entry;
pub use members::Position;

use super::{Argument, Edit, FileId, Kind, Node, Patch, Place, Role, Span, Tree, literal};
use comments::Displaced;
use members::Members;
use path::NewEntries;

/// Why an operation cannot be made at a place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{obstacle}")]
pub struct EditError {
    pub place: Place,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("this is not written as an object, so its keys cannot be edited")]
    NotAnObject,
    #[error("this is a block, not an argument")]
    IsABlock,
    #[error("a key here is computed, repeated or not a plain name, so it cannot be an argument of a block")]
    KeyIsNoName,
    #[error("a block that is repeated or has labels cannot be written as an object")]
    NoObjectForm,
    #[error("JSON cannot hold the new value here: data must be constant, and a heredoc must be plain")]
    NoJsonForm,
    #[error("the new code cannot stand here: an object holds no blocks, and a block's arguments have plain names")]
    Misfit,
    #[error("in JSON, other blocks have this key too, and would be renamed with it")]
    SharedKey,
}

impl Obstacle {
    fn at(self, node: Node) -> EditError {
        EditError { place: node.place(), obstacle: self }
    }
}

/// The result of an editor's operations.
#[derive(Clone, Debug, Default)]
pub struct Edited {
    pub edits: Vec<(FileId, Edit)>,
    /// The code whose comments were dropped on purpose.
    pub discards: Vec<Place>,
}

#[derive(Default)]
pub struct Editor<'a> {
    holders: FxHashMap<Node<'a>, Members<'a>>,
    new_entries: FxHashMap<Node<'a>, NewEntries>,
    replacements: FxHashMap<Node<'a>, Code>,
    /// New texts for keys, labels and other single words.
    words: FxHashMap<Node<'a>, Edit>,
    displaced: Displaced,
    discards: Vec<Place>,
    /// The first operation that could not be made.
    error: Option<EditError>,
}

/// The body, object or tuple that `node` is or has.
fn holder_of(node: Node<'_>) -> Option<Node<'_>> {
    let inner = if node.is_entry() { node.value() } else { node }.peel();
    matches!(inner.kind(), Kind::Body | Kind::Object | Kind::Tuple).then_some(inner)
}

impl<'a> Editor<'a> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Members that are put at one position keep their order.
    pub fn insert(&mut self, holder: impl Into<Node<'a>>, position: Position<'a>, entry: Entry) {
        let node = holder.into();
        match holder_of(node) {
            Some(holder) => self.members(holder).inserted.push((position, entry)),
            None => self.fail(Obstacle::NotAnObject.at(node)),
        }
    }

    /// Removes a member, and leaves its comments where it was.
    pub fn remove(&mut self, member: impl Into<Node<'a>>) {
        let member = member.into();
        self.members(member.parent()).removed.insert(member);
    }

    /// Removes a member, and the comments that are about it alone.
    pub fn discard(&mut self, member: impl Into<Node<'a>>) {
        let member = member.into();
        let own_lines = extent::own_lines(member).filter(|_| extent::may_head_a_group(member));
        self.drop_comments(member.tree(), own_lines.unwrap_or_else(|| extent::with_comments(member)));
        self.remove(member);
    }

    /// Removes a member and returns it with its comments, to be put elsewhere. It has all the
    /// operations that were made inside it so far.
    pub fn take(&mut self, member: impl Into<Node<'a>>) -> Result<Entry, EditError> {
        let member = member.into();
        let (tree, whole) = (member.tree(), extent::with_comments(member));
        let mut entry = match self.edited_copy(member)? {
            Some(copy) => {
                let mut found = copy.tree.node_at(copy.start).into_iter().flat_map(Node::ancestors);
                found.find(|node| node.role() == Role::Member).map(Entry::of).ok_or(Obstacle::Misfit.at(member))?
            }
            None => Entry::of(member),
        };
        let mut displaced = self.displaced.within(tree, whole);
        displaced.note_written(&entry.spelled(Kind::Object, false));
        entry.above.extend(displaced.rescue(tree, whole).iter().map(|comment| comment.of(tree.text()).to_owned()));
        self.displaced.carry(tree, whole);
        self.remove(member);
        Ok(entry)
    }

    /// Puts `entries` in the place of a member, under its comments.
    pub fn replace_entry(&mut self, member: impl Into<Node<'a>>, entries: impl IntoIterator<Item = Entry>) {
        let member = member.into();
        let mut entries: Vec<Entry> = entries.into_iter().collect();
        if let Some(first) = entries.first_mut() {
            let old = Entry::of(member);
            let whole = extent::with_comments(member);
            self.displaced.carry(member.tree(), Span::new(whole.start(), member.span().start()));
            self.displaced.carry(member.tree(), Span::new(member.span().end(), whole.end()));
            let above = member.tree().comments_in(Span::new(whole.start(), member.span().start())).len();
            if !first.above.starts_with(&old.above[..above]) {
                first.above.splice(..0, old.above.into_iter().take(above));
            }
            if first.beside != old.beside {
                first.above.append(&mut first.beside);
                first.beside = old.beside;
            }
        }
        entries.into_iter().for_each(|entry| self.insert(member.parent(), Position::After(member), entry));
        self.remove(member);
    }

    /// Gives an argument another key, or a block another type. A label, a field or a name is respelled itself.
    pub fn rename(&mut self, node: impl Into<Node<'a>>, name: &str) {
        let node = node.into();
        let word = if node.is_entry() { node.key() } else { node };
        let is_quoted = word.text().starts_with('"');
        let text = match node.kind() {
            _ if is_quoted && node.tree().is_json() => json::quote(name),
            _ if is_quoted => literal::quote(name),
            Kind::Item => literal::key(name).into_owned(),
            _ if literal::is_identifier(name) => name.to_owned(),
            _ => return self.fail(Obstacle::Misfit.at(word)),
        };
        self.words.insert(word, Edit::replace(word.span(), text));
    }

    /// Replaces an expression. A comment in it that `new` lacks moves to the line above.
    pub fn replace(&mut self, expression: Node<'a>, new: Code) {
        // After a line break in a heredoc's `${ }`, `terraform fmt` indents the rest of the file wrongly.
        let is_in_heredoc = expression.ancestors().skip(1).any(|outer| outer.kind() == Kind::Heredoc);
        let flat = (is_in_heredoc && !expression.text().contains('\n')).then(|| flatten::without_line_breaks(&new));
        self.replacements.insert(expression, flat.flatten().unwrap_or(new));
    }

    pub fn finish(mut self) -> Result<Edited, EditError> {
        self.insert_new_entries();
        if let Some(error) = self.error {
            return Err(error);
        }
        json::check_shared_keys(self.words.keys().copied())?;
        let discards = std::mem::take(&mut self.discards);
        Ok(Edited { edits: self.into_edits()?, discards })
    }

    fn fail(&mut self, error: EditError) {
        self.error.get_or_insert(error);
    }

    fn members(&mut self, holder: Node<'a>) -> &mut Members<'a> {
        self.holders.entry(holder).or_insert_with(|| Members::new(holder))
    }

    fn is_removed(&self, member: Node<'a>) -> bool {
        self.holders.get(&member.parent()).is_some_and(|members| members.removed.contains(&member))
    }

    fn drop_comments(&mut self, tree: &Tree, span: Span) {
        self.displaced.release(tree, span);
        self.discards.push(Place { file: tree.file(), span });
    }

    /// Takes out the operations inside `member`, and makes them on a copy of its file's text.
    fn edited_copy(&mut self, member: Node<'a>) -> Result<Option<EditedCopy>, EditError> {
        let mut inner = Self::new();
        for node in member.descendants() {
            inner.holders.extend(self.holders.remove_entry(&node));
            inner.new_entries.extend(self.new_entries.remove_entry(&node));
            inner.replacements.extend(self.replacements.remove_entry(&node));
            inner.words.extend(self.words.remove_entry(&node));
        }
        inner.insert_new_entries();
        if inner.holders.is_empty() && inner.replacements.is_empty() && inner.words.is_empty() {
            return Ok(None);
        }
        let (tree, top) = (member.tree(), member.top_level());
        inner.displaced = self.displaced.within(tree, member.span());
        let edits = inner.into_edits()?;
        // One block of a native file parses alone.
        let part = if tree.is_json() { tree.root().span() } else { extent::with_comments(top) };
        let edits: Vec<Edit> = edits.iter().map(|(_, edit)| edit.relative_to(part.start())).collect();
        let (text, patch) = Patch::apply(part.of(tree.text()), &edits).ok_or(Obstacle::Misfit.at(member))?;
        let start = patch.forward(Span::at(member.span().start() - part.start()).first_byte()).start();
        let copy = super::parse(tree.file(), (text + "\n").into(), tree.grammar());
        Ok(Some(EditedCopy { tree: copy.map_err(|_| Obstacle::Misfit.at(member))?, start }))
    }

    fn into_edits(mut self) -> Result<Vec<(FileId, Edit)>, EditError> {
        // What is inside a member that goes, goes with it.
        let is_gone = |node: Node<'a>| node.ancestors().any(|outer| self.is_removed(outer));
        let mut replacements: Vec<(Node, &Code)> =
            self.replacements.iter().map(|(&node, code)| (node, code)).filter(|&(node, _)| !is_gone(node)).collect();
        replacements.sort_by_key(|(node, _)| node.place());
        let mut holders: Vec<Node> = self.holders.keys().copied().filter(|&holder| !is_gone(holder)).collect();
        holders.sort_by_key(|holder| holder.place());
        let words = self.words.iter().filter(|&(&word, _)| !is_gone(word));
        let words: Vec<(FileId, Edit)> = words.map(|(word, edit)| (word.file(), edit.clone())).collect();

        replacements.iter().for_each(|(_, code)| self.displaced.note_written(code.text()));
        for (_, entry) in holders.iter().flat_map(|holder| &self.holders[holder].inserted) {
            self.displaced.note_written(&entry.spelled(Kind::Object, false));
        }

        let mut replaced = Vec::new();
        for (old, new) in replacements {
            let holder = Argument::cast(old.parent()).map(|argument| argument.node().parent());
            let is_followed =
                holder.is_some_and(|holder| holder.kind() == Kind::Object && self.holders.contains_key(&holder));
            let edits = expression::replace(old, new, is_followed, &mut self.displaced)?;
            replaced.extend(edits.into_iter().map(|edit| (old.file(), edit)));
        }
        let mut edits = Vec::new();
        for holders in holders.chunk_by(|a, b| a.file() == b.file()) {
            let tree = holders[0].tree();
            let changed: Vec<Members> = holders.iter().filter_map(|holder| self.holders.remove(holder)).collect();
            let mut in_file = Vec::new();
            if tree.is_json() {
                in_file = json::edits(tree, changed)?;
            } else {
                for members in changed {
                    in_file.extend(members.edits(&mut self.displaced)?);
                }
            }
            edits.extend(in_file.into_iter().map(|edit| (tree.file(), edit)));
        }
        // A comment that moves above a line comes after the new members that are put there.
        edits.extend(replaced.into_iter().chain(words));
        edits.retain(|(_, edit)| !edit.is_empty());
        edits.sort_by_key(|(file, edit)| (*file, edit.span));
        Ok(edits)
    }
}

/// A member's top-level block, or its JSON file, with some operations made.
struct EditedCopy {
    tree: Tree,
    /// Where the member starts in it.
    start: usize,
}
