//! The values of function calls.

use super::{Kinds, Traits, Value, Values};
use crate::analysis::Site;
use crate::analysis::functions::{Facts, Returns, is_call_with, signature};
use crate::syntax::format_string::{self, Piece};
use crate::syntax::{Kind, Node};

impl<'a> Values<'_, 'a> {
    pub(super) fn call(&self, site: Site<'a>) -> Value<'a> {
        let name = site.node.name();
        let function = signature(name);
        let mut value = match function.returns {
            Returns::Text => Value::string(),
            Returns::Texts => Value::collection(Kinds::LIST, Value::string()),
            Returns::Whole | Returns::Fraction => {
                let traits = if function.has(Facts::NOT_NEGATIVE) {
                    Traits::empty()
                } else if function.has(Facts::INEXACT) {
                    Traits::NEGATIVE | Traits::INEXACT
                } else {
                    self.arguments(site).into_iter().collect::<Value>().traits & Traits::SIGN
                };
                Value::new(Kinds::NUMBER, traits)
            }
            Returns::Truth => Value::bool(),
            Returns::Derived => return self.derived(site, name).without(Traits::SIGNED_ZERO),
            Returns::Unknown => Value::unknown(),
        };
        if function.has(Facts::NEVER_EMPTY) || name == "format" && has_own_text(site.node) {
            value = value.without(Traits::EMPTY);
        }
        if self.keeps_hash_order(site, || self.arguments(site).iter().any(Value::is_in_hash_order)) {
            value = value.with(Traits::HASH_ORDER);
        }
        value
    }

    fn keeps_hash_order(&self, call: Site<'a>, is_given_it: impl FnOnce() -> bool) -> bool {
        self.index.is_legacy(call.module) && is_call_with(call.node, Facts::KEEPS_ORDER) && is_given_it()
    }

    fn arguments(&self, call: Site<'a>) -> Vec<Value<'a>> {
        let mut arguments: Vec<Value> = call.node.arguments().map(|argument| self.of(call.at(argument))).collect();
        if let Some(last) = arguments.pop_if(|_| call.node.kind() == Kind::Call { expands: true }) {
            arguments.push(last.element());
        }
        arguments
    }

    fn derived(&self, site: Site<'a>, name: &str) -> Value<'a> {
        let is_legacy = self.index.is_legacy(site.module);
        if name == "map" {
            let nodes: Vec<Node> = site.node.arguments().collect();
            let object = self.object(site, nodes.chunks_exact(2).map(|pair| (pair[0], pair[1])));
            return if is_legacy { object } else { object.with_kinds(Kinds::MAP).levelled() };
        }
        let arguments = self.arguments(site);
        let argument = |position: usize| arguments.get(position).cloned().unwrap_or_else(Value::unknown);
        let elements = || arguments.iter().map(Value::element).collect::<Value>();
        let is_never_empty = arguments.iter().any(|argument| !argument.has(Traits::EMPTY));
        let filled =
            |value: Value<'a>| if is_never_empty { value.without(Traits::EMPTY) } else { value.with(Traits::EMPTY) };
        // Most functions give a list for a list, and a tuple for a tuple or an object.
        let sequence = if arguments.iter().all(|argument| argument.is(Kinds::LIST | Kinds::MAP)) {
            Kinds::LIST
        } else {
            Kinds::LIST | Kinds::TUPLE
        };
        let is_unordered =
            self.keeps_hash_order(site, || arguments.iter().any(|argument| argument.holds(&Value::is_in_hash_order)));
        let value = match name {
            "list" if is_legacy => self.tuple(arguments.into_iter(), false),
            "list" => self.tuple(arguments.into_iter(), false).with_kinds(Kinds::LIST).levelled(),
            "range" => Value::collection(Kinds::LIST, Value::new(Kinds::NUMBER, Traits::NEGATIVE)),
            "keys" => Value::collection(sequence, Value::string()),
            "values" => Value::collection(sequence, elements()),
            "slice" | "reverse" => Value::collection(
                Kinds::LIST
                    | argument(0).kinds & Kinds::TUPLE
                    | if argument(0).may_be(Kinds::UNKNOWN) { Kinds::TUPLE } else { Kinds::LIST },
                argument(0).element(),
            ),
            "coalescelist" => filled(Value::collection(sequence, elements())),
            "concat" => filled(Value::collection(sequence, elements()).levelled()),
            "flatten" => Value::collection(Kinds::LIST | Kinds::TUPLE, flattened(argument(0))),
            "distinct" | "tolist" | "matchkeys" => Value::collection(Kinds::LIST, argument(0).element()).levelled(),
            "chunklist" => Value::collection(Kinds::LIST, Value::collection(Kinds::LIST, elements()).levelled()),
            "toset" | "setintersection" | "setsubtract" | "setunion" => {
                Value::collection(Kinds::SET, elements()).levelled()
            }
            "tomap" => Value::collection(Kinds::MAP, elements()).levelled(),
            "zipmap" => Value::collection(
                if argument(1).is(Kinds::LIST) { Kinds::MAP } else { Kinds::MAPPING },
                argument(1).element(),
            ),
            "transpose" => Value::collection(Kinds::MAP, Value::collection(Kinds::LIST, Value::string())),
            "merge" => {
                let kinds =
                    if arguments.iter().all(|argument| argument.is(Kinds::MAP)) { Kinds::MAP } else { Kinds::MAPPING };
                let parts = arguments
                    .into_iter()
                    .filter(|argument| !argument.is_void())
                    .map(|argument| argument.keyed().with_kinds(Kinds::OBJECT));
                parts.collect::<Value>().with_kinds(kinds).without(Traits::RAGGED)
            }
            "one" if !is_never_empty => argument(0).element().join(Value::new(Kinds::NULL, Traits::empty())),
            "element" | "one" => argument(0).element(),
            "lookup" => {
                let map = argument(0);
                let found = match site.node.arguments().nth(1).and_then(Node::string) {
                    Some(key) => self.field(site.module, &map, &key),
                    None => map.element(),
                };
                match arguments.get(2) {
                    None => found,
                    // The default is converted to the type of a map's elements.
                    Some(default) if map.is(Kinds::MAP) && found.is(Kinds::STRING) => {
                        Value::unify([found, default.clone()])
                    }
                    Some(default) => found.join(default.clone()),
                }
            }
            "coalesce" if is_legacy => filled(arguments.into_iter().collect::<Value>().with_kinds(Kinds::STRING)),
            "coalesce" => Value::unify(arguments).without(Traits::EMPTY),
            _ => arguments.into_iter().collect(),
        };
        if is_unordered { value.with(Traits::HASH_ORDER) } else { value }
    }
}

fn flattened(value: Value<'_>) -> Value<'_> {
    let others = value.kinds - Kinds::SEQUENCE;
    match value {
        _ if others == value.kinds => value,
        _ if others.is_empty() => flattened(value.element()),
        _ if others.intersects(Kinds::MAPPING) => Value::unknown(),
        _ => flattened(value.element()).join(Value::new(others, value.traits)),
    }
}

/// Whether the format string of a call has anything but verbs.
fn has_own_text(call: Node) -> bool {
    let format = call.arguments().next().and_then(Node::string).unwrap_or_default();
    format_string::pieces(&format).iter().any(|piece| matches!(piece, Piece::Text(_)))
}
