//! Lays out code as `terraform fmt` would.

use super::lines::{Cell, Line, lines_of};
use super::realign::{formatted_gaps, groups};
use super::style::PLAIN_UNIT;
use crate::syntax::lexer::{Token, TokenKind, TokenKind::*, tokenize};
use crate::syntax::{Edit, Patch, Span};

/// `code` in the plain style, with the spaces, indentation and alignment of `terraform fmt`.
pub fn formatted(code: &str) -> std::string::String {
    let code = format!("{}\n", code.trim());
    let mut edits = format(&code);
    if code.contains('\r') {
        let line_ends = tokenize(&code).unwrap_or_default().into_iter().filter(|token| token.kind == Newline);
        edits.extend(line_ends.map(|token| Edit::replace(token.span, "\n")));
    }
    let mut text = Patch::apply(&code, &edits).map_or(code, |(text, _)| text);
    text.truncate(text.trim_end().len());
    text
}

/// The changes that `terraform fmt` would make to the white space of a file.
pub fn format(text: &str) -> Vec<Edit> {
    let Ok(tokens) = tokenize(text) else { return Vec::new() };
    let Some(lines) = lines_of(text, &tokens) else { return Vec::new() };
    let mut edits = Vec::new();
    // For each cell of each line, how far the new spaces before it move it.
    let mut shifts = [vec![0; lines.len()], vec![0; lines.len()]];
    for (number, (line, tokens)) in lines.iter().zip(tokens.split_inclusive(|token| token.kind == Newline)).enumerate()
    {
        let indent = Span::new(line.span.start(), tokens[0].span.start());
        let depth = if line.indent.is_some() { line.depth } else { 0 };
        set_spaces(text, indent, depth * PLAIN_UNIT.len(), &mut edits);
        [shifts[0][number], shifts[1][number]] = space_tokens(text, line, tokens, &mut edits);
    }
    for cell in [Cell::Assignment, Cell::Comment] {
        for (first, group) in groups(&lines, cell) {
            let gaps = formatted_gaps(text, group, cell, &shifts[cell as usize][first..]);
            for (number, (gap, wanted)) in (first..).zip(gaps) {
                shifts[Cell::Comment as usize][number] += set_spaces(text, gap, wanted, &mut edits);
            }
        }
    }
    edits
}

/// Spaces all of a line but the gaps before its cells, and returns how far that moves each cell.
fn space_tokens(text: &str, line: &Line, tokens: &[Token], edits: &mut Vec<Edit>) -> [isize; 2] {
    let (mut shift, mut at_assignment, mut before) = (0, 0, None);
    for pair in tokens.windows(2) {
        let gap = pair[0].span.until(pair[1].span);
        if line.gap(Cell::Assignment) == Some(gap) {
            at_assignment = shift;
        } else if line.gap(Cell::Comment) != Some(gap) {
            shift += set_spaces(text, gap, usize::from(has_space_after(text, before, pair[0], pair[1].kind)), edits);
        }
        before = Some(pair[0].kind);
    }
    [at_assignment, shift]
}

/// Returns how much longer the gap becomes.
fn set_spaces(text: &str, gap: Span, wanted: usize, edits: &mut Vec<Edit>) -> isize {
    if gap.len() != wanted || text.as_bytes()[gap.range()].contains(&b'\t') {
        edits.push(Edit::replace(gap, " ".repeat(wanted)));
    }
    wanted as isize - gap.len() as isize
}

fn has_space_after(code: &str, before: Option<TokenKind>, token: Token, next: TokenKind) -> bool {
    match (token.kind, next) {
        (_, Newline) => false,
        (_, LineComment) => true,
        (Identifier, OpenParen | DoubleColon) | (DoubleColon | Dot, _) | (_, Dot | Comma | Ellipsis) => false,
        (Comma, _) => true,
        (Text | OpenTemplate, _) | (_, Text | CloseTemplate) => false,
        (Identifier, _) if before == Some(Identifier) && token.span.of(code) == "in" => true,
        (kind, OpenBracket) if matches!(kind, Identifier | Number) || kind.nesting() < 0 => false,
        (Bang, _) => false,
        (Minus, _) => !before.is_none_or(leads_to_a_sign),
        (OpenBrace, CloseBrace) => false,
        (OpenBrace, _) | (_, CloseBrace) => true,
        (OpenInterpolation | OpenDirective, OpenBrace) | (CloseBrace, CloseInterpolation) => true,
        (CloseInterpolation, OpenInterpolation | OpenDirective) => false,
        (kind, next) => kind.nesting() <= 0 && next.nesting() >= 0,
    }
}

/// Whether `terraform fmt` takes a `-` after this token for a sign, and not for a subtraction.
fn leads_to_a_sign(kind: TokenKind) -> bool {
    matches!(
        kind,
        OpenParen | OpenBrace | OpenBracket | Equal | Colon | Comma | Question | Operator | Star | Minus | Bang
    )
}
