//! The shape of a piece of code: its tokens, without all that makes no difference to the grammar.
//! That also keeps from hcl-edit the constructs that it misreads, rejects or is slow on.
//!
//! | In the text                                | In the shape                 |
//! |--------------------------------------------|------------------------------|
//! | a comment, a line break that means nothing | nothing                      |
//! | a name that is no keyword                  | `a`                          |
//! | any number of `.name` steps                | `.a`                         |
//! | a number                                   | `1`                          |
//! | a plain string or heredoc                  | `""`                         |
//! | a template, quoted or heredoc              | a quoted template, `"_${a}"` |
//! | an object, or the body of a block          | `{}`                         |
//! | a call or a `for` inside a larger piece    | `""` as well                 |

use crate::syntax::lexer::{Token, TokenKind::*};
use crate::syntax::{Problem, Span, SyntaxError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// An argument or a block, to the end of its line.
    Entry,
    /// A `depends_on` argument, whose strings are code.
    Dependencies,
    /// The key of an object's item, up to its `=` or `:`.
    Key,
    /// The value of an item, up to a comma or the end of its line.
    Value,
    Expression,
    Template,
}

impl Piece {
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Entry | Self::Dependencies)
    }
}

/// The tokens that one word of a shape stands for.
#[derive(Clone, Copy)]
pub struct Word {
    first: u32,
    last: u32,
    /// Where it starts in the shape's text.
    offset: u32,
}

impl Word {
    pub fn first(self) -> usize {
        self.first as usize
    }

    pub fn last(self) -> usize {
        self.last as usize
    }
}

pub struct Shape<'s> {
    pub piece: Piece,
    pub text: &'s str,
    pub words: &'s [Word],
    /// The position of the token after the piece.
    pub stop: usize,
    pub source: &'s str,
    pub tokens: &'s [Token],
}

impl Shape<'_> {
    /// The position of the word that has the byte at `offset`.
    pub fn word_at(&self, offset: usize) -> usize {
        self.words.partition_point(|word| word.offset as usize <= offset).saturating_sub(1)
    }

    /// Where an offset in the shape is in the source.
    pub fn in_source(&self, offset: usize) -> Span {
        let word = self.words.iter().find(|word| word.offset as usize >= offset);
        let token = self.tokens.get(word.map_or(self.stop, |word| word.first()));
        Span::at(token.map_or(self.source.len(), |token| token.span.start()))
    }
}

/// Spells the shapes of one text, in buffers that all of them share.
pub struct Shapes<'s> {
    source: &'s str,
    tokens: &'s [Token],
    text: std::string::String,
    /// Those of the last shape follow those of the pieces that it is in.
    pub words: Vec<Word>,
}

impl<'s> Shapes<'s> {
    pub fn new(source: &'s str, tokens: &'s [Token]) -> Self {
        Self { source, tokens, text: std::string::String::with_capacity(256), words: Vec::with_capacity(128) }
    }

