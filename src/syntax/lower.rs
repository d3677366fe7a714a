//! Parses with hcl-edit, and lowers its tree to ours.
//!
//! hcl-edit sees the masked view, so the kind of a literal is read from the original's first byte.

use hcl_edit::expr::{Expression, ForExpr, Traversal, TraversalOperator, UnaryOperator};
use hcl_edit::structure::{Attribute, Block, Body, Structure};
use hcl_edit::template::{Directive, Element};
use rustc_hash::FxHashSet;

use super::mask::View;
use super::plain::PlainArgument;
use super::tree::Builder;
use super::{Kind, Problem, Role, Span, SyntaxError, lexer, mask};

type Result<T> = std::result::Result<T, SyntaxError>;

pub fn body(builder: &mut Builder) -> Result<()> {
    let text = builder.text;
    let tokens = lexer::tokenize(text)?;
    let view = mask::body(text, &tokens)?;
    let body = hcl_edit::parser::parse_body(&view.text).map_err(|error| grammar_error(&view, &error))?;
    for comment in tokens.iter().filter(|token| token.kind.is_comment()) {
        builder.comment(comment.span);
    }
    let mut lowering = Lowering::new(builder, &view, 0);
    lowering.keys.reserve(view.plain.len() * 3 / 2);
    lowering.body(&body, Role::Root, Span::new(0, text.len()), 0);
    lowering.repeated.map_or(Ok(()), |key| Err(Problem::Repeated.at(Span::at(key.start()))))
}

/// Adds the bare template `text`, which starts at `offset` in the file.
pub fn template(builder: &mut Builder, text: &str, offset: usize, role: Role) -> Result<()> {
    let parse = || {
        let view = mask::expression(text, &lexer::tokenize_template(text)?)?;
        let template = hcl_edit::parser::parse_template(&view.text).map_err(|error| grammar_error(&view, &error))?;
        Ok((view, template))
    };
    let (view, template) =
        parse().map_err(|error: SyntaxError| error.problem.at(Span::at(offset + error.span.start())))?;
    match role {
        Role::Root => builder.open(Kind::Heredoc, role, Span::new(0, text.len())),
        _ => builder.open(Kind::Template, role, Span::new(offset - 1, offset + text.len() + 1)),
    }
    Lowering::new(builder, &view, offset).parts(template.iter());
    builder.close();
    Ok(())
}

/// Adds the string at `span` as the code that it holds, or as a string if that does not parse.
pub fn quoted_code(builder: &mut Builder, role: Role, span: Span) {
    let code = span.inside().of(builder.text);
    let view = lexer::tokenize(code).and_then(|tokens| mask::expression(code, &tokens));
    match view.ok().and_then(|view| Some((hcl_edit::parser::parse_expr(&view.text).ok()?, view))) {
        Some((expression, view)) => {
            builder.open(Kind::Quoted, role, span);
            Lowering::new(builder, &view, span.start() + 1).expression(&expression, Role::Value);
            builder.close();
        }
        None => builder.leaf(Kind::String, role, span),
    }
}

fn grammar_error(view: &View, error: &hcl_edit::parser::Error) -> SyntaxError {
    let problem = match error.message() {
        message if message.contains("redefined attribute") => Problem::Repeated,
        message if message.contains("nested levels") => Problem::TooDeep,
        message if message.contains("chained binary") => Problem::TooLong,
        message if message.contains("newline or eof") => Problem::Expected("the end of the line"),
        message if message.starts_with("invalid structure") => Problem::Expected("`=` or `{`"),
        message if message.starts_with("invalid expression") => Problem::Expected("a value"),
        message if message.starts_with("invalid block body") => {
            Problem::Expected("`}`; a block on one line holds one argument at most")
        }
        message => Problem::Grammar(message.to_owned()),
    };
    let offset = error.location().offset();
    problem.at(view.original(offset..offset))
}

