//! Respells strings: decodes their text as 0.11 did, and encodes it as today's Terraform needs.

use super::{Respelling, valid_name};
use crate::syntax::error::MAX_DEPTH;
use crate::syntax::literal::{self, continues_identifier, starts_identifier};
use crate::syntax::{Edit, Problem, Span, SyntaxError, lexer};

type Result<T> = std::result::Result<T, SyntaxError>;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Template,
    /// A default or a tfvars value: `${` and `$$` were plain text there.
    Plain,
    /// Plain text that only people read, so that the spaces at its end do not matter.
    Description,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Quoted,
    /// Quoted, inside an interpolation.
    Nested,
    /// `closed_inline` if an interpolation will be put after its last byte.
    Heredoc {
        closed_inline: bool,
    },
}

pub struct Strings<'a> {
    text: &'a str,
    out: &'a mut Respelling,
    depth: usize,
    /// Braces open since a `$${`. 0.11 left backslashes alone until they closed.
    verbatim_braces: usize,
    /// The interpolations of the outermost string.
    pub interpolations: Vec<Span>,
}

impl<'a> Strings<'a> {
    pub fn new(text: &'a str, out: &'a mut Respelling) -> Self {
        Self { text, out, depth: 0, verbatim_braces: 0, interpolations: Vec::new() }
    }

    pub fn quoted(&mut self, span: Span, reading: Reading) -> Result<()> {
        self.content(span.inside(), Quoting::Quoted, reading).map(drop)
    }

