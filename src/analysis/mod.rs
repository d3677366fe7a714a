//! The questions that rules ask, each answered in one place.
//!
//! | Question                                | Answer                            |
//! |-----------------------------------------|-----------------------------------|
//! | What does this name refer to?           | [`Target::of`], [`Scope`]         |
//! | Where does this variable get its value? | [`Index::sources`]                |
//! | Who calls, runs or reads this module?   | [`configuration`]                 |
//! | Which path, key or object is this?      | [`resolve`]                       |
//! | Is this name really gone?               | [`residue`]                       |
//! | What can this expression be?            | [`Values`]                        |
//! | Where does this value go?               | [`Flow`]                          |
//! | What does this expression depend on?    | [`Upstream`]                      |
//! | What type does this argument take?      | [`Index::parameter`]              |
//! | Which Terraform is this written for?    | [`dialect`]                       |

mod configuration;
mod declarations;
pub mod dialect;
#[cfg(test)]
mod fixture;
mod flow;
pub mod functions;
mod index;
mod kept;
mod locate;
mod parameters;
pub mod residue;
pub mod resolve;
mod scope;
mod sources;
mod symbol;
mod target;
mod ty;
mod upstream;
mod values;

pub use configuration::{
    Dependency, Edge, Fact, Facts, Precedence, Scripts, Setting, States, Unit, link, read_templates,
};
pub use declarations::symbols_in;
pub use flow::{Effect, Flow, Goal, Layer, Step, Use};
pub use index::{Index, Knowledge, Site};
pub use locate::Located;
pub use parameters::{Parameter, USUAL_MAPS};
pub use scope::{Scope, repetition};
pub use sources::{Assignment, Origin, RESERVED};
pub use symbol::{Symbol, SymbolKind, provider_of};
pub use target::{Reference, Target, iterator_name, targets_in};
pub use ty::Ty;
pub use upstream::Upstream;
pub use values::{Kinds, OldType, Traits, Value, Values, argument_of, is_plain_data, is_state_argument};
