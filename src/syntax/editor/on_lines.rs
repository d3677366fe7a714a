//! Adds and removes members where each has its own lines.

use super::comments::Displaced;
use super::members::{Members, Position};
use super::{Entry, extent};
use crate::syntax::layout::{line_start, next_line};
use crate::syntax::{Edit, Kind, Node, Span};

/// Whole lines that go, or an offset between lines, and what comes there.
struct Piece<'m> {
    span: Span,
    lines: Vec<Line<'m>>,
}

enum Line<'m> {
    Blank,
    Comment(&'m str),
    Entry { entry: &'m Entry, has_comma: bool },
}

pub(super) fn edits(members: &Members, displaced: &mut Displaced) -> Vec<Edit> {
    let (tree, text) = (members.holder.tree(), members.holder.tree().text());
    let inside = inside(members);
    let mut pieces = Vec::new();
    for (position, entry) in &members.inserted {
        let offset = match *position {
            Position::Before(member) => extent::with_comments(member).start(),
            Position::After(member) => extent::with_comments(member).end(),
            // A file may start with a comment about all of it.
            Position::First if members.is_file() => {
                members.holder.children().next().map_or(inside.end(), |first| extent::with_comments(first).start())
            }
            Position::First => inside.start(),
            Position::Last | Position::Usual => {
                let last = text[..inside.end()].trim_end().len();
                if last <= inside.start() { inside.start() } else { next_line(text, last) }
            }
        };
        pieces.push(Piece { span: Span::at(offset), lines: vec![Line::Entry { entry, has_comma: false }] });
    }
    let mut removed: Vec<Node> = members.removed.iter().copied().collect();
    removed.sort_by_key(|member| member.span());
    for member in removed {
        let (whole, own) = (extent::with_comments(member), extent::own_lines(member).unwrap_or(member.span()));
        let above = tree.comments_in(Span::new(whole.start(), own.start()));
        let span = if above.iter().all(|&comment| displaced.is_released(tree, comment)) { whole } else { own };
        let lines = displaced.rescue(tree, span).into_iter().map(|comment| Line::Comment(comment.of(text))).collect();
        pieces.push(Piece { span, lines });
    }
    pieces.sort_by_key(|piece| piece.span);

    let mut edits = place_commas(members, &mut pieces);
    edits.extend(joined(pieces, text, inside).into_iter().map(|piece| write(members, piece, inside)));
    edits
}

/// The whole lines between the brackets.
fn inside(members: &Members) -> Span {
    let (tree, span) = (members.holder.tree(), members.holder.span());
    if members.is_file() {
        return Span::new(line_start(tree.text(), tree.text().find('\n').unwrap_or(span.end())), span.end());
    }
    let start = extent::clear_line_end(tree, span.start() + 1).unwrap_or(span.start() + 1);
    Span::new(start, extent::clear_line_start(tree, span.end() - 1).unwrap_or(span.end() - 1))
}

/// Gives the new members commas if the old have them, and mends the comma of the last member that stays.
fn place_commas(members: &Members, pieces: &mut [Piece]) -> Vec<Edit> {
    let holder = members.holder;
    let has_comma = |member: Node| extent::comma_after(member).is_some();
    let needs_commas = holder.kind() == Kind::Tuple || members.is_json();
    if holder.kind() == Kind::Body || !needs_commas && !holder.children().any(has_comma) {
        return Vec::new();
    }
    let ends_with_comma = holder.children().last().map_or(!members.is_json(), has_comma);
    let last_kept = holder.children().filter(|member| !members.removed.contains(member)).last();
    let mut last_new = None;
    for piece in pieces {
        for line in &mut piece.lines {
            if let Line::Entry { entry, has_comma } = line
                && entry.is_code()
            {
                *has_comma = true;
                last_new = Some((piece.span.start(), has_comma));
            }
        }
    }
    let last_new = last_new.filter(|(offset, _)| last_kept.is_none_or(|kept| kept.span().start() < *offset));
    let wants_comma = ends_with_comma || last_new.is_some();
    if let Some((_, has_comma)) = last_new {
        *has_comma = ends_with_comma;
    }
    let Some(last_kept) = last_kept.filter(|&member| !extent::ends_in_heredoc(member)) else { return Vec::new() };
    match (extent::comma_after(last_kept), wants_comma) {
        (None, true) => vec![Edit::insert(last_kept.span().end(), ",")],
        (Some(comma), false) => vec![Edit::delete(comma)],
        _ => Vec::new(),
    }
}

/// Joins the pieces that only blank lines part, and takes in the blank lines around each.
fn joined<'m>(pieces: Vec<Piece<'m>>, text: &str, inside: Span) -> Vec<Piece<'m>> {
    let mut joined: Vec<Piece> = Vec::new();
    for piece in pieces {
        match joined.last_mut() {
            Some(last) if last.span.until(piece.span).of(text).trim().is_empty() => {
                last.lines.extend((last.span.end() < piece.span.start()).then_some(Line::Blank));
                last.lines.extend(piece.lines);
                last.span = last.span.through(piece.span);
            }
            _ => joined.push(piece),
        }
    }
    for piece in &mut joined {
        let before = text[..piece.span.start()].trim_end().len();
        let start = if before <= inside.start() { inside.start() } else { next_line(text, before) };
        let after = text.len() - text[piece.span.end()..].trim_start().len();
        let end = if after >= inside.end() { inside.end() } else { line_start(text, after) };
        if start < piece.span.start() {
            piece.lines.insert(0, Line::Blank);
        }
        if end > piece.span.end() {
            piece.lines.push(Line::Blank);
        }
        piece.span = Span::new(start.min(piece.span.start()), end.max(piece.span.end()));
    }
    joined
}

