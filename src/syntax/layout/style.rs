//! The way between a file's own indentation and line endings, and the plain form in which code is
//! put together: two spaces a level, and `\n`.

use super::{indent_unit, newline};
use crate::syntax::lexer::{TokenKind, tokenize};

pub const PLAIN_UNIT: &str = "  ";

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub newline: &'static str,
    /// One level of indentation.
    pub unit: &'a str,
}

impl<'a> Style<'a> {
    pub const PLAIN: Self = Self { newline: "\n", unit: PLAIN_UNIT };

    pub fn of(text: &'a str) -> Self {
        Self { newline: newline(text), unit: indent_unit(text) }
    }

    /// The plain form of `code`, which is in this style and starts on a line with `indent`.
    pub fn to_plain(self, code: &str, indent: &str) -> String {
        reindent(code, "\n", |own| {
            let shared = own.bytes().zip(indent.bytes()).take_while(|(a, b)| a == b).count();
            with_unit(&own[shared..], self.unit, PLAIN_UNIT)
        })
    }

    /// Plain `code` in this style, to start on a line with `indent`.
    pub fn apply(self, code: &str, indent: &str) -> String {
        reindent(code, self.newline, |own| format!("{indent}{}", with_unit(own, PLAIN_UNIT, self.unit)))
    }
}

fn with_unit(indent: &str, from: &str, to: &str) -> String {
    if from.is_empty() { indent.to_owned() } else { indent.replace(from, to) }
}

/// Changes the indentation of each line but the first. The lines inside a heredoc are its value and
/// those inside a comment are its text, so both stay as they are.
fn reindent(code: &str, newline: &str, new_indent: impl Fn(&str) -> String) -> String {
    if !code.contains('\n') {
        return code.to_owned();
    }
    let mut result = String::with_capacity(code.len());
    let mut copied = 0;
    for token in tokenize(&format!("{code}\n")).unwrap_or_default() {
        if token.kind != TokenKind::Newline || token.span.end() > code.len() {
            continue;
        }
        let line = &code[token.span.end()..];
        let content = line.trim_start_matches([' ', '\t']);
        result.push_str(&code[copied..token.span.start()]);
        result.push_str(newline);
        if !content.starts_with(['\r', '\n']) {
            result.push_str(&new_indent(&line[..line.len() - content.len()]));
        }
        copied = code.len() - content.len();
    }
    result + &code[copied..]
}