    /// The shape of the piece that starts at the token `at`, and stops at `end` or before.
    ///
    /// Outlines are looked up by the text alone, so no two rows of words may be spelled alike.
    pub fn spell(&mut self, piece: Piece, mut at: usize, end: usize) -> Result<Shape<'_>, SyntaxError> {
        let Self { source, tokens, text, words } = self;
        let (tokens, outer_words) = (*tokens, words.len());
        let (mut depth, mut open_conditionals, mut is_in_header) = (0, 0, piece.is_entry());
        text.clear();
        while at < end {
            let (token, first, offset) = (tokens[at], at, text.len());
            let kind_at = |at: usize| tokens.get(at).map(|token| token.kind);
            match token.kind {
                Newline if depth == 0 && piece != Piece::Expression => break,
                Comma if depth == 0 && matches!(piece, Piece::Key | Piece::Value) => break,
                Equal if depth == 0 && piece == Piece::Key => break,
                Colon if depth == 0 && piece == Piece::Key && open_conditionals == 0 => break,
                Newline | LineComment | BlockComment => {
                    at += 1;
                    continue;
                }
                Identifier | OpenBracket | OpenBrace
                    if !is_in_header && offset > 0 && starts_inner_piece(source, tokens, at) =>
                {
                    at += usize::from(token.kind == Identifier);
                    at += tokens[at].inside as usize + 1;
                    text.push_str("\"\" ");
                }
                // `null.west` names a provider.
                Identifier if kind_at(at + 1) == Some(Dot) => text.push_str("a "),
                Identifier => match token.span.of(source) {
                    word @ ("true" | "false" | "null" | "for" | "in" | "if" | "else" | "endif" | "endfor") => {
                        text.extend([word, " "])
                    }
                    _ => text.push_str("a "),
                },
                Dot if kind_at(at + 1) == Some(Identifier) => {
                    at += 1;
                    while kind_at(at + 1) == Some(Dot) && kind_at(at + 2) == Some(Identifier) {
                        at += 2;
                    }
                    text.push_str(".a ");
                }
                Number if text.ends_with(". ") && !text.ends_with("... ") && !is_position(token.span.of(source)) => {
                    return Err(Problem::Expected("one whole number after the dot; write `[0][1]`").at(token.span));
                }
                Number => text.push_str("1 "),
                String => text.push_str("\"\" "),
                Text => text.push('_'),
                OpenTemplate | CloseTemplate => text.push('"'),
                OpenBrace if is_in_header || !starts_with_for(source, &tokens[at + 1..]) => {
                    at += token.inside as usize + 1;
                    text.push_str("{}");
                }
                OpenInterpolation | OpenDirective | OpenParen | OpenBracket | OpenBrace => {
                    depth += 1;
                    text.push_str(token.span.of(source).trim_end_matches('~'));
                }
                CloseInterpolation | CloseParen | CloseBracket | CloseBrace => {
                    depth -= 1;
                    text.push(source.as_bytes()[token.span.end() - 1].into());
                }
                Equal => {
                    is_in_header = false;
                    text.push_str("= ");
                }
                Comma => text.push(','),
                // Only then can it be the sign of a number.
                Minus
                    if tokens
                        .get(at + 1)
                        .is_some_and(|next| next.kind == Number && next.span.start() == token.span.end()) =>
                {
                    text.push('-')
                }
                Dot | Question | Colon | DoubleColon | Ellipsis | Arrow | Bang | Minus | Star | Operator => {
                    if depth == 0 {
                        open_conditionals += i32::from(token.kind == Question) - i32::from(token.kind == Colon);
                    }
                    text.extend([token.span.of(source), " "]);
                }
            }
            words.push(Word { first: first as u32, last: at as u32, offset: offset as u32 });
            at += 1;
        }
        Ok(Shape { piece, text, words: &words[outer_words..], stop: at, source, tokens })
    }
}

/// Whether a call or a `for` expression starts at `at`. As pieces of their own, they make shapes few and short.
fn starts_inner_piece(source: &str, tokens: &[Token], at: usize) -> bool {
    let (before, [token, rest @ ..]) = tokens.split_at(at) else { return false };
    let ends_a_longer_name =
        || before.iter().rfind(|it| it.is_code()).is_some_and(|it| matches!(it.kind, Dot | DoubleColon));
    match token.kind {
        Identifier => {
            rest.first().is_some_and(|next| next.kind == OpenParen)
                && !matches!(token.span.of(source), "for" | "in" | "if")
                && !ends_a_longer_name()
        }
        _ => token.inside > 1 && starts_with_for(source, rest),
    }
}

fn is_position(number: &str) -> bool {
    number.len() < 19 && number.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_with_for(source: &str, tokens: &[Token]) -> bool {
    tokens.iter().find(|token| token.is_code()).is_some_and(|token| token.span.of(source) == "for")
}
