//! Puts code on one line, for use inside a string.

use super::Code;
use super::code::{expression_in, parse_expression};
use crate::syntax::{Edit, Kind, Patch, layout, literal};

/// `code` on one line, without its comments. `None` if it has a heredoc that is not plain text.
pub fn without_line_breaks(code: &Code) -> Option<Code> {
    if !code.text().contains('\n') {
        return Some(code.clone());
    }
    let tree = parse_expression(code.text()).ok()?;
    let expression = expression_in(&tree);
    let mut strings = Vec::new();
    for heredoc in expression.descendants().filter(|node| node.kind() == Kind::Heredoc) {
        if heredoc.text().starts_with("<<-") || heredoc.children().next().is_some() {
            return None;
        }
        let lines = heredoc.text().get(heredoc.text().find('\n')? + 1..=heredoc.text().rfind('\n')?)?;
        strings.push(Edit::replace(heredoc.span(), format!("\"{}\"", escape_template_text(lines))));
    }
    let tree = parse_expression(&Patch::excerpt(tree.text(), expression.span(), &strings)).ok()?;
    Code::parse(&layout::on_one_line(expression_in(&tree))).ok()
}

/// The literal text of a heredoc or a JSON string, for use between quotes.
pub fn escape_template_text(text: &str) -> String {
    literal::escape(&text.replace("$${", "${").replace("%%{", "%{"))
}
