//! The one model of a configuration: the files that are loaded together, all that gives them
//! values, and all that reads their outputs. Every command asks this model.
//!
//! An [`Edge`] that cannot be resolved leads to everything that fits it.

mod atmos;
mod backend;
mod calls;
mod command_line;
mod components;
mod edge;
mod facts;
mod link;
mod states;
mod terragrunt;
mod test_files;
mod var_files;

pub use atmos::Atmos;
pub use calls::Calls;
pub(super) use calls::OwnCall;
pub(super) use command_line::is_document;
pub use command_line::{Scripts, Setting};
pub use components::Component;
pub use edge::Edge;
pub use facts::{Fact, Facts};
pub use link::{link, read_templates};
pub use states::States;
pub use terragrunt::{Dependency, Precedence, Unit, Units};
pub use test_files::Tests;
pub use var_files::Strays;
