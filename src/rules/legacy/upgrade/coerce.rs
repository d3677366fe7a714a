//! The conversions that 0.11 made by itself, and that must now be written or are no longer the same.

use super::arithmetic::{MAX_REPEATED, whole_part};
use super::stringify::{WAS_A_STRING, stringify};
use crate::analysis::functions::{Facts, is_call_with};
use crate::analysis::{Kinds, OldType, Traits, Ty, Value, argument_of};
use crate::rules::legacy::draft::{Draft, Mark};
use crate::rules::legacy::want::{Purpose, Want};
use crate::syntax::parens::{Binding, Slot};
use crate::syntax::{Kind, Node, Operator, Role, literal};

pub const DIGITS: &str = "0.11 stored this boolean as \"1\" or \"0\"";
const CONVERTED: &str = "0.11 converted this to another type";

/// The string that 0.11 held for a literal.
pub fn spelling<'a>(draft: &Draft<'_, 'a>, node: Node<'a>) -> Option<String> {
    let node = node.peel();
    match node.kind() {
        Kind::String => node.string().map(Into::into),
        Kind::Number if node.text().bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(node.text().parse::<u128>().ok()?.to_string())
        }
        Kind::Number if is_signed_zero(node) => Some("0".to_owned()),
        Kind::Number => Some(node.text().parse::<f64>().ok()?.to_string()),
        Kind::Bool if draft.values.before_stringifying(draft.site(node)).has(Traits::DIGIT) => {
            Some(u8::from(node.text() == "true").to_string())
        }
        Kind::Bool => Some(node.text().to_owned()),
        _ => None,
    }
}

/// Converts a literal by writing another one. False if `node` is no literal.
pub fn literal<'a>(draft: &mut Draft<'_, 'a>, node: Node<'a>, want: Want) -> bool {
    let kind = node.kind();
    if kind == Kind::String && !matches!(want, Want::Number { .. } | Want::Bool { .. }) {
        return true;
    }
    if kind == Kind::Null && draft.is_in_json() && matches!(want, Want::Anything | Want::Text { .. } | Want::Stored) {
        draft.differs(node, "0.11 read this `null` as an empty string");
        draft.replace(node.span(), "\"\"");
        return true;
    }
    let Some(old) = spelling(draft, node) else { return false };
    let (is_stringified, is_digit) = (draft.values.is_stringified(node), kind == Kind::Bool && old.len() == 1);
    let new = match want {
        Want::Number { .. } if is_digit => Some(old),
        Want::Number { whole, exact } => as_number_literal(node, &old, whole, exact),
        Want::Bool { .. } if kind == Kind::Bool => None,
        Want::Bool { exact: false } if kind == Kind::String && node.boolean().is_some() => None,
        Want::Bool { .. } => match old.to_lowercase().as_str() {
            "1" | "t" | "true" => Some("true".to_owned()),
            "0" | "f" | "false" | "" => Some("false".to_owned()),
            _ => None,
        },
        Want::Text { exact } if exact || is_digit => Some(literal::quote(&old)),
        // A literal that stands in an output itself reached the state as it was, unless a caller read it.
        Want::Stored if OldType::of(node) != OldType::Stored || !draft.index.calls.to(draft.module).is_empty() => {
            Some(literal::quote(&old))
        }
        _ => is_stringified.then(|| literal::quote(&old)),
    };
    let new = new.or_else(|| is_signed_zero(node).then(|| node.text()[1..].to_owned()));
    if let Some(new) = new.filter(|new| new != node.text()) {
        draft.differs(node, if is_digit { DIGITS } else { CONVERTED });
        if is_stringified && is_digit {
            let message = "this boolean is now the \"1\" or \"0\" that 0.11 stored, because the code uses it as text";
            draft.note(node, message, "as a `bool` it would give \"true\" or \"false\" there, and change the plan");
        }
        draft.replace(node.span(), new);
    }
    true
}

/// `-0`, which had no sign in 0.11. Only a float outside an interpolation kept it.
fn is_signed_zero(node: Node) -> bool {
    let digits = node.text().strip_prefix('-').filter(|_| node.kind() == Kind::Number);
    digits.is_some_and(|digits| {
        digits.parse() == Ok(0.0) && (!digits.contains('.') || OldType::of(node) == OldType::Float)
    })
}

fn as_number_literal(node: Node, old: &str, whole: bool, exact: bool) -> Option<String> {
    let is_string = node.kind() == Kind::String;
    match integer(old) {
        Some(number) if whole && is_string && (exact || number.to_string() != old) => Some(number.to_string()),
        None if whole && OldType::of(node) == OldType::Float => {
            Some((old.parse::<f64>().ok()?.trunc() + 0.0).to_string())
        }
        _ if exact && is_string => Some(old.parse::<f64>().ok()?.to_string()),
        _ => None,
    }
}

