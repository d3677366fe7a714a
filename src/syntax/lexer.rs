//! Splits HCL into tokens, and refuses unbalanced or over-deep text at the place of the fault.

use memchr::{memchr, memmem};

use super::error::MAX_DEPTH;
use super::literal::{BOM, identifier_len, starts_identifier};
use super::{Problem, Span, SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    Number,
    /// A quoted string or heredoc with no interpolation in it.
    String,
    Newline,
    LineComment,
    BlockComment,
    OpenTemplate,
    CloseTemplate,
    /// Literal text inside a template.
    Text,
    OpenInterpolation,
    OpenDirective,
    CloseInterpolation,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Dot,
    Ellipsis,
    Equal,
    Arrow,
    Colon,
    DoubleColon,
    Question,
    Bang,
    Minus,
    Star,
    /// Any other binary operator.
    Operator,
}

impl TokenKind {
    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment)
    }

    /// 1 for an opening bracket of any kind, -1 for a closing one.
    pub fn nesting(self) -> i32 {
        use TokenKind::*;
        match self {
            OpenParen | OpenBracket | OpenBrace | OpenInterpolation | OpenDirective => 1,
            CloseParen | CloseBracket | CloseBrace | CloseInterpolation => -1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// For an opening bracket, how many tokens stand between it and the closing one.
    pub inside: u32,
}

impl Token {
    fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, inside: 0 }
    }

    pub fn is_code(&self) -> bool {
        self.kind != TokenKind::Newline && !self.kind.is_comment()
    }
}

type Result<T> = std::result::Result<T, SyntaxError>;

pub fn tokenize(text: &str) -> Result<Vec<Token>> {
    let mut lexer = Lexer::new(text);
    lexer.code(None)?;
    Ok(lexer.tokens)
}

/// Tokens of text that is a template from its first byte to its last.
pub fn tokenize_template(text: &str) -> Result<Vec<Token>> {
    let mut lexer = Lexer::new(text);
    lexer.template(Ending::EndOfText, Span::at(0))?;
    Ok(lexer.tokens)
}