struct Lowering<'b, 'a> {
    builder: &'b mut Builder<'a>,
    view: &'b View,
    offset: usize,
    /// The arguments that hcl-edit has not seen, and that are yet to be added.
    plain: &'b [PlainArgument],
    /// The name of each argument, with where its body starts, since hcl-edit can only compare those that it sees.
    keys: FxHashSet<(usize, &'a str)>,
    repeated: Option<Span>,
}

impl<'b, 'a> Lowering<'b, 'a> {
    fn new(builder: &'b mut Builder<'a>, view: &'b View, offset: usize) -> Self {
        Self { builder, view, offset, plain: &view.plain, keys: FxHashSet::default(), repeated: None }
    }

    fn span(&self, node: &impl hcl_edit::Span) -> Span {
        self.in_file(self.view.original(node.span().unwrap_or_default()))
    }

    fn in_file(&self, span: Span) -> Span {
        Span::new(self.offset + span.start(), self.offset + span.end())
    }

    fn note_key(&mut self, body: Span, key: Span) {
        if !self.keys.insert((body.start(), key.of(self.builder.text))) {
            self.repeated.get_or_insert(key);
        }
    }

    /// Adds the plain arguments that start before `end` to the body or object at `holder`.
    fn plain_arguments(&mut self, kind: Kind, holder: Span, end: usize) {
        while let [next, rest @ ..] = self.plain
            && self.in_file(next.key).start() < end
        {
            self.plain = rest;
            let (key, value) = (self.in_file(next.key), self.in_file(next.value));
            if kind == Kind::Attribute {
                self.note_key(holder, key);
            }
            self.node(kind, Role::Member, key.through(value), |this| {
                this.builder.leaf(Kind::Word, Role::Key, key);
                match next.wrapped.map(|name| this.in_file(name)) {
                    Some(name) => this.node(Kind::Template, Role::Value, value, |this| {
                        this.node(Kind::Interpolation, Role::Part, value.inside(), |this| this.plain_value(name));
                    }),
                    None => this.plain_value(value),
                }
            });
        }
    }

    fn plain_value(&mut self, span: Span) {
        let kind = match span.of(self.builder.text).as_bytes() {
            [b'"', ..] => Kind::String,
            [b'<', ..] => Kind::Heredoc,
            [b'0'..=b'9', ..] => Kind::Number,
            b"true" | b"false" => Kind::Bool,
            b"null" => Kind::Null,
            name if name.contains(&b'.') => {
                return self.node(Kind::Traversal, Role::Value, span, |this| this.dotted_name(span));
            }
            _ => Kind::Name,
        };
        self.builder.leaf(kind, Role::Value, span);
    }

    fn first_byte(&self, span: Span) -> u8 {
        self.builder.text.as_bytes().get(span.start()).copied().unwrap_or_default()
    }

    fn word(&mut self, word: &impl hcl_edit::Span, role: Role) {
        self.builder.leaf(Kind::Word, role, self.span(word));
    }

    fn node(&mut self, kind: Kind, role: Role, span: Span, children: impl FnOnce(&mut Self)) {
        self.builder.open(kind, role, span);
        children(self);
        self.builder.close();
    }

    fn body(&mut self, body: &Body, role: Role, span: Span, depth: usize) {
        self.builder.open(Kind::Body, role, span);
        for structure in body.iter() {
            let key = self.span(match structure {
                Structure::Attribute(attribute) => &attribute.key,
                Structure::Block(block) => &block.ident,
            });
            self.plain_arguments(Kind::Attribute, span, key.start());
            match structure {
                Structure::Attribute(attribute) => {
                    self.note_key(span, key);
                    self.attribute(attribute, key, depth);
                }
                Structure::Block(block) => self.block(block, key, depth),
            }
        }
        self.plain_arguments(Kind::Attribute, span, span.end());
        self.builder.close();
    }

    fn block(&mut self, block: &Block, key: Span, depth: usize) {
        let span = self.span(block);
        self.node(Kind::Block, Role::Member, span, |this| {
            this.builder.leaf(Kind::Word, Role::Key, key);
            let mut last_word = key;
            for label in &block.labels {
                last_word = this.span(label);
                this.builder.leaf(Kind::Word, Role::Label, last_word);
            }
            this.body(&block.body, Role::Value, Span::new(this.brace_after(last_word.end()), span.end()), depth + 1);
        });
    }

