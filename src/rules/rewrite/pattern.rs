//! An expression with `$name` holes, and what it matches.

use super::term::{Term, head_of, word_of};
use crate::analysis::{Symbol, Target};
use crate::rules::snippet::{BadText, Snippet};
use crate::syntax::literal::{identifier_len, is_identifier, starts_identifier};
use crate::syntax::{Kind, Node, Role};

/// The first names that mean the same everywhere, unless a loop takes them over.
const BUILT_IN: [&str; 9] = ["var", "local", "module", "data", "each", "count", "self", "path", "terraform"];

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    /// The text with `_` in place of each hole's `$`, which makes it HCL of the same length.
    snippet: Snippet,
    /// Where the holes start in the text.
    holes: Vec<usize>,
}

/// The code that each hole and loop variable of a pattern stands for.
#[derive(Default)]
pub struct Bindings<'p, 'a>(Vec<(&'p str, Term<'a>)>);

impl<'p, 'a> Bindings<'p, 'a> {
    pub fn get(&self, name: &str) -> Option<Term<'a>> {
        self.0.iter().find(|(bound, _)| *bound == name).map(|&(_, term)| term)
    }

    fn bind(&mut self, name: &'p str, term: Term<'a>) -> bool {
        let spelling = |term: Term| match term.node.kind() {
            Kind::Word | Kind::Field | Kind::Name => term.text().to_owned(),
            _ => term.canonical(),
        };
        if let Some(earlier) = self.get(name) {
            return spelling(earlier) == spelling(term);
        }
        // An inner loop that reuses a name hides the outer one, which the pattern does not.
        let hides = |(_, other): &(&str, Term)| other.node.is_binder() && other.text() == term.text();
        if term.node.is_binder() && self.0.iter().any(hides) {
            return false;
        }
        self.0.push((name, term));
        true
    }
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, BadText> {
        let with_holes_at = |holes: &[usize]| {
            let mut code = text.to_owned();
            holes.iter().for_each(|&at| code.replace_range(at..=at, "_"));
            Snippet::parse(&code).map_err(|error| error.of(text))
        };
        // Only a parse tells a hole from a `$` in a string.
        let mut holes: Vec<usize> = text.match_indices('$').map(|(at, _)| at).collect();
        holes.retain(|at| starts_identifier(&text[at + 1..]));
        let trial = with_holes_at(&holes)?;
        let is_name = |node: &Node| matches!(node.kind(), Kind::Name | Kind::Word | Kind::Field);
        let starts: Vec<usize> = trial.node().descendants().filter(is_name).map(Snippet::offset_of).collect();
        holes.retain(|at| starts.contains(at));
        let pattern = Self { text: text.to_owned(), snippet: with_holes_at(&holes)?, holes };

        for node in pattern.root().descendants() {
            if node.kind() == Kind::Heredoc {
                return Err(pattern.error(node, "a heredoc cannot be written here; use a quoted string"));
            }
            if pattern.is_hole(node) && node.text().contains('-') {
                return Err(pattern.error(node, "a `$name` cannot contain `-`; put spaces around a minus"));
            }
        }
        Ok(pattern)
    }

    pub fn root(&self) -> Node<'_> {
        self.snippet.node()
    }

    pub fn error(&self, node: Node, message: impl Into<String>) -> BadText {
        BadText::new(&self.text, Snippet::offset_of(node), message)
    }

    pub fn is_hole(&self, node: Node) -> bool {
        matches!(node.kind(), Kind::Name | Kind::Word | Kind::Field)
            && identifier_len(node.text()) == node.text().len()
            && self.holes.contains(&Snippet::offset_of(node))
    }

    /// Whether `node` stands for other code: a hole does, and so does a loop variable, whose name is free.
    pub fn is_variable(&self, node: Node) -> bool {
        self.is_hole(node)
            || node.is_binder()
            || node.kind() == Kind::Name && matches!(Target::of(node), Target::Loop(_))
    }

    /// What it refers to, if it is one reference and no more.
    pub fn symbol(&self) -> Option<Symbol<'_>> {
        let base =
            self.root().peel().find(Role::Base).filter(|base| base.kind() == Kind::Name && self.holes.is_empty())?;
        let reference = Target::of(base).reference()?;
        reference.step.later_siblings().next().is_none().then_some(reference.symbol)
    }

    /// The words without which no text can match.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let is_word = |node: &Node| matches!(node.kind(), Kind::Name | Kind::Word | Kind::Field | Kind::String);
        let words = self.root().descendants().filter(is_word).filter(|&node| !self.is_variable(node));
        words.map(Node::name).filter(|word| is_identifier(word))
    }

    pub fn matches<'p, 'a>(&'p self, code: Term<'a>) -> Option<Bindings<'p, 'a>> {
        let mut bindings = Bindings::default();
        self.fits(self.root(), code, &mut bindings).then_some(bindings)
    }

    fn fits<'p, 'a>(&self, pattern: Node<'p>, code: Term<'a>, bindings: &mut Bindings<'p, 'a>) -> bool {
        let pattern = pattern.peel();
        if self.is_variable(pattern) {
            let is_alike = pattern.kind() == Kind::Name && code.node.kind() != Kind::Word;
            return (is_alike || pattern.kind() == code.node.kind()) && bindings.bind(pattern.text(), code);
        }
        if let Some(word) = word_of(pattern) {
            // A word in the code is a key or a function, never the constant that a pattern asks for.
            let is_alike = code.node.kind() == pattern.kind() || code.node.role() == pattern.role();
            return is_alike && word_of(code.node).is_some_and(|other| other == word);
        }
        if pattern.kind() != code.node.kind() {
            return false;
        }
        if pattern.kind() == Kind::Traversal {
            let count = pattern.all(Role::Step).count();
            let (Some(base), Some(rest)) = (pattern.children().next(), code.without_last(count)) else { return false };
            let steps = code.steps().skip(code.steps().count() - count);
            return self.fits(base, rest, bindings)
                && pattern.all(Role::Step).zip(steps).all(|(step, other)| self.fits(step, Term::of(other), bindings));
        }
        if pattern.is_call() && pattern.name() != code.node.name() && !self.is_hole(pattern.key()) {
            return false;
        }
        head_of(pattern) == head_of(code.node)
            && !(pattern.kind() == Kind::Name && is_shadowed(code.node))
            && pattern.children().map(Node::role).eq(code.children().map(Node::role))
            && pattern.children().zip(code.children()).all(|(part, other)| self.fits(part, Term::of(other), bindings))
    }
}

/// Whether a loop has given the name another meaning. A pattern may name a `dynamic` block's
/// iterator, as in `rule.value.port`, since nothing else reads that way.
pub fn is_shadowed(name: Node) -> bool {
    match Target::of(name) {
        Target::Loop(_) => true,
        Target::Iterator(block) => !block.is_top_level() && BUILT_IN.contains(&name.text()),
        _ => false,
    }
}
