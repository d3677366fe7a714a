//! The conversions that 0.11 made by itself, and that must now be written or are no longer the same.

use super::rewriter::{Mark, Rewriter};
use super::stringify::Purpose;
use crate::analysis::{Kinds, OldType, Traits, Ty, Value};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Operator, literal};

/// What the place of an expression converts it to.
///
/// Where `exact` is false, today's Terraform makes the conversion too.
#[derive(Clone, Copy)]
pub enum Want<'t> {
    Anything,
    Text {
        exact: bool,
    },
    /// `whole` if 0.11 made an integer of it.
    Number {
        whole: bool,
        exact: bool,
    },
    Bool {
        exact: bool,
    },
    Collection(&'t Ty),
}

impl<'t> Want<'t> {
    pub const TEXT: Self = Self::Text { exact: false };
    pub const STRING: Self = Self::Text { exact: true };
    pub const INTEGER: Self = Self::Number { whole: true, exact: false };
    pub const FLOAT: Self = Self::Number { whole: false, exact: false };
    pub const CONDITION: Self = Self::Bool { exact: false };

    pub fn of(ty: &'t Ty) -> Self {
        match ty {
            Ty::Any => Self::Anything,
            Ty::String => Self::TEXT,
            // A schema does not say which numbers are whole.
            Ty::Number => Self::FLOAT,
            Ty::Bool => Self::CONDITION,
            _ => Self::Collection(ty),
        }
    }

    pub fn element(self) -> Self {
        if let Self::Collection(ty) = self { ty.element().map_or(Self::Anything, Self::of) } else { Self::Anything }
    }
}

pub const DIGITS: &str = "0.11 stored this boolean as \"1\" or \"0\"";
const CONVERTED: &str = "0.11 converted this to another type";

impl<'a> Rewriter<'_, '_, 'a> {
    /// The string that 0.11 held for a literal.
    pub fn spelling(&self, node: Node<'a>) -> Option<String> {
        let node = node.peel();
        match node.kind() {
            Kind::String => node.string().map(Into::into),
            Kind::Number if node.text().bytes().all(|byte| byte.is_ascii_digit()) => {
                Some(node.text().parse::<u128>().ok()?.to_string())
            }
            Kind::Number => Some(node.text().parse::<f64>().ok()?.to_string()),
            Kind::Bool if self.values.before_stringifying(self.site(node)).has(Traits::DIGIT) => {
                Some(u8::from(node.text() == "true").to_string())
            }
            Kind::Bool => Some(node.text().to_owned()),
            _ => None,
        }
    }

    /// Converts a literal by writing another one. False if `node` is no literal.
    pub fn respell_literal(&mut self, node: Node<'a>, want: Want) -> bool {
        let is_stringified = self.values.is_stringified(node);
        if node.kind() == Kind::String && matches!(want, Want::Anything | Want::Text { .. }) {
            return true;
        }
        let Some(old) = self.spelling(node) else { return false };
        let (kind, is_digit) = (node.kind(), node.kind() == Kind::Bool && old.len() == 1);
        let new = match want {
            Want::Number { whole, exact } => match (whole, integer(&old)) {
                _ if is_digit => Some(old),
                (true, Some(number)) if kind == Kind::String && (exact || number.to_string() != old) => {
                    Some(number.to_string())
                }
                (true, None) if OldType::of(node) == OldType::Float => {
                    old.parse::<f64>().ok().map(|number| (number.trunc() + 0.0).to_string())
                }
                _ if exact && kind == Kind::String => old.parse::<f64>().ok().map(|number| number.to_string()),
                _ => None,
            },
            Want::Bool { exact } => match old.to_lowercase().as_str() {
                _ if kind == Kind::Bool
                    || kind == Kind::String && !exact && matches!(&*old, "true" | "false" | "1" | "0") =>
                {
                    None
                }
                "1" | "t" | "true" => Some("true".to_owned()),
                "0" | "f" | "false" | "" => Some("false".to_owned()),
                _ => None,
            },
            Want::Text { exact } if exact || is_digit => Some(literal::quote(&old)),
            _ => is_stringified.then(|| literal::quote(&old)),
        };
        if let Some(new) = new.filter(|new| new != node.text()) {
            self.differs(node, if is_digit { DIGITS } else { CONVERTED });
            if is_stringified && is_digit && !std::mem::replace(&mut self.has_noted_digits, true) {
                let message = "this boolean, and any like it in the module, is now the \"1\" or \"0\" that 0.11 stored, since a use can tell";
                self.note(node, message, "a `bool` would change that use's value");
            }
            self.replace(node.span(), new);
        }
        true
    }

