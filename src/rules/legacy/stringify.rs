//! Goes back from a use to where its value comes from, to make that the string that 0.11 held.
//!
//! This is for what cannot be converted at the use: the inside of a collection, or a value that is
//! only sometimes one of 0.11's "1" and "0".

use rustc_hash::FxHashSet;

use super::rewriter::Rewriter;
use crate::analysis::functions::{Param, signature};
use crate::analysis::{Kinds, Target, Traits, Value};
use crate::syntax::{Grammar, Kind, Node, Role};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// The use makes strings itself, so only the booleans that were digits need it.
    Digits,
    /// The same, and at the literals even where a conversion on the way would do.
    Literals,
    /// The use sees types, so every number and boolean needs it.
    Everything,
}

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn stringify(&mut self, node: Node<'a>, purpose: Purpose) {
        self.stringify_key(node, purpose, None);
    }

    /// With `key`, only what the maps in `node` have under that key.
    pub fn stringify_key(&mut self, node: Node<'a>, purpose: Purpose, key: Option<&'a str>) {
        let is_typed = |part: &Value| part.may_be(Kinds::NUMBER | Kinds::BOOL);
        let mut pending = vec![(self.site(node), purpose, key)];
        let mut seen = FxHashSet::default();
        while let Some((site, purpose, key)) = pending.pop() {
            let site = site.at(site.node.peel());
            let value = self.values.of(site);
            let purpose =
                if purpose == Purpose::Everything && !value.holds(&is_typed) { Purpose::Digits } else { purpose };
            if purpose != Purpose::Everything && !value.holds(&|part| part.has(Traits::DIGIT))
                || !seen.insert((site, purpose, key))
            {
                continue;
            }
            self.differs(node, "0.11 held a string here, and today this would be a number or a boolean");
            let is_ours = self.index.is_legacy(site.module)
                && self.index.workspace.file(site.node.file()).grammar == Grammar::Hcl;
            let converts_here = !value.may_be(Kinds::COLLECTION)
                && !value.is_mixed_digit()
                && (purpose != Purpose::Literals || site.node.kind() == Kind::Bool);
            let key = key_of_interest(site.node, &value, key);
            let is_of_interest = |name: Node<'a>, value: Node<'a>| {
                key.is_none_or(|key| name.string().is_none_or(|name| name == key))
                    || self.values.of(site.at(value)).may_be(Kinds::COLLECTION)
            };
            let inputs: Vec<Node> = match site.node.kind() {
                _ if !is_ours => Vec::new(),
                _ if converts_here => {
                    self.out.to_stringify.push(site.node);
                    continue;
                }
                Kind::Tuple => site.node.children().collect(),
                Kind::Object | Kind::Body => site
                    .node
                    .entries()
                    .filter(|entry| is_of_interest(entry.key(), entry.value()))
                    .map(Node::value)
                    .collect(),
                Kind::Call { .. } if site.node.name() == "map" => {
                    let arguments: Vec<Node> = site.node.arguments().collect();
                    arguments
                        .chunks_exact(2)
                        .filter(|pair| is_of_interest(pair[0], pair[1]))
                        .map(|pair| pair[1])
                        .collect()
                }
                Kind::Conditional => site.node.all(Role::Branch).collect(),
                Kind::Call { .. } => {
                    let passes = |position| {
                        !matches!(
                            signature(site.node.name()).param(position),
                            Param::Text | Param::Texts | Param::Whole | Param::Searched
                        )
                    };

                    site.node
                        .arguments()
                        .enumerate()
                        .filter(|&(position, _)| passes(position))
                        .map(|(_, argument)| argument)
                        .collect()
                }
                _ => Vec::new(),
            };
            let reference = site
                .node
                .find(Role::Base)
                .filter(|base| is_ours && base.kind() == Kind::Name)
                .and_then(|base| Target::of(base).reference());
            let definitions =
                reference.map(|reference| self.index.definitions(site.module, reference)).unwrap_or_default();
            if inputs.is_empty()
                && definitions.is_empty()
                && !(is_ours && key.is_some() && site.node.kind() != Kind::Traversal)
            {
                if is_ours && value.element().is(Kinds::PRIMITIVE) {
                    self.out.to_stringify.push(site.node);
                } else {
                    self.error(
                        node,
                        "0.11 held only strings in this value, and today it may hold numbers or booleans",
                        "convert them with `tostring` if their type matters here",
                    );
                }
            }
            pending.extend(
                inputs.into_iter().map(|input| site.at(input)).chain(definitions).map(|site| (site, purpose, key)),
            );
        }
    }
}

/// If only one key of the maps that `node` comes from matters, that key. `outer` is the one so far.
fn key_of_interest<'a>(node: Node<'a>, value: &Value, outer: Option<&'a str>) -> Option<&'a str> {
    let keeps_keys = !node.is_call()
        || matches!(node.name(), "map" | "list" | "merge" | "concat" | "element" | "slice" | "lookup" | "flatten");
    let read = match node.kind() {
        _ if value.may_be(Kinds::COLLECTION) => return outer.filter(|_| keeps_keys),
        Kind::Traversal => node.children().last().filter(|step| step.kind() == Kind::Index).map(Node::value),
        _ if node.calls("lookup") => node.arguments().nth(1),
        _ => None,
    };
    read.filter(|key| key.kind() == Kind::String).map(Node::name)
}
