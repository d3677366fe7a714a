//! Arithmetic and `<`, which 0.11 did on integers unless an operand was a float, and with booleans as 1 and 0.

use super::expression::{bare, expression, rewrite, text_of};
use crate::analysis::{Kinds, OldType, Traits, argument_of};
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::Want;
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Operator};

/// An operand is written twice only if it is this short, or the text would double with each level.
pub const MAX_REPEATED: usize = 60;

pub fn operation<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) -> Binding {
    let is_whole = OldType::of_operands(node) == OldType::Int;
    if is_whole && node.kind() == Kind::Binary(Operator::Div) {
        return integer_division(draft, node);
    }
    if let Some(binding) = is_whole.then(|| on_booleans(draft, node)).flatten() {
        return binding;
    }
    node.children().for_each(|operand| expression(draft, operand, Want::Number { whole: is_whole, exact: false }));
    Binding::of(node)
}

pub fn operands(node: Node<'_>) -> Option<(Operator, Node<'_>, Node<'_>)> {
    let (Kind::Binary(operator), mut operands) = (node.kind(), node.children()) else { return None };
    Some((operator, operands.next()?, operands.next()?))
}

fn at_least(operator: Operator) -> Slot {
    Slot::at_least(Binding::Binary(operator.precedence()))
}

/// Writes the arithmetic that stood in for logic as logic. `None` if `node` is no such idiom.
fn on_booleans<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) -> Option<Binding> {
    let (operator, left, right) = operands(node)?;
    let is_a_number = |node| is_a_switch(draft, node) || draft.value_of(node).kinds == Kinds::NUMBER;
    let choice = |draft: &mut Draft<'_, 'a>, switch, branches: String| {
        let condition = condition(draft, switch, Slot::CONDITION);
        draft.replace(node.span(), condition + &branches);
        Binding::Conditional
    };
    let only = match (operator, left.text(), right.text()) {
        (Operator::Plus, "0", _) | (Operator::Mul, "1", _) => Some(right),
        (Operator::Plus | Operator::Minus, _, "0") | (Operator::Mul, _, "1") => Some(left),
        _ => None,
    };
    if let Some(only) =
        only.filter(|&only| is_a_number(only) && !draft.value_of(only).has(Traits::SIGNED_ZERO | Traits::MINUS_ZERO))
        && !node.text().contains('\n')
    {
        let only = bare(only);
        draft.strip(node.span(), only.span());
        return Some(rewrite(draft, only, Want::INTEGER));
    }
    match operator {
        Operator::Minus if is_a_switch(draft, node) => Some(choice(draft, right, " ? 0 : 1".to_owned())),
        Operator::Mul if is_a_switch(draft, node) => Some(choice(draft, node, " ? 1 : 0".to_owned())),
        Operator::Mul => {
            let (switch, factor) = [(left, right), (right, left)]
                .into_iter()
                .find(|&(switch, factor)| is_a_switch(draft, switch) && (is_a_number(factor) || is_a_count(node)))?;
            let factor = text_of(draft, factor, Want::INTEGER, Slot::CONDITION);
            Some(choice(draft, switch, format!(" ? {factor} : 0")))
        }
        Operator::Greater if right.text() == "0" && is_a_switch(draft, left) => {
            let condition = condition(draft, left, Slot::at_least(Binding::of(node)));
            draft.replace(node.span(), condition);
            Some(Binding::of(node))
        }
        _ => None,
    }
}

/// Whether `node` is a boolean that counted as 1 or 0, or `1 - a` or `a * b` of such.
fn is_a_switch<'a>(draft: &Draft<'_, 'a>, node: Node<'a>) -> bool {
    let node = bare(node);
    match operands(node) {
        _ if draft.values.is_stringified(node) => false,
        Some((Operator::Minus, one, other)) => one.text() == "1" && is_a_switch(draft, other),
        Some((Operator::Mul, left, right)) => is_a_switch(draft, right) && is_a_switch(draft, left),
        Some(_) => false,
        None => node.kind() != Kind::Number && draft.value_of(node).is_digit_bool(),
    }
}

/// A switch as the condition that it is 1.
fn condition<'a>(draft: &mut Draft<'_, 'a>, switch: Node<'a>, slot: Slot) -> String {
    draft.proves_legacy();
    let switch = bare(switch);
    let (text, binding) = match operands(switch) {
        None => return text_of(draft, switch, Want::CONDITION, slot),
        Some((Operator::Minus, _, other)) => {
            (format!("!{}", condition(draft, other, Slot::at_least(Binding::Unary))), Binding::Unary)
        }
        Some((_, left, right)) => {
            let [left, right] = [left, right].map(|operand| condition(draft, operand, at_least(Operator::And)));
            (format!("{left} && {right}"), Binding::Binary(Operator::And.precedence()))
        }
    };
    if slot.needs_parens(binding, "") { format!("({text})") } else { text }
}

/// 0.11 dropped the remainder, rounding towards zero. For `a / b / c`, doing so once gives the same.
fn integer_division<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) -> Binding {
    draft.differs(node, "0.11 dropped the remainder of this division");
    if node.parent().calls("ceil") {
        let message = "0.11 dropped the remainder before `ceil` saw it, so this never rounded up; that is kept";
        draft.note(node, message, "if this was a bug, divide directly inside `ceil`");
    }
    let (mut dividend, mut divisors) = (node, Vec::new());
    while let Some((Operator::Div, left, right)) = operands(dividend) {
        divisors.push(right);
        dividend = left;
    }
    divisors.reverse();
    let mark = draft.mark();
    if !draft.value_of(node).has(Traits::NEGATIVE) || is_a_count(node) {
        [dividend].into_iter().chain(divisors).for_each(|operand| expression(draft, operand, Want::INTEGER));
        return draft.call_around(mark, node, "floor");
    }
    let dividend = text_of(draft, dividend, Want::INTEGER, at_least(Operator::Div));
    let divisors: Vec<String> = divisors
        .into_iter()
        .map(|divisor| text_of(draft, divisor, Want::INTEGER, Slot::at_least(Binding::Unary)))
        .collect();
    let divisor = if let [only] = &divisors[..] { only.clone() } else { format!("({})", divisors.join(" * ")) };
    if dividend.len() > MAX_REPEATED || divisor.len() > MAX_REPEATED {
        draft.replace(node.span(), whole_part(&format!("{dividend} / {divisor}")));
        return Binding::Atom;
    }
    draft.replace(node.span(), format!("({dividend} - {dividend} % {divisor}) / {divisor}"));
    Binding::of(node)
}

/// Rounds `number` towards zero, naming it only once.
pub fn whole_part(number: &str) -> String {
    format!("parseint(split(\".\", {number})[0], 10)")
}

/// Whether `node` is a whole `count`, which cannot be negative.
fn is_a_count(node: Node) -> bool {
    let is_own = |entry: Node| entry.owner().is_top_level() && matches!(entry.owner().name(), "resource" | "data");
    argument_of(node).is_some_and(|entry| entry.name() == "count" && is_own(entry))
}
