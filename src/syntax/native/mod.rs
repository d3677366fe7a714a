//! Reads Terraform's native syntax.
//!
//! A file is cut into pieces: its arguments and block headers, the keys and values of its objects, its calls.
//! A whole monorepo has few [shapes](shape) of those, such as `a = a.a`. hcl-edit parses each shape once,
//! into an [outline], and the tree is made by filling outlines with the spans of real tokens.

mod order;
mod outline;
mod shape;
#[cfg(test)]
mod tests;

use super::lexer::{self, Token, TokenKind};
use super::tree::Builder;
use super::{Kind, Problem, Role, Span, SyntaxError};
use outline::{Part, Step};
use shape::{Piece, Shapes};

type Result<T> = std::result::Result<T, SyntaxError>;

const ONE_LINE: Problem = Problem::Expected("`}`; a block on one line holds one argument at most");

pub fn file(builder: &mut Builder) -> Result<()> {
    let text = builder.text;
    let tokens = lexer::tokenize(text)?;
    for comment in tokens.iter().filter(|token| token.kind.is_comment()) {
        builder.comment(comment.span);
    }
    builder.open(Kind::Body, Role::Root, Span::new(0, text.len()));
    Reader::new(builder, text, &tokens, 0).entries(0, tokens.len())?;
    builder.close();
    Ok(())
}

/// Adds the bare template `text`, which starts at `offset` in the file.
pub fn template(builder: &mut Builder, text: &str, offset: usize, role: Role) -> Result<()> {
    match role {
        Role::Root => builder.open(Kind::Heredoc, role, Span::new(0, text.len())),
        _ => builder.open(Kind::Template, role, Span::new(offset - 1, offset + text.len() + 1)),
    }
    let read = lexer::tokenize_template(text).and_then(|tokens| {
        Reader::new(builder, text, &tokens, offset).piece(Piece::Template, Role::Part, 0, tokens.len())
    });
    read.map_err(|error| error.problem.at(Span::at(offset + error.span.start())))?;
    builder.close();
    Ok(())
}

/// Adds the string at `span` as the code that it holds, or as a string if that does not parse.
pub fn quoted_code(builder: &mut Builder, role: Role, span: Span) {
    let (code, checkpoint) = (span.inside().of(builder.text), builder.checkpoint());
    builder.open(Kind::Quoted, role, span);
    let read = lexer::tokenize(code).and_then(|tokens| {
        Reader::new(builder, code, &tokens, span.start() + 1).piece(Piece::Expression, Role::Value, 0, tokens.len())
    });
    match read {
        Ok(_) => builder.close(),
        Err(_) => {
            builder.go_back_to(checkpoint);
            builder.leaf(Kind::String, role, span);
        }
    }
}

/// Its methods take positions in `tokens`: where to start, and where the brackets around that close.
struct Reader<'r, 'a> {
    builder: &'r mut Builder<'a>,
    text: &'r str,
    tokens: &'r [Token],
    /// Where `text` is in the file.
    offset: usize,
    shapes: Shapes<'r>,
    /// How many blocks the present piece is in.
    depth: usize,
    /// The names of the arguments of those blocks so far.
    keys: Vec<Span>,
}

impl<'r, 'a> Reader<'r, 'a> {
    fn new(builder: &'r mut Builder<'a>, text: &'r str, tokens: &'r [Token], offset: usize) -> Self {
        Self { builder, text, tokens, offset, shapes: Shapes::new(text, tokens), depth: 0, keys: Vec::new() }
    }

    fn span(&self, first: usize, last: usize) -> Span {
        Span::new(self.offset + self.tokens[first].span.start(), self.offset + self.tokens[last].span.end())
    }

    /// The first token from `at` on that is no comment or line break, or `end`.
    fn next_code(&self, at: usize, end: usize) -> usize {
        (at..end).find(|&at| self.tokens[at].is_code()).unwrap_or(end)
    }

    fn entries(&mut self, mut at: usize, end: usize) -> Result<()> {
        let outer_keys = self.keys.len();
        loop {
            at = self.next_code(at, end);
            if at == end {
                return self.forget_keys(outer_keys);
            }
            let key = self.tokens[at];
            if key.kind != TokenKind::Identifier {
                return Err(Problem::Expected("an argument or a block").at(key.span));
            }
            if self.is_argument(at, end) {
                self.keys.push(key.span);
            }
            let lists_dependencies = self.depth == 1 && key.span.of(self.text) == "depends_on";
            at =
                self.piece(if lists_dependencies { Piece::Dependencies } else { Piece::Entry }, Role::Member, at, end)?;
            if at == end && self.depth > 0 {
                return Err(Problem::Expected("the end of the line").at(self.tokens[end].span));
            }
        }
    }

