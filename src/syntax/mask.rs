//! The view of a file that hcl-edit parses: the text without the constructs that hcl-edit misreads,
//! rejects or is slow on. Each token that stays keeps its length.
//!
//! | In the text                              | In the view                   |
//! |------------------------------------------|-------------------------------|
//! | a comment, a line break that means nothing | spaces                      |
//! | a plain string or heredoc                | an identifier, `____`         |
//! | a template, quoted or heredoc            | a quoted template, `"__${x}"` |
//! | a dotted name, `var.a.b`                 | one identifier, `var_a_b`     |
//! | a number                                 | zeros                         |
//! | an object, `{a = 1}`                     | a tuple, `[a , 1]`            |
//! | a line with a [`PlainArgument`], or none | nothing                       |
//!
//! Neighbouring tokens are checked here too. hcl-edit backtracks on those faults, which takes
//! exponential time when they are nested.

use std::cell::Cell;

use super::lexer::{Token, TokenKind, TokenKind::*};
use super::plain::PlainArgument;
use super::{Problem, Span, SyntaxError};

/// What the innermost open bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Body(Position),
    Object {
        position: Position,
        open_conditionals: u32,
    },
    /// Any other bracket: line breaks mean nothing in it.
    Group,
}

/// How far an argument, block header or object item has come.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Start,
    Key,
    Value,
}

/// What the previous token allows next.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Operand(TokenKind),
    Operator,
    Dot,
    Other(TokenKind),
}

pub struct View {
    pub text: std::string::String,
    /// In order.
    pub plain: Vec<PlainArgument>,
    /// Where lines are left out, as an offset in the view, with how many bytes are missing from there on.
    gaps: Vec<(usize, usize)>,
    /// How many gaps lie before the last range that was asked about. The next is nearly always close by.
    cursor: Cell<usize>,
}

impl View {
    /// Where a range of the view is in the text.
    pub fn original(&self, range: std::ops::Range<usize>) -> Span {
        let missing = |gaps: usize| gaps.checked_sub(1).map_or(0, |last| self.gaps[last].1);
        let (passed, ahead) = self.gaps.split_at(self.cursor.get());
        let before_start = passed.len() + ahead.iter().take_while(|&&(offset, _)| offset <= range.start).count()
            - passed.iter().rev().take_while(|&&(offset, _)| offset > range.start).count();
        self.cursor.set(before_start);
        let inside = self.gaps[before_start..].iter().take_while(|&&(offset, _)| offset < range.end).count();
        Span::new(range.start + missing(before_start), range.end + missing(before_start + inside))
    }

    fn without(lines: &[Span], mut view: Vec<u8>, plain: Vec<PlainArgument>) -> Self {
        let (mut gaps, mut missing) = (Vec::with_capacity(lines.len()), 0);
        for (at, line) in lines.iter().enumerate() {
            let offset = line.start() - missing;
            missing += line.len();
            gaps.push((offset, missing));
            let end = lines.get(at + 1).map_or(view.len(), |next| next.start());
            view.copy_within(line.end()..end, offset);
        }
        view.truncate(view.len() - missing);
        // Whole tokens are replaced, so the view is UTF-8 as the text is.
        Self { text: std::string::String::from_utf8(view).unwrap_or_default(), plain, gaps, cursor: Cell::new(0) }
    }
}

pub fn body(text: &str, tokens: &[Token]) -> Result<View, SyntaxError> {
    view(text, tokens, Frame::Body(Position::Start))
}

pub fn expression(text: &str, tokens: &[Token]) -> Result<View, SyntaxError> {
    view(text, tokens, Frame::Group)
}

