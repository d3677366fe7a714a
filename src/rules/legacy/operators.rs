//! Operators and conditionals, whose operands 0.11 converted by rules of its own.

use super::coerce::{Want, argument_of};
use super::rewriter::Rewriter;
use super::stringify::Purpose;
use crate::analysis::{Kinds, OldType, Traits, Value};
use crate::rules::Severity;
use crate::syntax::parens::Binding;
use crate::syntax::{Kind, Node, Operator, Role};

impl<'a> Rewriter<'_, '_, 'a> {
    pub fn operation(&mut self, node: Node<'a>) -> Binding {
        let is_whole = OldType::of_operands(node) == OldType::Int;
        let want = match node.kind() {
            Kind::Binary(Operator::Eq | Operator::NotEq) => return self.equality(node),
            Kind::Binary(Operator::Div) if is_whole => return self.integer_division(node),
            Kind::Not | Kind::Binary(Operator::And | Operator::Or) => Want::CONDITION,
            _ => Want::Number { whole: is_whole, exact: false },
        };
        node.children().for_each(|operand| self.expression(operand, want));
        Binding::of(node)
    }

    /// 0.11 dropped the remainder, rounding towards zero.
    fn integer_division(&mut self, node: Node<'a>) -> Binding {
        self.differs(node, "0.11 dropped the remainder of this division");
        if node.parent().calls("ceil") {
            self.note(
                node,
                "0.11 dropped the remainder before `ceil` saw it, so this never rounded up; that is kept",
                "if this was a bug, divide directly inside `ceil`",
            );
        }
        let mark = self.mark();
        if !self.value_of(node).has(Traits::NEGATIVE) || is_a_count(node) {
            node.children().for_each(|operand| self.expression(operand, Want::INTEGER));
            return self.call_around(mark, node, "floor");
        }
        let [dividend, divisor] = [Role::Left, Role::Right].map(|role| {
            let operand = node.get(role);
            self.expression(operand, Want::INTEGER);
            self.extract(mark, operand, operand.span())
        });
        self.replace(node.span(), format!("({dividend} - {dividend} % {divisor}) / {divisor}"));
        Binding::of(node)
    }

    /// 0.11 converted the right operand to the type of the left one.
    fn equality(&mut self, node: Node<'a>) -> Binding {
        let operands = [node.get(Role::Left), node.get(Role::Right)];
        let want = match OldType::of(operands[0]) {
            OldType::Bool => Want::Bool { exact: true },
            OldType::Int => Want::Number { whole: true, exact: true },
            OldType::Float => Want::Number { whole: false, exact: true },
            OldType::Stored => self.string_equality(node, operands),
        };
        operands.into_iter().for_each(|operand| self.expression(operand, want));
        Binding::of(node)
    }

    /// The least conversion that makes two operands equal exactly when their strings were.
    fn string_equality(&mut self, node: Node<'a>, operands: [Node<'a>; 2]) -> Want<'static> {
        let values = operands.map(|operand| self.value_of(operand));
        let is_word_bool = |value: &Value| value.is(Kinds::BOOL) && !value.has(Traits::DIGIT);
        let both = |test: &dyn Fn(&Value) -> bool| values.iter().all(test);
        if both(&|value| value.is(Kinds::NUMBER)) || both(&|value| value.is_digit_bool()) || both(&is_word_bool) {
            return Want::Anything;
        }
        for (side, other) in [(0, 1), (1, 0)] {
            let (value, Some(constant)) = (&values[side], self.spelling(operands[other])) else { continue };
            match &*constant {
                _ if self.spelling(operands[side]).is_some() => {}
                "1" | "0" if value.is_digit_bool() => return Want::Bool { exact: true },
                "true" | "false" if is_word_bool(value) => return Want::Bool { exact: true },
                "true" | "false" if value.has(Traits::DIGIT) => {
                    let message = format!(
                        "in 0.11 an unquoted boolean was \"1\" or \"0\", and never equal to `{constant}`; that is kept"
                    );
                    let help = "if this was a bug, make the value a `bool` and test it directly";
                    self.out.suspicions.push(self.finding(Severity::Note, node.place(), message, help));
                    self.stringify(operands[side], Purpose::Literals);
                }
                _ if value.is(Kinds::NUMBER)
                    && constant.parse::<i64>().is_ok_and(|number| number.to_string() == constant) =>
                {
                    return Want::Number { whole: false, exact: true };
                }
                _ => {}
            }
        }
        // No number or boolean is spelled like a word, so beside one no conversion is needed.
        let is_word = |operand| {
            self.spelling(operand)
                .is_some_and(|text| !matches!(&*text, "true" | "false") && text.parse::<f64>().is_err())
        };
        if operands.into_iter().any(is_word) { Want::Anything } else { Want::STRING }
    }

    /// `c ? 1 : 0` where a boolean is wanted, which reads best as `c ? true : false`.
    pub fn chooses_digit_for_bool(&self, node: Node<'a>, want: Want) -> bool {
        let has_digits =
            node.kind() == Kind::Conditional && node.all(Role::Branch).all(|branch| matches!(branch.text(), "0" | "1"));
        has_digits && matches!(want, Want::Bool { .. }) && !self.values.is_stringified(node)
    }

    pub fn conditional(&mut self, node: Node<'a>, want: Want) -> Binding {
        self.expression(node.get(Role::Condition), Want::CONDITION);
        let branches = match OldType::of(node) {
            OldType::Int if self.chooses_digit_for_bool(node, want) => Want::CONDITION,
            OldType::Int => Want::INTEGER,
            OldType::Float => Want::Number { whole: false, exact: !matches!(want, Want::Number { exact: false, .. }) },
            OldType::Bool => {
                Want::Bool { exact: !matches!(want, Want::Bool { exact: false }) || self.values.is_stringified(node) }
            }
            OldType::Stored => {
                let joined: Value = node.all(Role::Branch).map(|branch| self.value_of(branch)).collect();
                if joined.kinds.contains(Kinds::NUMBER | Kinds::BOOL) { Want::STRING } else { Want::Anything }
            }
        };
        node.all(Role::Branch).for_each(|branch| self.expression(branch, branches));
        Binding::Conditional
    }
}

/// Whether `node` is a whole `count`, which cannot be negative.
fn is_a_count(node: Node) -> bool {
    argument_of(node).is_some_and(|entry| entry.name() == "count" && entry.owner().name() != "module")
}