fn write(members: &Members, piece: Piece, inside: Span) -> Edit {
    let (holder, text) = (members.holder, members.holder.tree().text());
    let (newline, indent, mut span) = (members.style().newline, members.indent(), piece.span);
    let is_block = |member: Option<Node>| member.is_some_and(|member| member.kind() == Kind::Block);
    let previous = extent::member_before(holder, span.start());
    let (is_first, is_last) = (span.start() <= inside.start(), span.end() >= inside.end());

    let mut written = String::new();
    let (mut blank_is_due, mut has_new_entry) = (false, false);
    let mut follows_block = is_block(previous);
    let mut follows_comment = false;
    for line in piece.lines {
        let content = match line {
            Line::Blank => {
                blank_is_due = true;
                continue;
            }
            Line::Comment(comment) => {
                follows_comment = true;
                comment.trim_end().to_owned()
            }
            Line::Entry { entry, has_comma } => {
                blank_is_due |= entry.wants_blank_line(follows_block) && !follows_comment;
                (follows_block, follows_comment, has_new_entry) = (entry.is_block(), false, true);
                members.spell(entry, has_comma, &indent)
            }
        };
        if std::mem::take(&mut blank_is_due) && !(is_first && written.is_empty()) {
            written += newline;
        }
        written.extend([&*indent, &content, newline]);
    }
    let next = previous.map_or_else(|| holder.children().next(), |previous| previous.later_siblings().next());
    blank_is_due |= has_new_entry && (follows_block || is_block(next.filter(|next| next.span().start() >= span.end())));
    if blank_is_due && !is_last && !(is_first && written.is_empty()) {
        written += newline;
    }

    if span.end() == text.len() && inside.len() > 0 && !text.ends_with('\n') {
        keep_last_line_unended(text, newline, &mut span, &mut written, previous);
    }
    without_unchanged_blank_lines(text, span, &written)
}

/// A file with no line break at its end stays so, unless a heredoc comes to be last.
fn keep_last_line_unended(text: &str, newline: &str, span: &mut Span, written: &mut String, previous: Option<Node>) {
    if span.len() == 0 {
        written.insert_str(0, newline);
    }
    if written.contains("<<") || written.is_empty() && previous.is_some_and(extent::ends_in_heredoc) {
        return;
    }
    if written.is_empty() && text[..span.start()].ends_with(newline) {
        *span = Span::new(span.start() - newline.len(), span.end());
    }
    written.truncate(written.len().saturating_sub(newline.len()));
}

/// The smaller the edit, the fewer other fixes it gets in the way of.
fn without_unchanged_blank_lines(text: &str, span: Span, written: &str) -> Edit {
    let (mut old, mut new, mut start) = (span.of(text), written, span.start());
    for newline in ["\r\n", "\n"] {
        if let (Some(old_rest), Some(new_rest)) = (old.strip_prefix(newline), new.strip_prefix(newline)) {
            (old, new, start) = (old_rest, new_rest, start + newline.len());
        }
    }
    for newline in ["\r\n", "\n"] {
        let ends_blank =
            |lines: &str| lines.strip_suffix(newline).is_some_and(|rest| rest.is_empty() || rest.ends_with('\n'));
        if ends_blank(old) && ends_blank(new) {
            (old, new) = (&old[..old.len() - newline.len()], &new[..new.len() - newline.len()]);
        }
    }
    Edit::replace(Span::new(start, start + old.len()), new.to_owned())
}
