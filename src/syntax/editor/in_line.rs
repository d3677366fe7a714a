//! Adds and removes members where some share a line: `{}`, `{ a = 1 }`, `["a", "b"]`.
//!
//! Only the gaps between the members that stay are written, so edits inside those still apply.

use rustc_hash::FxHashMap;

use super::comments::Displaced;
use super::members::{Members, Position};
use super::{Entry, extent};
use crate::syntax::{Edit, Kind, Node, Span};

/// All that lies between two members that stay, or between one and a bracket.
struct Gap<'m, 'a> {
    span: Span,
    previous: Option<Node<'a>>,
    is_last: bool,
    loses_a_member: bool,
    entries: Vec<&'m Entry>,
    comments: Vec<Span>,
}

impl Gap<'_, '_> {
    fn changes(&self) -> bool {
        self.loses_a_member || !self.entries.is_empty()
    }
}

pub(super) fn edits(members: &Members, displaced: &mut Displaced) -> Vec<Edit> {
    let (holder, tree) = (members.holder, members.holder.tree());
    let mut gaps = gaps(members);
    for gap in &mut gaps {
        gap.comments = displaced.rescue(tree, gap.span);
    }
    let needs_lines = |gap: &Gap| {
        let is_tall = |entry: &&Entry| {
            !entry.above.is_empty() || !entry.beside.is_empty() || members.spell(entry, false, "").contains('\n')
        };
        let starts_a_list_of_lines =
            holder.kind() == Kind::Body || holder.kind() == Kind::Object && holder.children().next().is_none();
        !gap.comments.is_empty()
            || gap.previous.is_some_and(extent::ends_in_heredoc)
            || gap.entries.iter().any(is_tall)
            || !gap.entries.is_empty() && starts_a_list_of_lines
    };
    if gaps.iter().any(|gap| gap.changes() && needs_lines(gap)) {
        return gaps.iter().map(|gap| Edit::replace(gap.span, opened_up(members, gap))).collect();
    }
    gaps.iter().filter(|gap| gap.changes()).map(|gap| Edit::replace(gap.span, kept_in_line(members, gap))).collect()
}

fn gaps<'m, 'a>(members: &'m Members<'a>) -> Vec<Gap<'m, 'a>> {
    let inside = members.holder.span().inside();
    let (mut first, mut last) = (Vec::new(), Vec::new());
    let mut before: FxHashMap<Node, Vec<&Entry>> = FxHashMap::default();
    let mut after = before.clone();
    for (position, entry) in &members.inserted {
        match *position {
            Position::First => first.push(entry),
            Position::Last | Position::Usual => last.push(entry),
            Position::Before(member) => before.entry(member).or_default().push(entry),
            Position::After(member) => after.entry(member).or_default().push(entry),
        }
    }
    let open = |start: usize, previous, entries| Gap {
        span: Span::new(start, inside.end()),
        previous,
        is_last: true,
        loses_a_member: false,
        entries,
        comments: Vec::new(),
    };
    let (mut gaps, mut gap) = (Vec::new(), open(inside.start(), None, first));
    for member in members.holder.children() {
        gap.entries.extend(before.remove(&member).unwrap_or_default());
        if members.removed.contains(&member) {
            gap.loses_a_member = true;
        } else {
            gaps.push(Gap { span: Span::new(gap.span.start(), member.span().start()), is_last: false, ..gap });
            gap = open(member.span().end(), Some(member), Vec::new());
        }
        gap.entries.extend(after.remove(&member).unwrap_or_default());
    }
    gap.entries.append(&mut last);
    gaps.push(gap);
    gaps
}

fn kept_in_line(members: &Members, gap: &Gap) -> String {
    let old = gap.span.of(members.holder.tree().text());
    let entries: Vec<String> = gap.entries.iter().map(|entry| members.spell(entry, false, "")).collect();
    let entries = entries.join(", ");
    let (leading, trailing) = (&old[..old.len() - old.trim_start().len()], &old[old.trim_end().len()..]);
    let comma_if = |is_needed: bool| if is_needed { ", " } else { "" };
    match (gap.previous, gap.is_last) {
        (None, true) if entries.is_empty() => entries,
        (None, true) => format!("{leading}{entries}{trailing}"),
        (None, false) => format!("{leading}{entries}{}", comma_if(!entries.is_empty())),
        (Some(_), true) => {
            let has_trailing_comma = old.trim_end().ends_with(',');
            format!("{}{entries}{}{trailing}", comma_if(!entries.is_empty()), if has_trailing_comma { "," } else { "" })
        }
        (Some(_), false) => {
            // The members that are left stay on the lines that they were on.
            let space = match old.rfind('\n') {
                Some(at) if !trailing.contains('\n') => {
                    [members.style().newline, &old[at + 1..old.len() - old[at + 1..].trim_start().len()]].concat()
                }
                Some(_) => trailing.to_owned(),
                None => " ".to_owned(),
            };
            format!("{}{entries},{space}", comma_if(!entries.is_empty()))
        }
    }
}

fn opened_up(members: &Members, gap: &Gap) -> String {
    let (text, newline) = (members.holder.tree().text(), members.style().newline);
    let indent = [members.outer_indent(), members.style().unit].concat();
    let needs_comma = |is_last: bool| if members.is_json() { !is_last } else { members.holder.kind() == Kind::Tuple };
    let follows_heredoc = gap.previous.is_some_and(extent::ends_in_heredoc);

    let mut written = String::new();
    if gap.previous.is_some() && needs_comma(gap.is_last && gap.entries.is_empty()) {
        written += &if follows_heredoc { format!("{newline}{indent},") } else { ",".to_owned() };
    }
    for comment in &gap.comments {
        let is_beside = !follows_heredoc && !text[gap.span.start()..comment.start()].contains('\n');
        written += &if is_beside { " ".to_owned() } else { format!("{newline}{indent}") };
        written += comment.of(text).trim_end();
    }
    let mut follows_block = false;
    for (at, entry) in gap.entries.iter().enumerate() {
        if entry.wants_blank_line(follows_block) && (at > 0 || gap.previous.is_some()) {
            written += newline;
        }
        let has_comma = needs_comma(gap.is_last && at + 1 == gap.entries.len());
        written.extend([newline, &indent, &members.spell(entry, has_comma, &indent)]);
        follows_block = entry.is_block();
    }
    if follows_block && !gap.is_last {
        written += newline;
    }
    written + newline + if gap.is_last { members.outer_indent() } else { &indent }
}