    /// Only spaces and block comments can stand between a block's header and its brace.
    fn brace_after(&self, offset: usize) -> usize {
        let text = self.builder.text;
        let mut rest = text.get(offset..).unwrap_or_default().trim_start();
        while let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            rest = after.trim_start();
        }
        text.len() - rest.len()
    }

    fn attribute(&mut self, attribute: &Attribute, key: Span, depth: usize) {
        let span = self.span(&attribute.value);
        self.node(Kind::Attribute, Role::Member, key.through(span), |this| {
            this.builder.leaf(Kind::Word, Role::Key, key);
            match &attribute.value {
                Expression::Array(items)
                    if depth == 1 && attribute.key.as_str() == "depends_on" && this.first_byte(span) == b'[' =>
                {
                    this.node(Kind::Tuple, Role::Value, span, |this| {
                        items.iter().for_each(|item| this.dependency(item))
                    });
                }
                value => this.expression(value, Role::Value),
            }
        });
    }

    fn dependency(&mut self, item: &Expression) {
        let span = self.span(item);
        match item {
            Expression::Variable(_) if self.first_byte(span) == b'"' => quoted_code(self.builder, Role::Member, span),
            _ => self.expression(item, Role::Member),
        }
    }

    fn expression(&mut self, expression: &Expression, role: Role) {
        let span = self.span(expression);
        let first_byte = self.first_byte(span);
        let is_dotted = self.is_dotted_name(expression, span);
        let mut leaf = |kind| self.builder.leaf(kind, role, span);
        match expression {
            Expression::Null(_) => leaf(Kind::Null),
            Expression::Bool(_) => leaf(Kind::Bool),
            Expression::Number(_) => leaf(Kind::Number),
            Expression::Variable(_) if is_dotted => {
                self.node(Kind::Traversal, role, span, |this| this.dotted_name(span))
            }
            Expression::Variable(_) | Expression::String(_) | Expression::HeredocTemplate(_) => {
                leaf(match first_byte {
                    b'"' => Kind::String,
                    b'<' => Kind::Heredoc,
                    _ => Kind::Name,
                });
            }
            Expression::StringTemplate(parts) => {
                let kind = if first_byte == b'<' { Kind::Heredoc } else { Kind::Template };
                self.node(kind, role, span, |this| this.parts(parts.iter()));
            }
            Expression::Array(items) if first_byte == b'{' => self.node(Kind::Object, role, span, |this| {
                let mut items = items.iter();
                while let (Some(key), Some(value)) = (items.next(), items.next()) {
                    this.plain_arguments(Kind::Item, span, this.span(key).start());
                    this.item(key, value);
                }
                this.plain_arguments(Kind::Item, span, span.end());
            }),
            Expression::Array(items) => self.node(Kind::Tuple, role, span, |this| {
                items.iter().for_each(|item| this.expression(item, Role::Member));
            }),
            // The view shows every object as a tuple.
            Expression::Object(_) => leaf(Kind::Object),
            Expression::Parenthesis(inner) => {
                self.node(Kind::Paren, role, span, |this| this.expression(inner.inner(), Role::Value));
            }
            Expression::Conditional(conditional) => self.node(Kind::Conditional, role, span, |this| {
                this.expression(&conditional.cond_expr, Role::Condition);
                this.expression(&conditional.true_expr, Role::Branch);
                this.expression(&conditional.false_expr, Role::Branch);
            }),
            Expression::FuncCall(call) => {
                self.node(Kind::Call { expands: call.args.expand_final() }, role, span, |this| {
                    let name = Span::new(span.start(), this.span(&call.name.name).end());
                    this.builder.leaf(Kind::Word, Role::Key, name);
                    call.args.iter().for_each(|argument| this.expression(argument, Role::Argument));
                });
            }
            Expression::UnaryOp(unary) => {
                let kind = if *unary.operator.value() == UnaryOperator::Not { Kind::Not } else { Kind::Negate };
                self.node(kind, role, span, |this| this.expression(&unary.expr, Role::Right));
            }
            Expression::BinaryOp(binary) => self.node(Kind::Binary(*binary.operator.value()), role, span, |this| {
                this.expression(&binary.lhs_expr, Role::Left);
                this.expression(&binary.rhs_expr, Role::Right);
            }),
            Expression::Traversal(traversal) => {
                self.node(Kind::Traversal, role, span, |this| this.traversal(traversal))
            }
            Expression::ForExpr(each) => {
                self.node(Kind::For { groups: each.grouping }, role, span, |this| this.for_expression(each));
            }
        }
    }

