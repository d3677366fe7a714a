//! Blocks that were given as a computed map, or list of maps.

use super::Walk;
use crate::analysis::{Kinds, SymbolKind, Traits, Ty, Upstream, Value};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::Want;
use crate::schema::{Field, Record};
use crate::syntax::{Code, Entry, Kind, Node};

/// Some schemas nest a block in itself a dozen levels deep.
const MAX_NESTING: usize = 3;

/// The blocks that take the place of `entry`.
pub fn blocks<'a, W: Walk>(draft: &mut Draft<'_, 'a>, entry: Node<'a>, field: Field<'a>) -> Option<Vec<Entry>> {
    let (name, record, expression) = (entry.name(), field.nested()?, entry.value());
    if draft.is_in_json() && !field.is_block() {
        W::expression(draft, expression, Want::Anything);
        draft.differs(entry.key(), "in 0.11 these maps did not need every key");
        let message = "in JSON, each of these objects must now have every attribute of the provider's schema";
        draft.error(entry.key(), message, "give `null` for those that are not set");
        return None;
    }
    draft.proves_legacy();
    draft.out.is_marked_modern |= !draft.is_in_json() && only_map(draft, expression).is_none();
    if let Some(map) = only_map(draft, expression) {
        let element = elements_of(draft, map);
        let code = draft.changed_code(map, |draft| W::expression(draft, map, Want::Anything));
        return Some(vec![Entry::block(name, &[], passed_on(&code, record, &element, 0))]);
    }
    let has_a_literal = expression.children().any(|item| item.kind() == Kind::Object);
    if !field.is_block() && !has_a_literal {
        let message = "an empty list removed all of these; today no blocks leave them as they are";
        draft.note(entry.key(), message, format!("to remove them all, write `{name} = []`"));
    }
    let mut each = draft.changed_code(expression, |draft| W::expression(draft, expression, Want::Anything));
    if draft.value_of(expression).is(Kinds::MAPPING) {
        each = Code::tuple([each]);
    }
    Some(vec![dynamic(name, each, record, &elements_of(draft, expression), 0)])
}

/// The reference in `"${var.map}"` or `["${var.map}"]`, for which one plain block will do.
fn only_map<'a>(draft: &Draft<'_, 'a>, expression: Node<'a>) -> Option<Node<'a>> {
    let mut elements = expression.children();
    let only = match (expression.kind(), elements.next(), elements.next()) {
        (Kind::Tuple, Some(only), None) => only,
        _ => expression,
    };
    (only.peel().kind() == Kind::Traversal && draft.value_of(only).is(Kinds::MAPPING)).then_some(only)
}

/// What each of the maps in `expression` may be.
fn elements_of<'a>(draft: &Draft<'_, 'a>, expression: Node<'a>) -> Value<'a> {
    let value = draft.value_of(expression);
    let element = if value.is(Kinds::MAPPING) { value } else { value.element() };
    // The keys that callers in this tree pass to a variable are not all that others may. The value of
    // a 0.11 variable says so itself.
    let is_open = || {
        let upstream = Upstream::of(draft.index, [draft.site(expression)]);
        upstream.references().any(|(_, reference, _)| reference.symbol.kind == SymbolKind::Variable)
    };
    if !draft.index.is_legacy(draft.module) && !element.is(Kinds::MAP) && is_open() {
        Value::unknown()
    } else {
        element
    }
}

fn dynamic(name: &str, each: Code, record: Record, element: &Value, depth: usize) -> Entry {
    let content = passed_on(&Code::name(&format!("{name}.value")), record, element, depth);
    Entry::block("dynamic", &[name], [Entry::argument("for_each", each), Entry::block("content", &[], content)])
}

/// The entries of a block that passes on each key that `map` may have.
fn passed_on(map: &Code, record: Record, element: &Value, depth: usize) -> Vec<Entry> {
    let is_flat = element.element().is(Kinds::PRIMITIVE);
    let (mut arguments, mut blocks) = (Vec::new(), Vec::new());
    for (name, field) in record.fields().filter(|(_, field)| field.can_be_set()) {
        let known = element.fields().map(|fields| fields.get(name));
        if matches!(known, Some(None)) || is_flat && !Ty::of_field(field).is_primitive() {
            continue;
        }
        let read = |default| match known {
            Some(_) if !element.has(Traits::RAGGED) => Code::name(&format!("{}.{name}", map.text())),
            _ => Code::call("lookup", [map.clone(), Code::string(name), Code::name(default)]),
        };
        match field.nested().filter(|_| field.is_block()) {
            None => arguments.push(Entry::argument(name, read("null"))),
            Some(nested) if depth < MAX_NESTING => {
                let inner = known.flatten().cloned().unwrap_or_else(Value::unknown);
                let inner = if inner.is(Kinds::MAPPING) { inner } else { inner.element() };
                let each = Code::name(&format!("flatten([{}])", read("[]").text()));
                blocks.push(dynamic(name, each, nested, &inner, depth + 1));
            }
            Some(_) => {}
        }
    }
    arguments.append(&mut blocks);
    arguments
}
