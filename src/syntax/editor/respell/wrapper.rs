//! Takes the `"${ }"` off an expression.

use crate::syntax::editor::extent::ends_in_heredoc;
use crate::syntax::literal::continues_identifier;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Edit, Kind, Node, Role, Span};

/// The expression inside every layer of `"${ }"`.
pub fn innermost(node: Node<'_>) -> Node<'_> {
    node.wrapped().map_or(node, innermost)
}

/// Removes every layer of `wrapper`, from an expression that holds together as `binding` says.
pub fn unwrap(wrapper: Node, binding: Binding) -> Vec<Edit> {
    let (text, inner) = (wrapper.tree().text(), innermost(wrapper));
    let opening = Span::new(wrapper.span().start(), inner.span().start());
    let closing = Span::new(inner.span().end(), wrapper.span().end());

    // The white space and comments inside the braces.
    let (mut before, mut after) = (String::new(), String::new());
    let mut layer = wrapper;
    while let Some(content) = layer.wrapped() {
        before.push_str(text[layer.span().start() + 3..content.span().start()].trim_start_matches('~'));
        let trailing = &text[content.span().end()..layer.span().end() - 2];
        after.insert_str(0, trailing.strip_suffix('~').unwrap_or(trailing));
        layer = content;
    }
    let comments = || [opening, closing].into_iter().flat_map(|gap| wrapper.tree().comments_in(gap));
    let needs_line_break = after.contains('\n') && ends_in_heredoc(inner)
        || comments().next().is_some() && (before.contains('\n') || after.contains('\n'));

    let (open, close) = if needs_line_break || Slot::of(wrapper).needs_parens(binding, inner.text()) {
        let kept = |gap: &str, trimmed: &str| if gap.contains('\n') { gap.to_owned() } else { trimmed.to_owned() };
        (format!("({}", kept(&before, before.trim_start())), format!("{})", kept(&after, after.trim_end())))
    } else {
        // Without the quotes, touching tokens would become one.
        let (previous, next) = (&text[..opening.start()], &text[closing.end()..]);
        let joins_previous = previous.ends_with(|c| continues_identifier(c) && c != '-')
            || previous.ends_with('-') && previous[..previous.len() - 1].ends_with(continues_identifier);
        let joins_next = next.starts_with(continues_identifier)
            || next.starts_with('.')
                && inner.text().ends_with(|c: char| c.is_ascii_digit())
                && !next[1..].starts_with(|c: char| c.is_alphabetic() || c == '.');
        let space = |needed| if needed { " " } else { "" };
        ([space(joins_previous), before.trim_start()].concat(), [after.trim_end(), space(joins_next)].concat())
    };
    respaced(wrapper, inner, Edit::replace(opening, open), Edit::replace(closing, close))
}

/// Removes the spaces that `terraform fmt` wants beside a quote or after `${`, and not otherwise.
fn respaced(wrapper: Node, inner: Node, open: Edit, mut close: Edit) -> Vec<Edit> {
    let text = wrapper.tree().text();
    let spaces_at = |offset: usize| Span::new(offset, text.len() - text[offset..].trim_start_matches(' ').len());
    // The wrappers that this one is the start of are going too.
    let mut start = wrapper.span().start();
    for outer in wrapper.ancestors().filter(|outer| outer.kind() == Kind::Template) {
        let is_at_start = outer.wrapped().is_some_and(|content| content.span().start() == start);
        if is_at_start && !outer.tree().has_comment_in(Span::new(outer.span().start(), start)) {
            start = outer.span().start();
        }
    }
    let before = text[..start].trim_end_matches(' ');
    if wrapper.role() == Role::Base && text[spaces_at(close.span.end()).end()..].starts_with('[') {
        close.span = close.span.through(spaces_at(close.span.end()));
    }
    let follows_keyword = ends_in_keyword(before);
    let opens_paren = open.text.chars().chain(inner.text().chars()).next() == Some('(');
    let after_keyword =
        (follows_keyword && opens_paren && before.len() < start).then(|| Edit::delete(Span::new(before.len(), start)));
    let is_a_sign = open.text.starts_with('(') && !open.text.trim_end_matches(' ').ends_with("*/")
        || open.text.is_empty() && !before.ends_with("${") && !before.ends_with("*/") && !follows_keyword;
    let after_sign =
        (inner.text().starts_with("- ") && is_a_sign).then(|| Edit::delete(spaces_at(inner.span().start() + 1)));
    [open, close].into_iter().chain(after_keyword).chain(after_sign).collect()
}

/// `terraform fmt` takes `in` and `if` before a parenthesis for a call, and allows no space between.
pub(super) fn ends_in_keyword(text: &str) -> bool {
    ["in", "if"]
        .iter()
        .any(|keyword| text.strip_suffix(keyword).is_some_and(|rest| !rest.ends_with(continues_identifier)))
}
