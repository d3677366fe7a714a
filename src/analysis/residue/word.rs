//! An occurrence of a name, and what the text around it says, with no help from a parser.

use aho_corasick::{AhoCorasick, Match, MatchKind};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::analysis::{Symbol, SymbolKind};
use crate::syntax::literal::continues_identifier;
use crate::syntax::{Node, Place, Span};
use crate::workspace::{File, Workspace};

/// How far around a word its line is read, so that many words on one long line stay cheap.
const REACH: usize = 512;

pub struct Word<'a> {
    pub file: &'a File,
    span: Span,
}

/// Each whole-word occurrence of one of `names`, in order. `TF_VAR_name` counts as one of `name`.
pub fn occurrences<'a, 'n>(files: Vec<&'a File>, names: impl IntoIterator<Item = &'n str>) -> Vec<Word<'a>> {
    // The automaton for thousands of names is slow to build, so then it finds only their first letters.
    const MANY: usize = 256;
    let names: FxHashSet<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
    let are_many_words = names.len() > MANY && names.iter().all(|name| name.chars().all(continues_identifier));
    let start_of = |name: &&'n str| if are_many_words { &name.as_bytes()[..1] } else { name.as_bytes() };
    let starts: FxHashSet<&[u8]> = names.iter().map(start_of).collect();
    let Ok(finder) = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(starts) else {
        return Vec::new();
    };
    let word_at = |file: &'a File, found: Match| {
        let (before, rest) = file.text().split_at_checked(found.start())?;
        if before.ends_with(continues_identifier) && !before.ends_with("TF_VAR_") {
            return None;
        }
        let mut later = rest.char_indices().skip_while(|&(at, _)| at < found.len());
        let length = later.find(|&(_, character)| !continues_identifier(character)).map_or(rest.len(), |(at, _)| at);
        names.contains(&rest[..length]).then(|| Word { file, span: Span::new(found.start(), found.start() + length) })
    };
    let in_file = |file: &'a File| finder.find_iter(file.text()).filter_map(move |found| word_at(file, found));
    files.into_par_iter().flat_map_iter(in_file).collect()
}

impl<'a> Word<'a> {
    pub fn at(workspace: &'a Workspace, place: Place) -> Self {
        Self { file: workspace.file(place.file), span: Span::at(place.span.start()) }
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
