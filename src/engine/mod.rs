//! Runs the rules in memory, merges and verifies their edits, and writes the result.
//!
//! A dry run, an interactive run and a bulk run are one path; they differ in their [`Reviewer`].

mod answers;
mod config;
mod diagnostic;
#[cfg(all(test, unix))]
pub mod fixture;
mod options;
mod overlap;
mod plan;
mod preview;
mod project;
mod relocation;
mod review;
mod session;
mod stages;
mod staging;
mod suppression;
#[cfg(all(test, unix))]
mod tests;
mod verify;
mod write;

pub use diagnostic::{Diagnostic, Location, Reported};
pub use options::Options;
pub use plan::{FileChange, Plan};
pub use preview::Preview;
pub use project::{Error, Project, Reach};
pub use review::{AcceptAll, Answer, Question, Reviewer};
pub use stages::{
    ExtractRequest, ForEachRequest, ModuleBump, MoveRequest, Names, ProviderBump, Recording, RemoveRequest,
    RenameRequest, Tallied,
};
pub use write::{Recovery, WriteError};