    /// Converts an expression, whose own edits start at `mark`, to what its place wants.
    pub fn coerce(&mut self, mark: Mark, node: Node<'a>, mut binding: Binding, want: Want) -> Binding {
        if self.values.is_stringified(node) {
            let value = self.values.before_stringifying(self.site(node));
            binding = match value {
                _ if value.may_be(Kinds::SEQUENCE) => {
                    self.loop_around(mark, node, "[for item in ", " : tostring(item)]")
                }
                _ if value.may_be(Kinds::MAPPING) => {
                    self.loop_around(mark, node, "{ for key, item in ", " : key => tostring(item) }")
                }
                _ => self.as_text(mark, node, binding, &value, true),
            };
        }
        if matches!(want, Want::Anything)
            || matches!(node.kind(), Kind::Template | Kind::Heredoc) && matches!(want, Want::Text { .. })
        {
            return binding;
        }
        let value = self.value_of(node);
        match want {
            _ if self.chooses_digit_for_bool(node, want) => binding,
            Want::Text { exact } => self.as_text(mark, node, binding, &value, exact),
            Want::Number { whole, exact } => self.as_number(mark, node, binding, &value, whole, exact),
            Want::Bool { exact } => self.as_bool(mark, node, binding, &value, exact),
            // The elements of a literal have been converted one by one.
            Want::Collection(_)
                if matches!(node.kind(), Kind::Tuple | Kind::Object) || node.calls("list") || node.calls("map") =>
            {
                binding
            }
            Want::Collection(ty) if std::iter::successors(Some(ty), |ty| ty.element()).last() == Some(&Ty::String) => {
                self.stringify(node, Purpose::Digits);
                binding
            }
            _ => binding,
        }
    }

    pub fn call_around(&mut self, mark: Mark, node: Node<'a>, function: &str) -> Binding {
        self.surround(mark, node.span(), format!("{function}("), ")");
        Binding::Atom
    }

    fn loop_around(&mut self, mark: Mark, node: Node<'a>, open: &'static str, close: &'static str) -> Binding {
        self.surround(mark, node.span(), open, close);
        Binding::Atom
    }

    fn choose(&mut self, mark: Mark, node: Node<'a>, binding: Binding, branches: &'static str) -> Binding {
        self.fit(mark, node.span(), binding, Slot::CONDITION);
        self.insert(node.span().end(), branches);
        Binding::Conditional
    }

    /// 0.11's integers had no negative zero. Adding zero drops the sign.
    fn unsign_zero(&mut self, mark: Mark, node: Node<'a>, binding: Binding, value: &Value) -> Binding {
        if !value.has(Traits::SIGNED_ZERO) || !value.is(Kinds::NUMBER) || OldType::of(node) == OldType::Float {
            return binding;
        }
        let sum = Binding::Binary(Operator::Plus.precedence());
        self.fit(mark, node.span(), binding, Slot::at_least(sum));
        self.insert(node.span().end(), " + 0");
        sum
    }

    fn as_text(&mut self, mark: Mark, node: Node<'a>, mut binding: Binding, value: &Value, exact: bool) -> Binding {
        if value.has(Traits::INEXACT) {
            self.note(
                node,
                "0.11 computed this with 64-bit floats, so its digits may now differ",
                "round it with `format` if the text must stay the same",
            );
        }
        binding = self.unsign_zero(mark, node, binding, value);
        if value.is_digit_bool() {
            self.differs(node, DIGITS);
            return self.choose(mark, node, binding, if exact { " ? \"1\" : \"0\"" } else { " ? 1 : 0" });
        }
        if value.is_mixed_digit() {
            self.stringify(node, Purpose::Digits);
        }
        if exact && value.may_be(Kinds::NUMBER | Kinds::BOOL | Kinds::UNKNOWN) {
            self.differs(node, CONVERTED);
            return self.call_around(mark, node, "tostring");
        }
        binding
    }