    fn item(&mut self, key: &Expression, value: &Expression) {
        let key_span = self.span(key);
        self.node(Kind::Item, Role::Member, key_span.through(self.span(value)), |this| {
            let is_identifier = matches!(key, Expression::Variable(_) | Expression::Bool(_) | Expression::Null(_));
            if is_identifier && !this.is_dotted_name(key, key_span) && !b"\"<".contains(&this.first_byte(key_span)) {
                this.word(key, Role::Key);
            } else {
                this.expression(key, Role::Key);
            }
            this.expression(value, Role::Value);
        });
    }

    fn is_dotted_name(&self, expression: &Expression, span: Span) -> bool {
        let text = || span.of(self.builder.text).as_bytes();
        matches!(expression, Expression::Variable(_)) && !matches!(text(), [b'"' | b'<', ..]) && text().contains(&b'.')
    }

    fn dotted_name(&mut self, span: Span) {
        let (mut start, mut part) = (span.start(), (Kind::Name, Role::Base));
        for word in span.of(self.builder.text).as_bytes().split(|&byte| byte == b'.') {
            self.builder.leaf(part.0, part.1, Span::new(start, start + word.len()));
            (start, part) = (start + word.len() + 1, (Kind::Field, Role::Step));
        }
    }

    fn traversal(&mut self, traversal: &Traversal) {
        let base = self.span(&traversal.expr);
        match self.is_dotted_name(&traversal.expr, base) {
            true => self.dotted_name(base),
            false => self.expression(&traversal.expr, Role::Base),
        }
        for step in &traversal.operators {
            let span = self.span(step);
            match step.value() {
                TraversalOperator::GetAttr(name) => {
                    self.builder.leaf(Kind::Field, Role::Step, Span::new(span.end() - name.len(), span.end()));
                }
                TraversalOperator::Index(key) => {
                    self.node(Kind::Index, Role::Step, span, |this| this.expression(key, Role::Value));
                }
                TraversalOperator::LegacyIndex(_) => self.builder.leaf(Kind::LegacyIndex, Role::Step, span),
                TraversalOperator::FullSplat(_) => self.builder.leaf(Kind::Splat, Role::Step, span),
                TraversalOperator::AttrSplat(_) => self.builder.leaf(Kind::LegacySplat, Role::Step, span),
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
            let span = self.span(part);
            match part {
                Element::Literal(_) => self.builder.leaf(Kind::Text, Role::Part, span),
                Element::Interpolation(interpolation) => self.node(Kind::Interpolation, Role::Part, span, |this| {
                    this.expression(&interpolation.expr, Role::Value);
                }),
                Element::Directive(directive) => self.directive(directive, span),
            }
        }
    }

    fn directive(&mut self, directive: &Directive, span: Span) {
        match directive {
            Directive::If(branches) => self.node(Kind::IfDirective, Role::Part, span, |this| {
                this.expression(&branches.if_expr.cond_expr, Role::Condition);
                this.parts(branches.if_expr.template.iter());
                branches.else_expr.iter().for_each(|branch| this.parts(branch.template.iter()));
            }),
            Directive::For(each) => self.node(Kind::ForDirective, Role::Part, span, |this| {
                each.for_expr.key_var.iter().for_each(|name| this.word(name, Role::KeyVariable));
                this.word(&each.for_expr.value_var, Role::ValueVariable);
                this.expression(&each.for_expr.collection_expr, Role::Collection);
                this.parts(each.for_expr.template.iter());
            }),
        }
    }
}