#[derive(Clone, Copy)]
enum Ending<'a> {
    Quote,
    Marker(&'a str),
    EndOfText,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str) -> Self {
        let at = if text.starts_with(BOM) { BOM.len() } else { 0 };
        Self { text, at, depth: 0, tokens: Vec::with_capacity(text.len() / 6) }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn push(&mut self, kind: TokenKind, len: usize) -> Token {
        let token = Token::new(kind, Span::new(self.at, self.at + len));
        self.tokens.push(token);
        self.at += len;
        token
    }

    fn fail<T>(&self, problem: Problem) -> Result<T> {
        Err(problem.at(Span::at(self.at)))
    }

    /// Reads code up to the token that closes `opener`, or to the end of the text.
    fn code(&mut self, opener: Option<Token>) -> Result<()> {
        use TokenKind::*;
        let in_template = opener.is_some_and(|t| matches!(t.kind, OpenInterpolation | OpenDirective));
        loop {
            self.at += self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let (kind, len) = match self.rest() {
                [] => return opener.map_or(Ok(()), |token| Err(unclosed(token))),
                [b'a'..=b'z', ..] => (Identifier, identifier_len(&self.text[self.at..])),
                [b'\n', ..] => (Newline, 1),
                [b'\r', b'\n', ..] => (Newline, 2),
                [b'"', ..] => {
                    self.string(1, Ending::Quote)?;
                    continue;
                }
                [b'<', b'<', ..] => {
                    self.heredoc()?;
                    continue;
                }
                rest @ ([b'#', ..] | [b'/', b'/', ..]) => (LineComment, line_len(rest)),
                [b'/', b'*', rest @ ..] => match memmem::find(rest, b"*/") {
                    Some(end) => (BlockComment, end + 4),
                    None => return self.fail(Problem::Unclosed("comment")),
                },
                rest @ [b'0'..=b'9', ..] => (Number, number_len(rest)),
                [b'~', b'}', ..] if in_template => (CloseInterpolation, 2),
                [b'}', ..] if in_template => (CloseInterpolation, 1),
                [b'\r', ..] => return self.fail(Problem::Unexpected("carriage return with no line feed")),
                _ if starts_identifier(&self.text[self.at..]) => (Identifier, identifier_len(&self.text[self.at..])),
                rest => match punctuation(rest) {
                    Some(found) => found,
                    None => {
                        return self.fail(Problem::Character(self.text[self.at..].chars().next().unwrap_or_default()));
                    }
                },
            };
            let token = self.push(kind, len);
            match (kind.nesting(), opener) {
                (1, _) => self.nested(token)?,
                (-1, Some(opener)) if closer_of(opener.kind) == kind => return Ok(()),
                (-1, Some(opener)) => return Err(unclosed(opener)),
                (-1, None) => return Err(Problem::Unexpected("closing bracket").at(token.span)),
                _ => {}
            }
        }
    }

    fn nested(&mut self, opener: Token) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Problem::TooDeep.at(opener.span));
        }
        let first = self.tokens.len();
        self.code(Some(opener))?;
        self.tokens[first - 1].inside = (self.tokens.len() - first - 1) as u32;
        self.depth -= 1;
        Ok(())
    }

    fn heredoc(&mut self) -> Result<()> {
        let arrows = if self.rest().starts_with(b"<<-") { 3 } else { 2 };
        let rest = &self.text[self.at + arrows..];
        let (marker, after) = rest.split_at(identifier_len(rest));
        let newline = ["\n", "\r\n"].into_iter().find(|newline| after.starts_with(newline));
        match newline {
            Some(newline) if starts_identifier(marker) => {
                self.string(arrows + marker.len() + newline.len(), Ending::Marker(marker))
            }
            _ => self.fail(Problem::Expected("a heredoc marker and a line break")),
        }
    }

    fn string(&mut self, opener_len: usize, ending: Ending) -> Result<()> {
        let first = self.tokens.len();
        let opener = self.push(TokenKind::OpenTemplate, opener_len);
        let closer_len = self.template(ending, opener.span)?;
        let closer = self.push(TokenKind::CloseTemplate, closer_len);
        let has_at_most_text = self.tokens.len() - first <= 3;
        if has_at_most_text {
            self.tokens.truncate(first);
            self.tokens.push(Token::new(TokenKind::String, opener.span.through(closer.span)));
        }
        Ok(())
    }

    /// Reads the parts of a template, and returns the length of what closes it.
    fn template(&mut self, ending: Ending, opener: Span) -> Result<usize> {
        let mut directives = Vec::new();
        loop {
            let start = self.at;
            let closer_len = self.literal_text(ending, opener)?;
            if self.at > start {
                self.tokens.push(Token::new(TokenKind::Text, Span::new(start, self.at)));
            }
            if let Some(len) = closer_len {
                let open = directives.pop().map(|(_, span)| Problem::Unclosed("directive").at(span));
                return open.map_or(Ok(len), Err);
            }
            let is_directive = self.rest().starts_with(b"%");
            let kind = if is_directive { TokenKind::OpenDirective } else { TokenKind::OpenInterpolation };
            let token = self.push(kind, if self.rest().get(2) == Some(&b'~') { 3 } else { 2 });
            let first = self.tokens.len();
            self.nested(token)?;
            if is_directive {
                let mut words = self.tokens[first..].iter();
                let word = words.find(|token| token.is_code());
                let keyword = word.map_or("", |word| word.span.of(self.text));
                match (keyword, directives.last()) {
                    ("if" | "for", _) => directives.push((keyword, token.span)),
                    ("else", Some(("if", _))) => {}
                    ("endif", Some(("if", _))) | ("endfor", Some(("for", _))) => drop(directives.pop()),
                    _ => return Err(Problem::Unexpected("directive").at(token.span)),
                }
            }
        }
    }

    /// Skips text up to an interpolation or directive (`None`), or to the closer (its length).
    fn literal_text(&mut self, ending: Ending, opener: Span) -> Result<Option<usize>> {
        let quoted = matches!(ending, Ending::Quote);
        loop {
            if let Ending::Marker(marker) = ending
                && self.text.as_bytes()[self.at - 1] == b'\n'
            {
                let len = line_len(self.rest());
                if self.text[self.at..self.at + len].trim() == marker {
                    if len == self.rest().len() {
                        return self.fail(Problem::Expected("a line break after the heredoc's marker"));
                    }
                    return Ok(Some(len));
                }
            }
            let special = |byte: &u8| matches!(byte, b'"' | b'\\' | b'$' | b'%' | b'\n' | b'\r');
            self.at += self.rest().iter().position(special).unwrap_or(self.rest().len());
            self.at += match self.rest() {
                [] | [b'\n' | b'\r', ..] if quoted => return Err(Problem::Unclosed("string").at(opener)),
                [] if matches!(ending, Ending::EndOfText) => return Ok(Some(0)),
                [] => return Err(Problem::Unclosed("heredoc").at(opener.first_byte())),
                [b'"', ..] if quoted => return Ok(Some(1)),
                [b'\\', rest @ ..] if quoted => match escape_len(rest) {
                    Some(len) => 1 + len,
                    None => return self.fail(Problem::Unexpected("escape sequence")),
                },
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
                [b'$' | b'%', b'{', ..] => return Ok(None),
                [b'\r', b'\n', ..] => 2,
                [b'\r', ..] => return self.fail(Problem::Unexpected("carriage return with no line feed")),
                _ => 1,
            };
        }
    }
}

