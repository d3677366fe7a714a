//! The open documents, and the way between the protocol's positions and byte offsets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{self as lsp, Position, PositionEncodingKind, Range, Url};

use crate::syntax::Span;
use crate::syntax::literal::BOM;
use crate::workspace::{Buffers, real_path};

/// What a column counts. `None` is bytes.
#[derive(Clone, Copy)]
pub struct Encoding(Option<WideEncoding>);

impl Encoding {
    /// The first that the client offers. UTF-16 is the protocol's default.
    pub fn choose(offered: &[PositionEncodingKind]) -> (Self, PositionEncodingKind) {
        let known = |kind: &PositionEncodingKind| match kind.as_str() {
            "utf-8" => Some((Self(None), kind.clone())),
            "utf-16" => Some((Self(Some(WideEncoding::Utf16)), kind.clone())),
            "utf-32" => Some((Self(Some(WideEncoding::Utf32)), kind.clone())),
            _ => None,
        };
        offered.iter().find_map(known).unwrap_or((Self(Some(WideEncoding::Utf16)), PositionEncodingKind::UTF16))
    }
}

/// The lines of one text.
pub struct Lines<'t> {
    text: &'t str,
    /// The bytes before `text`: a byte order mark, which an editor hides when it opens a file.
    hidden: usize,
    index: LineIndex,
    encoding: Encoding,
}

impl Lines<'_> {
    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.boundary(offset.saturating_sub(self.hidden));
        let at = self.index.try_line_col(TextSize::new(offset as u32)).unwrap_or(LineCol { line: 0, col: 0 });
        let wide = self.encoding.0.and_then(|encoding| self.index.to_wide(encoding, at));
        Position::new(at.line, wide.map_or(at.col, |wide| wide.col))
    }

    /// A position past the end of its line means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(range) = self.index.line(line) else { return self.hidden + self.text.len() };
        let length = self.text[range].trim_end_matches(['\r', '\n']).len() as u32;
        let wide = WideLineCol { line, col: character.min(length) };
        let column =
            self.encoding.0.and_then(|encoding| self.index.to_utf8(encoding, wide)).map_or(character, |at| at.col);
        self.hidden + self.boundary(usize::from(range.start()) + column.min(length) as usize)
    }

    fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

pub struct Document {
    pub uri: Url,
    pub version: i32,
    pub text: Arc<str>,
    /// Its diagnostics have yet to be sent.
    pub is_stale: bool,
}

pub struct Documents {
    encoding: Encoding,
    by_path: BTreeMap<PathBuf, Document>,
}

/// The path with no link in it, even if the file has never been saved.
pub fn path_of(uri: &Url) -> Option<PathBuf> {
    let path = uri.to_file_path().ok()?;
    real_path(&path).ok().or_else(|| Some(real_path(path.parent()?).ok()?.join(path.file_name()?)))
}

impl Documents {
    pub fn new(encoding: Encoding) -> Self {
        Self { encoding, by_path: BTreeMap::new() }
    }

    pub fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let lsp::TextDocumentItem { uri, version, text, .. } = params.text_document;
        if let Some(path) = path_of(&uri) {
            self.by_path.insert(path, Document { uri, version, text: text.into(), is_stale: true });
        }
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let Some(path) = self.path(&params.text_document.uri) else { return };
        let Some(mut text) = self.get(&path).map(|document| document.text.to_string()) else { return };
        for change in params.content_changes {
            let lines = self.lines(&path, &text);
            let span = change.range.map_or(Span::new(0, text.len()), |range| {
                Span::new(lines.offset(range.start), lines.offset(range.end))
            });
            text.replace_range(span.range(), &change.text);
        }
        self.by_path.entry(path.clone()).and_modify(|document| {
            (document.text, document.version) = (text.into(), params.text_document.version);
        });
        // What is found in one file of a module depends on the others.
        let siblings = self.by_path.iter_mut().filter(|(other, _)| other.parent() == path.parent());
        siblings.for_each(|(_, document)| document.is_stale = true);
    }

    pub fn close(&mut self, uri: &Url) {
        self.by_path.retain(|_, document| document.uri != *uri);
    }

    pub fn mark_all_stale(&mut self) {
        self.by_path.values_mut().for_each(|document| document.is_stale = true);
    }

    /// The stale documents, which are now taken to be seen to.
    pub fn take_stale(&mut self) -> Vec<PathBuf> {
        let stale = self
            .by_path
            .iter_mut()
            .filter_map(|(path, document)| std::mem::take(&mut document.is_stale).then_some(path));
        stale.cloned().collect()
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.by_path.get(path)
    }

    pub fn path(&self, uri: &Url) -> Option<PathBuf> {
        let open = self.by_path.iter().find(|(_, document)| document.uri == *uri);
        open.map(|(path, _)| path.clone()).or_else(|| path_of(uri))
    }

    /// An open document keeps the name that the editor knows it by, which may go through a link.
    pub fn uri(&self, path: &Path) -> Option<Url> {
        self.get(path).map(|document| document.uri.clone()).or_else(|| Url::from_file_path(path).ok())
    }

    pub fn buffers(&self) -> Buffers {
        self.by_path.iter().map(|(path, document)| (path.clone(), document.text.clone())).collect()
    }

    /// The lines of `text`, which is that of the file at `path`.
    pub fn lines<'t>(&self, path: &Path, text: &'t str) -> Lines<'t> {
        let shown = text.strip_prefix(BOM).filter(|_| self.get(path).is_none()).unwrap_or(text);
        Lines { text: shown, hidden: text.len() - shown.len(), index: LineIndex::new(shown), encoding: self.encoding }
    }
}
