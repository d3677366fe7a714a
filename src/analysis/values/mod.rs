//! What an expression can be, through locals, module calls, remote state and provider schemas.
//!
//! In a module that is read as 0.11, the answer is for the expression once it is upgraded, with
//! [`Traits`] that say where 0.11 held something else.

mod calls;
mod legacy;
mod legacy_elements;
mod legacy_variables;
mod references;
#[cfg(test)]
mod tests;
mod value;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use legacy::{OldType, argument_of, is_plain_data};
pub use references::is_state_argument;
pub use value::{Kinds, Traits, Value};

use super::flow::Summaries;
use super::{Flow, Goal, Index, Site, Ty};
use crate::syntax::{Kind, Node, Operator, Role};

pub struct Values<'i, 'a> {
    pub index: &'i Index<'a>,
    /// By declaration or loop. `None` marks one that is being evaluated: a cycle.
    known: RefCell<FxHashMap<Site<'a>, Option<Value<'a>>>>,
    /// The types that variables are about to be given, by declaration.
    assumed: RefCell<FxHashMap<Node<'a>, Ty>>,
    /// The type that an upgrade gives to each variable, and its value under that type, by declaration.
    legacy_variables: RefCell<FxHashMap<Node<'a>, (Ty, Value<'a>)>>,
    summaries: Rc<Summaries<'a>>,
    /// Through how many states the present evaluation has gone.
    states_entered: Cell<usize>,
    /// Expressions that an upgrade turns into the string that 0.11 held.
    stringified: FxHashSet<Node<'a>>,
    has_met_stringified: Cell<bool>,
}

impl<'i, 'a> Values<'i, 'a> {
    pub fn new(index: &'i Index<'a>) -> Self {
        Self::with_strings(index, FxHashSet::default())
    }

    pub fn with_strings(index: &'i Index<'a>, stringified: FxHashSet<Node<'a>>) -> Self {
        let (known, assumed, legacy_variables, summaries, states_entered, has_met_stringified) = Default::default();
        Self { index, known, assumed, legacy_variables, summaries, states_entered, stringified, has_met_stringified }
    }

    /// A search for all the uses of a value, which builds on the earlier ones.
    pub fn flow(&self) -> Flow<'i, 'a> {
        Flow::sharing(self.index, Goal::Everything, self.summaries.clone())
    }

    pub fn is_stringified(&self, node: Node<'a>) -> bool {
        self.stringified.contains(&node)
    }

    pub fn assume(&self, declaration: Node<'a>, ty: Ty) {
        for &module in self.index.sharers(declaration) {
            self.known.borrow_mut().remove(&Site::new(module, declaration));
        }
        self.assumed.borrow_mut().insert(declaration, ty);
    }