fn unclosed(opener: Token) -> SyntaxError {
    let what = match opener.kind {
        TokenKind::OpenParen => "parenthesis",
        TokenKind::OpenBracket => "bracket",
        TokenKind::OpenBrace => "brace",
        _ => "interpolation",
    };
    Problem::Unclosed(what).at(opener.span)
}

fn closer_of(opener: TokenKind) -> TokenKind {
    match opener {
        TokenKind::OpenParen => TokenKind::CloseParen,
        TokenKind::OpenBracket => TokenKind::CloseBracket,
        TokenKind::OpenBrace => TokenKind::CloseBrace,
        _ => TokenKind::CloseInterpolation,
    }
}

fn punctuation(rest: &[u8]) -> Option<(TokenKind, usize)> {
    use TokenKind::*;
    Some(match rest {
        [b'.', b'.', b'.', ..] => (Ellipsis, 3),
        [b'=', b'>', ..] => (Arrow, 2),
        [b':', b':', ..] => (DoubleColon, 2),
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => (Operator, 2),
        [b'<' | b'>' | b'+' | b'/' | b'%', ..] => (Operator, 1),
        [b'(', ..] => (OpenParen, 1),
        [b')', ..] => (CloseParen, 1),
        [b'[', ..] => (OpenBracket, 1),
        [b']', ..] => (CloseBracket, 1),
        [b'{', ..] => (OpenBrace, 1),
        [b'}', ..] => (CloseBrace, 1),
        [b',', ..] => (Comma, 1),
        [b'.', ..] => (Dot, 1),
        [b'=', ..] => (Equal, 1),
        [b':', ..] => (Colon, 1),
        [b'?', ..] => (Question, 1),
        [b'!', ..] => (Bang, 1),
        [b'-', ..] => (Minus, 1),
        [b'*', ..] => (Star, 1),
        _ => return None,
    })
}

/// The length of the first line, without its line ending.
pub fn line_len(rest: &[u8]) -> usize {
    match memchr(b'\n', rest) {
        Some(end) if rest[..end].ends_with(b"\r") => end - 1,
        Some(end) => end,
        None => rest.len(),
    }
}

fn number_len(rest: &[u8]) -> usize {
    let digits = |from: usize| rest.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let exponent = |from: usize| match &rest[from..] {
        [b'e' | b'E', b'0'..=b'9', ..] => 1 + digits(from + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2 + digits(from + 2),
        _ => 0,
    };
    let mut len = digits(0);
    if rest.get(len) == Some(&b'.') && digits(len + 1) + exponent(len + 1) > 0 {
        len += 1 + digits(len + 1);
    }
    len + exponent(len)
}

/// The length of a valid escape, given the bytes after its backslash.
fn escape_len(rest: &[u8]) -> Option<usize> {
    let digits = match rest.first()? {
        b'n' | b'r' | b't' | b'"' | b'\\' => return Some(1),
        b'u' => 4,
        b'U' => 8,
        _ => return None,
    };
    let hex = rest.get(1..=digits).filter(|hex| hex.iter().all(u8::is_ascii_hexdigit))?;
    char::from_u32(u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()?)?;
    Some(1 + digits)
}
