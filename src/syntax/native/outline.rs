//! Parses a shape with hcl-edit, and lowers its tree to an outline of ours.

use std::cell::RefCell;
use std::rc::Rc;

use hcl_edit::Span as Spanned;
use hcl_edit::expr::{Expression, ForExpr, Traversal, TraversalOperator, UnaryOperator};
use hcl_edit::parser::{self, parse_body, parse_expr, parse_template};
use hcl_edit::structure::Structure;
use hcl_edit::template::{Directive, Element};
use rustc_hash::FxHashMap;

use super::order;
use super::shape::{Piece, Shape};
use crate::syntax::{Kind, Problem, Role, SyntaxError};

/// A longer shape is unlikely to come again.
const MAX_KEPT_WORDS: usize = 200;
/// Bounds the memory of a process that runs for long.
const MAX_KEPT_SHAPES: usize = 10_000;

/// The nodes of a shape in document order. That of the whole piece has [`Role::Root`].
pub type Outline = Rc<[Step]>;

#[derive(Clone, Copy)]
pub enum Step {
    Open(Part),
    Close,
    /// A body, an object, an inner piece or a row of fields is a leaf here, since it is one word of the shape.
    Leaf(Part),
}

/// A node, from one word of the shape through another.
#[derive(Clone, Copy)]
pub struct Part {
    pub kind: Kind,
    pub role: Role,
    pub first: u32,
    pub last: u32,
}

thread_local! {
    /// For each kind of piece.
    static KNOWN: RefCell<[FxHashMap<Box<str>, Outline>; Piece::Template as usize + 1]> = RefCell::default();
}

pub fn of(shape: &Shape) -> Result<Outline, SyntaxError> {
    KNOWN.with_borrow_mut(|known| {
        let known = &mut known[shape.piece as usize];
        if let Some(outline) = known.get(shape.text) {
            return Ok(outline.clone());
        }
        order::check(shape)?;
        let outline =
            parse(shape).map_err(|error| problem_of(&error).at(shape.in_source(error.location().offset())))?;
        if known.len() == MAX_KEPT_SHAPES {
            known.clear();
        }
        if shape.words.len() <= MAX_KEPT_WORDS {
            known.insert(shape.text.into(), outline.clone());
        }
        Ok(outline)
    })
}

fn parse(shape: &Shape) -> Result<Outline, parser::Error> {
    let mut lowering = Lowering { shape, steps: Vec::with_capacity(shape.words.len() * 2) };
    match shape.piece {
        Piece::Entry | Piece::Dependencies => {
            parse_body(&[shape.text, "\n"].concat())?.iter().for_each(|entry| lowering.entry(entry))
        }
        Piece::Key | Piece::Value | Piece::Expression => {
            lowering.expression(&parse_expr(shape.text.trim_end())?, Role::Root)
        }
        Piece::Template => lowering.parts(parse_template(shape.text)?.iter()),
    }
    Ok(lowering.steps.into())
}

fn problem_of(error: &parser::Error) -> Problem {
    match error.message() {
        message if message.contains("nested levels") => Problem::TooDeep,
        message if message.contains("chained binary") => Problem::TooLong,
        message if message.contains("newline or eof") || message == "unexpected token" => {
            Problem::Expected("the end of the line")
        }
        message if message.starts_with("invalid structure") => Problem::Expected("`=` or `{`"),
        message if message.starts_with("invalid expression") => Problem::Expected("a value"),
        message => Problem::Grammar(message.to_owned()),
    }
}

struct Lowering<'s> {
    shape: &'s Shape<'s>,
    steps: Vec<Step>,
}