    /// Respells text up to the end of `within`, or to the quote that ends a nested string.
    pub fn content(&mut self, within: Span, quoting: Quoting, reading: Reading) -> Result<usize> {
        let bytes = &self.text.as_bytes()[..within.end()];
        let (mut run, mut at) = (within.start(), within.start());
        let is_heredoc = matches!(quoting, Quoting::Heredoc { .. });
        loop {
            match &bytes[at..] {
                [] if quoting == Quoting::Nested => return Err(Problem::Unclosed("string").at(within.first_byte())),
                [] => break,
                [b'"', ..] if quoting == Quoting::Nested => break,
                [b'\\', b'\\' | b'"', ..] if !is_heredoc => at += 2,
                [b'$', b'$', ..] => at += 2,
                [b'$', b'{', ..] if reading == Reading::Template => {
                    self.run(Span::new(run, at), quoting, reading, true)?;
                    run = self.code(Span::new(at + 2, within.end()))?;
                    self.interpolations.extend((self.depth == 0).then_some(Span::new(at, run)));
                    at = run;
                }
                // Each line of a heredoc is a run, so that its indentation can be edited apart.
                [b'\n', ..] if is_heredoc => {
                    self.run(Span::new(run, at - usize::from(bytes[..at].ends_with(b"\r"))), quoting, reading, false)?;
                    at += 1 + bytes[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                    run = at;
                }
                _ => at += 1,
            }
        }
        self.run(Span::new(run, at), quoting, reading, quoting == Quoting::Heredoc { closed_inline: true })?;
        Ok(at)
    }

    /// Respells one run of literal text.
    fn run(&mut self, span: Span, quoting: Quoting, reading: Reading, before_interpolation: bool) -> Result<()> {
        let raw = span.of(self.text);
        if self.verbatim_braces == 0 && !raw.bytes().any(|byte| matches!(byte, b'\\' | b'$' | b'%' | b'\n' | b'\r')) {
            return Ok(());
        }
        let is_heredoc = matches!(quoting, Quoting::Heredoc { .. });
        let mut value = match is_heredoc {
            true => raw.to_owned(),
            false => self.unescape(raw, quoting).ok_or(Problem::Unexpected("escape sequence").at(span))?,
        };
        if reading == Reading::Template {
            value = value.replace("$$", "$");
        }
        // A dollar sign before `${` would escape it.
        let kept = if before_interpolation { value.trim_end_matches('$') } else { &value };
        let dollars = &value[kept.len()..];
        let mut encoded = if is_heredoc { literal::escape_markers(kept) } else { literal::escape(kept) };
        if !dollars.is_empty() {
            encoded += &format!("${{\"{dollars}\"}}");
        }
        let reads_the_same = || {
            let tokens = lexer::tokenize(&format!("\"{raw}\""));
            !is_heredoc
                && dollars.is_empty()
                && tokens.is_ok_and(|tokens| tokens.len() == 1)
                && literal::decode(raw) == value
        };
        if encoded != raw && !reads_the_same() {
            self.out.literals.push(Edit::replace(span, encoded));
        }
        Ok(())
    }

    /// Decodes Go's escapes, which 0.11 used.
    fn unescape(&mut self, raw: &str, quoting: Quoting) -> Option<String> {
        let counts_braces = quoting == Quoting::Quoted;
        let mut value = Vec::with_capacity(raw.len());
        let mut rest = raw.as_bytes();
        while let [byte, tail @ ..] = rest {
            let verbatim = counts_braces && self.verbatim_braces > 0;
            let number = |digits: std::ops::Range<usize>, radix| {
                u32::from_str_radix(str::from_utf8(tail.get(digits)?).ok()?, radix).ok()
            };
            let (decoded, len) = match (byte, tail) {
                (b'\\', [escape, ..]) if !verbatim => match escape {
                    b'x' => (u8::try_from(number(1..3, 16)?).ok()?, 4),
                    b'0'..=b'7' => (u8::try_from(number(0..3, 8)?).ok()?, 4),
                    b'u' | b'U' => {
                        let end = if *escape == b'u' { 5 } else { 9 };
                        value.extend(char::from_u32(number(1..end, 16)?)?.to_string().bytes());
                        rest = &tail[end..];
                        continue;
                    }
                    _ => (b"\x07\x08\x0c\n\r\t\x0b\\\""[b"abfnrtv\\\"".iter().position(|known| known == escape)?], 2),
                },
                (b'\r', [b'\n', ..]) => (b'\n', 2),
                _ => (*byte, 1),
            };
            match byte {
                b'{' if verbatim || counts_braces && value.ends_with(b"$") => self.verbatim_braces += 1,
                b'}' if verbatim => self.verbatim_braces -= 1,
                _ => {}
            }
            value.push(decoded);
            rest = &rest[len..];
        }
        String::from_utf8(value).ok()
    }

    /// Respells the inside of an interpolation, and returns the offset after its `}`.
    fn code(&mut self, within: Span) -> Result<usize> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Problem::TooDeep.at(within.first_byte()));
        }
        let (mut at, mut braces) = (within.start(), 1);
        while braces > 0 {
            let rest = &self.text[at..within.end()];
            let Some(next) = rest.chars().next() else {
                return Err(Problem::Unclosed("interpolation").at(Span::at(within.start())));
            };
            at = match next {
                '"' => self.content(Span::new(at + 1, within.end()), Quoting::Nested, Reading::Template)? + 1,
                _ if starts_identifier(rest) => self.reference(at, rest),
                _ => {
                    braces += i32::from(next == '{') - i32::from(next == '}');
                    at + next.len_utf8()
                }
            };
        }
        self.depth -= 1;
        Ok(at)
    }

    /// Respells the parts of a dotted name that start with a digit, and returns its end.
    fn reference(&mut self, start: usize, rest: &str) -> usize {
        // A star is part of a name only between dots.
        let ends_name =
            |&(at, c): &(usize, char)| !(continues_identifier(c) || c == '.' || c == '*' && rest[..at].ends_with('.'));
        let len = rest.char_indices().find(ends_name).map_or(rest.len(), |(at, _)| at);
        let name_position = if rest.starts_with("data.") { 2 } else { 1 };
        let mut at = start;
        let mut previous_was_index = false;
        for (position, part) in rest[..len].split('.').enumerate() {
            let span = Span::new(at, at + part.len());
            let with_dot = Span::new(at.saturating_sub(1), span.end());
            let is_index = !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
            if part.starts_with(|c: char| c.is_ascii_digit()) {
                if position == name_position && !rest.starts_with("self.") {
                    self.out.literals.push(Edit::replace(span, valid_name(part)));
                } else if !is_index {
                    self.out.literals.push(Edit::replace(with_dot, format!("[\"{part}\"]")));
                } else if previous_was_index {
                    self.out.literals.push(Edit::replace(with_dot, format!("[{part}]")));
                }
            }
            previous_was_index = is_index;
            at = span.end() + 1;
        }
        start + len
    }
}
