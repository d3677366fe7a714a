//! Blocks that were given as a computed list of maps.

use super::coerce::Want;
use super::rewriter::Rewriter;
use super::stringify::Purpose;
use crate::analysis::{Kinds, SymbolKind, Traits, Ty, Upstream, Value};
use crate::schema::Record;
use crate::syntax::{Node, layout};

/// Some schemas nest a block in itself a dozen levels deep.
const MAX_NESTING: usize = 3;

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn as_dynamic(&mut self, entry: Node<'a>, record: Record<'a>) {
        self.proves_legacy();
        self.is_marked_modern = true;
        let (name, text, value) = (entry.name(), entry.tree().text(), self.value_of(entry.value()));
        let styled = |lines: String| layout::in_style(text, layout::indentation(text, entry.span().start()), &lines);
        self.replace(
            entry.key().span().through(entry.key().span().until(entry.value().span())),
            styled(format!("dynamic \"{name}\" {{\n  for_each = ")),
        );
        let mark = self.mark();
        self.expression(entry.value(), Want::Anything);
        for (name, _) in record
            .fields()
            .filter(|(_, field)| self.is_legacy && Ty::of_field(*field) == Ty::String)
            .collect::<Vec<_>>()
        {
            self.stringify_key(entry.value(), Purpose::Digits, Some(name));
        }
        let is_one_map = value.is(Kinds::MAPPING);
        if is_one_map {
            self.surround(mark, entry.value().span(), "[", "]");
        }
        let element = if is_one_map { value } else { value.element() };
        // The keys that callers in this tree pass to a variable are not all that others may.
        let upstream = Upstream::of(self.index, [self.site(entry.value())]);
        let is_open = upstream.references().any(|(_, reference, _)| reference.symbol.kind == SymbolKind::Variable);
        let element = if is_open && !element.is(Kinds::MAP) { Value::unknown() } else { element };
        self.insert(entry.span().end(), styled(format!("\n\n  {}\n}}", indented(&content(name, record, &element, 0)))));
    }
}

/// A `content` block that passes on each key that the maps may have.
fn content(iterator: &str, record: Record, element: &Value, depth: usize) -> String {
    let is_flat = element.element().is(Kinds::PRIMITIVE);
    let mut arguments = Vec::new();
    let mut blocks = String::new();
    for (name, field) in record.fields().filter(|(_, field)| field.can_be_set()) {
        let known = element.fields().map(|fields| fields.get(name));
        let read = |default| match known {
            Some(Some(_)) if !element.has(Traits::RAGGED) => format!("{iterator}.value.{name}"),
            _ => format!("lookup({iterator}.value, \"{name}\", {default})"),
        };
        match field.nested().filter(|_| field.is_block()) {
            _ if matches!(known, Some(None)) || is_flat && !Ty::of_field(field).is_primitive() => {}
            None => arguments.push((name, read("null"))),
            Some(nested) if depth < MAX_NESTING => {
                let inner = known.flatten().cloned().unwrap_or_else(Value::unknown);
                let inner = if inner.is(Kinds::MAPPING) { inner } else { inner.element() };
                let body = indented(&format!(
                    "for_each = flatten([{}])\n\n{}",
                    read("[]"),
                    content(name, nested, &inner, depth + 1)
                ));
                blocks += &format!("\n\ndynamic \"{name}\" {{\n  {body}\n}}");
            }
            Some(_) => {}
        }
    }
    let width = arguments.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines: String = arguments.iter().map(|(name, value)| format!("\n{name:width$} = {value}")).collect();
    format!("content {{{}\n}}", indented(&(lines + &blocks)))
}

fn indented(lines: &str) -> String {
    lines.replace('\n', "\n  ").replace("\n  \n", "\n\n")
}