    fn as_number(
        &mut self,
        mark: Mark,
        node: Node<'a>,
        binding: Binding,
        value: &Value,
        whole: bool,
        exact: bool,
    ) -> Binding {
        if value.is(Kinds::BOOL) && !value.is_mixed_digit() {
            self.proves_legacy();
            return self.choose(mark, node, binding, " ? 1 : 0");
        }
        if value.is_mixed_digit() {
            self.stringify(node, Purpose::Digits);
        }
        if whole && value.has(Traits::OCTAL | Traits::HEXADECIMAL) {
            self.differs(node, "0.11 read a leading 0 in this string as octal");
            if !value.is(Kinds::STRING) {
                self.call_around(mark, node, "tostring");
            }
            let text = self.extract(mark, node, node.span());
            let octal = format!("parseint({text}, substr(trimprefix({text}, \"-\"), 0, 1) == \"0\" ? 8 : 10)");
            let either = format!("try({octal}, parseint(replace(lower({text}), \"0x\", \"\"), 16))");
            self.replace(node.span(), if value.has(Traits::HEXADECIMAL) { either } else { octal });
            return Binding::Atom;
        }
        if whole && may_have_fraction(node) {
            self.differs(node, "0.11 dropped the fraction of this number");
            if !value.has(Traits::NEGATIVE) {
                return self.call_around(mark, node, "floor");
            }
            self.fit(mark, node.span(), binding, Slot::at_least(Binding::Unary));
            let text = self.extract(mark, node, node.span());
            self.replace(node.span(), format!("{text} - {text} % 1"));
            return Binding::Binary(Operator::Minus.precedence());
        }
        if exact && !value.is(Kinds::NUMBER) {
            self.differs(node, CONVERTED);
            return self.call_around(mark, node, "tonumber");
        }
        // What `min` and `max` give is a float, which keeps the sign that it is handed.
        let is_passed_through = ["min", "max"].iter().any(|name| node.parent().calls(name));
        if is_passed_through { self.unsign_zero(mark, node, binding, value) } else { binding }
    }

    fn as_bool(&mut self, mark: Mark, node: Node<'a>, binding: Binding, value: &Value, exact: bool) -> Binding {
        let equality = Binding::Binary(Operator::Eq.precedence());
        match value {
            // A provider read `""` as false, though a condition did not.
            _ if value.has(Traits::LOOSE_BOOL) || value.has(Traits::BLANK) && argument_of(node).is_some() => {
                self.proves_legacy();
                self.surround(mark, node.span(), "contains([\"1\", \"t\", \"true\"], lower(", "))");
                Binding::Atom
            }
            _ if value.is(Kinds::NUMBER) => {
                self.proves_legacy();
                self.fit(mark, node.span(), binding, Slot::at_least(equality));
                self.insert(node.span().end(), " == 1");
                equality
            }
            // A number is no condition today, but its string is.
            _ if value.may_be(Kinds::NUMBER) => {
                self.call_around(mark, node, "tostring");
                if exact { self.call_around(mark, node, "tobool") } else { Binding::Atom }
            }
            _ if exact && !value.is(Kinds::BOOL) => {
                self.differs(node, CONVERTED);
                self.call_around(mark, node, "tobool")
            }
            _ => binding,
        }
    }
}

/// Reads an integer as Go does, where a leading `0` means octal and `0x` hexadecimal.
fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', ..] => (digits, 8),
        _ => (digits, 10),
    };
    i128::from_str_radix(digits, radix).ok()?.checked_mul(sign)
}

/// `min`, `max` and `abs` gave floats, but whole ones for integers.
fn may_have_fraction(node: Node) -> bool {
    let node = node.peel();
    match node.kind() {
        _ if OldType::of(node) != OldType::Float => false,
        Kind::Binary(Operator::Plus | Operator::Minus | Operator::Mul) => {
            node.children().any(may_be_fractional_operand)
        }
        Kind::Call { .. } if matches!(node.name(), "min" | "max" | "abs") => {
            node.arguments().any(may_be_fractional_operand)
        }
        _ => true,
    }
}

fn may_be_fractional_operand(node: Node) -> bool {
    OldType::of(node) == OldType::Stored || may_have_fraction(node)
}

/// The argument whose whole value `node` is.
pub fn argument_of(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().find(|outer| outer.is_entry()).filter(|entry| entry.value().peel() == node)
}
