//! The type of the elements of a 0.11 list or map, which declared none.

use super::{Kinds, Value};
use crate::analysis::functions::{Facts, is_call_with};
use crate::analysis::{Effect, Step, Ty, Use};

/// The one type, with strings as its primitives, of the values `depth` levels inside a variable.
///
/// `None` if neither a value nor a use shows it, or if they differ: a type would then be a guess,
/// and could refuse what a caller out of sight passes.
pub(super) fn element_type(value: &Value, depth: usize, uses: &[Use]) -> Option<Ty> {
    let mut possible = Kinds::PRIMITIVE | Kinds::COLLECTION;
    for kinds in uses.iter().filter_map(|found| kinds_needed(found, depth)) {
        possible &= kinds;
    }
    let known = value.kinds - Kinds::UNKNOWN;
    if possible.is_empty() || !possible.contains(known) {
        return None;
    }
    let kinds = if known.is_empty() { possible } else { known };
    let inner = || element_type(&value.element(), depth + 1, uses);
    if Kinds::PRIMITIVE.contains(kinds) {
        Some(Ty::String)
    } else if Kinds::SEQUENCE.contains(kinds) {
        inner().map(Ty::list)
    } else if Kinds::MAPPING.contains(kinds) {
        inner().map(Ty::map)
    } else {
        None
    }
}

/// What a use needs the values at `depth` to be.
fn kinds_needed(found: &Use, depth: usize) -> Option<Kinds> {
    let around = found.site.node.parent();
    if found.path.contains(&Step::Keys) {
        return None;
    }
    if found.is_blurred() {
        let is_formatted = around.calls("formatlist") && found.layers.is_empty() && found.path.len() + 1 == depth;
        return is_formatted.then_some(Kinds::PRIMITIVE);
    }
    let Some(below) = depth.checked_sub(found.path.len()) else { return Some(entered_by(found.path[depth])) };
    match (&found.effect, below) {
        (Effect::Converted(ty), _) => kinds_below(ty, below),
        _ if !found.layers.is_empty() => None,
        (Effect::Entered(step), 0) => Some(entered_by(*step)),
        (Effect::Entered(_), 1) if is_call_with(around, Facts::TOOK_FLAT) => Some(Kinds::PRIMITIVE),
        (Effect::Printed | Effect::Compared(_), 0) => Some(Kinds::PRIMITIVE),
        _ => None,
    }
}

fn entered_by(step: Step) -> Kinds {
    match step {
        Step::Position => Kinds::SEQUENCE,
        Step::Field(_) | Step::Key | Step::Keys => Kinds::MAPPING,
        Step::Element => Kinds::COLLECTION,
    }
}

fn kinds_below(ty: &Ty, depth: usize) -> Option<Kinds> {
    match (ty, depth) {
        (Ty::Object(_) | Ty::Map(_), 0) => Some(Kinds::MAPPING),
        (Ty::List(_) | Ty::Set(_) | Ty::Tuple(_), 0) => Some(Kinds::SEQUENCE),
        (_, 0) => Some(Kinds::PRIMITIVE),
        (Ty::Object(fields), 1) => fields.iter().all(|(_, field)| field.is_primitive()).then_some(Kinds::PRIMITIVE),
        _ => kinds_below(ty.element()?, depth - 1),
    }
}