    pub fn of(&self, site: Site<'a>) -> Value<'a> {
        let value = self.before_stringifying(site);
        if !self.is_stringified(site.node) {
            return value;
        }
        self.has_met_stringified.set(true);
        value.map_leaves(&|leaf| {
            leaf.with_kinds(Kinds::STRING).without(Traits::DIGIT | Traits::WORD | Traits::SIGNED_ZERO)
        })
    }

    /// Whether a stringified expression has gone into any value so far.
    pub fn has_met_stringified(&self) -> bool {
        self.has_met_stringified.get()
    }

    fn remembered(&self, key: Site<'a>, evaluate: impl FnOnce() -> Value<'a>) -> Value<'a> {
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone().unwrap_or_else(Value::unknown);
        }
        self.known.borrow_mut().insert(key, None);
        // A chain of locals or modules can be longer than any fixed stack.
        let value = stacker::maybe_grow(1 << 20, 8 << 20, evaluate);
        self.known.borrow_mut().insert(key, Some(value.clone()));
        value
    }

    pub fn before_stringifying(&self, site: Site<'a>) -> Value<'a> {
        let node = site.node;
        let of = |node| self.of(site.at(node));
        let is_legacy = self.index.is_legacy(site.module);
        match node.kind() {
            Kind::Null => Value::new(Kinds::NULL, Traits::empty()),
            Kind::Bool if is_legacy && legacy::is_stored(node) => Value::new(Kinds::BOOL, Traits::DIGIT),
            Kind::Bool | Kind::Not => Value::bool(),
            Kind::Number => Value::new(Kinds::NUMBER, number_traits(node.text())),
            Kind::String | Kind::Word => Value::new(Kinds::STRING, string_traits(node.name())),
            Kind::Template | Kind::Heredoc => node.wrapped().map_or_else(|| template(node), of),
            Kind::Paren | Kind::Quoted => of(node.value()),
            Kind::Negate
            | Kind::Binary(Operator::Plus | Operator::Minus | Operator::Mul | Operator::Div | Operator::Mod) => {
                self.arithmetic(site)
            }
            Kind::Binary(_) => Value::bool(),
            Kind::Conditional if is_legacy => self.legacy_conditional(site),
            Kind::Conditional => {
                let value = Value::unify(node.all(Role::Branch).map(of));
                // Tuples of different lengths become lists, and objects with different keys maps.
                let also = |from, to| if value.may_be(from) { to } else { Kinds::empty() };
                let kinds = value.kinds | also(Kinds::TUPLE, Kinds::LIST);
                let kinds = if value.has(Traits::RAGGED) { kinds | Kinds::MAP } else { kinds };
                value.with_kinds(kinds).levelled()
            }
            Kind::Tuple => self.tuple(node.children().map(of), is_legacy && !is_plain_data(node)),
            Kind::Object | Kind::Body => self.object(site, node.entries().map(|entry| (entry.key(), entry.value()))),
            Kind::For { groups } => {
                let element = of(node.value());
                match node.find(Role::Key) {
                    None => Value::collection(Kinds::TUPLE, element),
                    Some(_) if groups => Value::collection(Kinds::OBJECT, Value::collection(Kinds::TUPLE, element)),
                    Some(_) => Value::collection(Kinds::OBJECT, element),
                }
            }
            Kind::Call { .. } => self.call(site),
            Kind::Name | Kind::Traversal => self.traversal(site, None).without(Traits::SIGNED_ZERO),
            _ => Value::unknown(),
        }
    }

    fn arithmetic(&self, site: Site<'a>) -> Value<'a> {
        let (node, negative) = (site.node, Traits::NEGATIVE | Traits::MADE_NEGATIVE);
        let as_number =
            |value: Value<'a>| if value.has(Traits::MINUS_ZERO) { value.with(Traits::SIGNED_ZERO) } else { value };
        let mut operands = node.children().map(|operand| (operand.peel(), as_number(self.of(site.at(operand)))));
        let Some((left, left_value)) = operands.next() else { return Value::unknown() };
        let (right, right_value) = operands.next().unwrap_or((left, Value::default()));
        let mut traits = (left_value.traits | right_value.traits) & Traits::SIGN;
        let may_be_zero = |operand: Node| !operand.text().parse::<f64>().is_ok_and(|number| number != 0.0);
        let [is_left_negative, is_right_negative] = [&left_value, &right_value].map(|it| it.has(Traits::MADE_NEGATIVE));
        let signs_zero = match node.kind() {
            Kind::Negate => true,
            Kind::Binary(Operator::Mul) => {
                is_left_negative && may_be_zero(right) || is_right_negative && may_be_zero(left)
            }
            Kind::Binary(Operator::Div) => is_right_negative,
            Kind::Binary(Operator::Mod) => is_left_negative || is_right_negative,
            _ => false,
        };
        match node.kind() {
            // `1 - flag` stood for `!flag`.
            Kind::Binary(Operator::Minus) if left.text() == "1" && right_value.is_digit_bool() => {}
            Kind::Negate | Kind::Binary(Operator::Minus) => traits |= negative,
            Kind::Binary(Operator::Plus) => {
                traits.set(Traits::SIGNED_ZERO, (left_value.traits & right_value.traits).contains(Traits::SIGNED_ZERO))
            }
            _ => {}
        }
        if signs_zero {
            traits |= Traits::SIGNED_ZERO;
        }
        traits.set(Traits::MINUS_ZERO, traits.contains(Traits::SIGNED_ZERO) && OldType::of(node) == OldType::Float);
        traits.set(Traits::INEXACT, self.index.is_legacy(site.module) && legacy::is_inexact(node));
        Value::new(Kinds::NUMBER, traits)
    }

    /// 0.11 spliced an element that is a list into the list around it.
    fn tuple(&self, elements: impl Iterator<Item = Value<'a>>, splices: bool) -> Value<'a> {
        let (mut may_be_empty, mut order) = (true, Traits::empty());
        let elements = elements.map(|element| match splices && element.may_be(Kinds::SEQUENCE | Kinds::UNKNOWN) {
            true => {
                may_be_empty &= element.has(Traits::EMPTY);
                if element.is_in_hash_order() {
                    order = Traits::HASH_ORDER;
                }
                let others = element.kinds - Kinds::SEQUENCE;
                let others = if others.intersects(Kinds::MAPPING) {
                    element.clone().with_kinds(others)
                } else {
                    Value::new(others, element.traits)
                };
                element.element().join(if others.is_void() { Value::default() } else { others })
            }
            false => {
                may_be_empty = false;
                element
            }
        });
        let tuple = Value::collection(Kinds::TUPLE, elements.collect()).with(order);
        if may_be_empty { tuple } else { tuple.without(Traits::EMPTY) }
    }

    fn object(&self, site: Site<'a>, entries: impl Iterator<Item = (Node<'a>, Node<'a>)>) -> Value<'a> {
        let mut fields = value::Fields::new();
        for (key, node) in entries {
            let slot = fields.entry(key.string().unwrap_or(value::ANY_KEY.into())).or_default();
            *slot = std::mem::take(slot).join(self.entry_value(site.at(node)));
        }
        Value::object(fields)
    }

    /// The value of an entry, where `a "b" { }` is `a = { b = { } }`.
    fn entry_value(&self, value: Site<'a>) -> Value<'a> {
        let is_map_argument = value.node.role() == Role::Argument && self.index.is_legacy(value.module);
        if is_map_argument && OldType::of(value.node) == OldType::Bool && value.node.kind() != Kind::Bool {
            return Value::new(Kinds::STRING, Traits::empty());
        }
        let labels = (value.node.kind() == Kind::Body).then(|| value.node.parent().all(Role::Label));
        labels.into_iter().flatten().fold(self.of(value), |inner, _| Value::collection(Kinds::OBJECT, inner))
    }
}

fn template(node: Node<'_>) -> Value<'_> {
    let has_text = node.kind() == Kind::Heredoc || node.children().any(|part| part.kind() == Kind::Text);
    let value = if has_text { Value::string().without(Traits::EMPTY) } else { Value::string() };
    if node.text().is_ascii() { value } else { value.with(Traits::NON_ASCII) }
}

fn number_traits(number: &str) -> Traits {
    match number.strip_prefix('-') {
        Some(digits) if digits.parse() == Ok(0.0) => Traits::NEGATIVE | Traits::MADE_NEGATIVE | Traits::MINUS_ZERO,
        Some(_) => Traits::NEGATIVE | Traits::MADE_NEGATIVE,
        None => Traits::empty(),
    }
}

fn string_traits(text: &str) -> Traits {
    match text.trim_start_matches('-').as_bytes() {
        _ if text.is_empty() => Traits::EMPTY | Traits::BLANK,
        _ if !text.is_ascii() => Traits::NON_ASCII,
        b"t" | b"T" | b"True" | b"TRUE" | b"f" | b"F" | b"False" | b"FALSE" => Traits::LOOSE_BOOL,
        [b'0', b'x' | b'X', digits @ ..] if digits.iter().all(u8::is_ascii_hexdigit) => Traits::HEXADECIMAL,
        [b'0', digits @ ..]
            if digits.iter().all(u8::is_ascii_digit)
                && digits.iter().skip_while(|&&digit| digit == b'0').count() > 1 =>
        {
            Traits::OCTAL | number_traits(text)
        }
        _ => number_traits(text),
    }
}
