//! Equality and conditionals, whose operands 0.11 converted by rules of its own.

use super::arithmetic::operands;
use super::coerce::{chooses_digit_for_bool, spelling};
use super::expression::{expression, rewrite, text_of};
use super::stringify::stringify;
use crate::analysis::{Kinds, OldType, Traits, Value};
use crate::rules::Severity;
use crate::rules::legacy::draft::Draft;
use crate::rules::legacy::want::{Purpose, Want};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Operator, Role};

/// 0.11 converted the right operand to the type of the left one.
pub fn equality<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>) -> Binding {
    let Some((operator, left, right)) = operands(node) else { return Binding::of(node) };
    let want = match OldType::of(left) {
        OldType::Bool => Want::Bool { exact: true },
        OldType::Int => Want::Number { whole: true, exact: true },
        OldType::Float => Want::Number { whole: false, exact: true },
        OldType::Stored => string_equality(draft, node, [left, right]),
    };
    // `flag == 1` would become `flag == true`, which is `flag`.
    if let (Want::Bool { .. }, Kind::Number | Kind::String, Some(constant)) = (want, right.kind(), right.boolean())
        && draft.value_of(left).kinds == Kinds::BOOL
    {
        draft.differs(right, "0.11 converted this to another type");
        let is_negated = constant != (operator == Operator::Eq);
        let slot = Slot::at_least(if is_negated { Binding::Unary } else { Binding::of(node) });
        let flag = text_of(draft, left, want, slot);
        draft.replace(node.span(), if is_negated { format!("!{flag}") } else { flag });
        return Binding::of(node);
    }
    expression(draft, left, want);
    expression(draft, right, want);
    Binding::of(node)
}

/// The least conversion that makes two operands equal exactly when their strings were.
fn string_equality<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, operands: [Node<'a>; 2]) -> Want<'static> {
    let values = operands.map(|operand| draft.value_of(operand));
    let constants = operands.map(|operand| spelling(draft, operand));
    let is_word_bool = |value: &Value| value.is(Kinds::BOOL) && !value.has(Traits::DIGIT);
    let both = |test: &dyn Fn(&Value) -> bool| values.iter().all(test);
    if both(&|value| value.is(Kinds::NUMBER)) || both(&|value| value.is_digit_bool()) || both(&is_word_bool) {
        return Want::Anything;
    }
    for (side, other) in [(0, 1), (1, 0)] {
        let (value, None, Some(constant)) = (&values[side], &constants[side], constants[other].as_deref()) else {
            continue;
        };
        let is_integer = || constant.parse::<i64>().is_ok_and(|number| number.to_string() == constant);
        match constant {
            "1" | "0" if value.is_digit_bool() => return Want::Bool { exact: true },
            "true" | "false" if is_word_bool(value) => return Want::Bool { exact: true },
            "true" | "false" if value.has(Traits::DIGIT) => {
                let message = format!(
                    "in 0.11 an unquoted boolean was \"1\" or \"0\", and never equal to `{constant}`; that is kept"
                );
                let help = "if this was a bug, make the value a `bool` and test it directly";
                draft.out.suspicions.push(draft.finding(Severity::Note, node.place(), message, help));
                stringify(draft, operands[side], Purpose::Literals);
            }
            _ if value.is(Kinds::NUMBER) && is_integer() => return Want::Number { whole: false, exact: true },
            _ => {}
        }
    }
    // No number or boolean is spelled like a word, so beside one no conversion is needed.
    let is_word = |text: &String| !matches!(text.as_str(), "true" | "false") && text.parse::<f64>().is_err();
    if constants.iter().flatten().any(is_word) { Want::Anything } else { Want::STRING }
}

pub fn conditional<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) -> Binding {
    if let [condition, yes, no] = node.children().collect::<Vec<_>>()[..]
        && chooses_digit_for_bool(draft, node, want)
        && (yes.text(), no.text()) == ("1", "0")
        && draft.value_of(condition).kinds == Kinds::BOOL
        && !node.text().contains('\n')
    {
        draft.proves_legacy();
        draft.strip(node.span(), condition.peel().span());
        return rewrite(draft, condition.peel(), Want::CONDITION);
    }
    node.all(Role::Condition).for_each(|condition| expression(draft, condition, Want::CONDITION));
    let branches = match OldType::of(node) {
        OldType::Int if chooses_digit_for_bool(draft, node, want) => Want::CONDITION,
        OldType::Int if draft.values.stores_a_flag(draft.site(node)) => Want::CONDITION,
        OldType::Int => Want::INTEGER,
        OldType::Float => Want::Number { whole: false, exact: !matches!(want, Want::Number { exact: false, .. }) },
        OldType::Bool => {
            Want::Bool { exact: !matches!(want, Want::Bool { exact: false }) || draft.values.is_stringified(node) }
        }
        OldType::Stored => {
            let joined: Value = node.all(Role::Branch).map(|branch| draft.value_of(branch)).collect();
            if joined.kinds.contains(Kinds::NUMBER | Kinds::BOOL) { Want::STRING } else { Want::Anything }
        }
    };
    node.all(Role::Branch).for_each(|branch| expression(draft, branch, branches));
    Binding::Conditional
}
