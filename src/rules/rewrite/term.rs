//! An expression as a pattern sees it: without its wrappers, and with `a.b` as a part of `a.b.c`.

use std::fmt::Write;

use crate::syntax::{Kind, Node, Role, Span, literal};

/// An expression, or the start of a traversal.
#[derive(Clone, Copy, PartialEq)]
pub struct Term<'a> {
    pub node: Node<'a>,
    /// How many of a traversal's steps belong to it.
    steps: usize,
}

impl<'a> Term<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let node = node.peel();
        Self { node, steps: node.all(Role::Step).count() }
    }

    pub fn is_whole(self) -> bool {
        self == Self::of(self.node)
    }

    pub fn steps(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.node.all(Role::Step).take(self.steps)
    }

    /// Its parts, in the order in which they are written.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let count = if self.node.kind() == Kind::Traversal { self.steps + 1 } else { usize::MAX };
        self.node.children().take(count)
    }

    /// The traversal without its last `count` steps. `None` if those are not applied to the rest
    /// as a whole, but to each of its elements, as `.c` is in `a[*].b.c`.
    pub fn without_last(self, count: usize) -> Option<Self> {
        let steps = self.steps.checked_sub(count)?;
        let Some(next) = self.steps().nth(steps) else { return Some(self) };
        let mut open_splats = 0usize;
        for step in self.steps().take(steps + 1) {
            open_splats -= usize::from(step.ends_legacy_splat() && open_splats > 0);
            open_splats += usize::from(step != next && is_splat(step));
        }
        match steps {
            0 => Some(Self::of(self.node.children().next()?)),
            _ => (open_splats == 0).then_some(Self { steps, ..self }),
        }
    }

    pub fn span(self) -> Span {
        self.steps().last().map_or(self.node.span(), |last| self.node.span().through(last.span()))
    }

    pub fn text(self) -> &'a str {
        self.span().of(self.node.tree().text())
    }

    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let span = self.span();
        self.node.descendants().filter(move |node| span.contains(node.span()))
    }

    /// A text that two terms share if they differ only in layout, comments, wrappers and quotes.
    pub fn canonical(self) -> String {
        let mut text = String::new();
        self.write_canonical(&mut text);
        text
    }

    fn write_canonical(self, text: &mut String) {
        let _ = match word_of(self.node) {
            Some(word) => write!(text, "{word:?}"),
            None => write!(text, "{}(", head_of(self.node)),
        };
        if word_of(self.node).is_none() {
            for child in self.children() {
                let _ = write!(text, "{:?}=", child.role());
                Self::of(child).write_canonical(text);
            }
            text.push(')');
        }
    }
}

fn is_splat(step: Node) -> bool {
    matches!(step.kind(), Kind::Splat | Kind::LegacySplat)
}

/// The text of a word, a constant string, or a step by name, however it is quoted.
pub fn word_of(node: Node<'_>) -> Option<std::borrow::Cow<'_, str>> {
    // After `.*`, a bracket means something other than a dot.
    node.step_key().filter(|_| !node.ends_legacy_splat()).unwrap_or(node).string()
}

/// What tells a node from others, its children aside.
pub fn head_of(node: Node) -> String {
    let text = node.text();
    match node.kind() {
        Kind::Name | Kind::Bool | Kind::Number | Kind::LegacyIndex => format!("{:?} {text}", node.kind()),
        Kind::Text if node.parent().kind() == Kind::Template => format!("Text {:?}", literal::decode(text)),
        Kind::Text => format!("Text {:?}", text.replace("\r\n", "\n")),
        Kind::Interpolation => format!("Interpolation {} {}", text.starts_with("${~"), text.ends_with("~}")),
        // Their markers and indentation are not in the tree, and decide their value.
        Kind::Heredoc | Kind::IfDirective | Kind::ForDirective => format!("{:?}", text.replace("\r\n", "\n")),
        kind => format!("{kind:?}"),
    }
}
