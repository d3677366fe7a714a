//! Picks a variable's type: values propose one, and uses fill in what the values leave open.

use super::inference::Inference;
use super::{demand, veto, words};
use crate::analysis::{Effect, Kinds, Origin, Setting, Step, Traits, Ty, Use, Value};
use crate::rules::Text;
use crate::syntax::{Kind, Place};

type Evidence = Vec<(Text, Place)>;

pub enum Verdict {
    Proven { ty: Ty, evidence: Evidence, for_known_callers: bool },
    Open { reason: Text, evidence: Evidence },
}

/// A type, and a use that calls for it.
struct Candidate<'u, 'a> {
    ty: Ty,
    witness: Option<&'u Use<'a>>,
}

/// Why no type is proposed.
enum Obstacle<'u, 'a> {
    /// The values at some depth are of different kinds.
    Mixed,
    /// No value and no use says what is at some depth.
    Undetermined,
    Conflict(&'u Use<'a>, &'u Use<'a>),
    /// The default is a number, but all that the code does with it is this use as text.
    MayBeText(&'u Use<'a>),
}

pub fn of(inference: &Inference) -> Verdict {
    let index = inference.values.index;
    let source = deciding_source(inference);
    if inference.given.kinds == Kinds::STRING {
        let (evidence, for_known_callers) = (source.into_iter().collect(), !inference.is_in_root());
        return Verdict::Proven { ty: Ty::String, evidence, for_known_callers };
    }
    if index.sharers(inference.block).iter().any(|&module| index.is_broken(module)) {
        return open("a file of its module cannot be read", []);
    }
    let Candidate { ty, witness } = match candidate(inference) {
        Ok(candidate) => candidate,
        Err(Obstacle::Mixed) => return disagreement(inference),
        Err(Obstacle::Undetermined) => return lack_of_evidence(inference),
        Err(Obstacle::Conflict(a, b)) => return open("its uses need different types", [cite(a), cite(b)]),
        Err(Obstacle::MayBeText(found)) => {
            return open("it is only used as text, and `number` would turn a `-var` of 1.10 into 1.1", [cite(found)]);
        }
    };
    let evidence: Evidence = source.clone().into_iter().chain(witness.map(cite)).collect();
    if inference.is_narrowed_for_unseen_callers(&ty) {
        return open(
            format!("only examples suggest `{ty}`, and callers in other repositories may pass something else"),
            evidence,
        );
    }
    let Some(found) = veto::first(inference, &ty) else {
        return Verdict::Proven { ty, evidence, for_known_callers: witness.is_none() && !inference.is_in_root() };
    };
    let is_one_primitive =
        inference.given.exact_type().is_some_and(|ty| ty.is_primitive()) && !inference.given.may_be(Kinds::NULL);
    let (cause, evidence) = match disagreement(inference) {
        Verdict::Open { evidence, .. } if evidence.len() == 2 => ("one of its values", evidence),
        _ if is_one_primitive => ("a string from `-var`", Vec::new()),
        _ => ("its value", source.into_iter().collect()),
    };
    let reason = format!("`{ty}` could convert {cause}, and so change the result where it is {}", found.describe());
    open(reason, evidence.into_iter().chain([("used".into(), found.site.place())]))
}

fn open(reason: impl Into<Text>, evidence: impl IntoIterator<Item = (Text, Place)>) -> Verdict {
    Verdict::Open { reason: reason.into(), evidence: evidence.into_iter().collect() }
}

fn cite(found: &Use) -> (Text, Place) {
    (found.describe().into(), found.site.place())
}

/// Among mixed values the string decides, and a var file or a caller says more than a default.
fn deciding_source(inference: &Inference) -> Option<(Text, Place)> {
    let telling = inference.sources.iter().filter(|(_, value)| !value.is_void() && !value.may_be(Kinds::UNKNOWN));
    let source = telling.min_by_key(|(source, value)| {
        (!value.may_be(Kinds::STRING), source.origin == Origin::Default, inference.is_private(source))
    });
    let place = source.map(|(source, _)| source.entry.place()).or_else(|| Some(inference.settings().next()?.place))?;
    Some(("".into(), place))
}

/// The type that the values and uses propose, which is never one that contradicts the default.
fn candidate<'u, 'a>(inference: &'u Inference<'_, '_, 'a>) -> Result<Candidate<'u, 'a>, Obstacle<'u, 'a>> {
    let found = type_at(inference, &inference.given, 0)?;
    let Some(default) = inference.default().filter(|default| !veto::fits(default, &found.ty)) else { return Ok(found) };
    if let (Kinds::NUMBER, Some(witness)) = (inference.given.kinds - Kinds::NULL, found.witness) {
        return Err(Obstacle::MayBeText(witness));
    }
    // A script that passes the default's kind, as that type spells it, agrees with the default.
    if let Some(ty) = default.exact_type().filter(|ty| is_only_respelled(inference, ty)) {
        return Ok(Candidate { ty, witness: None });
    }
    // The other values are converted sooner than they were, if a use needs the default's own kind.
    match demand::at(inference.uses(), 0) {
        Ok(Some(demand)) if default.exact_type().as_ref() == Some(&demand.ty) && all_convert(inference, &demand.ty) => {
            Ok(Candidate { ty: demand.ty, witness: Some(demand.witness) })
        }
        _ => Err(Obstacle::Mixed),
    }
}

/// With no numeric use, `-var x=007` or `-var x=1.10` may be text that `number` would respell.
fn may_be_text(inference: &Inference) -> bool {
    inference.is_in_root() && inference.is_only_read_as_text() && words::from_words(inference.block) != Some(Ty::Number)
}

