//! Finds a use that could tell that a type was added.

use super::demand::is_words;
use super::inference::Inference;
use crate::analysis::{Effect, Kinds, Layer, Site, Step, Traits, Ty, Use, Value};
use crate::syntax::Role;

/// What a type does to the values of one part of a variable, and to all below it.
#[derive(Clone, Copy, Default)]
struct Conversion {
    /// A primitive may become another kind of primitive.
    primitive: bool,
    /// A tuple may become a list, or an object a map.
    collection: bool,
    /// A null gains a type.
    null: bool,
    /// No value is known for the primitives: only someone out of sight supplies them.
    unseen: bool,
}

impl Conversion {
    fn of(value: &Value, ty: &Ty) -> Self {
        let exact = Value::of_type(ty).kinds;
        let differs = !(value.kinds - Kinds::NULL - exact).is_empty();
        let null = value.may_be(Kinds::NULL);
        match ty.element() {
            None => Self { primitive: differs, collection: false, null, unseen: value.is_void() },
            Some(element) => {
                let inner = Self::of(&value.element(), element);
                Self { collection: differs || value.is_void() || inner.collection, null: null || inner.null, ..inner }
            }
        }
    }

    fn is_none(self) -> bool {
        !(self.primitive || self.collection || self.null || self.unseen)
    }
}

pub fn first<'u, 'a>(inference: &'u Inference<'_, '_, 'a>, ty: &Ty) -> Option<&'u Use<'a>> {
    let mut whole = Conversion::of(&inference.given, ty);
    whole.primitive |= matches!(ty, Ty::Number | Ty::Bool) && inference.is_in_root();
    // A null that has a type converts what it is unified with, and that goes on in its place.
    let converts_others = |found: &Use<'a>| match &found.effect {
        Effect::Unified(others) => {
            found.layers.is_empty() && others.iter().any(|&other| !fits(&inference.values.of(other), ty))
        }
        _ => false,
    };
    whole.primitive |= whole.null && ty.is_primitive() && inference.uses().iter().any(converts_others);
    if whole.is_none() {
        return None;
    }
    let is_a_string_argument =
        |found: &Use| found.is_binding() && matches!(found.effect, Effect::Converted(Ty::String));
    let is_forced_to_string = inference.uses().iter().any(is_a_string_argument);
    let judge = Judge { inference, ty, whole, defaults: of_defaults(inference, ty, whole), is_forced_to_string };
    inference.uses().iter().find(|found| !judge.is_blind(found))
}

fn of_defaults(inference: &Inference, ty: &Ty, whole: Conversion) -> Conversion {
    let mut all = Conversion::default();
    for found in inference.uses().iter().filter(|_| whole.collection) {
        let Effect::Defaulted(default) = found.effect else { continue };
        let element = (0..=found.path.len()).fold(ty, |ty, _| ty.element().unwrap_or(ty));
        let conversion = Conversion::of(&inference.values.of(default), element);
        (all.null, all.collection) = (all.null || conversion.null, all.collection || conversion.collection);
    }
    all
}

struct Judge<'j, 'v, 'i, 'a> {
    inference: &'j Inference<'v, 'i, 'a>,
    ty: &'j Ty,
    whole: Conversion,
    /// What happens to the defaults of `lookup`, which take the type of a map's elements and go on in their place.
    defaults: Conversion,
    is_forced_to_string: bool,
}

