//! The type that the upgrade from 0.11 gives to a variable.

use std::cell::LazyCell;

use super::legacy_elements::element_type;
use super::value::{ANY_KEY, Fields};
use super::{Kinds, OldType, Traits, Value, Values};
use crate::analysis::{Effect, Origin, Ty, Use};
use crate::syntax::{Kind, Node, Role};

/// What the tree gives to a variable.
struct Given<'a> {
    declaration: Node<'a>,
    /// Each value, with its expression.
    each: Vec<(Node<'a>, Value<'a>)>,
    default: Option<Value<'a>>,
    /// The constant texts that `-var` and `TF_VAR_` give.
    texts: Vec<String>,
    /// Their join, with whatever is hidden.
    all: Value<'a>,
}

impl<'a> Values<'_, 'a> {
    /// The type that the upgrade gives to a variable, and the variable's value under that type.
    pub fn legacy_variable(&self, declaration: Node<'a>) -> (Ty, Value<'a>) {
        if let Some(known) = self.legacy_variables.borrow().get(&declaration) {
            return known.clone();
        }
        let given = self.given_to(declaration);
        let declared = declaration.value_of("type").map(Ty::read);
        let typed = match (declared, given.default.as_ref().unwrap_or(&given.all)) {
            (Some(Ty::List(_)), _) => self.legacy_collection(&given, Kinds::LIST),
            (Some(Ty::Map(_)), _) => self.legacy_collection(&given, Kinds::MAP),
            (None, value) if value.may_be(Kinds::SEQUENCE) => self.legacy_collection(&given, Kinds::LIST),
            (None, value) if value.may_be(Kinds::MAPPING) => self.legacy_collection(&given, Kinds::MAP),
            (declared, _) => self.legacy_primitive(&given, declared.is_some()),
        };
        self.legacy_variables.borrow_mut().insert(declaration, typed.clone());
        typed
    }

    fn given_to(&self, declaration: Node<'a>) -> Given<'a> {
        let (module, name) = (self.index.sharers(declaration)[0], declaration.label_name(0));
        let texts =
            self.index.command_line_values(module, name).iter().filter_map(|setting| setting.text.clone()).collect();
        let mut given = Given { declaration, each: Vec::new(), default: None, texts, all: self.hidden(module, name) };
        for source in self.index.shared_sources(declaration) {
            let value = self.source(source);
            if source.origin == Origin::Default {
                given.default.get_or_insert_with(|| value.clone());
            }
            given.all = given.all.join(value.clone());
            given.each.push((source.value().node, value));
        }
        given
    }

    fn legacy_uses(&self, declaration: Node<'a>, is_a_list: bool) -> Vec<Use<'a>> {
        self.flow().of_a_list(is_a_list).uses_of_variable(declaration)
    }

    fn legacy_primitive(&self, given: &Given<'a>, is_declared: bool) -> (Ty, Value<'a>) {
        let uses = LazyCell::new(|| self.legacy_uses(given.declaration, false));
        let is_set_outside = self.index.is_in_root(given.declaration);
        let mut traits = given.all.traits;
        if is_set_outside || given.all.is_void() {
            traits |= Traits::NEGATIVE;
        }
        if given.all.is(Kinds::BOOL) && (!is_declared || given.default.is_some()) && is_a_flag(&uses) {
            return (Ty::Bool, given.all.clone());
        }
        if given.all_convert_to(&Ty::Bool) && are_all_conversions(&uses, &Ty::Bool) {
            return (Ty::Bool, Value::new(Kinds::BOOL, Traits::DIGIT));
        }
        let is_a_number = || {
            given.all.is(Kinds::NUMBER) && (uses.is_empty() || uses.iter().any(is_numeric))
                || given.all_convert_to(&Ty::Number) && are_all_conversions(&uses, &Ty::Number)
        };
        if !is_declared && is_a_number() {
            return (Ty::Number, Value::new(Kinds::NUMBER, traits - Traits::EMPTY));
        }
        (Ty::String, Value::new(Kinds::STRING, traits - Traits::WORD))
    }

    /// `outer` is a list or a map.
    fn legacy_collection(&self, given: &Given<'a>, outer: Kinds) -> (Ty, Value<'a>) {
        let mut whole = Value::default();
        for (_, value) in &given.each {
            // A map could be passed in brackets.
            whole = whole.join(if outer == Kinds::MAP && value.is(Kinds::SEQUENCE) {
                value.element()
            } else {
                value.clone()
            });
        }
        let order = if whole.is_in_hash_order() { Traits::HASH_ORDER } else { Traits::empty() };
        let (element, uses) = (whole.element(), self.legacy_uses(given.declaration, outer == Kinds::LIST));
        let is_rich = uses.iter().any(is_a_rich_block);
        let Some(inner) = element_type(&element, 1, &uses).filter(|_| !is_rich) else {
            // Callers out of sight may give other keys, and anything where no value here gives something.
            let element = match is_rich && outer == Kinds::LIST || element.may_be(Kinds::MAPPING) {
                true => element.join(Value::collection(Kinds::OBJECT, Value::unknown())),
                false if is_rich => element.join(Value::unknown()),
                false => element.map_leaves(&|leaf| if leaf.is_void() { Value::unknown() } else { leaf }),
            };
            return (Ty::Any, Value::collection(outer, element).with(order));
        };
        let ty = if outer == Kinds::LIST { Ty::list(inner) } else { Ty::map(inner) };
        let value = as_strings(&whole, &ty).with(order);
        (ty, value)
    }
}

impl Given<'_> {
    /// Whether the default is a `ty`, and no other value is known not to convert to one.
    fn all_convert_to(&self, ty: &Ty) -> bool {
        let kind = Value::of_type(ty).kinds;
        let text_converts = |text: &str| match ty {
            Ty::Bool => matches!(text, "true" | "false" | "1" | "0"),
            _ => text.parse::<i64>().is_ok(),
        };
        let converts = |(node, value): &(Node, Value)| match node.peel().kind() {
            Kind::String => text_converts(node.peel().name()),
            Kind::Number if *ty == Ty::Bool => text_converts(node.peel().name()),
            _ => *ty == Ty::Bool || !value.may_be(Kinds::BOOL),
        };
        let odd_text = Traits::LOOSE_BOOL | Traits::BLANK | Traits::OCTAL | Traits::HEXADECIMAL;
        self.default.as_ref().is_some_and(|default| default.is(kind))
            && self.all.is(Kinds::PRIMITIVE)
            && !self.all.has(odd_text)
            && (*ty == Ty::Bool || !self.all.has(Traits::DIGIT))
            && self.each.iter().all(converts)
            && self.texts.iter().all(|text| text_converts(text))
    }
}