    fn is_argument(&self, key: usize, end: usize) -> bool {
        self.tokens.get(self.next_code(key + 1, end)).is_some_and(|next| next.kind == TokenKind::Equal)
    }

    /// Ends a body, whose keys must all differ.
    fn forget_keys(&mut self, from: usize) -> Result<()> {
        let (text, keys) = (self.text.as_bytes(), &mut self.keys[from..]);
        keys.sort_unstable_by(|a, b| {
            a.len().cmp(&b.len()).then_with(|| (&text[a.range()], a).cmp(&(&text[b.range()], b)))
        });
        let repeated =
            keys.windows(2).filter(|pair| text[pair[0].range()] == text[pair[1].range()]).map(|pair| pair[1]);
        let first = repeated.min();
        self.keys.truncate(from);
        first.map_or(Ok(()), |key| Err(Problem::Repeated.at(Span::at(key.start()))))
    }

    fn block_body(&mut self, open: usize, close: usize) -> Result<()> {
        let (first, mut inside) = (self.next_code(open + 1, close), open + 1..close);
        let is_line_break = |at: usize| self.tokens[at].kind == TokenKind::Newline;
        self.depth += 1;
        if inside.by_ref().take(first - open - 1).any(is_line_break) {
            self.entries(first, close)?;
        } else if first < close {
            let stop = if self.is_argument(first, close) {
                self.piece(Piece::Entry, Role::Member, first, close)?
            } else {
                first
            };
            if stop < close {
                return Err(ONE_LINE.at(self.tokens[stop].span));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn items(&mut self, mut at: usize, end: usize) -> Result<()> {
        loop {
            at = self.next_code(at, end);
            if at == end {
                return Ok(());
            }
            if matches!(self.tokens[at].kind, TokenKind::Comma | TokenKind::Equal | TokenKind::Colon) {
                return Err(Problem::Expected("a key").at(self.tokens[at].span));
            }
            self.builder.open(Kind::Item, Role::Member, self.span(at, at));
            let separator = self.piece(Piece::Key, Role::Key, at, end)?;
            if !matches!(self.tokens[separator].kind, TokenKind::Equal | TokenKind::Colon) {
                return Err(Problem::Expected("`=` after the key").at(self.tokens[separator].span));
            }
            let stop = self.piece(Piece::Value, Role::Value, separator + 1, end)?;
            let last = (separator..stop).rfind(|&at| self.tokens[at].is_code()).unwrap_or(separator);
            self.builder.close_at(self.span(last, last).end());
            at = end.min(stop + 1);
        }
    }

    /// Adds the piece that starts at `at`, and returns the position of the token that ends it.
    fn piece(&mut self, piece: Piece, role: Role, at: usize, end: usize) -> Result<usize> {
        let outer_words = self.shapes.words.len();
        let shape = self.shapes.spell(piece, at, end)?;
        let (outline, stop) = (outline::of(&shape)?, shape.stop);
        for &step in outline.iter() {
            let (Step::Open(part) | Step::Leaf(part)) = step else {
                self.builder.close();
                continue;
            };
            let words = &self.shapes.words[outer_words..];
            let (first, last) = (words[part.first as usize].first(), words[part.last as usize].last());
            let span = self.span(first, last);
            let is_heredoc = || self.text.as_bytes()[self.tokens[first].span.start()] == b'<';
            let Part { kind, role: own_role, .. } = part;
            let is_whole = own_role == Role::Root;
            let role = if is_whole { role } else { own_role };
            match (step, kind) {
                (Step::Open(_), Kind::Template) if is_heredoc() => self.builder.open(Kind::Heredoc, role, span),
                (Step::Open(_), _) => self.builder.open(kind, role, span),
                (_, Kind::String | Kind::Quoted) if first < last => {
                    self.piece(Piece::Expression, role, first, last + 1)?;
                }
                (_, Kind::String | Kind::Quoted) if is_heredoc() => self.builder.leaf(Kind::Heredoc, role, span),
                (_, Kind::Quoted) => quoted_code(self.builder, role, span),
                (_, Kind::Name | Kind::Bool | Kind::Null) if is_whole && piece == Piece::Key => {
                    self.builder.leaf(Kind::Word, role, span)
                }
                (_, Kind::Field) => {
                    for name in (first..=last).filter(|&at| self.tokens[at].kind == TokenKind::Identifier) {
                        self.builder.leaf(kind, role, self.span(name, name));
                    }
                }
                (_, Kind::Body | Kind::Object) => {
                    self.builder.open(kind, role, span);
                    if kind == Kind::Body { self.block_body(first, last) } else { self.items(first + 1, last) }?;
                    self.builder.close();
                }
                _ => self.builder.leaf(kind, role, span),
            }
        }
        self.shapes.words.truncate(outer_words);
        Ok(stop)
    }
}
