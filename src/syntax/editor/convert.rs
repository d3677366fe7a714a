//! Turns a block into an argument, and back.

use rustc_hash::FxHashMap;

use super::entry::Form;
use super::{Code, EditError, Editor, Entry, Obstacle};
use crate::syntax::{Argument, Block, Kind, Node};

impl<'a> Editor<'a> {
    /// `name = { ... }` becomes `name { ... }`, and a list of objects becomes a block for each.
    pub fn argument_to_blocks(&mut self, argument: Argument<'a>) -> Result<(), EditError> {
        // JSON spells the two alike.
        if argument.node().tree().is_json() {
            return Ok(());
        }
        let value = argument.value().peel();
        let objects = if value.kind() == Kind::Tuple { value.children().collect() } else { vec![value] };
        let blocks = objects.into_iter().map(|object| Entry::block_of(argument.node().name(), object));
        self.replace_entry(argument, blocks.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    }
}

impl Entry {
    /// A block that has the items of `object` as its arguments.
    pub fn block_of(type_name: &str, object: Node) -> Result<Self, EditError> {
        let object = object.peel();
        if object.kind() != Kind::Object {
            return Err(Obstacle::NotAnObject.at(object));
        }
        let entries = Self::all_in(object);
        let mut names: Vec<&str> = entries.iter().filter_map(Self::name).collect();
        names.sort_unstable();
        if !entries.iter().all(|entry| entry.fits_in(Kind::Body)) || names.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Obstacle::KeyIsNoName.at(object));
        }
        Ok(Self::block(type_name, &[], entries))
    }
}

impl Code {
    /// An object that has the arguments of `block` as its items. A block inside it becomes an object too.
    pub fn of_block(block: Block) -> Result<Self, EditError> {
        if block.label(0).is_some() {
            return Err(Obstacle::NoObjectForm.at(block.node()));
        }
        let mut nested = FxHashMap::default();
        for inner in Block::all_in(block.body()) {
            if nested.insert(inner.type_name(), Self::of_block(inner)?).is_some() {
                return Err(Obstacle::NoObjectForm.at(inner.node()));
            }
        }
        let mut entries = Entry::all_in(block.body());
        for entry in &mut entries {
            if let Form::Block { type_name, .. } = &entry.form
                && let Some(value) = nested.remove(type_name.as_str())
            {
                entry.form = Entry::argument(type_name, value).form;
            }
        }
        Ok(Self::object(entries))
    }
}