impl<'a> Judge<'_, '_, '_, 'a> {
    fn is_blind(&self, found: &Use<'a>) -> bool {
        let (mut ty, mut value) = (self.ty, self.inference.given.clone());
        for (position, step) in found.path.iter().enumerate() {
            match ty.element() {
                _ if *step == Step::Keys => {
                    let is_whole = position + 1 == found.path.len() || found.layers.contains(&Layer::Derived);
                    return !(self.whole.collection && is_whole && self.sees_kind_of_keys(&found.effect));
                }
                Some(element) if allows(ty, *step) || found.is_blurred() => (ty, value) = (element, value.element()),
                _ if found.is_blurred() => {}
                _ => return false,
            }
        }
        let mut conversion = if found.path.is_empty() {
            self.whole
        } else {
            Conversion { primitive: self.whole.primitive, ..Conversion::of(&value, ty) }
        };
        if !found.path.is_empty() {
            conversion.null |= self.defaults.null;
            conversion.collection |= self.defaults.collection && !ty.is_primitive();
        }
        conversion.collection |= self.whole.collection && found.layers.contains(&Layer::Derived);
        let is_plain = ty.is_primitive() && found.layers.is_empty();
        let only_null_changes = !conversion.primitive && !conversion.collection && !conversion.unseen;
        let is_unseen_string = *ty == Ty::String && !conversion.primitive && !conversion.collection;
        match &found.effect {
            // Taking a field fails even for an empty list, if its elements cannot have one.
            Effect::Entered(step @ Step::Field(_)) if self.whole.collection => allows(ty, *step),
            _ if conversion.is_none() => true,
            Effect::NullChecked => true,
            // Under `try`, a use that failed and would now succeed changes the result.
            Effect::Measured | Effect::Converted(Ty::Bool)
                if conversion.primitive && *ty == Ty::String && found.is_attempted() =>
            {
                false
            }
            Effect::Entered(_) if value.may_be(Kinds::UNKNOWN) && matches!(ty, Ty::List(_)) && found.is_attempted() => {
                false
            }
            Effect::Converted(target) => found.is_blurred() || converts(ty, target),
            Effect::Printed => found.is_blurred() || ty.is_primitive(),
            Effect::Entered(step) => found.is_blurred() || allows(ty, *step),
            Effect::Measured => !matches!(ty, Ty::Number | Ty::Bool),
            // The keys of a set are its elements, and those of a list its positions.
            Effect::KeysRead => !matches!(ty, Ty::List(_)) || !value.may_be(Kinds::UNKNOWN) && !value.is_void(),
            // A tuple and the list of its strings make the same set.
            Effect::Repeats if found.site.node.peel().calls("toset") && *ty == Ty::list(Ty::String) => {
                !found.layers.is_empty() || !conversion.primitive && !conversion.unseen
            }
            Effect::Repeats => !found.layers.is_empty() || matches!(ty, Ty::Map(_) | Ty::Set(_)),
            Effect::Splatted => !matches!(ty, Ty::List(_)) || !value.may_be(Kinds::NULL | Kinds::UNKNOWN),
            Effect::Compared(other) => {
                let is_string = |other: Site<'a>| self.inference.values.of(other).holds(&|part| part.is(Kinds::STRING));
                is_plain
                    && (only_null_changes
                        || other.is_some_and(|other| {
                            *ty == Ty::String && is_words(other.node) || is_unseen_string && is_string(other)
                        }))
            }
            Effect::Encoded => {
                !conversion.primitive && (!conversion.unseen || self.is_forced_to_string && is_unseen_string)
            }
            Effect::Exported => is_plain && (only_null_changes || is_unseen_string && self.is_forced_to_string),
            // A provider's argument that is given a lone primitive converts it to one of its own. That is
            // relied on only where no value in the tree is converted, and `-var` alone is in question.
            Effect::Undescribed
                if is_plain && found.path.is_empty() && self.inference.given.kinds == Value::of_type(ty).kinds =>
            {
                true
            }
            Effect::Stored => false,
            Effect::Undescribed | Effect::Opaque(_) => is_unseen_string && self.is_forced_to_string && !conversion.null,
            Effect::Defaulted(default) => {
                let element = match found.layers[..] {
                    [] => ty.element(),
                    [_] => Some(ty),
                    _ => None,
                };
                element.is_some_and(|element| fits(&self.inference.values.of(*default), element))
            }
            Effect::Unified(others) => self.unifies_alike(found, others, ty),
        }
    }

    /// `keys` gives a tuple for an object and a list for a map, of the same strings.
    fn sees_kind_of_keys(&self, effect: &Effect<'a>) -> bool {
        match effect {
            Effect::Compared(_) | Effect::Exported | Effect::Stored | Effect::Undescribed | Effect::Opaque(_) => true,
            Effect::Unified(others) => {
                others.iter().any(|&other| !fits(&self.inference.values.of(other), &Ty::list(Ty::String)))
            }
            Effect::Defaulted(default) => !fits(&self.inference.values.of(*default), &Ty::String),
            _ => false,
        }
    }

    /// Whether unifying with `others` converts nothing that it did not convert before, apart from
    /// the result, whose own uses are judged in turn.
    fn unifies_alike(&self, found: &Use<'a>, others: &[Site<'a>], ty: &Ty) -> bool {
        let values = self.inference.values;
        let inside = |value: Value<'a>, layer: &Layer| match layer {
            Layer::Field(name) => values.field(found.site.module, &value, name),
            _ => value.element(),
        };
        let Some((innermost, outer)) = found.layers.split_first() else {
            return others.iter().map(|&other| values.of(other)).all(|other| match ty {
                Ty::Number => !other.may_be(Kinds::BOOL | Kinds::COLLECTION),
                Ty::Bool => !other.may_be(Kinds::NUMBER | Kinds::COLLECTION),
                Ty::String => !other.may_be(Kinds::COLLECTION),
                _ => fits(&other, ty),
            });
        };
        // Inside a collection, its neighbours may be converted along with it.
        let container = |site: Site<'a>| outer.iter().rev().fold(values.of(site), inside);
        let (own, theirs) = (container(found.site), others.iter().map(|&other| container(other)).collect::<Value>());
        let is_levelled =
            outer.is_empty() && found.site.node.role() == Role::Argument || !matches!(innermost, Layer::Field(_));
        let joined = own.clone().join(theirs.clone());
        match own.fields() {
            Some(_) if !is_levelled && !joined.has(Traits::RAGGED) => fits(&inside(theirs, innermost), ty),
            _ if !is_levelled && theirs.is_void() => true,
            _ => {
                let is_single = found.site.node.peel().children().count() == 1;
                let neighbours = own.element();
                let are_alike = is_single
                    || matches!(innermost, Layer::Derived)
                    || neighbours.kinds
                        - Kinds::UNKNOWN
                        - Kinds::NULL
                        - self.inference.given.kinds
                        - Value::of_type(ty).kinds
                        == Kinds::empty()
                        && !(self.whole.primitive && neighbours.may_be(Kinds::NUMBER | Kinds::BOOL));
                are_alike && fits(&theirs.element(), ty)
            }
        }
    }
}

fn allows(ty: &Ty, step: Step) -> bool {
    matches!(
        (ty, step),
        (Ty::List(_) | Ty::Set(_), Step::Position | Step::Element)
            | (Ty::Map(_), Step::Field(_) | Step::Key | Step::Element)
    )
}

fn converts(ty: &Ty, target: &Ty) -> bool {
    match (ty, target) {
        (Ty::List(a) | Ty::Set(a), Ty::List(b) | Ty::Set(b)) | (Ty::Map(a), Ty::Map(b)) => converts(a, b),
        (Ty::Map(element), Ty::Object(fields)) => fields.iter().all(|(_, field)| converts(element, field)),
        _ => ty.is_primitive() && target.is_primitive() && (ty == target || *ty == Ty::String || *target == Ty::String),
    }
}

/// Whether every value converts to `ty` with no primitive changed.
pub fn fits(value: &Value, ty: &Ty) -> bool {
    value.is_void()
        || match ty {
            Ty::List(element) | Ty::Set(element) => value.is(Kinds::SEQUENCE) && fits(&value.element(), element),
            Ty::Map(element) => value.is(Kinds::MAPPING) && fits(&value.element(), element),
            _ => value.is(Value::of_type(ty).kinds),
        }
}
