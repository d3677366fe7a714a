//! The type that the upgrade from 0.11 gives to a variable.

use super::value::{ANY_KEY, Contents, Fields};
use super::{Kinds, OldType, Traits, Value, Values};
use crate::analysis::{Effect, Flow, Goal, Origin, Step, Ty, Use};
use crate::syntax::{Kind, Node, Role};

impl<'a> Values<'_, 'a> {
    /// The type that the upgrade gives to a variable, and the variable's value under that type.
    pub fn legacy_variable(&self, declaration: Node<'a>) -> (Ty, Value<'a>) {
        let (index, name) = (self.index, declaration.label_name(0));
        let sharers = index.sharers(declaration);
        let given = self.given(sharers[0], name, index.shared_sources(declaration));
        let default = index
            .shared_sources(declaration)
            .find(|source| source.origin == Origin::Default)
            .map(|source| self.source(source));
        let uses = || Flow::new(index, Goal::Everything).uses_of_variable(declaration);
        let declared = declaration.value_of("type").map(Ty::read);
        let outer = match (&declared, default.as_ref().unwrap_or(&given)) {
            (Some(Ty::List(_)), _) => Kinds::LIST,
            (Some(Ty::Map(_)), _) => Kinds::MAP,
            (None, value) if value.may_be(Kinds::SEQUENCE) => Kinds::LIST,
            (None, value) if value.may_be(Kinds::MAPPING) => Kinds::MAP,
            _ => {
                let is_numeric = |found: &Use| match found.effect {
                    Effect::Compared(Some(other)) => matches!(OldType::of(other.node), OldType::Int | OldType::Float),
                    _ => matches!(found.effect, Effect::Converted(Ty::Number)),
                };
                let is_set_outside = sharers.iter().any(|&module| index.is_root(module));
                let traits =
                    if is_set_outside || given.is_void() { given.traits | Traits::NEGATIVE } else { given.traits };
                return match given {
                    _ if given.is(Kinds::BOOL) && (declared.is_none() || default.is_some()) && is_a_flag(&uses()) => {
                        (Ty::Bool, given)
                    }
                    _ if given.is(Kinds::NUMBER) && declared.is_none() && uses().iter().any(is_numeric) => {
                        (Ty::Number, Value::new(Kinds::NUMBER, traits - Traits::EMPTY))
                    }
                    _ => (Ty::String, Value::new(Kinds::STRING, traits - Traits::WORD)),
                };
            }
        };
        // A map could be passed in brackets.
        let opened = index.shared_sources(declaration).map(|source| match self.source(source) {
            value if outer == Kinds::MAP && value.is(Kinds::SEQUENCE) => value.element(),
            value => value,
        });
        let whole: Value = opened.collect();
        let element = whole.element();
        let is_known =
            element.holds(&|part| part.may_be(Kinds::PRIMITIVE)) && !element.holds(&|part| part.may_be(Kinds::UNKNOWN));
        let uses = if is_known && !element.may_be(Kinds::MAPPING) { Vec::new() } else { uses() };
        // A map that becomes a block may have whatever the block has, though none in this tree does.
        let is_a_rich_block = |found: &Use| {
            let Effect::Converted(ty) = &found.effect else { return false };
            matches!(ty.element().unwrap_or(ty), Ty::Object(fields) if fields.iter().any(|(_, field)| !field.is_primitive()))
        };
        if uses.iter().any(is_a_rich_block) {
            return (
                Ty::Any,
                Value::collection(outer, element.join(Value::collection(Kinds::OBJECT, Value::unknown()))),
            );
        }
        let Some(inner) = uniform_type(&element, 1, &uses) else { return (Ty::Any, Value::collection(outer, element)) };
        let ty = if outer == Kinds::LIST { Ty::list(inner) } else { Ty::map(inner) };
        let value = as_strings(&whole, &ty);
        (ty, value)
    }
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

/// The one type, with strings as its primitives, of a value `depth` levels inside a variable.
/// Where no value is known the uses decide.
fn uniform_type(value: &Value, depth: usize, uses: &[Use]) -> Option<Ty> {
    let known = value.kinds - Kinds::UNKNOWN;
    let inner = || uniform_type(&value.element(), depth + 1, uses);
    let is_spliced_into_primitives = |found: &Use| {
        found.is_blurred()
            && found.path.len() + 1 == depth
            && matches!(&found.effect, Effect::Converted(ty) if ty.is_primitive())
    };
    let used_as = || uses.iter().filter_map(|found| found.shape_at(depth));
    match () {
        () if known.is_empty() => match used_as().find(|step| step.is_some()).flatten() {
            Some(Step::Position | Step::Element) => inner().map(Ty::list),
            Some(_) => inner().map(Ty::map),
            // Strings are by far the most common, and anything else then fails loudly.
            None if used_as().next().is_some()
                || uses.iter().any(is_spliced_into_primitives)
                || !value.may_be(Kinds::UNKNOWN) =>
            {
                Some(Ty::String)
            }
            None => None,
        },
        () if Kinds::PRIMITIVE.contains(known) => Some(Ty::String),
        () if Kinds::SEQUENCE.contains(known) => inner().map(Ty::list),
        () if Kinds::MAPPING.contains(known) => inner().map(Ty::map),
        () => None,
    }
}

/// `value` once it is converted to `ty`.
fn as_strings<'a>(value: &Value<'a>, ty: &Ty) -> Value<'a> {
    match ty {
        Ty::List(element) => Value::collection(Kinds::LIST, as_strings(&value.element(), element)),
        Ty::Map(element) => {
            let Contents::Fields(known) = value.clone().keyed().contents else { return Value::of_type(ty) };
            let mut fields: Fields =
                known.iter().map(|(key, field)| (key.clone(), as_strings(field, element))).collect();
            // Someone out of sight may set any other key.
            fields.entry(ANY_KEY.into()).or_insert_with(|| Value::of_type(element));
            Value::object(fields).with_kinds(Kinds::MAP).with(Traits::EMPTY)
        }
        _ => Value::string().with(value.traits - Traits::WORD),
    }
}