/// `c ? 1 : 0` where a boolean is wanted, which reads best as `c ? true : false`.
pub fn chooses_digit_for_bool<'a>(draft: &Draft<'_, 'a>, node: Node<'a>, want: Want) -> bool {
    node.kind() == Kind::Conditional
        && matches!(want, Want::Bool { .. })
        && node.all(Role::Branch).all(|branch| matches!(branch.text(), "0" | "1"))
        && !draft.values.is_stringified(node)
}

/// An expression that has been rewritten, and that conversions can be put around.
struct Rewritten<'a> {
    node: Node<'a>,
    /// Where its own edits start.
    mark: Mark,
    binding: Binding,
}

/// Converts an expression, whose own edits start at `mark`, to what its place wants.
pub fn coerce<'a>(draft: &mut Draft<'_, 'a>, mark: Mark, node: Node<'a>, binding: Binding, want: Want) -> Binding {
    let mut it = Rewritten { node, mark, binding };
    if draft.values.is_stringified(node) {
        let value = draft.values.before_stringifying(draft.site(node));
        if value.may_be(Kinds::COLLECTION) { it.each_as_text(draft, &value) } else { it.as_text(draft, &value, true) }
    }
    let is_text = matches!(node.kind(), Kind::Template | Kind::Heredoc);
    // The elements of a literal have been converted one by one.
    let is_literal = matches!(node.kind(), Kind::Tuple | Kind::Object) || node.calls("list") || node.calls("map");
    let value = |draft: &Draft<'_, 'a>| draft.value_of(node);
    match want {
        Want::Anything => it.unsign_zero(draft, value),
        Want::Text { .. } | Want::Stored if is_text => {}
        Want::Collection(_) | Want::Stored if is_literal => {}
        Want::Bool { .. } if chooses_digit_for_bool(draft, node, want) => {}
        Want::Text { exact } => it.as_text(draft, &value(draft), exact),
        Want::Number { whole, exact } => it.as_number(draft, &value(draft), whole, exact),
        Want::Bool { exact } => it.as_bool(draft, &value(draft), exact),
        Want::Stored => it.as_stored(draft, &value(draft)),
        Want::Collection(ty) if *ty.innermost() == Ty::String => stringify(draft, node, Purpose::Digits),
        Want::Collection(_) => {}
    }
    it.binding
}

impl<'a> Rewritten<'a> {
    fn put_in(&mut self, draft: &mut Draft<'_, 'a>, open: &'static str, close: &'static str) {
        draft.surround(self.mark, self.node.span(), open, close);
        self.binding = Binding::Atom;
    }

    /// Makes it the first operand of something that binds as `binding`.
    fn follow_with(&mut self, draft: &mut Draft<'_, 'a>, binding: Binding, rest: &'static str) {
        let slot = if binding == Binding::Conditional { Slot::CONDITION } else { Slot::at_least(binding) };
        draft.fit(self.mark, self.node.span(), self.binding, slot);
        draft.insert(self.node.span().end(), rest);
        self.binding = binding;
    }

    /// 0.11's integers had no negative zero. Adding zero drops the sign, which is done wherever a result
    /// leaves integer arithmetic, so that nothing that is stored has one.
    fn unsign_zero(&mut self, draft: &mut Draft<'_, 'a>, value: impl FnOnce(&Draft<'_, 'a>) -> Value<'a>) {
        // `-x` was `0 - x`, even for a float.
        let had_no_sign = self.node.kind() == Kind::Negate || OldType::of(self.node) == OldType::Int;
        if had_no_sign && value(draft).has(Traits::SIGNED_ZERO | Traits::MINUS_ZERO) {
            self.follow_with(draft, Binding::Binary(Operator::Plus.precedence()), " + 0");
        }
    }

    fn as_text(&mut self, draft: &mut Draft<'_, 'a>, value: &Value<'a>, exact: bool) {
        if value.has(Traits::INEXACT) {
            let message = "0.11 computed this with 64-bit floats, so its digits may now differ";
            draft.note(self.node, message, "round it with `format` if the text must stay the same");
        }
        self.unsign_zero(draft, |_| value.clone());
        if value.is_digit_bool() {
            draft.differs(self.node, DIGITS);
            return self.follow_with(draft, Binding::Conditional, if exact { " ? \"1\" : \"0\"" } else { " ? 1 : 0" });
        }
        if value.is_mixed_digit() {
            stringify(draft, self.node, Purpose::Digits);
        }
        if exact && value.may_be(Kinds::NUMBER | Kinds::BOOL | Kinds::UNKNOWN) {
            draft.differs(self.node, CONVERTED);
            self.put_in(draft, "tostring(", ")");
        }
    }

    fn each_as_text(&mut self, draft: &mut Draft<'_, 'a>, value: &Value) {
        if value.may_be(Kinds::SEQUENCE) {
            self.put_in(draft, "[for item in ", " : tostring(item)]");
        } else {
            self.put_in(draft, "{ for key, item in ", " : key => tostring(item) }");
        }
    }