fn view(text: &str, mut tokens: &[Token], frame: Frame) -> Result<View, SyntaxError> {
    let view = vec![b' '; text.len()];
    let mut mask = Mask { text, view, frame, outer: Vec::new(), after: After::Other(Newline), name_end: None };
    let (mut plain, mut left_out) = (Vec::new(), Vec::new());
    while let [token, rest @ ..] = tokens {
        tokens = rest;
        if token.kind.is_comment() || token.kind == Newline && mask.frame == Frame::Group {
            continue;
        }
        mask.token(*token, rest).map_err(|problem| problem.at(token.span))?;
        if token.kind == Newline && mask.is_between_entries() {
            let mut lines = Span::at(token.span.end());
            while let Some(line_break) = end_of_plain_line(text, tokens, &mut plain) {
                lines = lines.through(tokens[line_break].span);
                tokens = &tokens[line_break + 1..];
            }
            left_out.extend((lines.len() > 0).then_some(lines));
        }
    }
    Ok(View::without(&left_out, mask.view, plain))
}

/// The index of the line break, if the line holds no code, or only an argument that is added to `plain`.
fn end_of_plain_line(text: &str, tokens: &[Token], plain: &mut Vec<PlainArgument>) -> Option<usize> {
    match tokens {
        [Token { kind: Newline, .. }, ..] => Some(0),
        [Token { kind: LineComment, .. }, Token { kind: Newline, .. }, ..] => Some(1),
        _ => {
            let (argument, line_break) = PlainArgument::at(text, tokens)?;
            plain.push(argument);
            Some(line_break)
        }
    }
}

struct Mask<'a> {
    text: &'a str,
    view: Vec<u8>,
    frame: Frame,
    outer: Vec<Frame>,
    after: After,
    /// Where the dotted name ends, if the last token was part of one.
    name_end: Option<usize>,
}

