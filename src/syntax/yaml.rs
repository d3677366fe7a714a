//! Lowers YAML to the same tree as HCL, so that the keys of an Atmos stack are entries like any other.

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::error::MAX_DEPTH;
use super::literal::BOM;
use super::tree::Builder;
use super::{Kind, Problem, Role, Span, SyntaxError};

type Result<T> = std::result::Result<T, SyntaxError>;

struct Value {
    kind: Kind,
    span: Span,
    /// The elements of a list, or the keys and values of a map in turn.
    parts: Vec<Value>,
}

/// The entries of all documents of the file become those of one body.
pub fn documents(builder: &mut Builder) -> Result<()> {
    let documents = parse(builder.text)?;
    builder.open(Kind::Body, Role::Root, Span::new(0, builder.text.len()));
    documents.iter().filter(|document| document.kind == Kind::Object).for_each(|document| entries(builder, document));
    builder.close();
    Ok(())
}

fn parse(text: &str) -> Result<Vec<Value>> {
    let content = text.trim_start_matches(BOM);
    // The parser counts characters.
    let offsets: Vec<usize> = content.char_indices().map(|(offset, _)| offset + text.len() - content.len()).collect();
    let offset = |index: usize| offsets.get(index).copied().unwrap_or(text.len());
    let (mut documents, mut open) = (Vec::new(), Vec::<Value>::new());
    for event in Parser::new_from_str(content) {
        let (event, at) =
            event.map_err(|error| Problem::Expected("valid YAML").at(Span::at(offset(error.marker().index()))))?;
        let span = Span::new(offset(at.start.index()), offset(at.end.index()));
        let leaf = |kind, span| Value { kind, span, parts: Vec::new() };
        let value = match event {
            Event::MappingStart(..) | Event::SequenceStart(..) if open.len() == MAX_DEPTH => {
                return Err(Problem::TooDeep.at(span));
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(leaf(
                    if matches!(event, Event::MappingStart(..)) { Kind::Object } else { Kind::Tuple },
                    span,
                ));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                let Some(value) = open.pop() else { continue };
                Value { span: value.span.through(value.parts.last().map_or(span, |last| last.span)), ..value }
            }
            Event::Scalar(scalar, style, _, tag) => {
                let kind = if tag.is_some() || scalar.contains("{{") || scalar.starts_with("ENC[") {
                    Kind::Name
                } else {
                    kind_of(&scalar, style)
                };
                let start = span.start() + usize::from(style == ScalarStyle::SingleQuoted);
                // The parser's span of a quoted string takes in what follows it on the line.
                let quote = span.of(text).chars().next().filter(|first| matches!(first, '"' | '\''));
                let end =
                    quote.and_then(|quote| Some(span.of(text).get(1..)?.find(quote)? + 1 + usize::from(quote == '"')));
                let is_plain_text = kind != Kind::Name && !scalar.contains(['"', '\'']);
                leaf(kind, end.filter(|_| is_plain_text).map_or(span, |end| Span::new(start, span.start() + end)))
            }
            Event::Alias(_) => leaf(Kind::Name, span),
            _ => continue,
        };
        open.last_mut().map_or(&mut documents, |holder| &mut holder.parts).push(value);
    }
    Ok(documents)
}

/// [`Kind::Name`] is for a value that is not known: an alias, a function of Atmos, a template, or a secret.
fn kind_of(scalar: &str, style: ScalarStyle) -> Kind {
    match (style, scalar) {
        (ScalarStyle::Plain, "" | "~" | "null") => Kind::Null,
        (ScalarStyle::Plain, "true" | "false") => Kind::Bool,
        (ScalarStyle::Plain, _) if scalar.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()) => {
            if scalar.parse::<f64>().is_ok() {
                Kind::Number
            } else {
                Kind::Word
            }
        }
        _ => Kind::Word,
    }
}

fn entries(builder: &mut Builder, map: &Value) {
    for [key, value] in map.parts.as_chunks().0 {
        builder.open(Kind::Item, Role::Member, key.span.through(value.span));
        builder.leaf(Kind::Word, Role::Key, key.span);
        lower(builder, value, Role::Value);
        builder.close();
    }
}

fn lower(builder: &mut Builder, value: &Value, role: Role) {
    builder.open(value.kind, role, value.span);
    match value.kind {
        Kind::Object => entries(builder, value),
        _ => value.parts.iter().for_each(|element| lower(builder, element, Role::Member)),
    }
    builder.close();
}
