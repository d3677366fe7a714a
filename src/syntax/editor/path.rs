//! Sets an argument at any depth, and makes the levels above it that are missing.

use super::{Code, EditError, Editor, Entry, Obstacle, Position, holder_of};
use crate::syntax::{Argument, Block, Kind, Node};

/// The new entries of one holder. Paths that share a missing level share it here too.
#[derive(Default)]
pub(super) struct NewEntries(Vec<(String, NewEntry)>);

enum NewEntry {
    Value(Code),
    Level { is_block: bool, entries: NewEntries },
}

impl NewEntries {
    fn set(&mut self, path: &[&str], blocks: usize, value: Code) {
        let [name, rest @ ..] = path else { return };
        let at = self.0.iter().position(|(own, _)| own == name).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push(((*name).to_owned(), NewEntry::Value(value.clone())));
        }
        match &mut self.0[at].1 {
            entry if rest.is_empty() => *entry = NewEntry::Value(value),
            NewEntry::Level { entries, .. } => entries.set(rest, blocks.saturating_sub(1), value),
            entry => {
                let mut entries = Self::default();
                entries.set(rest, blocks.saturating_sub(1), value);
                *entry = NewEntry::Level { is_block: blocks > 0, entries };
            }
        }
    }

    pub fn into_entries(self) -> Vec<Entry> {
        let entry = |(name, entry): (String, NewEntry)| match entry {
            NewEntry::Value(value) => Entry::argument(&name, value),
            NewEntry::Level { is_block: true, entries } => Entry::block(&name, &[], entries.into_entries()),
            NewEntry::Level { entries, .. } => Entry::argument(&name, Code::object(entries.into_entries())),
        };
        self.0.into_iter().map(entry).collect()
    }
}

/// The `content` of each `"dynamic": { "name": ... }` of a body in a JSON file.
fn generated_in_json<'a>(holder: Node<'a>, name: &str) -> Vec<Node<'a>> {
    let mut found = if holder.tree().is_json() { vec![holder] } else { Vec::new() };
    for key in ["dynamic", name, "content"] {
        let values = found.iter().flat_map(|level| level.entries_named(key)).map(Node::value);
        let each = |value: Node<'a>| if value.kind() == Kind::Tuple { value.children().collect() } else { vec![value] };
        found = values.flat_map(each).collect();
    }
    found
}

impl<'a> Editor<'a> {
    /// Gives an argument of `holder` a new value, or adds it.
    pub fn set(&mut self, holder: impl Into<Node<'a>>, name: &str, value: Code) {
        if let Err(error) = self.set_path(holder, &[name], 0, value) {
            self.fail(error);
        }
    }

    /// Sets the argument at `path`, through objects and through every nested block of each name,
    /// `dynamic` ones too. A missing level is made a block if it is among the first `blocks` of
    /// the path, and an object otherwise.
    pub fn set_path(
        &mut self,
        holder: impl Into<Node<'a>>,
        path: &[&str],
        blocks: usize,
        value: Code,
    ) -> Result<(), EditError> {
        let holder = holder.into();
        let [name, rest @ ..] = path else { return Ok(()) };
        let holder =
            holder_of(holder).filter(|holder| holder.kind() != Kind::Tuple).ok_or(Obstacle::NotAnObject.at(holder))?;
        let is_kept = |node: Node| !self.is_removed(node);
        let argument = Argument::named(holder, name).filter(|argument| is_kept(argument.node()));
        let nested: Vec<Block> =
            Block::all_in(holder).filter(|block| block.generated_type() == *name && is_kept(block.node())).collect();

        let generated = generated_in_json(holder, name);
        for &content in generated.iter().filter(|_| !rest.is_empty()) {
            self.set_path(content, rest, blocks.saturating_sub(1), value.clone())?;
        }

        match (argument, nested.first()) {
            (None, None) if !generated.is_empty() && rest.is_empty() => return Err(Obstacle::IsABlock.at(generated[0])),
            (None, None) if !generated.is_empty() => {}
            (Some(argument), _) if rest.is_empty() => self.replace(argument.value(), value),
            // JSON writes repeated blocks as a list.
            (Some(argument), _) if holder.tree().is_json() && argument.value().kind() == Kind::Tuple && blocks > 0 => {
                for body in argument.value().children() {
                    self.set_path(body, rest, blocks - 1, value.clone())?;
                }
            }
            (Some(argument), _) => self.set_path(argument.value(), rest, blocks.saturating_sub(1), value)?,
            (None, Some(block)) if rest.is_empty() => return Err(Obstacle::IsABlock.at(block.node())),
            (None, Some(_)) => {
                for block in nested {
                    let content = block.content().ok_or(Obstacle::NotAnObject.at(block.node()))?;
                    self.set_path(content, rest, blocks.saturating_sub(1), value.clone())?;
                }
            }
            (None, None) => {
                let blocks = if holder.kind() == Kind::Body { blocks } else { 0 };
                self.new_entries.entry(holder).or_default().set(path, blocks, value);
            }
        }
        Ok(())
    }

    /// Turns what `set` and `set_path` have added into insertions.
    pub(super) fn insert_new_entries(&mut self) {
        for (holder, entries) in std::mem::take(&mut self.new_entries) {
            for entry in entries.into_entries() {
                self.insert(holder, Position::Usual, entry);
            }
        }
    }
}
