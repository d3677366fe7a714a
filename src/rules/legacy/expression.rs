//! The walk over expressions.

use super::coerce::Want;
use super::rewriter::Rewriter;
use crate::analysis::Ty;
use crate::rules::syntax::unwrap;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Role};

impl<'a> Rewriter<'_, '_, 'a> {
    /// Rewrites the value of an argument, or any part of an expression, in place.
    pub fn expression(&mut self, node: Node<'a>, want: Want) {
        let mark = self.mark();
        if !self.is_legacy {
            return self.half_migrated_expression(node, want);
        }
        let binding = self.rewrite(node, want);
        if binding < Binding::of(node) {
            // One conditional in another's branch needs no parentheses, but a reader does.
            self.fit(
                mark,
                node.span(),
                binding,
                if node.role() == Role::Branch { Slot::CONDITION } else { Slot::of(node) },
            );
        }
    }

    /// Rewrites `node`, and returns how tightly the result holds together.
    pub fn rewrite(&mut self, node: Node<'a>, want: Want) -> Binding {
        if node.wrapped().is_some() {
            let inner = unwrap::innermost(node);
            let binding = self.rewrite(inner, want);
            let is_in_text = node.ancestors().skip(1).any(|outer| outer.kind() == Kind::Interpolation);
            self.is_marked_modern |= !is_in_text
                && matches!(inner.kind(), Kind::Traversal | Kind::Binary(_) | Kind::Conditional)
                && inner.text() != "count.index";
            self.edits.extend(unwrap::edits(node, binding));
            return Binding::Literal;
        }
        if node.kind() == Kind::Paren {
            self.rewrite(node.value(), want);
            return Binding::Literal;
        }
        let mark = self.mark();
        if self.respell_literal(node, want) {
            return Binding::of(node);
        }
        let binding = match node.kind() {
            Kind::Template | Kind::Heredoc => {
                for part in node.children().filter(|part| part.kind() == Kind::Interpolation) {
                    self.expression(part.value(), Want::TEXT);
                }
                Binding::of(node)
            }
            Kind::Tuple => self.list(node, want),
            Kind::Object => {
                self.map_entries(node, want.element());
                Binding::Atom
            }
            Kind::Call { .. } => self.call(node, want),
            Kind::Traversal => self.traversal(node),
            Kind::Not | Kind::Negate | Kind::Binary(_) => self.operation(node),
            Kind::Conditional => self.conditional(node, want),
            _ => Binding::of(node),
        };
        self.coerce(mark, node, binding, want)
    }

    /// In code that runs today, an expression changes only where it is an error.
    fn half_migrated_expression(&mut self, node: Node<'a>, want: Want) {
        let mark = self.mark();
        for traversal in node.descendants().filter(|node| node.kind() == Kind::Traversal) {
            self.reference(traversal);
        }
        let inner = node.peel();
        let is_count = node.role() == Role::Value && node.parent().name() == "count";
        match (want, inner.kind()) {
            (Want::Number { .. }, Kind::Traversal)
                if is_count && self.value_of(inner).exact_type() == Some(Ty::Bool) =>
            {
                self.surround(mark, node.span(), "", " ? 1 : 0");
            }
            (Want::Collection(ty), Kind::Tuple) if ty.element().is_some_and(Ty::is_primitive) => {
                self.splice_nested_lists(mark, inner, ty)
            }
            _ => {}
        }
    }
}
