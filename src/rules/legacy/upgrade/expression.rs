//! The walk over expressions.

use super::configuration::Legacy;
use super::{arithmetic, coerce, functions, lists, operators, traversals};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::structure::maps;
use crate::rules::legacy::want::Want;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::respell;
use crate::syntax::{Kind, Node, Operator, Role};

/// Rewrites the value of an argument, or any part of an expression, in place.
pub fn expression<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) {
    let mark = draft.mark();
    let binding = rewrite(draft, node, want);
    if binding < Binding::of(node) {
        // One conditional in another's branch needs no parentheses, but a reader does.
        let slot = if node.role() == Role::Branch { Slot::CONDITION } else { Slot::of(node) };
        draft.fit(mark, node.span(), binding, slot);
    }
}

/// Rewrites `node`, and returns how tightly the result holds together.
pub fn rewrite<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) -> Binding {
    if node.wrapped().is_some() {
        return wrapper(draft, node, want);
    }
    if node.kind() == Kind::Paren {
        rewrite(draft, node.value(), want);
        return Binding::Literal;
    }
    let mark = draft.mark();
    if coerce::literal(draft, node, want) {
        return Binding::of(node);
    }
    let binding = match node.kind() {
        Kind::Template | Kind::Heredoc => {
            for part in node.children().filter(|part| part.kind() == Kind::Interpolation) {
                expression(draft, part.value(), Want::TEXT);
            }
            Binding::of(node)
        }
        Kind::Tuple => lists::list(draft, node, want),
        Kind::Object => {
            maps::items::<Legacy>(draft, node, want.element());
            Binding::Atom
        }
        Kind::Call { .. } => functions::call(draft, node, want),
        Kind::Traversal => traversals::traversal(draft, node),
        Kind::Binary(Operator::Eq | Operator::NotEq) => operators::equality(draft, node),
        Kind::Not | Kind::Binary(Operator::And | Operator::Or) => {
            node.children().for_each(|operand| expression(draft, operand, Want::CONDITION));
            Binding::of(node)
        }
        Kind::Negate | Kind::Binary(_) => arithmetic::operation(draft, node),
        Kind::Conditional => operators::conditional(draft, node, want),
        _ => Binding::of(node),
    };
    coerce::coerce(draft, mark, node, binding, want)
}

/// `"${e}"`, whose quotes go unless they are JSON's.
fn wrapper<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) -> Binding {
    let inner = respell::innermost(node);
    let binding = rewrite(draft, inner, want);
    if !draft.is_in_json() {
        let is_in_text = || node.ancestors().any(|outer| outer.kind() == Kind::Interpolation);
        draft.out.is_marked_modern |= matches!(inner.kind(), Kind::Traversal | Kind::Binary(_) | Kind::Conditional)
            && inner.text() != "count.index"
            && !is_in_text();
        draft.extend(respell::unwrap(node, binding));
    }
    Binding::Literal
}

/// The text of an expression inside an interpolation once it is rewritten, fit to stand in `slot`.
/// The expression itself is left as it is.
pub fn text_of<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want, slot: Slot) -> String {
    let (mark, node) = (draft.mark(), bare(node));
    let binding = rewrite(draft, node, want);
    // The parentheses that a wrapper is given are those for its old place.
    draft.fit(mark, node.span(), if node.wrapped().is_some() { Binding::Conditional } else { binding }, slot);
    draft.extract(mark, node)
}

/// An expression without the parentheses and `"${ }"` around it, unless they hold a line break.
pub fn bare(node: Node<'_>) -> Node<'_> {
    if node.text().contains('\n') { node } else { node.peel() }
}
