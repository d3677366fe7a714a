//! An expression that the user gives on the command line or in a migration file.

use std::sync::Arc;

use crate::syntax::parens::Slot;
use crate::syntax::{self, Code, FileId, Grammar, Node, Tree};

const LEAD: &str = "_ = ";

/// One parsed expression, in no file.
#[derive(Clone, Debug)]
pub struct Snippet(Arc<Tree>);

impl Snippet {
    pub fn parse(text: &str) -> Result<Self, BadText> {
        let in_text = |offset: usize| offset.saturating_sub(LEAD.len());
        if text.trim().is_empty() {
            return Err(BadText::new(text, 0, "expected an expression"));
        }
        let tree = syntax::parse(FileId(u32::MAX), format!("{LEAD}{text}\n").into(), Grammar::Hcl)
            .map_err(|error| BadText::new(text, in_text(error.span.start()), error.to_string()))?;
        let snippet = Self(Arc::new(tree));
        let end = in_text(snippet.node().span().end());
        match text.get(end..).unwrap_or_default().trim_start() {
            "" => Ok(snippet),
            rest => Err(BadText::new(text, text.len() - rest.len(), "expected one expression, and nothing after it")),
        }
    }

    pub fn of(code: &Code) -> Option<Self> {
        Self::parse(code.text()).or_else(|_| Self::parse(&code.fitted(Slot::OBJECT_VALUE))).ok()
    }

    pub fn node(&self) -> Node<'_> {
        let root = self.0.root();
        root.value_of("_").unwrap_or(root)
    }

    pub fn text(&self) -> &str {
        self.node().text()
    }

    /// Where one of a snippet's nodes starts in the text that was parsed.
    pub fn offset_of(node: Node) -> usize {
        node.span().start().saturating_sub(LEAD.len())
    }
}

/// Text that cannot be used, shown with a caret under the place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}\n\n{}", self.excerpt())]
pub struct BadText {
    text: String,
    pub offset: usize,
    pub message: String,
}

impl BadText {
    pub fn new(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { text: text.to_owned(), offset, message: message.into() }
    }

    pub fn is_of(&self, text: &str) -> bool {
        self.text == text
    }

    /// The same fault, in a text of the same length that the user knows better.
    pub fn of(self, text: &str) -> Self {
        Self { text: text.to_owned(), ..self }
    }

    /// The same fault, in a text that ends with this one.
    pub fn within(self, whole: &str) -> Self {
        Self { offset: self.offset + whole.len().saturating_sub(self.text.len()), ..self }.of(whole)
    }

    fn excerpt(&self) -> String {
        let (before, after) = self.text.split_at_checked(self.offset).unwrap_or((&self.text, ""));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let line = format!("{before}{}", after.lines().next().unwrap_or_default()).replace(char::is_control, " ");
        format!("    {line}\n    {}^", " ".repeat(before.chars().count()))
    }
}
