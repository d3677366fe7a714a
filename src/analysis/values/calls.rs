//! The values of function calls.

use super::{Kinds, Traits, Value, Values, levelled};
use crate::analysis::Site;
use crate::analysis::functions::{Returns, signature};
use crate::syntax::{Kind, Node};

impl<'a> Values<'_, 'a> {
    pub(super) fn call(&self, site: Site<'a>) -> Value<'a> {
        let name = site.node.name();
        match signature(name).returns {
            Returns::Text
                if matches!(
                    name,
                    "md5" | "sha1" | "sha256" | "uuid" | "timestamp" | "jsonencode" | "cidrhost" | "cidrsubnet"
                ) =>
            {
                Value::string().without(Traits::EMPTY)
            }
            Returns::Text
                if name == "format"
                    && site
                        .node
                        .arguments()
                        .next()
                        .and_then(Node::string)
                        .is_some_and(|format| has_own_text(&format)) =>
            {
                Value::string().without(Traits::EMPTY)
            }
            Returns::Text => Value::string(),
            Returns::Texts if name == "split" => Value::collection(Kinds::LIST, Value::string()).without(Traits::EMPTY),
            Returns::Texts => Value::collection(Kinds::LIST, Value::string()),
            Returns::Whole | Returns::Fraction => {
                let traits = match name {
                    "length" | "index" | "abs" => Traits::empty(),
                    "log" => Traits::NEGATIVE | Traits::INEXACT,
                    _ => {
                        self.arguments(site).into_iter().collect::<Value>().traits
                            & (Traits::NEGATIVE | Traits::MADE_NEGATIVE | Traits::SIGNED_ZERO)
                    }
                };
                Value::new(Kinds::NUMBER, traits)
            }
            Returns::Truth => Value::bool(),
            Returns::Derived => self.derived(site, name),
            Returns::Unknown => Value::unknown(),
        }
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
            return if is_legacy { object } else { levelled(object.with_kinds(Kinds::MAP)) };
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
        match name {
            "list" if is_legacy => self.tuple(arguments.into_iter(), false),
            "list" => levelled(self.tuple(arguments.into_iter(), false).with_kinds(Kinds::LIST)),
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
            "concat" => filled(levelled(Value::collection(sequence, elements()))),
            "flatten" => Value::collection(Kinds::LIST | Kinds::TUPLE, flattened(argument(0))),
            "distinct" | "tolist" | "matchkeys" => levelled(Value::collection(Kinds::LIST, argument(0).element())),
            "chunklist" => Value::collection(Kinds::LIST, levelled(Value::collection(Kinds::LIST, elements()))),
            "toset" | "setintersection" | "setsubtract" | "setunion" => {
                levelled(Value::collection(Kinds::SET, elements()))
            }
            "tomap" => levelled(Value::collection(Kinds::MAP, elements())),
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
        }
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

/// Whether a format string has anything but verbs.
fn has_own_text(format: &str) -> bool {
    let mut pieces = format.split('%');
    pieces.next().is_some_and(|first| !first.is_empty())
        || pieces.any(|piece| piece.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).len() > 1)
}
