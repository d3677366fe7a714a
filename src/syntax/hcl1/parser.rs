//! The outer grammar of 0.11, in which line breaks mean nothing and blocks and maps are one thing.

use memchr::memmem;

use crate::syntax::error::MAX_DEPTH;
use crate::syntax::lexer::line_len;
use crate::syntax::literal::BOM;
use crate::syntax::{Problem, Span, SyntaxError};

type Result<T> = std::result::Result<T, SyntaxError>;

pub struct Document {
    pub items: Vec<Item>,
    pub comments: Vec<Span>,
}

pub struct Item {
    pub key: Span,
    pub labels: Vec<Span>,
    pub equals: Option<Span>,
    pub value: Value,
    pub comma: Option<Span>,
}

impl Item {
    pub fn span(&self) -> Span {
        self.key.through(self.comma.unwrap_or(self.value.span))
    }
}

pub struct Value {
    pub span: Span,
    pub form: Form,
}

pub enum Form {
    Number,
    String,
    Heredoc,
    List {
        elements: Vec<Value>,
        spare_commas: Vec<Span>,
    },
    Map(Vec<Item>),
    /// A boolean, or a modern expression in a half-migrated file. Both stay as they are.
    Other,
}

pub fn parse(text: &str) -> Result<Document> {
    let at = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let mut parser = Parser { text, at, comments: Vec::new() };
    let items = parser.items(0)?;
    match parser.peek()? {
        None => Ok(Document { items, comments: parser.comments }),
        Some(_) => parser.fail(Problem::Unexpected("closing bracket")),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    comments: Vec<Span>,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn fail<T>(&self, problem: Problem) -> Result<T> {
        Err(problem.at(Span::at(self.at)))
    }

    fn take(&mut self, len: usize) -> Span {
        self.at += len;
        Span::new(self.at - len, self.at)
    }

    /// The next byte that is neither white space nor in a comment.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            self.at += self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let len = match self.rest() {
                rest @ ([b'#', ..] | [b'/', b'/', ..]) => line_len(rest),
                [b'/', b'*', rest @ ..] => match memmem::find(rest, b"*/") {
                    Some(end) => end + 4,
                    None => return self.fail(Problem::Unclosed("comment")),
                },
                rest => return Ok(rest.first().copied()),
            };
            let comment = self.take(len);
            self.comments.push(comment);
        }
    }

    fn accept(&mut self, byte: u8) -> Result<Option<Span>> {
        Ok((self.peek()? == Some(byte)).then(|| self.take(1)))
    }

    fn word_len(&self) -> usize {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte) || !byte.is_ascii();
        self.rest().iter().take_while(in_word).count()
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while !matches!(self.peek()?, None | Some(b'}')) {
            let key = self.key()?;
            let mut labels = Vec::new();
            while !matches!(self.peek()?, Some(b'=' | b'{')) {
                // A stray word on a line of its own is a slip, and not the start of this block's header.
                let gap = labels.last().unwrap_or(&key).until(Span::at(self.at));
                if gap.of(self.text).contains('\n') && !self.rest().starts_with(b"\"") {
                    return self.fail(Problem::Expected("`=` or `{`"));
                }
                labels.push(self.key()?);
            }
            let equals = if labels.is_empty() { self.accept(b'=')? } else { None };
            let value = self.value(depth)?;
            items.push(Item { key, labels, equals, value, comma: self.accept(b',')? });
        }
        Ok(items)
    }

    fn key(&mut self) -> Result<Span> {
        match (self.rest().first(), self.word_len()) {
            (Some(b'"'), _) => self.string(),
            (_, 0) => self.fail(Problem::Expected("a name, `=` or `{`")),
            (_, len) => Ok(self.take(len)),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            return self.fail(Problem::TooDeep);
        }
        let first = self.peek()?;
        let start = self.at;
        let form = match first {
            None | Some(b'}' | b']' | b',' | b'=') => return self.fail(Problem::Expected("a value")),
            Some(b'"') => self.string().map(|_| Form::String)?,
            Some(b'<') => self.heredoc().map(|()| Form::Heredoc)?,
            Some(b'[' | b'{')
                if self.rest()[1..].trim_ascii_start().starts_with(b"for ") && !self.opens_map_with_key_for() =>
            {
                Form::Other
            }
            Some(b'[') => self.list(depth)?,
            Some(b'{') => {
                let opener = self.take(1);
                let items = self.items(depth + 1)?;
                self.accept(b'}')?.ok_or(Problem::Unclosed("brace").at(opener))?;
                Form::Map(items)
            }
            Some(b'0'..=b'9' | b'-' | b'.') => {
                self.take(self.word_len());
                if self.text[..self.at].ends_with(['e', 'E']) && self.rest().starts_with(b"+") {
                    self.take(1);
                    self.take(self.word_len());
                }
                Form::Number
            }
            Some(_) if matches!(&self.rest()[..self.word_len()], b"true" | b"false") => {
                self.take(self.word_len());
                Form::Other
            }
            Some(_) => Form::Other,
        };
        let next = self.rest().iter().find(|byte| !matches!(byte, b' ' | b'\t'));
        if self.at == start || next.is_some_and(|byte| b"?+-*%<>=!&|".contains(byte)) {
            self.modern_expression()?;
            return Ok(Value { span: Span::new(start, self.at), form: Form::Other });
        }
        Ok(Value { span: Span::new(start, self.at), form })
    }

    fn opens_map_with_key_for(&self) -> bool {
        let after_for = self.rest()[1..].trim_ascii_start().get(3..).unwrap_or_default();
        matches!(after_for.trim_ascii_start().first(), Some(b'=' | b'{'))
    }

    fn list(&mut self, depth: usize) -> Result<Form> {
        self.take(1);
        let (mut elements, mut spare_commas) = (Vec::new(), Vec::new());
        loop {
            while let Some(comma) = self.accept(b',')? {
                spare_commas.push(comma);
            }
            if self.accept(b']')?.is_some() {
                return Ok(Form::List { elements, spare_commas });
            }
            elements.push(self.value(depth + 1)?);
            if self.accept(b',')?.is_none() && self.peek()? != Some(b']') {
                return self.fail(Problem::Expected("`,` or `]`"));
            }
        }
    }

    /// Skips to the end of the line, or to the comma or bracket that ends the expression.
    fn modern_expression(&mut self) -> Result<()> {
        let (start, mut end, mut depth) = (self.at, self.at, 0usize);
        loop {
            if depth > 0 {
                self.peek()?;
            }
            match self.rest() {
                [] | [b'\n' | b'\r' | b',' | b')' | b']' | b'}' | b'#', ..] | [b'/', b'/' | b'*', ..] if depth == 0 => {
                    break;
                }
                [] => return Err(Problem::Unclosed("bracket").at(Span::at(start))),
                [b' ' | b'\t', ..] => {
                    self.at += 1;
                    continue;
                }
                [b'"', ..] => drop(self.string()?),
                [b'<', b'<', ..] => self.heredoc()?,
                [byte, ..] => {
                    depth = depth + usize::from(b"([{".contains(byte)) - usize::from(b")]}".contains(byte));
                    self.at += 1;
                }
            }
            end = self.at;
        }
        self.at = end;
        if end > start { Ok(()) } else { self.fail(Problem::Expected("a value")) }
    }

    /// 0.11 finds the end of a string by counting braces from each `${`, escaped or not.
    fn string(&mut self) -> Result<Span> {
        let rest = self.rest();
        let (mut len, mut braces) = (1, 0usize);
        loop {
            match rest.get(len..).unwrap_or_default() {
                [b'"', ..] if braces == 0 => return Ok(self.take(len + 1)),
                [b'\n', ..] if braces == 0 => break,
                [] => break,
                [b'\\', ..] => len += 1,
                [b'$', b'{', ..] if braces == 0 => (len, braces) = (len + 1, 1),
                [b'{', ..] if braces > 0 => braces += 1,
                [b'}', ..] => braces = braces.saturating_sub(1),
                _ => {}
            }
            len += 1;
        }
        self.fail(Problem::Unclosed("string"))
    }

    /// 0.11 ends a heredoc at the first line that ends with the marker.
    fn heredoc(&mut self) -> Result<()> {
        let mut lines = self.text[self.at..].split_inclusive('\n');
        let opener = lines.next().unwrap_or_default();
        let marker = super::heredoc::marker(opener.trim_end_matches(['\r', '\n']));
        if !opener.starts_with("<<")
            || marker.is_empty()
            || !marker.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        {
            return self.fail(Problem::Expected("a heredoc marker and a line break"));
        }
        let mut len = opener.len();
        for line in lines {
            let content = line.trim_end_matches(['\r', '\n']);
            if content.ends_with(marker) {
                self.take(len + content.len());
                return Ok(());
            }
            len += line.len();
        }
        self.fail(Problem::Unclosed("heredoc"))
    }
}
