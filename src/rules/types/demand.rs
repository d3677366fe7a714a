//! The type that a variable's uses force on it.

use crate::analysis::{Effect, Step, Ty, Use};
use crate::syntax::{Kind, Node};

pub struct Demand<'u, 'a> {
    /// A primitive, or a list or map whose elements are still open.
    pub ty: Ty,
    pub witness: &'u Use<'a>,
}

/// What the part `depth` steps inside a variable must be, or two uses that cannot both be met.
pub fn at<'u, 'a>(uses: &'u [Use<'a>], depth: usize) -> Result<Option<Demand<'u, 'a>>, (&'u Use<'a>, &'u Use<'a>)> {
    // What holds for one named field says nothing of the others.
    let is_general = |found: &&Use| !found.path.iter().take(depth).any(|step| matches!(step, Step::Field(_)));
    let mut strongest: Option<Demand> = None;
    for witness in uses.iter().filter(|found| found.is_binding()).filter(is_general) {
        let Some(ty) = demanded_by(witness, depth) else { continue };
        strongest = Some(match strongest {
            None => Demand { ty, witness },
            // An argument is better evidence than a template.
            Some(known) if known.ty == ty && matches!(known.witness.effect, Effect::Printed) => Demand { ty, witness },
            // Whatever takes a string takes a number or a bool as well.
            Some(known) if known.ty == ty || ty == Ty::String && known.ty.is_primitive() => known,
            Some(known) if known.ty == Ty::String && ty.is_primitive() => Demand { ty, witness },
            Some(known) => return Err((known.witness, witness)),
        });
    }
    Ok(strongest)
}

fn demanded_by(found: &Use, depth: usize) -> Option<Ty> {
    let (list, map) = (Ty::list(Ty::Any), Ty::map(Ty::Any));
    match (found.shape_at(depth), &found.effect) {
        (Some(Some(Step::Position)), _) => Some(list),
        (Some(Some(Step::Key)), Effect::Converted(ty)) => {
            let part = (found.path.len()..depth).try_fold(ty, |ty, _| ty.element());
            Some(map).filter(|_| found.path.len() > depth || !matches!(part, Some(Ty::Object(_))))
        }
        (Some(Some(Step::Key)), _) => Some(map),
        (Some(None), Effect::Converted(ty)) => (found.path.len()..depth).try_fold(ty, |ty, _| ty.element()).cloned(),
        (Some(None), _) => Some(Ty::String),
        (None, Effect::Compared(Some(other)))
            if found.path.len() == depth && found.layers.is_empty() && found.is_in_validation() =>
        {
            is_words(other.node).then_some(Ty::String)
        }
        _ => None,
    }
}

/// Whether `node` is a string, or a list of strings, that no number or bool converts to.
pub fn is_words(node: Node) -> bool {
    let node = node.peel();
    match node.kind() {
        Kind::Tuple => node.children().all(is_words),
        Kind::String => !matches!(node.name(), "true" | "false") && node.name().parse::<f64>().is_err(),
        _ => false,
    }
}
