//! Respells heredocs, which 0.11 ended, unindented and line-broke by other rules.

use super::Respelling;
use super::text::{Quoting, Reading, Strings};
use crate::syntax::layout::{line_end, line_start, next_line};
use crate::syntax::literal::is_identifier;
use crate::syntax::{Edit, Span, SyntaxError};

pub fn marker(opener: &str) -> &str {
    let marker = opener.strip_prefix("<<").unwrap_or_default();
    marker.strip_prefix('-').unwrap_or(marker)
}

pub fn respell(text: &str, span: Span, reading: Reading, out: &mut Respelling) -> Result<(), SyntaxError> {
    let opener = Span::new(span.start(), line_end(text, span.start()));
    let marker = marker(opener.of(text));
    let closer = Span::new(span.end() - marker.len(), span.end());
    let body = Span::new(next_line(text, span.start()), closer.start());
    // What stands before the closing marker on its line.
    let tail = Span::new(line_start(text, closer.start()), closer.start());
    let unindents = opener.of(text).starts_with("<<-");
    let is_indented = tail.of(text).trim().is_empty();
    let closed_inline = tail.len() > 0 && !(is_indented && (unindents || reading == Reading::Description));

    let mut strings = Strings::new(text, out);
    let first_indent = body.len() - body.of(text).trim_start_matches([' ', '\t']).len();
    strings.content(Span::new(body.start() + first_indent, body.end()), Quoting::Heredoc { closed_inline }, reading)?;
    let interpolations = strings.interpolations;
    let is_text = |offset: usize| {
        let next = interpolations.partition_point(|code| code.end() <= offset);
        interpolations.get(next).is_none_or(|code| offset <= code.start())
    };
    let starts = std::iter::successors(Some(body.start()), |&start| Some(next_line(text, start)));
    let lines: Vec<Span> =
        starts.take_while(|&start| start < tail.start()).map(|start| Span::new(start, line_end(text, start))).collect();
    let text_lines = || lines.iter().filter(|line| is_text(line.start()));
    let edits = &mut out.literals;

    if unindents && (reading != Reading::Description || closed_inline) {
        // 0.11 removed the closing marker's indentation, if every line had it.
        let all_have_it = is_indented && lines.iter().all(|line| line.of(text).starts_with(tail.of(text)));
        let removed = if all_have_it { tail.len() } else { 0 };
        let indent = |line: &Span| line.of(text).find(|c: char| !c.is_whitespace());
        let removed_today = text_lines().filter_map(indent).min().unwrap_or(0);
        if removed != removed_today || removed > 0 && text_lines().any(|line| indent(line).is_none()) || closed_inline {
            edits.push(Edit::delete(Span::new(opener.start() + 2, opener.start() + 3)));
            edits.extend(text_lines().map(|line| Edit::delete(Span::new(line.start(), line.start() + removed))));
            edits.extend(is_indented.then(|| Edit::delete(tail)));
        }
    }
    if closed_inline {
        // `~` strips the line break that the marker now needs before it.
        edits.push(Edit::insert(closer.start(), "${\"\"~}\n"));
    }
    if !is_identifier(marker) || lines.iter().any(|line| line.of(text).trim() == marker) {
        let mut fresh = String::from("END_OF_TEXT");
        while body.of(text).contains(&fresh) {
            fresh = fresh.repeat(2);
        }
        edits.push(Edit::replace(Span::new(opener.end() - marker.len(), opener.end()), fresh.clone()));
        edits.push(Edit::replace(closer, fresh));
    }
    let returns = lines.iter().map(|line| Span::new(line.end(), line.end() + 1));
    let before = edits.len();
    edits.extend(returns.filter(|byte| byte.of(text) == "\r" && is_text(byte.start())).map(Edit::delete));
    if edits.len() > before {
        out.crlf_heredocs.push(opener);
    }
    Ok(())
}
