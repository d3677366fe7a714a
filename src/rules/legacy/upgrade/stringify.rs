//! Goes back from a use to where its value comes from, to make that the string that 0.11 held.
//!
//! This is for what cannot be converted at the use: the inside of a collection, or a value that is
//! only sometimes one of 0.11's "1" and "0".

use crate::analysis::functions::{Facts, Param, is_call_with, signature};
use crate::analysis::{Kinds, Site, Target, Value, Values};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::Purpose;
use crate::syntax::{Kind, Node, Role};

pub const WAS_A_STRING: &str = "0.11 held a string here, and today this would be a number or a boolean";

pub fn stringify<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, purpose: Purpose) {
    under_key(draft, node, purpose, None);
}

/// With `key`, only what the maps in `node` have under that key.
pub fn under_key<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, purpose: Purpose, key: Option<&'a str>) {
    let mut pending = vec![(draft.site(node), purpose, key)];
    while let Some((site, mut purpose, key)) = pending.pop() {
        let site = site.at(site.node.peel());
        let (is_new, is_the_use) = (draft.traced.insert((site, purpose, key)), site.node == node.peel());
        if !is_new && !is_the_use {
            continue;
        }
        let value = draft.values.of(site);
        if purpose == Purpose::Everything && !value.holds_any(Kinds::NUMBER | Kinds::BOOL) {
            purpose = Purpose::Digits;
        }
        let is_needed = purpose == Purpose::Everything || value.holds_digits();
        if is_needed && is_the_use {
            draft.differs(node, WAS_A_STRING);
        }
        if !is_needed || !is_new {
            continue;
        }
        if !draft.index.is_legacy(site.module) {
            report(draft, node);
            continue;
        }
        let converts_here = !value.may_be(Kinds::COLLECTION)
            && !value.is_mixed_digit()
            && (purpose != Purpose::Literals || site.node.kind() == Kind::Bool);
        if converts_here {
            draft.out.to_stringify.push(site.node);
            continue;
        }
        let key = key_of_interest(site.node, &value, key);
        let inputs = inputs(draft.values, site, key);
        if inputs.is_empty() && (key.is_none() || site.node.kind() == Kind::Traversal) {
            if value.element().is(Kinds::PRIMITIVE) {
                draft.out.to_stringify.push(site.node)
            } else {
                report(draft, node)
            }
        }
        pending.extend(inputs.into_iter().map(|input| (input, purpose, key)));
    }
}

fn report(draft: &mut Draft, node: Node) {
    let message = "0.11 held only strings in this value, and today it may hold numbers or booleans";
    draft.error(node, message, "convert them with `tostring` if their type matters here");
}

/// The expressions whose values pass into that of `site`.
fn inputs<'a>(values: &Values<'_, 'a>, site: Site<'a>, key: Option<&str>) -> Vec<Site<'a>> {
    let node = site.node;
    let of_interest = |name: Node<'a>, value: Node<'a>| {
        let is_named = key.is_none_or(|key| name.string().is_none_or(|name| name == key));
        (is_named || values.of(site.at(value)).may_be(Kinds::COLLECTION)).then_some(value)
    };
    let arguments: Vec<Node> = node.arguments().collect();
    let nodes: Vec<Node> = match node.kind() {
        Kind::Tuple => node.children().collect(),
        Kind::Object | Kind::Body => {
            node.entries().filter_map(|entry| of_interest(entry.key(), entry.value())).collect()
        }
        Kind::Conditional => node.all(Role::Branch).collect(),
        Kind::Call { .. } if node.name() == "map" => {
            arguments.chunks_exact(2).filter_map(|pair| of_interest(pair[0], pair[1])).collect()
        }
        Kind::Call { .. } => {
            let function = signature(node.name());
            let passes =
                |at| !matches!(function.param(at), Param::Text | Param::Texts | Param::Whole | Param::Searched);
            (0..arguments.len()).filter(|&at| passes(at)).map(|at| arguments[at]).collect()
        }
        _ => {
            let base = node.find(Role::Base).filter(|base| base.kind() == Kind::Name);
            let reference = base.and_then(|base| Target::of(base).reference());
            return reference.map(|reference| values.index.definitions(site.module, reference)).unwrap_or_default();
        }
    };
    nodes.into_iter().map(|input| site.at(input)).collect()
}

/// If only one key of the maps that `node` comes from matters, that key. `outer` is the one so far.
fn key_of_interest<'a>(node: Node<'a>, value: &Value, outer: Option<&'a str>) -> Option<&'a str> {
    if value.may_be(Kinds::COLLECTION) {
        return outer.filter(|_| !node.is_call() || is_call_with(node, Facts::KEEPS_KEYS));
    }
    let read = match node.kind() {
        Kind::Traversal => node.children().last().filter(|step| step.kind() == Kind::Index).map(Node::value),
        _ if node.calls("lookup") => node.arguments().nth(1),
        _ => None,
    };
    read.filter(|key| key.kind() == Kind::String).map(Node::name)
}
