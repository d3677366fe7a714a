//! The operations on nested blocks: add one, make blocks of an argument, or an argument of blocks.

use super::formula::{code, is_null};
use super::members::{self, BY_HAND, Member, Stop};
use super::moves::Origin;
use super::pass::Pass;
use super::selector::are_alike;
use super::{ArgumentPath, Content, Formula};
use crate::rules::rewrite::Term;
use crate::rules::snippet::Snippet;
use crate::syntax::{Argument, Block, Code, Entry, Kind, Node, Position, Role};

impl<'d> Pass<'d, '_, '_> {
    pub fn add(&mut self, blocks: &Content) -> Result<(), Stop<'d>> {
        self.check_names(blocks.root(), &[])?;
        for holder in self.reach(self.operation.path.parts())?.holders {
            if !self.applies(holder, &[])? {
                continue;
            }
            for block in Block::all_in(blocks.root()) {
                let name = block.generated_type();
                let there = Member::named(holder, name);
                let is_overridden =
                    holder == self.root() && self.bench.layers_with(name).iter().any(|&it| it != self.layer);
                if is_overridden && name == "lifecycle" {
                    self.check_overrides_of_lifecycle(block)?;
                }
                match there[..] {
                    _ if there.iter().any(|&member| is_same_block(member, block)) => {}
                    _ if is_overridden && name != "lifecycle" => {
                        return Err(Stop::new(
                            holder,
                            format!("an override file replaces the `{name}` blocks"),
                            BY_HAND,
                        ));
                    }
                    [dynamic @ Member::Dynamic(_), ..] | [.., dynamic @ Member::Dynamic(_)]
                        if self.takes_only_one(name) =>
                    {
                        return Err(Stop::new(
                            dynamic.word(),
                            "there can be only one, and this may or may not make it",
                            BY_HAND,
                        ));
                    }
                    [member] if self.takes_only_one(name) => self.merge_into(member, block)?,
                    _ => self.editor.insert(holder, Position::Usual, opened(block)),
                }
            }
        }
        Ok(())
    }

    /// An override's `lifecycle` wins argument by argument.
    fn check_overrides_of_lifecycle(&self, block: Block) -> Result<(), Stop<'d>> {
        let overrides = self.bench.layers.iter().skip(self.layer + 1);
        for lifecycle in overrides.flat_map(|layer| Member::named(layer.scratch.holder(), "lifecycle")) {
            for there in lifecycle.holders()?.into_iter().flat_map(Argument::all_in) {
                let wanted = block.body().value_of(there.node().name());
                if wanted.is_some_and(|wanted| !are_alike(there.value(), wanted)) {
                    return Err(Stop::new(there.value(), "this override would win", "use `--set` to replace it"));
                }
            }
        }
        Ok(())
    }

    fn takes_only_one(&self, name: &str) -> bool {
        let path = self.operation.path.names().chain([name]);
        matches!(name, "lifecycle" | "connection") || self.bench.instance().is_single_block(self.bench.index, path)
    }

    fn merge_into(&mut self, member: Member<'d>, block: Block) -> Result<(), Stop<'d>> {
        let [holder] = member.holders()?[..] else { return Err(Stop::out_of_reach(member.word())) };
        for entry in block.body().children() {
            let there = Member::named(holder, entry.name());
            match (there.first().and_then(|member| member.value()), Block::cast(entry)) {
                (_, Some(inner)) if there.iter().any(|&member| is_same_block(member, inner)) => {}
                (Some(value), None) if are_alike(value, entry.value()) => {}
                (Some(value), None) => {
                    let reason = format!("`{}` already has another `{}`", block.type_name(), entry.name());
                    return Err(Stop::new(value, reason, "use `--set` to replace it"));
                }
                _ => self.editor.insert(holder, Position::Usual, Entry::of(entry)),
            }
        }
        Ok(())
    }

    pub fn make_blocks(
        &mut self,
        to: &ArgumentPath,
        for_each: Option<&Formula>,
        content: Option<&Content>,
    ) -> Result<(), Stop<'d>> {
        for origin in self.origins(to)? {
            let [Member::Argument(argument)] = origin.members[..] else { continue };
            // JSON spells a list of objects as it spells blocks.
            let is_written_out = matches!(argument.value().kind(), Kind::Object | Kind::Tuple);
            if argument.node().tree().is_json() && is_written_out && *to == self.operation.path && content.is_none() {
                continue;
            }
            self.check_not_dynamic(&origin)?;
            let elements = match for_each {
                Some(for_each) => self.fill(for_each, origin.holder, &origin.members)?,
                None => Code::of(argument.value().peel()),
            };
            let elements = self.unless_null(elements, &origin.members, "[]");
            let blocks = self.blocks_for(&origin, &elements, to.last(), content)?;
            if to.parent() == self.operation.path.parent() && !blocks.is_empty() && is_last_argument(argument) {
                self.editor.replace_entry(argument, blocks);
                continue;
            }
            self.editor.remove(argument);
            if !blocks.is_empty() {
                self.put(&origin, to, blocks)?;
            }
        }
        Ok(())
    }

    /// Plain blocks for elements that are written out, and a `dynamic` one for any others.
    fn blocks_for(
        &self,
        origin: &Origin<'d>,
        elements: &Code,
        name: &str,
        content: Option<&Content>,
    ) -> Result<Vec<Entry>, Stop<'d>> {
        let at = origin.members[0].word();
        let snippet = Snippet::of(elements).ok_or_else(|| Stop::out_of_reach(at))?;
        let collection = snippet.node().peel();
        let Some(content) = content else {
            let objects = match collection.kind() {
                Kind::Null => Vec::new(),
                Kind::Tuple => collection.children().collect(),
                _ => vec![collection],
            };
            let block =
                |object| Entry::block_of(name, object).map_err(|error| Stop::new(at, error.to_string(), BY_HAND));
            return objects.into_iter().map(block).collect();
        };
        self.check_names(content.root(), &["each"])?;
        let old = members::value_of(&origin.members)?;
        let body = |key: &Code, value: &Code| {
            content.fill(&|names| match names {
                ["each", "key", ..] => Some((key.clone(), 2)),
                ["each", "value", ..] => Some((value.clone(), 2)),
                _ => self.meaning(origin.holder, Some(&old), names),
            })
        };
        let written_out: Option<Vec<(Code, Code)>> = match collection.kind() {
            Kind::Null => Some(Vec::new()),
            Kind::Tuple => Some(
                collection
                    .children()
                    .enumerate()
                    .map(|(key, value)| (code(&key.to_string()), Code::of(value.peel())))
                    .collect(),
            ),
            Kind::Object => {
                // Terraform takes the keys in order.
                let mut items: Vec<Argument> = Argument::all_in(collection).collect();
                items.sort_by_key(|item| item.name());
                items.iter().map(|item| Some((Code::string(&item.name()?), Code::of(item.value().peel())))).collect()
            }
            _ => None,
        };
        if let Some(elements) = written_out {
            return Ok(elements.iter().map(|(key, value)| Entry::block(name, &[], body(key, value))).collect());
        }
        let content =
            Entry::block("content", &[], body(&code(&format!("{name}.key")), &code(&format!("{name}.value"))));
        Ok(vec![Entry::block("dynamic", &[name], [Entry::argument("for_each", elements.clone()), content])])
    }

    pub fn make_argument(&mut self, to: &ArgumentPath, value: Option<&Formula>) -> Result<(), Stop<'d>> {
        for origin in self.origins(to)? {
            let mut old = members::value_of(&origin.members)?;
            if let Some(written) = origin.members[0].value() {
                if !written.tree().is_json() || *to == self.operation.path && value.is_none() {
                    continue;
                }
                old = if written.kind() == Kind::Object { Code::tuple([old]) } else { old };
            }
            self.check_not_dynamic(&origin)?;
            value.into_iter().try_for_each(|value| self.check_names(value.node(), &[]))?;
            let new =
                value.map_or(old.clone(), |value| value.fill(&|names| self.meaning(origin.holder, Some(&old), names)));
            let is_needed = !is_null(&new) && !self.is_set_already(&origin, to, Some(&new))?;
            let entry = Entry::argument(to.last(), new);
            let mut members = origin.members.iter().map(|member| member.extent());
            if is_needed && to.parent() == self.operation.path.parent() {
                members.next().into_iter().for_each(|first| self.editor.replace_entry(first, [entry.clone()]));
            } else if is_needed {
                self.put(&origin, to, vec![entry])?;
            }
            members.for_each(|member| self.editor.remove(member));
        }
        Ok(())
    }

    fn check_not_dynamic(&self, origin: &Origin<'d>) -> Result<(), Stop<'d>> {
        match origin.levels.iter().any(|level| matches!(level, Member::Dynamic(_))) {
            true => {
                Err(Stop::new(origin.members[0].word(), "it cannot leave the `dynamic` block that it is in", BY_HAND))
            }
            false => Ok(()),
        }
    }
}

/// A copy of a block with one entry a line, as a block that a command line gives on one line is not.
fn opened(block: Block) -> Entry {
    let labels: Vec<&str> = block.node().all(Role::Label).map(Node::name).collect();
    Entry::block(block.type_name(), &labels, Entry::all_in(block.body()))
}

/// Whether blocks can take its place without coming between arguments.
fn is_last_argument(argument: Argument) -> bool {
    argument.node().later_siblings().all(|later| later.kind() == Kind::Block)
}

fn is_same_block(member: Member, block: Block) -> bool {
    let canonical = |node: Node| Term::of(node).canonical();
    match member.value() {
        None => canonical(member.node()) == canonical(block.node()),
        Some(value) => {
            let object = Code::of_block(block).ok().and_then(|object| Snippet::of(&object));
            let there = if value.kind() == Kind::Tuple { value.children().collect() } else { vec![value] };
            object.is_some_and(|object| there.into_iter().any(|there| are_alike(there, object.node())))
        }
    }
}
