//! The lines of a file as `terraform fmt` sees them: an indent and up to three cells.

use unicode_segmentation::UnicodeSegmentation;

use crate::syntax::Span;
use crate::syntax::lexer::{self, Token, TokenKind};

/// The cells that line up from one line to the next.
#[derive(Clone, Copy)]
pub enum Cell {
    Assignment,
    Comment,
}

/// A logical line: a heredoc or block comment does not end one.
pub struct Line {
    /// With its indentation and line ending.
    pub span: Span,
    /// The indentation, unless the line is blank.
    pub indent: Option<Span>,
    /// The levels of indentation that `terraform fmt` gives it.
    pub depth: usize,
    /// For each cell, the spaces before it.
    gaps: [Option<Span>; 2],
    /// The spaces before an `=` whose value goes on to the next line.
    pub gap_before_open_value: Option<Span>,
}

impl Line {
    pub fn gap(&self, cell: Cell) -> Option<Span> {
        self.gaps[cell as usize]
    }

    /// The width of what stands before `offset`, without the indentation.
    pub fn width(&self, text: &str, offset: usize) -> usize {
        let before = &text[self.indent.map_or(offset, Span::end)..offset];
        if before.is_ascii() { before.len() } else { before.graphemes(true).count() }
    }

    pub fn is_indented_as_formatted(&self, text: &str) -> bool {
        self.indent.is_none_or(|indent| indent.len() == 2 * self.depth && !indent.of(text).contains('\t'))
    }
}

pub fn lines(text: &str) -> Option<Vec<Line>> {
    lines_of(text, &lexer::tokenize(text).ok()?)
}

pub fn lines_of(text: &str, tokens: &[Token]) -> Option<Vec<Line>> {
    let mut lines = Vec::with_capacity(tokens.len() / 4);
    // For each level of indentation, the brackets that opened it and are still open.
    let mut levels: Vec<i32> = Vec::new();
    let mut start = super::line_start(text, tokens.first()?.span.start());
    for tokens in tokens.split_inclusive(|token| token.kind == TokenKind::Newline) {
        let end = tokens.last()?.span.end();
        let tokens = match tokens {
            [content @ .., last] if last.kind == TokenKind::Newline => content,
            _ => tokens,
        };
        let equals = tokens.iter().position(|token| token.kind == TokenKind::Equal);
        let assignment = equals.filter(|&at| nesting(&tokens[at..]) == 0);
        // `terraform fmt` stops counting a line's brackets where a heredoc begins.
        let is_heredoc = |token: &Token| token.kind == TokenKind::OpenTemplate && token.span.of(text).starts_with('<');
        let lead = &tokens[..assignment.unwrap_or(tokens.len())];
        let opened = nesting(lead.split_inclusive(is_heredoc).next().unwrap_or_default());
        let mut closed = -opened;
        while let Some(level) = levels.pop_if(|_| closed > 0) {
            levels.extend((level > closed).then_some(level - closed));
            closed -= level;
        }
        let gap_before = |index: usize| (index > 0).then(|| tokens[index - 1].span.until(tokens[index].span));
        let comment = tokens.len().checked_sub(1).filter(|&last| tokens[last].kind == TokenKind::LineComment);
        lines.push(Line {
            span: Span::new(start, end),
            indent: tokens.first().map(|first| Span::new(start, first.span.start())),
            depth: levels.len(),
            gap_before_open_value: equals.filter(|&at| nesting(&tokens[at..]) > 0).and_then(gap_before),
            gaps: [assignment.and_then(gap_before), comment.and_then(gap_before)],
        });
        levels.extend((opened > 0).then_some(opened));
        start = end;
    }
    Some(lines)
}

fn nesting(tokens: &[Token]) -> i32 {
    tokens.iter().map(|token| token.kind.nesting()).sum()
}
