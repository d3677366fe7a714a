//! 0.11's templates in JSON, whose code stands behind a second level of escapes.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::Respelling;
use super::text::{Quoting, Reading, Strings};
use crate::syntax::literal::BOM;
use crate::syntax::{Edit, Kind, Node, Patch, Problem, Span, SyntaxError, Tree};

/// Respells each string of a `.tf.json` file that was a template.
pub fn respell(text: &str) -> Result<Respelling, SyntaxError> {
    let start = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let parsed = jsonc_parser::parse_to_ast(&text[start..], &Default::default(), &Default::default());
    let Some(Value::Object(root)) = parsed.ok().and_then(|parsed| parsed.value) else {
        return Err(Problem::Expected("a JSON object").at(Span::at(0)));
    };
    let mut out = Respelling::default();
    for property in
        root.properties.iter().filter(|block| !matches!(block.name.as_str(), "variable" | "terraform" | "//"))
    {
        respell_value(&property.value, property.name.as_str() == "output", start, &mut out)?;
    }
    Ok(out)
}

fn respell_value(value: &Value, is_in_output: bool, offset: usize, out: &mut Respelling) -> Result<(), SyntaxError> {
    match value {
        Value::Array(array) => {
            array.elements.iter().try_for_each(|element| respell_value(element, is_in_output, offset, out))?;
        }
        Value::Object(object) => {
            for property in &object.properties {
                let is_prose =
                    property.name.as_str() == "//" || is_in_output && property.name.as_str() == "description";
                if !is_prose {
                    respell_value(&property.value, is_in_output, offset, out)?;
                }
            }
        }
        Value::StringLit(string) if string.value.contains(['$', '%']) => {
            let span = Span::new(offset + string.start(), offset + string.end());
            let mut inner = Respelling::default();
            // Once JSON's escapes are undone, the text has none of its own, as in a heredoc.
            let (whole, quoting) = (Span::new(0, string.value.len()), Quoting::Heredoc { closed_inline: false });
            let mut strings = Strings::new(&string.value, &mut inner);
            strings.content(whole, quoting, Reading::Template).map_err(|error| error.problem.at(span))?;
            if let Some((new, _)) = Patch::apply(&string.value, &inner.literals).filter(|_| !inner.literals.is_empty())
            {
                out.literals.push(Edit::replace(span, quote(&new)));
            }
        }
        _ => {}
    }
    Ok(())
}

fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// `edit`, whose text is native code, as an edit of a JSON file.
pub fn embedded(tree: &Tree, edit: Edit) -> Edit {
    if !is_in_string(tree, edit.span) {
        return edit;
    }
    let quoted = quote(&edit.text);
    Edit::replace(with_whole_escapes(tree, edit.span), quoted[1..quoted.len() - 1].to_owned())
}

/// The native code in `span`, which is inside a string, with the [`embedded`] edits that lie in it.
pub fn native_excerpt<'e>(tree: &Tree, span: Span, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let escaped = Patch::excerpt(tree.text(), with_whole_escapes(tree, span), edits);
    serde_json::from_str(&format!("\"{escaped}\"")).unwrap_or(escaped)
}

pub fn is_in_string(tree: &Tree, span: Span) -> bool {
    let holds = |node: Node| node.kind() == Kind::Template && node.span().inside().contains(span);
    tree.node_at(span.start()).is_some_and(|node| node.ancestors().any(holds))
}

/// The span of a string inside a string starts after a backslash, and may end before a quote.
fn with_whole_escapes(tree: &Tree, span: Span) -> Span {
    let text = tree.text();
    let moved = |offset: usize| {
        let backslashes = text[..offset].bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 0 || !text[offset..].starts_with('"') {
            return offset;
        }
        let opens = tree.node_at(offset).is_some_and(|node| node.span().start() == offset);
        if opens { offset - 1 } else { offset + 1 }
    };
    Span::new(moved(span.start()), moved(span.end()))
}
