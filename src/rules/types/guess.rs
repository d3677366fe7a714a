//! Suggestions: types that a reader would expect, but that nothing proves.

use super::inference::Inference;
use super::words::{from_name, from_words};
use super::{demand, veto};
use crate::analysis::{Effect, Kinds, Step, Traits, Ty, Use, Value};
use crate::syntax::Kind;

/// A type for a variable that inference left open, unless a known value would be changed by it.
pub fn suggestion(inference: &Inference) -> Option<Ty> {
    let suits = |ty: &Ty| {
        inference.sources.iter().all(|(source, _)| has_shape(inference, &inference.values.source(*source), ty))
    };
    likeliest(inference).filter(suits)
}

/// False if some known part of `value` is a list where `ty` has a map, or the like.
fn has_shape<'a>(inference: &Inference<'_, '_, 'a>, value: &Value<'a>, ty: &Ty) -> bool {
    let kinds = match ty {
        Ty::Any => return true,
        Ty::List(_) | Ty::Set(_) | Ty::Tuple(_) => Kinds::SEQUENCE,
        Ty::Map(_) | Ty::Object(_) => Kinds::MAPPING,
        _ => Kinds::PRIMITIVE,
    };
    if value.is_void() || value.may_be(Kinds::UNKNOWN) {
        return true;
    }
    value.may_be(kinds)
        && match ty {
            Ty::Object(fields) => fields.iter().all(|(name, field)| {
                has_shape(inference, &inference.values.field(inference.module, value, name), field)
            }),
            _ => ty.element().is_none_or(|element| has_shape(inference, &value.element(), element)),
        }
}

fn likeliest(inference: &Inference) -> Option<Ty> {
    let given = &inference.given;
    if given.kinds == Kinds::NUMBER && inference.is_only_read_as_text() {
        return Some(Ty::Number).filter(|ty| veto::first(inference, ty).is_none());
    }
    let has_fields = given.holds(&|part| part.fields().is_some_and(|fields| !fields.is_empty()));
    if let Some(ty) = given.exact_type().filter(|ty| inference.is_narrowed_for_unseen_callers(ty)) {
        return Some(ty).filter(|ty| veto::first(inference, ty).is_none());
    }
    if given.holds_any(Kinds::PRIMITIVE) {
        // A veto of a primitive or a flat collection is a proof that the type would do harm.
        return precise(given)
            .filter(|_| has_fields && given.exact_type().is_none() && !inference.has_private_source());
    }
    let is_stored = |found: &Use| matches!(found.effect, Effect::Stored);
    if !(given.kinds - Kinds::UNKNOWN).is_empty() && inference.uses().iter().any(is_stored) {
        return None;
    }
    let by_words = from_words(inference.block);
    Some(match from_uses(inference, inference.uses(), 0).or(by_words).unwrap_or(Ty::String) {
        ty if given.may_be(Kinds::SEQUENCE) && !matches!(ty, Ty::List(_)) => Ty::list(Ty::String),
        ty if given.may_be(Kinds::MAPPING) && !matches!(ty, Ty::Map(_) | Ty::Object(_)) => Ty::map(Ty::String),
        // An object type would refuse `{}`.
        Ty::Object(_) if given.may_be(Kinds::MAPPING) && given.has(Traits::EMPTY) => return None,
        ty => ty,
    })
}

/// The narrowest type that every value has, with objects spelled out.
pub fn precise(value: &Value) -> Option<Ty> {
    match value.fields() {
        _ if value.is(Kinds::TUPLE | Kinds::LIST) => precise(&value.element()).map(Ty::list),
        Some(fields)
            if value.is(Kinds::OBJECT)
                && !value.has(Traits::RAGGED | Traits::EMPTY)
                && value.exact_type().is_none() =>
        {
            let as_map = value.element().fields().and_then(|_| precise(&value.element())).map(Ty::map);
            as_map.or_else(|| {
                fields
                    .iter()
                    .map(|(name, field)| Some((name.to_string(), precise(field)?)))
                    .collect::<Option<_>>()
                    .map(Ty::Object)
            })
        }
        _ if value.is(Kinds::MAPPING) => precise(&value.element()).map(Ty::map),
        _ => value.exact_type(),
    }
}

/// What `uses` take the part `depth` steps inside the variable to be.
fn from_uses<'a>(inference: &Inference<'_, '_, 'a>, uses: &[Use<'a>], depth: usize) -> Option<Ty> {
    let steps = || uses.iter().filter_map(|found| found.shape_at(depth).flatten());
    let mut names: Vec<&str> = Vec::new();
    for step in steps() {
        if let Step::Field(name) = step {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    let element = || from_uses(inference, uses, depth + 1).unwrap_or(Ty::String);
    let field = |name: &&str| {
        let below = uses.iter().filter(|found| found.path.get(depth) == Some(&Step::Field(name))).cloned();
        let general = below.map(|mut found| {
            found.path[depth] = Step::Key;
            found
        });
        let ty = from_uses(inference, &general.collect::<Vec<_>>(), depth + 1).or_else(|| from_name(name));
        ((*name).to_owned(), ty.unwrap_or(Ty::String))
    };
    let converted = uses.iter().find_map(|found| match &found.effect {
        Effect::Converted(ty) if found.path.len() == depth && !ty.is_primitive() => Some(ty.clone()),
        _ => None,
    });
    let compared = || {
        uses.iter().filter(|found| found.path.len() == depth && found.layers.is_empty()).find_map(|found| {
            match found.effect {
                Effect::Compared(Some(other)) => inference.values.of(other).exact_type().filter(Ty::is_primitive),
                _ => None,
            }
        })
    };
    let is_repeated = uses
        .iter()
        .any(|found| found.path.len() == depth && found.layers.is_empty() && matches!(found.effect, Effect::Repeats));
    let is_indexed_by_text = |found: &Use<'a>| {
        let index = found.site.node;
        found.path.len() == depth
            && matches!(found.effect, Effect::Entered(Step::Element))
            && index.kind() == Kind::Index
            && !inference.values.of(found.site.at(index.value())).is(Kinds::NUMBER)
    };
    let is_keyed = steps().any(|step| step == Step::Key)
        || uses.iter().any(is_indexed_by_text) && !steps().any(|step| step == Step::Position);
    match () {
        () if converted.is_some() => converted,
        () if is_repeated || is_keyed => Some(Ty::map(element())),
        () if !names.is_empty() => Some(Ty::Object(names.iter().map(field).collect())),
        () if steps().next().is_some() => Some(Ty::list(element())),
        () => compared().or_else(|| demand::at(uses, depth).ok()?.map(|demand| demand.ty)),
    }
}