impl Lowering<'_> {
    fn part(&self, kind: Kind, role: Role, node: &impl Spanned) -> Part {
        let range = node.span().unwrap_or_default();
        let [first, last] = [range.start, range.end.saturating_sub(1)].map(|at| self.shape.word_at(at) as u32);
        Part { kind, role, first, last }
    }

    fn leaf(&mut self, kind: Kind, role: Role, node: &impl Spanned) {
        self.steps.push(Step::Leaf(self.part(kind, role, node)));
    }

    fn word(&mut self, word: &impl Spanned, role: Role) {
        self.leaf(Kind::Word, role, word);
    }

    fn node(&mut self, part: Part, children: impl FnOnce(&mut Self)) {
        self.steps.push(Step::Open(part));
        children(self);
        self.steps.push(Step::Close);
    }

    fn entry(&mut self, entry: &Structure) {
        let last = self.shape.words.len() as u32 - 1;
        let whole = |kind| Part { kind, role: Role::Root, first: 0, last };
        match entry {
            Structure::Attribute(attribute) => self.node(whole(Kind::Attribute), |this| {
                this.word(&attribute.key, Role::Key);
                match &attribute.value {
                    list @ Expression::Array(items) if this.shape.piece == Piece::Dependencies => {
                        let tuple = this.part(Kind::Tuple, Role::Value, list);
                        this.node(tuple, |this| items.iter().for_each(|item| this.dependency(item)));
                    }
                    value => this.expression(value, Role::Value),
                }
            }),
            Structure::Block(block) => self.node(whole(Kind::Block), |this| {
                this.word(&block.ident, Role::Key);
                block.labels.iter().for_each(|label| this.word(label, Role::Label));
                this.steps.push(Step::Leaf(Part { kind: Kind::Body, role: Role::Value, first: last, last }));
            }),
        }
    }

    fn dependency(&mut self, item: &Expression) {
        match item {
            Expression::String(_) => self.leaf(Kind::Quoted, Role::Member, item),
            _ => self.expression(item, Role::Member),
        }
    }

    fn expression(&mut self, expression: &Expression, role: Role) {
        let whole = self.part(Kind::Name, role, expression);
        let a = |kind| Part { kind, ..whole };
        let mut leaf = |kind| self.steps.push(Step::Leaf(a(kind)));
        match expression {
            Expression::Null(_) => leaf(Kind::Null),
            Expression::Bool(_) => leaf(Kind::Bool),
            Expression::Number(_) => leaf(Kind::Number),
            Expression::Variable(_) => leaf(Kind::Name),
            Expression::String(_) | Expression::HeredocTemplate(_) => leaf(Kind::String),
            Expression::Object(_) => leaf(Kind::Object),
            Expression::StringTemplate(parts) => self.node(a(Kind::Template), |this| this.parts(parts.iter())),
            Expression::Array(items) => self.node(a(Kind::Tuple), |this| {
                items.iter().for_each(|item| this.expression(item, Role::Member));
            }),
            Expression::Parenthesis(inner) => {
                self.node(a(Kind::Paren), |this| this.expression(inner.inner(), Role::Value))
            }
            Expression::Conditional(conditional) => self.node(a(Kind::Conditional), |this| {
                this.expression(&conditional.cond_expr, Role::Condition);
                this.expression(&conditional.true_expr, Role::Branch);
                this.expression(&conditional.false_expr, Role::Branch);
            }),
            Expression::FuncCall(call) => self.node(a(Kind::Call { expands: call.args.expand_final() }), |this| {
                let name = this.part(Kind::Word, Role::Key, &call.name.name);
                this.steps.push(Step::Leaf(Part { first: whole.first, ..name }));
                call.args.iter().for_each(|argument| this.expression(argument, Role::Argument));
            }),
            Expression::UnaryOp(unary) => {
                let kind = if *unary.operator.value() == UnaryOperator::Not { Kind::Not } else { Kind::Negate };
                self.node(a(kind), |this| this.expression(&unary.expr, Role::Right));
            }
            Expression::BinaryOp(binary) => self.node(a(Kind::Binary(*binary.operator.value())), |this| {
                this.expression(&binary.lhs_expr, Role::Left);
                this.expression(&binary.rhs_expr, Role::Right);
            }),
            Expression::Traversal(traversal) => self.node(a(Kind::Traversal), |this| this.traversal(traversal)),
            Expression::ForExpr(each) => {
                self.node(a(Kind::For { groups: each.grouping }), |this| this.for_expression(each));
            }
        }
    }

    fn traversal(&mut self, traversal: &Traversal) {
        self.expression(&traversal.expr, Role::Base);
        for step in &traversal.operators {
            match step.value() {
                TraversalOperator::GetAttr(_) => self.leaf(Kind::Field, Role::Step, step),
                TraversalOperator::Index(key) => {
                    self.node(self.part(Kind::Index, Role::Step, step), |this| this.expression(key, Role::Value));
                }
                TraversalOperator::LegacyIndex(_) => self.leaf(Kind::LegacyIndex, Role::Step, step),
                TraversalOperator::FullSplat(_) => self.leaf(Kind::Splat, Role::Step, step),
                TraversalOperator::AttrSplat(_) => self.leaf(Kind::LegacySplat, Role::Step, step),
            }
        }
    }

    fn for_expression(&mut self, each: &ForExpr) {
        each.intro.key_var.iter().for_each(|name| self.word(name, Role::KeyVariable));
        self.word(&each.intro.value_var, Role::ValueVariable);
        self.expression(&each.intro.collection_expr, Role::Collection);
        each.key_expr.iter().for_each(|key| self.expression(key, Role::Key));
        self.expression(&each.value_expr, Role::Value);
        each.cond.iter().for_each(|condition| self.expression(&condition.expr, Role::Condition));
    }

    fn parts<'e>(&mut self, parts: impl Iterator<Item = &'e Element>) {
        for part in parts {
            let whole = self.part(Kind::Text, Role::Part, part);
            match part {
                Element::Literal(_) => self.steps.push(Step::Leaf(whole)),
                Element::Interpolation(interpolation) => {
                    self.node(Part { kind: Kind::Interpolation, ..whole }, |this| {
                        this.expression(&interpolation.expr, Role::Value);
                    })
                }
                Element::Directive(directive) => self.directive(directive, whole),
            }
        }
    }

    fn directive(&mut self, directive: &Directive, whole: Part) {
        match directive {
            Directive::If(branches) => self.node(Part { kind: Kind::IfDirective, ..whole }, |this| {
                this.expression(&branches.if_expr.cond_expr, Role::Condition);
                this.parts(branches.if_expr.template.iter());
                branches.else_expr.iter().for_each(|branch| this.parts(branch.template.iter()));
            }),
            Directive::For(each) => self.node(Part { kind: Kind::ForDirective, ..whole }, |this| {
                each.for_expr.key_var.iter().for_each(|name| this.word(name, Role::KeyVariable));
                this.word(&each.for_expr.value_var, Role::ValueVariable);
                this.expression(&each.for_expr.collection_expr, Role::Collection);
                this.parts(each.for_expr.template.iter());
            }),
        }
    }
}
