//! Works out paths, keys and names before a run: what a `source` is, where a state is kept, which
//! object a unit's `inputs` are.
//!
//! The answer is a list of alternatives. Both branches of a conditional are in it, and so is each
//! argument of a `merge`. What cannot be worked out is an alternative too, never left out.

mod functions;
pub mod pattern;
mod terraform;
mod terragrunt;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pattern::{HOLE, overlap};
pub use terragrunt::{Config, Part, labelled};

use super::{Index, Target};
use crate::syntax::{Kind, Node, Operator, Role, Span, literal};
use crate::workspace::ModuleId;

/// How many nodes one question may visit, so that locals that double at each step stay cheap.
const FUEL: usize = 4096;
const MAX_DEPTH: usize = 64;
/// Past either of these, a text is taken to be unknown.
const MAX_ALTERNATIVES: usize = 64;
const MAX_LENGTH: usize = 4096;

/// What gives the names in an expression their meaning.
#[derive(Clone)]
pub enum Frame<'a> {
    Module(ModuleId),
    Terragrunt(Arc<Config<'a>>),
    /// A template file, with the variables that it is given.
    Template(Arc<[Term<'a>]>),
}

/// One thing that an expression may be.
#[derive(Clone)]
pub enum Term<'a> {
    /// A string, a number, a collection or a body, as it is written.
    Literal(Frame<'a>, Node<'a>),
    /// A [pattern].
    Text(String),
    /// The content of a file.
    File(PathBuf),
    /// A part of a Terragrunt configuration that is not written as an expression.
    Config(Arc<Config<'a>>, Part<'a>),
    /// The content of a file that is not in the tree, given as the call that reads it.
    Absent(Node<'a>),
    /// The expression that could not be followed.
    Unknown(Node<'a>),
}

pub struct Resolver<'i, 'a> {
    index: &'i Index<'a>,
    /// Whether a variable has only the values that the tree gives it, and none from a command line.
    trusts_defaults: bool,
    fuel: Cell<usize>,
    depth: Cell<usize>,
    /// Each key that was read by name, with the entry that it found.
    reads: RefCell<Vec<(Node<'a>, Node<'a>)>>,
}

impl<'a> Index<'a> {
    /// A resolver that takes variables, and `get_env`, to have the values that the tree gives them.
    pub fn likely(&self) -> Resolver<'_, 'a> {
        Resolver { trusts_defaults: true, ..self.possible() }
    }

    /// A resolver that takes them to have any value.
    pub fn possible(&self) -> Resolver<'_, 'a> {
        let (fuel, depth, reads) = Default::default();
        Resolver { index: self, trusts_defaults: false, fuel, depth, reads }
    }
}

impl<'a> Resolver<'_, 'a> {
    pub fn terms(&self, frame: &Frame<'a>, node: Node<'a>) -> Vec<Term<'a>> {
        self.bounded(|| self.evaluate(frame, node.peel())).unwrap_or_else(|| vec![Term::Unknown(node)])
    }

    /// The patterns of a string. There is always at least one.
    pub fn texts(&self, frame: &Frame<'a>, node: Node<'a>) -> Vec<String> {
        self.texts_of(&self.terms(frame, node))
    }

    /// The patterns of a path, taken from `dir`.
    pub fn paths(&self, frame: &Frame<'a>, node: Node<'a>, dir: &Path) -> Vec<String> {
        self.texts(frame, node).iter().map(|text| pattern::path_from(dir, text)).collect()
    }

    pub fn into_reads(self) -> Vec<(Node<'a>, Node<'a>)> {
        self.reads.into_inner()
    }

    fn bounded<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let depth = self.depth.get();
        self.fuel.set(if depth == 0 { FUEL } else { self.fuel.get().checked_sub(1)? });
        self.depth.set(Some(depth + 1).filter(|&deeper| deeper <= MAX_DEPTH)?);
        let result = work();
        self.depth.set(depth);
        Some(result)
    }

    fn evaluate(&self, frame: &Frame<'a>, node: Node<'a>) -> Vec<Term<'a>> {
        match node.kind() {
            Kind::Null => Vec::new(),
            Kind::Name | Kind::Traversal => self.traversal(frame, node, None),
            Kind::Call { .. } => self.call(frame, node).unwrap_or_else(|| vec![Term::Unknown(node)]),
            Kind::Conditional => {
                let taken = node.find(Role::Condition).and_then(|condition| self.truth(frame, condition));
                let branches = node.all(Role::Branch).zip([true, false]);
                let open = branches.filter(|&(_, when)| taken.is_none_or(|taken| taken == when));
                open.flat_map(|(branch, _)| self.terms(frame, branch)).collect()
            }
            Kind::Not | Kind::Negate | Kind::Binary(_) => vec![Term::Unknown(node)],
            _ => vec![Term::Literal(frame.clone(), node)],
        }
    }

    /// A comparison of two strings that no command line can change.
    fn truth(&self, frame: &Frame<'a>, condition: Node<'a>) -> Option<bool> {
        let Kind::Binary(operator @ (Operator::Eq | Operator::NotEq)) = condition.peel().kind() else { return None };
        let strict = Resolver { fuel: self.fuel.clone(), depth: self.depth.clone(), ..self.index.possible() };
        let sides: Vec<Vec<String>> = condition.peel().children().map(|side| strict.texts(frame, side)).collect();
        self.fuel.set(strict.fuel.get());
        let [left, right] = &sides[..] else { return None };
        let is_known = |texts: &[String]| texts.len() == 1 && !texts[0].contains(HOLE);
        (is_known(left) && is_known(right)).then(|| (left == right) == (operator == Operator::Eq))
    }

    /// What `step` is applied to.
    pub fn before(&self, frame: &Frame<'a>, step: Node<'a>) -> Vec<Term<'a>> {
        self.bounded(|| self.traversal(frame, step.parent(), Some(step))).unwrap_or_else(|| vec![Term::Unknown(step)])
    }

    fn traversal(&self, frame: &Frame<'a>, node: Node<'a>, until: Option<Node<'a>>) -> Vec<Term<'a>> {
        let base = node.find(Role::Base).unwrap_or(node);
        let (mut terms, last_read) = match base.kind() {
            Kind::Name => self.name(frame, base).unwrap_or_else(|| (vec![Term::Unknown(node)], base)),
            _ => (self.terms(frame, base), base),
        };
        for step in last_read.later_siblings().take_while(|&step| node != base && Some(step) != until) {
            terms = match step.kind() {
                Kind::Field => self.read(&terms, frame, step),
                Kind::Index => self.read(&terms, frame, step.value().peel()),
                _ => vec![Term::Unknown(node)],
            };
        }
        terms
    }

    /// What a name stands for, and the last node of its traversal that went into naming it.
    fn name(&self, frame: &Frame<'a>, name: Node<'a>) -> Option<(Vec<Term<'a>>, Node<'a>)> {
        match (Target::of(name), frame) {
            (Target::Loop(word), _) => {
                let collection = self.terms(frame, word.parent().find(Role::Collection)?);
                Some((
                    if word.role() == Role::KeyVariable { self.keys(&collection) } else { self.elements(&collection) },
                    name,
                ))
            }
            (target, &Frame::Module(module)) => self.in_module(module, name, target),
            (_, Frame::Terragrunt(config)) => Some((self.in_terragrunt(config, name)?, name)),
            (_, Frame::Template(variables)) => Some((self.field(variables, name.text()), name)),
        }
    }

    /// Reads the key that the expression `key` gives.
    fn read(&self, terms: &[Term<'a>], frame: &Frame<'a>, key: Node<'a>) -> Vec<Term<'a>> {
        if !matches!(key.kind(), Kind::Field | Kind::String) {
            return self.texts(frame, key).iter().flat_map(|key| self.field(terms, key)).collect();
        }
        let holders = terms.iter().filter_map(Term::node);
        let entries = holders.flat_map(|holder| holder.entries_named(key.name()));
        self.reads.borrow_mut().extend(entries.map(|entry| (key, entry)));
        self.field(terms, key.name())
    }

    /// The values under each key that fits the pattern `key`.
    pub fn field(&self, terms: &[Term<'a>], key: &str) -> Vec<Term<'a>> {
        let mut found = Vec::new();
        for term in terms {
            match term {
                Term::Literal(frame, node) if matches!(node.kind(), Kind::Object | Kind::Body) => {
                    let fits = |entry: &Node<'a>| match entry.key().kind() {
                        Kind::Word | Kind::String => overlap(entry.name(), key),
                        _ => self.texts(frame, entry.key()).iter().any(|own| overlap(own, key)),
                    };
                    found.extend(node.entries().filter(fits).flat_map(|entry| self.terms(frame, entry.value())));
                }
                Term::Literal(frame, node) if node.kind() == Kind::Tuple => {
                    let fitting =
                        node.children().enumerate().filter(|(position, _)| overlap(&position.to_string(), key));
                    found.extend(fitting.flat_map(|(_, element)| self.terms(frame, element)));
                }
                Term::Literal(frame, node) if matches!(node.kind(), Kind::For { .. }) => {
                    found.extend(self.terms(frame, node.value()));
                }
                Term::Config(config, part) => found.extend(self.part(config, *part, key)),
                Term::Unknown(_) | Term::Absent(_) => found.push(term.clone()),
                Term::Literal(..) | Term::Text(_) | Term::File(_) => {}
            }
        }
        found
    }

    pub fn elements(&self, collections: &[Term<'a>]) -> Vec<Term<'a>> {
        self.field(collections, HOLE)
    }

    /// The keys of an object. Those of a set are its elements.
    fn keys(&self, collections: &[Term<'a>]) -> Vec<Term<'a>> {
        let keys = |term: &Term<'a>| match term {
            Term::Literal(frame, node) if matches!(node.kind(), Kind::Object | Kind::Body) => {
                node.entries().flat_map(|entry| self.terms(frame, entry.key())).collect()
            }
            Term::Literal(_, node) if node.kind() == Kind::Tuple => self.elements(std::slice::from_ref(term)),
            _ => vec![Term::Text(HOLE.to_owned())],
        };
        collections.iter().flat_map(keys).collect()
    }

    pub fn texts_of(&self, terms: &[Term<'a>]) -> Vec<String> {
        let texts = terms.iter().flat_map(|term| match term {
            Term::Text(text) => vec![text.clone()],
            Term::Literal(frame, node) => self.bounded(|| self.spelled(frame, *node)).flatten().unwrap_or_else(unknown),
            _ => unknown(),
        });
        limited(texts.collect())
    }

    fn spelled(&self, frame: &Frame<'a>, node: Node<'a>) -> Option<Vec<String>> {
        match node.kind() {
            _ if self.index.workspace.is_interpolated(node.place()) => None,
            Kind::String | Kind::Word | Kind::Field => Some(vec![node.string()?.into_owned()]),
            Kind::Number | Kind::Bool => Some(vec![node.text().to_owned()]),
            Kind::Template => Some(self.excerpt(frame, node, node.span())),
            _ => None,
        }
    }

    /// The patterns of the part of a template that lies in `span`.
    pub fn excerpt(&self, frame: &Frame<'a>, template: Node<'a>, span: Span) -> Vec<String> {
        let text = template.tree().text();
        if template.children().next().is_none() {
            return vec![span.of(text).to_owned()];
        }
        let inside = |part: Span| Span::new(part.start().max(span.start()), part.end().min(span.end()));
        let parts = template.children().filter(|part| inside(part.span()).len() > 0);
        concatenated(parts.map(|part| match part.kind() {
            Kind::Text => vec![literal::decode(inside(part.span()).of(text)).into_owned()],
            Kind::Interpolation => self.texts(frame, part.value()),
            _ => unknown(),
        }))
    }
}

impl<'a> Term<'a> {
    pub fn node(&self) -> Option<Node<'a>> {
        if let Self::Literal(_, node) = self { Some(*node) } else { None }
    }
}

fn unknown() -> Vec<String> {
    vec![HOLE.to_owned()]
}

fn limited(mut texts: Vec<String>) -> Vec<String> {
    texts.sort_unstable();
    texts.dedup();
    let is_in_bounds =
        (1..=MAX_ALTERNATIVES).contains(&texts.len()) && texts.iter().all(|text| text.len() <= MAX_LENGTH);
    if is_in_bounds { texts } else { unknown() }
}

/// Each way to take one alternative of each piece, in order.
fn concatenated(pieces: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    pieces.into_iter().fold(vec![String::new()], |starts, piece| {
        let piece = if starts.len() * piece.len() > MAX_ALTERNATIVES { unknown() } else { piece };
        limited(starts.iter().flat_map(|start| piece.iter().map(move |end| format!("{start}{end}"))).collect())
    })
}
