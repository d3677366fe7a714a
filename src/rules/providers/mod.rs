//! Moves providers to another release. What each release changes is data: nothing here knows a provider.
//!
//! 1. [`family`] moves the constraints that Terraform would combine, with the operations of the releases passed.
//! 2. [`retype`], [`split`] and [`template`] change which resources there are, and [`imports`] makes the state follow.
//! 3. [`check`] holds the result against the schema of the new release.

pub mod check;
mod destination;
pub mod family;
mod imports;
pub mod next_steps;
mod pinning;
mod position;
mod retype;
mod split;
pub mod template;
mod usage;

pub use destination::Destination;
pub use position::{LOCK_FILE, Position};
pub use usage::{addresses_in, blocks_of, selected_modules};

use super::bump::RULE;
use super::operations::Subject;
use super::{Finding, Proposal, Severity, Text};
use crate::analysis::Index;
use crate::syntax::Place;
use crate::workspace::ModuleId;

/// Why a change is not made.
struct Obstacle {
    reason: Text,
    place: Place,
}

impl Obstacle {
    fn new(reason: impl Into<Text>, place: Place) -> Self {
        Self { reason: reason.into(), place }
    }
}

fn error(place: Place, message: impl Into<Text>) -> Finding {
    Finding::new(&RULE, Severity::Error, place, message)
}

fn note(place: Place, message: impl Into<Text>) -> Finding {
    Finding::new(&RULE, Severity::Note, place, message)
}

/// The changes of type and the splits that a module still needs. One that cannot be made is a finding.
pub fn reshapings(index: &Index, module: ModuleId, destination: &Destination, position: &Position) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for block in blocks_of(index, module, &destination.source) {
        let recipes = destination.reshapings(block, position);
        if recipes.is_empty() || index.sharers(block).first() != Some(&module) {
            continue;
        }
        let Some(instance) = Subject::instance_of(index, block) else { continue };
        let splits: Vec<_> = recipes.iter().flat_map(|recipe| &recipe.splits).collect();
        proposals.extend(split::propose(index, &instance, &splits, destination));
        // A resource loses its parts first, since they are found by its old type.
        if proposals.iter().all(|proposal| proposal.fix.is_empty() || proposal.finding.place != instance.place()) {
            let change = recipes.iter().find_map(|recipe| recipe.type_change.as_ref());
            proposals
                .extend(change.into_iter().flat_map(|change| retype::propose(index, &instance, change, destination)));
        }
    }
    proposals
}
