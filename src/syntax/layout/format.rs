//! Lays out new code as `terraform fmt` would. Code that is already in a file is never given to it.

use super::lines::lines;
use super::realign::aligned;
use super::style::PLAIN_UNIT;
use crate::syntax::lexer::{Token, TokenKind, TokenKind::*, tokenize};
use crate::syntax::{Edit, Patch};

/// `code` in the plain style, with the spaces, indentation and alignment of `terraform fmt`.
pub fn formatted(code: &str) -> std::string::String {
    let spaced = spaced(&format!("{}\n", code.trim()));
    let mut indents = Vec::new();
    for line in lines(&spaced).unwrap_or_default() {
        indents.extend(line.indent.map(|indent| Edit::replace(indent, PLAIN_UNIT.repeat(line.depth))));
    }
    let indented = Patch::apply(&spaced, &indents).map_or(spaced, |(text, _)| text);
    aligned(indented.trim_end())
}

fn spaced(code: &str) -> std::string::String {
    let Ok(tokens) = tokenize(code) else { return code.to_owned() };
    let mut result = std::string::String::with_capacity(code.len());
    for line in tokens.split_inclusive(|token| token.kind == Newline) {
        for (at, token) in line.iter().enumerate() {
            result.push_str(if token.kind == Newline { "\n" } else { token.span.of(code) });
            let before = at.checked_sub(1).map(|before| line[before].kind);
            if line.get(at + 1).is_some_and(|next| has_space_after(code, before, *token, next.kind)) {
                result.push(' ');
            }
        }
    }
    result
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
