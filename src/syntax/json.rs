//! Lowers Terraform's JSON syntax to the same tree as the native syntax.

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::literal::BOM;
use super::tree::Builder;
use super::{Kind, Problem, Role, Span, SyntaxError, native};

type Result<T> = std::result::Result<T, SyntaxError>;

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// What the strings under a key mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strings {
    Data,
    Templates,
    Code,
}

impl Strings {
    /// In the argument `name` of a top-level block.
    pub fn in_argument(block_type: &str, name: &str) -> Self {
        match (block_type, name) {
            ("variable", "default" | "description") | ("output", "description") | ("terraform", _) => Self::Data,
            ("variable", "type") | ("moved" | "removed" | "import", "from" | "to") | (_, "depends_on") => Self::Code,
            ("run", "expect_failures") | ("override_resource" | "override_data" | "override_module", "target") => {
                Self::Code
            }
            _ => Self::Templates,
        }
    }

    /// Under a key at any depth.
    pub fn under(self, key: &str) -> Self {
        if key == "replace_triggered_by" { Self::Code } else { self }
    }
}

pub fn blocks(builder: &mut Builder) -> Result<()> {
    document(builder, |builder, property| {
        let labels = match property.name.as_str() {
            "//" => return Ok(()),
            "resource" | "data" | "ephemeral" | "list" | "action" => 2,
            "variable" | "output" | "module" | "provider" | "check" | "run" | "mock_provider" => 1,
            _ => 0,
        };
        block(builder, &mut vec![property], &property.value, labels)
    })
}

pub(super) fn values(builder: &mut Builder, strings: Strings) -> Result<()> {
    document(builder, |builder, property| entry(builder, Kind::Attribute, property, strings))
}

fn document(builder: &mut Builder, each: impl Fn(&mut Builder, &ObjectProp) -> Result<()>) -> Result<()> {
    let view = builder.text.strip_prefix(BOM).map(|rest| format!("   {rest}"));
    let parsed =
        jsonc_parser::parse_to_ast(view.as_deref().unwrap_or(builder.text), &CollectOptions::default(), &STRICT)
            .map_err(|error| Problem::Expected("valid JSON").at(Span::at(error.range().start)))?;
    let Some(Value::Object(root)) = parsed.value else {
        return Err(Problem::Expected("a JSON object").at(Span::at(0)));
    };
    builder.open(Kind::Body, Role::Root, Span::new(0, builder.text.len()));
    root.properties.iter().try_for_each(|property| each(builder, property))?;
    builder.close();
    Ok(())
}

fn span(node: &impl Ranged) -> Span {
    Span::new(node.start(), node.end())
}

/// Descends through `labels` levels of keys, collected in `header`, to the bodies of blocks.
fn block<'v>(
    builder: &mut Builder,
    header: &mut Vec<&'v ObjectProp<'v>>,
    value: &'v Value,
    labels: usize,
) -> Result<()> {
    match value {
        Value::Array(blocks) => blocks.elements.iter().try_for_each(|value| block(builder, header, value, labels)),
        Value::Object(body) if labels == 0 => block_body(builder, header, body),
        Value::Object(level) => level.properties.iter().try_for_each(|label| {
            header.push(label);
            block(builder, header, &label.value, labels - 1)?;
            header.pop();
            Ok(())
        }),
        _ => Ok(()),
    }
}

fn block_body(builder: &mut Builder, header: &[&ObjectProp], body: &Object) -> Result<()> {
    builder.open(Kind::Block, Role::Member, span(body));
    for (position, word) in header.iter().enumerate() {
        builder.leaf(Kind::Word, if position == 0 { Role::Key } else { Role::Label }, span(&word.name));
    }
    builder.open(Kind::Body, Role::Value, span(body));
    for property in body.properties.iter().filter(|property| property.name.as_str() != "//") {
        let strings = Strings::in_argument(header[0].name.as_str(), property.name.as_str());
        entry(builder, Kind::Attribute, property, strings)?;
    }
    builder.close();
    builder.close();
    Ok(())
}

fn entry(builder: &mut Builder, kind: Kind, property: &ObjectProp, strings: Strings) -> Result<()> {
    builder.open(kind, Role::Member, span(property));
    string(builder, span(&property.name), Role::Key, strings)?;
    let strings = strings.under(property.name.as_str());
    value(builder, &property.value, Role::Value, strings)?;
    builder.close();
    Ok(())
}

fn value(builder: &mut Builder, node: &Value, role: Role, strings: Strings) -> Result<()> {
    match node {
        Value::NullKeyword(_) => builder.leaf(Kind::Null, role, span(node)),
        Value::BooleanLit(_) => builder.leaf(Kind::Bool, role, span(node)),
        Value::NumberLit(_) => builder.leaf(Kind::Number, role, span(node)),
        Value::StringLit(_) => string(builder, span(node), role, strings)?,
        Value::Array(array) => {
            builder.open(Kind::Tuple, role, span(node));
            array.elements.iter().try_for_each(|element| value(builder, element, Role::Member, strings))?;
            builder.close();
        }
        Value::Object(object) => {
            builder.open(Kind::Object, role, span(node));
            for property in &object.properties {
                // The address in a test's nested `override_*` block.
                let is_override = object.get("values").or(object.get("outputs")).is_some();
                let is_address = strings == Strings::Templates && property.name.as_str() == "target" && is_override;
                entry(builder, Kind::Item, property, if is_address { Strings::Code } else { strings })?;
            }
            builder.close();
        }
    }
    Ok(())
}

fn string(builder: &mut Builder, span: Span, role: Role, strings: Strings) -> Result<()> {
    let raw = span.inside().of(builder.text);
    match strings {
        Strings::Code if role != Role::Key => native::quoted_code(builder, role, span),
        Strings::Templates if raw.contains("${") || raw.contains("%{") => {
            native::template(builder, &without_escapes(raw), span.start() + 1, role)?;
        }
        _ => builder.leaf(Kind::String, role, span),
    }
    Ok(())
}

/// Undoes JSON's escapes without changing the length, so that the code in `${ }` can be read in
/// place. An escaped quote keeps its spare byte on the outside of the string that it delimits.
fn without_escapes(raw: &str) -> String {
    let mut view = String::with_capacity(raw.len());
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            view.push(character);
            continue;
        }
        let opens = view.ends_with(['(', '[', '{', ',', '=', '?', ':', ' ']);
        view.push_str(match characters.next() {
            Some('"') if opens => " \"",
            Some('"') => "\" ",
            Some('n' | 'r' | 't') => "  ",
            Some('u') => match characters.as_str().get(..4) {
                // Go's encoder escapes the characters of these operators.
                Some(code @ ("003c" | "003e" | "0026")) => {
                    characters.nth(3);
                    match code {
                        "003c" => "     <",
                        "003e" => "     >",
                        _ if view.ends_with('&') => "&     ",
                        _ => "     &",
                    }
                }
                _ => "__",
            },
            _ => "__",
        });
    }
    view
}
