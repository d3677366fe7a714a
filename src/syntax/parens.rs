//! The one place that decides whether an expression needs parentheses where it is put.

use super::lexer::{self, TokenKind};
use super::{Kind, Node, Role};

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Conditional,
    Binary(u8),
    Unary,
    /// A traversal with a splat, which would swallow any step put after it.
    Splat,
    Atom,
    /// A string or number, which alone can be an object's key as it is.
    Literal,
}

impl Binding {
    pub fn of(node: Node) -> Self {
        match node.kind() {
            Kind::Conditional => Self::Conditional,
            Kind::Binary(operator) => Self::Binary(operator.precedence()),
            Kind::Not | Kind::Negate => Self::Unary,
            Kind::Number if node.text().starts_with('-') => Self::Unary,
            Kind::Traversal if node.children().any(|step| matches!(step.kind(), Kind::Splat | Kind::LegacySplat)) => {
                Self::Splat
            }
            Kind::Number | Kind::String | Kind::Template | Kind::Paren => Self::Literal,
            _ => Self::Atom,
        }
    }
}

/// What a position asks of the expression put in it.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    loosest: Binding,
    /// A line break here ends the argument or item.
    ends_at_line_break: bool,
}

impl Slot {
    pub const OBJECT_KEY: Self = Self { loosest: Binding::Literal, ends_at_line_break: true };
    pub const OBJECT_VALUE: Self = Self { loosest: Binding::Conditional, ends_at_line_break: true };
    /// In a list, or among the arguments of a call.
    pub const ELEMENT: Self = Self::at_least(Binding::Conditional);
    /// Before `.name` or `[key]`.
    pub const BASE: Self = Self { loosest: Binding::Atom, ends_at_line_break: true };
    /// Before `?`.
    pub const CONDITION: Self = Self::at_least(Binding::Binary(0));

    pub const fn at_least(loosest: Binding) -> Self {
        Self { loosest, ends_at_line_break: false }
    }

    /// The position that `node` is in, once every `"${ }"` around it is gone.
    pub fn of(node: Node) -> Self {
        let loosest = match (node.parent().kind(), node.role()) {
            (Kind::Item, Role::Key) => Binding::Literal,
            (Kind::Traversal, Role::Base) => Binding::Atom,
            (Kind::Not | Kind::Negate, _) => Binding::Unary,
            (Kind::Binary(operator), Role::Left) => Binding::Binary(operator.precedence()),
            (Kind::Binary(operator), _) => Binding::Binary(operator.precedence() + 1),
            (Kind::Conditional, Role::Condition) => Self::CONDITION.loosest,
            _ => Binding::Conditional,
        };
        let enclosure = node.ancestors().skip(1).find_map(|outer| match outer.kind() {
            Kind::Attribute | Kind::Item => Some(true),
            Kind::Interpolation if outer.parent().wrapped().is_some() => None,
            Kind::Paren | Kind::Tuple | Kind::Call { .. } | Kind::For { .. } | Kind::Index => Some(false),
            Kind::Interpolation | Kind::IfDirective | Kind::ForDirective => Some(false),
            _ => None,
        });
        Self { loosest, ends_at_line_break: enclosure.unwrap_or(true) }
    }

    pub fn ends_at_line_break(self) -> bool {
        self.ends_at_line_break
    }

    /// Whether an expression spelled `text` must be put in parentheses here.
    pub fn needs_parens(self, binding: Binding, text: &str) -> bool {
        let opens_a_loop = text == "for" || text.starts_with("for.") || text.starts_with("for[");
        binding < self.loosest || opens_a_loop || self.ends_at_line_break && breaks_line(text)
    }
}

/// Whether `text` has a line break outside all of its own brackets.
fn breaks_line(text: &str) -> bool {
    if !text.contains('\n') {
        return false;
    }
    // Text that ends in a heredoc does not lex alone, and does need its line break.
    let Ok(tokens) = lexer::tokenize(text) else { return true };
    let mut depth = 0;
    tokens.iter().any(|token| {
        depth += token.kind.nesting();
        depth == 0 && token.kind == TokenKind::Newline
    })
}
