//! Where a call of a published module says which version it wants.

use crate::syntax::{Node, Place, Span, layout};
use crate::workspace::version::{Constraint, Range, Tag, is_commit};

#[derive(Clone)]
pub struct Pin<'a> {
    /// The string that holds it.
    pub node: Node<'a>,
    /// `None` if it is put together from parts.
    pub span: Option<Span>,
    pub text: String,
    pub spelling: Spelling,
}

#[derive(Clone)]
pub enum Spelling {
    Constraint(Constraint),
    Tag(Tag),
    /// A commit, and the tag that a comment on its line names.
    Commit(Option<(Tag, Span)>),
    /// A branch, or something that is no version.
    Other,
}

impl<'a> Pin<'a> {
    /// The `version` argument of a call of a registry's module.
    pub fn constraint(node: Node<'a>) -> Self {
        let text = node.string().unwrap_or_default().into_owned();
        let spelling = Constraint::parse(&text).map_or(Spelling::Other, Spelling::Constraint);
        Self { node, span: Some(node.peel().name_span()), text, spelling }
    }

    /// The value of `?ref=` or `?version=`, which is at `span` of `node`.
    pub fn in_address(node: Node<'a>, span: Option<Span>, text: &str, is_registry: bool) -> Self {
        let spelling = match is_registry {
            true => Constraint::parse(text).map(Spelling::Constraint),
            false if is_commit(text) => Some(Spelling::Commit(tag_in_comment(node))),
            false => Tag::parse(text).map(Spelling::Tag),
        };
        Self { node, span, text: text.to_owned(), spelling: spelling.unwrap_or(Spelling::Other) }
    }

    pub fn place(&self) -> Place {
        Place { file: self.node.file(), span: self.span.unwrap_or(self.node.span()) }
    }

    /// The tag that it is, or that its comment names.
    pub fn tag(&self) -> Option<&Tag> {
        if let Spelling::Tag(tag) | Spelling::Commit(Some((tag, _))) = &self.spelling { Some(tag) } else { None }
    }

    /// The versions that the call may be at.
    pub fn versions(&self) -> Option<Range> {
        match &self.spelling {
            Spelling::Constraint(constraint) => Some(constraint.range.clone()),
            _ => self.tag().map(|tag| Range::exactly(tag.version.clone())),
        }
    }
}

/// The first version in the comment that ends the line of `node`, as in `# v1.2.3` or `# tag=1.2.3`.
fn tag_in_comment(node: Node) -> Option<(Tag, Span)> {
    let (tree, end) = (node.tree(), node.span().end());
    let comment = *tree.comments_in(Span::new(end, layout::line_end(tree.text(), end))).first()?;
    let text = comment.of(tree.text());
    let words = text.split(|c: char| c.is_whitespace() || "#=:,;()*".contains(c));
    words.map(|word| word.trim_matches(['/', '.'])).filter(|word| word.contains(['.', 'v'])).find_map(|word| {
        let start = comment.start() + text.find(word)?;
        Some((Tag::parse(word)?, Span::new(start, start + word.len())))
    })
}
