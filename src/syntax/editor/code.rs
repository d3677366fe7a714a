//! An expression that is on its way into a file.

use super::entry::{self, Entry};
use super::{extent, json};
use crate::syntax::layout::{formatted, indentation};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{self, FileId, Grammar, Kind, Node, Problem, Span, SyntaxError, Tree, literal};

/// A whole expression, in the plain style. The editor gives it the indentation, line endings and
/// parentheses of the place where it is put.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    text: String,
    binding: Binding,
    /// It ends in a heredoc or a line comment, so nothing may follow on its last line.
    ends_line: bool,
}

const OPENING: &str = "x = (";

impl Code {
    /// Reads one expression and formats it. An error's span is in `text`.
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let tree = parse_expression(text)?;
        let value = expression_in(&tree);
        // `terraform fmt` takes the quotes off `"${x}"`.
        if let Some(inner) = value.wrapped().filter(|_| tree.comments().is_empty()) {
            return Self::parse(inner.text());
        }
        let ends_in_comment = tree.has_comment_in(Span::new(value.span().end(), tree.text().len()));
        let ends_line = ends_in_comment || extent::ends_in_heredoc(value);
        Ok(Self { text: formatted(text), binding: Binding::of(value), ends_line })
    }

    /// A copy of an expression, with the comments inside it.
    pub fn of(node: Node) -> Self {
        if node.tree().is_json() {
            return json::read(node);
        }
        Self::spelled(node, node.text())
    }

    /// A copy of an expression, with those of `edits` that lie in it.
    pub fn edited<'e>(node: Node, edits: impl IntoIterator<Item = &'e crate::syntax::Edit>) -> Self {
        Self::spelled(node, &crate::syntax::Patch::excerpt(node.tree().text(), node.span(), edits))
    }

    /// `node`, with `text` as its text.
    pub(super) fn spelled(node: Node, text: &str) -> Self {
        let file = node.tree().text();
        let text = node.tree().style().to_plain(text, indentation(file, node.span().start()));
        Self { text, binding: Binding::of(node), ends_line: extent::ends_in_heredoc(node) }
    }

    pub fn string(text: &str) -> Self {
        Self { text: literal::quote(text), binding: Binding::Literal, ends_line: false }
    }

    /// A keyword, a name or a reference, which must be valid as it is.
    pub fn name(name: &str) -> Self {
        Self::atom(name.to_owned())
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Code>) -> Self {
        let arguments: Vec<String> = arguments.into_iter().map(|argument| argument.fitted(Slot::ELEMENT)).collect();
        Self::atom(format!("{function}({})", arguments.join(", ")))
    }

    /// An object with one item a line.
    pub fn object(items: impl IntoIterator<Item = Entry>) -> Self {
        Self::atom(entry::enclosed(Kind::Object, items))
    }

    /// A list: on one line if it is short, and else with one element a line.
    pub fn tuple(elements: impl IntoIterator<Item = Code>) -> Self {
        const MAX_WIDTH: usize = 60;
        let elements: Vec<Code> = elements.into_iter().collect();
        let line = elements.iter().map(|element| element.fitted(Slot::ELEMENT)).collect::<Vec<_>>().join(", ");
        if line.len() <= MAX_WIDTH && !line.contains('\n') {
            return Self::atom(format!("[{line}]"));
        }
        Self::atom(entry::enclosed(Kind::Tuple, elements.into_iter().map(Entry::element)))
    }

    pub(super) fn atom(text: String) -> Self {
        Self { text, binding: Binding::Atom, ends_line: false }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, with the parentheses that it needs in `slot`. More code can follow it at once.
    pub fn fitted(&self, slot: Slot) -> String {
        let line_break = if self.ends_line { "\n" } else { "" };
        if slot.needs_parens(self.binding, &self.text) || self.ends_line && slot.ends_at_line_break() {
            format!("({}{line_break})", self.text)
        } else {
            format!("{}{line_break}", self.text)
        }
    }

    /// The text as a value that is last on its line, where a heredoc needs no parentheses.
    pub(super) fn fitted_at_line_end(&self) -> String {
        if self.ends_line && self.binding == Binding::Atom && self.text.starts_with("<<") && self.is_one_heredoc() {
            self.text.clone()
        } else {
            self.fitted(Slot::OBJECT_VALUE)
        }
    }

    fn is_one_heredoc(&self) -> bool {
        parse_expression(&self.text)
            .is_ok_and(|tree| expression_in(&tree).kind() == Kind::Heredoc && expression_in(&tree).text() == self.text)
    }
}

/// A tree for [`expression_in`]. An error's span is in `text`.
pub(super) fn parse_expression(text: &str) -> Result<Tree, SyntaxError> {
    let in_text = |offset: usize| Span::at(offset.saturating_sub(OPENING.len()).min(text.len()));
    // Alone, the text cannot close the parenthesis that is put around it.
    syntax::lexer::tokenize(&format!("{text}\n"))?;
    let tree = syntax::parse(FileId(0), format!("{OPENING}{text}\n)\n").into(), Grammar::Hcl);
    tree.map_err(|error| match error.problem {
        Problem::Grammar(_) => Problem::Expected("one expression").at(in_text(error.span.start())),
        problem => problem.at(in_text(error.span.start())),
    })
}

pub(super) fn expression_in(tree: &Tree) -> Node<'_> {
    let parenthesis = tree.root().descendants().find(|node| node.kind() == Kind::Paren);
    parenthesis.map_or(tree.root(), Node::value)
}
