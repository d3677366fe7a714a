//! What goes with a member of a body, object or list: its lines, its comma and its comments.

use crate::syntax::literal::BOM;
use crate::syntax::{Kind, Node, Span, Tree};

pub fn ends_in_heredoc(node: Node) -> bool {
    node.text().contains("<<")
        && node.descendants().any(|inner| inner.kind() == Kind::Heredoc && inner.span().end() == node.span().end())
}

fn comment_starting_at(tree: &Tree, offset: usize) -> Option<Span> {
    tree.comments_in(Span::at(offset).first_byte()).first().copied()
}

fn comment_ending_at(tree: &Tree, offset: usize) -> Option<Span> {
    tree.comments_in(Span::new(0, offset)).last().copied().filter(|comment| comment.end() == offset)
}

/// The first offset from `offset` on that is neither one of `blanks` nor in a comment.
fn skip(tree: &Tree, mut offset: usize, blanks: &[char]) -> usize {
    loop {
        offset = tree.text().len() - tree.text()[offset..].trim_start_matches(blanks).len();
        match comment_starting_at(tree, offset) {
            Some(comment) => offset = comment.end(),
            None => return offset,
        }
    }
}

/// The start of the line, if only comments stand between it and `offset`.
pub fn clear_line_start(tree: &Tree, mut offset: usize) -> Option<usize> {
    loop {
        let before = tree.text()[..offset].trim_end_matches([' ', '\t']);
        match comment_ending_at(tree, offset).or_else(|| comment_ending_at(tree, before.len())) {
            Some(comment) => offset = comment.start(),
            None => return (before.is_empty() || before == BOM || before.ends_with('\n')).then_some(before.len()),
        }
    }
}

/// The start of the next line, if only comments and a comma stand between `offset` and it.
pub fn clear_line_end(tree: &Tree, offset: usize) -> Option<usize> {
    let end = skip(tree, offset, &[' ', '\t', '\r', ',']);
    match tree.text().as_bytes().get(end) {
        None => Some(end),
        Some(b'\n') => Some(end + 1),
        Some(_) => None,
    }
}

/// The lines of a member that shares them with no other code.
pub fn own_lines(member: Node) -> Option<Span> {
    let (tree, span) = (member.tree(), member.span());
    Some(Span::new(clear_line_start(tree, span.start())?, clear_line_end(tree, span.end())?))
}

/// A member with the comments that are about it: those on its lines, and those just above them.
pub fn with_comments(member: Node) -> Span {
    let Some(lines) = own_lines(member) else { return member.span() };
    let (tree, text) = (member.tree(), member.tree().text());
    let mut start = lines.start();
    while let Some(comment) = tree.comments_in(Span::new(0, start)).last() {
        let gap = &text[comment.end()..start];
        let is_just_above = gap.trim_start_matches([' ', '\t', '\r']) == "\n";
        match clear_line_start(tree, comment.start()).filter(|_| is_just_above) {
            Some(above) => start = above,
            None => break,
        }
    }
    let above = &text[start..lines.start()];
    let is_about_the_file = above.contains("-ignore-file")
        || start <= BOM.len() && ["Copyright", "License", "SPDX-"].iter().any(|word| above.contains(word));
    if is_about_the_file { lines } else { Span::new(start, lines.end()) }
}

/// Whether the comments above `member` may be the heading of the arguments that follow it too.
pub fn may_head_a_group(member: Node) -> bool {
    let next = member.later_siblings().next().filter(|next| next.kind() != Kind::Block);
    member.kind() != Kind::Block
        && next.and_then(own_lines).zip(own_lines(member)).is_some_and(|(next, own)| next.start() == own.end())
}

pub fn comma_after(member: Node) -> Option<Span> {
    let next = skip(member.tree(), member.span().end(), &[' ', '\t', '\r', '\n']);
    member.tree().text()[next..].starts_with(',').then(|| Span::at(next).first_byte())
}

/// The last member of `holder` that starts before `offset`.
pub fn member_before(holder: Node<'_>, offset: usize) -> Option<Node<'_>> {
    let last = holder.tree().node_at(offset.checked_sub(1)?)?;
    last.ancestors().find(|&node| node != holder && node.parent() == holder)
}

pub fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').nth(1).is_some()
}
