//! Replaces each expression that matches a pattern.

mod checks;
mod pattern;
mod replace;
mod term;

pub use term::Term;

use pattern::{Bindings, Pattern};

use super::snippet::BadText;
use super::{Finding, Proposal, Rule, Severity};
use crate::analysis::{Index, Symbol, SymbolKind, Target, targets_in};
use crate::syntax::{Kind, Node, Place, Role};
use crate::workspace::File;

pub static RULE: Rule =
    Rule { name: "rewrite", summary: "An expression that matches a pattern", is_minor: true, ..Rule::DEFAULT };

#[derive(Clone)]
pub struct Rewrite {
    pattern: Pattern,
    replacement: Pattern,
}

/// Code that fits the pattern.
struct Match<'p, 'a> {
    term: Term<'a>,
    bindings: Bindings<'p, 'a>,
}

impl Rewrite {
    pub fn new(pattern: &str, replacement: &str) -> Result<Self, BadText> {
        let (pattern, replacement) = (Pattern::parse(pattern)?, Pattern::parse(replacement)?);
        if pattern.is_hole(pattern.root().peel()) {
            return Err(pattern.error(pattern.root(), "a `$name` alone would match every expression"));
        }
        for hole in replacement.root().descendants().filter(|&node| replacement.is_hole(node)) {
            let name = &hole.text()[1..];
            let mut bound = pattern.root().descendants().filter(|&node| pattern.is_hole(node));
            let Some(bound) = bound.find(|node| node.text() == hole.text()) else {
                return Err(replacement.error(hole, format!("the pattern has no `${name}`")));
            };
            let is_expression = |node: Node| node.kind() == Kind::Name;
            if is_expression(bound) != is_expression(hole) && !bound.is_binder() {
                let message = format!("`${name}` is a name on one side, and an expression on the other");
                return Err(replacement.error(hole, message));
            }
        }
        Ok(Self { pattern, replacement })
    }

    pub fn pattern(&self) -> &str {
        &self.pattern.text
    }

    pub fn replacement(&self) -> &str {
        &self.replacement.text
    }

    /// Fails if a second run would find more to do, so that a migration file would never be done.
    pub fn check_that_it_ends(&self) -> Result<(), BadText> {
        match self.matches_in(Term::of(self.replacement.root())).first() {
            Some(found) => Err(self.replacement.error(
                found.term.node,
                "the pattern matches its own replacement, so a saved rewrite would run again each time",
            )),
            None => Ok(()),
        }
    }

    /// The two variables, or the two locals, if all it does is read one in place of the other.
    pub fn swapped_symbols(&self) -> Option<(Symbol<'_>, Symbol<'_>)> {
        let (old, new) = (self.pattern.symbol()?, self.replacement.symbol()?);
        (old.kind == new.kind && matches!(old.kind, SymbolKind::Variable | SymbolKind::Local)).then_some((old, new))
    }

    /// False only if the file certainly holds no match. It spares a parse.
    pub fn may_match(&self, file: &File) -> bool {
        self.pattern.words().all(|word| file.mentions(word))
    }

    /// Whether [`Rewrite::propose`] must be given an index, to check the names that it brings in.
    pub fn needs_index(&self) -> bool {
        self.new_names().next().is_some()
    }

    /// A proposal for each match in a file that is not inside another.
    pub fn propose<'a>(&self, file: &'a File, index: Option<&Index<'a>>) -> Vec<Proposal> {
        let Ok(tree) = file.tree() else { return Vec::new() };
        let mut proposals = Vec::new();
        for found in self.matches_in(Term::of(tree.root())) {
            let place = Place { file: file.id, span: found.term.span() };
            if is_never_evaluated(found.term) || self.needs_index() && is_under_validation(found.term) {
                continue;
            }
            let writer = replace::Writer { rewrite: self, file, index };
            proposals.push(match writer.edits(&found) {
                Ok(edits) if edits.is_empty() => continue,
                Ok(edits) => Proposal::local(&RULE, place, format!("rewrite `{}`", self.pattern()), edits),
                Err(unknown) => {
                    let message = format!("cannot rewrite this: {}", unknown.reason);
                    Finding::new(&RULE, Severity::Error, place, message).help(unknown.help).into()
                }
            });
        }
        proposals
    }

    /// The outermost matches at or below `term`. One that starts a traversal stands for all of that.
    fn matches_in<'a>(&self, term: Term<'a>) -> Vec<Match<'_, 'a>> {
        let (mut matches, mut pending) = (Vec::new(), vec![term]);
        while let Some(term) = pending.pop() {
            let steps = term.steps().count();
            let starts = (0..steps.max(1)).filter_map(|dropped| term.without_last(dropped));
            let mut fitting = starts
                .filter(|_| is_expression(term.node))
                .filter_map(|start| Some(Match { term: start, bindings: self.pattern.matches(start)? }));
            let first = pending.len();
            match fitting.next() {
                Some(found) => matches.push(found),
                None => pending.extend(term.children().map(Term::of)),
            }
            pending[first..].reverse();
        }
        matches
    }

    /// The names that the replacement refers to, and the pattern does not.
    fn new_names(&self) -> impl Iterator<Item = Node<'_>> {
        let start = |name: Node| match Target::of(name) {
            Target::Symbol(reference) => reference.symbol.to_string(),
            _ => name.text().to_owned(),
        };
        let old: Vec<String> = targets_in(self.pattern.root()).map(|(name, _)| start(name)).collect();
        let names = targets_in(self.replacement.root()).map(|(name, _)| name);
        names.filter(move |&name| !self.replacement.is_variable(name) && !old.contains(&start(name)))
    }
}

fn is_expression(node: Node) -> bool {
    !node.is_entry()
        && !matches!(node.kind(), Kind::Body | Kind::Word)
        && !matches!(node.role(), Role::Step | Role::Part)
        && (node.kind(), node.role()) != (Kind::String, Role::Key)
}

/// Whether it is a type, a provider, an attribute to ignore or a former address, and only looks like an expression.
fn is_never_evaluated(term: Term) -> bool {
    let mut names = term.descendants().filter(|node| node.kind() == Kind::Name);
    names.any(|name| matches!(Target::of(name), Target::Nothing))
}

/// Whether it reads the variable in whose block it stands, as a validation must.
fn is_under_validation(term: Term) -> bool {
    let read = term
        .node
        .find(Role::Base)
        .filter(|base| base.kind() == Kind::Name)
        .and_then(|base| Target::of(base).reference());
    read.is_some_and(|read| Symbol::declared_by(term.node.top_level()).is_some_and(|(own, _)| own == read.symbol))
        && term.node.top_level().name() == "variable"
}
