//! Moves versions: those of a published module's calls, and the constraints on Terraform and providers.

pub mod calls;
pub mod constraints;

use super::{Finding, Rule, Severity};
use crate::syntax::Place;
use crate::workspace::version::Version;

pub static RULE: Rule =
    Rule { name: "bump", summary: "A module, a provider or Terraform at another version", ..Rule::DEFAULT };

fn already_past(place: Place, to: &Version) -> Finding {
    Finding::new(&RULE, Severity::Note, place, format!("this already requires a version later than {to}"))
}