/// Whether the only strings are constants of `-var` and `TF_VAR_` that spell a `ty`.
fn is_only_respelled(inference: &Inference, ty: &Ty) -> bool {
    let spells = |setting: &Setting| setting.text.as_ref().is_some_and(|text| ty.spells(text));
    inference.settings().next().is_some()
        && inference.settings().all(spells)
        && inference.given.kinds - Kinds::NULL == Value::of_type(ty).kinds | Kinds::STRING
        && inference.sources.iter().all(|(_, value)| veto::fits(value, ty))
        && (*ty == Ty::Bool || !may_be_text(inference))
}

/// Whether every value is a `ty`, or a string that converts to one with nothing lost.
fn all_convert(inference: &Inference, ty: &Ty) -> bool {
    let allowed = Value::of_type(ty).kinds | Kinds::STRING | Kinds::NULL | Kinds::UNKNOWN;
    if !ty.is_primitive() || !allowed.contains(inference.given.kinds) || inference.given.has(Traits::BLANK) {
        return false;
    }
    let is_always_converted =
        inference.uses().iter().all(|found| matches!(&found.effect, Effect::Converted(to) if to == ty));
    let converts = |setting: &Setting| setting.text.as_ref().map_or(is_always_converted, |text| ty.spells(text));
    inference.settings().all(converts)
        && inference.sources.iter().all(|(source, value)| match source.value().node.peel() {
            text if text.kind() == Kind::String => ty.spells(text.name()),
            _ => is_always_converted || !value.may_be(Kinds::STRING),
        })
}

/// The type of the part `depth` steps inside the variable.
fn type_at<'u, 'a>(
    inference: &'u Inference<'_, '_, 'a>,
    value: &Value<'a>,
    depth: usize,
) -> Result<Candidate<'u, 'a>, Obstacle<'u, 'a>> {
    let known = value.kinds - Kinds::NULL - Kinds::UNKNOWN;
    let demanded = demand::at(inference.uses(), depth);
    let around = |collection: fn(Box<Ty>) -> Ty| {
        let element = type_at(inference, &value.element(), depth + 1)?;
        Ok(Candidate { ty: collection(Box::new(element.ty)), ..element })
    };
    if known.is_empty() || value.may_be(Kinds::UNKNOWN) {
        let demand = demanded.map_err(|(a, b)| Obstacle::Conflict(a, b))?.ok_or(Obstacle::Undetermined)?;
        let witness = Some(demand.witness);
        return match demand.ty {
            Ty::List(_) if (Kinds::TUPLE | Kinds::LIST).contains(known) => around(Ty::List),
            Ty::Map(_) if Kinds::MAPPING.contains(known) => around(Ty::Map),
            Ty::List(_) | Ty::Map(_) => Err(Obstacle::Mixed),
            _ if known.intersects(Kinds::COLLECTION) => Err(Obstacle::Mixed),
            // A template takes any primitive, so the known values say which one is meant.
            Ty::String if known == Kinds::NUMBER || known == Kinds::BOOL => Err(Obstacle::Undetermined),
            // A string that a use converts is still a string.
            _ if known.contains(Kinds::STRING) => Ok(Candidate { ty: Ty::String, witness }),
            ty => Ok(Candidate { ty, witness }),
        };
    }
    let ty = match known {
        Kinds::NUMBER if depth == 0 && may_be_text(inference) => Ty::String,
        Kinds::NUMBER => Ty::Number,
        Kinds::BOOL => Ty::Bool,
        Kinds::STRING => Ty::String,
        _ if Kinds::PRIMITIVE.contains(known) && depth == 0 => Ty::String,
        Kinds::SET => return around(Ty::Set),
        _ if (Kinds::TUPLE | Kinds::LIST).contains(known) => return around(Ty::List),
        _ if Kinds::MAPPING.contains(known) => return around(Ty::Map),
        _ => return Err(Obstacle::Mixed),
    };
    let witness = demanded.ok().flatten().filter(|demand| demand.ty == ty).map(|demand| demand.witness);
    Ok(Candidate { ty, witness })
}

/// Names two sources of different kinds, or else the one whose own elements differ.
fn disagreement(inference: &Inference) -> Verdict {
    let telling = inference.sources.iter().filter(|(_, value)| !value.is_void());
    let described = telling.map(|(source, value)| (Text::from(value.describe()), source.entry.place()));
    let mut described =
        described.chain(inference.settings().map(|setting| (Value::string().describe().into(), setting.place)));
    let first = described.next();
    let other = first.as_ref().and_then(|(first, _)| described.find(|(other, _)| other != first));
    let reason = if other.is_some() { "its values differ in type" } else { "its elements differ in type" };
    open(reason, first.into_iter().chain(other))
}

fn lack_of_evidence(inference: &Inference) -> Verdict {
    if let Some(found) = inference.uses().iter().find(|found| matches!(found.effect, Effect::Entered(Step::Field(_)))) {
        let reason = "it is used as an object, and an `object` type would drop any keys that it does not list";
        return open(reason, [("read by name".into(), found.site.place())]);
    }
    let is_unknown = |value: &Value| value.holds_any(Kinds::UNKNOWN);
    if let Some((source, _)) = inference.sources.iter().find(|(_, value)| is_unknown(value)) {
        return open(
            "its uses accept several types, and one of its values has an unknown type",
            [("".into(), source.entry.place())],
        );
    }
    if inference.given.may_be(Kinds::UNKNOWN) {
        return open("its uses accept several types, and computed inputs or an unreadable file may set it", []);
    }
    match inference.sources.first() {
        Some((source, _)) => open(
            "its uses accept several types, and its only values are null or empty",
            [("".into(), source.entry.place())],
        ),
        None => open("nothing sets it, and no use shows its type", []),
    }
}