impl Mask<'_> {
    fn is_between_entries(&self) -> bool {
        matches!(
            self.frame,
            Frame::Body(Position::Start) | Frame::Object { position: Position::Start, open_conditionals: 0 }
        )
    }

    fn token(&mut self, token: Token, rest: &[Token]) -> Result<(), Problem> {
        self.write(token)?;
        let before = self.after;
        self.after = self.check_order(before, token)?;
        self.join_dotted_name(before, token);
        if let Some(replacement) = self.advance(token.kind)? {
            self.view[token.span.range()].fill(b' ');
            self.view[token.span.start()] = replacement;
        }
        match token.kind.nesting() {
            1 => {
                let inner = self.frame_opened_by(token, rest);
                if matches!(inner, Frame::Object { .. }) {
                    self.view[token.span.start()] = b'[';
                }
                self.outer.push(std::mem::replace(&mut self.frame, inner));
            }
            -1 => self.frame = self.outer.pop().unwrap_or(Frame::Group),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, token: Token) -> Result<(), Problem> {
        let (text, span) = (self.text.as_bytes(), token.span);
        let (source, view) = (&text[span.range()], &mut self.view[span.range()]);
        match token.kind {
            Text => view.fill(b'_'),
            String | OpenTemplate | CloseTemplate => {
                view.fill(b'_');
                let joins = |at: Option<usize>| {
                    let byte = at.and_then(|at| text.get(at));
                    byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_-\"".contains(byte) || *byte > 127)
                };
                let needs_quotes = joins(span.start().checked_sub(1)) || joins(Some(span.end()));
                if token.kind == OpenTemplate || token.kind == String && needs_quotes {
                    view[0] = b'"';
                }
                if token.kind == CloseTemplate || token.kind == String && needs_quotes {
                    view[source.len() - 1] = b'"';
                }
            }
            Number if self.after != After::Dot => view.fill(b'0'),
            Number if source.len() < 19 && source.iter().all(u8::is_ascii_digit) => view.fill(b'1'),
            Number => return Err(Problem::Expected("one whole number after the dot; write `[0][1]`")),
            _ => view.copy_from_slice(source),
        }
        Ok(())
    }

    fn join_dotted_name(&mut self, before: After, token: Token) {
        let (start, is_in_expression) =
            (token.span.start(), !matches!(self.frame, Frame::Body(Position::Start | Position::Key)));
        self.name_end = match (before, self.after) {
            (_, After::Dot) => self.name_end.filter(|&end| end == start),
            (After::Dot, _) if token.kind == Identifier && self.name_end.is_some_and(|end| end + 1 == start) => {
                self.view[start - 1] = b'_';
                Some(token.span.end())
            }
            (_, After::Operand(Identifier)) if is_in_expression => Some(token.span.end()),
            _ => None,
        };
    }

    fn check_order(&self, before: After, token: Token) -> Result<After, Problem> {
        let starts_operand = matches!(
            token.kind,
            Identifier | Number | String | OpenTemplate | OpenParen | OpenBracket | OpenBrace | Bang | Minus
        );
        let is_keyword = || !matches!(self.frame, Frame::Body(_)) && matches!(token.span.of(self.text), "if" | "in");
        Ok(match (before, token.kind) {
            (After::Dot, Identifier | Number | Star) => After::Operand(Dot),
            (After::Dot, _) => return Err(Problem::Expected("a name after the dot")),
            (After::Other(OpenBracket), Star) => After::Operand(Star),
            (After::Operator, _) if !starts_operand => return Err(Problem::Expected("a value")),
            (After::Operand(_) | After::Other(Ellipsis | OpenDirective), Identifier) if is_keyword() => {
                // `for in in list` names its variable `in`.
                let follows_for = self.text[..token.span.start()].trim_end().ends_with("for");
                if follows_for { After::Other(Identifier) } else { After::Operator }
            }
            (After::Operand(_), Bang) => return Err(Problem::Unexpected("`!`")),
            (After::Operand(kind), OpenParen) if kind != Identifier => return Err(Problem::Unexpected("`(`")),
            (After::Operand(_), Operator | Star | Question) | (_, Minus | Bang | Equal | Colon | Arrow) => {
                After::Operator
            }
            (_, Operator | Star | Question) => return Err(Problem::Expected("a value before this operator")),
            (_, Dot) => After::Dot,
            (_, kind @ (Identifier | Number | String | CloseTemplate | CloseParen | CloseBracket | CloseBrace)) => {
                After::Operand(kind)
            }
            (_, kind) => After::Other(kind),
        })
    }

    /// Moves through an argument or object item; returns the byte that stands for a separator.
    fn advance(&mut self, kind: TokenKind) -> Result<Option<u8>, Problem> {
        use Position::{Key, Start, Value};
        let mut replacement = None;
        match &mut self.frame {
            Frame::Group => {}
            Frame::Body(position) => {
                *position = match (*position, kind) {
                    (_, Newline | CloseBrace) => Start,
                    (Start, Identifier) => Key,
                    (Start, _) => return Err(Problem::Expected("an argument or a block")),
                    (Key, Equal) => Value,
                    (position, _) => position,
                }
            }
            Frame::Object { position, open_conditionals } => {
                (*position, replacement) = match (*position, kind) {
                    (Start, Newline) => (Start, Some(b' ')),
                    (Start | Value, CloseBrace) => (Start, Some(b']')),
                    (Value, Newline | Comma) => (Start, Some(b',')),
                    (position, Question) => {
                        *open_conditionals += 1;
                        (position, None)
                    }
                    (position, Colon) if *open_conditionals > 0 => {
                        *open_conditionals -= 1;
                        (position, None)
                    }
                    (Key, Equal | Colon) => (Value, Some(b',')),
                    (Key, Newline | Comma | CloseBrace) => return Err(Problem::Expected("`=` after the key")),
                    (Start, Comma | Equal | Colon) => return Err(Problem::Expected("a key")),
                    (Start, _) => (Key, None),
                    (position, _) => (position, None),
                }
            }
        }
        Ok(replacement)
    }

    fn frame_opened_by(&self, token: Token, rest: &[Token]) -> Frame {
        let next = || rest.iter().find(|next| next.kind != Newline && !next.kind.is_comment());
        match token.kind {
            OpenBrace if self.frame == Frame::Body(Position::Key) => Frame::Body(Position::Start),
            OpenBrace if next().is_none_or(|next| next.span.of(self.text) != "for") => {
                Frame::Object { position: Position::Start, open_conditionals: 0 }
            }
            _ => Frame::Group,
        }
    }
}
