//! Code that stands inside a heredoc or template, as in Terragrunt's `generate` blocks.

use crate::syntax::{Kind, Node, Role, Span, layout};

/// The code that `template` produces, at the offsets that it has in the template's own file.
///
/// All around it is blank. An interpolation becomes a name of the same length, and both branches of
/// a directive stay. `None` for a quoted string with escapes, which cannot keep its offsets.
pub fn view(template: Node) -> Option<String> {
    let text = template.tree().text();
    let content = match template.kind() {
        Kind::Heredoc if template.role() == Role::Root => template.span(),
        Kind::Heredoc => {
            let marker = layout::line_start(text, template.span().end().saturating_sub(1));
            Span::new(layout::next_line(text, template.span().start()), marker)
        }
        Kind::String | Kind::Template if !template.text().contains('\\') => template.span().inside(),
        _ => return None,
    };
    let blank = |byte: u8| if byte == b'\n' { byte } else { b' ' };
    let mut view: Vec<u8> = text.bytes().take(content.end()).map(blank).collect();
    let is_part = |node: &Node| node.ancestors().take_while(|&outer| outer != template).all(is_template_part);
    let mut pieces: Vec<Node> = template.descendants().skip(1).filter(is_part).collect();
    pieces.extend(pieces.is_empty().then_some(template));
    for piece in pieces {
        // A template with no parts stands for itself, without its quotes or markers.
        let span = Span::new(piece.span().start().max(content.start()), piece.span().end().min(content.end()));
        let is_alone_on_its_line = || {
            let line = Span::new(layout::line_start(text, span.start()), layout::line_end(text, span.end()));
            line.of(text).trim() == piece.text()
        };
        match piece.kind() {
            Kind::IfDirective | Kind::ForDirective => {}
            Kind::Interpolation if is_alone_on_its_line() => {}
            Kind::Interpolation => view.get_mut(span.range())?.fill(b'_'),
            _ => view.get_mut(span.range())?.copy_from_slice(span.of(text).as_bytes()),
        }
    }
    // The spare byte of an escape goes outside the quote, so that `"$${a}"` is still `a` alone.
    let view = String::from_utf8(view).ok()?.replace("\"$${", " \"${").replace("$${", " ${").replace("%%{", " %{");
    Some(view)
}

fn is_template_part(node: Node) -> bool {
    matches!(node.kind(), Kind::Text | Kind::Interpolation | Kind::IfDirective | Kind::ForDirective)
}
