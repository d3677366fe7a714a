//! The lines that hold one plain argument, such as `name = "web"` or `id = var.id`.
//!
//! Most lines are of this kind. Their tokens say all that there is to know, so they are left out of
//! what hcl-edit parses, which nearly halves its work.

use super::Span;
use super::lexer::{Token, TokenKind::*};

#[derive(Clone, Copy)]
pub struct PlainArgument {
    pub key: Span,
    /// A number, a string with no interpolation, a keyword or a dotted name; or `wrapped` in `"${ }"`.
    pub value: Span,
    pub wrapped: Option<Span>,
}

impl PlainArgument {
    /// The argument that `tokens` start with, if it is plain, and the index of the line break after it.
    pub fn at(text: &str, tokens: &[Token]) -> Option<(Self, usize)> {
        let [key @ Token { kind: Identifier, .. }, Token { kind: Equal, .. }, rest @ ..] = tokens else { return None };
        let (length, wrapped) = match rest {
            [Token { kind: String | Number, .. }, ..] => (1, None),
            [open @ Token { kind: OpenTemplate, .. }, Token { kind: OpenInterpolation, .. }, inner @ ..] => {
                let length = dotted_name_length(inner)?;
                let [Token { kind: CloseInterpolation, .. }, close @ Token { kind: CloseTemplate, .. }, ..] =
                    &inner[length..]
                else {
                    return None;
                };
                let name = inner[0].span.through(inner[length - 1].span);
                let is_bare = open.span.through(close.span).len() == name.len() + "\"${}\"".len();
                (length + 4, Some(is_bare.then_some(name)?))
            }
            _ => (dotted_name_length(rest)?, None),
        };
        let end = length + usize::from(rest.get(length)?.kind == LineComment);
        // The view shows an object as a tuple, which must not come to start with `for`.
        let next = rest[end..].iter().find(|token| token.kind != Newline && !token.kind.is_comment());
        let is_plain = rest.get(end)?.kind == Newline && next.is_none_or(|next| next.span.of(text) != "for");
        let value = rest[0].span.through(rest[length - 1].span);
        is_plain.then_some((Self { key: key.span, value, wrapped }, end + 2))
    }
}

/// The number of tokens in `a.b.c`, written with no spaces.
fn dotted_name_length(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|first| first.kind == Identifier)?;
    let mut length = 1;
    while let [last, Token { kind: Dot, .. }, next @ Token { kind: Identifier, .. }, ..] = &tokens[length - 1..]
        && last.span.until(next.span).len() == 1
    {
        length += 2;
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use crate::syntax::{FileId, Grammar, parse};

    const LINES: [&str; 24] = [
        "a = 1.5e3",
        "b = \"x\"",
        "c = true",
        "d = null",
        "e = x",
        "f = var.a.b",
        "g = true.x",
        "h = \"${var.a}\"",
        "i = \"${~var.a}\"",
        "j = \"${ a }\"",
        "k = a .b",
        "l = a.0",
        "m = <<E\nx\nE",
        "n = [1]",
        "for = 1",
        "é = \"${null}\"",
        "o = 1 # why",
        "# why",
        "",
        "p {",
        "q = {",
        "r = f({",
        "}",
        "})",
    ];

    /// What each node is, with its text.
    fn outline(text: &str) -> Option<Vec<String>> {
        let tree = parse(FileId(0), text.into(), Grammar::Hcl).ok()?;
        let nodes = tree.root().descendants();
        Some(
            nodes
                .map(|node| format!("{:?} {:?} {:?}", node.kind(), node.role(), node.text().replace("/**/", "")))
                .collect(),
        )
    }

    #[test]
    fn a_plain_line_is_read_as_the_parser_would_read_it() {
        let (mut random, mut valid) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let lines: Vec<&str> = (0..random.usize(1..7)).map(|_| LINES[random.usize(..LINES.len())]).collect();
            let (open, close) = [("", ""), ("b {\n", "}\n"), ("z = {\n", "}\n")][random.usize(..3)];
            // A comment in front makes any line go to the parser.
            let text = |front: &str| format!("\n{open}{front}{}\n{close}", lines.join(&format!("\n{front}")));
            let expected = outline(&text("/**/"));
            assert_eq!(outline(&text("")), expected, "{}", text(""));
            valid += usize::from(expected.is_some());
        }
        assert!(valid > 5_000, "{valid}");
    }
}
