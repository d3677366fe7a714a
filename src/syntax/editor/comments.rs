//! Keeps the comments of code that is removed or replaced.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::lexer::tokenize;
use crate::syntax::{Place, Span, Tree};

/// Decides which of the comments that an edit overwrites must be written again.
#[derive(Default)]
pub(super) struct Displaced {
    /// Those that were dropped on purpose, or have been taken elsewhere.
    released: FxHashSet<Place>,
    /// How often each text is among the comments of the new code, which may be a copy of the old.
    written: FxHashMap<String, isize>,
}

impl Displaced {
    pub fn release(&mut self, tree: &Tree, span: Span) {
        self.released.extend(tree.comments_in(span).iter().map(|&span| Place { file: tree.file(), span }));
    }

    /// Releases comments that are written again elsewhere, where they stand for no other comment.
    pub fn carry(&mut self, tree: &Tree, span: Span) {
        for &comment in tree.comments_in(span) {
            if self.released.insert(Place { file: tree.file(), span: comment }) {
                *self.written.entry(comment.of(tree.text()).trim_end().to_owned()).or_default() -= 1;
            }
        }
    }

    /// What has been released inside `span`.
    pub fn within(&self, tree: &Tree, span: Span) -> Self {
        let comments = tree.comments_in(span).iter().map(|&span| Place { file: tree.file(), span });
        Self { released: comments.filter(|place| self.released.contains(place)).collect(), ..Self::default() }
    }

    pub fn is_released(&self, tree: &Tree, comment: Span) -> bool {
        self.released.contains(&Place { file: tree.file(), span: comment })
    }

    pub fn note_written(&mut self, code: &str) {
        if !code.contains(['#', '/']) {
            return;
        }
        let code = format!("{code}\n");
        for token in tokenize(&code).unwrap_or_default().iter().filter(|token| token.kind.is_comment()) {
            *self.written.entry(token.span.of(&code).trim_end().to_owned()).or_default() += 1;
        }
    }

    /// The comments in `span` that would be lost with it.
    pub fn rescue(&mut self, tree: &Tree, span: Span) -> Vec<Span> {
        let mut rescued = Vec::new();
        for &comment in tree.comments_in(span) {
            if self.is_released(tree, comment) {
                continue;
            }
            match self.written.get_mut(comment.of(tree.text()).trim_end()) {
                Some(copies @ 1..) => *copies -= 1,
                _ => rescued.push(comment),
            }
        }
        rescued
    }
}
