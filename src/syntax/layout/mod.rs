//! Whitespace: writing new lines in a file's own style, and mending what edits disturb.

mod format;
mod lines;
mod realign;
mod style;

pub use format::format;
pub(super) use format::formatted;
pub(super) use realign::aligned;
pub use realign::{realign, with_realignment};
pub use style::{PLAIN_UNIT, Style};

use super::Node;
use super::lexer::{Token, TokenKind, line_len, tokenize};

/// The line ending that `text` uses.
pub fn newline(text: &str) -> &'static str {
    if text.as_bytes()[line_len(text.as_bytes())..].starts_with(b"\r") { "\r\n" } else { "\n" }
}

pub fn line_start(text: &str, offset: usize) -> usize {
    let start = memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |newline| newline + 1);
    let mark = super::literal::BOM;
    if start == 0 && text.starts_with(mark) { mark.len().min(offset) } else { start }
}

/// The end of the line at `offset`, before its line ending.
pub fn line_end(text: &str, offset: usize) -> usize {
    offset + line_len(&text.as_bytes()[offset..])
}

pub fn next_line(text: &str, offset: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[offset..]).map_or(text.len(), |newline| offset + newline + 1)
}

/// The indentation of the line at `offset`.
pub fn indentation(text: &str, offset: usize) -> &str {
    // Only a machine writes so long a line, and many edits in it must not each search all of it.
    const LONGEST_LINE: usize = 1 << 15;
    if offset > LONGEST_LINE && memchr::memrchr(b'\n', &text.as_bytes()[offset - LONGEST_LINE..offset]).is_none() {
        return "";
    }
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level of indentation: what the first lines of `text` use, or else two spaces.
pub fn indent_unit(text: &str) -> &str {
    let opens_a_block = |line: &str| line.ends_with('{') && !line.trim_start().starts_with(['#', '/', '*']);
    let first_brace = memchr::memchr(b'{', text.as_bytes()).unwrap_or(0);
    let mut lines =
        text[line_start(text, first_brace)..].lines().take(200).skip_while(|line| !opens_a_block(line)).skip(1);
    match lines.find(|line| !line.trim().is_empty()) {
        Some(line) if !line.trim_start().starts_with('}') => indentation(line, 0),
        _ => "  ",
    }
}

/// An expression on one line, without its comments.
pub fn on_one_line(node: Node) -> String {
    use TokenKind::*;
    let text = format!("{}\n", node.text());
    let mut line = std::string::String::new();
    let (mut previous, mut broke, mut brackets): (Option<Token>, _, _) = (None, false, Vec::new());
    for token in tokenize(&text).unwrap_or_default().into_iter().filter(|token| !token.kind.is_comment()) {
        match previous {
            _ if token.kind == Newline => {
                broke = true;
                continue;
            }
            Some(last) if broke && token.kind.nesting() < 0 => {
                line.truncate(line.len() - usize::from(last.kind == Comma));
                line.push_str(if token.kind == CloseBrace { " " } else { "" });
            }
            Some(last) if broke && matches!(last.kind, OpenParen | OpenBracket) => {}
            Some(last) if broke && brackets.last() == Some(&OpenBrace) && !matches!(last.kind, OpenBrace | Comma) => {
                line.push_str(", ")
            }
            Some(last) if last.span.end() < token.span.start() => line.push(' '),
            _ => {}
        }
        line.push_str(&token.span.of(&text).replace('\r', "").replace('\n', "\\n"));
        match token.kind.nesting() {
            1 => brackets.push(token.kind),
            -1 => drop(brackets.pop()),
            _ => {}
        }
        (previous, broke) = (Some(token), false);
    }
    line
}

/// An expression in a form that is equal for two that differ only in layout.
pub fn normalized(node: Node) -> String {
    let word = |node: Node| match node.children().next() {
        None if matches!(node.role(), super::Role::Key) => node.name().to_owned(),
        None if !matches!(node.kind(), super::Kind::Tuple | super::Kind::Object) => node.text().to_owned(),
        _ => format!("{:?}", node.kind()),
    };
    node.descendants().map(word).collect::<Vec<_>>().join(" ")
}
