//! Checks neighbouring tokens. hcl-edit backtracks on such faults, which takes exponential time when they are nested.

use super::shape::Shape;
use crate::syntax::lexer::{TokenKind, TokenKind::*};
use crate::syntax::{Problem, SyntaxError};

/// What the previous token allows next.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Operand(TokenKind),
    Operator,
    Dot,
    For,
    Other(TokenKind),
}

pub fn check(shape: &Shape) -> Result<(), SyntaxError> {
    let (mut after, mut depth) = (After::Other(Newline), 0);
    for word in shape.words {
        let is_one_operand = word.last() == word.first() || shape.tokens[word.first()].kind == Identifier;
        let last = (!is_one_operand).then_some(word.last());
        for token in [word.first()].into_iter().chain(last).map(|at| shape.tokens[at]) {
            // Outside brackets these words are names.
            let keyword = if depth > 0 { token.span.of(shape.source) } else { "" };
            after = follow(after, token.kind, keyword).map_err(|problem| problem.at(token.span))?;
            depth += token.kind.nesting();
        }
    }
    let at_the_end = |problem: Problem| problem.at(shape.in_source(shape.text.len()));
    follow(after, Newline, "").map(drop).map_err(at_the_end)
}

fn follow(before: After, kind: TokenKind, keyword: &str) -> Result<After, Problem> {
    let starts_operand = matches!(
        kind,
        Identifier | Number | String | OpenTemplate | OpenParen | OpenBracket | OpenBrace | Bang | Minus
    );
    Ok(match (before, kind) {
        (After::Dot, Identifier | Number | Star) => After::Operand(Dot),
        (After::Dot, _) => return Err(Problem::Expected("a name after the dot")),
        (After::Other(OpenBracket), Star) => After::Operand(Star),
        (After::Operator, _) if !starts_operand => return Err(Problem::Expected("a value")),
        // `for in in list` names its variable `in`.
        (After::Other(OpenBracket | OpenBrace | OpenDirective), Identifier) if keyword == "for" => After::For,
        (After::Operand(_) | After::Other(Ellipsis | OpenDirective), Identifier) if matches!(keyword, "if" | "in") => {
            After::Operator
        }
        (After::Operand(_), Bang) => return Err(Problem::Unexpected("`!`")),
        (After::Operand(kind), OpenParen) if kind != Identifier => return Err(Problem::Unexpected("`(`")),
        (After::Operand(_) | After::For, Operator | Star | Question) | (_, Minus | Bang | Equal | Colon | Arrow) => {
            After::Operator
        }
        (_, Operator | Star | Question) => return Err(Problem::Expected("a value before this operator")),
        (_, Dot) => After::Dot,
        (_, Identifier | Number | String | CloseTemplate | CloseParen | CloseBracket | CloseBrace) => {
            After::Operand(kind)
        }
        _ => After::Other(kind),
    })
}