fn are_all_conversions(uses: &[Use], ty: &Ty) -> bool {
    uses.iter().all(|found| matches!(&found.effect, Effect::Converted(to) if to == ty))
}

fn is_numeric(found: &Use) -> bool {
    match found.effect {
        Effect::Compared(Some(other)) => matches!(OldType::of(other.node), OldType::Int | OldType::Float),
        _ => matches!(found.effect, Effect::Converted(Ty::Number)),
    }
}

/// A map that becomes a block may have whatever the block has, though none in this tree does.
fn is_a_rich_block(found: &Use) -> bool {
    let Effect::Converted(ty) = &found.effect else { return false };
    matches!(ty.element().unwrap_or(ty), Ty::Object(fields) if fields.iter().any(|(_, field)| !field.is_primitive()))
}

/// Whether a variable that holds a boolean is used as one. `default = false` often stood for "not
/// set" in what is otherwise a string or a number.
fn is_a_flag(uses: &[Use]) -> bool {
    let is_an_argument = |node: Node| {
        node.peel().kind() == Kind::Traversal
            && node.parent().kind() == Kind::Attribute
            && node.parent().name() != "count"
    };
    let is_passed_on = |found: &Use| match found.effect {
        Effect::Converted(Ty::String | Ty::Number) => is_an_argument(found.site.node),
        Effect::Unified(_) => found.site.node.role() == Role::Branch,
        _ => false,
    };
    let is_tested =
        |found: &Use| matches!(found.effect, Effect::Converted(Ty::Bool | Ty::Number)) && !is_passed_on(found);
    uses.iter().any(is_tested) || !uses.iter().any(is_passed_on)
}

/// `value` once it is converted to `ty`.
fn as_strings<'a>(value: &Value<'a>, ty: &Ty) -> Value<'a> {
    match ty {
        Ty::List(element) => Value::collection(Kinds::LIST, as_strings(&value.element(), element)),
        Ty::Map(element) => {
            let keyed = value.clone().keyed();
            let Some(known) = keyed.known_fields() else { return Value::of_type(ty) };
            let mut fields: Fields =
                known.iter().map(|(key, field)| (key.clone(), as_strings(field, element))).collect();
            // Someone out of sight may set any other key.
            fields.entry(ANY_KEY.into()).or_insert_with(|| Value::of_type(element));
            Value::object(fields).with_kinds(Kinds::MAP).with(Traits::EMPTY)
        }
        _ => Value::string().with(value.traits - Traits::WORD),
    }
}
