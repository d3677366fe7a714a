//! How much of a reference crosses the cut, and what is read from that on the other side.
//!
//! An argument or an output is always evaluated, while the reference may have stood under a
//! condition. So only steps that cannot fail cross: `a.b[0].id` crosses as `a.b[*].id`.

use super::Extraction;
use super::cut::Cut;
use super::graph::{Awaited, declaration_around};
use super::ports::Port;
use crate::analysis::{Reference, Symbol, SymbolKind, repetition};
use crate::rules::restructure::steps_after;
use crate::syntax::parens::Slot;
use crate::syntax::{Code, Edit, Kind, Node, Operator, Role, Span};

pub struct Reading<'a> {
    pub reference: Reference<'a>,
    /// The splat or index that comes before the attribute.
    pub selector: Option<Node<'a>>,
    /// An attribute and, for a remote state, the output after it.
    pub fields: Vec<Node<'a>>,
    /// The instances are those of `for_each`.
    pub is_keyed: bool,
}

impl<'a> Reading<'a> {
    fn whole(reference: Reference<'a>) -> Self {
        Self { reference, selector: None, fields: Vec::new(), is_keyed: false }
    }

    pub fn of(cut: &Cut<'_, 'a>, reference: Reference<'a>) -> Self {
        let (index, symbol) = (cut.index, reference.symbol);
        let repeated_by = repetition(index.declarations(cut.module, symbol)).map(Node::name);
        let steps = steps_after(reference.step);
        let (selector, rest) = match (&steps[..], repeated_by) {
            _ if matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Local) => return Self::whole(reference),
            ([first, rest @ ..], Some(_)) if matches!(first.kind(), Kind::Index | Kind::LegacyIndex) => {
                (Some(*first), rest)
            }
            ([first, rest @ ..], None | Some("count")) if is_splat(*first) => (Some(*first), rest),
            (rest, None) => (None, rest),
            _ => return Self::whole(reference),
        };
        let Some(&field) = rest.first().filter(|step| step.kind() == Kind::Field) else {
            return Self::whole(reference);
        };
        let has_output = |callee| index.scope(callee).declares(Symbol::new(SymbolKind::Output, field.text()));
        if symbol.kind == SymbolKind::Module
            && field.is_in_try_or_can()
            && !index.callee(cut.module, symbol.name).is_some_and(has_output)
        {
            return Self::whole(reference);
        }
        let mut fields = vec![field];
        if let (None, true, &[_, output, ..]) = (selector, symbol.reads_state(), rest) {
            let needs_it = |other: &Reference| {
                !is_guarded(other.step)
                    && steps_after(other.step).get(1).is_some_and(|step| step.text() == output.text())
            };
            let is_there = output.kind() == Kind::Field && index.references(cut.module, symbol).iter().any(needs_it);
            fields.extend(is_there.then_some(output));
        }
        Self { reference, selector, fields, is_keyed: repeated_by == Some("for_each") }
    }

    pub fn last_step(&self) -> Node<'a> {
        self.fields.last().copied().unwrap_or(self.reference.step)
    }

    pub fn is_indexed(&self) -> bool {
        self.selector.is_some_and(|selector| !is_splat(selector))
    }

    /// The expression that crosses.
    pub fn text(&self) -> String {
        let (symbol, fields) = (self.reference.symbol, self.fields.iter().map(|field| format!(".{}", field.text())));
        let fields: String = fields.collect();
        match self.selector {
            None => format!("{symbol}{fields}"),
            Some(_) if self.is_keyed => format!("{{ for key, instance in {symbol} : key => instance{fields} }}"),
            Some(_) => format!("{symbol}[*]{fields}"),
        }
    }

    /// Makes the reference read from `port`.
    fn edits(&self, port: String) -> Vec<Edit> {
        let (start, last) = (self.reference.traversal().span(), self.last_step());
        let stays_in_splat = |splat: Node| {
            last.later_siblings().next().is_some_and(|next| splat.kind() == Kind::Splat || !next.ends_legacy_splat())
        };
        match self.selector.filter(|&selector| self.is_indexed() || stays_in_splat(selector)) {
            Some(selector) => vec![
                Edit::replace(start.through(self.reference.step.span()), port),
                Edit::delete(Span::new(selector.span().end(), last.span().end())),
            ],
            None => vec![Edit::replace(start.through(last.span()), port)],
        }
    }
}

fn is_splat(step: Node) -> bool {
    matches!(step.kind(), Kind::Splat | Kind::LegacySplat)
}

/// Whether `node` may fail, or go unevaluated, in a run that succeeds.
fn is_guarded(node: Node) -> bool {
    let guards = |outer: Node| match outer.kind() {
        Kind::For { .. } | Kind::ForDirective | Kind::IfDirective | Kind::Binary(Operator::And | Operator::Or) => true,
        Kind::Block => outer.name() == "run" || repetition(&[outer]).is_some(),
        _ => outer.role() == Role::Branch,
    };
    node.is_in_try_or_can() || node.ancestors().any(guards)
}

impl<'a> Extraction<'_, '_, 'a> {
    /// Passes what a reference reads through a variable or an output.
    pub(super) fn carry(&mut self, reference: Reference<'a>) {
        let (cut, traversal) = (self.cut, reference.traversal());
        let reading = Reading::of(cut, reference);
        let is_inward = cut.holds(traversal);
        self.check_widening(&reading);
        let port = Port::reading(self.change.values, cut, &reading);
        let text = match self.own_output(&reading) {
            Some(value) => value,
            None if is_inward => format!("var.{}", self.variables.add(port)),
            None => format!("{}.{}", cut.call(), self.outputs.add(port)),
        };
        for edit in reading.edits(text) {
            self.edit(traversal, edit);
        }
    }

    /// A block that moves into a module can read for itself what it read from that module's output.
    fn own_output(&self, reading: &Reading<'a>) -> Option<String> {
        let (cut, existing) = (self.cut, self.cut.existing?);
        let name = reading.fields.first().filter(|_| reading.reference.symbol == cut.call())?.text();
        let &[output] = cut.index.declarations(existing.module, Symbol::new(SymbolKind::Output, name)) else {
            return None;
        };
        let is_plain = output.entries().all(|entry| matches!(entry.name(), "value" | "description"));
        let value = output.value_of("value").filter(|value| is_plain && !value.text().contains('\n'))?;
        let traversal = reading.reference.traversal();
        let slot = if steps_after(reading.last_step()).is_empty() { Slot::of(traversal) } else { Slot::BASE };
        reading.selector.is_none().then(|| Code::of(value).fitted(slot))
    }

    /// `module.a[0].b` waits for one output, but `module.a[*].b` and `module.a` wait for the whole call.
    fn check_widening(&mut self, reading: &Reading<'a>) {
        let (cut, Reference { symbol, step }) = (self.cut, reading.reference);
        let is_widened = reading.is_indexed() || reading.fields.is_empty() && !steps_after(step).is_empty();
        if symbol.kind == SymbolKind::Module && is_widened {
            let call = cut.index.declarations(cut.module, symbol).iter().copied();
            if let Some(chain) = Awaited::by(cut.index, cut.module, call).chain_to(declaration_around(step)) {
                self.refuse_cycle(chain, &symbol.to_string(), step.parent());
            }
        }
    }
}