    fn as_stored(&mut self, draft: &mut Draft<'_, 'a>, value: &Value<'a>) {
        let has_digits = value.holds_digits();
        if !has_digits && !value.holds_any(Kinds::NUMBER | Kinds::BOOL) {
            return;
        }
        if value.is(Kinds::PRIMITIVE) {
            self.as_text(draft, value, true);
        } else if !has_digits && value.element().is(Kinds::PRIMITIVE) && !value.may_be(Kinds::PRIMITIVE) {
            draft.differs(self.node, WAS_A_STRING);
            self.each_as_text(draft, value);
        } else {
            stringify(draft, self.node, Purpose::Everything);
        }
    }

    fn as_number(&mut self, draft: &mut Draft<'_, 'a>, value: &Value<'a>, whole: bool, exact: bool) {
        if value.is_mixed_digit() {
            stringify(draft, self.node, Purpose::Digits);
        } else if value.is(Kinds::BOOL) {
            draft.proves_legacy();
            return self.follow_with(draft, Binding::Conditional, " ? 1 : 0");
        }
        if whole && value.has(Traits::OCTAL | Traits::HEXADECIMAL) {
            self.in_any_base(draft, value);
        } else if whole && may_have_fraction(self.node) {
            self.without_fraction(draft, value);
        } else if exact && !value.is(Kinds::NUMBER) {
            draft.differs(self.node, CONVERTED);
            self.put_in(draft, "tonumber(", ")");
        }
        // A float keeps the sign that it is handed. To a provider both zeros are the same.
        if !whole && argument_of(self.node).is_none_or(|argument| argument.owner().name() == "module") {
            self.unsign_zero(draft, |_| value.clone());
        }
    }

    fn in_any_base(&mut self, draft: &mut Draft<'_, 'a>, value: &Value) {
        draft.differs(self.node, "0.11 read a leading 0 in this string as octal");
        if !value.is(Kinds::STRING) {
            self.put_in(draft, "tostring(", ")");
        }
        let parsed = |text: &str| {
            let octal = format!("parseint({text}, substr(trimprefix({text}, \"-\"), 0, 1) == \"0\" ? 8 : 10)");
            let either = format!("try({octal}, parseint(replace(lower({text}), \"0x\", \"\"), 16))");
            if value.has(Traits::HEXADECIMAL) { either } else { octal }
        };
        let text = draft.extract(self.mark, self.node);
        let code = if text.len() > MAX_REPEATED {
            format!("[for text in [{text}] : {}][0]", parsed("text"))
        } else {
            parsed(&text)
        };
        draft.replace(self.node.span(), code);
        self.binding = Binding::Atom;
    }

    fn without_fraction(&mut self, draft: &mut Draft<'_, 'a>, value: &Value) {
        draft.differs(self.node, "0.11 dropped the fraction of this number");
        if !value.has(Traits::NEGATIVE) {
            return self.put_in(draft, "floor(", ")");
        }
        draft.fit(self.mark, self.node.span(), self.binding, Slot::at_least(Binding::Unary));
        let text = draft.extract(self.mark, self.node);
        let (code, binding) = match text.len() {
            ..=MAX_REPEATED => (format!("{text} - {text} % 1"), Binding::Binary(Operator::Minus.precedence())),
            _ => (whole_part(&text), Binding::Atom),
        };
        draft.replace(self.node.span(), code);
        self.binding = binding;
    }

    fn as_bool(&mut self, draft: &mut Draft<'_, 'a>, value: &Value, exact: bool) {
        // A provider read `""` as false, though a condition did not.
        if value.has(Traits::LOOSE_BOOL) || value.has(Traits::BLANK) && argument_of(self.node).is_some() {
            draft.proves_legacy();
            self.put_in(draft, "contains([\"1\", \"t\", \"true\"], lower(", "))");
        } else if value.is(Kinds::NUMBER) {
            draft.proves_legacy();
            self.follow_with(draft, Binding::Binary(Operator::Eq.precedence()), " == 1");
        } else if value.may_be(Kinds::NUMBER) {
            // A number is no condition today, but its string is.
            self.put_in(draft, "tostring(", ")");
            if exact {
                self.put_in(draft, "tobool(", ")");
            }
        } else if exact && !value.is(Kinds::BOOL) {
            draft.differs(self.node, CONVERTED);
            self.put_in(draft, "tobool(", ")");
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

fn may_have_fraction(node: Node) -> bool {
    let node = node.peel();
    let may_be_fractional = |operand| OldType::of(operand) == OldType::Stored || may_have_fraction(operand);
    match node.kind() {
        _ if OldType::of(node) != OldType::Float => false,
        Kind::Binary(Operator::Plus | Operator::Minus | Operator::Mul) => node.children().any(may_be_fractional),
        _ if is_call_with(node, Facts::KEEPS_WHOLE) => node.arguments().any(may_be_fractional),
        _ => true,
    }
}
