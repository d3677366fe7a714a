//! An occurrence of a name, and what the text around it says, with no help from a parser.

use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::memmem::Finder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::analysis::{Symbol, SymbolKind};
use crate::syntax::literal::{continues_identifier, identifier_len};
use crate::syntax::{Node, Place, Span};
use crate::workspace::{File, Workspace};

/// How far around a word its line is read, so that many words on one long line stay cheap.
const REACH: usize = 512;

pub struct Word<'a> {
    pub file: &'a File,
    span: Span,
}

/// Finds the whole-word occurrences of some names. `TF_VAR_name` counts as one of `name`.
pub struct WordFinder<'n> {
    names: FxHashSet<&'n str>,
    /// `None` if there is no name.
    starts: Option<AhoCorasick>,
}

impl<'n> WordFinder<'n> {
    pub fn new(names: impl IntoIterator<Item = &'n str>) -> Self {
        // The automaton for thousands of names is slow to build, so then it finds only their first letters.
        const MANY: usize = 2048;
        let names: FxHashSet<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
        let are_many_words = names.len() > MANY && names.iter().all(|name| name.chars().all(continues_identifier));
        let start_of = |name: &&'n str| if are_many_words { &name.as_bytes()[..1] } else { name.as_bytes() };
        let starts: FxHashSet<&[u8]> = names.iter().map(start_of).collect();
        let automaton = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(starts);
        Self { starts: automaton.ok().filter(|_| !names.is_empty()), names }
    }

    /// In order.
    pub fn in_file<'a>(&self, file: &'a File) -> impl Iterator<Item = Word<'a>> {
        let starts = self.starts.iter().flat_map(|starts| starts.find_iter(file.text()));
        let words = starts.filter_map(|found| Word::starting_with(file, found.range()));
        words.filter(|word| self.names.contains(word.text()))
    }

    /// Those in the files that pass `test`, in order.
    pub fn in_files<'a>(&self, workspace: &'a Workspace, test: impl Fn(&File) -> bool + Sync) -> Vec<Word<'a>> {
        let files = workspace.files().par_iter().filter(|file| self.starts.is_some() && test(file));
        files.flat_map_iter(|file| self.in_file(file)).collect()
    }
}

impl<'a> Word<'a> {
    pub fn at(workspace: &'a Workspace, place: Place) -> Self {
        Self { file: workspace.file(place.file), span: Span::at(place.span.start()) }
    }

    /// The whole word that starts with the bytes at `range`, if one does.
    fn starting_with(file: &'a File, range: Range<usize>) -> Option<Self> {
        let before = file.text().get(..range.start)?;
        if before.ends_with(continues_identifier) && !before.ends_with("TF_VAR_") {
            return None;
        }
        let known_end = (range.end..).find(|&at| file.text().is_char_boundary(at))?;
        Some(Self { file, span: Span::new(range.start, known_end + identifier_len(&file.text()[known_end..])) })
    }

    /// The occurrences of one name, which need no [`WordFinder`].
    pub(super) fn all_of(name: &Finder, file: &'a File) -> impl Iterator<Item = Self> {
        let (starts, len) = (name.find_iter(file.text().as_bytes()), name.needle().len());
        starts.filter_map(move |at| Self::starting_with(file, at..at + len)).filter(move |word| word.span.len() == len)
    }

