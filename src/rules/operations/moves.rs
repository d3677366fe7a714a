//! Renames an argument or block, and moves it into or out of nested blocks and objects.

use super::formula::{code, is_null};
use super::members::{BY_HAND, Member, Stop, check_computed_keys};
use super::pass::Pass;
use super::selector::are_alike;
use super::{ArgumentPath, Formula};
use crate::analysis::{Target, targets_in};
use crate::rules::snippet::Snippet;
use crate::syntax::{Code, Entry, Kind, Node, Position};

/// An argument that is to move, as one holder has it.
pub struct Origin<'d> {
    /// The innermost holder that both its old and its new path go through.
    pub scope: Node<'d>,
    /// The blocks and objects between that one and it, the outermost first.
    pub levels: Vec<Member<'d>>,
    pub holder: Node<'d>,
    pub members: Vec<Member<'d>>,
}

impl<'d> Pass<'d, '_, '_> {
    pub fn rename(&mut self, to: &ArgumentPath, value: Option<&Formula>) -> Result<(), Stop<'d>> {
        for origin in self.origins(to)? {
            let Origin { holder, members, .. } = &origin;
            let mut new = value
                .map(|value| Ok(self.unless_null(self.fill(value, *holder, members)?, members, "null")))
                .transpose()?;
            if new.as_ref().is_some_and(is_null) || self.is_set_already(&origin, to, new.as_ref())? {
                self.discard(members);
                self.remove_emptied(&origin);
                continue;
            }
            if origin.levels.is_empty() && self.rest_of(to).len() == 1 {
                members.iter().try_for_each(|&member| self.rename_in_place(member, to.last(), new.clone()))?;
                continue;
            }
            for level in origin.levels.iter().rev().filter(|level| matches!(level, Member::Dynamic(_))) {
                let stop =
                    || Stop::new(members[0].word(), "it cannot leave the `dynamic` block that it is in", BY_HAND);
                let inner = new.or_else(|| members[0].value().map(Code::of)).ok_or_else(stop)?;
                new = Some(code(&format!("one({})", level.for_each_block(&inner).ok_or_else(stop)?.text())));
            }
            let mut entries = Vec::new();
            for &member in members {
                if let Member::Dynamic(block) = member {
                    if block.kind() != Kind::Block {
                        return Err(Stop::new(member.word(), "a `dynamic` block in JSON cannot be moved", BY_HAND));
                    }
                    self.rename_in_place(member, to.last(), None)?;
                }
                let entry = self.editor.take(member.node()).map_err(|error| Stop::of(&error, member.node()))?;
                let entry = if matches!(member, Member::Dynamic(_)) { entry } else { entry.renamed(to.last()) };
                entries.push(new.clone().into_iter().fold(entry, Entry::with_value));
            }
            self.put(&origin, to, entries)?;
        }
        Ok(())
    }

    /// The parts of `path` below the holder that it shares with the operation's other path.
    fn rest_of<'p>(&self, path: &'p ArgumentPath) -> &'p [String] {
        let to = self.operation.destination().unwrap_or(path);
        &path.parts()[self.operation.path.shared_with(to)..]
    }

    /// The places where the operation's argument is set, and its condition holds.
    pub fn origins(&self, to: &ArgumentPath) -> Result<Vec<Origin<'d>>, Stop<'d>> {
        let from = &self.operation.path;
        let mut origins = Vec::new();
        'scopes: for scope in self.reach(&from.parts()[..from.shared_with(to)])?.holders {
            let (mut holder, mut levels) = (scope, Vec::new());
            for name in &from.parent()[from.shared_with(to)..] {
                let members = Member::named(holder, name);
                let inner: Vec<Vec<Node>> = members.iter().map(|member| member.holders()).collect::<Result<_, _>>()?;
                match inner.concat()[..] {
                    [] => continue 'scopes,
                    [only] => holder = only,
                    ref several
                        if several.iter().all(|&it| it.descendants().all(|node| node.name() != from.last())) =>
                    {
                        continue 'scopes;
                    }
                    _ => {
                        return Err(Stop::new(
                            members[0].word(),
                            format!("there are several `{name}`, and `{to}` holds one value"),
                            BY_HAND,
                        ));
                    }
                }
                levels.push(members[0]);
            }
            let members = Member::named(holder, from.last());
            if members.is_empty() {
                check_computed_keys(holder, from.last())?;
            } else if self.applies(holder, &members)? {
                self.check_layers(to, members[0])?;
                origins.push(Origin { scope, levels, holder, members });
            }
        }
        Ok(origins)
    }

    /// An override replaces a nested block or object whole, so what it wins over depends on where things are.
    fn check_layers(&self, to: &ArgumentPath, member: Member<'d>) -> Result<(), Stop<'d>> {
        let from = &self.operation.path;
        let is_elsewhere = |name| self.bench.layers_with(name).iter().any(|&layer| layer != self.layer);
        let changes_depth = from.parts().len() > 1 || to.parts().len() > 1;
        if from.head() != to.head() && (is_elsewhere(to.head()) || changes_depth && is_elsewhere(from.head())) {
            let reason =
                format!("another file sets `{}` or `{}` too, and one would hide the other", from.head(), to.head());
            return Err(Stop::new(member.word(), reason, "set them in one file first"));
        }
        Ok(())
    }

    /// The innermost holder on the way to `to` that is there, and the parts of the path that remain.
    fn destination<'p>(&self, scope: Node<'d>, to: &'p ArgumentPath) -> Result<(Node<'d>, &'p [String]), Stop<'d>> {
        let (mut holder, mut rest) = (scope, self.rest_of(to));
        while let [name, _, ..] = rest {
            let members = Member::named(holder, name);
            match members[..] {
                [] => break,
                // The argument moves into an object of its own name.
                [_] if holder == scope && self.rest_of(&self.operation.path) == std::slice::from_ref(name) => break,
                [member] if !matches!(member, Member::Dynamic(_)) && member.holders()?.len() == 1 => {
                    (holder, rest) = (member.holders()?[0], &rest[1..]);
                }
                _ => {
                    let reason = format!(
                        "`{}` belongs in here, but there may be none of these, or several",
                        self.operation.path
                    );
                    return Err(Stop::new(members[0].word(), reason, BY_HAND));
                }
            }
        }
        Ok((holder, rest))
    }

    /// Whether `to` has this very value already. Fails if it has another.
    pub fn is_set_already(&self, origin: &Origin<'d>, to: &ArgumentPath, new: Option<&Code>) -> Result<bool, Stop<'d>> {
        let (holder, rest) = self.destination(origin.scope, to)?;
        let taken =
            if rest.len() == 1 && *to != self.operation.path { Member::named(holder, to.last()) } else { Vec::new() };
        let Some(taken) = taken.first() else { return Ok(false) };
        let new = new.and_then(Snippet::of);
        match (taken.value(), new.as_ref().map(Snippet::node).or(origin.members[0].value())) {
            (Some(there), Some(new)) if are_alike(there, new) => Ok(true),
            _ if Self::is_null(&origin.members) => Ok(true),
            // Blocks join those that are there.
            (None, None) => Ok(false),
            _ => {
                let reason = format!("`{to}` is already set, beside `{}`", self.operation.path);
                Err(Stop::new(taken.word(), reason, "remove one of the two"))
            }
        }
    }

    /// Puts `entries`, which take the place of the origin's members, at `to`.
    pub fn put(&mut self, origin: &Origin<'d>, to: &ArgumentPath, mut entries: Vec<Entry>) -> Result<(), Stop<'d>> {
        let (holder, rest) = self.destination(origin.scope, to)?;
        let is_native = !holder.tree().is_json();
        for end in (to.parts().len() - rest.len() + 1..to.parts().len()).rev() {
            let name = &to.parts()[end - 1];
            let is_block = (holder.kind() == Kind::Body || !is_native) && self.is_block(&to.parts()[..end]);
            entries = vec![if is_block {
                Entry::block(name, &[], entries)
            } else {
                Entry::argument(name, Code::object(entries))
            }];
        }
        let old = origin.levels.first().unwrap_or(&origin.members[0]);
        for entry in entries {
            let stays_in_line = holder == origin.scope && entry.is_block() == old.value().is_none();
            let position = if stays_in_line { Position::After(old.extent()) } else { Position::Usual };
            self.editor.insert(holder, position, entry);
        }
        self.remove_emptied(origin);
        Ok(())
    }

    /// Removes the blocks and objects that held nothing but what has moved.
    fn remove_emptied(&mut self, origin: &Origin<'d>) {
        let (mut holder, mut leaving, mut emptied) = (origin.holder, origin.members.len(), None);
        for level in origin.levels.iter().rev() {
            if Member::all(holder).len() > leaving {
                break;
            }
            (holder, leaving, emptied) = (level.extent().parent(), 1, Some(level));
        }
        emptied.into_iter().for_each(|level| self.editor.remove(level.extent()));
    }

    fn rename_in_place(&mut self, member: Member<'d>, name: &str, value: Option<Code>) -> Result<(), Stop<'d>> {
        match (member, value) {
            (Member::Argument(argument), Some(value)) => self.editor.replace(argument.value(), value),
            (_, Some(_)) => return Err(Stop::new(member.word(), "this is a block, not an argument", BY_HAND)),
            (Member::Dynamic(block), None) if block.entry("iterator").is_none() => {
                // The label names the iterator too.
                if block.tree().is_json() {
                    self.editor.set(block, "iterator", Code::string(member.word().name()));
                } else if targets_in(block).any(|(other, _)| other.text() == name) {
                    let iterator = Entry::argument("iterator", code(member.word().name()));
                    self.editor.insert(block, Position::Usual, iterator);
                } else {
                    let reads = targets_in(block)
                        .filter(|(_, target)| matches!(target, Target::Iterator(own) if *own == block));
                    reads.for_each(|(read, _)| self.editor.rename(read, name));
                }
            }
            _ => {}
        }
        if member.word().name() != name {
            self.editor.rename(
                if member.word().parent() == member.node() && !matches!(member, Member::Dynamic(_)) {
                    member.node()
                } else {
                    member.word()
                },
                name,
            );
        }
        Ok(())
    }
}