    pub fn text(&self) -> &'a str {
        self.span.of(self.file.text())
    }

    pub fn place(&self) -> Place {
        Place { file: self.file.id, span: self.span }
    }

    fn earlier(&self) -> &'a str {
        let text = self.file.text();
        let start = (self.span.start().saturating_sub(REACH)..).find(|&at| text.is_char_boundary(at));
        &text[start.unwrap_or(0)..self.span.start()]
    }

    /// The text before it on its line.
    pub fn before(&self) -> &'a str {
        self.earlier().rsplit('\n').next().unwrap_or_default()
    }

    /// The text after it on its line.
    pub fn after(&self) -> &'a str {
        let rest = &self.file.text()[self.span.end()..];
        let end = rest.char_indices().find(|&(at, character)| character == '\n' || at >= REACH);
        &rest[..end.map_or(rest.len(), |(at, _)| at)]
    }

    /// The innermost node that holds it. `None` in a comment, or if the file does not parse.
    pub(super) fn node(&self) -> Option<Node<'a>> {
        let tree = self.file.tree().ok().filter(|_| self.file.kind.is_parsed())?;
        let last_comment = tree.comments_in(Span::new(0, self.span.start())).last();
        let node = tree.node_at(self.span.start())?.ancestors().find(|node| node.span().contains(self.span));
        node.filter(|_| last_comment.is_none_or(|comment| !comment.contains(self.span)))
    }

    pub(super) fn is_in_comment(&self) -> bool {
        let line = self.before().trim_start();
        line.starts_with('#') || line.starts_with("//") || line.contains(" # ") && !line.contains(['"', '\''])
    }

    /// Whether `marker` is on its line or on the one above.
    pub fn is_marked(&self, marker: &str) -> bool {
        self.earlier().rsplit('\n').take(2).chain([self.after()]).any(|line| line.contains(marker))
    }

    /// The names that lead up to it: `module` and `net` for the `id` of `module.net[0].id`.
    pub(super) fn qualifiers(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        let earlier = self.earlier();
        let mut rest = earlier.strip_suffix("[\"").or_else(|| earlier.trim_end().strip_suffix('.'));
        while let Some(mut text) = rest.map(str::trim_end) {
            while let Some((outside, _)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
                text = outside;
            }
            let before_name = text.trim_end_matches(|character| continues_identifier(character) || character == '*');
            names.push(&text[before_name.len()..]);
            rest = before_name.strip_suffix('.');
        }
        names.retain(|name| !name.starts_with(|first: char| first == '*' || first.is_ascii_digit()));
        names.reverse();
        names
    }

    /// Whether it is written as a module's own code refers to `symbol`: `var.name`, `aws_vpc.name`.
    pub(super) fn is_reference_to(&self, symbol: Symbol) -> bool {
        match (symbol.kind, &self.qualifiers()[..]) {
            (SymbolKind::Variable, ["var"]) => true,
            (SymbolKind::Resource | SymbolKind::Provider, [ty]) | (SymbolKind::Resource, ["resource", ty]) => {
                *ty == symbol.ty
            }
            (kind, [keyword, ty]) if kind.has_type() => (*keyword, *ty) == (kind.keyword(), symbol.ty),
            (kind, [keyword]) => !kind.has_type() && kind != SymbolKind::Variable && *keyword == kind.keyword(),
            _ => false,
        }
    }

    /// Whether it is given a value: `name =`, `name:` or `"name":`.
    pub(super) fn is_key(&self) -> bool {
        let after = self.after().trim_start_matches(['"', '\'', '\\']).trim_start();
        (after.starts_with(':') || after.starts_with('=') && !after.starts_with("==")) && !self.before().ends_with('.')
    }

    /// Whether it is set as `TF_VAR_name` or `-var name=`.
    pub fn is_on_command_line(&self) -> bool {
        let before = self.earlier().trim_end_matches(|c: char| c.is_whitespace() || "\"',=".contains(c));
        self.before().ends_with("TF_VAR_") || before.ends_with("-var") && self.after().starts_with('=')
    }

    /// The key that holds it in YAML, JSON or the like: on its own line, or on the last that is indented less.
    pub(super) fn parent_key(&self) -> Option<&'a str> {
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let own = self.before();
        let line = match own.rsplit_once('{') {
            Some((opening, _)) => opening,
            None => {
                let above = self.file.text()[..self.span.start()].rsplit('\n').skip(1).take(REACH);
                let mut content = above.filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
                content.find(|line| indentation(line) < indentation(own))?
            }
        };
        let key = line.trim_end_matches(|c: char| !c.is_alphanumeric());
        key.rsplit(|c: char| !continues_identifier(c)).next()
    }
}
